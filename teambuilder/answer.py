"""The shape of the answers about teams."""

from collections.abc import Sequence

from pydantic import Field

from core.api import Answer, FaultRow
from rules.schemas import Stats
from teambuilder.common.answer import LineFaultRow
from teambuilder.team import Member


class MemberAnswer(Answer):
    hero: str
    nickname: str | None
    item: str | None
    trait: str | None
    points: Stats
    skills: list[str]


class TeamAnswer(Answer):
    """The normal form: slugs, all six points, and null for what is absent."""

    pack: str
    name: str | None
    notes: str | None
    members: list[MemberAnswer]

    @classmethod
    def of(cls, pack: str, name: str | None, notes: str | None, members: Sequence[Member]) -> "TeamAnswer":
        return cls(pack=pack, name=name, notes=notes, members=[_normal(member) for member in members])


class SharedTeam(Answer):
    team: TeamAnswer
    pack: str
    revision: str


class MemberStats(Answer):
    stats: Stats | None = Field(description="The six built stats; null if the hero is unknown.")


class Validation(Answer):
    pack: str | None = Field(description="Null if the pack is unknown.")
    revision: str | None
    valid: bool
    complete: bool = Field(description="Six heroes, each with a skill.")
    errors: list[FaultRow]
    warnings: list[FaultRow]
    members: list[MemberStats]


class Imported(Answer):
    pack: str
    revision: str
    team: TeamAnswer = Field(description="All that could be read. It may break the rules that `errors` names.")
    errors: list[LineFaultRow]
    warnings: list[LineFaultRow]


def _normal(member: Member) -> MemberAnswer:
    return MemberAnswer(
        hero=member.hero.slug,
        nickname=member.nickname,
        item=member.item.slug if member.item else None,
        trait=member.trait.slug if member.trait else None,
        points=Stats.model_validate(member.points),
        skills=[skill.slug for skill in member.skills],
    )
