"""The routes that calculate."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import Body, Router
from pydantic import ValidationError

from calculator.answer import BatchAnswer, CalcAnswer, MatchupsAnswer, Refused
from calculator.calculate import calculate, calculate_many, details, too_complex
from calculator.matchups import MatchupsRequest, matchups
from calculator.present import brief_fields, full_fields
from calculator.request import BatchRequest, CalcRequest
from calculator.resolve import Question, resolve
from core.api import examples, fault_rows, json_response
from core.faults import Fault, InvalidInput, faults_of
from core.odds import Budget
from core.pages.links import absolute_url
from packs.repository import PackRepository
from rules.engine.factors import deciding_factors
from teambuilder.api import EXAMPLE_MEMBERS

router = Router(tags=["calculator"])

# The faults that one batch lists in all, shared among its bad requests.
_BATCH_FAULTS = 10_000
_STEPS_TO_READ_AND_WORD = 1000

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
    return json_response(full_fields(result, details(result, budget), absolute_url(request, "calculator")))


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
    budget.spend(_STEPS_TO_READ_AND_WORD * len(body.requests))
    read = [_read(item, repository) for item in body.requests]
    results = iter(calculate_many([item for item in read if isinstance(item, Question)], budget))
    faults_each = _BATCH_FAULTS // max(1, sum(isinstance(item, list) for item in read))
    answers: list[dict[str, Any] | Refused] = []
    for done, item in enumerate(read):
        if isinstance(item, list):
            answers.append(Refused(errors=fault_rows(item, faults_each)))
        elif result := next(results):
            with budget.lend(budget.left // min(len(read) - done, 20)) as share:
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
    """Six members a side at most. Everybody is at full HP, and nobody enters."""
    return json_response(matchups(body, PackRepository()))


def _read(item: Any, repository: PackRepository) -> Question | list[Fault]:
    try:
        return resolve(CalcRequest.model_validate(item), repository)
    except ValidationError as error:
        return faults_of(error)
    except InvalidInput as refusal:
        return refusal.faults
