"""The import page: a paste, its faults line by line, and a preview of what would be saved."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods

from core.faults import InvalidInput
from core.owners.device import device_of, personal
from core.pages.controls import FieldMessage
from core.pages.links import own_hosts
from core.pages.responses import redirect_live
from core.wording.faults import fault_message
from core.wording.names import localized
from packs.menus import pack_options
from packs.preferred import preferred_pack, remembers_pack_menu
from packs.repository import PackRepository
from rules.catalogue import DEFAULT_PACK, Catalogue
from rules.engine.terms import TEAM_SIZE
from teambuilder.against import Against
from teambuilder.common.store import EditConflict, EditOrigin
from teambuilder.common.views.importer import ImportForm
from teambuilder.display import full_cards
from teambuilder.lineup import Lineup
from teambuilder.models import Team
from teambuilder.repair import broken_by_patch, repair
from teambuilder.store import Snapshot, store
from teambuilder.text.read import read_pasted


@require_http_methods(["GET", "HEAD", "POST"])
@gzip_page
@personal
@remembers_pack_menu("heroes")
def import_page(request: HttpRequest) -> HttpResponse:
    """Preview and save a paste. With `?into=`, its heroes join that team; otherwise they make a new one."""
    form, here = ImportForm(request, preferred_pack(request, "heroes")), reverse("import_team")
    team = store.team_or_404(device_of(request).owner, key) if (key := request.GET.get("into")) else None
    against = {name: value for name in Against.PARAMS if (value := request.GET.get(name))}  # kept for the editor
    if team and form.is_saving and team.last_sender == form.sender:  # the button was pressed twice
        return redirect_live(request, reverse("team", args=[team.key], query=against))
    target = store.open_team(team) if team else None
    chosen = target.catalogue if target else form.find_pack(Catalogue)
    form.pack.options = pack_options(request, chosen.pinned if chosen else "")
    pack = chosen or PackRepository().require(Catalogue, DEFAULT_PACK)
    paste = form.read(lambda text: read_pasted(text, pack, own_hosts(request)))
    lineup, changes = _fit(paste.lineup, target)
    if form.is_saving and lineup.members and chosen:
        try:
            return redirect_live(request, _save(request, team, target, lineup, form.sender, against))
        except InvalidInput as error:
            form.text.message = FieldMessage("error", fault_message(error.faults[0]))
        except EditConflict:
            reason = _("The team has just changed elsewhere. Check the preview, and try again.")
            form.text.message = FieldMessage("error", reason)
    address = reverse("import_team", query={"into": team.key, **against} if team else {"pack": form.pack.value})
    context = {
        "here": address if team else here,
        "back": team and reverse("team", args=[team.key], query=against),
        "offers_packs": not team and len(form.pack.options) > 1,
        "catalogue": lineup.catalogue,
        "pack_name": localized(lineup.catalogue.pack.name),
        "team": team,
        "base": Snapshot.of(target).digest if target else "",
        "example": _("Nickname (Hero) @ Item\nPoints: 1 HP / 30 Atk / 30 Spe\n- Skill"),
        "cards": full_cards(lineup.members, lineup.catalogue),
        "changes": changes,
        "is_partial": bool(paste.errors or changes),
    }
    return form.render("teambuilder/import.html", paste, context, address)


def _fit(pasted: Lineup, target: Lineup | None) -> tuple[Lineup, list[str]]:
    """Make the pasted members legal, within the pack and the free places of `target`. Also describe each change."""
    catalogue = (target or pasted).catalogue
    members, changes = repair(pasted.members, catalogue, TEAM_SIZE - (len(target.members) if target else 0))
    if pasted.catalogue is not catalogue:
        changes = broken_by_patch(pasted.members, catalogue) + changes
    if target and target.notes and pasted.notes not in (None, target.notes):
        changes.append(_("The link’s notes are left out, as this team has its own."))
    return pasted._replace(catalogue=catalogue, members=members), changes


def _save(
    request: HttpRequest, team: Team | None, target: Lineup | None, lineup: Lineup, sender: str, against: dict[str, str]
) -> str:
    """Add the members to `team`, whose lineup is `target`, or make a new team. Return the editor's address."""
    if team is None or target is None:
        return reverse("team", args=[store.create_team(device_of(request).get_or_create_owner(), lineup, sender).key])
    joined = target._replace(
        name=target.name or lineup.name, notes=target.notes or lineup.notes, members=target.members + lineup.members
    )
    store.save_edit(team, joined, EditOrigin(request.POST.get("base", ""), sender))
    return reverse("team", args=[team.key], query={"member": len(target.members) + 1, **against})
