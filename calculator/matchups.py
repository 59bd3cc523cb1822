"""Team against team: every skill of each member on every foe, both ways."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pydantic import Field

from calculator.calculate import Result, calculate_many, too_complex
from calculator.present import Fields, damage_fields, ko_fields, who_is_faster
from calculator.request import FieldRequest
from calculator.resolve import Question, Reader
from core.api import fault_rows
from core.faults import Fault, InvalidInput, Path
from core.odds import Budget
from core.schemas import Reference, Schema
from packs.repository import PackRepository
from rules.catalogue import DEFAULT_PACK, Catalogue
from rules.engine.scenario import Loadout, Scenario
from teambuilder.lineup import check_members
from teambuilder.schemas import Members

TEAMS = ("ours", "theirs")
# As in a calculation, these are worked out as asked.
_ONLY_WARNINGS = ("skill_not_learned", "item_restricted", "skill_repeated")


class MatchupsRequest(Schema):
    pack: Reference = Field(DEFAULT_PACK, description="A slug; `slug@revision` pins a revision.")
    ours: Members
    theirs: Members
    field: FieldRequest = FieldRequest()


class Pairing(NamedTuple):
    team: int  # the attacker's
    attacker: int
    skill: int
    defender: int
    question: Question


def matchups(request: MatchupsRequest, repository: PackRepository) -> Fields:
    """Those of a `MatchupsAnswer`. Raises `InvalidInput`."""
    catalogue = repository.require(Catalogue, request.pack)
    reader, teams = Reader(catalogue, repository), []
    for key in TEAMS:
        checked = check_members(getattr(request, key), catalogue, repository.suggester, key)
        teams.append([member.loadout for member in checked.members if member])
        for fault in checked.errors:
            (reader.warnings if fault.code in _ONLY_WARNINGS else reader.faults).append(fault)
    field = reader.field(request.field)
    if reader.faults:
        raise InvalidInput(reader.faults)
    cells: tuple[list[Fields], list[Fields]] = ([], [])
    for pairing, result in play_matchups(catalogue, teams, field):
        if result is None:
            raise InvalidInput([too_complex("first_use").under(*_skill_path(pairing))])
        cells[pairing.team].append(_cell(pairing, result))
        if result.warnings:
            reader.warnings += _on_members(pairing, result.warnings)
    warnings = {(fault.code, fault.path, id(fault.details.get("entry"))): fault for fault in reader.warnings}
    found = {"ours": cells[0], "theirs": cells[1], "warnings": fault_rows(list(warnings.values()))}
    return {"pack": catalogue.slug, "revision": catalogue.revision, **found}


def play_matchups(
    catalogue: Catalogue, teams: Sequence[Sequence[Loadout]], field: tuple[str | None, int]
) -> Iterator[tuple[Pairing, Result | None]]:
    """On one work limit. `field` is the terrain and its turns."""
    pairings = list(_pairings(catalogue, teams, field))
    return zip(pairings, calculate_many([pairing.question for pairing in pairings], Budget()), strict=True)


def _pairings(
    catalogue: Catalogue, teams: Sequence[Sequence[Loadout]], field: tuple[str | None, int]
) -> Iterator[Pairing]:
    sides = [[member.side for member in team] for team in teams]
    for team, members in enumerate(teams):
        for attacker, member in enumerate(members):
            for index, skill in enumerate(member.skills):
                for defender, foe in enumerate(sides[1 - team]):
                    scenario = Scenario(catalogue, (sides[team][attacker], foe), skill, skill.uses, *field)
                    yield Pairing(team, attacker, index, defender, Question(catalogue, scenario, ((), ()), []))


def _cell(pairing: Pairing, result: Result) -> Fields:
    return {
        "attacker": pairing.attacker,
        "defender": pairing.defender,
        "skill": result.question.scenario.skill.slug,
        "damage": damage_fields(result.count),
        "ko": ko_fields(result.count),
        "faster": who_is_faster(result.count),
    }


def _on_members(pairing: Pairing, warnings: list[Fault]) -> Iterator[Fault]:
    """A calculation's warnings, with paths into this request."""
    members = {
        "attacker": (TEAMS[pairing.team], pairing.attacker),
        "defender": (TEAMS[1 - pairing.team], pairing.defender),
    }
    for warning in warnings:
        match warning.path:
            case (str(role), "hero" | "item" as part):
                path: Path = (*members[role], part)
            case ("field", *_):
                path = warning.path
            case _:
                path = _skill_path(pairing)
        yield Fault(warning.code, path, warning.details)


def _skill_path(pairing: Pairing) -> Path:
    return TEAMS[pairing.team], pairing.attacker, "skills", pairing.skill
