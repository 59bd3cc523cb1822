"""Team members as the API's answers give them."""

from collections.abc import Sequence

from rules.engine.entries import Skill
from rules.engine.scenario import Side
from rules.engine.terms import STATS
from rules.schemas import Stats
from teambuilder.lineup import Member
from teambuilder.schemas import MemberAnswer


def member_answer(member: Member) -> MemberAnswer:
    return foe_answer(member.loadout.side, member.skills).model_copy(update={"nickname": member.nickname})


def foe_answer(side: Side, skills: Sequence[Skill]) -> MemberAnswer:
    """Return a pack's hero as a whole member, which any route takes back as it is."""
    return MemberAnswer(
        hero=side.hero.slug or "",
        nickname=None,
        item=side.item.slug if side.item else None,
        trait=side.trait.slug if side.trait else None,
        points=Stats.model_validate({stat: side.points.get(stat, 0) for stat in STATS}),
        skills=[skill.slug or "" for skill in skills],
    )
