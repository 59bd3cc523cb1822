"""A pack's history, as patch notes or save by save, and the difference between two of its revisions."""

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_safe

from core.pages.link_previews import link_preview
from core.pages.responses import Context
from packs.catalogue import AnyCatalogue
from packs.changes import Change
from packs.link_previews import version_preview
from packs.loading import load_catalogue
from packs.models import Publication, Revision
from packs.versions import find_save, saves_of, start_of, version_of
from roster.browse.difference import change_heading, changed_fields, difference
from roster.browse.opened import OpenedPack, pack_page

PER_PAGE, VERSIONS_PER_PAGE = 50, 10
# Showing old and new values means loading both revisions. A page loads this many bytes at most, newest rows first.
MAX_LOADED = 2 * 1024 * 1024
_LINES_SHOWN, _NET_CHANGES_SHOWN, _SAVES_FOLDED = 3, 50, 10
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

    def __init__(self, pack: OpenedPack) -> None:
        self._slug, self._game = pack.catalogue.slug, pack.game
        self._loaded: set[Revision] = set()

    def _load(self, *revisions: Revision) -> list[AnyCatalogue]:
        """Return their catalogues, or none if the page has no room left for them."""
        needed = self._loaded | set(revisions)
        if sum(each.size for each in needed) > MAX_LOADED:
            return []
        self._loaded = needed
        return [load_catalogue(self._slug, each.digest) for each in revisions]

    def net_changes(self, old: Revision, new: Revision) -> Context | None:
        pair = self._load(old, new)
        return difference(pair[0], pair[1], limit=_NET_CHANGES_SHOWN) if pair else None

    def rows(self, saves: list[Publication], count: int, with_values: bool) -> list[Context]:
        """Describe the first `count` saves. Each is compared with the next in the list."""
        rows = []
        for save, previous in zip(saves[:count], [*saves[1:], None], strict=False):
            first = [Change(**change) for change in save.summary.get("first", ())]
            rows.append(
                {
                    "save": save,
                    "revision": save.revision.digest,
                    "previous": previous and previous.revision.digest,
                    "origin": _(_ORIGINS[Publication.Origin(save.origin)]),
                    "first": [self._describe(change, previous if with_values else None, save) for change in first],
                    "more": save.summary.get("count", 0) - len(first),
                }
            )
        return rows

    def _describe(self, change: Change, previous: Publication | None, save: Publication) -> Context:
        heading = change_heading(change, self._game)
        if change.verb != "changed" or not previous or not (pair := self._load(previous.revision, save.revision)):
            return heading
        lines = list(changed_fields(change, *pair))
        return heading | {"lines": lines[:_LINES_SHOWN], "is_cut": len(lines) > _LINES_SHOWN}


@require_safe
@pack_page
def history(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    """Show the patch notes, or every save if the pack has no version yet or the `saves` parameter asks."""
    if not pack.may_browse:
        raise Http404
    row, describer = pack.access.pack, _ChangeDescriber(pack)
    saves = saves_of(row, with_held=pack.is_maintained)
    versions = saves.exclude(version=None)
    context = pack.context("history", latest=saves.first(), has_versions=versions.exists())
    if context["has_versions"] and "saves" not in request.GET:
        page = Paginator(versions, VERSIONS_PER_PAGE).get_page(request.GET.get("page"))
        unnamed = [] if page.has_previous() else _unnamed_last_saves(saves)
        context["patches"] = [_patch_notes(end, saves, describer) for end in (*unnamed, *page)]
        context["link_preview"] = link_preview(request, lambda: version_preview(pack.catalogue, page[0].version))
        return render(request, "roster/browse/patch_notes.html", context | {"page": page})
    page = Paginator(saves, PER_PAGE).get_page(request.GET.get("page"))
    shown = list(saves[max(0, page.start_index() - 1) : page.end_index() + 1])
    rows = describer.rows(shown, PER_PAGE, with_values=True)
    for index, each in enumerate(rows):
        each["number"] = page.paginator.count - page.start_index() + 1 - index
    return render(request, "roster/browse/history.html", context | {"rows": rows, "page": page, "query": "saves"})


def _unnamed_last_saves(saves: QuerySet[Publication]) -> list[Publication]:
    """Return the last held save and the last released one, unless that is a version."""
    ends = (saves.filter(is_held=is_held).first() for is_held in (True, False))
    return [save for save in ends if save and not version_of(save)]


def _patch_notes(end: Publication, saves: QuerySet[Publication], describer: _ChangeDescriber) -> Context:
    """Describe the saves that lead up to `end`: since the last release if it is held, or else since a version."""
    start = saves.filter(is_held=False).first() if end.is_held else start_of(end)
    between = saves.filter(pk__lte=end.pk)
    if start and (end.is_held or version_of(start)):
        between = between.filter(pk__gt=start.pk)
    count = between.count()
    shown = list(saves.filter(pk__lte=end.pk)[: _SAVES_FOLDED + 1])
    return {
        "save": end,
        "start": start,
        "difference": start and describer.net_changes(start.revision, end.revision),
        "rows": describer.rows(shown, min(count, _SAVES_FOLDED), with_values=False),
        "count": count,
        "authors": list(
            between.exclude(author=None).order_by("author__name").values_list("author__name", flat=True).distinct()
        ),
        "page_of_saves": saves.filter(pk__gt=end.pk).count() // PER_PAGE + 1 if count > _SAVES_FOLDED else None,
    }


@require_safe
@pack_page
def changes_page(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    """Compare the revisions or versions named by the `from` and `to` parameters. Each defaults to the latest."""
    if not pack.may_browse:
        raise Http404
    saves = saves_of(pack.access.pack, with_held=pack.is_maintained)
    latest = saves.first()
    start, end = (find_save(saves, name[:200]) if (name := request.GET.get(key)) else latest for key in ("from", "to"))
    if not (latest and start and end):
        raise Http404
    old, new = (load_catalogue(pack.catalogue.slug, save.revision.digest) for save in (start, end))
    is_way_back = pack.can_edit and old.revision == latest.revision.digest != new.revision
    context = pack.context("history", old=old, new=new, ends=(start, end), is_way_back=is_way_back)
    context |= {"difference": difference(old, new), "address": request.get_full_path()}
    return render(request, "roster/browse/changes.html", context)
