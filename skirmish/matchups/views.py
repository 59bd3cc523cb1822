"""The page of two warbands' grids, and the way from a cell to the calculator."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from core.faults import Fault
from core.forms import Options
from core.owners.device import personal
from core.pages.controls import Control, FieldMessage
from core.pages.responses import Context, int_or_zero, render_live, submitted_fields
from core.wording.faults import fault_message
from core.wording.numbers import all_of
from packs.repository import PackRepository
from skirmish.calculator.panels.widgets import Widget
from skirmish.links import attack_address
from skirmish.matchups.grid import count_grids
from skirmish.matchups.heat_map import heat_map
from skirmish.matchups.schemas import MAX_ACTIVATIONS, Situation
from skirmish.matchups.units import MatchupUnit, matchup_units, on_one_revision, weapon_fields
from skirmish.table.wording import number_duplicates
from skirmish.warbands.choosing import follow_link, open_side, own_warbands
from skirmish.warbands.lineup import WarbandLineup

_SIDES = ("a", "b")
_MOST_COVER = 4


class _VersusForm:
    """The page's fields. Each side is the key of one of the visitor's warbands, or the code of a shared one."""

    def __init__(self, request: HttpRequest) -> None:
        given, self.repository, self.own = submitted_fields(request.GET), PackRepository(), own_warbands(request)
        options = [("", _("Choose a warband")), *self.own]
        self.sides = [Control(side, given.get(side, "").strip()[:100], options=options) for side in _SIDES]
        self.links = [Control(f"link_{side}", given.get(f"link_{side}", "")[:500]) for side in _SIDES]
        for link, side in zip(self.links, self.sides, strict=True):
            follow_link(request, link, side)
        first, second = self.sides
        if self.own and not first.value:
            first.value = next((key for key, _name in self.own if key != second.value), self.own[0][0])
        if self.own and not second.value and not {"b", "link_b"} & given.keys():
            second.value = next((key for key, _name in self.own if key != first.value), first.value)
        bands = [("short", pgettext("range", "Short")), ("long", pgettext("range", "Long"))]
        self.rows = [
            _choice_row(given, "activations", _("Activations"), _number_options(1, MAX_ACTIVATIONS)),
            _choice_row(given, "band", _("Range"), bands),
            _choice_row(given, "cover", _("Cover"), _number_options(0, _MOST_COVER)),
        ]
        self.auras, self.every = (Control(name, "1" * (given.get(name) == "1")) for name in ("auras", "every"))
        self.pair = self._pair(request)

    @property
    def situation(self) -> Situation:
        activations, band, cover = (row.control.value for row in self.rows)
        figures = {"activations": int(activations), "band": band, "cover": int(cover)}
        return Situation.model_validate(figures | {"in_auras": bool(self.auras.value)})

    @property
    def query(self) -> str:
        controls = (*self.sides, *(row.control for row in self.rows), self.auras, self.every)
        return urlencode({each.name: each.value for each in controls if each.value not in ("", _default(each.name))})

    def _pair(self, request: HttpRequest) -> tuple[WarbandLineup, WarbandLineup] | None:
        self.opened = [open_side(request, side) for side in self.sides]
        ours, theirs = self.opened
        if not ours or not theirs or any(each.message for each in (*self.sides, *(row.control for row in self.rows))):
            return None
        return on_one_revision(ours, theirs, self.repository)


@require_safe
@gzip_page
@personal
def warband_versus(request: HttpRequest) -> HttpResponse:
    form = _VersusForm(request)
    context: Context = {"game": "skirmish", "section": "teams", "form": form}
    if form.pair:
        context |= _grids_context(form, form.pair)
    address = f"{reverse('warband_versus')}?{form.query}"
    return render_live(request, "skirmish/versus.html", context, address)


@require_safe
@personal
def warband_attack(request: HttpRequest) -> HttpResponse:
    """Redirect from a cell to the calculator, whose link is too long to write out in every cell."""
    form = _VersusForm(request)
    way, unit, weapon, foe = (int_or_zero(request.GET.get(name)) for name in ("way", "unit", "weapon", "foe"))
    if form.pair:
        situation = form.situation
        attacking, defending = form.pair[:: -1 if way else 1]
        attackers, targets = (matchup_units(each, situation) for each in (attacking, defending))
        if unit < len(attackers) and foe < len(targets) and weapon < len(weapons := attackers[unit].weapons):
            target = targets[foe].fields if _share_a_pack(form.pair) else targets[foe].typed_fields
            fields = {"attacker": attackers[unit].fields, "target": target}
            return redirect(attack_address(attacking.catalogue, fields | weapon_fields(weapons[weapon], situation)))
    return redirect(f"{reverse('warband_versus')}?{form.query}")


def _grids_context(form: _VersusForm, pair: tuple[WarbandLineup, WarbandLineup]) -> Context:
    situation, names = form.situation, [lineup.name or _("Untitled warband") for lineup in pair]
    if names[0] == names[1] and form.sides[0].value != form.sides[1].value:
        names = [_("First warband"), _("Second warband")]
    sides = [_with_distinct_names(matchup_units(lineup, situation)) for lineup in pair]
    grids = count_grids(sides[0], sides[1], situation.activations)
    address = f"{reverse('warband_attack')}?{form.query}"
    faults = [lineup.faults for lineup in pair]
    unmodelled = [unit.unmodelled for side in sides for unit in side]
    unmodelled += [weapon.unmodelled for side in sides for unit in side for weapon in unit.weapons]
    is_cut = any(cell.is_cut for grid in grids for row in grid for cell in row)
    return {
        "catalogue": pair[0].catalogue,
        "activations": situation.activations,
        "grids": [
            {
                "attackers": names[way],
                "targets": names[1 - way],
                "columns": sides[1 - way],
                **heat_map(sides[way], sides[1 - way], grid, f"{address}&way={way}", bool(form.every.value)),
            }
            for way, grid in enumerate(grids)
        ],
        "past_limit": is_cut and fault_message(Fault("cells_past_limit")),
        "drafts": list(dict.fromkeys(name for name, each in zip(names, faults, strict=True) if each.errors)),
        "unmodelled": all_of(list(dict.fromkeys(name for names in unmodelled for name in names))),
        "has_two_packs": not _share_a_pack(pair),
        "mixes_revisions": len({lineup.catalogue.revision for lineup in form.opened if lineup}) > 1,
    }


def _share_a_pack(pair: tuple[WarbandLineup, WarbandLineup]) -> bool:
    return pair[0].catalogue.pinned == pair[1].catalogue.pinned


def _with_distinct_names(side: list[MatchupUnit]) -> list[MatchupUnit]:
    names = number_duplicates([unit.name for unit in side])
    return [unit._replace(name=name) for unit, name in zip(side, names, strict=True)]


def _choice_row(given: dict[str, str], name: str, label: str, options: Options) -> Widget:
    control = Control(name, given.get(name, "").strip()[:20] or _default(name), options=options)
    if control.value not in dict(options):
        control.message = FieldMessage("error", _("Choose one of the values that are offered."))
    return Widget("row", label, control)


def _default(name: str) -> str:
    return str(field.default) if (field := Situation.model_fields.get(name)) else ""


def _number_options(low: int, high: int) -> Options:
    return [(str(count), str(count)) for count in range(low, high + 1)]
