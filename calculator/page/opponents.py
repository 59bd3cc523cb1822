"""Choosing two teams that can meet."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from core.owners.device import device_of
from core.pages.controls import Control, FieldMessage
from packs.repository import PackRepository
from teambuilder.common.shares import open_own_or_shared
from teambuilder.lineup import Lineup
from teambuilder.store import Snapshot, shares, store


def own_teams(request: HttpRequest) -> list[tuple[str, str]]:
    """The key and the name of each that has a hero."""
    teams = store.teams_of(device_of(request).owner).filter(
        deleted_at=None, members__position=0, revision__pack__access__removed_at=None
    )
    return [(key, name or _("Untitled team")) for key, name in teams.values_list("key", "name")]


def open_chosen(request: HttpRequest, control: Control) -> Lineup | None:
    """The control holds the key of one of the visitor's teams, or the code of a shared one. A fault goes on it."""
    private = _("This is neither one of your teams nor a shared one. Ask its owner for a share link.")
    if (lineup := open_own_or_shared(request, control, store, shares, _("Untitled team"), private)) is None:
        return None
    if not lineup.members:
        control.message = FieldMessage("error", _("This team has no hero yet."))
    return lineup if lineup.members else None


def on_one_revision(ours: Lineup, theirs: Lineup, control: Control) -> tuple[Lineup, Lineup] | None:
    if ours.catalogue.slug != theirs.catalogue.slug:
        control.message = FieldMessage("error", _("These teams are made with different packs, so they cannot meet."))
        return None
    for catalogue in (ours.catalogue, theirs.catalogue, PackRepository().latest(ours.catalogue)):
        if (own := Snapshot.of(ours).legal_on(catalogue)) and (other := Snapshot.of(theirs).legal_on(catalogue)):
            return own, other
    control.message = FieldMessage("error", _("The pack changed between these two teams, and no revision allows both."))
    return None
