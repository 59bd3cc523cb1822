"""“My teams” and “My warbands”: the list, and the actions on a whole team."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Generic

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from core.faults import InvalidInput
from core.owners.device import device_of, personal
from core.owners.recovery import needs_recovery_link
from core.pages.codes import random_code
from core.pages.controls import Control
from core.pages.games import GAME_PAGES
from core.pages.responses import download, render_live
from core.wording.faults import fault_message
from core.wording.names import copy_name
from packs.menus import pack_options
from packs.preferred import preferred_pack, remember_pack
from teambuilder.common.shares import ShareStore
from teambuilder.common.snapshots import L, lineup_with
from teambuilder.common.store import BIN_DAYS, BIN_SIZE, Store, list_rows, search_teams
from teambuilder.models import Team

PER_PAGE = 30

_post_only = method_decorator([require_POST, personal])


class BaseListViews(ABC, Generic[L]):
    """One game's list views. Their routes are named after `noun`: `teams`, `team`, `new_team` and so on."""

    store: Store[Any, L, Any]
    shares: ShareStore[L]
    noun: ClassVar[str]
    template: ClassVar[str]
    prefetch: ClassVar[str]  # the relation that `_row` reads
    restored_text: ClassVar[str]  # untranslated
    untitled_file: ClassVar[str] = ""  # the name of an unnamed team's text file
    extra_context: ClassVar[Mapping[str, Any]] = {}

    @abstractmethod
    def text_of(self, lineup: L) -> str: ...

    @abstractmethod
    def _row(self, team: Team, catalogue: Any) -> dict[str, Any]:
        """Return what the list shows of a team's members. See `list_rows`."""

    @abstractmethod
    def _new_lineup(self, pack: str, typed: Mapping[str, Any]) -> L:
        """Return the empty team that the “New” form asks for. Raises `InvalidInput`."""

    @property
    def address(self) -> str:
        return reverse(f"{self.noun}s")

    def address_of(self, team: Team) -> str:
        return reverse(self.noun, args=[team.key])

    @property
    def context(self) -> dict[str, Any]:
        """The context that the templates in `teambuilder/common/` need on every page."""
        views = {verb: f"{verb}_{self.noun}" for verb in ("new", "import", "duplicate", "delete", "restore")}
        views |= {verb: f"{verb}_{self.noun}s" for verb in ("download", "load")}
        views |= {"list": f"{self.noun}s", "editor": self.noun, "text": f"{self.noun}_text"}
        untitled = _(GAME_PAGES[self.store.game].untitled_team)
        return {"game": self.store.game, "section": "teams", "views": views, "untitled": untitled}

    @method_decorator([require_safe, gzip_page, personal])
    def page(self, request: HttpRequest) -> HttpResponse:
        owner, search = device_of(request).owner, request.GET.get("q", "")
        teams = search_teams(self.store.teams_of(owner).filter(deleted_at=None), search).prefetch_related(self.prefetch)
        page = Paginator(teams, PER_PAGE).get_page(request.GET.get("page"))
        binned = list(self.store.binned(owner).prefetch_related(self.prefetch))
        just_deleted = next((team for team in binned if team.key == request.GET.get("deleted")), None)
        game = self.store.game
        context = {
            "search": Control("q", search),
            "page": page,
            "rows": list_rows(page, self._row),
            "binned": list_rows(self.store.without_repeats(binned), self._row),
            "bin_days": BIN_DAYS,
            "bin_size": BIN_SIZE,
            "just_deleted": just_deleted,
            "links_left": just_deleted.shares.filter(removed_at=None).count() if just_deleted else 0,
            "pack": Control("pack", preferred_pack(request, game), options=pack_options(request, game=game)),
            "once": random_code(),
            "needs_recovery_link": needs_recovery_link(owner),
        }
        query = {key: value for key, value in (("q", search), ("page", page.number)) if value not in ("", 1)}
        address = reverse(f"{self.noun}s", query=query)
        return render_live(request, self.template, {**self.context, **context, **self.extra_context}, address)

    @method_decorator([require_safe, personal])
    def text(self, request: HttpRequest, key: str) -> HttpResponse:
        lineup = self.store.open_team(self.own_team(request, key))
        return download(self.text_of(lineup), "text/plain; charset=utf-8", lineup.name or self.untitled_file, ".txt")

    @_post_only
    def new(self, request: HttpRequest) -> HttpResponse:
        pack = request.POST.get("pack", "")[:200] or preferred_pack(request, self.store.game)
        try:
            lineup = self._new_lineup(pack, request.POST.dict())
        except InvalidInput as error:
            return self._redirect_with_error(request, error)
        return remember_pack(request, self.create_and_edit(request, lineup), self.store.game, pack)

    @_post_only
    def duplicate(self, request: HttpRequest, key: str) -> HttpResponse:
        return self.create_and_edit(request, copy_of(self.store.open_team(self.own_team(request, key))))

    @_post_only
    def delete(self, request: HttpRequest, key: str) -> HttpResponse:
        self.store.delete_team(self.own_team(request, key))
        return redirect(f"{self.address}?deleted={key}")

    @_post_only
    def restore(self, request: HttpRequest, key: str) -> HttpResponse:
        try:
            self.store.restore_team(self.own_team(request, key))
        except InvalidInput as error:
            return self._redirect_with_error(request, error)
        messages.success(request, _(self.restored_text))
        return redirect(self.address)

    def own_team(self, request: HttpRequest, key: str) -> Team:
        return self.store.team_or_404(device_of(request).owner, key)

    def create_and_edit(self, request: HttpRequest, lineup: L) -> HttpResponse:
        try:
            team = self.store.create_team(
                device_of(request).get_or_create_owner(), lineup, request.POST.get("once", "")
            )
        except InvalidInput as error:
            return self._redirect_with_error(request, error)
        return redirect(self.address_of(team))

    def _redirect_with_error(self, request: HttpRequest, error: InvalidInput) -> HttpResponse:
        messages.error(request, fault_message(error.faults[0]))
        return redirect(self.address)


def copy_of(lineup: L) -> L:
    return lineup_with(lineup, name=lineup.name and copy_name(lineup.name))
