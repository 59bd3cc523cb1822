"""The routes that check a warband, turn it into text and back, and share it."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Body, Router
from ninja.params.functions import Path

from core.api import examples, fault_rows, json_response, one_example, problem_response
from core.faults import Fault
from packs.repository import PackRepository, public_name
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.warbands.lineup import CheckedWarband, WarbandLineup, check_warband, resolve_warband
from skirmish.warbands.profiles import unit_profile
from skirmish.warbands.schemas import (
    ImportedWarband,
    SharedWarband,
    UnitProfile,
    WarbandAnswer,
    WarbandImportRequest,
    WarbandRequest,
    WarbandValidation,
)
from skirmish.warbands.store import WarbandSnapshot, shares
from skirmish.warbands.text.read import read_warband
from skirmish.warbands.text.write import write_warband
from teambuilder.common.schemas import Exported, ShareMade
from teambuilder.common.shares import ShareUnavailable, share_url
from teambuilder.common.text import line_rows

router = Router(tags=["warbands"])

_WARBAND = {
    "pack": "frontier",
    "name": "Marée basse",
    "budget": 500,
    "units": [
        {
            "unit": "bosun",
            "nickname": "Gus",
            "heroic": True,
            "leader": "shanty-caller",
            "power_armor": "brass-lobster",
            "weapons": ["boarding-axe"],
        },
        {"unit": "ships-dog"},
        {"unit": "rope-hand", "models": 3, "weapons": ["gull-gun"]},
    ],
}
_A_WARBAND = examples(a_warband=_WARBAND)
_A_PASTE = examples(a_paste={"text": "Budget: 500\n\nGus (Bosun)\n- Leader: Shanty Caller\n- Weapon: Boarding Axe\n"})


@router.post(
    "/validate",
    response=WarbandValidation,
    summary="Check a warband",
    operation_id="validate_warband",
    openapi_extra=one_example(_WARBAND),
)
def validate_warband(request: HttpRequest, body: Body[WarbandRequest]) -> HttpResponse:
    """Gives a warband's cost and final profiles. Broken rules and unknown names are in `errors`, with status 200."""
    repository = PackRepository()
    catalogue = repository.find(SkirmishCatalogue, body.pack)
    if isinstance(catalogue, Fault):
        unknown = fault_rows([catalogue.under("pack")])
        return json_response(WarbandValidation(valid=False, errors=unknown, units=[None] * len(body.units)))
    checked = check_warband(body, catalogue, repository.suggester)
    warband, profiles = checked.lineup.warband, _profiles(checked)
    return json_response(
        WarbandValidation(
            pack=catalogue.slug,
            revision=catalogue.revision,
            valid=not checked.errors,
            cost=warband.cost,
            faction=warband.faction.slug if warband.faction else None,
            errors=fault_rows(checked.errors),
            warnings=fault_rows(checked.warnings),
            units=[profiles.get(place) for place in range(len(body.units))],
        )
    )


@router.post(
    "/import",
    response=ImportedWarband,
    summary="Read a warband’s text",
    operation_id="import_warband",
    openapi_extra=_A_PASTE,
)
def import_warband(request: HttpRequest, body: Body[WarbandImportRequest]) -> HttpResponse:
    """Reads a warband's text in either language. Each fault has its `line`, and nothing is dropped without one."""
    repository = PackRepository()
    read = read_warband(
        body.text, repository, None if body.pack is None else repository.require(SkirmishCatalogue, body.pack)
    )
    return json_response(
        ImportedWarband(
            pack=read.lineup.catalogue.slug,
            revision=read.lineup.catalogue.revision,
            warband=_answer(read.lineup),
            errors=line_rows(read.errors),
            warnings=line_rows(read.warnings),
        )
    )


@router.post(
    "/export",
    response=Exported,
    summary="Write a warband as text",
    operation_id="export_warband",
    openapi_extra=_A_WARBAND,
)
def export_warband(request: HttpRequest, body: Body[WarbandRequest]) -> HttpResponse:
    """Writes the text in the answer’s language. Every name must be known, but the warband may break rules."""
    lineup = _resolve(body)
    return json_response(Exported.of(lineup.catalogue, write_warband(lineup), lineup.notes))


@router.post(
    "/shares",
    response={201: ShareMade},
    summary="Share a warband",
    operation_id="share_warband",
    openapi_extra=_A_WARBAND,
)
def share_warband(request: HttpRequest, body: Body[WarbandRequest]) -> HttpResponse:
    """A snapshot, notes included, that anybody with the link can read. Every name must be known.

    The same warband on the same revision gets the same code.
    """
    lineup = _resolve(body)
    code, catalogue = shares.make(lineup), lineup.catalogue
    url = share_url(request, "warband_share", code)
    return json_response(ShareMade(code=code, url=url, pack=catalogue.slug, revision=catalogue.revision), 201)


@router.get("/shares/{code}", response=SharedWarband, summary="A shared warband", operation_id="get_warband_share")
def get_warband_share(
    request: HttpRequest, code: Annotated[str, Path(description="From `POST /skirmish/warbands/shares`.")]
) -> HttpResponse:
    try:
        lineup = shares.open(code)
    except ShareUnavailable as missing:
        return problem_response(missing.status, [missing.fault.under("code")])
    warband, catalogue = _answer(lineup), lineup.catalogue
    return json_response(SharedWarband(warband=warband, pack=catalogue.slug, revision=catalogue.revision))


def _resolve(body: WarbandRequest) -> WarbandLineup:
    repository = PackRepository()
    return resolve_warband(body, repository.require(SkirmishCatalogue, body.pack), repository.suggester)


def _profiles(checked: CheckedWarband) -> dict[int, UnitProfile]:
    """Return the known units' profiles, by their index in the request."""
    warband, profiles = checked.lineup.warband, {}
    for index, place in enumerate(checked.places):
        profiles[place] = unit_profile(warband, index)
        for aura in profiles[place].in_auras:
            aura.unit = checked.places[aura.unit]
    return profiles


def _answer(lineup: WarbandLineup) -> WarbandAnswer:
    return WarbandAnswer.model_validate(WarbandSnapshot.of(lineup).document | {"pack": public_name(lineup.catalogue)})
