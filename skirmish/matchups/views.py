"""The page of two warbands' grids, and the way from a cell to the calculator."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from core.faults import Fault
from core.owners.device import personal
from core.pages.controls import Control, FieldMessage, Options
from core.pages.live import render_live, small_number, with_pressed
from core.wording.faults import fault_message
from core.wording.numbers import all_of
from packs.repository import PackRepository
from skirmish.calculator.page.widgets import Widget
from skirmish.links import attack_address
from skirmish.matchups.cells import grid_rows
from skirmish.matchups.grid import play
from skirmish.matchups.sides import MAX_ACTIVATIONS, Fighter, Situation, fighters, on_one_revision, option_fields
from skirmish.table.words import numbered
from skirmish.warbands.page.choosing import follow_link, open_side, own_warbands
from skirmish.warbands.team import Lineup

Context = dict[str, Any]

_SIDES = ("a", "b")
_MOST_COVER = 4
_MOST_COLUMNS = 12  # that a wide screen holds


class _Asked:
    """The page's fields. Each side is the key of one of the visitor's warbands, or the code of a shared one."""

    def __init__(self, request: HttpRequest) -> None:
        given, self.repository, self.own = with_pressed(request.GET), PackRepository(), own_warbands(request)
        options = [("", _("Choose a warband")), *self.own]
        self.sides = [Control(side, given.get(side, "").strip()[:100], options=options) for side in _SIDES]
        self.links = [Control(f"link_{side}", given.get(f"link_{side}", "")[:500]) for side in _SIDES]
        for link, side in zip(self.links, self.sides, strict=True):
            follow_link(request, link, side)
        first, second = self.sides
        if self.own and not first.value:
            first.value = next((key for key, _name in self.own if key != second.value), self.own[0][0])
        bands = [("short", pgettext("range", "Short")), ("long", pgettext("range", "Long"))]
        self.rows = [
            _row(given, "activations", _("Within how many activations"), _counts(1, MAX_ACTIVATIONS)),
            _row(given, "band", _("Range band"), bands),
            _row(given, "cover", _("Cover crossed"), _counts(0, _MOST_COVER)),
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
        return urlencode({each.name: each.value for each in controls if each.value not in ("", _usual(each.name))})

    def _pair(self, request: HttpRequest) -> tuple[Lineup, Lineup] | None:
        self.opened = [open_side(request, side) for side in self.sides]
        ours, theirs = self.opened
        if not ours or not theirs or any(each.message for each in (*self.sides, *(row.control for row in self.rows))):
            return None
        return on_one_revision(ours, theirs, self.repository)


@require_safe
@gzip_page
@personal
def warband_versus(request: HttpRequest) -> HttpResponse:
    asked = _Asked(request)
    context: Context = {"game": "skirmish", "section": "teams", "asked": asked}
    if asked.pair:
        context |= _grids(asked, asked.pair)
    address = f"{reverse('warband_versus')}?{asked.query}"
    return render_live(request, "skirmish/calculator/versus.html", context, address)


@require_safe
@personal
def warband_attack(request: HttpRequest) -> HttpResponse:
    """A calculator's link holds both models with their allies: too long to write out in each of a grid's cells."""
    asked = _Asked(request)
    way, unit, weapon, foe = (small_number(request.GET.get(name)) for name in ("way", "unit", "weapon", "foe"))
    if asked.pair:
        situation = asked.situation
        attacking, defending = asked.pair[:: -1 if way else 1]
        attackers, targets = (fighters(each, situation, asked.repository) for each in (attacking, defending))
        if unit < len(attackers) and foe < len(targets) and weapon < len(options := attackers[unit].options):
            target = targets[foe].fields if _share_a_pack(asked.pair) else targets[foe].typed_fields
            fields = {"attacker": attackers[unit].fields, "target": target}
            return redirect(attack_address(attacking.catalogue, fields | option_fields(options[weapon], situation)))
    return redirect(f"{reverse('warband_versus')}?{asked.query}")


def _grids(asked: _Asked, pair: tuple[Lineup, Lineup]) -> Context:
    situation, names = asked.situation, [lineup.name or _("Untitled warband") for lineup in pair]
    if names[0] == names[1] and asked.sides[0].value != asked.sides[1].value:
        names = [_("First warband"), _("Second warband")]
    sides = [_told_apart(fighters(lineup, situation, asked.repository)) for lineup in pair]
    grids = play(sides[0], sides[1], situation.activations)
    address = f"{reverse('warband_attack')}?{asked.query}"
    verdicts = [lineup.verdict for lineup in pair]
    unmodelled = [fighter.unmodelled for side in sides for fighter in side]
    unmodelled += [option.unmodelled for side in sides for fighter in side for option in fighter.options]
    is_cut = any(cell.is_cut for grid in grids for row in grid for cell in row)
    return {
        "catalogue": pair[0].catalogue,
        "activations": situation.activations,
        "grids": [
            {
                "attackers": names[way],
                "targets": names[1 - way],
                "columns": sides[1 - way],
                "is_table": len(sides[1 - way]) <= _MOST_COLUMNS,
                "rows": grid_rows(sides[way], sides[1 - way], grid, f"{address}&way={way}", bool(asked.every.value)),
            }
            for way, grid in enumerate(grids)
        ],
        "past_limit": is_cut and fault_message(Fault("cells_past_limit")),
        "drafts": list(dict.fromkeys(name for name, each in zip(names, verdicts, strict=True) if each.errors)),
        "unmodelled": all_of(list(dict.fromkeys(name for names in unmodelled for name in names))),
        "has_two_packs": not _share_a_pack(pair),
        "mixes_revisions": len({lineup.catalogue.revision for lineup in asked.opened if lineup}) > 1,
    }


def _share_a_pack(pair: tuple[Lineup, Lineup]) -> bool:
    return pair[0].catalogue.pinned == pair[1].catalogue.pinned


def _told_apart(side: list[Fighter]) -> list[Fighter]:
    names = numbered([fighter.name for fighter in side])
    return [fighter._replace(name=name) for fighter, name in zip(side, names, strict=True)]


def _row(given: dict[str, str], name: str, label: str, options: Options) -> Widget:
    control = Control(name, given.get(name, "").strip()[:20] or _usual(name), options=options)
    if control.value not in dict(options):
        control.message = FieldMessage("error", _("Choose one of the values that are offered."))
    return Widget("row", label, control, "half")


def _usual(name: str) -> str:
    return str(field.default) if (field := Situation.model_fields.get(name)) else ""


def _counts(low: int, high: int) -> Options:
    return [(str(count), str(count)) for count in range(low, high + 1)]
