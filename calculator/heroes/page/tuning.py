"""Breakpoints and the heat map, for the chosen skill."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _

from rules.heroes.count import Count
from rules.heroes.scenario import Side
from rules.heroes.solve.breakpoints import Breakpoint, Hits, breakpoints, heat_map, respent
from rules.heroes.terms import ATTACKER, DEFENDER, MAX_STAT_POINTS, STATS
from rules.odds import Budget, WorkLimit
from rules.page.build import build_changes
from rules.page.link import encode
from rules.wording.numbers import all_of, signed
from rules.wording.terms import stat_name
from rules.wording.verdict import hits_text

Context = dict[str, Any]

# Every update of the page pays for the breakpoints.
_BREAKPOINT_STEPS = 60_000
_SIZE, _SHADES = MAX_STAT_POINTS + 1, 7


class Tuning:
    def __init__(self, count: Count, prefixes: tuple[str, ...], names: tuple[str, ...]) -> None:
        """`prefixes` and `names` are by the count's sides."""
        self._count, self._prefixes, self._names = count, prefixes, names

    def breakpoints(self, budget: Budget) -> Context:
        found, is_whole = [], False
        with suppress(WorkLimit), budget.lend(_BREAKPOINT_STEPS) as share:
            for breakpoint_ in breakpoints(self._count, share):
                found.append(breakpoint_)
            is_whole = True
        found.sort(key=lambda one: (one.by < 0, abs(one.by)))
        return {"rows": [self._row(one) for one in found], "is_whole": is_whole}

    def heat_map(self, budget: Budget) -> Context:
        try:
            grid = heat_map(self._count, budget)
        except WorkLimit:
            return {"too_complex": True}
        duel = self._count.duel
        stat, points = duel.index.stats_met[DEFENDER], duel.sides[DEFENDER].points
        cheapest: dict[Hits, tuple[int, int]] = {}
        for hp, own in sorted(((hp, own) for hp in range(_SIZE) for own in range(_SIZE)), key=sum):
            cheapest.setdefault(grid[own][hp], (hp, own))
        bands = sorted(cheapest, key=lambda hits: [1000 if count is None else count for count in hits])
        shades = {hits: index * (_SHADES - 1) // max(1, len(bands) - 1) for index, hits in enumerate(bands)}
        legend = []
        for hits in bands:
            hp, own = cheapest[hits]
            changed = respent(duel, DEFENDER, {"hp": hp, stat: own})
            build = f"{hp} {stat_name('hp')} / {own} {stat_name(stat)}"
            legend.append(
                {
                    "shade": shades[hits],
                    "hits": hits_text(*hits),
                    "build": build,
                    "set": changed and self._set(DEFENDER, changed),
                }
            )
        return {
            "runs": [(x, y, length, shades[hits]) for x, y, length, hits in _runs(grid)],
            "labels": list(_labels(grid)),
            "legend": legend,
            "here": (points.get("hp", 0), MAX_STAT_POINTS - points.get(stat, 0)),
            "stat": stat_name(stat),
            "fields": " ".join(f"{self._prefixes[DEFENDER]}-points-{name}" for name in ("hp", stat)),
        }

    def _row(self, found: Breakpoint) -> Context:
        count, before = self._count, self._count.duel.sides[found.side]
        if isinstance(found.result, str):
            first = self._names[ATTACKER if found.result == "first" else DEFENDER]
            result = _("Speed tie") if found.result == "tie" else _("%(hero)s first") % {"hero": first}
        else:
            result = f"{hits_text(count.possible, count.guaranteed)} → {hits_text(*found.result)}"
        given_up = [
            stat_name(s) for s in STATS if s != found.stat and found.changed.points[s] < before.points.get(s, 0)
        ]
        about = "order" if isinstance(found.result, str) else found.stat  # a skill may strike with speed
        return {
            "id": f"{self._prefixes[found.side]}-{about}-{'more' if found.by > 0 else 'less'}",
            "hero": self._names[found.side],
            "change": f"{signed(found.by)} {stat_name(found.stat)}",
            "note": given_up and _("taken from %(stats)s") % {"stats": all_of(given_up)},
            "result": result,
            "set": self._set(found.side, found.changed),
        }

    def _set(self, side: int, changed: Side) -> str:
        prefix = self._prefixes[side]
        hp = {f"{prefix}.hp": str(changed.hp) if changed.hp < changed.stats["hp"] else ""}
        moves_hp = changed.stats["hp"] != self._count.duel.max_hp[side]
        return encode((build_changes(prefix, changed.points, changed.trait) | (hp if moves_hp else {})).items())


def _runs(grid: list[list[Hits]]) -> Iterator[tuple[int, int, int, Hits]]:
    """Neighbours in a row with the same hits, as one rectangle. The most points are at the top."""
    for y, row in enumerate(reversed(grid)):
        x = 0
        for hits, cells in groupby(row):
            length = len(list(cells))
            yield x, y, length, hits
            x += length


def _labels(grid: list[list[Hits]]) -> Iterator[tuple[str, str, str]]:
    """The hits of each band that the diagonal crosses for long enough to hold them."""
    start = 0
    for (fewest, most), cells in groupby(grid[place][place] for place in range(_SIZE)):
        length = len(list(cells))
        text = (
            "∞"
            if fewest is None
            else f"{fewest}+"
            if most is None
            else str(most)
            if fewest == most
            else f"{fewest}–{most}"
        )
        if length > 1:
            yield f"{start + length / 2:.1f}", f"{_SIZE - start - length / 2:.1f}", text
        start += length
