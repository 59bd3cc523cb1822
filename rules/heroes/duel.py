"""Two heroes face to face around one skill: who holds what, indexed by the moment that looks for it."""

from collections.abc import Hashable, Sequence

from rules.heroes.branch import Branch
from rules.heroes.entries import Hazard, Item, Passive, Skill, Terrain
from rules.heroes.events import Event, EventKind, Source, SourceKind
from rules.heroes.held import UPKEEP, Held, fits, hold, once_bits
from rules.heroes.scenario import Scenario
from rules.heroes.terms import ATTACKER, DEFENDER, SIDES
from rules.odds import Budget, Dice, EveryOutcome

_SETUP_STEPS = 40
_STEPS_PER_EFFECT, _STEPS_PER_INLINE_EFFECT = 3, 12
_ON_DAMAGE = ("scale_stat", "scale_dealt", "scale_taken", "burn_penalty", "terrain")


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
        self.max_hp = (attacker.stats["hp"], defender.stats["hp"])
        self.skill = skill = scenario.skill
        self.power, self.strikes, self.stats_met = skill.power, skill.strikes, skill.stats
        adjust = scenario.adjust
        self.effectiveness = scenario.chart_effectiveness if adjust.effectiveness is None else adjust.effectiveness
        self.stab = scenario.has_natural_stab if adjust.stab is None else adjust.stab
        self.budget = budget
        self.dice = dice or EveryOutcome(budget)
        self.log = log
        self.acted: set[Held] = set()  # what has had a say on any branch
        self.strike_cache: dict[Hashable, tuple[int, int]] = {}

        # By side and moment. A moment that is not a key has no effect on any branch, and so costs nothing.
        self.own: tuple[dict[str, list[Held]], ...] = ({}, {})
        self.with_terrain: tuple[dict[str, dict[str, list[Held]]], ...] = ({}, {})
        self.of_hazard: dict[tuple[int, str], list[Held]] = {}
        self.terrains = [scenario.terrain] if scenario.terrain else []  # all that may come into play
        self.hp_modifiers: list[Held] = []  # through which HP bears on a strike's damage
        self.reads_taken = False
        self._upkeep: tuple[set[str], ...] = ({attacker.status}, {defender.status})
        self._index()

    def opening(self) -> Branch:
        """The state as the scenario gives it."""
        branch = Branch(self.sides, self.scenario.terrain, self.scenario.terrain_turns)
        for side in SIDES:
            for kind in self.sides[side].spent:
                branch.spent |= once_bits(side, kind)
        return branch

    def unmetered(self) -> "Duel":
        """A twin for one bounded look at a state, which leaves no trace on this duel or its budget."""
        twin = object.__new__(Duel)
        twin.__dict__ = self.__dict__ | {"budget": Budget(), "acted": set()}
        return twin

    def held(self, branch: Branch, side: int, moment: str) -> Sequence[Held]:
        """In order: the skill's effects, the passive's, the item's, the terrain's."""
        if branch.terrain and (by_terrain := self.with_terrain[side].get(moment)):
            effects = by_terrain.get(branch.terrain)
            if effects and not ("terrain" in self.own[side] and self.first_that_holds(branch, side, "terrain")):
                return effects
        return self.own[side].get(moment, ())

    def first_that_holds(self, branch: Branch, side: int, moment: str) -> Held | None:
        """For `endure`, or for an immunity, whose moment is its `to`."""
        if moment not in self.own[side]:
            return None
        candidates = self.held(branch, side, moment)
        self.budget.spend(1 + len(candidates))
        for held in candidates:
            if held.holds(branch, self.max_hp):
                self.acted.add(held)
                return held
        return None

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

    def _index(self) -> None:
        for side in SIDES:
            hero, item, own = self.sides[side].hero, self.sides[side].item, self.own[side]
            effects = self._settle(self.skill, "skill", side) if side == ATTACKER else []
            effects += self._settle(hero.passive, "passive", side)
            if item:
                effects += self._settle(item, "item", side)
            for held in effects:
                own.setdefault(held.moment, []).append(held)
            for hazard in self.sides[side].hazards:
                self._index_hazard(side, hazard)
        for terrain in self.terrains:  # which grows, when one terrain may start another
            for side in SIDES:
                for held in self._settle(self.ruleset.terrains[terrain], "terrain", side, terrain):
                    usual = self.own[side].setdefault(held.moment, [])
                    self.with_terrain[side].setdefault(held.moment, {}).setdefault(terrain, usual[:]).append(held)
        for side in SIDES:
            causes = self._upkeep[side]
            if self.sides[side].exhausted:
                causes.add("exhaustion")
            if causes != {"none"}:
                self.own[side]["upkeep"] = [held for cause, held in UPKEEP[side].items() if cause in causes]

    def _index_hazard(self, side: int, hazard: str) -> None:
        if (side, hazard) not in self.of_hazard:
            self.of_hazard[side, hazard] = self._settle(self.ruleset.hazards[hazard], "hazard", side, hazard)

    def _settle(
        self, entry: Skill | Passive | Item | Terrain | Hazard, kind: SourceKind, side: int, slug: str | None = None
    ) -> list[Held]:
        """Those of the entry's effects that can act between these heroes, with this skill."""
        effects = entry.effects
        if not effects:
            return []
        prepared = self.ruleset.prepared.get(id(entry))
        self.budget.spend(len(effects) * (_STEPS_PER_INLINE_EFFECT if prepared is None else _STEPS_PER_EFFECT))
        if prepared is None:
            prepared = {}
        if side not in prepared:
            prepared[side] = hold(effects, Source(kind, side, slug))
        settled = []
        for held in prepared[side]:
            if (held.fixed is None or self._fits(held)) and self._admit(held):
                settled.append(held)
        return settled

    def _fits(self, held: Held) -> bool:
        holder, foe = self.sides[held.side].hero, self.sides[1 - held.side].hero
        return held.fixed is None or fits(held.fixed, holder.type, foe.type, self.skill, self.effectiveness)

    def _admit(self, held: Held) -> bool:
        """Whether the effect is of any use here. If so, get ready for what it may bring about."""
        if held.moment == "enter" and not self.sides[held.side].entering:
            return False
        if held.reads_hp and held.moment in _ON_DAMAGE:
            self.hp_modifiers.append(held)
        match held.do:
            case "stage":
                return self.log is not None or (bool(self.power) and held.effect.stat == self.stats_met[held.target])
            case "status":
                self._upkeep[held.target].add(held.effect.status)
            case "drain" | "recoil":
                self.reads_taken = True
            case "terrain" if held.effect.terrain not in self.terrains:
                self.terrains.append(held.effect.terrain)
                self.budget.spend(len(self.terrains) // 16)
            case "hazard" if held.moment == "enter" and held.side == ATTACKER and self.sides[DEFENDER].entering:
                self._index_hazard(DEFENDER, held.effect.hazard)
            case "hazard" | "clear_hazards":
                return self.log is not None
        return True
