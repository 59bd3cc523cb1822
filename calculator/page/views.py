"""The calculator page."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from calculator.calculate import Result, calculate, calculate_many, details, too_complex
from calculator.page import state as states
from calculator.page.editors import Editors
from calculator.page.places import field_label
from calculator.page.quick import quick_entry
from calculator.page.reading import Reading
from calculator.page.results import board, new_skill, verdict, worst_reply
from calculator.page.reveal.link import reveal_query
from calculator.page.setup import Setup, set_up
from calculator.page.tuning import Tuning
from calculator.present import full_answer
from calculator.wording.cast import hero_names
from core.faults import InvalidInput
from core.odds import Budget
from core.pages.links import absolute_url
from core.pages.responses import is_update, redirect_live, render_live
from core.wording.faults import fault_message
from core.wording.names import localized
from packs.menus import pack_control
from rules.catalogue import DEFAULT_PACK
from rules.display.links import PREFIXES
from rules.engine.explain import in_play
from rules.engine.terms import SIDES, STAGED_STATS, Stat


@require_safe
@gzip_page
def calculator(request: HttpRequest) -> HttpResponse:
    setup = set_up(request)
    reading, address = setup.reading, f"{reverse('calculator')}?{setup.query}"
    # Another pack has other colours and choices, so it takes a whole page.
    if setup.pack_changed or (states.submitted(request.GET) and not is_update(request)):
        return redirect_live(request, address)
    budget = Budget()
    results = _calculate(setup, budget)
    names = hero_names([side.hero for side in reading.sides])
    editors = Editors(reading, with_all_options=not is_update(request))
    context: dict[str, Any] = {
        "catalogue": reading.catalogue,
        "boards": [
            {
                "user": names[side],
                "foe": names[1 - side],
                "rows": board(reading, side, results, setup.shown),
                "new_skill": new_skill(reading, side),
            }
            for side in SIDES
        ],
        "verdict": _verdict(request, setup, results, budget),
        **_tuning(setup, results, names, budget),
        "reveal_query": reveal_query(setup),
        "reply": worst_reply(reading, setup.shown, results),
        "quick": quick_entry(setup),
        "sides": [editors.side(side, names[side], _stats_in_play(reading, results, side)) for side in SIDES],
        "field": editors.field(names),
        "pack": pack_control(request, reading.fields, reading.catalogue, setup.current),
        "about_pack": localized(reading.catalogue.pack.description),
        "errors": [(reading.fields.control(name), field_label(name, names)) for name in reading.fields.errors()],
        "is_first_view": not is_update(request),
        "is_invented": reading.catalogue.slug == DEFAULT_PACK,
        "left_out": setup.left_out,
        "query": setup.query,
        "link": f"{absolute_url(request, 'calculator')}?{setup.query_with(dict.fromkeys(states.ORIGINS, ''))}",
        "section": "calculator",
        "current_query": setup.current.revision != reading.catalogue.revision
        and setup.query_with({"pack": setup.current.pinned}),
    }
    return render_live(request, "calculator/calculator.html", context, address)


def _calculate(setup: Setup, budget: Budget) -> dict[str, Result]:
    """By slot. The chosen skill has the budget that the API would give it, so that both count equally far."""
    reading, shown = setup.reading, setup.shown
    slots = [slot for slot in reading.slots if slot.question and slot is not shown]
    chosen = None
    if shown and shown.question:
        with suppress(InvalidInput):
            chosen = calculate(shown.question, budget)
    with budget.lend(budget.left // 2) as share:  # the rest is for the chosen skill's range
        found = calculate_many([slot.question for slot in slots if slot.question], share)
    if shown and shown.question:
        slots, found = [shown, *slots], [chosen, *found]
    results = {}
    for slot, result in zip(slots, found, strict=True):
        if result is None:
            reading.fields.error(slot.name, fault_message(too_complex("first_use")))
            continue
        results[slot.code] = result
        for warning in result.warnings:
            if warning.code == "skill_not_learned":
                reading.fields.note(slot.name, fault_message(warning))
    return results


def _verdict(request: HttpRequest, setup: Setup, results: dict[str, Result], budget: Budget) -> dict[str, Any] | None:
    if setup.shown is None or setup.shown.code not in results:
        return None
    result = results[setup.shown.code]
    more = details(result, budget)
    answer = full_answer(result, more, absolute_url(request, "calculator"))
    return verdict(setup.reading, setup.shown, result, more, answer)


def _tuning(setup: Setup, results: dict[str, Result], names: tuple[str, ...], budget: Budget) -> dict[str, Any]:
    if setup.shown is None or setup.shown.code not in results:
        return {}
    count, step = results[setup.shown.code].count, -1 if setup.shown.side else 1
    tuning, wants_heat = Tuning(count, PREFIXES[::step], names[::step]), setup.reading.fields.state.get("heat")
    return {
        "breakpoints": tuning.breakpoints(budget),
        "heat": wants_heat and count.duel.index.power and tuning.heat_map(budget),
    }


def _stats_in_play(reading: Reading, results: dict[str, Result], side: int) -> dict[Stat, int]:
    for slot in reading.slots:
        if result := results.get(slot.code):
            return {stat: in_play(result.count, stat)[side != slot.side] for stat in STAGED_STATS}
    return {}
