"""One entry's page."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from roster.browse.listing import Related, table_rows
from roster.browse.lists import PER_PAGE
from roster.browse.opened import OpenedPack, pack_page
from roster.games import ROSTERS


@require_safe
@pack_page
def entry_page(request: HttpRequest, pack: OpenedPack, kind: str, slug: str) -> HttpResponse:
    catalogue = pack.catalogue
    entry = catalogue.entries(pack.kind_or_404(kind)).get(catalogue.indexes[kind].find(slug) or "")
    if entry is None:
        raise Http404
    about = ROSTERS[pack.game].entry_context(entry, pack)
    about["related"] = [_table(request, pack, related) for related in about.get("related", ())]
    context = pack.context(
        kind,
        kind=kind,
        noun=_(pack.layout.nouns[kind]),
        entry=entry,
        row=table_rows(pack, kind, [entry])[0],
        **about,
    )
    return render(request, f"{ROSTERS[pack.game].templates}/entry.html", context)


def _table(request: HttpRequest, pack: OpenedPack, related: Related) -> dict[str, Any]:
    """One page of it. The address gives the page's number under the table's kind, as in `?heroes=2`."""
    page = Paginator(related.entries, PER_PAGE).get_page(request.GET.get(related.kind))
    return {"title": related.title, "kind": related.kind, "page": page, "rows": table_rows(pack, related.kind, page)}
