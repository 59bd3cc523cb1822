"""The calculator page."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from calculator.calculate import (
    Details,
    Result,
    against_sets,
    calculate,
    calculate_details,
    calculate_many,
    too_complex,
)
from calculator.duel.panel import duel_source
from calculator.forms import state as states
from calculator.forms.calculator import ParsedForm, ParsedSlot
from calculator.forms.reveal import reveal_query
from calculator.panels.editors import Editors, field_label
from calculator.panels.results import board, set_rows, verdict, worst_reply
from calculator.panels.short_form import short_form
from calculator.panels.strips import team_strips
from calculator.panels.tabs import TABS, calculator_tabs
from calculator.panels.tuning import Tuning
from calculator.sequence.panel import sequence_panel
from calculator.sequence.play import PlayedSequence
from calculator.sequence.wording import sequence_sentence
from calculator.side_text import distinct_names
from calculator.wording import DisplayNames, result_sentence
from core.faults import InvalidInput
from core.odds import Budget
from core.pages.link_previews import LinkPreview, address_to_share, link_to_share
from core.pages.links import absolute_url, encode
from core.pages.responses import is_update, redirect_live, render_live
from core.wording.faults import fault_message, with_inexact_note
from packs.link_previews import calculator_preview
from packs.menus import pack_control
from packs.preferred import defaults_to_preferred_pack, remembers_pack_menu
from rules.catalogue import DEFAULT_PACK
from rules.display.links import PREFIXES
from rules.engine.explain import in_play
from rules.engine.terms import SIDES, STAGED_STATS, Stat
from teambuilder.saved_builds import distinct_builds, saved_teams


@require_safe
@gzip_page
@defaults_to_preferred_pack("heroes")
@remembers_pack_menu("heroes")
def calculator(request: HttpRequest) -> HttpResponse:
    form = ParsedForm(request, page_params=tuple(TABS))
    tabs = calculator_tabs(form)
    address = f"{reverse('calculator')}?{form.query_with(tabs.params)}"
    if form.lost_sequence:
        messages.info(request, _("That cleared the sequence. Your browser’s Back button brings it back."))
    # Another pack has other colours and choices, so it takes a whole page.
    if form.pack_changed or (states.is_submitted(request.GET) and not is_update(request)):
        return redirect_live(request, address_to_share(address))
    budget = Budget()
    results, names = _calculate(form, budget), form.names
    teams = saved_teams(request, form.catalogue)
    editors = Editors(form, distinct_builds(teams.values()), with_all_options=not is_update(request))
    query = form.query_with(dict.fromkeys(states.ORIGIN_FIELDS, ""))
    link = link_to_share(f"{absolute_url(request, 'calculator')}?{query}")
    result = results.get(form.shown.code) if form.shown else None
    details = calculate_details(result, budget) if result else None
    panels = _chosen_skill_panels(request, form, result, details, budget)
    sequence = sequence_panel(form, budget, link)
    # A crawler is not sent the #sequence of a link, so it is the skill's link that says what it is about.
    played = None if request.GET.get("preview_of") == "skill" else sequence["played"]
    context: dict[str, Any] = {
        "catalogue": form.catalogue,
        "boards": [board(form, side, results, editors.skill_pickers(side)) for side in SIDES],
        **panels,
        "duel_source": duel_source(form),
        "sequence": sequence,
        "shown_code": form.state["show"],
        "tabs": tabs.by_row,
        "tab_queries": {
            "calculator": form.query,
            "roster": f"{form.query}&spread=sets",
            "reveal": reveal_query(form) or encode([("pack", form.catalogue.pinned)]),
        },
        "strips": team_strips(request, form, teams),
        "adjustments": editors.adjustments(),
        "reply": worst_reply(form, results),
        "short_form": short_form(form),
        "sides": [editors.side(side, _stats_in_play(form, results, side)) for side in SIDES],
        "field": editors.field(),
        "pack": pack_control(request, form.fields, form.catalogue, form.latest),
        "errors": [(form.fields.control(name), field_label(name, names)) for name in form.fields.errors()],
        "is_first_view": not is_update(request),
        "is_invented": form.catalogue.slug == DEFAULT_PACK,
        "left_out": form.ignored_params,
        "query": form.query,
        "link": link + "&preview_of=skill" * bool(sequence["played"]),
        "link_preview": calculator_preview(request, form.catalogue, lambda: _preview(result, details, played)),
        "current_query": form.latest.revision != form.catalogue.revision
        and form.query_with({"pack": form.latest.pinned}),
    }
    response = render_live(request, "calculator/calculator.html", context, address)
    if teams:
        add_never_cache_headers(response)
    return response


def _calculate(form: ParsedForm, budget: Budget) -> dict[str, Result]:
    """Return the results by slot code. The chosen skill gets the API's budget, so that both count equally far."""
    found: list[tuple[ParsedSlot, Result | None]] = []
    if form.shown and form.shown.calculation:
        try:
            found.append((form.shown, calculate(form.shown.calculation, budget)))
        except InvalidInput:
            found.append((form.shown, None))
    others = [slot for slot in form.slots if slot.calculation and slot is not form.shown]
    with budget.lend(budget.left // 2) as share:  # leave half for the chosen skill's range
        found += zip(others, calculate_many([s.calculation for s in others if s.calculation], share), strict=True)
    results = {}
    for slot, result in found:
        if result is None:
            form.fields.error(slot.name, fault_message(too_complex("first_use")))
            continue
        results[slot.code] = result
        for warning in result.warnings:
            if warning.code == "skill_not_learned":
                form.fields.note(slot.name, fault_message(warning))
    return results


def _chosen_skill_panels(
    request: HttpRequest, form: ParsedForm, result: Result | None, details: Details | None, budget: Budget
) -> dict[str, Any]:
    if not (form.shown and result and details):
        return {"verdict": None}
    step = -1 if form.shown.side else 1
    tuning = Tuning(result.count, PREFIXES[::step], form.names[::step])
    with budget.lend(budget.left // 2) as share:
        sets = against_sets(result.calculation, share)
    return {
        "verdict": verdict(form, form.shown, result, details, absolute_url(request, "calculator")),
        "against_sets": set_rows(form.shown, sets),
        "breakpoints": tuning.breakpoints(budget),
        "heat": form.state.get("heat") and tuning.heat_map(budget),
    }


def _preview(result: Result | None, details: Details | None, played: PlayedSequence | None) -> LinkPreview:
    if played:
        names = distinct_names(played.plan.start.sides)
        return LinkPreview(f"{_('Sequence')} · {' → '.join(names)}", sequence_sentence(played))
    if not (result and details):
        return LinkPreview(_("Damage calculator"), _("Exact damage and hits to KO, with every figure explained."))
    shown = DisplayNames(result.calculation)
    text = with_inexact_note(result_sentence(result.count, shown, details.factors), details.warnings)
    return LinkPreview(" → ".join(shown.heroes), text)


def _stats_in_play(form: ParsedForm, results: dict[str, Result], side: int) -> dict[Stat, int]:
    """Return a side's stats after stages and effects, which any of the results can give."""
    for slot in form.slots:
        if result := results.get(slot.code):
            return {stat: in_play(result.count, stat)[side != slot.side] for stat in STAGED_STATS}
    return {}
