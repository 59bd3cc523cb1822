"""Two heroes face to face around one skill: who holds what, indexed by the moment that looks for it."""

from collections.abc import Hashable, Sequence

from rules.heroes.branch import Branch
from rules.heroes.builds import hp_at
from rules.heroes.effects import Conditions
from rules.heroes.entries import Hazard, Item, Passive, Skill, Terrain
from rules.heroes.events import Event, EventKind, Source, SourceKind
from rules.heroes.held import Held, fits, hold, once_bits, upkeep
from rules.heroes.scenario import Scenario, Side
from rules.heroes.terms import ATTACKER, DEFENDER, SIDES, StagedStat
from rules.odds import Budget, Dice, EveryOutcome

ByMoment = dict[str, list[Held]]
Carrier = Skill | Passive | Item | Terrain | Hazard

_NO_AILMENT: frozenset[str] = frozenset()
_TWIN_STEPS = 40
_SETUP_STEPS = 70  # with the heroes' own effects, which are few; a pack may have any number of terrains and hazards
_STEPS_TO_PREPARE, _STEPS_TO_FILE = 16, 3
_NEED_NO_PREPARING = frozenset(("hurt", "heal", "cure", "scale_stat", "scale_dealt", "scale_taken", "endure", "immune"))


class Duel:
    """All that stays fixed while branches change.

    Without `dice` it serves a KO count: it follows every outcome, and leaves out effects whose result the count never
    reads, since they would only keep equal branches apart. With `dice` every effect runs, and a `log` records it.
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
        self._prunes = dice is None
        self.dice = dice or EveryOutcome(budget)
        self.log = log
        self.acted: set[Held] = set()  # what has had a say on any branch
        self.strike_cache: dict[Hashable, tuple[int, int]] = {}

        # By side and moment. A moment that is not a key has no effect on any branch, and so costs nothing.
        self.own: tuple[ByMoment, ...] = ({}, {})
        self.with_terrain: tuple[dict[str, dict[str, list[Held]]], ...] = ({}, {})
        self.of_hazard: dict[tuple[int, str], list[Held]] = {}
        self.terrains = [scenario.terrain] if scenario.terrain else []  # all that may come into play
        self.stages_decide_damage = True  # nothing else on a branch can change it
        self.hp_modifiers: list[Held] = []  # through which HP bears on a strike's damage
        self.tallies_hp_lost = False  # in place of damage
        self.reads_taken = self.has_chances = False
        self._inflicted = [_NO_AILMENT, _NO_AILMENT]  # the statuses that each side may gain
        self._index()

    def opening(self) -> Branch:
        """The state as the scenario gives it."""
        branch = Branch(self.sides, self.scenario.terrain, self.scenario.terrain_turns)
        for side in SIDES:
            for kind in self.sides[side].spent:
                branch.spent |= once_bits(side, kind)
        return branch

    def on_budget(self, budget: Budget) -> "Duel":
        """A twin for a count, which shares this one's index and leaves no trace on it."""
        twin = object.__new__(Duel)
        twin.__dict__ = self.__dict__ | {
            "budget": budget,
            "dice": EveryOutcome(budget),
            "acted": set(),
            "strike_cache": {},
        }
        return twin

    def with_side(self, index: int, side: Side) -> "Duel":
        """A twin where that side differs in its build and its HP alone."""
        self.budget.spend(_TWIN_STEPS)
        twin = self.on_budget(self.budget)
        twin.scenario = self.scenario.replacing(index, side)
        twin.sides = attacker, defender = twin.scenario.sides
        twin.max_hp = (attacker.stats["hp"], defender.stats["hp"])
        return twin

    def with_figures(self, index: int, max_hp: int, hp_percent: int, stat: StagedStat | None, figure: int) -> "Duel":
        """For a solver, which tries figures whatever the points that give them."""
        side = self.sides[index]
        stats = {**side.stats, "hp": max_hp, stat: figure} if stat else {**side.stats, "hp": max_hp}
        return self.with_side(index, Side(*side[:3], stats, hp_at(max_hp, hp_percent), *side[5:]))  # type: ignore[arg-type]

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
        self._file(self.own[ATTACKER], self.skill, "skill", ATTACKER)
        for side in SIDES:
            fighter = self.sides[side]
            self._file(self.own[side], fighter.hero.passive, "passive", side)
            if fighter.item is not None:
                self._file(self.own[side], fighter.item, "item", side)
            if fighter.entering:
                for hazard in fighter.hazards:
                    self._index_hazard(side, hazard)
        for terrain in self.terrains:  # which grows, when one terrain may start another
            for side in SIDES:
                for moment, added in self._file({}, self.ruleset.terrains[terrain], "terrain", side, terrain).items():
                    usual = self.own[side].setdefault(moment, [])
                    self.with_terrain[side].setdefault(moment, {})[terrain] = usual + added
        for side in SIDES:
            fighter, inflicted = self.sides[side], self._inflicted[side]
            if inflicted or fighter.status != "none" or fighter.exhausted:
                self.own[side]["upkeep"] = upkeep(side, fighter.status, inflicted, fighter.exhausted)
                if self.stats_met[side] == "attack" and (fighter.status == "burn" or "burn" in inflicted):
                    self.stages_decide_damage = False

    def _index_hazard(self, side: int, hazard: str) -> None:
        if (side, hazard) not in self.of_hazard:
            filed = self._file({}, self.ruleset.hazards[hazard], "hazard", side, hazard)
            self.of_hazard[side, hazard] = filed.get("enter", [])

    def _file(self, table: ByMoment, entry: Carrier, kind: SourceKind, side: int, slug: str | None = None) -> ByMoment:
        """Adds those of the entry's effects that can act between these heroes, with this skill."""
        prepared = self.ruleset.prepared.get(id(entry))
        effects = prepared.get(side) if prepared else None
        if effects is None:
            effects = hold(entry.effects, Source(kind, side, slug))
            if prepared is None:  # a pack's own entries are prepared once, and that is charged to nobody
                self.budget.spend(_STEPS_TO_PREPARE * len(effects))
            else:
                prepared[side] = effects
        if kind == "terrain" or kind == "hazard":
            self.budget.spend(_STEPS_TO_PREPARE + _STEPS_TO_FILE * len(effects))
        for held in effects:
            if held.moment == "enter" and not self.sides[side].entering:
                continue
            if held.fixed is not None and not self._fits(held.fixed, side):
                continue
            if held.do in _NEED_NO_PREPARING or self._prepare_for(held):
                table.setdefault(held.moment, []).append(held)
                if held.chance < 100:
                    self.has_chances = True
                if held.varies_damage:
                    self.stages_decide_damage = False
                    if held.reads_hp_of:
                        self.hp_modifiers.append(held)
        return table

    def _fits(self, conditions: Conditions, side: int) -> bool:
        holder, foe = self.sides[side].hero, self.sides[1 - side].hero
        return fits(conditions, holder.type, foe.type, self.skill, self.effectiveness)

    def _prepare_for(self, held: Held) -> bool:
        """Gets ready for what a trigger may bring about, and tells whether it is of any use here."""
        match held.do:
            case "stage":
                return not self._prunes or (bool(self.power) and held.effect.stat == self.stats_met[held.target])
            case "status":
                self._inflicted[held.target] |= {held.effect.status}
            case "drain" | "recoil":
                self.reads_taken = True
            case "terrain" if held.effect.terrain not in self.terrains:
                self.terrains.append(held.effect.terrain)
                self.budget.spend(len(self.terrains) // 16)
            case "hazard" if held.moment == "enter" and held.side == ATTACKER and self.sides[DEFENDER].entering:
                self._index_hazard(DEFENDER, held.effect.hazard)
            case "hazard" | "clear_hazards":
                return not self._prunes
        return True
