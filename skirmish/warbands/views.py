"""The warband pages but the editor: the list, the text file, the import, the print sheet and a shared warband."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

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
from core.pages.codes import code_for, random_code
from core.pages.controls import Control, FieldMessage
from core.pages.links import own_hosts
from core.pages.responses import download, redirect_live, render_live
from core.pages.svg import bar_width
from core.wording.faults import fault_message
from core.wording.names import localized, name_of
from packs.menus import pack_options
from packs.repository import PackRepository
from skirmish.engine.warband import USUAL_BUDGETS, Warband
from skirmish.packs.catalogue import DEFAULT_SKIRMISH_PACK, SkirmishCatalogue
from skirmish.warbands.cards import unit_cards
from skirmish.warbands.forms import read_budget
from skirmish.warbands.lineup import WarbandLineup
from skirmish.warbands.patches import apply_patch
from skirmish.warbands.profiles import unit_name
from skirmish.warbands.store import shares, store
from skirmish.warbands.text.read import ParsedWarband, read_pasted
from skirmish.warbands.text.write import example, write_warband
from skirmish.wording.effects import with_source
from teambuilder.common.store import followed_revision, with_catalogues
from teambuilder.common.views.importer import PasteFaults
from teambuilder.common.views.shared import BaseShareViews
from teambuilder.common.views.team_list import BaseListViews
from teambuilder.models import Team


class WarbandList(BaseListViews[WarbandLineup]):
    store = store
    noun, template, default_pack = "warband", "skirmish/warbands/list.html", DEFAULT_SKIRMISH_PACK
    related = "warband__units"
    untitled, restored = gettext_noop("Untitled warband"), gettext_noop("The warband is back.")

    def _listing(self, teams: Iterable[Team]) -> dict[str, Any]:
        teams = list(teams)
        rows = {team: _list_row(team, catalogue) for team, catalogue in with_catalogues(teams)}
        return {"rows": [rows[team] for team in teams], "budgets": USUAL_BUDGETS}

    def _blank(self, pack: str, typed: Mapping[str, Any]) -> WarbandLineup:
        budget = read_budget(typed.get("budget", str(USUAL_BUDGETS[0])))
        if isinstance(budget, Fault):
            raise InvalidInput([budget])
        return WarbandLineup(PackRepository().require(SkirmishCatalogue, pack), None, None, budget, ())


def budget_bar(cost: int, budget: int) -> dict[str, Any]:
    """For the budget bar."""
    bar = bar_width(cost, max(budget, 1))
    return {"cost": cost, "budget": budget, "left": budget - cost, "over": max(0, cost - budget), "bar": bar}


def _list_row(team: Team, catalogue: SkirmishCatalogue | None) -> dict[str, Any]:
    band, units = team.warband, []
    for unit in band.units.all():
        card = catalogue.units.get(unit.unit) if catalogue else None  # a patch may have removed it
        name = unit.nickname or (name_of(card) if card else unit.unit)
        units.append({"name": name, "models": unit.size, "leads": unit.leader})
    return {
        "team": team,
        "pack": localized(catalogue.pack.name) if catalogue else team.revision.pack.slug,
        "total": budget_bar(band.cost, band.budget),
        "is_draft": band.is_draft,
        "is_behind": followed_revision(team) != team.revision,
        "units": units,
    }


my_warbands = WarbandList()


@require_safe
@personal
def warband_text(request: HttpRequest, key: str) -> HttpResponse:
    lineup = store.open_team(store.team_or_404(device_of(request).owner, key))
    return download(write_warband(lineup), "text/plain; charset=utf-8", lineup.name or "warband", ".txt")


@require_http_methods(["GET", "HEAD", "POST"])
@gzip_page
@personal
def import_warband(request: HttpRequest) -> HttpResponse:
    given = request.POST if request.method == "POST" else request.GET
    pack, text = Control("pack", given.get("pack", "")[:200]), Control("text", given.get("text", ""))
    chosen, once = _chosen_pack(request, pack), given.get("once") or random_code()

    def parse() -> tuple[ParsedWarband, PasteFaults]:
        read = read_pasted(text.value, chosen, own_hosts(request))
        return read, PasteFaults(text.value, read.lineup.catalogue, read.errors, read.warnings)

    read, faults = parse()
    if (fixed := faults.fixed(given.get("do", ""))) is not None:
        text.value = fixed
        read, faults = parse()
    lineup = read.lineup
    if request.POST.get("do") == "save" and lineup.units and not pack.message:
        try:
            team = store.create_team(device_of(request).get_or_create_owner(), lineup, code_for(once, text.value))
            return redirect_live(request, reverse("warband", args=[team.key]))
        except InvalidInput as error:
            text.message = FieldMessage("error", fault_message(error.faults[0]))
    here = reverse("import_warband")
    context = faults.context | {
        "game": "skirmish",
        "section": "teams",
        "here": here,
        "pack": pack,
        "offers_packs": len(pack.options) > 2,
        "pack_name": localized(lineup.catalogue.pack.name),
        "text": text,
        "example": example(),
        "once": once,
        "name": lineup.name,
        "notes": lineup.notes,
        "cost": lineup.warband.cost,
        "budget": lineup.budget,
        "cards": unit_cards(lineup),
        "is_partial": read.is_partial,
        "is_draft": bool(lineup.faults.errors),
    }
    address = f"{here}?{urlencode({'pack': pack.value})}" if pack.value else here
    return render_live(request, "skirmish/warbands/import.html", context, address, adds_history=False)


def _chosen_pack(request: HttpRequest, pack: Control) -> SkirmishCatalogue | None:
    """Fills the control in. With no choice, the text names its own pack."""
    found = PackRepository().find(SkirmishCatalogue, pack.value) if pack.value else None
    if isinstance(found, Fault):
        pack.message, found = FieldMessage("error", fault_message(found)), None
    pack.options = [("", _("As the text says")), *pack_options(request, found.pinned if found else "", "skirmish")]
    return found


def _overview(lineup: WarbandLineup) -> dict[str, Any]:
    warband, faults, models = lineup.warband, lineup.faults, sum(squad.models for squad in lineup.units)
    totals = [
        _("%(cost)s of %(budget)s caps") % {"cost": warband.cost, "budget": warband.budget},
        ngettext("%(count)s model", "%(count)s models", models) % {"count": models},
        name_of(warband.faction) if warband.faction else "",
    ]
    return {
        "cards": unit_cards(lineup),
        "totals": " · ".join(filter(None, totals)),
        "errors": [*map(fault_message, faults.errors)],
        "warnings": [*map(fault_message, faults.warnings)],
    }


class _BoxRow(NamedTuple):
    label: str
    boxes: list[bool]  # false for one that counts only inside an aura


@require_safe
@gzip_page
@personal
def print_own(request: HttpRequest, key: str) -> HttpResponse:
    lineup = store.open_team(store.team_or_404(device_of(request).owner, key))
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
    collection, shares = my_warbands, shares
    view, template = "warband_share", "skirmish/warbands/shared.html"

    @method_decorator([require_safe, gzip_page])
    def print_sheet(self, request: HttpRequest, code: str) -> HttpResponse:
        def respond(shared: WarbandLineup) -> HttpResponse:
            lineup = self._as_asked(request.GET.get("revision"), shared)
            back = reverse(self.view, args=[code]) + "?revision=current" * (lineup is not shared)
            return print_sheet(request, lineup, back)

        return self._with(request, code, respond)

    def _context(self, request: HttpRequest, lineup: WarbandLineup) -> dict[str, Any]:
        context = _overview(lineup)
        names = (name_of(each.model.unit) + f" ×{each.models}" * (each.models > 1) for each in lineup.units)
        return context | {"summary": " · ".join([context["totals"], *names])}

    def _text(self, lineup: WarbandLineup) -> str:
        return write_warband(lineup)

    def _on(self, current: SkirmishCatalogue, lineup: WarbandLineup) -> tuple[WarbandLineup, list[str]]:
        patch = apply_patch(lineup, current)
        return patch.lineup, [
            f"{name_of(card) if card is squad.model.unit else with_source(unit_name(squad), name_of(card))}."
            for _number, squad, card, _was_given in patch.losses
        ]


shared_warbands = SharedWarbands()
