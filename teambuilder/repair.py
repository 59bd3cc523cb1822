"""Making an illegal team legal, after a paste or an edit of its pack, and describing each change."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from core.entry import PackEntry
from core.wording.faults import fault_message
from core.wording.names import name_of
from rules.catalogue import Catalogue, Kind
from rules.display.labels import points_text
from rules.engine.builds import Points, build_faults, learns, may_hold
from rules.engine.terms import MAX_POINTS, MAX_SKILLS, MAX_STAT_POINTS, STATS, TEAM_SIZE
from teambuilder.lineup import Member


class Repair(NamedTuple):
    members: tuple[Member, ...]
    changes: list[str]


def repair(members: Sequence[Member], catalogue: Catalogue, room: int = TEAM_SIZE) -> Repair:
    """Return the nearest legal members on `catalogue`, at most `room` of them. They may come from another revision."""
    legal: list[Member] = []
    changes = []
    for member in members:
        name = member.nickname or name_of(member.hero)
        if member.hero.slug not in catalogue.heroes or len(legal) == room:
            changes.append(_("%(hero)s is left out.") % {"hero": name})
        else:
            legal.append(_make_legal(member, catalogue))
            changes += _describe_changes(name, member, legal[-1])
    return Repair(tuple(legal), changes)


def broken_by_patch(members: Sequence[Member], catalogue: Catalogue) -> list[str]:
    """Return a sentence for each reason why members of another revision are illegal on `catalogue`."""
    reasons = []
    for member in members:
        entries: list[tuple[Kind, PackEntry | None]] = [
            ("heroes", member.hero),
            ("items", member.item),
            ("traits", member.trait),
        ]
        entries += [("skills", skill) for skill in member.skills]
        gone = [entry for kind, entry in entries if entry and entry.slug not in catalogue.entries(kind)]
        reasons += [_("%(entry)s is not in this revision of the pack.") % {"entry": name_of(entry)} for entry in gone]
        item = catalogue.items.get(member.item.slug) if member.item else None
        skills = [catalogue.skills.get(skill.slug) for skill in member.skills]
        reasons += map(fault_message, build_faults(catalogue.heroes.get(member.hero.slug), member.points, item, skills))
    return list(dict.fromkeys(reasons))


def _make_legal(member: Member, catalogue: Catalogue) -> Member:
    hero = catalogue.heroes[member.hero.slug]
    item = catalogue.items.get(member.item.slug) if member.item else None
    trait = catalogue.traits.get(member.trait.slug) if member.trait else None
    skills = (catalogue.skills.get(slug) for slug in dict.fromkeys(skill.slug for skill in member.skills))
    learned = tuple(skill for skill in skills if skill and learns(hero, skill))[:MAX_SKILLS]
    return Member(
        hero,
        member.nickname,
        item if item and may_hold(hero, item) else None,
        trait,
        _cap_points(member.points),
        learned,
        member.goals,
    )


def _cap_points(points: Points) -> Points:
    """Cut points down to the caps. The stats with the most points are served first."""
    capped, left = dict.fromkeys(STATS, 0), MAX_POINTS
    for stat in sorted(points, key=lambda stat: -points[stat]):
        capped[stat] = max(0, min(points[stat], MAX_STAT_POINTS, left))
        left -= capped[stat]
    return capped


def _describe_changes(name: str, before: Member, after: Member) -> Iterator[str]:
    lost: list[PackEntry] = [
        old for old, new in ((before.item, after.item), (before.trait, after.trait)) if old and not new
    ]
    remaining = {skill.slug for skill in after.skills}
    lost += {skill.slug: skill for skill in before.skills if skill.slug not in remaining}.values()
    for entry in lost:
        yield _("%(hero)s goes without %(entry)s.") % {"hero": name, "entry": name_of(entry)}
    if any(spent != after.points[stat] for stat, spent in before.points.items()):
        yield _("%(hero)s’s points become %(points)s.") % {"hero": name, "points": points_text(after.points)}
