"""The pack that a page's address names, and what the visitor may do with it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from itertools import accumulate
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page

from core.faults import Fault
from core.owners.device import View, device_of, personal
from core.pages.responses import not_found_page
from core.wording.names import localized
from packs.catalogue import AnyCatalogue, C
from packs.columns import Layout
from packs.games import LAYOUTS
from packs.loading import load_catalogue, pack_erased_error
from packs.maintainers import is_maintainer
from packs.models import Access
from packs.repository import PackRepository, may_browse

FIXED_KINDS = ("dice",)  # kinds whose entries can be edited, but not added or deleted
_LETTERS_ON_A_PHONE = 27  # of the tabs that fit beside “More”


class PackTab(NamedTuple):
    key: str
    label: str
    address: str
    fits_a_phone: bool


@dataclass
class OpenedPack:
    catalogue: AnyCatalogue
    access: Access
    is_current: bool  # the revision that the pack's slug opens here: for a maintainer, the one that they edit
    is_own: bool
    may_browse: bool  # False for somebody else's private pack, of which the visitor sees this revision only
    is_maintained: bool  # by the visitor, who may be its owner
    is_locked_out: bool = False  # the visitor sent a form after losing the right to edit

    @property
    def has_draft(self) -> bool:
        """Whether the visitor maintains the pack, and it has changes that players do not get yet."""
        return self.is_maintained and self.access.pack.edited_id != self.access.pack.current_id

    @property
    def is_draft(self) -> bool:
        return self.has_draft and self.is_current

    @property
    def play_ref(self) -> str:
        """The pack as a calculator or a team must name it to get this revision."""
        return self.catalogue.pinned if self.is_draft else self.ref

    @property
    def ref(self) -> str:
        """The pack as addresses name it: pinned to its revision unless that is the current one."""
        return self.catalogue.slug if self.is_current else self.catalogue.pinned

    @property
    def name(self) -> str:
        return localized(self.catalogue.pack.name)

    @property
    def game(self) -> str:
        return self.catalogue.game

    @property
    def layout(self) -> Layout:
        return LAYOUTS[self.game]

    @property
    def can_edit(self) -> bool:
        return self.is_maintained and self.is_current and not self.access.deleted_at

    def of_game(self, wanted: type[C]) -> C:
        """Return the catalogue, or raise 404 if the pack is of another game."""
        if not isinstance(self.catalogue, wanted):
            raise Http404
        return self.catalogue

    def kind_or_404(self, name: str) -> str:
        if name not in self.catalogue.kinds:
            raise Http404
        return name

    def address(self, view: str, *arguments: str) -> str:
        return reverse(view, args=[self.ref, *arguments])

    def context(self, tab: str = "", **more: Any) -> dict[str, Any]:
        frame = {
            "game": self.game,
            "section": "packs",
            "tabs": self._tabs(),
            "tab": tab,
            "is_fixed": tab in FIXED_KINDS,
        }
        return {**frame, "pack": self, "catalogue": self.catalogue, **more}

    def _tabs(self) -> list[PackTab]:
        pages = [(kind, _(label), self.address("entries", kind)) for kind, label in self.layout.kind_labels.items()]
        pages[0] = (*pages[0][:2], self.address("pack"))
        pages.append(("rules", _("Rules"), self.address("pack_rules")))
        if self.may_browse:
            pages.append(("history", _("History"), self.address("history")))
        pages.append(("files", _("Files and settings") if self.can_edit else _("Files"), self.address("pack_files")))
        letters = accumulate(len(label) for _key, label, _address in pages)
        return [PackTab(*page, count <= _LETTERS_ON_A_PHONE) for page, count in zip(pages, letters, strict=True)]


def main_kind(game: str) -> str:
    """Return the kind of entry that a pack opens on."""
    return str(next(iter(LAYOUTS[game].kind_labels)))


def pack_page(view: Callable[..., HttpResponse]) -> View:
    """Decorate a view so that it gets an `OpenedPack` in place of `pack`, a slug or `slug@revision`."""

    @gzip_page
    @personal
    @wraps(view)
    def wrapped(request: HttpRequest, pack: str, **arguments: Any) -> HttpResponse:
        opened = open_pack(request, pack)
        return not_found_page(request, opened) if isinstance(opened, Fault) else view(request, opened, **arguments)

    return wrapped


def open_pack(request: HttpRequest, name: str) -> OpenedPack | Fault:
    """Find the pack for its own pages. There, and nowhere else, a slug gives a maintainer the unreleased changes."""
    catalogue = PackRepository().find_any(name[:200])
    if isinstance(catalogue, Fault):
        return catalogue
    access = Access.objects.select_related("pack__current", "pack__draft").filter(pack__slug=catalogue.slug).first()
    if access is None:
        raise pack_erased_error()
    owner, is_maintained = device_of(request).owner, is_maintainer(access.owner_id, access.pk)
    draft = access.pack.draft if is_maintained else None
    if draft and "@" not in name:
        catalogue = load_catalogue(catalogue.slug, draft.digest)
    latest = draft or access.pack.current
    is_latest = "@" not in name or (latest is not None and latest.digest == catalogue.revision)
    is_own = owner is not None and access.owner_id == owner.pk
    return OpenedPack(catalogue, access, is_latest and may_browse(access), is_own, may_browse(access), is_maintained)
