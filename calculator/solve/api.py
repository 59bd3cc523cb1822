from django.http import HttpRequest, HttpResponse
from ninja import Body, Router

from calculator.solve.reveal import RevealRequest, investigate
from calculator.solve.revealed import RevealAnswer, reveal_answer
from calculator.solve.spread import SpreadAnswer, SpreadRequest, spread
from core.api import examples, json_response
from core.pages.links import absolute_url
from packs.repository import PackRepository

router = Router(tags=["solvers"])

_TISONNE = {"hero": "tisonne", "points": {"sp_attack": 30}}
_GOALS = [
    {"goal": "survive", "foe": _TISONNE, "skill": "cinder-lance", "hits": 1},
    {"goal": "outspeed", "foe": {"hero": "fournil"}},
]
_SEEN = [
    {"seen": "dealt", "hero": _TISONNE, "skill": "cinder-lance", "hp_lost_percent": 28},
    {"seen": "moved_first", "hero": _TISONNE},
]


@router.post(
    "/solve/spread",
    response=SpreadAnswer,
    summary="The cheapest points for some goals",
    operation_id="solve_spread",
    openapi_extra=examples(two_goals={"hero": {"hero": "grondin"}, "goals": _GOALS}),
)
def solve_spread(request: HttpRequest, body: Body[SpreadRequest]) -> HttpResponse:
    """Goals that cannot be met give a `conflict`. The work limit gives a 422, `too_complex`, never a guess."""
    return json_response(spread(body, PackRepository()))


@router.post(
    "/solve/reveal",
    response=RevealAnswer,
    summary="The builds that fit what was seen",
    operation_id="solve_reveal",
    openapi_extra=examples(a_hit_and_an_order={"foe": {"hero": "grondin"}, "observations": _SEEN}),
)
def solve_reveal(request: HttpRequest, body: Body[RevealRequest]) -> HttpResponse:
    """Each hit rules builds out. If nothing fits, `conflict` says which observations disagree."""
    return json_response(reveal_answer(investigate(body, PackRepository()), absolute_url(request, "calculator")))
