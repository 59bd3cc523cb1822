"""Choosing the two teams of a battle."""

from random import Random
from secrets import randbelow

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from battles.record import SEEDS, Record
from calculator.page.opponents import on_one_revision, open_chosen, own_teams
from core.faults import Fault
from core.owners.device import personal
from core.pages.controls import Control, FieldMessage
from core.pages.links import own_hosts
from core.wording.faults import fault_advice, fault_message
from packs.menus import pack_options
from packs.repository import PackRepository
from rules.catalogue import DEFAULT_PACK, Catalogue
from rules.display.options import select_options
from teambuilder.lineup import Lineup
from teambuilder.random_team import random_lineup
from teambuilder.text.read import read_pasted

_FAULTS_SHOWN = 10


@require_http_methods(["GET", "HEAD", "POST"])
@personal
def new_battle(request: HttpRequest) -> HttpResponse:
    given, own = request.POST if request.method == "POST" else request.GET, own_teams(request)
    options = [*own, ("", _("A random team"))]
    others = [key for key, _name in options if key != given.get("theirs") or not key]
    ours = Control("ours", given.get("ours", others[0])[:100], options=options)
    theirs = Control("theirs", given.get("theirs", "")[:100], options=options)
    pack = Control("pack", given.get("pack", DEFAULT_PACK)[:200])
    pack.options = pack_options(request, pack.value)
    text, both = Control("text", given.get("text", "")), Control("both", given.get("both", ""))
    first, second = open_chosen(request, ours), None if text.value.strip() else open_chosen(request, theirs)
    terrain = Control("terrain", given.get("terrain", "")[:200])
    if known := first or second:
        terrain.options = select_options(known.catalogue, "terrains")
    if request.method == "POST" and not (ours.message or theirs.message):
        catalogue = known.catalogue if known else _chosen_pack(pack)
        if catalogue and text.value.strip():
            second = _pasted(request, text, catalogue)
        if catalogue and not text.message and (pair := _pair(first, second, catalogue, text if text.value else theirs)):
            if not terrain.value or terrain.value in pair[0].catalogue.terrains:
                token = Record.of(*pair, seed=randbelow(SEEDS), terrain=terrain.value or None).token
                return redirect(f"{reverse('battle')}?b={token}{'&both=1' * bool(both.value)}")
            terrain.options = select_options(pair[0].catalogue, "terrains")
            terrain.message = FieldMessage("error", _("This pack has no such terrain."))
    controls = {"ours": ours, "theirs": theirs, "pack": pack, "text": text, "both": both, "terrain": terrain}
    status = 422 if request.method == "POST" else 200
    return render(request, "battles/setup.html", {"section": "battle", **controls}, status=status)


def _chosen_pack(control: Control) -> Catalogue | None:
    found = PackRepository().find(Catalogue, control.value)
    if isinstance(found, Fault):
        control.message = FieldMessage("error", fault_message(found))
    elif not found.heroes:
        control.message = FieldMessage("error", _("This pack has no hero yet."))
    else:
        return found
    return None


def _pasted(request: HttpRequest, control: Control, catalogue: Catalogue) -> Lineup | None:
    """A team that is read only in part would not be the one that the visitor means to meet."""
    pasted = read_pasted(control.value, catalogue, own_hosts(request))
    faults = [
        _("Line %(line)s: %(fault)s") % {"line": line, "fault": fault_advice(fault, pasted.lineup.catalogue)}
        for line, fault in pasted.errors[:_FAULTS_SHOWN]
    ]
    if faults or not pasted.lineup.members:
        control.message = FieldMessage("error", " ".join(faults) or _("This team has no hero yet."))
        return None
    return pasted.lineup._replace(notes=None)


def _pair(
    first: Lineup | None, second: Lineup | None, catalogue: Catalogue, blamed: Control
) -> tuple[Lineup, Lineup] | None:
    """A missing team is drawn by lot."""
    if first and second:
        return on_one_revision(first, second, blamed)
    catalogue, random = second.catalogue if second else catalogue, Random()
    return first or random_lineup(catalogue, random), second or random_lineup(catalogue, random)
