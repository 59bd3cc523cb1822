"""Every build of a foe that fits all that was seen of it. A set of points is an integer with a bit for each number."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from core.odds import Budget, WorkLimit
from rules.engine.builds import every_figure, figures_by_points
from rules.engine.entries import Hero, Item, Trait
from rules.engine.solve.conflict import smallest_conflict
from rules.engine.solve.evidence import Evidence, StateEvidence
from rules.engine.solve.history import Situation, possible_states
from rules.engine.solve.observation import Cause, Figure, Observation
from rules.engine.terms import DEFENDER, MAX_POINTS, MAX_STAT_POINTS, STATS, Stat

MAX_OBSERVATIONS = 12
_ANY = (2 << MAX_STAT_POINTS) - 1

Sets = tuple[int, ...]  # by stat


class Candidate(NamedTuple):
    """Any of these items, with any of these traits and any of these points that keep within the cap, fits."""

    items: list[Item | None]
    traits: list[Trait | None]
    points: Sets


class Ignored(NamedTuple):
    """An observation that rules nothing out for these items."""

    observation: int
    cause: Cause
    items: list[Item | None]


class Revealed(NamedTuple):
    candidates: list[Candidate]  # no build is in two of them
    points: Sets  # all that some candidate can have
    stats: dict[Stat, tuple[int, int]]  # the least and the greatest built figure
    conflict: list[int] | None
    reach: tuple[int, int] | None  # if the conflict is one hit: the least and the greatest that it could have shown
    ignored: list[Ignored]  # for the items that remain possible


def reveal(
    hero: Hero,
    items: Sequence[Item | None],
    traits: Sequence[Trait | None],
    observations: Sequence[Observation],
    budget: Budget,
) -> Revealed:
    """Find the hero's builds that fit every observation. Raises `WorkLimit`."""
    search = _Search(hero, items, traits, observations, budget)
    by_points: dict[Hashable, Candidate] = {}
    possible, figures = [0] * len(STATS), {stat: set[int]() for stat in STATS}
    for alike_items, evidence in search.item_groups:
        by_sets: dict[Sets, list[int]] = {}
        for alike_traits in search.trait_groups:
            hp_by_rest: dict[Sets, int] = {}
            for hp_points, rest in search.rows(evidence, traits[alike_traits[0]], range(len(observations))):
                hp_by_rest[rest] = hp_by_rest.get(rest, 0) | 1 << hp_points
            for rest, hp_set in hp_by_rest.items():
                by_sets.setdefault(_within_the_cap((hp_set, *rest)), []).extend(alike_traits)
        for sets, indexes in by_sets.items():
            budget.spend(60 + len(indexes))
            indexes.sort()
            by_points.setdefault((sets, *indexes), Candidate([], [traits[i] for i in indexes], sets)).items.extend(
                alike_items
            )
    for candidate in by_points.values():
        possible = [known | more for known, more in zip(possible, candidate.points, strict=True)]
        for stat, spent in zip(STATS, candidate.points, strict=True):
            for by_spent in {figures_by_points(hero, stat, trait) for trait in candidate.traits}:
                figures[stat] |= {by_spent[fewest(spent)], by_spent[spent.bit_length() - 1]}
    conflict = None if by_points else smallest_conflict(len(observations), search.can_fit)
    stats = {stat: (min(found), max(found)) for stat, found in figures.items() if found}
    reach = None
    if conflict and len(conflict) == 1:
        culprit = observations[conflict[0]]
        # A KO from an unknown HP can show any small figure, which would be slow to find and tell nothing.
        if isinstance(culprit.seen, Figure) and (DEFENDER not in culprit.unknowns.hp or culprit.ko is False):
            with suppress(WorkLimit):  # the answer stands without it
                reach = search.reach(conflict[0], culprit.seen)
    remaining = {id(item) for candidate in by_points.values() for item in candidate.items}
    ignored = [one._replace(items=[item for item in one.items if id(item) in remaining]) for one in search.ignored]
    return Revealed(
        list(by_points.values()), tuple(possible), stats, conflict, reach, [one for one in ignored if one.items]
    )


def fewest(points: int) -> int:
    return (points & -points).bit_length() - 1


def ranges(points: int) -> list[tuple[int, int]]:
    """The runs of numbers in a set of points: 0b1101 is 0, and 2 to 3."""
    found = []
    while points:
        low = fewest(points)
        length = fewest(~(points >> low))
        found.append((low, low + length - 1))
        points = points >> low + length << low + length
    return found


def _within_the_cap(sets: Sets) -> Sets:
    """The sets without the points that leave too few for the other stats."""
    left = MAX_POINTS - sum(map(fewest, sets))
    return tuple(points & (2 << fewest(points) + left) - 1 for points in sets)


def _in_each_state(observation: Observation, states: list[Situation], budget: Budget) -> list[StateEvidence] | Cause:
    made = []
    for state in states:
        made.append(StateEvidence(observation, state, budget))
        if obstacle := made[-1].obstacle:
            return obstacle
    return made


