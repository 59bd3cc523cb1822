"""The API routes of the calculator and the solvers."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import Body, Router
from pydantic import ValidationError

from calculator.calculate import against_sets, calculate, calculate_details, calculate_many, too_complex
from calculator.matchups import matchups
from calculator.resolve import Calculation, resolve
from calculator.schemas import (
    BatchAnswer,
    BatchRequest,
    CalcAnswer,
    CalcRequest,
    MatchupsAnswer,
    MatchupsRequest,
    Refused,
)
from calculator.serializers import against_set_fields, brief_fields, full_fields
from calculator.solve.reveal import find_builds, reveal_answer
from calculator.solve.schemas import RevealAnswer, RevealRequest, SpreadAnswer, SpreadRequest
from calculator.solve.spread import find_spreads
from core.api import examples, fault_rows, json_response
from core.faults import Fault, InvalidInput, faults_of
from core.odds import Budget
from core.pages.links import absolute_url
from packs.repository import PackRepository
from rules.engine.factors import deciding_factors
from teambuilder.api import EXAMPLE_MEMBERS

router = Router(tags=["calculator"])
solvers_router = Router(tags=["solvers"])

# The faults that one batch lists in all, shared among its bad requests.
_BATCH_FAULTS = 10_000
_OVERHEAD_STEPS = 1000  # charged for resolving and wording each request of a batch

_FROM_THE_PACK = {
    "attacker": {"hero": "tisonne", "points": {"sp_attack": 30, "speed": 30}, "trait": "scholarly"},
    "defender": {"hero": "grondin", "points": {"hp": 30}, "item": "field-rations", "hazards": {"mines": 1}},
    "skill": "cinder-lance",
}
_STATS = {"hp": 200, "attack": 120, "defense": 90, "sp_attack": 80, "sp_defense": 90, "speed": 100}
_TYPED_IN = {
    "attacker": {"hero": {"type": "_none", "stats": _STATS}},
    "defender": {"hero": {"type": "_none", "stats": _STATS}},
    "skill": {"type": "_none", "category": "physical", "power": 90},
    "adjust": {"stab": True, "effectiveness": 2, "multipliers": [130]},
}


@router.post(
    "/calc",
    response=CalcAnswer,
    summary="Damage and hits to KO",
    operation_id="calc",
    openapi_extra=examples(from_the_pack=_FROM_THE_PACK, typed_in=_TYPED_IN),
)
def calc(request: HttpRequest, body: Body[CalcRequest]) -> HttpResponse:
    """The attacker repeats one skill on a defender that does nothing, and each turn is played over exact chances."""
    budget = Budget()
    result = calculate(resolve(body, PackRepository()), budget)
    answer = full_fields(result, calculate_details(result, budget), absolute_url(request, "calculator"))
    if body.with_sets:
        answer["sets"] = [against_set_fields(*each) for each in against_sets(result.calculation, budget)]
    return json_response(answer)


@router.post(
    "/calc/batch",
    response=BatchAnswer,
    summary="Up to 1,000 calculations",
    operation_id="calc_batch",
    openapi_extra=examples(two_requests={"requests": [_FROM_THE_PACK, _TYPED_IN]}),
)
def calc_batch(request: HttpRequest, body: Body[BatchRequest]) -> HttpResponse:
    """The results come in order. A bad request gets its own `errors`, and the others are still answered."""
    repository, budget, page_url = PackRepository(), Budget(), absolute_url(request, "calculator")
    budget.spend(_OVERHEAD_STEPS * len(body.requests))
    resolved = [_resolve_or_faults(item, repository) for item in body.requests]
    results = iter(calculate_many([item for item in resolved if isinstance(item, Calculation)], budget))
    faults_each = _BATCH_FAULTS // max(1, sum(isinstance(item, list) for item in resolved))
    answers: list[dict[str, Any] | Refused] = []
    for done, item in enumerate(resolved):
        if isinstance(item, list):
            answers.append(Refused(errors=fault_rows(item, faults_each)))
        elif result := next(results):
            with budget.lend(budget.left // min(len(resolved) - done, 20)) as share:
                answers.append(brief_fields(result, deciding_factors(result.count, share), page_url))
        else:
            answers.append(Refused(errors=fault_rows([too_complex("first_use")])))
    return json_response({"results": answers})


@router.post(
    "/matchups",
    response=MatchupsAnswer,
    summary="Team against team",
    operation_id="matchups",
    openapi_extra=examples(two_against_two={"ours": EXAMPLE_MEMBERS, "theirs": EXAMPLE_MEMBERS}),
)
def team_against_team(request: HttpRequest, body: Body[MatchupsRequest]) -> HttpResponse:
    """At most six members a side. All start at full HP, and effects on entering do not apply."""
    return json_response(matchups(body, PackRepository()))


def _resolve_or_faults(item: Any, repository: PackRepository) -> Calculation | list[Fault]:
    try:
        request = CalcRequest.model_validate(item)
        return [Fault("unknown_field", ("with_sets",))] if request.with_sets else resolve(request, repository)
    except ValidationError as error:
        return faults_of(error)
    except InvalidInput as error:
        return error.faults


_TISONNE = {"hero": "tisonne", "points": {"sp_attack": 30}}
_GOALS = [
    {"goal": "survive", "foe": _TISONNE, "skill": "cinder-lance", "hits": 1},
    {"goal": "outspeed", "foe": {"hero": "fournil"}},
]
_SEEN = [
    {"seen": "dealt", "hero": _TISONNE, "skill": "cinder-lance", "hp_lost_percent": 28},
    {"seen": "moved_first", "hero": _TISONNE},
]


@solvers_router.post(
    "/solve/spread",
    response=SpreadAnswer,
    summary="The cheapest points for some goals",
    operation_id="solve_spread",
    openapi_extra=examples(two_goals={"hero": {"hero": "grondin"}, "goals": _GOALS}),
)
def solve_spread(request: HttpRequest, body: Body[SpreadRequest]) -> HttpResponse:
    """Goals that cannot be met give a `conflict`. The work limit gives a 422, `too_complex`, never a guess."""
    return json_response(find_spreads(body, PackRepository()))


@solvers_router.post(
    "/solve/reveal",
    response=RevealAnswer,
    summary="The builds that fit what was seen",
    operation_id="solve_reveal",
    openapi_extra=examples(a_hit_and_an_order={"foe": {"hero": "grondin"}, "observations": _SEEN}),
)
def solve_reveal(request: HttpRequest, body: Body[RevealRequest]) -> HttpResponse:
    """Each hit rules builds out. If nothing fits, `conflict` says which observations disagree."""
    return json_response(reveal_answer(find_builds(body, PackRepository()), absolute_url(request, "calculator")))
