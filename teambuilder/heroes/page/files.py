"""Teams as files: one as text, all as a download, and that download loaded back."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from owners.device import device_of, personal
from pages.downloads import download
from rules.faults import Refusal
from rules.wording.faults import fault_advice, fault_message
from teambuilder.heroes import archive
from teambuilder.heroes.store import store
from teambuilder.heroes.text.write import write_team

_REFUSALS_SHOWN, _FAULTS_SHOWN = 50, 10


@require_safe
@personal
def team_text(request: HttpRequest, key: str) -> HttpResponse:
    catalogue, name, _notes, members = store.open_team(store.team_or_404(device_of(request).owner, key))
    return download(write_team(name, members, catalogue), "text/plain; charset=utf-8", name or "", ".txt")


@require_safe
@personal
def download_teams(request: HttpRequest) -> HttpResponse:
    teams = store.teams_of(device_of(request).owner).filter(deleted_at=None)
    return download(archive.write_archive(teams), "application/json", f"escouade-teams-{timezone.localdate()}", ".json")


@require_http_methods(["GET", "HEAD", "POST"])
@personal
def load_teams(request: HttpRequest) -> HttpResponse:
    loaded, faults = None, []
    if file := request.FILES.get("file"):
        try:
            loaded = archive.load_archive(device_of(request).owner_to_write(), file.read(archive.MAX_BYTES + 1))
        except Refusal as refusal:
            faults = [fault_message(fault) for fault in refusal.faults[:_FAULTS_SHOWN]]
    elif request.method == "POST":
        faults = [_("Choose a file first.")]
    refused = [
        (
            number,
            name,
            [(f.dotted_path, fault_advice(f)) for f in found],
        )
        for number, name, found in (loaded.refused[:_REFUSALS_SHOWN] if loaded else ())
    ]
    context = {"section": "teams", "loaded": loaded, "refused": refused, "faults": faults}
    return render(request, "teambuilder/heroes/load.html", context, status=422 if faults else 200)
