"""The views of a pack's entries: the searchable list of one kind, the type chart, and one entry's page."""

from collections.abc import Callable
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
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
from roster.browse.listing import ListFilter, RelatedEntries, table_rows
from roster.browse.opened import OpenedPack, pack_page
from roster.games import ROSTERS
from rules.catalogue import Catalogue
from rules.display.labels import MULTIPLIER_CELLS, type_chip

PER_PAGE = 100
# Wording every effect of a larger pack at each keystroke would be slow, so there only names are searched.
_MAX_FULL_TEXT_SEARCH = 1000
_TEXT_COLUMNS = (
    "name",
    "type",
    "faction",
    "class",
    "category",
    "up",
    "down",
    "scope",
)  # a first click sorts these ascending


@require_safe
@pack_page
def entry_list(request: HttpRequest, pack: OpenedPack, kind: str) -> HttpResponse:
    pack.kind_or_404(kind)
    catalogue, given = pack.catalogue, submitted_fields(request.GET)
    if kind == "types":
        return _type_chart(request, pack)
    list_filter = ROSTERS[pack.game].listing.list_filter(kind, catalogue)
    sort_keys = _sort_keys(pack.game, kind, list_filter)
    params = {name: given.get(name, "")[:200] for name in ("q", *([list_filter.key] if list_filter else []), "sort")}
    if params["sort"].lstrip("-") not in sort_keys:
        params["sort"] = ""
    found = _search(catalogue, kind, params["q"], list_filter)
    if list_filter and params[list_filter.key]:
        found = [entry for entry in found if list_filter.value(entry) == params[list_filter.key]]
    if params["sort"]:
        found.sort(key=sort_keys[params["sort"].lstrip("-")][1], reverse=params["sort"].startswith("-"))
    page = Paginator(found, PER_PAGE).get_page(given.get("page"))
    query = urlencode({name: value for name, value in params.items() if value})
    context = pack.context(
        kind,
        kind=kind,
        title=_(pack.layout.kind_labels[kind]),
        is_empty=not catalogue.entries(kind),
        search=Control("q", params["q"]),
        list_filter=list_filter,
        filter_control=list_filter
        and Control(
            list_filter.key, params[list_filter.key], options=[("", list_filter.any_label), *list_filter.names.items()]
        ),
        sort=params["sort"],
        columns=[_column_header(key, label, params["sort"]) for key, (label, _order) in sort_keys.items()],
        rows=table_rows(pack, kind, page),
        page=page,
        query=query,
    )
    query = "&".join(filter(None, (query, f"page={page.number}" * (page.number > 1))))
    return render_live(
        request, "roster/browse/list.html", context, pack.address("entries", kind) + "?" * bool(query) + query
    )


def _search(catalogue: AnyCatalogue, kind: str, text: str, list_filter: ListFilter | None) -> list[PackEntry]:
    by_slug = catalogue.entries(kind)
    if not (words := fold(text).split()):
        return list(by_slug.values())
    found = dict.fromkeys(catalogue.indexes[kind].search(text))
    for slug, entry in by_slug.items() if len(by_slug) <= _MAX_FULL_TEXT_SEARCH else ():
        group = list_filter.names[list_filter.value(entry)] if list_filter else ""
        searched = fold(f"{name_of(entry)} {group} {ROSTERS[catalogue.game].listing.summary(entry, catalogue)}")
        if all(word in searched for word in words):
            found[slug] = None
    return [by_slug[slug] for slug in found]


def _sort_keys(game: str, kind: str, list_filter: ListFilter | None) -> dict[str, tuple[str, Callable[[Any], Any]]]:
    """Return each column's label and sort key."""
    sort_keys: dict[str, tuple[str, Callable[[Any], Any]]] = {"name": (_("Name"), lambda entry: fold(name_of(entry)))}
    if list_filter:
        names = {value: fold(name) for value, name in list_filter.names.items()}
        sort_keys[list_filter.key] = (list_filter.label, lambda entry: names[list_filter.value(entry)])
    return sort_keys | {
        column.key: (_(column.label), column.value) for column in ROSTERS[game].listing.LIST_COLUMNS[kind]
    }


def _column_header(key: str, label: str, sort: str) -> dict[str, str]:
    first, second = (key, f"-{key}") if key in _TEXT_COLUMNS else (f"-{key}", key)
    direction = {key: "ascending", f"-{key}": "descending"}.get(sort, "")
    return {"key": key, "label": label, "sorted": direction, "next": second if sort == first else first}


def _type_chart(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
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


@require_safe
@pack_page
def entry_page(request: HttpRequest, pack: OpenedPack, kind: str, slug: str) -> HttpResponse:
    catalogue = pack.catalogue
    entry = catalogue.entries(pack.kind_or_404(kind)).get(catalogue.indexes[kind].find(slug) or "")
    if entry is None:
        raise Http404
    details = ROSTERS[pack.game].entry_context(entry, pack)
    details["related"] = [_related_table(request, pack, related) for related in details.get("related", ())]
    context = pack.context(
        kind,
        kind=kind,
        noun=_(pack.layout.nouns[kind]),
        entry=entry,
        row=table_rows(pack, kind, [entry])[0],
        **details,
    )
    return render(request, f"{ROSTERS[pack.game].templates}/entry.html", context)


def _related_table(request: HttpRequest, pack: OpenedPack, related: RelatedEntries) -> dict[str, Any]:
    """Return one page of related entries. The query string gives its number by kind, as in `?heroes=2`."""
    key = related.key or related.kind
    page = Paginator(related.entries, PER_PAGE).get_page(request.GET.get(key))
    rows = table_rows(pack, related.kind, page)
    return {"title": related.title, "kind": related.kind, "key": key, "page": page, "rows": rows}
