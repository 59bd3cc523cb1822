"""The two teams of a battle: their rules, and what the engine leaves out of them."""

from collections.abc import Iterator, Sequence

from core.faults import Fault, InvalidInput, Path
from packs.names import Suggester
from rules.catalogue import Catalogue
from rules.engine.index import Carrier
from rules.engine.unmodelled import unmodelled_warnings
from teambuilder.lineup import Member, check_members
from teambuilder.schemas import MemberRequest

Team = tuple[Member, ...]

# As in a calculation, these are played as asked.
_ONLY_WARNINGS = ("skill_not_learned", "item_restricted")


def read_teams(
    given: Sequence[Sequence[MemberRequest]], catalogue: Catalogue, suggester: Suggester, terrain: str | None = None
) -> tuple[list[Team], list[Fault]]:
    """With their warnings. Raises `InvalidInput`."""
    teams, faults = [], []
    for side, members in enumerate(given):
        checked = check_members(members, catalogue, suggester)
        teams.append(tuple(filter(None, checked.members)))
        faults += [fault.without_root().under("teams", side) for fault in checked.errors]
    if errors := [fault for fault in faults if fault.code not in _ONLY_WARNINGS]:
        raise InvalidInput(errors)
    return teams, [*faults, *_without_skills(teams), *_unmodelled(teams, catalogue, terrain)]


def _without_skills(teams: Sequence[Team]) -> Iterator[Fault]:
    for side, team in enumerate(teams):
        for index, member in enumerate(team):
            if not member.skills:
                yield Fault("no_skill", ("teams", side, index, "skills"), {"hero": member.nickname or member.hero})


def _unmodelled(teams: Sequence[Team], catalogue: Catalogue, terrain: str | None) -> Iterator[Fault]:
    """Among the starting terrain, what they bring, and the terrains and hazards that this may bring in turn."""
    found: list[tuple[Path, Carrier | None]] = [(("terrain",), catalogue.terrains[terrain])] if terrain else []
    for side, team in enumerate(teams):
        for index, member in enumerate(team):
            path = ("teams", side, index)
            found += [((*path, "hero"), member.hero.passive), ((*path, "item"), member.item)]
            found += [((*path, "skills", place), skill) for place, skill in enumerate(member.skills)]
    return unmodelled_warnings(found, catalogue)
