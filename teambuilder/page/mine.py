from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from owners.device import device_of, personal


@require_safe
@personal
def mine(request: HttpRequest) -> HttpResponse:
    """Leads to a list that is not empty: that of the team or warband last edited, or else that of a pack."""
    if owner := device_of(request).owner:
        if team := owner.teams.filter(deleted_at=None).first():
            return redirect("warbands" if team.game == "skirmish" else "teams")
        if access := owner.packs.filter(deleted_at=None).last():
            return redirect("skirmish_packs" if access.pack.game == "skirmish" else "packs")
    return redirect("teams")
