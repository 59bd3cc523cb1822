"""The import page: a paste, its faults line by line, and a preview of what would be saved."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods

from core.faults import Fault, InvalidInput
from core.owners.device import device_of, personal
from core.pages.addresses import own_hosts
from core.pages.codes import code_for, random_code
from core.pages.controls import Control, FieldMessage
from core.pages.live import go_to, render_live
from core.wording.faults import fault_message
from core.wording.names import local
from packs.menus import pack_options
from packs.repository import PackRepository
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.warbands.page.cards import unit_cards
from skirmish.warbands.pasted import read_pasted
from skirmish.warbands.store import store
from skirmish.warbands.text.read import ReadWarband
from skirmish.warbands.text.write import example
from teambuilder.common.views.importer import PasteFaults


@require_http_methods(["GET", "HEAD", "POST"])
@gzip_page
@personal
def import_warband(request: HttpRequest) -> HttpResponse:
    given = request.POST if request.method == "POST" else request.GET
    pack, text = Control("pack", given.get("pack", "")[:200]), Control("text", given.get("text", ""))
    chosen, once = _chosen(request, pack), given.get("once") or random_code()

    def reading() -> tuple[ReadWarband, PasteFaults]:
        read = read_pasted(text.value, chosen, own_hosts(request))
        return read, PasteFaults(text.value, read.lineup.catalogue, read.errors, read.warnings)

    read, faults = reading()
    if (fixed := faults.fixed(given.get("do", ""))) is not None:
        text.value = fixed
        read, faults = reading()
    lineup = read.lineup
    if request.POST.get("do") == "save" and lineup.units and not pack.message:
        try:
            team = store.create_team(device_of(request).owner_to_write(), lineup, code_for(once, text.value))
            return go_to(request, reverse("warband", args=[team.key]))
        except InvalidInput as error:
            text.message = FieldMessage("error", fault_message(error.faults[0]))
    here = reverse("import_warband")
    context = faults.context | {
        "game": "skirmish",
        "section": "teams",
        "here": here,
        "pack": pack,
        "offers_packs": len(pack.options) > 2,
        "pack_name": local(lineup.catalogue.pack.name),
        "text": text,
        "example": example(),
        "once": once,
        "name": lineup.name,
        "notes": lineup.notes,
        "cost": lineup.warband.cost,
        "budget": lineup.budget,
        "cards": unit_cards(lineup),
        "is_partial": read.is_partial,
        "is_draft": bool(lineup.verdict.errors),
    }
    address = f"{here}?{urlencode({'pack': pack.value})}" if pack.value else here
    return render_live(request, "skirmish/warbands/import.html", context, address, is_step=False)


def _chosen(request: HttpRequest, pack: Control) -> SkirmishCatalogue | None:
    """Fills the control in. With no choice, the text names its own pack."""
    found = PackRepository().find(SkirmishCatalogue, pack.value) if pack.value else None
    if isinstance(found, Fault):
        pack.message, found = FieldMessage("error", fault_message(found)), None
    pack.options = [("", _("As the text says")), *pack_options(request, found.pinned if found else "", "skirmish")]
    return found
