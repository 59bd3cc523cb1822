"""The stages, statuses, buffs, shields, items and terrain that may hold at an observation, where they were left out.

Each may be absent, as an earlier observation gave it, or as an effect may have left it: one of a skill that was seen,
or of the heroes' passives, items and buffs. Chances and changing conditions are not followed, so no real state is
missed.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, product, takewhile
from math import prod
from typing import NamedTuple, cast

from core.odds import Budget, EveryOutcome
from rules.engine.bound import BoundEffect
from rules.engine.entries import Item, Skill
from rules.engine.scenario import Scenario, Side
from rules.engine.setup import Setup
from rules.engine.solve.observation import Cause, Figure, Observation, Order
from rules.engine.solve.relevance import Relevance, reaction_to
from rules.engine.solve.shields import NO_SHIELD, PossibleShields, ShieldSize
from rules.engine.solve.vocabulary import are_understood
from rules.engine.terms import DEFENDER, MAX_STAGE, SIDES, STAGED_STATS, StagedStat, Status

Who = tuple[bool, str | None]  # whether it is the foe, and its slug
Fired = list[tuple[BoundEffect, int]]  # each with the most times that it may have fired

_ENOUGH_REPEATS = 2 * MAX_STAGE  # to take a stage from one end to the other
# Each buff and each item that may be gone doubles the states. Past so many, one observation would use up the budget.
_MAX_STATES = 128


class Situation(NamedTuple):
    scenario: Scenario
    shield: ShieldSize = NO_SHIELD  # if the target has one that the scenario does not give


class _Uncertain(NamedTuple):
    """What is not known of one side, and may count."""

    stages: list[StagedStat]
    buffs: Sequence[str] = ()
    may_lack_item: bool = False


def possible_states(
    observations: Sequence[Observation], item: Item | None, budget: Budget
) -> Iterator[list[Situation] | Cause]:
    """For each observation, if the foe came with this item: its states, the simplest first, or why they are not known.

    Raises `WorkLimit`.
    """
    history, last_met = _History(budget), None
    for index, observation in enumerate(observations):
        scenario = observation.scenario.with_side(observation.side, item=item)
        who = [(side == observation.side, scenario.sides[side].hero.slug) for side in SIDES]
        history.add_given(scenario, who)
        if set(who) != last_met:
            history.add_entries(scenario, who, unhurt=() if index else observation.sides_at_full_hp)
        if history.add_cancelled_uses(scenario, who) or index:
            history.add_turn_ends(scenario, who)
        yield history.states(observation, scenario, who)
        if isinstance(observation.seen, Order):
            for user, skill in enumerate(observation.seen.skills):
                if skill:
                    sides = (scenario.sides[user], scenario.sides[1 - user])
                    used, users_first = scenario._replace(sides=sides, skill=skill), [who[user], who[1 - user]]
                    if _is_hit_listed(observations[index + 1 : index + 3], skill, by_foe=who[user][0]):
                        history.add_use(used, users_first)
                    else:
                        history.add_use_without_hit(used, users_first)
        else:
            history.add_hit(observation, observation.seen, scenario, who)
        if any(side.entering for side in scenario.sides):
            history.add_entries(scenario, who, are_observed=True)
        history.add_turn_ends(scenario, who)
        last_met = set(who)


def _is_hit_listed(following: Sequence[Observation], skill: Skill, by_foe: bool) -> bool:
    """Whether the hits that follow an order of play show that use."""
    hits = takewhile(lambda one: isinstance(one.seen, Figure), following)
    return any(one.scenario.skill is skill and (one.side != DEFENDER) == by_foe for one in hits)


class _History:
    """What is possible after the observations so far. `who` names a scenario's two sides."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._stages: defaultdict[tuple[Who, StagedStat], set[int]] = defaultdict(lambda: {0})
        self._statuses: defaultdict[Who, dict[Status, None]] = defaultdict(lambda: {"none": None})
        self._terrains: dict[str | None, None] = {None: None}
        self._buffs: set[tuple[Who, str]] = set()  # a side's own are under no hero's slug
        self._hazards: set[tuple[bool, str]] = set()  # with whether they lie on the foe's side
        self._shields: defaultdict[Who, PossibleShields] = defaultdict(PossibleShields)
        self._spent_shields: set[Hashable] = set()  # `once` effects of an entry that cannot have failed to fire
        self._may_lack_item: set[Who] = set()
        self._is_understood = True
        self._last_effects: tuple[Scenario, Hashable, list[BoundEffect]] | None = None

    def add_given(self, scenario: Scenario, who: list[Who]) -> None:
        """A drop or a status that the player gives may have been answered."""
        self._terrains[scenario.terrain] = None
        moments = set()
        for index, side in enumerate(scenario.sides):
            self._statuses[who[index]][side.status] = None
            for stat, stage in side.stages.items():
                self._stages[who[index], stat].add(stage)
            for slug in side.buffs:
                self._add_buff(scenario, who[index], slug)
            if side.shield:
                self._shields[who[index]].sizes[ShieldSize(side.shield)] = None
            if side.status != "none":
                moments.add((index, "status_gained"))
            if min(side.stages.values(), default=0) < 0:
                moments.add((index, "stage_dropped"))
        effects = self._effects(scenario, who)
        self._add(scenario, who, [(one, _ENOUGH_REPEATS) for one in effects if (one.side, one.moment) in moments])

    def add_entries(
        self, scenario: Scenario, who: list[Who], are_observed: bool = False, unhurt: Sequence[int] = ()
    ) -> None:
        """A hero that is marked as entering does so within its observation, and the others before it."""
        effects = self._effects(scenario, who)
        # Either may have come in first, and laid a hazard for the other.
        self._add(scenario, who, [(one, 1) for one in effects if one.changes == "hazards" and one.during_entry])
        fired = [
            (effect, _ENOUGH_REPEATS if effect.source.kind == "hazard" else 1)
            for effect in self._effects(scenario, who)
            if effect.moment == "enter" and scenario.sides[effect.side].entering == are_observed
        ]
        hurt = {
            effect.target
            for effect in self._effects(scenario, who)
            if effect.during_entry and effect.changes == "hp_loss"
        }
        for effect, _times in fired:
            name = who[effect.side], effect.source.kind, effect.place, id(effect.effect)
            if effect.changes == "shield" and name not in self._spent_shields:
                self._shields[who[effect.target]].add(effect, effect.target in unhurt and effect.target not in hurt)
                if effect.once_bit and effect.chance == 100 and effect.effect.only_if is None:
                    self._spent_shields.add(name)
        self._add(scenario, who, fired)

    def add_cancelled_uses(self, scenario: Scenario, who: list[Who]) -> bool:
        """Tell whether the skill can be cancelled. A turn spent charging it shows no hit, and so is not listed."""
        effects = [effect for effect in self._effects(scenario, who) if effect.moment == "before_use"]
        can_be_cancelled = scenario.skill.is_attack and any(effect.changes == "turn" for effect in effects)
        if can_be_cancelled:
            self._add(scenario, who, [(effect, _ENOUGH_REPEATS) for effect in effects])
        return can_be_cancelled

    def add_turn_ends(self, scenario: Scenario, who: list[Who]) -> None:
        """Add what the ends of turns may leave. Any number may have passed, and each may have cost HP."""
        effects, moments = self._effects(scenario, who), ("turn_end", "expire", "hp_lost")
        self._add(scenario, who, [(effect, _ENOUGH_REPEATS) for effect in effects if effect.moment in moments])

    def add_hit(self, observation: Observation, seen: Figure, scenario: Scenario, who: list[Who]) -> None:
        before = None if observation.unknowns.shield else scenario.sides[DEFENDER].shield
        self._add_strikes(scenario, who, before, took_hp=seen.is_hp_lost and seen.amount > 0)
        self.add_use(scenario, who)

    def add_use_without_hit(self, scenario: Scenario, who: list[Who]) -> None:
        """A skill that an order of play names. The other skill's hit may be listed next, and yet have come first."""
        if scenario.skill.is_attack:
            shields = self._shields[who[DEFENDER]]
            may_come_late = shields.may_come_late
            self._add_strikes(scenario, who, None, took_hp=False)
            shields.may_come_late = may_come_late
        self.add_use(scenario, who)
        for effect in self._effects(scenario, who):
            if effect.changes == "shield" and effect.moment not in ("enter", "turn_end", "expire"):
                self._shields[who[effect.target]].may_come_late = True

    def _add_strikes(self, scenario: Scenario, who: list[Who], before: int | None, took_hp: bool) -> None:
        outside = ("use", "absorb", "turn_end", "expire", "" if scenario.sides[DEFENDER].entering else "enter")
        may_be_renewed = (not took_hp or max(scenario.skill.strikes) > 1) and any(
            (effect.changes, effect.target) == ("shield", DEFENDER) and effect.moment not in outside
            for effect in self._effects(scenario, who)
        )
        self._shields[who[DEFENDER]].add_hit(before, took_hp, may_be_renewed)

    def add_use(self, scenario: Scenario, who: list[Who]) -> None:
        strikes = max(scenario.skill.strikes) if scenario.skill.is_attack else 0
        times = {"before_use": 1, "absorb": min(strikes, 1), "struck": strikes, "use": 1}
        effects = self._effects(scenario, who)
        self._add(scenario, who, [(effect, times[effect.moment]) for effect in effects if times.get(effect.moment)])

    def states(self, observation: Observation, scenario: Scenario, who: list[Who]) -> list[Situation] | Cause:
        effects, unknowns = self._effects(scenario, who), observation.unknowns
        if not self._is_understood:
            return "unknown_effect"
        fields = [scenario]
        if unknowns.terrain:
            terrains = scenario.ruleset.terrains
            fields += [
                scenario._replace(terrain=one, terrain_turns=terrains[one].turns) for one in self._terrains if one
            ]
        uncertain = plain = [
            _Uncertain([stat for stat in observation.stats_read(side) if (side, stat) in unknowns.stages])
            for side in SIDES
        ]
        reads_more = any(effect.reads or effect.moment == "stage_dropped" for effect in effects)
        shields, sizes = self._shields[who[DEFENDER]], [NO_SHIELD]
        if reads_more or self._buffs or shields.may_exist or self._may_lack_item:
            relevances = [
                Relevance(observation, self._with_every_buff(field, who, unknowns.buffs), self._budget)
                for field in fields
            ]
            if unknowns.shield and any(one.counts_hp_left for one in relevances):
                if not shields.is_known:
                    return "unknown_shield"
                sizes = list(shields.sizes)
            uncertain = [self._uncertain(observation, relevances, scenario, who, side) for side in SIDES]
        count, plain_count = (
            len(fields) * prod(self._count(observation, side, who[side], each[side]) for side in SIDES)
            for each in (uncertain, plain)
        )
        if count * len(sizes) > max(_MAX_STATES, plain_count):
            return "many_states"
        self._budget.spend(count)
        first, second = (self._versions(observation, scenario, side, who[side], uncertain[side]) for side in SIDES)
        every = product(sizes, fields, product(first, second))
        return [Situation(field._replace(sides=sides), size) for size, field, sides in every]

    def _uncertain(
        self, observation: Observation, relevances: list[Relevance], scenario: Scenario, who: list[Who], side: int
    ) -> _Uncertain:
        stages = {stat for relevance in relevances for stat in relevance.stages_read(side)}
        buffs = {slug for relevance in relevances for slug in relevance.buffs_read(side)}
        return _Uncertain(
            [stat for stat in STAGED_STATS if stat in stages and (side, stat) in observation.unknowns.stages],
            [slug for slug in self._buffs_of(who[side]) if slug in buffs and side in observation.unknowns.buffs],
            who[side] in self._may_lack_item
            and scenario.sides[side].item is not None
            and any(relevance.reads_item(side) for relevance in relevances),
        )

    def _count(self, observation: Observation, index: int, hero: Who, unsure: _Uncertain) -> int:
        statuses = len(self._statuses[hero]) if index in observation.unknowns.status else 1
        stages = prod(len(self._stages[hero, stat]) for stat in unsure.stages)
        return statuses * stages << len(unsure.buffs) + unsure.may_lack_item

    def _versions(
        self, observation: Observation, scenario: Scenario, index: int, hero: Who, unsure: _Uncertain
    ) -> list[Side]:
        side, buffs = scenario.sides[index], scenario.ruleset.buffs
        stages = [
            {**side.stages, **{stat: stage for stat, stage in zip(unsure.stages, chosen, strict=True) if stage}}
            for chosen in product(*[sorted(self._stages[hero, stat], key=abs) for stat in unsure.stages])
        ]
        held = [
            {**side.buffs, **{slug: buffs[slug].turns or 0 for slug in chosen}}
            for size in range(len(unsure.buffs) + 1)
            for chosen in combinations(unsure.buffs, size)
        ]
        statuses = self._statuses[hero] if index in observation.unknowns.status else (side.status,)
        items = (side.item, None) if unsure.may_lack_item else (side.item,)
        return [
            side._replace(item=item, buffs=some_buffs, stages=some_stages, status=status)
            for item, some_buffs, some_stages, status in product(items, held, stages, statuses)
        ]

    def _buffs_of(self, hero: Who) -> list[str]:
        return sorted({slug for holder, slug in self._buffs if holder in (hero, (hero[0], None))})

    def _with_every_buff(self, scenario: Scenario, who: list[Who], sides: Sequence[int] | frozenset[int]) -> Scenario:
        """The scenario with every buff that those sides may have."""
        for side in sides if self._buffs else ():
            scenario = scenario.with_side(side, buffs=dict.fromkeys(self._buffs_of(who[side]), 0))
        return scenario

    def _effects(self, scenario: Scenario, who: list[Who]) -> list[BoundEffect]:
        """The effects that can act between these two heroes, with any buff, hazard and terrain that may hold."""
        known = len(self._terrains), len(self._buffs), len(self._hazards)
        if self._last_effects and self._last_effects[0] is scenario and self._last_effects[1] == known:
            return self._last_effects[2]
        laid = [{slug: 1 for on_foes, slug in sorted(self._hazards) if on_foes == is_foe} for is_foe, _slug in who]
        first, second = (
            side._replace(entering=True, hazards={**hazards, **side.hazards})
            for side, hazards in zip(self._with_every_buff(scenario, who, SIDES).sides, laid, strict=True)
        )
        found: dict[object, BoundEffect] = {}
        for terrain in self._terrains:
            # With dice, a setup keeps the effects that a KO count would leave out.
            setup = Setup(
                scenario._replace(sides=(first, second), terrain=terrain), self._budget, EveryOutcome(self._budget)
            )
            found |= {effect.label: effect for effect in setup.possible.effects}
        effects = list(found.values())
        self._is_understood &= are_understood(effects)
        self._last_effects = scenario, known, effects
        return effects

    def _add(self, scenario: Scenario, who: list[Who], fired: Fired) -> None:
        """Add what these effects may leave, and what the reactions to them may."""
        if not fired:
            return
        effects = self._effects(scenario, who)
        for moments in (("stage_dropped", "status_gained"), ("hp_lost",)):  # the first two may cost HP in turn
            fired = fired + [
                (effect, min(times, _ENOUGH_REPEATS))
                for effect in effects
                if effect.moment in moments and (times := _times_answered(effect, fired))
            ]
        inverting = {effect.side for effect in effects if effect.moment == "invert_stages"}
        for effect, times in fired:
            hero, subject = who[effect.target], effect.subject
            if effect.changes == "shield":
                if effect.moment != "enter":  # `add_entries` knows more of those
                    self._shields[hero].add(effect, at_full_hp=False)
            elif effect.changes == "item":
                self._may_lack_item.add(hero)
            elif subject is None:
                continue  # it can only take away, and nothing is always possible
            elif effect.changes == "terrain":
                self._terrains[subject] = None
            elif effect.changes == "hazards":
                self._hazards.add((hero[0], subject))
            elif effect.changes == "status":
                self._statuses[hero][cast(Status, subject)] = None
            elif effect.changes == "buff":
                self._add_buff(scenario, hero, subject)
            elif effect.changes == "stage":
                most = 1 if effect.once_bit else times
                counts = range(-most if effect.target in inverting else 0, most + 1)
                self._add_stages(self._stages[hero, cast(StagedStat, subject)], effect.by, counts)

    def _add_buff(self, scenario: Scenario, hero: Who, slug: str) -> None:
        self._buffs.add(((hero[0], None) if scenario.ruleset.buffs[slug].scope == "side" else hero, slug))

    def _add_stages(self, stages: set[int], by: int, counts: range) -> None:
        self._budget.spend(len(counts) - 1)
        reached = {stage + by * times for stage in stages for times in counts}
        low, high = max(min(reached), -MAX_STAGE), min(max(reached), MAX_STAGE)
        # Once a stage has stopped at its limit, the order of the changes counts, and any in between may result.
        stages |= reached if (low, high) == (min(reached), max(reached)) else set(range(low, high + 1))


def _times_answered(reaction: BoundEffect, fired: Fired) -> int:
    return sum(
        times for effect, times in fired if (effect.target, reaction_to(effect)) == (reaction.side, reaction.moment)
    )
