"""“What is left to model”: the entries with a rule that the engine does not apply, most used first."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from core.wording.names import localized, name_of
from packs.catalogue import AnyCatalogue
from packs.descriptions import Description, described_part
from roster.browse.opened import OpenedPack, pack_page
from roster.games import ROSTERS, EntryUsage

PER_PAGE = 100


class LeftToModel(NamedTuple):
    what: Description
    usage: EntryUsage

    @property
    def key(self) -> tuple[str, str]:
        return self.what.kind, self.what.entry.slug

    @property
    def name(self) -> str:
        return name_of(self.what.part)

    @property
    def description(self) -> str:
        return localized(self.what.part.description)


def unmodelled_entries(catalogue: AnyCatalogue) -> Iterator[Description]:
    """Yield each entry that is marked as not modelled, or whose passive is, in the pack's order."""
    for kind in catalogue.kinds:
        for entry in catalogue.entries(kind).values():
            if (part := described_part(entry)) and part.is_unmodelled:
                yield Description(kind, entry, part)


def left_to_model(catalogue: AnyCatalogue) -> list[LeftToModel]:
    """Return the unmodelled entries, most used first, and then in the pack's order."""
    usage_of = ROSTERS[catalogue.game].usage(catalogue)
    left = (LeftToModel(what, usage_of(what.entry)) for what in unmodelled_entries(catalogue))
    return sorted(left, key=lambda each: -each.usage.number)


def place_in_list(catalogue: AnyCatalogue, kind: str | None, slug: str | None) -> dict[str, Any] | None:
    """Return what an entry's form shows of its place in the list, or `None` if it is not on the list."""
    part = described_part(catalogue.entries(kind).get(slug or "")) if kind else None
    if not (part and part.is_unmodelled):
        return None
    left = left_to_model(catalogue)
    index = [each.key for each in left].index((kind or "", slug or ""))
    return {"number": index + 1, "total": len(left), "entry": left[index]}


@require_safe
@pack_page
def left_to_model_page(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    page = Paginator(left_to_model(pack.catalogue), PER_PAGE).get_page(request.GET.get("page"))
    rows = [
        {
            "name": each.name,
            "hero": name_of(each.what.entry) if each.what.kind == "heroes" else "",
            "kind": _(pack.layout.nouns[each.what.kind]),
            "address": pack.address("edit_entry" if pack.can_edit else "entry", *each.key),
            "usage": each.usage.text,
            "description": each.description,
            "is_partly_modelled": each.what.part.has_effects,
        }
        for each in page
    ]
    context = pack.context(page=page, rows=rows, is_end="end" in request.GET)
    return render(request, "roster/browse/left_to_model.html", context)
