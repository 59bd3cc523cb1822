"""The cheapest points that meet every goal, for each trait.

Every number of points in HP is tried. The goals then fall into groups that share no stat, and each is settled alone. A
group with one stat takes the first number of points that meets its goals. A group with more tries every number in one
stat, which splits it in turn. More is never assumed to be better.
"""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from core.odds import Budget
from rules.engine.builds import Points, figures_by_points
from rules.engine.entries import Hero, Trait
from rules.engine.solve.conflict import smallest_conflict
from rules.engine.solve.goals import Goal, GoalTable
from rules.engine.terms import MAX_POINTS, MAX_STAT_POINTS, STATS, Stat


class _Group(NamedTuple):
    """Goals that are tied by the stats that they read, once the `fixed` ones have their points."""

    stat: Stat | None  # the next to be given points
    goals: tuple[int, ...]  # those that read no further stat
    fixed: tuple[Stat, ...]
    rest: "Groups"
    takes_points: bool  # false if they could help no goal


Groups = list[_Group]


class Allocation(NamedTuple):
    """Points and a trait that meet every goal."""

    points: Points
    trait: Trait | None
    spent: int


class SpreadSolution(NamedTuple):
    builds: list[Allocation]
    conflict: list[int] | None


class SpreadQuestion(NamedTuple):
    hero: Hero
    floors: Points
    hp_percent: int
    traits: Sequence[Trait | None]  # to try, in the order that settles a tie
    goals: Sequence[Goal]


def solve_spread(wanted: SpreadQuestion, budget: Budget) -> SpreadSolution:
    """The cheapest points for each trait, the cheapest first. Raises `WorkLimit`."""
    search = _Search(wanted, budget)
    groups = search.groups(range(len(wanted.goals)))
    builds = [build for trait in wanted.traits if (build := search.cheapest(trait, groups))]
    builds.sort(key=lambda build: build.spent)
    return SpreadSolution(builds, None if builds else smallest_conflict(len(wanted.goals), search.can_meet))


class _Search:
    def __init__(self, wanted: SpreadQuestion, budget: Budget) -> None:
        self._wanted, self._budget = wanted, budget
        self._floors: dict[Stat, int] = {stat: wanted.floors.get(stat, 0) for stat in STATS}
        self._tables = [GoalTable(goal, wanted.hp_percent, budget) for goal in wanted.goals]
        self._hp_points = range(self._floors["hp"], MAX_STAT_POINTS + 1)
        # By goals, fixed figures and the trait's effect on their stat: the fewest points not yet ruled out.
        self._reached: dict[Hashable, int] = {}
        self._starts = [(trait, spent) for trait in wanted.traits for spent in self._hp_points]

    def groups(self, indexes: Sequence[int], fixed: tuple[Stat, ...] = ("hp",)) -> Groups:
        open_stats = {index: {stat for stat in self._tables[index].stats if stat not in fixed} for index in indexes}
        groups, waiting = [], list(indexes)
        while waiting:
            stats = set(open_stats[waiting[0]])
            while more := [others for others in open_stats.values() if others & stats and others - stats]:
                stats.update(*more)
            tied = [index for index in waiting if open_stats[index] & stats or open_stats[index] == stats]
            waiting = [index for index in waiting if index not in tied]
            readers = {one: [self._tables[n] for n in tied if one in open_stats[n]] for one in STATS if one in stats}
            # A stat that its goals bisect is best left for last.
            stat = max(readers, key=lambda one: sum(table.bisected != one for table in readers[one]), default=None)
            settled = tuple(index for index in tied if open_stats[index] <= {stat})
            rest = self.groups([index for index in tied if index not in settled], (*fixed, stat)) if stat else []
            takes_points = stat is not None and not all(stat in table.never_helped_by for table in readers[stat])
            groups.append(_Group(stat, settled, fixed, rest, takes_points))
        return groups

    def cheapest(self, trait: Trait | None, groups: Groups) -> Allocation | None:
        best, cap = None, MAX_POINTS
        for hp_points in self._hp_points:
            if points := self._complete(trait, hp_points, groups, cap):
                best = Allocation(points, trait, sum(points.values()))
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
        points = self._floors.copy()
        points["hp"] = hp_points
        figures: dict[Stat, int] = {"hp": figures_by_points(self._wanted.hero, "hp", trait)[hp_points]}
        added = self._settle(groups, trait, figures, cap - sum(points.values()))
        return None if added is None else {stat: spent + added.get(stat, 0) for stat, spent in points.items()}

    def _settle(self, groups: Groups, trait: Trait | None, figures: dict[Stat, int], left: int) -> Points | None:
        """The fewest points to add to the floors, if `left` are enough. It writes the figures that it tries."""
        self._budget.spend(4 + 4 * len(groups))
        if left < 0:
            return None
        added: dict[Stat, int] = {}
        for group in groups:
            if (more := self._settle_group(group, trait, figures, left)) is None:
                return None
            added |= more
            left -= sum(more.values())
        return added

    def _settle_group(self, group: _Group, trait: Trait | None, figures: dict[Stat, int], left: int) -> Points | None:
        if (stat := group.stat) is None:
            return {} if self._hold(group.goals, figures) else None
        floor, by_points = self._floors[stat], figures_by_points(self._wanted.hero, stat, trait)
        key = (group.goals, stat, by_points[-1], group.fixed, *[figures[one] for one in group.fixed])
        best: Points | None = None
        for spent in range(self._reached.get(key, floor), (MAX_STAT_POINTS if group.takes_points else floor) + 1):
            if spent - floor > left:
                break
            figures[stat] = by_points[spent]
            if not self._hold(group.goals, figures):
                self._budget.spend(3)
                if self._reached.get(key, floor) == spent:
                    self._reached[key] = spent + 1
            elif not group.rest:
                return {stat: spent - floor}
            elif (more := self._settle(group.rest, trait, figures, left - (spent - floor))) is not None:
                best = {stat: spent - floor, **more}
                left = sum(best.values()) - 1
        return best

    def _hold(self, goals: Sequence[int], figures: dict[Stat, int]) -> bool:
        return all(self._tables[goal].holds(figures) for goal in goals)
