"""The fields that choose a warband to meet: a list of the visitor's own, and a box for a share link."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from core.owners.device import device_of
from core.pages.controls import Control, FieldMessage
from skirmish.choices import caps_text
from skirmish.warbands.lineup import WarbandLineup
from skirmish.warbands.store import WARBAND_LINKS, shares, store
from teambuilder.common.shares import open_own_or_shared


def own_warbands(request: HttpRequest) -> list[tuple[str, str]]:
    """Return the key and a label of each of the visitor's warbands that has a unit. The label has the cost."""
    warbands = store.usable_teams(device_of(request).owner).filter(warband__units__position=0)
    rows, untitled = warbands.values_list("key", "name", "warband__cost"), _("Untitled warband")
    return [(key, f"{name or untitled} · {caps_text(cost)}") for key, name, cost in rows]


def follow_link(request: HttpRequest, link: Control, side: Control) -> None:
    WARBAND_LINKS.move_to_menu(request, link, side, shares, "not_a_warband_link")


def open_side(request: HttpRequest, side: Control) -> WarbandLineup | None:
    private = _("This is neither one of your warbands nor a shared one. Ask its owner for a share link.")
    lineup = open_own_or_shared(request, side, store, shares, _("Untitled warband"), private)
    return lineup if lineup and has_units(lineup, side) else None


def has_units(lineup: WarbandLineup, side: Control) -> bool:
    """Whether a warband has a unit. If it has none, say so beside the field that chose it."""
    if not lineup.units:
        side.message = FieldMessage("error", _("This warband has no unit yet."))
    return bool(lineup.units)
