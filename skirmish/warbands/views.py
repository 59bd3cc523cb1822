"""The warband pages but the editor: the list, the text file, the import, the print sheet and a shared warband."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext, pgettext
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_safe

from core.faults import Fault, InvalidInput
from core.owners.device import device_of, personal
from core.pages.controls import FieldMessage
from core.pages.links import own_hosts
from core.pages.responses import redirect_live
from core.pages.svg import bar_width
from core.wording.faults import fault_message
from core.wording.names import localized, name_of
from packs.menus import pack_options
from packs.preferred import preferred_pack, remembers_pack_menu
from packs.repository import PackRepository
from skirmish.engine.warband import USUAL_BUDGETS, Warband
from skirmish.icons import emblem
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.warbands.cards import unit_cards
from skirmish.warbands.forms import read_budget
from skirmish.warbands.lineup import WarbandLineup
from skirmish.warbands.patches import apply_patch
from skirmish.warbands.profiles import carried_name, unit_name
from skirmish.warbands.store import shares, store
from skirmish.warbands.text.read import read_pasted
from skirmish.warbands.text.write import example, write_warband
from skirmish.wording.effects import with_source
from teambuilder.common.picture import Badge, Name, Tile
from teambuilder.common.store import followed_revision
from teambuilder.common.views.importer import ImportForm
from teambuilder.common.views.shared import BaseShareViews
from teambuilder.common.views.team_list import BaseListViews
from teambuilder.models import Team


class WarbandList(BaseListViews[WarbandLineup]):
    store, shares = store, shares
    noun, template = "warband", "skirmish/warbands/list.html"
    prefetch, untitled_file = "warband__units", "warband"
    restored_text = gettext_noop("The warband is back.")
    extra_context: ClassVar = {"budgets": USUAL_BUDGETS}

    def text_of(self, lineup: WarbandLineup) -> str:
        return write_warband(lineup)

    def _row(self, team: Team, catalogue: SkirmishCatalogue | None) -> dict[str, Any]:
        band, units = team.warband, []
        for unit in band.units.all():
            card = catalogue.units.get(unit.unit) if catalogue else None  # a patch may have removed it
            name = unit.nickname or (name_of(card) if card else unit.unit)
            units.append({"name": name, "models": unit.size, "leads": unit.leader, "emblem": emblem(card, catalogue)})
        return {
            "total": budget_bar(band.cost, band.budget),
            "is_draft": band.is_draft,
            "is_behind": followed_revision(team) != team.revision,
            "units": units,
        }

    def _new_lineup(self, pack: str, typed: Mapping[str, Any]) -> WarbandLineup:
        budget = read_budget(typed.get("budget", str(USUAL_BUDGETS[0])))
        if isinstance(budget, Fault):
            raise InvalidInput([budget])
        return WarbandLineup(PackRepository().require(SkirmishCatalogue, pack), None, None, budget, ())


def budget_bar(cost: int, budget: int) -> dict[str, Any]:
    """Return the context of the bar that shows a warband's cost against its budget."""
    bar = bar_width(cost, max(budget, 1))
    return {"cost": cost, "budget": budget, "left": budget - cost, "over": max(0, cost - budget), "bar": bar}


my_warbands = WarbandList()


@require_http_methods(["GET", "HEAD", "POST"])
@gzip_page
@personal
@remembers_pack_menu("skirmish")
def import_warband(request: HttpRequest) -> HttpResponse:
    form, here = ImportForm(request), reverse("import_warband")
    chosen = form.find_pack(SkirmishCatalogue) if form.pack.value else None  # or else the text names its own pack
    packs = pack_options(request, chosen.pinned if chosen else "", "skirmish")
    form.pack.options = [("", _("As the text says")), *packs]
    default = preferred_pack(request, "skirmish")
    paste = form.read(lambda text: read_pasted(text, chosen, own_hosts(request), default))
    lineup = paste.lineup
    if form.is_saving and lineup.units and not form.pack.message:
        try:
            team = store.create_team(device_of(request).get_or_create_owner(), lineup, form.sender)
            return redirect_live(request, reverse("warband", args=[team.key]))
        except InvalidInput as error:
            form.text.message = FieldMessage("error", fault_message(error.faults[0]))
    context = {
        "game": "skirmish",
        "here": here,
        "offers_packs": len(packs) > 1,
        "example": example(),
        "cost": lineup.warband.cost,
        "budget": lineup.budget,
        "cards": unit_cards(lineup),
        "is_partial": paste.is_partial,
        "is_draft": bool(lineup.faults.errors),
    }
    address = f"{here}?{urlencode({'pack': form.pack.value})}" if form.pack.value else here
    return form.render("skirmish/warbands/import.html", paste, context, address)


def _totals(lineup: WarbandLineup) -> list[str]:
    warband, models = lineup.warband, sum(squad.models for squad in lineup.units)
    return [
        _("%(cost)s of %(budget)s caps") % {"cost": warband.cost, "budget": warband.budget},
        ngettext("%(count)s model", "%(count)s models", models) % {"count": models},
        *([name_of(warband.faction)] if warband.faction else []),
    ]


