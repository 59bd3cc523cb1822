"""My teams, or my warbands: the list, and what is done to one of them as a whole."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Generic

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from core.faults import InvalidInput
from core.owners.device import device_of, personal
from core.owners.models import Key
from core.pages.codes import random_code
from core.pages.controls import Control
from core.pages.responses import render_live
from core.wording.faults import fault_message
from core.wording.names import copy_name
from packs.menus import pack_options
from teambuilder.common.store import BIN_DAYS, BIN_SIZE, L, Store, search_teams
from teambuilder.models import Team

PER_PAGE = 30

_writes = method_decorator([require_POST, personal])


class BaseListViews(ABC, Generic[L]):
    """Its views are named after `noun`: `teams`, `team`, `new_team`, `download_teams` and so on."""

    store: Store[Any, L, Any]
    noun: ClassVar[str]
    template: ClassVar[str]
    default_pack: ClassVar[str]
    related: ClassVar[str]  # what its rows need prefetched
    untitled: ClassVar[str]  # these two are untranslated
    restored: ClassVar[str]

    @abstractmethod
    def _listing(self, teams: Iterable[Team]) -> dict[str, Any]:
        """The game's part of the page's context: `rows`, each with its `team`, at least."""

    @abstractmethod
    def _blank(self, pack: str, typed: Mapping[str, Any]) -> L:
        """Raises `InvalidInput`."""

    @property
    def address(self) -> str:
        return reverse(f"{self.noun}s")

    def address_of(self, team: Team) -> str:
        return reverse(self.noun, args=[team.key])

    @property
    def context(self) -> dict[str, Any]:
        """For the templates that both games extend."""
        views = {verb: f"{verb}_{self.noun}" for verb in ("new", "import", "duplicate", "delete", "restore")}
        views |= {verb: f"{verb}_{self.noun}s" for verb in ("download", "load")}
        views |= {"list": f"{self.noun}s", "editor": self.noun, "text": f"{self.noun}_text"}
        return {"game": self.store.game, "section": "teams", "views": views, "untitled": _(self.untitled)}

    @method_decorator([require_safe, gzip_page, personal])
    def page(self, request: HttpRequest) -> HttpResponse:
        owner, search = device_of(request).owner, request.GET.get("q", "")
        teams = search_teams(self.store.teams_of(owner).filter(deleted_at=None), search).prefetch_related(self.related)
        page = Paginator(teams, PER_PAGE).get_page(request.GET.get("page"))
        binned = list(self.store.binned(owner).prefetch_related(self.related))
        just_deleted = next((team for team in binned if team.key == request.GET.get("deleted")), None)
        context = {
            "search": Control("q", search),
            "page": page,
            "binned": self._listing(binned)["rows"] if binned else [],
            "bin_days": BIN_DAYS,
            "bin_size": BIN_SIZE,
            "just_deleted": just_deleted,
            "links_left": just_deleted.shares.filter(removed_at=None).count() if just_deleted else 0,
            "pack": Control("pack", self.default_pack, options=pack_options(request, game=self.store.game)),
            "once": random_code(),
            "needs_recovery_link": owner and not owner.keys.filter(kind=Key.Kind.RECOVERY).exists(),
        }
        query = urlencode({key: value for key, value in (("q", search), ("page", page.number)) if value not in ("", 1)})
        address = f"{self.address}{'?' * bool(query)}{query}"
        return render_live(request, self.template, self.context | context | self._listing(page), address)

    @_writes
    def new(self, request: HttpRequest) -> HttpResponse:
        try:
            lineup = self._blank(request.POST.get("pack", self.default_pack)[:200], request.POST.dict())
        except InvalidInput as error:
            return self._refused(request, error)
        return self.create_and_edit(request, lineup)

    @_writes
    def duplicate(self, request: HttpRequest, key: str) -> HttpResponse:
        return self.create_and_edit(request, copy_of(self.store.open_team(self.own(request, key))))

    @_writes
    def delete(self, request: HttpRequest, key: str) -> HttpResponse:
        self.store.delete_team(self.own(request, key))
        return redirect(f"{self.address}?deleted={key}")

    @_writes
    def restore(self, request: HttpRequest, key: str) -> HttpResponse:
        try:
            self.store.restore_team(self.own(request, key))
        except InvalidInput as error:
            return self._refused(request, error)
        messages.success(request, _(self.restored))
        return redirect(self.address)

    def own(self, request: HttpRequest, key: str) -> Team:
        return self.store.team_or_404(device_of(request).owner, key)

    def create_and_edit(self, request: HttpRequest, lineup: L) -> HttpResponse:
        try:
            team = self.store.create_team(
                device_of(request).get_or_create_owner(), lineup, request.POST.get("once", "")
            )
        except InvalidInput as error:
            return self._refused(request, error)
        return redirect(self.address_of(team))

    def _refused(self, request: HttpRequest, error: InvalidInput) -> HttpResponse:
        messages.error(request, fault_message(error.faults[0]))
        return redirect(self.address)


def copy_of(lineup: L) -> L:
    return changed(lineup, name=lineup.name and copy_name(lineup.name))


def changed(lineup: L, **fields: Any) -> L:
    """Both games' lineups are named tuples, which a protocol cannot say."""
    return lineup._replace(**fields)  # type: ignore[attr-defined, no-any-return]
