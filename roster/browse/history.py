"""A pack's history, and the difference between two of its revisions."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_safe

from core.faults import Fault
from packs.changes import Change
from packs.loading import load_catalogue
from packs.models import Publication
from packs.repository import PackRepository
from roster.browse.difference import change_heading, changed_fields, difference
from roster.browse.opened import OpenedPack, pack_page

PER_PAGE = 50
# Showing old and new values means loading both revisions. A page loads this many bytes at most, newest rows first.
MAX_LOADED = 2 * 1024 * 1024
_LINES_SHOWN = 3
_ORIGINS = {
    Publication.Origin.BUNDLED: gettext_noop("came with the site"),
    Publication.Origin.FILE: gettext_noop("loaded by the operator"),
    Publication.Origin.ADMIN: gettext_noop("edited by the operator"),
    Publication.Origin.CREATED: gettext_noop("created"),
    Publication.Origin.EDITOR: gettext_noop("edited"),
    Publication.Origin.UPLOAD: gettext_noop("uploaded"),
    Publication.Origin.REVERT: gettext_noop("went back to an earlier revision"),
}


class _ChangeDescriber:
    """Describes changes, with their old and new values until the page has loaded `MAX_LOADED` bytes."""

    def __init__(self, slug: str, game: str, sizes: dict[str, int]) -> None:
        self._slug, self._game, self._sizes = slug, game, sizes
        self._loaded: set[str] = set()

    def describe(self, change: Change, previous: str | None, digest: str) -> dict[str, Any]:
        if change.verb != "changed" or previous is None:
            return change_heading(change, self._game)
        needed = self._loaded | {previous, digest}
        if sum(self._sizes[each] for each in needed) > MAX_LOADED:
            return change_heading(change, self._game)
        self._loaded = needed
        lines = list(changed_fields(change, load_catalogue(self._slug, previous), load_catalogue(self._slug, digest)))
        return change_heading(change, self._game) | {"lines": lines[:_LINES_SHOWN], "is_cut": len(lines) > _LINES_SHOWN}


@require_safe
@pack_page
def history(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    if not pack.is_open:
        raise Http404
    log = pack.access.pack.publications.order_by("-id").values_list(
        "revision__digest", "origin", "published_at", "summary"
    )
    page = Paginator(log, PER_PAGE).get_page(request.GET.get("page"))
    sized = list(
        log.values_list("revision__digest", "revision__size")[max(0, page.start_index() - 1) : page.end_index() + 1]
    )
    digests = [digest for digest, _size in sized]
    describer = _ChangeDescriber(pack.catalogue.slug, pack.game, dict(sized))
    rows = [
        {
            "revision": digest,
            "previous": previous,
            "origin": _(_ORIGINS[Publication.Origin(origin)]),
            "at": at,
            "first": [describer.describe(Change(**change), previous, digest) for change in summary.get("first", ())],
            "more": summary.get("count", 0) - len(summary.get("first", ())),
        }
        for (digest, origin, at, summary), previous in zip(page, [*digests[1:], None], strict=False)
    ]
    current = pack.access.pack.current
    return render(
        request,
        "roster/browse/history.html",
        pack.context("history", rows=rows, page=page, current=current and current.digest),
    )


@require_safe
@pack_page
def changes_page(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    """Compare the revisions named by the `from` and `to` parameters. Each defaults to the current one."""
    if not pack.is_open:
        raise Http404
    repository, slug = PackRepository(), pack.catalogue.slug
    old, new = (
        repository.find_any(f"{slug}@{digest[:20]}" if (digest := request.GET.get(key)) else slug)
        for key in ("from", "to")
    )
    if isinstance(old, Fault) or isinstance(new, Fault):
        raise Http404
    current = pack.access.pack.current
    is_way_back = pack.can_edit and current is not None and old.revision == current.digest != new.revision
    context = pack.context("history", old=old, new=new, difference=difference(old, new), is_way_back=is_way_back)
    return render(request, "roster/browse/changes.html", context | {"address": request.get_full_path()})
