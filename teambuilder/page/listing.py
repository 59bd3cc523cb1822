"""Teams as a list shows them."""

from collections.abc import Iterable
from typing import Any

from core.pages.geometry import emblem_outline
from core.wording.names import local, name_of
from rules.catalogue import Catalogue
from rules.display.colours import colours_of
from rules.display.labels import initials
from rules.engine.terms import STATS
from teambuilder.common.revisions import followed_revision, with_catalogues
from teambuilder.models import Team
from teambuilder.snapshot import Snapshot, stored_member


def team_rows(teams: Iterable[Team]) -> list[dict[str, Any]]:
    """Their members should be prefetched."""
    teams = list(teams)
    rows = {team: _row(team, catalogue) for team, catalogue in with_catalogues(teams)}
    return [rows[team] for team in teams]


def _row(team: Team, catalogue: Catalogue | None) -> dict[str, Any]:
    members, colours = [], colours_of(catalogue) if catalogue else {}
    for member in team.members.all():
        hero = catalogue.heroes.get(member.hero) if catalogue else None  # a patch may have removed it
        name = name_of(hero) if hero else member.hero
        members.append(
            {
                "name": member.nickname or name,
                "initial": initials(name),
                "colour": colours[hero.type] if hero else "gray",
                "outline": emblem_outline(member.hero),
            }
        )
    return {
        "team": team,
        "pack": local(catalogue.pack.name) if catalogue else team.revision.pack.slug,
        "members": members,
        "is_broken": catalogue is not None and _is_broken_on(catalogue, team),
    }


def _is_broken_on(catalogue: Catalogue, team: Team) -> bool:
    if followed_revision(team) == team.revision:
        return False
    members = [
        stored_member(row.hero, None, row.item, row.trait, {stat: getattr(row, stat) for stat in STATS}, row.skills, [])
        for row in team.members.all()
    ]
    return Snapshot(catalogue.slug, None, None, members).legal_on(catalogue) is None
