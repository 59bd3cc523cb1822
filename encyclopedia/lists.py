"""A pack's entries of one kind, searched and sorted; for types, their chart."""

from collections.abc import Callable
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from encyclopedia.opened import OpenedPack, kind_or_404, pack_page
from encyclopedia.rows import FIGURES, in_brief, table_rows
from pages.controls import Control
from pages.live import render_live, with_pressed
from rules.entry import PackEntry
from rules.packs.catalogue import Catalogue, Kind
from rules.packs.columns import KIND_LABELS
from rules.packs.names import fold
from rules.page.labels import MULTIPLIER_CELLS, type_chip
from rules.wording.terms import name_of

PER_PAGE = 100
# Wording every effect of a larger pack at each keystroke would be slow, so there only names are searched.
_MAX_DESCRIBED = 1000


@require_safe
@pack_page
def entries(request: HttpRequest, pack: OpenedPack, kind: str) -> HttpResponse:
    known, catalogue, given = kind_or_404(kind), pack.catalogue, with_pressed(request.GET)
    if known == "types":
        return _chart(request, pack)
    orders = _orders(catalogue, known)
    asked = {name: given.get(name, "")[:200] for name in ("q", "type", "sort")}
    if asked["sort"].lstrip("-") not in orders:
        asked["sort"] = ""
    has_types = "type" in orders
    found = _search(catalogue, known, asked["q"])
    if has_types and asked["type"]:
        found = [entry for entry in found if getattr(entry, "type", None) == asked["type"]]
    if asked["sort"]:
        found.sort(key=orders[asked["sort"].lstrip("-")][1], reverse=asked["sort"].startswith("-"))
    page = Paginator(found, PER_PAGE).get_page(given.get("page"))
    types = [("", _("Any type")), *((slug, name_of(entry)) for slug, entry in catalogue.types.items())]
    query = urlencode({name: value for name, value in asked.items() if value})
    context = pack.context(
        known,
        kind=known,
        title=_(KIND_LABELS[known]),
        is_empty=not catalogue.entries(known),
        search=Control("q", asked["q"]),
        type=has_types and Control("type", asked["type"], options=types),
        sort=asked["sort"],
        columns=[_column(key, label, asked["sort"]) for key, (label, _order) in orders.items()],
        rows=table_rows(pack, known, page),
        page=page,
        query=query,
    )
    query = "&".join(filter(None, (query, f"page={page.number}" * (page.number > 1))))
    return render_live(
        request, "encyclopedia/list.html", context, pack.address("entries", known) + "?" * bool(query) + query
    )


def _search(catalogue: Catalogue, kind: Kind, text: str) -> list[PackEntry]:
    every = catalogue.entries(kind)
    if not (words := fold(text).split()):
        return list(every.values())
    found = dict.fromkeys(catalogue.indexes[kind].search(text))
    for slug, entry in every.items() if len(every) <= _MAX_DESCRIBED else ():
        kind_name = name_of(catalogue.types[entry.type]) if hasattr(entry, "type") else ""
        about = fold(f"{name_of(entry)} {kind_name} {in_brief(entry, catalogue)}")
        if all(word in about for word in words):
            found[slug] = None
    return [every[slug] for slug in found]


def _orders(catalogue: Catalogue, kind: Kind) -> dict[str, tuple[str, Callable[[Any], Any]]]:
    orders: dict[str, tuple[str, Callable[[Any], Any]]] = {"name": (_("Name"), lambda entry: fold(name_of(entry)))}
    if kind in ("heroes", "skills"):
        names = {slug: fold(name_of(entry)) for slug, entry in catalogue.types.items()}
        orders["type"] = (_("Type"), lambda entry: names[entry.type])
    return orders | {figure.key: (_(figure.label), figure.value) for figure in FIGURES[kind]}


def _column(key: str, label: str, sort: str) -> dict[str, str]:
    first, second = (key, f"-{key}") if key in ("name", "type", "category", "up", "down") else (f"-{key}", key)
    now = {key: "ascending", f"-{key}": "descending"}.get(sort, "")
    return {"key": key, "label": label, "sorted": now, "next": second if sort == first else first}


def _chart(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    types = pack.catalogue.types
    rows = [
        (
            type_chip(slug, pack.catalogue),
            mark_safe("".join(MULTIPLIER_CELLS[entry.takes.get(other, 1)] for other in types)),
        )
        for slug, entry in types.items()
    ]
    return render(request, "encyclopedia/chart.html", pack.context("types", rows=rows))
