"""A team as a text file."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from core.owners.device import device_of, personal
from core.pages.downloads import download
from teambuilder.store import store
from teambuilder.text.write import write_team


@require_safe
@personal
def team_text(request: HttpRequest, key: str) -> HttpResponse:
    catalogue, name, _notes, members = store.open_team(store.team_or_404(device_of(request).owner, key))
    return download(write_team(name, members, catalogue), "text/plain; charset=utf-8", name or "", ".txt")
