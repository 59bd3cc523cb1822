"""Two heroes face to face around one skill: who holds what, indexed by the moment that looks for it."""

from collections.abc import Hashable, Sequence

from rules.heroes.branch import Branch
from rules.heroes.effects import ChangeStage, ClearHazards, Effect, Immunity, LayHazard, StartTerrain
from rules.heroes.events import Event, EventKind, Source
from rules.heroes.held import Held, fits_heroes, fits_skill, once_bits
from rules.heroes.scenario import Scenario
from rules.heroes.terms import ATTACKER, DEFENDER, SIDES
from rules.odds import Budget, Dice, EveryOutcome

ByMoment = dict[str, list[Held]]

_SETUP_STEPS = 15
_STEPS_PER_EFFECT = 4


class Duel:
    """All that stays fixed while branches change.

    By default it follows every outcome, and leaves out effects whose result a KO count never reads: they would only
    keep equal branches apart. Given `dice` and a `log`, it follows one branch and records all that happens on it.
    """

    def __init__(
        self, scenario: Scenario, budget: Budget, dice: Dice | None = None, log: list[Event] | None = None
    ) -> None:
        budget.spend(_SETUP_STEPS)
        self.scenario = scenario
        self.ruleset = scenario.ruleset
        self.sides = attacker, defender = scenario.sides
        self.skill = scenario.skill
        self.max_hp = (attacker.stats["hp"], defender.stats["hp"])
        adjust = scenario.adjust
        self.effectiveness = scenario.chart_effectiveness if adjust.effectiveness is None else adjust.effectiveness
        self.stab = scenario.has_natural_stab if adjust.stab is None else adjust.stab
        self.budget = budget
        self.dice = dice or EveryOutcome(budget)
        self.log = log
        self.acted: set[Source] = set()  # what has had a say on any branch
        self.strike_cache: dict[Hashable, tuple[int, int]] = {}

        self.own: tuple[ByMoment, ByMoment] = ({}, {})
        self.of_terrain: dict[str, tuple[ByMoment, ByMoment]] = {}
        # Each side's effects from whatever source, on whatever branch. Most moments have none, and cost nothing.
        self.possible: tuple[ByMoment, ByMoment] = ({}, {})
        self._terrains_to_index = [scenario.terrain] if scenario.terrain else []
        self._index(self.skill.effects, Source("skill", ATTACKER), self.own)
        for side, fighter in enumerate(self.sides):
            self._index(fighter.hero.passive.effects, Source("passive", side), self.own)
            if fighter.item:
                self._index(fighter.item.effects, Source("item", side), self.own)
        while self._terrains_to_index:
            self._index_terrain(self._terrains_to_index.pop())

        self.reads_taken = any(held.effect.do in ("drain", "recoil") for held in self.possible[ATTACKER].get("use", ()))
        self.hp_modifiers = [
            held
            for side in SIDES
            for moment in ("scale_stat", "scale_dealt", "scale_taken", "burn_penalty", "terrain")
            for held in self.possible[side].get(moment, ())
            if held.reads_hp
        ]

    def unmetered(self) -> "Duel":
        """A twin for one bounded look at a state, which leaves no trace on this duel or its budget."""
        twin = object.__new__(Duel)
        twin.__dict__ = self.__dict__ | {"budget": Budget(), "acted": set()}
        return twin

    def opening(self) -> Branch:
        """The state as the scenario gives it."""
        branch = Branch(self.sides, self.scenario.terrain, self.scenario.terrain_turns)
        for side in SIDES:
            for kind in self.sides[side].spent:
                branch.spent |= once_bits(side, kind)
        return branch

    def held(self, branch: Branch, side: int, moment: str) -> Sequence[Held]:
        """In order: the skill's effects, the passive's, the item's, the terrain's."""
        own = self.own[side].get(moment, ())
        terrain = self.terrain_held(branch, side, moment)
        return [*own, *self.of_terrain[terrain][side][moment]] if terrain else own

    def terrain_held(self, branch: Branch, side: int, moment: str) -> str | None:
        """The active terrain, if it gives this side any effect for this moment."""
        terrain = branch.terrain
        if terrain and moment in self.of_terrain[terrain][side] and not self.immunity(branch, side, "terrain"):
            return terrain
        return None

    def first_that_holds(self, branch: Branch, side: int, moment: str) -> Held | None:
        if moment not in self.possible[side]:
            return None
        candidates = self.held(branch, side, moment)
        self.budget.spend(1 + len(candidates) // 2)
        for held in candidates:
            if held.holds(branch):
                self.acted.add(held.source)
                return held
        return None

    def immunity(self, branch: Branch, side: int, to: Immunity) -> Held | None:
        return self.first_that_holds(branch, side, to)

    def hazard_effects(self, side: int, hazard: str) -> list[Held]:
        return self._settle(self.ruleset.hazards[hazard].effects, Source("hazard", side, hazard))

    def note(
        self,
        kind: EventKind,
        branch: Branch,
        side: int | None,
        source: Source | None = None,
        amount: int | None = None,
        subject: str | None = None,
    ) -> None:
        if self.log is not None:
            self.log.append(Event(kind, side, tuple(branch.hp), source, amount, subject))

    def _index_terrain(self, terrain: str) -> None:
        if terrain not in self.of_terrain:
            tables = self.of_terrain[terrain] = ({}, {})
            for side in SIDES:
                self._index(self.ruleset.terrains[terrain].effects, Source("terrain", side, terrain), tables)

    def _index(self, effects: Sequence[Effect], source: Source, tables: tuple[ByMoment, ByMoment]) -> None:
        for held in self._settle(effects, source):
            moment = held.effect.moment
            tables[source.side].setdefault(moment, []).append(held)
            self.possible[source.side].setdefault(moment, []).append(held)
            if type(held.effect) is StartTerrain:
                self._terrains_to_index.append(held.effect.terrain)

    def _settle(self, effects: Sequence[Effect], source: Source) -> list[Held]:
        """Those of the effects that can act between these heroes, with this skill."""
        if not effects:
            return []
        self.budget.spend(_STEPS_PER_EFFECT * len(effects))
        holder, foe = self.sides[source.side], self.sides[1 - source.side]
        return [
            Held(effect, source, place, self.sides)
            for place, effect in enumerate(effects)
            if (
                (conditions := effect.only_if) is None
                or (fits_heroes(conditions, holder, foe) and fits_skill(conditions, self.skill, self.effectiveness))
            )
            and (self.log is not None or self._is_read(effect, source.side))
        ]

    def _is_read(self, effect: Effect, side: int) -> bool:
        if type(effect) is ChangeStage:
            target = side if effect.target == "self" else 1 - side
            return self.skill.power is not None and effect.stat == self.skill.stats[target]
        if type(effect) is LayHazard:
            return effect.when == "enter" and side == ATTACKER and self.sides[DEFENDER].entering
        return type(effect) is not ClearHazards
