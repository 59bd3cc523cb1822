"""The pages about all of a player's data, in any game: their links, “Download all”, “Load a file”, and erasure."""

import json
from tempfile import SpooledTemporaryFile
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from core.faults import InvalidInput
from core.owners.device import device_of, personal
from core.owners.models import Owner
from core.pages.codes import is_code
from core.pages.games import GAME_PAGES, game_in_query, game_query, redirect_in_game
from core.pages.links import absolute_url
from core.wording.faults import fault_message, fault_with_suggestions
from packs.menus import pack_name
from packs.models import Maintainer
from teambuilder.common import archive
from teambuilder.common.erasure import erase_owner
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
    game = game_in_query(request)
    packs = [
        {
            "id": f"pack-{number}",
            "access": access,
            "name": pack_name(access.pack),
            "url": absolute_url(request, "pack", access.pack.slug),
            "action": reverse("share_pack", args=[access.pack.slug], query=game_query(game)),
        }
        for number, access in enumerate(accesses, 1)
    ]
    context = {
        "game": game,
        "section": "teams",
        "page": page,
        "rows": [_link_row(request, share) for share in page],
        "packs": packs,
    }
    return render(request, "teambuilder/common/links.html", context)


def _link_row(request: HttpRequest, share: Share) -> dict[str, Any]:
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
    """Withdraw the link with the posted `code`, or every link of the posted `team`, which was just deleted."""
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


@require_safe
@personal
def mine(request: HttpRequest) -> HttpResponse:
    """Redirect to a list that is not empty: that of the team or warband last edited, or else that of the packs."""
    if owner := device_of(request).owner:
        if team := owner.teams.filter(deleted_at=None).first():
            return redirect(GAME_PAGES[team.game].teams_view)
        if access := owner.packs.filter(deleted_at=None).last():
            return redirect(GAME_PAGES[access.pack.game].packs_view)
        if maintainer := owner.maintaining.filter(left_at=None).last():
            return redirect(GAME_PAGES[maintainer.pack.game].packs_view)
    return redirect("teams")


_REFUSALS_SHOWN, _FAULTS_SHOWN = 50, 10
_MAX_IN_MEMORY = 4 * 1024 * 1024  # bytes of a download; a larger one goes through a temporary file


@require_safe
@personal
def download_all(request: HttpRequest, game: str) -> FileResponse:
    """Send all the visitor's teams of one game as a file. With `?bin=1`, include the recently deleted ones."""
    file = SpooledTemporaryFile(_MAX_IN_MEMORY)  # noqa: SIM115 (the response closes it)
    archive.write_archive(device_of(request).owner, game, file, with_bin=request.GET.get("bin") == "1")
    file.seek(0)
    name = f"escouade-{GAME_PAGES[game].teams_view}-{timezone.localdate()}.json"
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/json")


@require_http_methods(["GET", "HEAD", "POST"])
@personal
def load_all(request: HttpRequest, game: str) -> HttpResponse:
    loaded, faults = None, []
    if file := request.FILES.get("file"):
        try:
            loaded = archive.load_archive(device_of(request).get_or_create_owner(), file, game)
        except InvalidInput as error:
            faults = [fault_message(fault) for fault in error.faults[:_FAULTS_SHOWN]]
    elif request.method == "POST":
        faults = [_("Choose a file first.")]
    context: dict[str, object] = {"game": game, "section": "teams", "loaded": loaded, "faults": faults}
    if loaded:
        reports = [_game_report(loaded, each) for each in GAME_PAGES]
        context["reports"] = [each for each in reports if each["added"] or each["refused"]] or [
            _game_report(loaded, game)
        ]
    return render(request, "teambuilder/common/load.html", context, status=422 if faults else 200)


def _game_report(loaded: archive.LoadReport, game: str) -> dict[str, object]:
    refused = [each for each in loaded.refused if each.game == game]
    rows = [
        (each.number, each.name, [(fault.dotted_path, fault_with_suggestions(fault)) for fault in each.faults])
        for each in refused[:_REFUSALS_SHOWN]
    ]
    return {"game": game, "added": loaded.added.get(game, 0), "refused": len(refused), "rows": rows}


@require_http_methods(["GET", "HEAD", "POST"])
@personal
def delete_my_data(request: HttpRequest) -> HttpResponse:
    device, keep_shares = device_of(request), "keep_shares" in request.POST
    if device.owner and "sure" in request.POST:
        remaining = erase_owner(device.owner, keep_shares)
        device.forget()
        messages.success(request, _("Your data is deleted."))
        if remaining:
            text = ngettext(
                "%(count)s pack stays, with no owner, because it is listed, or a team or a share link rests on it.",
                "%(count)s packs stay, with no owner, because they are listed, or teams or share links rest on them.",
                remaining,
            )
            messages.info(request, text % {"count": remaining})
        return redirect_in_game(request, "delete_my_data")
    is_unconfirmed = request.method == "POST" and device.owner is not None
    counts = device.owner and _data_counts(device.owner)
    context = {
        "game": game_in_query(request),
        "section": "teams",
        "counts": counts,
        "is_unconfirmed": is_unconfirmed,
        "keep_shares": keep_shares,
    }
    return render(request, "teambuilder/common/erasure.html", context, status=422 if is_unconfirmed else 200)


def _data_counts(owner: Owner) -> dict[str, object]:
    """Count what the owner has on the site, including what is in a bin."""
    other_maintainers = Maintainer.objects.filter(pack__access__owner=owner, left_at=None).exclude(owner=owner)
    return {
        "teams": [(pages, owner.teams.filter(game=game).count()) for game, pages in GAME_PAGES.items()],
        "shares": owner.shares.count(),
        "packs": owner.packs.count(),
        "maintained": owner.maintaining.exclude(pack__access__owner=owner).values("pack").distinct().count(),
        "with_maintainers": other_maintainers.values("pack").distinct().count(),
    }
