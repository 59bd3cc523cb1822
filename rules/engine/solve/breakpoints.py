"""The nearest changes of points that alter a count, and the count over a defender's every spread of bulk."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from core.odds import Budget, WorkLimit
from rules.engine.builds import Points
from rules.engine.count import KoCount
from rules.engine.order import Place, place
from rules.engine.scenario import Side
from rules.engine.setup import Setup
from rules.engine.solve.dependence import attackers_hp_matters, favoured_by_more, relevant_stats
from rules.engine.solve.hits import HitCounter, Hits
from rules.engine.terms import ATTACKER, DEFENDER, MAX_POINTS, MAX_STAT_POINTS, SIDES, STATS, StagedStat, Stat
from rules.engine.turn import priority_of


class Breakpoint(NamedTuple):
    side: int
    stat: Stat
    by: int
    changed: Side
    result: Hits | Place


def breakpoints(count: KoCount, budget: Budget) -> Iterator[Breakpoint]:
    """For each stat that the count depends on, the nearest breakpoint each way, and after a speed tie the next.

    Raises `WorkLimit` after those that it could find.
    """
    setup = count.setup.on_budget(budget)
    if not priority_of(setup.run, setup.start(), ATTACKER, 0):  # or speed does not decide against a usual skill
        for side in SIDES:
            yield from _nearest(setup, side, "speed", _order, is_monotone=True)
    if count.cut_short:
        raise WorkLimit
    hits = HitCounter(setup).hits
    # HP comes last, since each of its figures takes a count.
    wanted = [(side, stat) for side in (DEFENDER, ATTACKER) for stat in _relevant_stats_and_hp(setup, side)]
    for side, stat in sorted(wanted, key=lambda one: one[1] == "hp"):
        is_monotone = stat != "hp" and favoured_by_more(setup, side, stat) is not None
        yield from _nearest(setup, side, stat, hits, is_monotone)


def heat_map_stat(setup: Setup) -> StagedStat | None:
    """The defender's stat that the skill meets. An effect skill and a fixed damage meet none, and have no heat map."""
    return setup.use.stats[DEFENDER] if setup.use.power else None


def heat_map(count: KoCount, budget: Budget) -> list[list[Hits]]:
    """Hits to KO, by the defender's points in `heat_map_stat`, then in HP. Raises `WorkLimit`."""
    setup, spent = count.setup.on_budget(budget), range(MAX_STAT_POINTS + 1)
    side, stat, counter = setup.sides[DEFENDER], setup.use.stats[DEFENDER], HitCounter(setup)
    # Points in another relevant stat must give way at the cap, and so differ from cell to cell.
    has_others = any(side.points.get(other) for other in relevant_stats(setup, DEFENDER) if other != stat)
    is_monotone = not has_others and favoured_by_more(setup, DEFENDER, stat) is not None

    def column(hp: int) -> list[Hits]:
        @cache
        def cell(own: int) -> Hits:
            built = heat_map_build(setup, hp, own) if has_others else side.rebuilt({"hp": hp, stat: own}, side.trait)
            return counter.hits(setup.with_side(DEFENDER, built))

        return _bisected(spent, cell) if is_monotone else [cell(own) for own in spent]

    return [list(row) for row in zip(*map(column, spent), strict=True)]


def _bisected(span: range, cell: Callable[[int], Hits]) -> list[Hits]:
    """Every cell of the span. The results must be monotone, so that equal ends mean equal cells between."""
    if cell(span[0]) == cell(span[-1]):
        return [cell(span[0])] * len(span)
    if len(span) == 2:
        return [cell(span[0]), cell(span[1])]
    middle = len(span) // 2
    return _bisected(span[: middle + 1], cell) + _bisected(span[middle:], cell)[1:]


def heat_map_build(setup: Setup, hp: int, own: int) -> Side:
    """The defender in a cell of the heat map. Points past the cap come from the relevant stats last."""
    wanted: Points = {"hp": hp, setup.use.stats[DEFENDER]: own}
    changed = _reallocated(setup.sides[DEFENDER], wanted, (), _relevant_stats_and_hp(setup, DEFENDER))
    assert changed is not None  # two stats alone cannot pass the cap
    return changed


def _reallocated(fighter: Side, wanted: Points, kept: Sequence[Stat], last: Sequence[Stat] = ()) -> Side | None:
    """The side with these points. Any past the cap come from stats not `kept`; `None` if those have too few."""
    points = {stat: fighter.points.get(stat, 0) for stat in STATS} | dict(wanted)
    givers = [stat for stat in STATS if stat not in wanted and stat not in kept]
    for stat in sorted(givers, key=lambda stat: (stat in last, stat == "speed", points[stat])):
        points[stat] -= min(points[stat], max(0, sum(points.values()) - MAX_POINTS))
    return fighter.rebuilt(points, fighter.trait) if sum(points.values()) <= MAX_POINTS else None


def _relevant_stats_and_hp(setup: Setup, side: int) -> list[Stat]:
    stats: list[Stat] = [*relevant_stats(setup, side)]
    return [*stats, "hp"] if side == DEFENDER or attackers_hp_matters(setup) else stats


def _nearest(
    setup: Setup, side: int, stat: Stat, result_of: Callable[[Setup], Hits | Place], is_monotone: bool
) -> Iterator[Breakpoint]:
    fighter, now = setup.sides[side], result_of(setup)
    spent = fighter.points.get(stat, 0)

    def result(tried: int) -> Hits | Place:
        return result_of(setup.with_side(side, fighter.rebuilt({**fighter.points, stat: tried}, fighter.trait)))

    def first_other(tries: range, than: Hits | Place) -> int | None:
        def differs(tried: int) -> bool:
            return result(tried) != than

        if is_monotone:
            return tries[bisect_left(tries[:-1], True, key=differs)] if tries and differs(tries[-1]) else None
        return next(filter(differs, tries), None)

    for tries in (range(spent + 1, MAX_STAT_POINTS + 1), range(spent - 1, -1, -1)):
        nearest = first_other(tries, now)
        while nearest is not None and (
            changed := _reallocated(fighter, {stat: nearest}, _relevant_stats_and_hp(setup, side))
        ):
            found = result_of(setup.with_side(side, changed))
            yield Breakpoint(side, stat, nearest - spent, changed, found)
            nearest = first_other(tries[tries.index(nearest) + 1 :], found) if found == "tie" else None


def _order(setup: Setup) -> Place:
    speed, foe_speed = setup.stats_in_play(setup.start(), "speed")
    return place(0, speed, 0, foe_speed)
