"""The request and the answer of `POST /skirmish/warbands/matchups`."""

from typing import Any

from pydantic import Field

from core.api import Answer, Chance, FaultRow, chance_fields, fault_rows
from core.faults import Fault, InvalidInput
from core.schemas import Schema
from packs.repository import PackRepository
from skirmish.calculator.request import ModelRequest, TargetRequest
from skirmish.engine.terms import Band
from skirmish.matchups.grid import Cell, Grid, Odds, play
from skirmish.matchups.sides import Fighter, Idle, Situation, fighters, on_one_revision, option_fields
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.warbands.team import CarriedRequest, Lineup, WarbandRequest, find_warband

Fields = dict[str, Any]

_SIDES = ("ours", "theirs")


class WarbandMatchupsRequest(Situation):
    ours: WarbandRequest
    theirs: WarbandRequest


class GridAttack(Schema):
    """An idle weapon has no `cover` and no `actions`."""

    weapon: CarriedRequest
    band: Band
    cover: int = 0
    actions: int = 1


class GridWeapon(Answer):
    attack: GridAttack = Field(description="Its fields in an attack’s request.")
    idle: Idle | None = Field(description="Why it is not counted.")


class GridOdds(Answer):
    weapon: int = Field(description="Its place in the attacker’s `weapons`, from 0.")
    removal: Chance | None = Field(description="Within `activations`. `null` past the work limit, as are the others.")
    damage: Chance | None = Field(
        description="The mean of the first activation, with its fire and poison, up to what removes the model."
    )
    damage_per_100_caps: Chance | None = Field(description="Of the attacking model. `null` too if it is free.")


class GridCell(Answer):
    best: int | None = Field(description="The place of the best weapon that was counted.")
    odds: list[GridOdds] = Field(description="For each weapon that is not idle.")


class GridUnit(Answer):
    name: str
    model_cost: int
    model: ModelRequest = Field(description="One of its models, as the `attacker` or the `target` of an attack.")
    typed_target: TargetRequest = Field(description="The same model in figures, as the `target` in any other pack.")
    weapons: list[GridWeapon]
    against: list[GridCell] = Field(description="For each unit of the other warband.")


class WarbandMatchupsAnswer(Answer):
    pack: str = Field(description="That of `ours`, in which its attacks are made.")
    revision: str
    their_pack: str = Field(description="The same, unless the two warbands have no revision of a pack in common.")
    their_revision: str
    ours: list[GridUnit]
    theirs: list[GridUnit]
    warnings: list[FaultRow] = Field(description="Broken rules of recruiting, unmodelled cards, and the work limit.")


def matchups(request: WarbandMatchupsRequest, repository: PackRepository) -> Fields:
    """Those of a `WarbandMatchupsAnswer`. Raises `InvalidInput`."""
    pair = on_one_revision(*_lineups(request, repository), repository)
    ours, theirs = (fighters(lineup, request, repository) for lineup in pair)
    grids = play(ours, theirs, request.activations)
    warnings = [Fault("cells_past_limit")] * any(cell.is_cut for grid in grids for row in grid for cell in row)
    for side, lineup in zip(_SIDES, pair, strict=True):
        errors, others = lineup.verdict
        warnings += [fault.under(side) for fault in (*errors, *(f for f in others if f.code == "unmodelled_card"))]
    return {
        "pack": pair[0].catalogue.slug,
        "revision": pair[0].catalogue.revision,
        "their_pack": pair[1].catalogue.slug,
        "their_revision": pair[1].catalogue.revision,
        "ours": _units(ours, grids[0], request),
        "theirs": _units(theirs, grids[1], request),
        "warnings": fault_rows(warnings),
    }


def _lineups(request: WarbandMatchupsRequest, repository: PackRepository) -> tuple[Lineup, Lineup]:
    found, faults = [], []
    for side in _SIDES:
        given: WarbandRequest = getattr(request, side)
        try:
            found.append(find_warband(given, repository.require(SkirmishCatalogue, given.pack), repository.suggester))
        except InvalidInput as error:
            faults += [fault.under(side) for fault in error.faults]
    if faults:
        raise InvalidInput(faults)
    return found[0], found[1]


def _units(side: list[Fighter], grid: Grid, situation: Situation) -> list[Fields]:
    return [
        {
            "name": fighter.name,
            "model_cost": fighter.cost,
            "model": fighter.fields,
            "typed_target": fighter.typed_fields,
            "weapons": [{"attack": option_fields(each, situation), "idle": each.idle} for each in fighter.options],
            "against": [_cell(cell, fighter.cost) for cell in row],
        }
        for fighter, row in zip(side, grid, strict=True)
    ]


def _cell(cell: Cell, cost: int) -> Fields:
    def figures(odds: Odds | None) -> Fields:
        values = (*odds, odds.for_caps(cost)) if odds else (None, None, None)
        named = zip(("removal", "damage", "damage_per_100_caps"), values, strict=True)
        return {name: None if value is None else chance_fields(value) for name, value in named}

    return {"best": cell.best, "odds": [{"weapon": place, **figures(odds)} for place, odds in cell.odds.items()]}
