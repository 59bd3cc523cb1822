"""The nearest changes of points that alter a count, and the count over a defender's every spread of bulk."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.heroes.builds import Points
from rules.heroes.count import Count
from rules.heroes.damage import stat_in_play
from rules.heroes.duel import Duel
from rules.heroes.order import Place, place
from rules.heroes.scenario import Side
from rules.heroes.solve.dependence import attackers_hp_matters, more_damage_never_helps
from rules.heroes.terms import ATTACKER, DEFENDER, MAX_POINTS, MAX_STAT_POINTS, SIDES, STATS, Stat
from rules.odds import Budget, WorkLimit

Hits = tuple[int | None, int | None]  # to a possible KO, and to a sure one


class Breakpoint(NamedTuple):
    side: int
    stat: Stat
    by: int
    changed: Side
    result: Hits | Place


def breakpoints(count: Count, budget: Budget) -> Iterator[Breakpoint]:
    """For each stat that has a say, the nearest each way. Raises `WorkLimit` after those that it could find."""
    duel = count.duel.on_budget(budget)
    if not duel.skill.priority:  # or speed does not decide against a usual skill
        for side in SIDES:
            yield from _nearest(duel, side, "speed", _order, is_monotone=True)
    for side in (DEFENDER, ATTACKER):
        for stat in _stats_with_a_say(duel, side):
            yield from _nearest(duel, side, stat, _hits, stat != "hp" and more_damage_never_helps(duel))


def heat_map(count: Count, budget: Budget) -> list[list[Hits]]:
    """For an attack: by the defender's points in the stat that it meets, then in HP. Raises `WorkLimit`."""
    duel, spent = count.duel.on_budget(budget), range(MAX_STAT_POINTS + 1)
    side, stat = duel.sides[DEFENDER], duel.index.stats_met[DEFENDER]
    return [
        [_hits(duel.with_side(DEFENDER, side.rebuilt({"hp": hp, stat: own}, side.trait))) for hp in spent]
        for own in spent
    ]


def respent(duel: Duel, side: int, wanted: Points) -> Side | None:
    """With these points, and any past the cap taken from stats that have no say. `None` if they have too few."""
    fighter = duel.sides[side]
    points = {stat: fighter.points.get(stat, 0) for stat in STATS} | dict(wanted)
    kept = (*wanted, *_stats_with_a_say(duel, side))
    for stat in sorted((stat for stat in STATS if stat not in kept), key=lambda stat: (stat == "speed", points[stat])):
        points[stat] -= min(points[stat], max(0, sum(points.values()) - MAX_POINTS))
    return fighter.rebuilt(points, fighter.trait) if sum(points.values()) <= MAX_POINTS else None


def _stats_with_a_say(duel: Duel, side: int) -> list[Stat]:
    stats: list[Stat] = [duel.index.stats_met[side]] if duel.index.power else []
    return [*stats, "hp"] if side == DEFENDER or attackers_hp_matters(duel) else stats


def _nearest(
    duel: Duel, side: int, stat: Stat, result_of: Callable[[Duel], Hits | Place], is_monotone: bool
) -> Iterator[Breakpoint]:
    fighter, now = duel.sides[side], result_of(duel)
    spent = fighter.points.get(stat, 0)

    def differs(tried: int) -> bool:
        return result_of(duel.with_side(side, fighter.rebuilt({**fighter.points, stat: tried}, fighter.trait))) != now

    for tries in (range(spent + 1, MAX_STAT_POINTS + 1), range(spent - 1, -1, -1)):
        if is_monotone:
            nearest = tries[bisect_left(tries[:-1], True, key=differs)] if tries and differs(tries[-1]) else None
        else:
            nearest = next(filter(differs, tries), None)
        if nearest is not None and (changed := respent(duel, side, {stat: nearest})):
            yield Breakpoint(side, stat, nearest - spent, changed, result_of(duel.with_side(side, changed)))


def _hits(duel: Duel) -> Hits:
    count = Count.of(duel).finish()
    if count.cut_short:
        raise WorkLimit
    return count.possible, count.guaranteed


def _order(duel: Duel) -> Place:
    branch = duel.opening()
    return place(0, stat_in_play(duel, branch, ATTACKER, "speed"), 0, stat_in_play(duel, branch, DEFENDER, "speed"))
