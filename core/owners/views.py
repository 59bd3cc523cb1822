"""“My data”, where a player manages their recovery link and devices, and the page that takes such a link."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from core.owners.device import TOKEN, device_of, digest_of, personal
from core.owners.models import Key
from core.owners.recovery import latest_recovery_key, make_recovery_token, redeem
from core.pages.codes import random_code
from core.pages.controls import Control, FieldMessage
from core.pages.games import GAME_PAGES, game_in_query, redirect_in_game
from core.pages.links import absolute_url


@require_http_methods(["GET", "HEAD", "POST"])
@personal
def devices(request: HttpRequest) -> HttpResponse:
    """Show the player's recovery link and devices. An action that cannot be undone first asks for confirmation."""
    device, action, link, must_confirm = device_of(request), request.POST.get("do"), None, False
    recovery = latest_recovery_key(device.owner) if device.owner else None
    match action:
        case "link":
            if token := make_recovery_token(device, request.POST.get("once", ""), request.POST.get("replaces", "")):
                # The token goes after the #, which browsers never send, so that no log holds it.
                link = f"{absolute_url(request, 'recover')}#{token}"
            else:
                must_confirm = True
            recovery = latest_recovery_key(device.get_or_create_owner())
        case "others" if device.owner and device.token:
            if "sure" in request.POST:
                device.owner.keys.filter(kind=Key.Kind.DEVICE).exclude(digest=digest_of(device.token)).delete()
                messages.success(request, _("Only this device has access now."))
                return redirect_in_game(request, "devices")
            must_confirm = True
        case "forget" if recovery:
            if "sure" in request.POST:
                device.forget()
                text = _("This device has forgotten you. Your recovery link brings everything back.")
                messages.success(request, text)
                return redirect(GAME_PAGES[game_in_query(request)].teams_view)
            must_confirm = True
    context = {
        "game": game_in_query(request),
        "section": "teams",
        "link": link,
        "recovery": recovery,
        "once": random_code(),
    }
    if must_confirm:
        return render(request, "core/owners/confirm.html", context | {"action": action})
    others = device.owner.keys.filter(kind=Key.Kind.DEVICE).count() - 1 if device.owner else 0
    return render(request, "core/owners/devices.html", context | {"others": others, "games": GAME_PAGES.values()})


@require_http_methods(["GET", "HEAD", "POST"])
@personal
def recover(request: HttpRequest) -> HttpResponse:
    device, link = device_of(request), Control("link", request.POST.get("link", "")[:500])
    if request.method == "POST":
        if redeem(device, link.value):
            messages.success(request, _("This device now has everything that the link holds."))
            return redirect("mine")
        if TOKEN.search(link.value.lower()):
            error = _("This link opens nothing. It may have been replaced by a newer one.")
        else:
            error = _("This is not a whole recovery link. Copy all of it, up to its last character.")
        link.message = FieldMessage("error", error)
    context = {"game": game_in_query(request), "section": "teams", "link": link, "will_merge": device.owner is not None}
    return render(request, "core/owners/recover.html", context, status=422 if link.message else 200)
