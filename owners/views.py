"""The pages that keep an owner's access: its recovery link, and its devices."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from owners.device import TOKEN, device_of, digest_of, personal
from owners.models import Key
from owners.recovery import redeem, replace_recovery_token
from pages.addresses import absolute_url
from pages.controls import Control, Remark
from pages.games import game_of, redirect_in_game


@require_http_methods(["GET", "HEAD", "POST"])
@personal
def devices(request: HttpRequest) -> HttpResponse:
    device, link = device_of(request), None
    match request.POST.get("do"):
        case "link":
            # After the #, which a browser sends to no server, so that no log holds it.
            link = f"{absolute_url(request, 'recover')}#{replace_recovery_token(device.owner_to_write())}"
        case "others" if device.owner and device.token:
            device.owner.keys.filter(kind=Key.Kind.DEVICE).exclude(digest=digest_of(device.token)).delete()
            messages.success(request, _("Only this device has access now."))
            return redirect_in_game(request, "devices")
        case "forget" if device.owner and device.owner.keys.filter(kind=Key.Kind.RECOVERY).exists():
            device.forget()
            messages.success(request, _("This device has forgotten you. Your recovery link brings everything back."))
            return redirect("warbands" if game_of(request) == "skirmish" else "teams")
    keys = list(device.owner.keys.order_by("id")) if device.owner else []
    context = {
        "game": game_of(request),
        "link": link,
        "recovery": next((key for key in reversed(keys) if key.kind == Key.Kind.RECOVERY), None),
        "others": max(0, sum(key.kind == Key.Kind.DEVICE for key in keys) - 1),
    }
    return render(request, "owners/devices.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@personal
def recover(request: HttpRequest) -> HttpResponse:
    device, link = device_of(request), Control("link", request.POST.get("link", "")[:500])
    if request.method == "POST":
        if redeem(device, link.value):
            messages.success(request, _("This device now has everything that the link holds."))
            return redirect("mine")
        if TOKEN.search(link.value.lower()):
            link.remark = Remark("error", _("This link opens nothing. It may have been replaced by a newer one."))
        else:
            link.remark = Remark(
                "error", _("This is not a whole recovery link. Copy all of it, up to its last character.")
            )
    context = {"game": game_of(request), "link": link, "will_merge": device.owner is not None}
    return render(request, "owners/recover.html", context, status=422 if link.remark else 200)
