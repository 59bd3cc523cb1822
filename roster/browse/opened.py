"""The pack that a page's address names, and what the visitor may do with it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page

from core.faults import Fault
from core.owners.device import View, device_of, personal
from core.pages.responses import error_page
from core.wording.faults import fault_message
from core.wording.names import localized
from packs.catalogue import AnyCatalogue, C
from packs.columns import Layout
from packs.games import LAYOUTS
from packs.loading import pack_erased_error
from packs.models import Access
from packs.repository import PackRepository, is_open

FIXED_KINDS = ("dice",)  # kinds whose entries can be edited, but not added or deleted


@dataclass
class OpenedPack:
    catalogue: AnyCatalogue
    access: Access
    is_current: bool
    is_own: bool
    is_open: bool  # False for somebody else's private pack, of which the visitor sees this revision only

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
        return self.is_own and self.is_current and not self.access.deleted_at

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
        tabs = [("overview", _("Overview"), self.address("pack"))]
        tabs += [(kind, _(label), self.address("entries", kind)) for kind, label in self.layout.kind_labels.items()]
        tabs.append(("rules", _("Rules"), self.address("pack_rules")))
        if self.is_open:
            tabs.append(("history", _("History"), self.address("history")))
        frame = {"game": self.game, "section": "packs", "tabs": tabs, "tab": tab, "is_fixed": tab in FIXED_KINDS}
        return {**frame, "pack": self, "catalogue": self.catalogue, **more}


def pack_page(view: Callable[..., HttpResponse]) -> View:
    """Decorate a view so that it gets an `OpenedPack` in place of `pack`, a slug or `slug@revision`."""

    @gzip_page
    @personal
    @wraps(view)
    def wrapped(request: HttpRequest, pack: str, **arguments: Any) -> HttpResponse:
        catalogue = PackRepository().find_any(pack[:200])
        if isinstance(catalogue, Fault):
            status = 410 if catalogue.code == "pack_removed" else 404
            return error_page(request, status, fault_message(catalogue))
        access = Access.objects.select_related("pack__current").filter(pack__slug=catalogue.slug).first()
        if access is None:
            raise pack_erased_error()
        owner, current = device_of(request).owner, access.pack.current
        is_latest = "@" not in pack or (current is not None and current.digest == catalogue.revision)
        is_own = owner is not None and access.owner_id == owner.pk
        opened = OpenedPack(catalogue, access, is_latest and is_open(access), is_own, is_open(access))
        return view(request, opened, **arguments)

    return wrapped
