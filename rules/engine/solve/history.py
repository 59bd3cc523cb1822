"""The stages, statuses and terrain that may hold at each observation, where the player left them out.

Each may be absent, as an earlier observation gave it, or as an effect may have left it: one of a skill that was seen,
or of the heroes' passives and items. Chances and changing conditions are not followed, so no real state is missed.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import cast

from core.odds import Budget, EveryOutcome
from rules.engine.bound import BoundEffect
from rules.engine.entries import Item
from rules.engine.scenario import Scenario, Side
from rules.engine.setup import Setup
from rules.engine.solve.observation import Observation, Order
from rules.engine.terms import MAX_STAGE, SIDES, StagedStat, Status

Who = tuple[bool, str | None]  # whether it is the foe, and its slug

_LASTING = ("stage", "status", "terrain")
_ENOUGH_REPEATS = 2 * MAX_STAGE  # to take a stage from one end to the other


def possible_states(observations: Sequence[Observation], item: Item | None, budget: Budget) -> Iterator[list[Scenario]]:
    """For each observation, if the foe holds this item. The plainest state comes first. Raises `WorkLimit`."""
    history, last_met = _History(budget), None
    for index, observation in enumerate(observations):
        scenario = observation.scenario.with_side(observation.side, item=item)
        who = [(side == observation.side, scenario.sides[side].hero.slug) for side in SIDES]
        history.add_given(scenario, who)
        if set(who) != last_met:
            history.add_entries(scenario, who)
        if index:
            history.add_turn_ends(scenario, who)
        yield history.states(observation, scenario, who)
        if isinstance(observation.seen, Order):
            for user, skill in enumerate(observation.seen.skills):
                if skill:
                    sides = (scenario.sides[user], scenario.sides[1 - user])
                    history.add_use(scenario._replace(sides=sides, skill=skill), [who[user], who[1 - user]])
        else:
            history.add_use(scenario, who)
        if any(side.entering for side in scenario.sides):
            history.add_entries(scenario, who, are_observed=True)
        history.add_turn_ends(scenario, who)
        last_met = set(who)


class _History:
    """The stages, statuses and terrains possible after the observations so far. `who` names a scenario's two sides."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._stages: defaultdict[tuple[Who, StagedStat], set[int]] = defaultdict(lambda: {0})
        self._statuses: defaultdict[Who, dict[Status, None]] = defaultdict(lambda: {"none": None})
        self._terrains: dict[str | None, None] = {None: None}

    def add_given(self, scenario: Scenario, who: list[Who]) -> None:
        self._terrains[scenario.terrain] = None
        for hero, side in zip(who, scenario.sides, strict=True):
            self._statuses[hero][side.status] = None
            for stat, stage in side.stages.items():
                self._stages[hero, stat].add(stage)

    def add_entries(self, scenario: Scenario, who: list[Who], are_observed: bool = False) -> None:
        """A hero that is marked as entering does so within its observation, and the others before it."""
        for effect in self._lasting_effects(scenario):
            if effect.moment == "enter" and scenario.sides[effect.side].entering == are_observed:
                self._add(effect, who, _ENOUGH_REPEATS if effect.source.kind == "hazard" else 1)

    def add_turn_ends(self, scenario: Scenario, who: list[Who]) -> None:
        """Any number of turns may have passed, and each may have cost HP."""
        for effect in self._lasting_effects(scenario):
            if effect.moment in ("turn_end", "hp_lost"):
                self._add(effect, who, 1 if effect.once_bit else _ENOUGH_REPEATS)

    def add_use(self, scenario: Scenario, who: list[Who]) -> None:
        strikes = max(scenario.skill.strikes) if scenario.skill.power else 0
        for effect in self._lasting_effects(scenario):
            if effect.moment == "use":
                self._add(effect, who, 1)
            elif effect.moment == "struck" and strikes:
                self._add(effect, who, 1 if effect.once_bit else strikes)

    def states(self, observation: Observation, scenario: Scenario, who: list[Who]) -> list[Scenario]:
        def versions(index: int) -> list[Side]:
            side, stat = scenario.sides[index], observation.stats[index]
            stages = self._stages[who[index], stat] if index in unknowns.stage else {side.stages.get(stat, 0)}
            statuses = self._statuses[who[index]] if index in unknowns.status else {side.status: None}
            return [
                side._replace(stages={**side.stages, stat: stage} if stage else side.stages, status=status)
                for stage, status in product(sorted(stages, key=abs), statuses)
            ]

        unknowns, fields = observation.unknowns, [(scenario.terrain, scenario.terrain_turns)]
        if unknowns.terrain:
            fields += [(slug, scenario.ruleset.terrains[slug].turns) for slug in self._terrains if slug]
        first, second = map(versions, SIDES)
        self._budget.spend(len(fields) * len(first) * len(second))
        return [
            scenario._replace(sides=sides, terrain=terrain, terrain_turns=turns)
            for (terrain, turns), sides in product(fields, product(first, second))
        ]

    def _lasting_effects(self, scenario: Scenario) -> list[BoundEffect]:
        """Those that can act between these two heroes, under any terrain that may hold."""
        first, second = (side._replace(entering=True) for side in scenario.sides)
        found: dict[object, BoundEffect] = {}
        for terrain in self._terrains:
            # With dice, a setup keeps the effects that a KO count would leave out.
            setup = Setup(
                scenario._replace(sides=(first, second), terrain=terrain), self._budget, EveryOutcome(self._budget)
            )
            found |= {
                effect.label: effect
                for effect in setup.possible.effects
                if effect.changes in _LASTING and effect.subject
            }
        return list(found.values())

    def _add(self, effect: BoundEffect, who: list[Who], repeats: int) -> None:
        if effect.changes == "terrain":
            self._terrains[effect.subject] = None
        elif effect.changes == "status":
            self._statuses[who[effect.target]][cast(Status, effect.subject)] = None
        else:
            stages = self._stages[who[effect.target], cast(StagedStat, effect.subject)]
            self._budget.spend(repeats)
            reached = {stage + effect.by * times for stage in stages for times in range(repeats + 1)}
            low, high = max(min(reached), -MAX_STAGE), min(max(reached), MAX_STAGE)
            # Once a stage has stopped at its limit, the order of the changes counts, and any in between may result.
            stages |= reached if (low, high) == (min(reached), max(reached)) else set(range(low, high + 1))