class _PointsAndFigures:
    """Converts sets of a stat's points under a trait to sets of its figures, as `Evidence` has them, and back."""

    def __init__(self, figures: tuple[int, ...], least: int) -> None:
        self._bits = [1 << figure - least for figure in figures]
        self.figures, self.points = lru_cache(None)(self._figures), lru_cache(None)(self._points)

    def _figures(self, points: int) -> int:
        return sum({bit for spent, bit in enumerate(self._bits) if points >> spent & 1})

    def _points(self, figures: int) -> int:
        return sum([1 << spent for spent, bit in enumerate(self._bits) if figures & bit])


class _Search:
    def __init__(
        self,
        hero: Hero,
        items: Sequence[Item | None],
        traits: Sequence[Trait | None],
        observations: Sequence[Observation],
        budget: Budget,
    ) -> None:
        self._hero, self._traits, self._budget = hero, traits, budget
        self._stats = [observation.stat for observation in observations]
        self._converters: dict[Hashable, _PointsAndFigures] = {}
        # An observation is tried only on the figures that those before it left, so the costliest come last.
        self._costs = [
            (max(one.scenario.skill.strikes) > 1, len(one.unknowns.hp), -one.bar.amount / one.bar.out_of)
            for one in observations
        ]
        shared_states: dict[Hashable, StateEvidence] = {}
        shared: dict[Hashable, Evidence] = {}
        alike_items: dict[tuple[Evidence, ...], list[Item | None]] = {}
        ignored: dict[tuple[int, Cause], list[Item | None]] = {}
        for item in items:
            of_item = []
            for index, states in enumerate(possible_states(observations, item, budget)):
                made = states if isinstance(states, str) else _in_each_state(observations[index], states, budget)
                if isinstance(made, str):
                    ignored.setdefault((index, made), []).append(item)
                    of_item.append(shared.setdefault(made, Evidence((), budget, made)))
                else:
                    distinct = tuple(dict.fromkeys(shared_states.setdefault((index, one.key), one) for one in made))
                    of_item.append(shared.setdefault(distinct, Evidence(distinct, budget)))
            alike_items.setdefault(tuple(of_item), []).append(item)
        self.ignored = [Ignored(*key, ignored[key]) for key in sorted(ignored)]
        self.item_groups = [(alike, evidence) for evidence, alike in alike_items.items()]
        alike_traits: dict[Hashable, list[int]] = {}
        for index, trait in enumerate(traits):
            key = tuple(figures_by_points(hero, stat, trait) for stat in STATS if stat == "hp" or stat in self._stats)
            alike_traits.setdefault(key, []).append(index)
        self.trait_groups = list(alike_traits.values())

    def rows(
        self, evidence: Sequence[Evidence], trait: Trait | None, indexes: Sequence[int]
    ) -> Iterator[tuple[int, Sets]]:
        """Each number of points in HP that fits, with the sets of the other stats."""
        asked = [
            (evidence[i], STATS.index(self._stats[i]) - 1, self._converter(self._stats[i], trait))
            for i in sorted(indexes, key=self._costs.__getitem__)
        ]
        self._budget.spend(_ANY.bit_length() * (3 + 2 * len(asked)))
        for hp_points, max_hp in reversed(list(enumerate(figures_by_points(self._hero, "hp", trait)))):
            sets = [_ANY] * (len(STATS) - 1)
            for one, place, converter in asked:
                sets[place] &= converter.points(one.fitting(max_hp, converter.figures(sets[place])))
                if not sets[place]:
                    break
            else:
                if hp_points + sum(map(fewest, sets)) <= MAX_POINTS:
                    yield hp_points, tuple(sets)

    def can_fit(self, indexes: Sequence[int]) -> bool:
        groups = ((evidence, self._traits[alike[0]]) for _, evidence in self.item_groups for alike in self.trait_groups)
        return any(next(self.rows(evidence, trait, indexes), None) for evidence, trait in groups)

    def reach(self, index: int, seen: Figure) -> tuple[int, int] | None:
        """The least and the greatest that one hit could have shown. No two stats can pass the cap together."""
        by_max_hp: dict[int, int] = {}
        for trait in (self._traits[alike[0]] for alike in self.trait_groups):
            figures = self._converter(self._stats[index], trait).figures(_ANY)
            for max_hp in figures_by_points(self._hero, "hp", trait):
                by_max_hp[max_hp] = by_max_hp.get(max_hp, 0) | figures
        amounts = [
            amount
            for one in dict.fromkeys(evidence[index] for _, evidence in self.item_groups)
            for max_hp, figures in by_max_hp.items()
            for amount in one.amounts(max_hp, figures, seen)
        ]
        return (min(amounts), max(amounts)) if amounts else None

    def _converter(self, stat: Stat, trait: Trait | None) -> _PointsAndFigures:
        figures = figures_by_points(self._hero, stat, trait)
        if (stat, figures) not in self._converters:
            self._converters[stat, figures] = _PointsAndFigures(figures, every_figure(self._hero, stat).start)
        return self._converters[stat, figures]
