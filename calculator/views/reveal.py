"""The “Reveal their build” page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from calculator.forms.reveal import RevealForm, State, normalize_state
from calculator.panels.reveal import RevealControls, assumptions, findings_context
from calculator.solve.reveal import find_builds
from core.faults import Fault, InvalidInput
from core.owners.device import personal
from core.pages.links import encode
from core.pages.responses import error_page, int_or_zero, is_update, render_live, submitted_fields
from core.wording.faults import fault_message
from packs.preferred import defaults_to_preferred_pack
from packs.repository import PackRepository
from rules.catalogue import DEFAULT_PACK, Catalogue
from rules.display.icons import emblem
from rules.display.picks import picked_build, picked_fields, with_named_heroes
from rules.engine.solve.reveal import MAX_OBSERVATIONS
from teambuilder.saved_builds import saved_builds

_EXAMPLE = {
    "foe": "grondin",
    "o1.seen": "dealt",
    "o1.hero": "tisonne",
    "o1.points.sp_attack": "30",
    "o1.skill": "cinder-lance",
    "o1.figure": "28%",
}


@require_safe
@gzip_page
@personal
@defaults_to_preferred_pack("heroes")
def reveal_page(request: HttpRequest) -> HttpResponse:
    given, repository = submitted_fields(request.GET), PackRepository()
    catalogue = repository.find(Catalogue, given.get("pack", "")[:200] or DEFAULT_PACK)
    if isinstance(catalogue, Fault) or not catalogue.heroes:
        reason = fault_message(catalogue) if isinstance(catalogue, Fault) else _("This pack has no hero yet.")
        return error_page(request, 404, reason)
    given = with_named_heroes(given, catalogue)
    if "foe" not in given and _EXAMPLE["foe"] in catalogue.heroes and _EXAMPLE["o1.hero"] in catalogue.heroes:
        given |= _EXAMPLE
    state = normalize_state(given | _picked_builds(given, catalogue), catalogue)
    form = RevealForm(state | {"pack": catalogue.pinned}, catalogue)
    context: dict[str, Any] = {
        "catalogue": catalogue,
        "foe_emblem": emblem(catalogue.heroes.get(state.get("foe", ""))),
        "tab_queries": dict.fromkeys(("calculator", "roster"), encode([("pack", catalogue.pinned)])),
    }
    group = 0
    if form.request and not form.fields.errors():
        try:
            findings = find_builds(form.request, repository)
        except InvalidInput as error:
            form.report(error.faults)
        else:
            context["findings"] = findings_context(findings, form.counted, int_or_zero(given.get("group")))
            context["assumptions"] = assumptions(form)
            group = context["findings"].get("groups", {}).get("start", 0)
    controls = RevealControls(
        form, catalogue, saved_builds(request, catalogue), with_all_options=not is_update(request)
    )
    context |= controls.context() | {
        "can_add": len(form.names) < MAX_OBSERVATIONS,
        "errors": [form.fields.control(name) for name in form.fields.errors()],
    }
    typed = [(key, text) for key, text in form.fields.state.items() if text and (text != "0" or ".points." not in key)]
    typed += [("group", str(group))] * bool(group)
    address = f"{reverse('reveal')}?{encode(typed)}"
    return render_live(request, "calculator/reveal.html", context, address)


def _picked_builds(given: State, catalogue: Catalogue) -> State:
    """Return the fields to fill in for each observation where a hero or a build was just picked."""
    changes: State = {}
    for name in (f"o{number}" for number in range(1, MAX_OBSERVATIONS + 1)):
        pick = given.get(f"{name}.hero", "")
        if pick != given.get(f"was.{name}.hero", pick) and (build := picked_build(catalogue, pick)):
            changes |= picked_fields(name, build, given)
    return changes
