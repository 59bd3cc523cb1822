"""The type chart, edited as a grid."""

import re
from collections.abc import Mapping

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from core.faults import InvalidInput
from core.schemas import JsonDict
from core.wording.names import name_of
from packs.canonical import pack_as_dict
from packs.edits import put_entry
from packs.models import Publication
from packs.revise import Conflict, revise
from roster.browse.difference import difference
from roster.browse.opened import OpenedPack
from roster.edit.access import base_revision, error_text, maintainers_only
from roster.edit.forms import NewTypesForm
from rules.catalogue import Catalogue
from rules.display.labels import type_chip
from rules.engine.entries import MAX_TYPES, Type

_OPTIONS = {"2": (2, "×2"), "1": (1, "·"), "0.5": (0.5, "½"), "0": (0, "0")}


@require_http_methods(["GET", "HEAD", "POST"])
@maintainers_only
def edit_chart(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    base, typed = base_revision(request, pack.of_game(Catalogue)), request.POST.dict()
    form, conflict = NewTypesForm(typed), None
    if request.method == "POST":
        try:
            changed = revise(base, _edited(base, typed), Publication.Origin.EDITOR, typed.get("overrules", "")).changed
            messages.success(request, _("The chart is saved.") if changed else _("Nothing had changed."))
            return redirect(pack.address("edit_chart"))
        except InvalidInput as error:
            form.add_error("more", error_text(error))
        except Conflict as other:
            conflict = {"revision": other.current.revision, "difference": difference(base, other.current)}
    rows = [
        (type_chip(slug, base), [_cell(defender, attacker, typed) for attacker in base.types.values()])
        for slug, defender in base.types.items()
    ]
    context = pack.context("types", rows=rows, base=base.revision, form=form, conflict=conflict)
    return render(request, "roster/edit/chart.html", context, status=409 if conflict else 422 if form.errors else 200)


def _edited(base: Catalogue, typed: Mapping[str, str]) -> JsonDict:
    document = pack_as_dict(base.pack)
    for defender in document["types"]:
        for attacker in base.types:
            if option := _OPTIONS.get(typed.get(f"{defender['slug']}.{attacker}", "")):
                defender.setdefault("takes", {})[attacker] = option[0]
    names = [name for part in re.split("[,;\n\t]", typed.get("more", "")) if (name := part.strip())]
    for name in names[: MAX_TYPES + 1]:
        put_entry(document, "types", {"name": name})
    return document


def _cell(defender: Type, attacker: Type, typed: Mapping[str, str]) -> SafeString:
    """One menu of the grid. It is written here, as a template would take seconds over the largest chart."""
    name = f"{defender.slug}.{attacker.slug}"
    value = typed.get(name, str(defender.takes.get(attacker.slug, 1)))
    label = _("%(attacker)s on %(defender)s") % {"attacker": name_of(attacker), "defender": name_of(defender)}
    options = ((key, " selected" * (key == value), text) for key, (_times, text) in _OPTIONS.items())
    listed = format_html_join("", '<option value="{}"{}>{}</option>', options)
    return format_html('<td><select name="{}" aria-label="{}">{}</select></td>', name, label, listed)
