from django.http import HttpRequest, HttpResponse
from ninja import Body, Router

from core.api import examples, json_response
from core.odds import Budget
from core.pages.addresses import absolute_url
from packs.repository import PackRepository
from skirmish.calculator.answer import AttackAnswer
from skirmish.calculator.calculate import calculate
from skirmish.calculator.explain import explain
from skirmish.calculator.present import answer_fields
from skirmish.calculator.request import AttackRequest
from skirmish.calculator.resolve import resolve
from skirmish.matchups.schemas import WarbandMatchupsAnswer, WarbandMatchupsRequest, matchups

router = Router(tags=["skirmish"])

_TYPED_IN = {
    "attacker": {"skill": 7, "luck": 2},
    "weapon": {"damage": 2, "damage_type": "physical", "dice": {"black": 1, "yellow": 1}},
    "target": {"health": 6, "armor": {"physical": 2}},
    "cover": 1,
}
_BY_CARDS = {
    "attacker": {"unit": "beachcomber"},
    "weapon": {"card": "customs-carbine", "mod": "sextant-sight"},
    "target": {"unit": "harpooner", "heroic": True},
    "explain": True,
}
_TWO_WARBANDS = {
    "ours": {"units": [{"unit": "bosun", "leader": "shanty-caller", "weapons": ["boarding-axe"]}]},
    "theirs": {"units": [{"unit": "rope-hand", "models": 3, "weapons": ["gull-gun"]}]},
    "activations": 2,
}


@router.post(
    "/skirmish/attack",
    response=AttackAnswer,
    summary="The exact odds of an attack",
    operation_id="skirmish_attack",
    openapi_extra=examples(typed_in=_TYPED_IN, by_cards=_BY_CARDS),
)
def attack(request: HttpRequest, body: Body[AttackRequest]) -> HttpResponse:
    """The attacker repeats one action on a target that does not answer, over every way that the dice can fall."""
    budget = Budget()
    result = calculate(resolve(body, PackRepository()), budget)
    added = explain(result, budget) if body.explain else None
    return json_response(answer_fields(result, added, absolute_url(request, "skirmish")))


@router.post(
    "/skirmish/warbands/matchups",
    response=WarbandMatchupsAnswer,
    summary="Warband against warband",
    operation_id="warband_matchups",
    openapi_extra=examples(two_warbands=_TWO_WARBANDS),
)
def warband_matchups(request: HttpRequest, body: Body[WarbandMatchupsRequest]) -> HttpResponse:
    """One model of each unit attacks one model of each opposing unit with each of its weapons, both ways."""
    return json_response(matchups(body, PackRepository()))
