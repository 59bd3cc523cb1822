"""The page, the text and the picture of a shared team or warband, which anybody with the link can read."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, ClassVar, Generic

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.decorators import method_decorator
from django.utils.translation import get_language, override
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page, require_POST, require_safe

from core.owners.device import personal
from core.pages.codes import random_code
from core.pages.link_previews import LinkPreview, link_preview
from core.pages.links import absolute_url
from core.pages.responses import error_page, render_live
from core.wording.faults import fault_message
from core.wording.names import localized
from packs.repository import PackRepository
from teambuilder.common.picture import Name, Picture, Tile, png_of
from teambuilder.common.shares import ShareUnavailable, language_of, share_url
from teambuilder.common.snapshots import L
from teambuilder.common.views.team_list import BaseListViews

_PLAIN_TEXT = "text/plain; charset=utf-8"
_PICTURE_SECONDS = 300  # short, since a cache may show a withdrawn link's picture for that long


class BaseShareViews(ABC, Generic[L]):
    """One game's share views. Their routes are named after `view`: `share`, `share_text`, `copy_share`, etc."""

    list_views: BaseListViews[L]
    view: ClassVar[str]
    template: ClassVar[str]
    untitled: ClassVar[str]  # a preview's title for a team with no name, not yet translated

    @abstractmethod
    def _context(self, request: HttpRequest, lineup: L) -> dict[str, Any]:
        """Return the game's part of the context, which may hold the `query` that the address keeps."""

    @abstractmethod
    def _summary(self, lineup: L) -> str:
        """Return the team in one line, without its name or notes."""

    @abstractmethod
    def _picture_details(self, lineup: L) -> list[str]:
        """Return what the picture says under its title, before the pack's name."""

    @abstractmethod
    def _tiles(self, lineup: L) -> Iterable[Tile]:
        """Return each member as the picture shows it."""

    @abstractmethod
    def _move_to(self, lineup: L, current: Any) -> tuple[L, list[str]]:
        """Return the team on its pack's `current` revision, and a sentence for each thing that it loses there."""

    @method_decorator([require_safe, gzip_page, personal])
    def page(self, request: HttpRequest, code: str) -> HttpResponse:
        return self._with_share(request, code, lambda lineup: self._render(request, code.lower(), lineup))

    @method_decorator(require_safe)
    def text(self, request: HttpRequest, code: str) -> HttpResponse:
        return self._with_share(
            request, code, lambda lineup: HttpResponse(self.list_views.text_of(lineup), content_type=_PLAIN_TEXT)
        )

    @method_decorator([require_safe, conditional_page])
    def picture(self, request: HttpRequest, code: str, language: str) -> HttpResponse:
        def respond(lineup: L) -> HttpResponse:
            with override(language):
                title, pack = Name(lineup.name or "", _(self.untitled)), localized(lineup.catalogue.pack.name)
                picture = Picture(title, (*self._picture_details(lineup), pack), tuple(self._tiles(lineup)))
            response = HttpResponse(png_of(picture), "image/png", headers={"Content-Language": language})
            patch_cache_control(response, public=True, max_age=_PICTURE_SECONDS)
            return response

        return self._with_share(request, code, respond)

    @method_decorator([require_POST, personal])
    def copy(self, request: HttpRequest, code: str) -> HttpResponse:
        def create_copy(lineup: L) -> HttpResponse:
            return self.list_views.create_and_edit(request, self._on_revision(request.POST.get("revision"), lineup))

        return self._with_share(request, code, create_copy)

    def _with_share(self, request: HttpRequest, code: str, respond: Callable[[L], HttpResponse]) -> HttpResponse:
        """Open the share and pass it to `respond`, or answer 404 or 410."""
        try:
            lineup = self.list_views.shares.open(code)
        except ShareUnavailable as unavailable:
            reason = fault_message(unavailable.fault)
            if request.path.endswith((".txt", ".png")):
                return HttpResponse(f"{reason}\n", content_type=_PLAIN_TEXT, status=unavailable.status)
            return error_page(request, unavailable.status, reason, game=self.list_views.store.game)
        return respond(lineup)

    def _on_revision(self, revision: str | None, lineup: L) -> L:
        """Return the team as it was shared, or on the pack's current revision if `revision` is `current`."""
        return self._move_to(lineup, PackRepository().latest(lineup.catalogue))[0] if revision == "current" else lineup

    def _preview(self, request: HttpRequest, code: str, lineup: L) -> LinkPreview:
        title, text = lineup.name or _(self.untitled), self._summary(lineup)
        picture_url = absolute_url(request, f"{self.view}_picture", code, get_language())
        return LinkPreview(title, text, share_url(request, self.view, code), picture_url, f"{title} – {text}")

    def _render(self, request: HttpRequest, code: str, lineup: L) -> HttpResponse:
        preview = link_preview(request, partial(self._preview, request, code, lineup), language_of(code))
        current, shared_on = PackRepository().latest(lineup.catalogue), lineup.catalogue.revision
        is_earlier, left_out = current.revision != shared_on, list[str]()
        if on_current := is_earlier and request.GET.get("revision") == "current":
            lineup, left_out = self._move_to(lineup, current)
        context = self.list_views.context | self._context(request, lineup)
        context |= {
            "section": "",
            "code": code,
            "lineup": lineup,
            "catalogue": lineup.catalogue,
            "pack_name": localized(lineup.catalogue.pack.name),
            "summary": self._summary(lineup),
            "link_preview": preview,
            "addresses": {
                name: reverse(view, args=[code])
                for name, view in (("page", self.view), ("text", f"{self.view}_text"), ("copy", f"copy_{self.view}"))
            },
            "text": self.list_views.text_of(lineup),
            "shared_on": shared_on,
            "is_earlier": is_earlier,
            "on_current": on_current,
            "patch_faults": left_out,
            "once": random_code(),
        }
        query = [*context.get("query", ()), *["revision=current"] * on_current]
        address = context["addresses"]["page"] + "?" * bool(query) + "&".join(query)
        return render_live(request, self.template, context, address)
