"""Team against team: every skill of each member on every foe, both ways."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from calculator.calculate import Result, calculate_many, too_complex
from calculator.resolve import Calculation, Resolver, unique_faults
from calculator.schemas import Faster, MatchupsRequest
from calculator.serializers import damage_fields, ko_fields, who_is_faster
from core.api import fault_rows
from core.faults import Fault, InvalidInput, Path
from core.odds import Budget
from core.schemas import JsonDict
from packs.repository import PackRepository
from rules.catalogue import Catalogue
from rules.engine.scenario import Loadout, Scenario
from teambuilder.lineup import check_members

TEAMS = ("ours", "theirs")
# As in a single calculation, a build that breaks one of these rules is still worked out.
_ONLY_WARNINGS = ("skill_not_learned", "item_restricted", "skill_repeated")


class TeamAttack(NamedTuple):
    """One member's skill on one foe."""

    team: int  # the attacker's team; the next three are indexes too
    attacker: int
    skill: int
    defender: int
    calculation: Calculation


def resolve_matchups(
    request: MatchupsRequest, repository: PackRepository, only_warnings: Sequence[str] = _ONLY_WARNINGS
) -> tuple[Resolver, list[list[Loadout]], tuple[str | None, int]]:
    """Return the resolver with its warnings, both teams, and the terrain with its turns. Raises `InvalidInput`."""
    catalogue = repository.require(Catalogue, request.pack)
    resolver, teams = Resolver(catalogue, repository.suggester), []
    for key in TEAMS:
        checked = check_members(getattr(request, key), catalogue, repository.suggester, key)
        teams.append([member.loadout for member in checked.members if member])
        for fault in checked.errors:
            (resolver.warnings if fault.code in only_warnings else resolver.faults).append(fault)
    field = resolver.terrain(request.field, ("field",))
    if resolver.faults:
        raise InvalidInput(resolver.faults)
    return resolver, teams, field


def matchups(request: MatchupsRequest, repository: PackRepository) -> JsonDict:
    """Return the fields of a `MatchupsAnswer`. Raises `InvalidInput`."""
    resolver, teams, field = resolve_matchups(request, repository)
    catalogue = resolver.catalogue
    cells: tuple[list[JsonDict], list[JsonDict]] = ([], [])
    faster: dict[tuple[int, int, int], Faster] = {}  # by team, attacker and defender: no skill changes it
    for attack, result in play_matchups(catalogue, teams, field):
        if result is None:
            raise InvalidInput([too_complex("first_use").under(*_skill_path(attack))])
        if (pair := (attack.team, attack.attacker, attack.defender)) not in faster:
            faster[pair] = who_is_faster(result.count)
        cells[attack.team].append(_cell(attack, result, faster[pair]))
        if result.warnings:
            resolver.warnings += _member_warnings(attack, result.warnings)
    found = {"ours": cells[0], "theirs": cells[1], "warnings": fault_rows(unique_faults(resolver.warnings))}
    return {"pack": catalogue.slug, "revision": catalogue.revision, **found}


def play_matchups(
    catalogue: Catalogue, teams: Sequence[Sequence[Loadout]], field: tuple[str | None, int]
) -> Iterator[tuple[TeamAttack, Result | None]]:
    """Calculate every attack between two teams on one work budget. `field` is the terrain and its turns."""
    attacks = list(_attacks(catalogue, teams, field))
    return zip(attacks, calculate_many([attack.calculation for attack in attacks], Budget()), strict=True)


def _attacks(
    catalogue: Catalogue, teams: Sequence[Sequence[Loadout]], field: tuple[str | None, int]
) -> Iterator[TeamAttack]:
    sides = [[member.side for member in team] for team in teams]
    for team, members in enumerate(teams):
        for attacker, member in enumerate(members):
            for index, skill in enumerate(member.skills):
                for defender, foe in enumerate(sides[1 - team]):
                    scenario = Scenario(catalogue, (sides[team][attacker], foe), skill, skill.uses, *field)
                    yield TeamAttack(team, attacker, index, defender, Calculation(catalogue, scenario))


def _cell(attack: TeamAttack, result: Result, faster: Faster) -> JsonDict:
    return {
        "attacker": attack.attacker,
        "defender": attack.defender,
        "skill": result.calculation.scenario.skill.slug,
        "damage": damage_fields(result.count),
        "ko": ko_fields(result.count),
        "faster": faster,
    }


def _member_warnings(attack: TeamAttack, warnings: list[Fault]) -> Iterator[Fault]:
    """Move a calculation's warnings to the paths of the team members that they concern."""
    members = {
        "attacker": (TEAMS[attack.team], attack.attacker),
        "defender": (TEAMS[1 - attack.team], attack.defender),
    }
    for warning in warnings:
        match warning.path:
            case (str(role), "hero" | "item" as part):
                path: Path = (*members[role], part)
            case ("field", *_):
                path = warning.path
            case _:
                path = _skill_path(attack)
        yield Fault(warning.code, path, warning.details)


def _skill_path(attack: TeamAttack) -> Path:
    return TEAMS[attack.team], attack.attacker, "skills", attack.skill
