"""Teams and members as templates show them: cards, rows of a list, and paragraphs to compare."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from core.entry import PackEntry
from core.wording.names import name_of
from rules.catalogue import Catalogue
from rules.display.colours import colours_of
from rules.display.icons import CATEGORY_ICONS, Emblem, emblem, item_icon
from rules.display.labels import effects_text, points_text, stat_rows, type_chip
from rules.engine.entries import Skill
from rules.engine.terms import STATS
from rules.wording.terms import category_name
from teambuilder.common.store import followed_revision, list_rows
from teambuilder.goal_wording import goal_text
from teambuilder.lineup import Lineup, Member
from teambuilder.models import Team
from teambuilder.schemas import SavedGoal
from teambuilder.store import Snapshot, stored_member
from teambuilder.text.write import write_team


def member_name(member: Member) -> str:
    return member.nickname or name_of(member.hero)


def small_cards(members: Sequence[Member], catalogue: Catalogue) -> list[dict[str, Any]]:
    return [
        {
            "name": member_name(member),
            "hero": name_of(member.hero),
            "emblem": emblem(member.hero),
            "type": type_chip(member.hero.type, catalogue),
            "item": name_of(member.item) if member.item else "",
        }
        for member in members
    ]


def skill_chip(skill: Skill, catalogue: Catalogue) -> dict[str, Any]:
    return {
        "slug": skill.slug,
        "name": name_of(skill),
        "type": type_chip(skill.type, catalogue),
        "category": category_name(skill.category),
        "icon": CATEGORY_ICONS[skill.category],
    }


def set_cards(members: Sequence[Member], catalogue: Catalogue) -> list[dict[str, Any]]:
    """Return all that the player chose for each member."""
    return [
        card
        | {
            "item_icon": member.item and item_icon(member.item),
            "trait_name": name_of(member.trait) if member.trait else "",
            # A figure stays on the line of its stat.
            "points": points_text(member.points).replace(" ", "\xa0").replace("/\xa0", "/ "),
            "skills": [skill_chip(skill, catalogue) for skill in member.skills],
        }
        for member, card in zip(members, small_cards(members, catalogue), strict=True)
    ]


def full_cards(members: Sequence[Member], catalogue: Catalogue) -> list[dict[str, Any]]:
    return [
        card
        | {
            "passive": name_of(member.hero.passive),
            "passive_text": effects_text(member.hero.passive, catalogue),
            "item_text": effects_text(member.item, catalogue) if member.item else "",
            "stats": stat_rows(member.hero, member.points, member.trait).values(),
        }
        for member, card in zip(members, set_cards(members, catalogue), strict=True)
    ]


class Face(NamedTuple):
    name: str
    emblem: Emblem


def faces_of(team: Lineup) -> list[Face]:
    """Return the members' faces, in colours that need no pack's stylesheet."""
    colours = colours_of(team.catalogue)
    return [Face(member_name(member), emblem(member.hero, colours[member.hero.type])) for member in team.members]


def sample_rows(samples: Mapping[str, Lineup]) -> list[dict[str, Any]]:
    """Return the sample teams as `teambuilder/samples.html` shows them."""
    return [{"code": code, "team": team, "members": faces_of(team)} for code, team in samples.items()]


def team_rows(teams: Iterable[Team]) -> list[dict[str, Any]]:
    return list_rows(teams, team_row)


def team_row(team: Team, catalogue: Catalogue | None) -> dict[str, Any]:
    """Return a team's members as a list shows them, for `list_rows`. Prefetch the team's `members`."""
    members, colours = [], colours_of(catalogue) if catalogue else {}
    for member in team.members.all():
        hero = catalogue.heroes.get(member.hero) if catalogue else None  # a patch may have removed it
        name = name_of(hero) if hero else member.hero
        members.append({"name": member.nickname or name, "emblem": emblem(hero, colours[hero.type] if hero else "")})
    return {"members": members, "is_broken": catalogue is not None and _is_broken_on(catalogue, team)}


def _is_broken_on(catalogue: Catalogue, team: Team) -> bool:
    if followed_revision(team) == team.revision:
        return False
    members = [
        stored_member(row.hero, None, row.item, row.trait, {stat: getattr(row, stat) for stat in STATS}, row.skills, [])
        for row in team.members.all()
    ]
    return Snapshot(catalogue.slug, None, None, members).legal_on(catalogue) is None


def team_paragraphs(lineup: Lineup) -> list[str]:
    """Return the team as text to compare two versions by: its name, then each member with its goals."""
    catalogue = lineup.catalogue
    members = [
        write_team(None, [member], catalogue) + "\n".join(_goal_line(goal, catalogue) for goal in member.goals)
        for member in lineup.members
    ]
    return [write_team(lineup.name, (), catalogue), *members]


def _goal_line(goal: SavedGoal, catalogue: Catalogue) -> str:
    """Describe a goal with the foe's build, which may be all that differs between two goals."""
    parts = [goal_text(goal, catalogue), points_text(goal.points.by_stat())]
    for slug, entries in ((goal.trait, catalogue.traits), (goal.item, catalogue.items)):
        if slug:
            entry: PackEntry | None = entries.get(slug)
            parts.append(name_of(entry) if entry else slug)
    return _("Goal: %(goal)s") % {"goal": " · ".join(parts)}
