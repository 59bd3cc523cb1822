"""The import page: a paste, its faults line by line, and a preview of what would be saved."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods

from core.faults import Fault, InvalidInput
from core.owners.device import device_of, personal
from core.pages.codes import code_for, random_code
from core.pages.controls import Control, FieldMessage
from core.pages.links import own_hosts
from core.pages.responses import redirect_live, render_live
from core.wording.faults import fault_message
from core.wording.names import localized
from packs.menus import pack_options
from packs.repository import PackRepository
from rules.catalogue import DEFAULT_PACK, Catalogue
from rules.engine.terms import TEAM_SIZE
from teambuilder.common.store import EditConflict, EditOrigin
from teambuilder.common.views.importer import PasteFaults
from teambuilder.display import full_cards
from teambuilder.lineup import Lineup
from teambuilder.models import Team
from teambuilder.repair import broken_by_patch, repair
from teambuilder.store import Snapshot, store
from teambuilder.text.read import Pasted, read_pasted


@require_http_methods(["GET", "HEAD", "POST"])
@gzip_page
@personal
def import_page(request: HttpRequest) -> HttpResponse:
    """With `into`, the heroes join that team. Otherwise they make a new one."""
    given = request.POST if request.method == "POST" else request.GET
    team = store.team_or_404(device_of(request).owner, key) if (key := request.GET.get("into")) else None
    once, is_saving = given.get("once") or random_code(), request.POST.get("do") == "save"
    sender = code_for(once, given.get("text", ""))
    if team and is_saving and team.last_sender == sender:  # the button was pressed twice
        return redirect_live(request, reverse("team", args=[team.key]))
    target = store.open_team(team) if team else None
    pack = Control("pack", given.get("pack", DEFAULT_PACK)[:200])
    catalogue = target.catalogue if target else PackRepository().find(Catalogue, pack.value)
    pack.options = pack_options(request, "" if isinstance(catalogue, Fault) else catalogue.pinned)
    if isinstance(catalogue, Fault):
        pack.message, catalogue = (
            FieldMessage("error", fault_message(catalogue)),
            PackRepository().require(Catalogue, DEFAULT_PACK),
        )
    text = Control("text", given.get("text", ""))
    pasted = read_pasted(text.value, catalogue, own_hosts(request))
    if (fixed := _faults(text.value, pasted).fixed(given.get("do", ""))) is not None:
        text.value = fixed
        pasted = read_pasted(text.value, catalogue, own_hosts(request))
    catalogue = target.catalogue if target else pasted.catalogue
    members, changes = repair(pasted.team.members, catalogue, TEAM_SIZE - (len(target.members) if target else 0))
    if pasted.catalogue is not catalogue:
        changes = broken_by_patch(pasted.team.members, catalogue) + changes
    if target and target.notes and pasted.notes not in (None, target.notes):
        changes.append(_("The link’s notes are left out, as this team has its own."))
    if is_saving and members and not pack.message:
        try:
            return redirect_live(
                request, _save(request, team, Lineup(catalogue, pasted.team.name, pasted.notes, members), sender)
            )
        except InvalidInput as error:
            text.message = FieldMessage("error", fault_message(error.faults[0]))
        except EditConflict:
            text.message = FieldMessage(
                "error", _("The team has just changed elsewhere. Check the preview, and try again.")
            )
    here = reverse("import_team")
    context = _faults(text.value, pasted).context | {
        "here": f"{here}?into={team.key}" if team else here,
        "offers_packs": not team and len(pack.options) > 1,
        "section": "teams",
        "catalogue": catalogue,
        "team": team,
        "base": Snapshot.of(target).digest if target else "",
        "pack": pack,
        "pack_name": localized(catalogue.pack.name),
        "text": text,
        "example": _("Nickname (Hero) @ Item\nPoints: 1 HP / 30 Atk / 30 Spe\n- Skill"),
        "once": once,
        "name": pasted.team.name,
        "notes": pasted.notes,
        "cards": full_cards(members, catalogue),
        "changes": changes,
        "is_partial": bool(pasted.team.errors or changes),
    }
    address = f"{here}?{urlencode({'into': team.key} if team else {'pack': pack.value})}"
    return render_live(request, "teambuilder/import.html", context, address, adds_history=False)


def _save(request: HttpRequest, team: Team | None, lineup: Lineup, once: str) -> str:
    """Gives the address to go on to."""
    if team is None:
        return reverse("team", args=[store.create_team(device_of(request).get_or_create_owner(), lineup, once).key])
    target, address = store.open_team(team), reverse("team", args=[team.key])
    joined = target._replace(
        name=target.name or lineup.name, notes=target.notes or lineup.notes, members=target.members + lineup.members
    )
    store.save_edit(team, joined, EditOrigin(request.POST.get("base", ""), once))
    return f"{address}?member={len(target.members) + 1}"


def _faults(text: str, pasted: Pasted) -> PasteFaults:
    return PasteFaults(text, pasted.catalogue, pasted.team.errors, pasted.team.warnings)
