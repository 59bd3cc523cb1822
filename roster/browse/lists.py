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

from core.entry import PackEntry
from core.pages.controls import Control
from core.pages.responses import render_live, submitted_fields
from core.wording.names import name_of
from packs.catalogue import AnyCatalogue
from packs.names import fold
from roster.browse.figures import Family
from roster.browse.listing import table_rows
from roster.browse.opened import OpenedPack, pack_page
from roster.games import ROSTERS
from rules.catalogue import Catalogue
from rules.display.labels import MULTIPLIER_CELLS, type_chip

PER_PAGE = 100
# Wording every effect of a larger pack at each keystroke would be slow, so there only names are searched.
_MAX_DESCRIBED = 1000
_IN_WORDS = ("name", "type", "faction", "class", "category", "up", "down")  # these sort upwards first


@require_safe
@pack_page
def entries(request: HttpRequest, pack: OpenedPack, kind: str) -> HttpResponse:
    known, catalogue, given = pack.kind_or_404(kind), pack.catalogue, submitted_fields(request.GET)
    if known == "types":
        return _chart(request, pack)
    family = ROSTERS[pack.game].listing.family(known, catalogue)
    orders = _orders(pack.game, known, family)
    asked = {name: given.get(name, "")[:200] for name in ("q", *([family.key] if family else []), "sort")}
    if asked["sort"].lstrip("-") not in orders:
        asked["sort"] = ""
    found = _search(catalogue, known, asked["q"], family)
    if family and asked[family.key]:
        found = [entry for entry in found if family.value(entry) == asked[family.key]]
    if asked["sort"]:
        found.sort(key=orders[asked["sort"].lstrip("-")][1], reverse=asked["sort"].startswith("-"))
    page = Paginator(found, PER_PAGE).get_page(given.get("page"))
    query = urlencode({name: value for name, value in asked.items() if value})
    context = pack.context(
        known,
        kind=known,
        title=_(pack.layout.kind_labels[known]),
        is_empty=not catalogue.entries(known),
        search=Control("q", asked["q"]),
        family=family,
        chosen_family=family
        and Control(family.key, asked[family.key], options=[("", family.any_label), *family.names.items()]),
        sort=asked["sort"],
        columns=[_column(key, label, asked["sort"]) for key, (label, _order) in orders.items()],
        rows=table_rows(pack, known, page),
        page=page,
        query=query,
    )
    query = "&".join(filter(None, (query, f"page={page.number}" * (page.number > 1))))
    return render_live(
        request, "roster/browse/list.html", context, pack.address("entries", known) + "?" * bool(query) + query
    )


def _search(catalogue: AnyCatalogue, kind: str, text: str, family: Family | None) -> list[PackEntry]:
    every = catalogue.entries(kind)
    if not (words := fold(text).split()):
        return list(every.values())
    found = dict.fromkeys(catalogue.indexes[kind].search(text))
    for slug, entry in every.items() if len(every) <= _MAX_DESCRIBED else ():
        family_name = family.names[family.value(entry)] if family else ""
        about = fold(f"{name_of(entry)} {family_name} {ROSTERS[catalogue.game].listing.in_brief(entry, catalogue)}")
        if all(word in about for word in words):
            found[slug] = None
    return [every[slug] for slug in found]


def _orders(game: str, kind: str, family: Family | None) -> dict[str, tuple[str, Callable[[Any], Any]]]:
    orders: dict[str, tuple[str, Callable[[Any], Any]]] = {"name": (_("Name"), lambda entry: fold(name_of(entry)))}
    if family:
        names = {value: fold(name) for value, name in family.names.items()}
        orders[family.key] = (family.label, lambda entry: names[family.value(entry)])
    return orders | {figure.key: (_(figure.label), figure.value) for figure in ROSTERS[game].listing.FIGURES[kind]}


def _column(key: str, label: str, sort: str) -> dict[str, str]:
    first, second = (key, f"-{key}") if key in _IN_WORDS else (f"-{key}", key)
    now = {key: "ascending", f"-{key}": "descending"}.get(sort, "")
    return {"key": key, "label": label, "sorted": now, "next": second if sort == first else first}


def _chart(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    catalogue = pack.of_game(Catalogue)
    types = catalogue.types
    rows = [
        (
            type_chip(slug, catalogue),
            mark_safe("".join(MULTIPLIER_CELLS[entry.takes.get(other, 1)] for other in types)),
        )
        for slug, entry in types.items()
    ]
    return render(request, "roster/browse/chart.html", pack.context("types", rows=rows))
