"""A shared team's or warband's page and text, which anybody with the link can read."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, Generic

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from core.owners.device import personal
from core.pages.codes import random_code
from core.pages.links import absolute_url
from core.pages.responses import error_page, render_live
from core.wording.faults import fault_message
from core.wording.names import localized
from packs.repository import PackRepository
from teambuilder.common.shares import ShareStore, ShareUnavailable
from teambuilder.common.store import L
from teambuilder.common.views.team_list import BaseListViews

_PLAIN_TEXT = "text/plain; charset=utf-8"


class BaseShareViews(ABC, Generic[L]):
    """Its views are named after `view`: `share`, `share_text` and `copy_share`."""

    collection: BaseListViews[L]
    shares: ShareStore[L]
    view: ClassVar[str]
    template: ClassVar[str]

    @abstractmethod
    def _context(self, request: HttpRequest, lineup: L) -> dict[str, Any]:
        """The game's part: `summary` at least. `query` lists the parameters that its address keeps."""

    @abstractmethod
    def _text(self, lineup: L) -> str: ...

    @abstractmethod
    def _on(self, current: Any, lineup: L) -> tuple[L, list[str]]:
        """On its pack's current revision, with words for what that leaves out."""

    @method_decorator([require_safe, gzip_page, personal])
    def page(self, request: HttpRequest, code: str) -> HttpResponse:
        return self._with(request, code, lambda lineup: self._page(request, code.lower(), lineup))

    @method_decorator(require_safe)
    def text(self, request: HttpRequest, code: str) -> HttpResponse:
        return self._with(request, code, lambda lineup: HttpResponse(self._text(lineup), content_type=_PLAIN_TEXT))

    @method_decorator([require_POST, personal])
    def copy(self, request: HttpRequest, code: str) -> HttpResponse:
        def copied(lineup: L) -> HttpResponse:
            return self.collection.create_and_edit(request, self._as_asked(request.POST.get("revision"), lineup))

        return self._with(request, code, copied)

    def _with(self, request: HttpRequest, code: str, answer: Callable[[L], HttpResponse]) -> HttpResponse:
        try:
            lineup = self.shares.open(code)
        except ShareUnavailable as missing:
            reason = fault_message(missing.fault)
            if request.path.endswith(".txt"):
                return HttpResponse(f"{reason}\n", content_type=_PLAIN_TEXT, status=missing.status)
            return error_page(request, missing.status, reason, game=self.collection.store.game)
        return answer(lineup)

    def _as_asked(self, revision: str | None, lineup: L) -> L:
        return self._on(PackRepository().latest(lineup.catalogue), lineup)[0] if revision == "current" else lineup

    def _page(self, request: HttpRequest, code: str, lineup: L) -> HttpResponse:
        current, shared_on = PackRepository().latest(lineup.catalogue), lineup.catalogue.revision
        is_earlier, left_out = current.revision != shared_on, list[str]()
        if on_current := is_earlier and request.GET.get("revision") == "current":
            lineup, left_out = self._on(current, lineup)
        context = self.collection.context | self._context(request, lineup)
        context |= {
            "section": "",
            "code": code,
            "lineup": lineup,
            "catalogue": lineup.catalogue,
            "pack_name": localized(lineup.catalogue.pack.name),
            "url": absolute_url(request, self.view, code),
            "addresses": {
                name: reverse(view, args=[code])
                for name, view in (("page", self.view), ("text", f"{self.view}_text"), ("copy", f"copy_{self.view}"))
            },
            "text": self._text(lineup),
            "shared_on": shared_on,
            "is_earlier": is_earlier,
            "on_current": on_current,
            "patch_faults": left_out,
            "once": random_code(),
        }
        query = [*context.get("query", ()), *["revision=current"] * on_current]
        address = context["addresses"]["page"] + "?" * bool(query) + "&".join(query)
        return render_live(request, self.template, context, address)
