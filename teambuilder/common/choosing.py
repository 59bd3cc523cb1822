"""A field that names one of the visitor's teams or warbands, or a shared one."""

from typing import Any

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from core.owners.device import device_of
from core.pages.controls import Control, FieldMessage
from core.wording.faults import fault_message
from teambuilder.common.shares import NoShare, Shares
from teambuilder.common.store import L, Store


def open_own_or_shared(
    request: HttpRequest, control: Control, store: Store[Any, L, Any], shares: Shares[L], untitled: str, private: str
) -> L | None:
    """By key or by code. It joins the control's options; `private` is the remark if it is not found."""
    if not control.value:
        return None
    try:
        lineup = store.open_team(store.team_or_404(device_of(request).owner, control.value))
        label = lineup.name or untitled
    except Http404:
        try:
            lineup = shares.open(control.value)
        except NoShare as missing:
            control.message = FieldMessage("error", fault_message(missing.fault) if missing.status == 410 else private)
            return None
        label = _("%(team)s (shared)") % {"team": lineup.name or untitled}
    if control.value not in dict(control.options):
        control.options = [*control.options, (control.value, label)]
    return lineup
