"""The route `POST /skirmish/warbands/matchups`, and the fields of its answer."""

from django.http import HttpRequest, HttpResponse
from ninja import Body, Router

from core.api import chance_fields, examples, fault_rows, json_response
from core.faults import Fault, InvalidInput
from core.schemas import JsonDict
from packs.repository import PackRepository
from skirmish.matchups.grid import CellOdds, Grid, MatchupCell, count_grids
from skirmish.matchups.schemas import Situation, WarbandMatchupsAnswer, WarbandMatchupsRequest
from skirmish.matchups.units import MatchupUnit, matchup_units, on_one_revision, weapon_fields
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.warbands.lineup import WarbandLineup, resolve_warband
from skirmish.warbands.schemas import WarbandRequest

router = Router(tags=["skirmish"])
_TWO_WARBANDS = {
    "ours": {"units": [{"unit": "bosun", "leader": "shanty-caller", "weapons": ["boarding-axe"]}]},
    "theirs": {"units": [{"unit": "rope-hand", "models": 3, "weapons": ["gull-gun"]}]},
    "activations": 2,
}


@router.post(
    "/skirmish/warbands/matchups",
    response=WarbandMatchupsAnswer,
    summary="Warband against warband",
    operation_id="warband_matchups",
    openapi_extra=examples(two_warbands=_TWO_WARBANDS),
)
def warband_matchups(request: HttpRequest, body: Body[WarbandMatchupsRequest]) -> HttpResponse:
    """One model of each unit attacks one model of each opposing unit with each of its weapons, both ways."""
    repository = PackRepository()
    pair = on_one_revision(*_lineups(body, repository), repository)
    ours, theirs = (matchup_units(lineup, body) for lineup in pair)
    grids = count_grids(ours, theirs, body.activations)
    warnings = [Fault("cells_past_limit")] * any(cell.is_cut for grid in grids for row in grid for cell in row)
    for side, lineup in zip(_SIDES, pair, strict=True):
        errors, others = lineup.faults
        warnings += [fault.under(side) for fault in (*errors, *(f for f in others if f.code == "unmodelled_card"))]
    answer = {
        "pack": pair[0].catalogue.slug,
        "revision": pair[0].catalogue.revision,
        "their_pack": pair[1].catalogue.slug,
        "their_revision": pair[1].catalogue.revision,
        "ours": _units(ours, grids[0], body),
        "theirs": _units(theirs, grids[1], body),
        "warnings": fault_rows(warnings),
    }
    return json_response(answer)


_SIDES = ("ours", "theirs")


def _lineups(request: WarbandMatchupsRequest, repository: PackRepository) -> tuple[WarbandLineup, WarbandLineup]:
    found, faults = [], []
    for side in _SIDES:
        given: WarbandRequest = getattr(request, side)
        try:
            found.append(
                resolve_warband(given, repository.require(SkirmishCatalogue, given.pack), repository.suggester)
            )
        except InvalidInput as error:
            faults += [fault.under(side) for fault in error.faults]
    if faults:
        raise InvalidInput(faults)
    return found[0], found[1]


def _units(side: list[MatchupUnit], grid: Grid, situation: Situation) -> list[JsonDict]:
    return [
        {
            "name": unit.name,
            "model_cost": unit.cost,
            "model": unit.fields,
            "typed_target": unit.typed_fields,
            "weapons": [{"attack": weapon_fields(each, situation), "idle": each.idle} for each in unit.weapons],
            "against": [_cell(cell, unit.cost) for cell in row],
        }
        for unit, row in zip(side, grid, strict=True)
    ]


def _cell(cell: MatchupCell, cost: int) -> JsonDict:
    def figures(odds: CellOdds | None) -> JsonDict:
        values = (*odds, odds.for_caps(cost)) if odds else (None, None, None)
        named = zip(("removal", "damage", "damage_per_100_caps"), values, strict=True)
        return {name: None if value is None else chance_fields(value) for name, value in named}

    return {"best": cell.best, "odds": [{"weapon": place, **figures(odds)} for place, odds in cell.odds.items()]}
