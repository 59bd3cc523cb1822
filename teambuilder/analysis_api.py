"""The route `/teams/analysis`, which gives what the builder's panel shows."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from ninja import Body, Router

from core.api import examples, fault_rows, json_response
from core.faults import Fault, InvalidInput
from core.pages.link_previews import link_to_share
from core.pages.links import site_url
from core.pages.responses import seconds_to_work
from core.schemas import JsonDict
from core.wording.names import name_of
from packs.repository import PackRepository
from rules.catalogue import Catalogue
from rules.display.duels import carried_entries, duel_address, is_modelled
from rules.engine.scenario import Side
from rules.engine.suggest import Spread, suggested_skills
from rules.engine.unmodelled import unmodelled_warnings
from rules.rival_duels import SolvedDuel
from rules.rivals import Rival
from teambuilder.analysis import Threat, advise, conditional_cells, coverage, defence, speed_ladder, threats
from teambuilder.analysis_schemas import FOES_LISTED, AnalysisAnswer, AnalysisRequest
from teambuilder.api import EXAMPLE_MEMBERS
from teambuilder.lineup import Lineup, check_team
from teambuilder.schemas import MemberAnswer
from teambuilder.serializers import foe_answer

router = Router(tags=["teams"])


@router.post(
    "/teams/analysis",
    response=AnalysisAnswer,
    summary="A team’s types, speeds and threats",
    operation_id="analyse_team",
    openapi_extra=examples(one_member={"members": EXAMPLE_MEMBERS[:1]}),
)
def analyse_team(request: HttpRequest, body: Body[AnalysisRequest]) -> HttpResponse:
    """The team must be valid, and may be a draft. Duels get three seconds, and `pending` counts those left."""
    repository = PackRepository()
    lineup = check_team(body, repository.require(Catalogue, body.pack), repository.suggester)
    if not lineup.members:
        raise InvalidInput([Fault("empty", ("members",))])
    catalogue, taken, conditional = lineup.catalogue, defence(lineup), conditional_cells(lineup)
    found, members = threats(lineup, body.spread, seconds_to_work(request)), range(len(lineup.members))
    pending = sum(duel is None for threat in found for duel in threat.duels)
    carried = [
        (("members", n, *path), entry) for n in members for path, entry in carried_entries(lineup.members[n].loadout)
    ]
    warnings = [
        *unmodelled_warnings(carried, catalogue),
        *[Fault("too_complex", (), {"part": "threats"})] * bool(pending),
    ]
    return json_response(
        {
            "pack": catalogue.slug,
            "revision": catalogue.revision,
            "spread": body.spread,
            "defence": [
                row._asdict()
                | {"conditional": [n for n in members if (row.type, n) in conditional], "is_gap": row.above > row.below}
                for row in taken
            ],
            "coverage": [row._asdict() | {"is_gap": not row.above} for row in coverage(lineup)],
            **_speed_fields(lineup, body.spread),
            "threats": [_threat_fields(catalogue, threat, site_url(request)) for threat in found],
            "pending": pending,
            "advice": [advice._asdict() for advice in advise(lineup, taken)],
            "warnings": fault_rows(warnings),
        }
    )


def _speed_fields(lineup: Lineup, spread: Spread) -> JsonDict:
    def listed(rivals: Sequence[Rival], nearest: slice = slice(FOES_LISTED)) -> JsonDict:
        items = [{"foe": _usual_foe(lineup.catalogue, rival.side), "speed": rival.speed} for rival in rivals[nearest]]
        return {"count": len(rivals), "items": items}

    ladder = speed_ladder(lineup, spread)
    return {
        "speeds": [
            rung._asdict() | {"faster": listed(rung.faster, slice(-FOES_LISTED, None)), "tied": listed(rung.tied)}
            for rung in ladder.rungs
        ],
        "slower": listed(ladder.slower),
    }


def _threat_fields(catalogue: Catalogue, threat: Threat, site: str) -> JsonDict:
    return {
        "foe": _usual_foe(catalogue, threat.foe),
        "name": name_of(threat.foe.hero),
        "beats": threat.beats,
        "duels": [duel and _duel_fields(catalogue, duel, site) for duel in threat.duels],
    }


def _duel_fields(catalogue: Catalogue, duel: SolvedDuel, site: str) -> JsonDict:
    bounds = duel.verdict.bounds
    return {
        "foe": foe_answer(duel.theirs.side, duel.theirs.skills),
        "outcome": bounds.outcome,
        "proven": bounds.outcome != "open",
        **bounds._asdict(),
        "exact": is_modelled(catalogue, duel),
        "url": link_to_share(site + duel_address(catalogue, duel)),
    }


def _usual_foe(catalogue: Catalogue, side: Side) -> MemberAnswer:
    return foe_answer(side, suggested_skills(side.hero, catalogue.skills))
