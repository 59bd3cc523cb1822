"""The skirmish calculator's page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from core.faults import InvalidInput
from core.odds import Budget
from core.pages.addresses import absolute_url
from core.pages.live import go_to, is_update, render_live
from core.wording.faults import fault_message
from core.wording.names import local
from packs.menus import pack_control
from skirmish.calculator.calculate import calculate
from skirmish.calculator.explain import explain
from skirmish.calculator.page.chips import chip_groups
from skirmish.calculator.page.comparison import comparison, second_verdict
from skirmish.calculator.page.editors import Editors
from skirmish.calculator.page.reading import Reading
from skirmish.calculator.page.results import factors, idle_criticals, verdict
from skirmish.calculator.page.setup import set_up
from skirmish.calculator.page.sheet import Sheet
from skirmish.calculator.page.state import part, query
from skirmish.packs.catalogue import DEFAULT_SKIRMISH_PACK

# Each factor is a count of its own, and an update must keep up with typing.
FACTOR_STEPS = 300_000


@require_safe
@gzip_page
def skirmish(request: HttpRequest) -> HttpResponse:
    setup = set_up(request)
    reading, catalogue, state = setup.reading, setup.reading.catalogue, setup.reading.fields.state
    own_query = query(state)
    address = f"{reverse('skirmish')}?{own_query}"
    # Another pack has other choices, so it takes a whole page.
    if setup.pack_changed or (setup.is_submitted and not is_update(request)):
        return go_to(request, address)
    figures = _figures(reading)
    editors = Editors(reading, with_all_options=not is_update(request))
    context: dict[str, Any] = {
        **figures,
        "game": "skirmish",
        "section": "calculator",
        "catalogue": catalogue,
        "editors": editors,
        "chips": chip_groups(editors.sections, Sheet(state, catalogue)),
        "errors": editors.errors(),
        "is_comparing": bool(part(state, "compare")),
        "pack": pack_control(request, reading.fields, catalogue, setup.current),
        "about_pack": local(catalogue.pack.description),
        "is_invented": catalogue.slug == DEFAULT_SKIRMISH_PACK,
        "left_out": setup.left_out,
        "is_filled_in": setup.is_filled_in,
        "query": own_query,
        "link": f"{absolute_url(request, 'skirmish')}?{own_query}",
        "current_query": setup.current.revision != catalogue.revision and query(state | {"pack": setup.current.pinned}),
    }
    return render_live(request, "skirmish/calculator/calculator.html", context, address)


def _figures(reading: Reading) -> dict[str, Any]:
    """The attack comes first, with the budget that the API would give it, so that both count equally far."""
    question, budget = reading.question, Budget()
    if question is None:
        return {}
    try:
        result = calculate(question, budget)
    except InvalidInput as error:
        reading.report(error.faults)
        return {}
    figures, count, counts_all = {"verdict": verdict(result)}, result.counts[0], question.request.explain
    figures["verdict"]["warnings"] += [*reading.notices, *idle_criticals(question, reading.second)]
    if reading.second:
        messages = [*figures["verdict"]["warnings"], *map(fault_message, reading.second.warnings)]
        figures["verdict"]["warnings"] = list(dict.fromkeys(messages))
        with budget.lend(budget.left // 2) as share:
            figures["comparison"] = comparison(question, reading.second, share)
        with budget.lend(budget.left // 2) as share:
            figures["second"] = second_verdict(reading.second, question.request.band, share)
        both = {"first": figures["verdict"]["sentence"], "second": figures["second"]["sentence"]}
        figures["verdict"]["sentence"] = _("%(first)s. Second weapon: %(second)s") % both
    with budget.lend(budget.left if counts_all else FACTOR_STEPS) as share:
        figures["factors"] = factors(explain(result, share), count) | {"counts_all": counts_all}
    return figures
