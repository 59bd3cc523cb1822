"""Putting a suggestion into a team, as one step that Undo takes back."""

from collections.abc import Sequence

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core.faults import InvalidInput
from core.owners.device import device_of, personal
from core.pages.codes import code_for
from core.pages.responses import int_or_zero
from rules.catalogue import Catalogue
from rules.engine.terms import TEAM_SIZE
from rules.sets import Build
from teambuilder.advice.question import Question, read_builds, write_builds
from teambuilder.against import Against
from teambuilder.common.store import EditConflict, EditOrigin
from teambuilder.forms import EditorForm
from teambuilder.lineup import Lineup
from teambuilder.models import Team
from teambuilder.store import store


def team_code(catalogue: Catalogue, builds: Sequence[Build]) -> str:
    """Return a code for all that advice depends on. A new name, nickname or goal leaves it the same."""
    return code_for(catalogue.pinned, write_builds(builds))


@require_POST
@personal
def take_advice(request: HttpRequest, key: str) -> HttpResponse:
    """Apply the builds in `take` from the place `member` on, unless the team is no longer the one that was `seen`."""
    team, given = store.team_or_404(device_of(request).owner, key), request.POST
    lineup, place = store.open_team(team), int_or_zero(given.get("member")) - 1
    if not 0 <= place < TEAM_SIZE:
        raise BadRequest
    builds, taken = [member.build for member in lineup.members], given.get("take", "")
    is_repeat = bool(taken) and write_builds(builds[place : place + taken.count(",") + 1]) == taken
    try:
        if given.get("seen") == team_code(lineup.catalogue, builds):
            place = _save(team, lineup, place, taken)
        elif not is_repeat:
            raise EditConflict
    except EditConflict:
        messages.warning(request, _("The team or its pack was changed elsewhere, so the suggestion was not applied."))
    return redirect(Question(Against.read(request, lineup.catalogue, given), builds, place, key).editor_address)


def _save(team: Team, lineup: Lineup, place: int, taken: str) -> int:
    """Return the place for the editor to open."""
    form = EditorForm(lineup, place)
    form.load_undo(team.undo)
    if form.index != place or not take(form, taken):
        raise BadRequest
    store.save_edit(team, form.lineup, EditOrigin(store.snapshot_of(lineup).digest), undo=form.undo_json)
    return form.index


def take(form: EditorForm, text: str) -> bool:
    """Put the builds of `write_builds` in the form's open place. Return whether they fit there."""
    try:
        builds = read_builds(text, form.lineup.catalogue)
    except InvalidInput:
        return False
    if not 0 < len(builds) <= (1 if form.member else TEAM_SIZE - len(form.members)):
        return False
    form.take(builds)
    return True
