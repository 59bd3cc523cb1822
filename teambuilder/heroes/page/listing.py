"""Teams as a list shows them, in a fixed number of queries. No revision is loaded: a list may name many."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from pages.geometry import emblem_outline
from rules.models import Hero, Type
from rules.page.heroes.colours import colours_in_order
from rules.page.heroes.labels import initials
from rules.shapes import Names
from rules.wording.names import local
from teambuilder.heroes.patches import broken_by_patches
from teambuilder.models import Team


def team_rows(teams: Iterable[Team]) -> list[dict[str, Any]]:
    """Their members should be prefetched."""
    teams = list(teams)
    packs = {team.revision.pack_id for team in teams}
    slugs = {member.hero for team in teams for member in team.members.all()}
    found = Hero.objects.filter(pack__in=packs, slug__in=slugs).values_list(
        "pack_id", "slug", "name_en", "name_fr", "type__slug"
    )
    colours, broken = _type_colours(packs), broken_by_patches(teams)
    heroes = {
        (pack, slug): (local(Names(en=en, fr=fr)), colours.get(pack, {}).get(kind, "gray"))
        for pack, slug, en, fr, kind in found
    }
    return [_row(team, heroes) | {"is_broken": team.pk in broken} for team in teams]


def _type_colours(packs: set[int]) -> dict[int, dict[str, str]]:
    rows = Type.objects.filter(pack__in=packs).order_by("pack_id", "position").values_list("pack_id", "slug", "color")
    return {pack: colours_in_order(row[1:] for row in group) for pack, group in groupby(rows, lambda row: row[0])}


def _row(team: Team, heroes: dict[tuple[int, str], tuple[str, str]]) -> dict[str, Any]:
    pack, members = team.revision.pack, []
    for member in team.members.all():
        name, colour = heroes.get((pack.pk, member.hero), (member.hero, "gray"))  # a patch may have removed it
        members.append(
            {
                "name": member.nickname or name,
                "initial": initials(name),
                "colour": colour,
                "outline": emblem_outline(member.hero),
            }
        )
    return {"team": team, "pack": local(Names(en=pack.name_en, fr=pack.name_fr)), "members": members}
