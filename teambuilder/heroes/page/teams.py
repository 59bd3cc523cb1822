"""My teams: the list, and what is done to a team as a whole."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from owners.device import device_of, personal
from owners.models import Key
from pages.codes import random_code
from pages.controls import Control
from pages.live import render_live
from rules.faults import Refusal
from rules.packs.shelf import DEFAULT_PACK, Shelf
from rules.page.packs import pack_options
from rules.wording.faults import fault_message
from teambuilder.heroes.page.listing import team_rows
from teambuilder.heroes.store import store
from teambuilder.heroes.team import Lineup, copy_of
from teambuilder.store import BIN_DAYS, BIN_SIZE, matching

TEAMS_PER_PAGE = 30


@require_safe
@gzip_page
@personal
def my_teams(request: HttpRequest) -> HttpResponse:
    owner, search = device_of(request).owner, request.GET.get("q", "")
    teams = matching(store.teams_of(owner).filter(deleted_at=None), search).prefetch_related("members")
    page, binned = Paginator(teams, TEAMS_PER_PAGE).get_page(request.GET.get("page")), list(store.binned(owner))
    context = {
        "section": "teams",
        "search": Control("q", search),
        "page": page,
        "rows": team_rows(page),
        "binned": binned,
        "bin_days": BIN_DAYS,
        "bin_size": BIN_SIZE,
        "just_deleted": next((team for team in binned if team.key == request.GET.get("deleted")), None),
        "pack": Control("pack", DEFAULT_PACK, options=pack_options(request)),
        "once": random_code(),
        "needs_recovery_link": owner and not owner.keys.filter(kind=Key.Kind.RECOVERY).exists(),
    }
    query = urlencode({key: value for key, value in (("q", search), ("page", page.number)) if value not in ("", 1)})
    return render_live(
        request, "teambuilder/heroes/teams.html", context, f"{reverse('teams')}{'?' * bool(query)}{query}"
    )


@require_POST
@personal
def new_team(request: HttpRequest) -> HttpResponse:
    try:
        catalogue = Shelf().require(request.POST.get("pack", DEFAULT_PACK)[:200])
    except Refusal as refusal:
        return _refused(request, refusal)
    return create_and_edit(request, Lineup(catalogue, None, None, ()))


@require_POST
@personal
def duplicate_team(request: HttpRequest, key: str) -> HttpResponse:
    return create_and_edit(request, copy_of(store.open_team(store.team_or_404(device_of(request).owner, key))))


@require_POST
@personal
def delete_team(request: HttpRequest, key: str) -> HttpResponse:
    store.delete_team(store.team_or_404(device_of(request).owner, key))
    return redirect(f"{reverse('teams')}?deleted={key}")


@require_POST
@personal
def restore_team(request: HttpRequest, key: str) -> HttpResponse:
    try:
        store.restore_team(store.team_or_404(device_of(request).owner, key))
    except Refusal as refusal:
        return _refused(request, refusal)
    messages.success(request, _("The team is back."))
    return redirect("teams")


def create_and_edit(request: HttpRequest, lineup: Lineup) -> HttpResponse:
    try:
        team = store.create_team(device_of(request).owner_to_write(), lineup, request.POST.get("once", ""))
    except Refusal as refusal:
        return _refused(request, refusal)
    return redirect("team", team.key)


def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    messages.error(request, fault_message(refusal.faults[0]))
    return redirect("teams")
