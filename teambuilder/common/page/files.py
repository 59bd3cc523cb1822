"""All of a game's teams as a download, and such a download loaded back. Each view's route gives its `game`."""

from tempfile import SpooledTemporaryFile

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from core.faults import InvalidInput
from core.owners.device import device_of, personal
from core.pages.games import GAME_PAGES
from core.wording.faults import fault_advice, fault_message
from teambuilder.common import archive

_REFUSALS_SHOWN, _FAULTS_SHOWN = 50, 10
_KEPT_IN_MEMORY = 4 * 1024 * 1024  # bytes of a download; a larger one goes through a temporary file


@require_safe
@personal
def download_all(request: HttpRequest, game: str) -> FileResponse:
    """With `?bin=1`, those that were recently deleted too."""
    file = SpooledTemporaryFile(_KEPT_IN_MEMORY)  # noqa: SIM115 (the response closes it)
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
            loaded = archive.load_archive(device_of(request).owner_to_write(), file, game)
        except InvalidInput as error:
            faults = [fault_message(fault) for fault in error.faults[:_FAULTS_SHOWN]]
    elif request.method == "POST":
        faults = [_("Choose a file first.")]
    context: dict[str, object] = {"game": game, "section": "teams", "loaded": loaded, "faults": faults}
    if loaded:
        context["refused"] = {each: _listed([r for r in loaded.refused if r.game == each]) for each in GAME_PAGES}
    return render(request, "teambuilder/common/load.html", context, status=422 if faults else 200)


def _listed(refused: list[archive.Refused]) -> dict[str, object]:
    rows = [
        (each.number, each.name, [(fault.dotted_path, fault_advice(fault)) for fault in each.faults])
        for each in refused[:_REFUSALS_SHOWN]
    ]
    return {"total": len(refused), "rows": rows}