def _overview(lineup: WarbandLineup) -> dict[str, Any]:
    faults = lineup.faults
    return {
        "cards": unit_cards(lineup),
        "totals": " · ".join(_totals(lineup)),
        "errors": [*map(fault_message, faults.errors)],
        "warnings": [*map(fault_message, faults.warnings)],
    }


class _BoxRow(NamedTuple):
    label: str
    boxes: list[bool]  # one for each box to tick; False if that box counts only inside an aura


@require_safe
@gzip_page
@personal
def print_own(request: HttpRequest, key: str) -> HttpResponse:
    lineup = store.open_team(my_warbands.own_team(request, key))
    return print_sheet(request, lineup, reverse("warband", args=[key]))


def print_sheet(request: HttpRequest, lineup: WarbandLineup, back: str) -> HttpResponse:
    context: dict[str, Any] = _overview(lineup) | {
        "game": "skirmish",
        "section": "teams",
        "address": request.get_full_path(),
        "lineup": lineup,
        "pack_name": localized(lineup.catalogue.pack.name),
        "back": back,
    }
    for index, card in enumerate(context["cards"]):
        tracks = _box_rows(lineup.warband, index)
        card |= {"tracks": tracks, "numbers": range(1, lineup.units[index].models + 1)}
        card["has_aura_boxes"] = not all(box for track in tracks for box in track.boxes)
    return render(request, "skirmish/warbands/print.html", context)


def _box_rows(warband: Warband, index: int) -> list[_BoxRow]:
    squad, alone = warband.squads[index], warband.profile(index)
    helped, suit = warband.profile(index, list(warband.auras_for(index))), squad.model.power_armor
    counts = [
        (pgettext("boxes to tick", "Wounds"), alone.health, helped.health),
        (pgettext("boxes to tick", "Suit"), suit.endurance if suit else 0, 0),
        (pgettext("boxes to tick", "Luck"), alone.luck, helped.luck),
        (pgettext("boxes to tick", "Reactions"), squad.model.unit.reactions or 0, 0),
    ]
    for weapon, _mod, _is_own in squad.weapons:
        name, meter = {"weapon": name_of(weapon)}, weapon.critical.meter if weapon.critical else 0
        counts += [
            (_("%(weapon)s, critical") % name, meter * alone.criticals, meter * helped.criticals),
            (_("%(weapon)s, tokens") % name, weapon.primed or 0, 0),
            (_("%(weapon)s, fired") % name, int(weapon.slow), 0),
            (_("%(weapon)s, laid") % name, int(weapon.mine), 0),
        ]
    counts += [(name_of(item), 1, 0) for item in squad.model.items if item.heals or item.cures]
    return [_BoxRow(label, [True] * own + [False] * (most - own)) for label, own, most in counts if own or most]


class SharedWarbands(BaseShareViews[WarbandLineup]):
    list_views = my_warbands
    view, template = "warband_share", "skirmish/warbands/shared.html"
    untitled = gettext_noop("Shared warband")

    @method_decorator([require_safe, gzip_page])
    def print_sheet(self, request: HttpRequest, code: str) -> HttpResponse:
        def respond(shared: WarbandLineup) -> HttpResponse:
            lineup = self._on_revision(request.GET.get("revision"), shared)
            back = reverse(self.view, args=[code]) + "?revision=current" * (lineup is not shared)
            return print_sheet(request, lineup, back)

        return self._with_share(request, code, respond)

    def _context(self, request: HttpRequest, lineup: WarbandLineup) -> dict[str, Any]:
        return _overview(lineup)

    def _summary(self, lineup: WarbandLineup) -> str:
        names = (name_of(each.model.unit) + f" ×{each.models}" * (each.models > 1) for each in lineup.units)
        return " · ".join([*_totals(lineup), *names])

    def _picture_details(self, lineup: WarbandLineup) -> list[str]:
        return [_("Draft")] * bool(lineup.faults.errors) + _totals(lineup)

    def _tiles(self, lineup: WarbandLineup) -> Iterator[Tile]:
        for squad in lineup.units:
            model, name = squad.model, name_of(squad.model.unit)
            gear = filter(None, (model.armor, model.power_armor, *model.items))
            face = emblem(model.unit, lineup.catalogue)
            yield Tile(
                Name(unit_name(squad), name if squad.nickname else model.unit.slug),
                badge=Badge(face.icon, face.colour),
                suffix=" ".join([f"×{squad.models}"] * (squad.models > 1) + ["★"] * bool(model.leader)),
                right_text=str(lineup.warband.cost_of(squad)),
                details=(name, name_of(model.leader) if model.leader else ""),
                lines=(*map(carried_name, squad.weapons), *map(name_of, gear)),
            )

    def _move_to(self, lineup: WarbandLineup, current: SkirmishCatalogue) -> tuple[WarbandLineup, list[str]]:
        patch = apply_patch(lineup, current)
        return patch.lineup, [
            f"{name_of(card) if card is squad.model.unit else with_source(unit_name(squad), name_of(card))}."
            for _number, squad, card, _was_given in patch.losses
        ]


shared_warbands = SharedWarbands()
