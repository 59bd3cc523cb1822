"""A grid's rows as the page shows them."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from core.wording.names import name_of
from core.wording.numbers import chance_percent, decimal
from skirmish.matchups.grid import Cell, Grid
from skirmish.matchups.sides import Fighter, Option

Row = dict[str, Any]

_SHADES = 4


def grid_rows(
    attackers: Sequence[Fighter], targets: Sequence[Fighter], grid: Grid, address: str, with_every_weapon: bool
) -> list[Row]:
    """One for each unit, with its best weapon in each cell; or else one for each of its weapons."""
    rows = []
    for unit, (fighter, cells) in enumerate(zip(attackers, grid, strict=True)):
        names = [_weapon_name(option) for option in fighter.options]
        for place in range(len(names)) if with_every_weapon and names else (None,):
            row: Row = {"fighter": fighter, "weapon": "" if place is None else names[place]}
            options = fighter.options if place is None else [fighter.options[place]]
            if any(option.attack for option in options):
                row["cells"] = [
                    _cell(cell, place, fighter, target, names, f"{address}&unit={unit}&foe={foe}")
                    for foe, (cell, target) in enumerate(zip(cells, targets, strict=True))
                ]
            else:
                row["idle"] = _why_idle(options)
            rows.append(row)
    return rows


def _cell(cell: Cell, place: int | None, fighter: Fighter, target: Fighter, names: list[str], address: str) -> Row:
    shown = next(each for each in (place, cell.best, *cell.odds) if each is not None)
    row: Row = {"address": f"{address}&weapon={shown}", "foe": target.name}
    row["weapon"] = names[shown] if place is None else ""
    if (odds := cell.odds[shown]) is None:
        return row
    worth = odds.for_caps(fighter.cost)
    return row | {
        "removal": chance_percent(odds.removal),
        "shade": min(_SHADES, int(odds.removal * (_SHADES + 1))),
        "worth": "" if worth is None else decimal(round(worth * 10), 10),
        "is_partial": place is None and cell.is_cut,
        "is_unmodelled": bool(fighter.unmodelled or target.unmodelled or fighter.options[shown].unmodelled),
        "is_best": place == cell.best and len(cell.odds) > 1,
    }


def _weapon_name(option: Option) -> str:
    return " + ".join(name_of(card) for card in (option.armed.weapon, option.armed.mod) if card)


def _why_idle(options: Sequence[Option]) -> str:
    if not options:
        return _("It has no weapon.")
    if any(option.idle == "out_of_range" for option in options):
        return _("It cannot attack at long range.")
    return _("It lacks the skill to attack.")
