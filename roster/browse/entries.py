"""The views of a pack's entries: its cards, the list of any other kind, the type chart, and one entry's page."""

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
from core.owners.device import device_of
from core.owners.recovery import needs_recovery_link
from core.pages.controls import Control
from core.pages.link_previews import link_preview
from core.pages.responses import Context, render_live, submitted_fields
from core.wording.names import localized, name_of
from packs.catalogue import AnyCatalogue
from packs.link_previews import pack_preview
from packs.names import fold
from roster.browse.cards import Cards
from roster.browse.listing import ListFilter, RelatedEntries, table_rows
from roster.browse.opened import OpenedPack, main_kind, pack_page
from roster.browse.unmodelled import unmodelled_entries
from roster.games import ROSTERS
from rules.catalogue import Catalogue
from rules.display.labels import MULTIPLIER_CELLS, type_chip

PER_PAGE = 100
# Wording every effect of a larger pack at each keystroke would be slow, so there only names are searched.
_MAX_FULL_TEXT_SEARCH = 1000
# A first click sorts these ascending.
_TEXT_COLUMNS = ("name", "type", "faction", "class", "category", "up", "down", "scope")


@require_safe
@pack_page
def entry_list(request: HttpRequest, pack: OpenedPack, kind: str) -> HttpResponse:
    if pack.kind_or_404(kind) == main_kind(pack.game):
        return card_list(request, pack)
    if kind == "types":
        return _type_chart(request, pack)
    context = _list_context(pack, kind, submitted_fields(request.GET), Cards(pack.catalogue, {}))
    return _render_list(request, "roster/browse/list.html", context)


def card_list(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    kind, given = main_kind(pack.game), submitted_fields(request.GET)
    cards = ROSTERS[pack.game].cards(pack.catalogue, given)
    context = _list_context(pack, kind, given, cards)
    for row, entry in zip(context["rows"], context["page"], strict=True):
        row |= cards.details(entry)
    context |= {
        "cards": cards,
        "description": localized(pack.catalogue.pack.description),
        "noun": _(pack.layout.nouns[kind]),
        "sorted_by": context["sort"].lstrip("-"),
        "sort_control": _sort_menu(context["columns"], context["sort"]),
        "left_to_model": pack.can_edit and len(list(unmodelled_entries(pack.catalogue))),
        "needs_recovery_link": pack.can_edit and needs_recovery_link(device_of(request).owner),
        "link_preview": link_preview(request, lambda: pack_preview(pack.catalogue)),
    }
    return _render_list(request, "roster/browse/cards.html", context)


def _list_context(pack: OpenedPack, kind: str, given: dict[str, str], cards: Cards) -> Context:
    catalogue = pack.catalogue
    list_filter = ROSTERS[pack.game].listing.list_filter(kind, catalogue)
    sort_keys = _sort_keys(pack.game, kind, list_filter)
    params = {name: given.get(name, "")[:200] for name in ("q", *([list_filter.key] if list_filter else []))}
    params |= {each.control.name: each.control.value for each in cards.filters}
    sort = given["sort"] if given.get("sort", "").removeprefix("-") in sort_keys else ""
    found = list(filter(cards.keeps, _search(catalogue, kind, params["q"], list_filter)))
    if list_filter and params[list_filter.key]:
        found = [entry for entry in found if list_filter.value(entry) == params[list_filter.key]]
    if sort:
        found.sort(key=sort_keys[sort.lstrip("-")][1], reverse=sort.startswith("-"))
    page = Paginator(found, PER_PAGE).get_page(given.get("page"))
    return pack.context(
        kind,
        kind=kind,
        title=_(pack.layout.kind_labels[kind]),
        is_empty=not catalogue.entries(kind),
        is_filtered=any(params.values()),
        search=Control("q", params["q"]),
        list_filter=list_filter,
        chosen=list_filter and params[list_filter.key],
        sort=sort,
        columns=[_column_header(key, label, sort) for key, (label, _order) in sort_keys.items()],
        rows=table_rows(pack, kind, page),
        page=page,
        query=urlencode({name: value for name, value in (params | {"sort": sort}).items() if value}),
    )


def _render_list(request: HttpRequest, template: str, context: Context) -> HttpResponse:
    number = context["page"].number
    query = "&".join(filter(None, (context["query"], f"page={number}" * (number > 1))))
    return render_live(request, template, context, f"{request.path}?{query}".removesuffix("?"))


def _sort_menu(columns: list[dict[str, str]], sort: str) -> Control:
    """Offer each column in its usual direction, and the one that is sorted in both."""
    options = [("", _("Sort by…"))]
    for column in columns:
        for value in (column["first"], column["second"])[: 2 if column["sorted"] else 1]:
            options.append((value, f"{column['label']} {'▼' if value.startswith('-') else '▲'}"))
    return Control("sort", sort, options=options)


def _search(catalogue: AnyCatalogue, kind: str, text: str, list_filter: ListFilter | None) -> list[PackEntry]:
    by_slug = catalogue.entries(kind)
    if not (words := fold(text).split()):
        return list(by_slug.values())
    found = dict.fromkeys(catalogue.indexes[kind].search(text))
    for slug, entry in by_slug.items() if len(by_slug) <= _MAX_FULL_TEXT_SEARCH else ():
        group = list_filter.names.get(list_filter.value(entry), "") if list_filter else ""
        searched = fold(f"{name_of(entry)} {group} {ROSTERS[catalogue.game].listing.summary(entry, catalogue)}")
        if all(word in searched for word in words):
            found[slug] = None
    return [by_slug[slug] for slug in found]


def _sort_keys(game: str, kind: str, list_filter: ListFilter | None) -> dict[str, tuple[str, Callable[[Any], Any]]]:
    """Return each column's label and sort key."""
    sort_keys: dict[str, tuple[str, Callable[[Any], Any]]] = {"name": (_("Name"), lambda entry: fold(name_of(entry)))}
    if list_filter:
        names = {value: fold(name) for value, name in list_filter.names.items()}
        sort_keys[list_filter.key] = (list_filter.label, lambda entry: names.get(list_filter.value(entry), ""))
    return sort_keys | {
        column.key: (_(column.label), column.value) for column in ROSTERS[game].listing.LIST_COLUMNS[kind]
    }


def _column_header(key: str, label: str, sort: str) -> dict[str, str]:
    first, second = (key, f"-{key}") if key in _TEXT_COLUMNS else (f"-{key}", key)
    direction = {key: "ascending", f"-{key}": "descending"}.get(sort, "")
    return {"key": key, "label": label, "sorted": direction, "first": first, "second": second}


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
    return render(request, details.get("template", f"{ROSTERS[pack.game].templates}/entry.html"), context)


def _related_table(request: HttpRequest, pack: OpenedPack, related: RelatedEntries) -> dict[str, Any]:
    """Return one page of related entries. The query string gives its number by kind, as in `?heroes=2`."""
    key = related.key or related.kind
    page = Paginator(related.entries, PER_PAGE).get_page(request.GET.get(key))
    rows = table_rows(pack, related.kind, page)
    list_filter = ROSTERS[pack.game].listing.list_filter(related.kind, pack.catalogue)
    table = {"title": related.title, "kind": related.kind, "key": key, "page": page, "rows": rows}
    return table | {"filter_label": list_filter and list_filter.label}
