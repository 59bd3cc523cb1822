"""The cheapest points that meet every goal, for each trait.

Once the points in HP are fixed, each other stat can be settled alone. So every number of points in HP is tried, and for
each stat the first number that meets its goals: more is never assumed to be better.
"""

from collections.abc import Sequence
from typing import NamedTuple

from core.odds import Budget
from rules.engine.builds import Points, every_figure, figures_by_points
from rules.engine.entries import Hero, Trait
from rules.engine.solve.conflict import smallest_conflict
from rules.engine.solve.goals import Goal, GoalTable
from rules.engine.terms import MAX_POINTS, MAX_STAT_POINTS, STATS, Stat

Groups = list[tuple[Stat | None, tuple[int, ...]]]  # goals by their stat


class Build(NamedTuple):
    points: Points
    trait: Trait | None
    spent: int


class Spreads(NamedTuple):
    builds: list[Build]
    conflict: list[int] | None


class Wanted(NamedTuple):
    hero: Hero
    floors: Points
    hp_percent: int
    traits: Sequence[Trait | None]  # to try, in the order that settles a tie
    goals: Sequence[Goal]


def solve_spread(wanted: Wanted, budget: Budget) -> Spreads:
    """Cheapest first. Raises `WorkLimit`."""
    search = _Search(wanted, budget)
    groups = search.groups(range(len(wanted.goals)))
    builds = [build for trait in wanted.traits if (build := search.cheapest(trait, groups))]
    builds.sort(key=lambda build: build.spent)
    return Spreads(builds, None if builds else smallest_conflict(len(wanted.goals), search.can_meet))


class _Search:
    def __init__(self, wanted: Wanted, budget: Budget) -> None:
        self._wanted, self._budget = wanted, budget
        self._floors: dict[Stat, int] = {stat: wanted.floors.get(stat, 0) for stat in STATS}
        self._tables = [
            GoalTable(goal, wanted.hp_percent, every_figure(wanted.hero, goal.stat) if goal.stat else range(1), budget)
            for goal in wanted.goals
        ]
        self._hp_points = range(self._floors["hp"], MAX_STAT_POINTS + 1)
        # By goals, max HP and the trait's effect on their stat: the fewest points not yet ruled out.
        self._reached: dict[tuple[tuple[int, ...], int, int], int] = {}
        self._starts = [(trait, spent) for trait in wanted.traits for spent in self._hp_points]

    def groups(self, indexes: Sequence[int]) -> Groups:
        stats = dict.fromkeys(self._wanted.goals[index].stat for index in indexes)
        return [(stat, tuple(index for index in indexes if self._wanted.goals[index].stat == stat)) for stat in stats]

    def cheapest(self, trait: Trait | None, groups: Groups) -> Build | None:
        best, cap = None, MAX_POINTS
        for hp_points in self._hp_points:
            if points := self._complete(trait, hp_points, groups, cap):
                best = Build(points, trait, sum(points.values()))
                cap = best.spent - 1  # so that of equal spreads, the one with the fewest points in HP stays
        return best

    def can_meet(self, indexes: Sequence[int]) -> bool:
        groups = self.groups(indexes)
        for place, (trait, hp_points) in enumerate(self._starts):
            if self._complete(trait, hp_points, groups, MAX_POINTS):
                self._starts.insert(0, self._starts.pop(place))  # it is likely to suit the next set of goals too
                return True
        return False

    def _complete(self, trait: Trait | None, hp_points: int, groups: Groups, cap: int) -> dict[Stat, int] | None:
        """The cheapest points with so many in HP, if they come to `cap` at most."""
        hero, points = self._wanted.hero, self._floors.copy()
        points["hp"] = hp_points
        max_hp, left = figures_by_points(hero, "hp", trait)[hp_points], cap - sum(points.values())
        self._budget.spend(4 + 4 * len(groups))
        for stat, goals in groups if left >= 0 else ():
            floor, figures = (points[stat], figures_by_points(hero, stat, trait)) if stat else (0, (0,))
            key, most = (goals, max_hp, figures[-1]), min(len(figures) - 1, floor + left)
            spent = self._reached.get(key, floor)
            while spent <= most and not all(self._tables[goal].holds(max_hp, figures[spent]) for goal in goals):
                self._budget.spend(3)
                spent += 1
            self._reached[key] = spent
            if spent > most:
                return None
            if stat:
                points[stat], left = spent, left - (spent - floor)
        return points if left >= 0 else None
