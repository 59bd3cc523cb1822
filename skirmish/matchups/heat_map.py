"""A grid as its page shows it: one figure in a cell, the details behind it, and the mean of each row and column."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from django.utils.translation import gettext as _

from core.pages.responses import Context
from core.wording.numbers import chance_percent, decimal, percent, whole_percent
from skirmish.matchups.grid import Grid, MatchupCell
from skirmish.matchups.units import MatchupUnit, MatchupWeapon
from skirmish.warbands.profiles import carried_name

_SHADES = 5


class Heat(NamedTuple):
    """A chance of removal in the map."""

    chance: Fraction | None  # `None` past the work limit
    is_inexact: bool = False

    @property
    def text(self) -> str:
        if self.chance is None:
            return "?"
        figure = int(100 * self.chance) if self.chance in (0, 1) else whole_percent(float(self.chance))
        return percent(figure) + "*" * self.is_inexact

    @property
    def shade(self) -> int:
        return min(_SHADES - 1, int((self.chance or 0) * _SHADES))


def heat_map(
    attackers: Sequence[MatchupUnit], targets: Sequence[MatchupUnit], grid: Grid, address: str, with_every_weapon: bool
) -> Context:
    """Return a row for each unit, with its best weapon in each cell, or else a row for each weapon."""
    rows, best = [], []
    for index, (unit, cells) in enumerate(zip(attackers, grid, strict=True)):
        pairs = list(zip(cells, targets, strict=True))
        best.append([_heat(unit, target, cell, None) for cell, target in pairs])
        for place in range(len(unit.weapons)) if with_every_weapon and unit.weapons else (None,):
            row: Context = {"unit": unit, "weapon": "" if place is None else carried_name(unit.weapons[place].carried)}
            weapons = unit.weapons if place is None else [unit.weapons[place]]
            if any(weapon.attack for weapon in weapons):
                row["cells"] = [
                    _cell(unit, target, cell, place, f"{address}&unit={index}&foe={foe}")
                    for foe, (cell, target) in enumerate(pairs)
                ]
                row["mean"] = _mean(cell["heat"] for cell in row["cells"])
            else:
                row["idle"] = _why_idle(weapons)
            rows.append(row)
    return {
        "rows": rows,
        "column_means": [_mean(column) for column in zip(*best, strict=True)],
        "mean": _mean(heat for row in best for heat in row),
    }


def _heat(unit: MatchupUnit, target: MatchupUnit, cell: MatchupCell, place: int | None) -> Heat:
    """Return the odds of one weapon, or with no `place` those of the best. A unit that cannot attack removes nobody."""
    if not cell.odds:
        return Heat(Fraction(0))
    shown = cell.best if place is None else place
    if shown is None or (odds := cell.odds[shown]) is None:
        return Heat(None)
    is_unmodelled = bool(unit.unmodelled or target.unmodelled or unit.weapons[shown].unmodelled)
    return Heat(odds.removal, is_unmodelled or (place is None and cell.is_cut))


def _mean(heats: Iterable[Heat]) -> Heat:
    heats = list(heats)
    if not (known := [heat.chance for heat in heats if heat.chance is not None]):
        return Heat(None)
    return Heat(sum(known, Fraction(0)) / len(known), len(known) < len(heats) or any(heat.is_inexact for heat in heats))


def _cell(unit: MatchupUnit, target: MatchupUnit, cell: MatchupCell, place: int | None, address: str) -> Context:
    places = sorted(cell.odds, key=lambda each: each != cell.best) if place is None else [place]
    weapons = []
    for each in places:
        carried, heat, odds = unit.weapons[each].carried, _heat(unit, target, cell, each), cell.odds[each]
        worth = odds and odds.for_caps(unit.cost)
        weapons.append(
            {
                "carried": carried,
                "address": f"{address}&weapon={each}",
                "removal": odds and chance_percent(odds.removal) + "*" * heat.is_inexact,
                "worth": "" if worth is None else decimal(round(worth * 10), 10),
                "is_best": each == cell.best and len(cell.odds) > 1,
            }
        )
    return {"foe": target, "heat": _heat(unit, target, cell, place), "weapons": weapons}


def _why_idle(weapons: Sequence[MatchupWeapon]) -> str:
    if not weapons:
        return _("It has no weapon.")
    if any(weapon.idle == "out_of_range" for weapon in weapons):
        return _("It cannot attack at long range.")
    return _("It lacks the skill to attack.")
