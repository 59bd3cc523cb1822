"""My links: all that a player has made public, in both games, and withdrawing it."""

import json
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from core.owners.device import device_of, personal
from core.pages.addresses import absolute_url
from core.pages.codes import is_code
from core.pages.games import GAME_PAGES, game_of, redirect_in_game
from packs.menus import pack_name
from teambuilder.models import Share

PER_PAGE = 30


@require_safe
@personal
def my_links(request: HttpRequest) -> HttpResponse:
    owner = device_of(request).owner
    shares = owner.shares.all() if owner else Share.objects.none()
    page = Paginator(shares.select_related("team").order_by("-created_at", "-id"), PER_PAGE).get_page(
        request.GET.get("page")
    )
    accesses = owner.packs.filter(shared_at__isnull=False, removed_at=None).select_related("pack") if owner else ()
    packs = [
        {"access": access, "name": pack_name(access.pack), "url": absolute_url(request, "pack", access.pack.slug)}
        for access in accesses
    ]
    context = {"game": game_of(request), "page": page, "rows": [_row(request, share) for share in page], "packs": packs}
    return render(request, "teambuilder/common/links.html", context)


def _row(request: HttpRequest, share: Share) -> dict[str, Any]:
    snapshot, pages = json.loads(share.text), GAME_PAGES[share.game]
    untitled = _(pages.untitled_team)
    team = share.team
    return {
        "share": share,
        "kind": _(pages.shared_team),
        "name": snapshot.get("name") or untitled,
        "has_notes": bool(snapshot.get("notes")),
        "url": absolute_url(request, pages.share_view, share.code),
        "team_name": team and (team.name or untitled),
        "team_address": team and reverse(pages.team_view, args=[team.key]),
    }


@require_POST
@personal
def withdraw_links(request: HttpRequest) -> HttpResponse:
    """Withdraws the link with this `code`, or all those of a `team` that was just deleted."""
    owner, code, key = device_of(request).owner, request.POST.get("code", ""), request.POST.get("team", "")
    if owner is None:
        raise Http404
    if is_code(code):
        # A second tap finds the link gone, which is no error.
        if Share.objects.filter(code=code, removed_at=None).exclude(maker=owner).exists():
            raise Http404
        owner.shares.filter(code=code).withdraw()
        messages.success(request, _("The link is withdrawn."))
        return redirect_in_game(request, "links")
    team = owner.teams.filter(key=key).first() if is_code(key) else None
    if team is None:
        raise Http404
    owner.shares.filter(team=team).withdraw()
    messages.success(request, _("Its share links are withdrawn."))
    return redirect(f"{reverse(GAME_PAGES[team.game].teams_view)}?deleted={team.key}")
