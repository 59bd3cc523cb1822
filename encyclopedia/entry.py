"""One entry's page."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from encyclopedia.heroes import entry as heroes
from encyclopedia.opened import OpenedPack, pack_page
from encyclopedia.rows import table_rows
from encyclopedia.skirmish import entry as skirmish

_ABOUT = {"heroes": heroes.about, "skirmish": skirmish.about}


@require_safe
@pack_page
def entry_page(request: HttpRequest, pack: OpenedPack, kind: str, slug: str) -> HttpResponse:
    catalogue = pack.catalogue
    entry = catalogue.entries(pack.kind_or_404(kind)).get(catalogue.indexes[kind].find(slug) or "")
    if entry is None:
        raise Http404
    context = pack.context(
        kind,
        kind=kind,
        noun=_(pack.layout.nouns[kind]),
        entry=entry,
        row=table_rows(pack, kind, [entry])[0],
        **_ABOUT[pack.game](entry, pack),
    )
    return render(request, f"encyclopedia/{pack.game}/entry.html", context)
