"""The skirmish calculator's page."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from core.faults import Fault, InvalidInput
from core.odds import Budget
from core.pages.fields import Fields
from core.pages.link_previews import LinkPreview, address_to_share, link_to_share
from core.pages.links import NOT_STATE, absolute_url
from core.pages.responses import is_update, redirect_live, render_live
from core.pages.tabs import open_tabs
from core.wording.faults import fault_message, fault_with_suggestions
from packs.link_previews import calculator_preview
from packs.menus import pack_control
from packs.preferred import defaults_to_preferred_pack, remember_change
from packs.repository import PackRepository
from skirmish.calculator.calculate import Calculation, calculate, explain
from skirmish.calculator.forms.edits import apply_button, apply_form, cards_to_figures, move_to_pack, with_ratings_split
from skirmish.calculator.forms.example import example_cards
from skirmish.calculator.forms.parsing import ParsedForm
from skirmish.calculator.forms.state import (
    FormState,
    is_partial,
    normalize,
    parse_query,
    subtree,
    to_query,
    with_example,
    with_slugs,
    without,
)
from skirmish.calculator.forms.values import FormValues
from skirmish.calculator.panels.results import (
    comparison_context,
    factors_context,
    second_verdict,
    unused_critical_warnings,
    verdict_context,
)
from skirmish.calculator.panels.sections import FormSections, chip_groups
from skirmish.calculator.wording import model_name, sentence
from skirmish.packs.catalogue import DEFAULT_SKIRMISH_PACK, SkirmishCatalogue

# The work budget for all the factors. Each needs its own count, and the page must keep up with typing.
FACTOR_STEPS = 300_000
_TABS = {
    "tab": ("results", "attacker", "defender", "field"),  # a wide screen shows them all at once
    "panel": ("odds", "compare", "how", "factors", "fractions"),
}


@require_safe
@gzip_page
@defaults_to_preferred_pack("skirmish")
def skirmish(request: HttpRequest) -> HttpResponse:
    page = _read_request(request)
    parsed, catalogue, state = page.parsed, page.parsed.catalogue, page.parsed.fields.state
    own_query = to_query(state)
    is_comparing = bool(subtree(state, "compare"))
    tabs = open_tabs(_TABS, request.GET, panel="compare" if is_comparing else "odds")
    address = f"{reverse('skirmish')}?{own_query}" + "".join(f"&{row}={tab}" for row, tab in tabs.params.items())
    # A change of pack changes every picker's choices, so it reloads the whole page.
    if page.changed_from:
        response = redirect_live(request, address_to_share(address))
        return remember_change(request, response, "skirmish", page.changed_from, state["pack"])
    if page.is_submitted and not is_update(request):
        return redirect_live(request, address_to_share(address))
    result, results = _results_context(parsed)
    editors = FormSections(parsed, with_all_options=not is_update(request))
    context: dict[str, Any] = {
        **results,
        "game": "skirmish",
        "section": "calculator",
        "catalogue": catalogue,
        "editors": editors,
        "chips": chip_groups(editors.sections, parsed.values),
        "errors": editors.errors(),
        "is_comparing": is_comparing,
        "tabs": tabs.by_row,
        "pack": pack_control(request, parsed.fields, catalogue, page.current),
        "is_invented": catalogue.slug == DEFAULT_SKIRMISH_PACK,
        "left_out": page.left_out,
        "is_filled_in": page.is_filled_in,
        "query": own_query,
        "has_cards": any(state.get(name) for name in ("attacker.unit", "weapon.card", "target.unit")),
        "typed_query": to_query(with_example({"pack": catalogue.pinned})),
        "link": link_to_share(f"{absolute_url(request, 'skirmish')}?{own_query}"),
        "link_preview": calculator_preview(request, catalogue, lambda: _preview(result, results.get("second"))),
        "current_query": page.current.revision != catalogue.revision
        and to_query(state | {"pack": page.current.pinned}),
    }
    return render_live(request, "skirmish/calculator/calculator.html", context, address)


def _results_context(parsed: ParsedForm) -> tuple[Calculation | None, dict[str, Any]]:
    """Return the attack's result and context. It is counted first, on the API's budget, so both count equally far."""
    resolved, budget = parsed.resolved, Budget()
    if resolved is None:
        return None, {}
    try:
        result = calculate(resolved, budget)
    except InvalidInput as error:
        parsed.report(error.faults)
        return None, {}
    results, count, counts_all = {"verdict": verdict_context(result)}, result.counts[0], resolved.request.explain
    results["verdict"]["warnings"] += [*parsed.notices, *unused_critical_warnings(resolved, parsed.second)]
    if parsed.second:
        messages = [*results["verdict"]["warnings"], *map(fault_message, parsed.second.warnings)]
        results["verdict"]["warnings"] = list(dict.fromkeys(messages))
        with budget.lend(budget.left // 2) as allowance:
            results["comparison"] = comparison_context(resolved, parsed.second, allowance)
        with budget.lend(budget.left // 2) as allowance:
            results["second"] = second_verdict(parsed.second, resolved.request.band, allowance)
        results["verdict"]["sentence"] = _sentence(result, results["second"])
    with budget.lend(budget.left if counts_all else FACTOR_STEPS) as allowance:
        results["factors"] = factors_context(explain(result, allowance), count) | {"counts_all": counts_all}
    return result, results


def _sentence(result: Calculation, second: dict[str, Any] | None) -> str:
    if second is None:
        return sentence(result)
    return _("%(first)s. Second weapon: %(second)s") % {"first": sentence(result), "second": second["describe"]()}


def _preview(result: Calculation | None, second: dict[str, Any] | None) -> LinkPreview:
    if result is None:
        return LinkPreview(_("Skirmish calculator"), _("The exact odds of an attack."))
    names = model_name(result.resolved.attacker, _("Attacker")), model_name(result.resolved.targets[0], _("Target"))
    return LinkPreview(" → ".join(names), _sentence(result, second))


@dataclass
class _PageState:
    parsed: ParsedForm
    current: SkirmishCatalogue  # the pack's current revision, which the link's may not be
    is_submitted: bool
    changed_from: str  # the pack that the form was on, if its menu has just chosen another
    left_out: list[str]  # the link's unknown parameters
    is_filled_in: bool  # defaults were used, because the link lacks a weapon or a target


def _read_request(request: HttpRequest) -> _PageState:
    repository, was = PackRepository(), request.GET.get("was")
    given, unknown = parse_query((name, value) for name, values in request.GET.lists() for value in values)
    state = with_ratings_split(given) if was is None else parse_query(parse_qsl(was, keep_blank_values=True))[0]
    catalogue = _catalogue_or_default(state.get("pack", ""), repository)
    if state.keys() == {"pack"}:
        state |= example_cards(catalogue)
    state = with_slugs(with_example(normalize(state)), catalogue)
    asked = given.get("pack", state.get("pack", "")).strip() or DEFAULT_SKIRMISH_PACK
    changed_from = state["pack"] if was is not None and asked != state.get("pack", asked) else ""
    if was is not None:
        state = _after_form(FormValues(state, catalogue), given, request.GET.get("do", ""), repository)
    if changed_from:
        before, catalogue = FormValues(state, catalogue), _catalogue_or_default(asked, repository)
        state = move_to_pack(before, catalogue)
    fields = Fields(state | {"pack": catalogue.pinned})
    if isinstance(found := repository.find(SkirmishCatalogue, asked), Fault):
        fields.state["pack"] = asked
        fields.error("pack", fault_with_suggestions(found))
    left_out = [name for name in unknown if was is None and name not in _TABS and not NOT_STATE.fullmatch(name)]
    current = repository.latest(catalogue)
    is_filled_in = was is None and is_partial(normalize(given))
    return _PageState(
        ParsedForm(fields, catalogue, repository), current, was is not None, changed_from, left_out, is_filled_in
    )


def _after_form(before: FormValues, form: FormState, button: str, repository: PackRepository) -> FormState:
    # Counting every factor can be slow, so it is asked for anew after each change.
    state = without(apply_form(before, form), "explain")
    action, _, path = button.partition(":")
    if action == "explain":
        return state | {"explain": "1"}
    if action == "type":
        return cards_to_figures(ParsedForm(Fields(state), before.catalogue, repository), path)
    return with_example(apply_button(FormValues(state, before.catalogue), action, path))


def _catalogue_or_default(asked: str, repository: PackRepository) -> SkirmishCatalogue:
    """Return the revision asked for, or else its pack's current one, or else the default pack, to draw the form."""
    for name in filter(None, (asked.strip(), asked.partition("@")[0].strip(), DEFAULT_SKIRMISH_PACK)):
        if isinstance(found := repository.find(SkirmishCatalogue, name), SkirmishCatalogue):
            return found
    raise Http404
