"""The route `/calc/sequence`."""

from django.http import HttpRequest, HttpResponse
from ninja import Body, Router

from calculator.calculate import too_complex
from calculator.sequence.links import sequence_query
from calculator.sequence.play import play
from calculator.sequence.resolve import resolve_sequence
from calculator.sequence.schemas import SequenceAnswer, SequenceRequest
from calculator.sequence.wording import sequence_sentence
from core.api import chance_fields, examples, fault_rows, json_response
from core.odds import Budget, WorkLimit
from core.pages.link_previews import link_to_share
from core.pages.links import absolute_url
from core.schemas import JsonDict
from packs.repository import PackRepository
from rules.engine.sequence import StepResult, quickest_order
from rules.engine.terms import ATTACKER
from rules.engine.unmodelled import unmodelled_warnings

router = Router(tags=["calculator"])

_ORDER_STEPS = 400_000

_WITH_REPLIES = {
    "attacker": {"hero": "noroit", "skills": ["running-start", "boarding-party"]},
    "defender": {"hero": "gabarre"},
    "steps": [{"skill": "running-start", "reply": "anchor-swing"}, {"skill": "boarding-party", "reply": "mistral"}],
}
_TWO_ATTACKERS = {
    "attacker": {"hero": "tisonne"},
    "defender": {"hero": "grondin"},
    "steps": [{"skill": "cinder-lance"}, {"attacker": {"hero": "ressac"}, "skill": "cannonade"}],
}


@router.post(
    "/calc/sequence",
    response=SequenceAnswer,
    summary="A sequence of skills",
    operation_id="calc_sequence",
    openapi_extra=examples(with_replies=_WITH_REPLIES, two_attackers=_TWO_ATTACKERS),
)
def calc_sequence(request: HttpRequest, body: Body[SequenceRequest]) -> HttpResponse:
    """Each step is one turn, played over exact chances. A step may give the defender’s reply, or a new attacker."""
    plan, listed = resolve_sequence(body, PackRepository())
    budget, skills, order = Budget(), listed[ATTACKER], None
    extra_warnings = []
    try:
        with budget.lend(_ORDER_STEPS) as share:
            order = quickest_order(plan.start, skills, share) if len(skills) > 1 else None
    except WorkLimit:
        extra_warnings.append(too_complex("quickest_order").under("attacker", "skills"))
    played = play(plan, budget)
    if order:
        used = [(("attacker", "skills"), skill) for skill in order.skills]
        known = {id(warning.details.get("entry")) for warning in played.warnings}
        extra_warnings += [w for w in unmodelled_warnings(used, plan.catalogue) if id(w.details["entry"]) not in known]
    return json_response(
        {
            "pack": plan.catalogue.slug,
            "revision": plan.catalogue.revision,
            "steps": [_row_fields(row) for row in played.rows],
            "quickest_order": order and {"skills": [s.slug for s in order.skills], "repeating": order.repeating},
            "text": sequence_sentence(played),
            "url": link_to_share(f"{absolute_url(request, 'calculator')}?{sequence_query(plan, listed)}") + "#sequence",
            "warnings": fault_rows([*played.warnings, *extra_warnings]),
        }
    )


def _row_fields(row: StepResult) -> JsonDict:
    return {
        "attacker_down": chance_fields(row.attacker_down),
        "defender_down": chance_fields(row.defender_down),
        "attacker_hp": row.attacker_hp and {"min": row.attacker_hp[0], "max": row.attacker_hp[1]},
        "defender_hp": {"min": row.defender_hp[0], "max": row.defender_hp[1]},
    }
