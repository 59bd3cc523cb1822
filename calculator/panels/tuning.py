"""Breakpoints and the heat map: how a change of points would alter the chosen skill's result."""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.odds import Budget, WorkLimit
from core.pages.links import encode
from core.pages.responses import Context
from core.wording.numbers import all_of, signed, span
from rules.display.labels import hp_field
from rules.display.links import PREFIXES
from rules.engine.count import KoCount
from rules.engine.explain import may_be_cancelled
from rules.engine.scenario import Side
from rules.engine.solve.breakpoints import Breakpoint, breakpoints, heat_map, heat_map_build, heat_map_stat
from rules.engine.solve.hits import Hits
from rules.engine.terms import DEFENDER, MAX_STAT_POINTS, STATS, Stat
from rules.wording.damage import hits_text
from rules.wording.terms import stat_name

# The breakpoints' work limit is low, as every page update pays for them. Few duels need a fifth of it.
_BREAKPOINT_STEPS = 400_000
_SIZE, _SHADES = MAX_STAT_POINTS + 1, 7


class Tuning:
    def __init__(self, count: KoCount, prefixes: tuple[str, ...], names: tuple[str, ...]) -> None:
        """`prefixes` and `names` are in the count's order, with the skill's user first."""
        if names[0] == names[1]:  # in a mirror match, use the editors' headings, whichever side strikes
            roles = dict(zip(PREFIXES, (_("%(hero)s (attacker)"), _("%(hero)s (defender)")), strict=True))
            names = tuple(roles[prefix] % {"hero": names[0]} for prefix in prefixes)
        self._count, self._prefixes, self._names = count, prefixes, names

    def breakpoints(self, budget: Budget) -> Context:
        found, is_complete = [], False
        with suppress(WorkLimit), budget.lend(_BREAKPOINT_STEPS) as share:
            for breakpoint_ in breakpoints(self._count, share):
                found.append(breakpoint_)
            is_complete = True
        found.sort(key=lambda each: (each.by < 0, abs(each.by)))
        headline = next((each for each in found if not _is_tie_before_overtaking(each, found)), None)
        return {
            "rows": [self._row(each) for each in found],
            "headline": headline and self._row(headline),
            "is_complete": is_complete,
            "target": self._names[DEFENDER],
            "has_heat_map": heat_map_stat(self._count.setup) is not None,
        }

    def heat_map(self, budget: Budget) -> Context | None:
        setup = self._count.setup
        if (stat := heat_map_stat(setup)) is None:
            return None
        try:
            grid = heat_map(self._count, budget)
        except WorkLimit:
            return {"too_complex": True}
        points = setup.sides[DEFENDER].points
        cheapest: dict[Hits, tuple[int, int]] = {}
        for hp, own in sorted(((hp, own) for hp in range(_SIZE) for own in range(_SIZE)), key=sum):
            cheapest.setdefault(grid[own][hp], (hp, own))
        bands = sorted(cheapest, key=lambda hits: [1000 if count is None else count for count in hits])
        shades = {hits: index * (_SHADES - 1) // max(1, len(bands) - 1) for index, hits in enumerate(bands)}
        legend = []
        for hits in bands:
            hp, own = cheapest[hits]
            changed = self._defender_with(hp, own)
            legend.append(
                {
                    "shade": shades[hits],
                    "hits": hits_text(*hits, may_be_cancelled(self._count)),
                    "build": f"{hp} {stat_name('hp')} / {own} {stat_name(stat)}",
                    "note": self._reduction_note(DEFENDER, changed, "hp", stat),
                    "set": self._button_fields(DEFENDER, changed),
                }
            )
        return {
            "runs": [(x, y, length, shades[hits]) for x, y, length, hits in _runs(grid)],
            "labels": list(_labels(grid)),
            "legend": legend,
            "here": (points.get("hp", 0), MAX_STAT_POINTS - points.get(stat, 0)),
            "stat": stat_name(stat),
            "presses": json.dumps(self._click_fields(stat), separators=(",", ":")),
            "at_risk": all_of(self._reduced_stats(DEFENDER, self._defender_with(_SIZE - 1, _SIZE - 1), "hp", stat)),
        }

    def _click_fields(self, stat: Stat) -> Context:
        """Return the fields that a click on the heat map sets: by column, by row, and by column + row.

        calculator.js combines the three.
        """
        prefix, others = self._prefixes[DEFENDER], [other for other in STATS if other not in ("hp", stat)]
        by_sum = []
        for total in range(2 * _SIZE - 1):
            changed = self._defender_with(total // 2, total - total // 2)
            fields = encode((f"{prefix}.points.{other}", changed.points[other]) for other in others)
            taken = self._reduced_stats(DEFENDER, changed, "hp", stat)
            by_sum.append((fields, _("Points were taken from %(stats)s.") % {"stats": all_of(taken)} if taken else ""))
        return {
            "across": [
                encode([(f"{prefix}.points.hp", hp), (f"{prefix}.hp", hp_field(self._defender_with(hp, 0)))])
                for hp in range(_SIZE)
            ],
            "up": [encode([(f"{prefix}.points.{stat}", own)]) for own in range(_SIZE)],
            "bySum": by_sum,
        }

    def _defender_with(self, hp: int, own: int) -> Side:
        return heat_map_build(self._count.setup, hp, own)

    def _row(self, found: Breakpoint) -> Context:
        count, points = self._count, found.changed.points[found.stat]
        if not isinstance(found.result, str):
            in_turns = may_be_cancelled(count)
            about, result = (
                str(found.stat),
                f"{hits_text(count.possible, count.guaranteed, in_turns)} → {hits_text(*found.result, in_turns)}",
            )
        elif found.result == "tie":
            about, result = "tie", _("Speed tie")
        else:  # `found.result` is the attacker's place, but the row speaks of the hero whose points change
            is_first = (found.result == "first") != (found.side == DEFENDER)
            about, result = "order", _("Moves first") if is_first else _("Moves second")
        return {
            "id": f"{self._prefixes[found.side]}-{about}-{'more' if found.by > 0 else 'less'}",
            "hero": self._names[found.side],
            "change": f"{signed(found.by)} {stat_name(found.stat)}",
            "points": ngettext("%(points)s point", "%(points)s points", points) % {"points": points},
            "note": self._reduction_note(found.side, found.changed, found.stat),
            "result": result,
            "set": self._button_fields(found.side, found.changed),
        }

    def _reduction_note(self, side: int, changed: Side, *chosen: Stat) -> str:
        stats = self._reduced_stats(side, changed, *chosen)
        return _("taken from %(stats)s") % {"stats": all_of(stats)} if stats else ""

    def _reduced_stats(self, side: int, changed: Side, *chosen: Stat) -> list[str]:
        """Name the stats, other than those `chosen`, that lose points to keep the build under the cap."""
        before = self._count.setup.sides[side].points
        return [stat_name(stat) for stat in STATS if stat not in chosen and changed.points[stat] < before.get(stat, 0)]

    def _button_fields(self, side: int, changed: Side) -> str:
        """Return only the points that change, so that the rest of the example's build does not count as chosen."""
        prefix, before = self._prefixes[side], self._count.setup.sides[side].points
        points = {f"{prefix}.points.{stat}": now for stat, now in changed.points.items() if now != before.get(stat, 0)}
        hp = {f"{prefix}.hp": hp_field(changed)} if changed.stats["hp"] != self._count.setup.max_hp[side] else {}
        return encode([*points.items(), *hp.items()])


def _is_tie_before_overtaking(each: Breakpoint, found: list[Breakpoint]) -> bool:
    return each.result == "tie" and any(
        other.result in ("first", "second") and other.side == each.side and other.by * each.by > 0 for other in found
    )


def _runs(grid: list[list[Hits]]) -> Iterator[tuple[int, int, int, Hits]]:
    """Merge the neighbours in a row that have the same hits into one rectangle. The top row has the most points."""
    for y, row in enumerate(reversed(grid)):
        x = 0
        for hits, cells in groupby(row):
            length = len(list(cells))
            yield x, y, length, hits
            x += length


def _labels(grid: list[list[Hits]]) -> Iterator[tuple[str, str, str]]:
    """Yield a label for each band of hits that covers at least two cells of the diagonal."""
    start = 0
    for (fewest, most), cells in groupby(grid[place][place] for place in range(_SIZE)):
        length = len(list(cells))
        text = "∞" if fewest is None else f"{fewest}+" if most is None else span(fewest, most)
        if length > 1:
            yield f"{start + length / 2:.1f}", f"{_SIZE - start - length / 2:.1f}", text
        start += length
