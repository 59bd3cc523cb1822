"""A warband as a text file."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from core.owners.device import device_of, personal
from core.pages.downloads import download
from skirmish.warbands.store import store
from skirmish.warbands.text.write import write_warband


@require_safe
@personal
def warband_text(request: HttpRequest, key: str) -> HttpResponse:
    lineup = store.open_team(store.team_or_404(device_of(request).owner, key))
    return download(write_warband(lineup), "text/plain; charset=utf-8", lineup.name or "warband", ".txt")
