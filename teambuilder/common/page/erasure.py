from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from core.owners.device import device_of, personal
from core.pages.games import game_of, redirect_in_game
from teambuilder.common.erasure import erase, holdings_of


@require_http_methods(["GET", "HEAD", "POST"])
@personal
def delete_my_data(request: HttpRequest) -> HttpResponse:
    device, keep_shares = device_of(request), "keep_shares" in request.POST
    if device.owner and "sure" in request.POST:
        kept = erase(device.owner, keep_shares)
        device.forget()
        messages.success(request, _("Your data is deleted."))
        if kept:
            text = ngettext(
                "%(count)s pack stays, with no owner, because it is listed, or a team or a share link rests on it.",
                "%(count)s packs stay, with no owner, because they are listed, or teams or share links rest on them.",
                kept,
            )
            messages.info(request, text % {"count": kept})
        return redirect_in_game(request, "delete_my_data")
    is_unsure = request.method == "POST" and device.owner is not None
    held = device.owner and holdings_of(device.owner)
    context = {"game": game_of(request), "held": held, "is_unsure": is_unsure, "keep_shares": keep_shares}
    return render(request, "teambuilder/common/erasure.html", context, status=422 if is_unsure else 200)
