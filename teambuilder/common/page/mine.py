from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from core.owners.device import device_of, personal
from core.pages.games import GAME_PAGES


@require_safe
@personal
def mine(request: HttpRequest) -> HttpResponse:
    """Leads to a list that is not empty: that of the team or warband last edited, or else that of a pack."""
    if owner := device_of(request).owner:
        if team := owner.teams.filter(deleted_at=None).first():
            return redirect(GAME_PAGES[team.game].teams_view)
        if access := owner.packs.filter(deleted_at=None).last():
            return redirect(GAME_PAGES[access.pack.game].packs_view)
    return redirect("teams")
