"""Who holds which effects in a duel, by the moment that looks for them. It depends on no build, and on nobody's HP."""

from typing import Final

from core.odds import Budget
from rules.engine.effects import Conditions
from rules.engine.entries import Hazard, Item, Passive, Skill, Terrain
from rules.engine.events import Source, SourceKind
from rules.engine.held import Held, fits, hold, upkeep
from rules.engine.scenario import Scenario, Side
from rules.engine.terms import ATTACKER, DEFENDER, SIDES, StagedStat

ByMoment = dict[str, list[Held]]
Carrier = Skill | Passive | Item | Terrain | Hazard

_NO_AILMENT: Final[frozenset[str]] = frozenset()
_STEPS_TO_PREPARE: Final = 16
_STEPS_TO_FILE: Final = 3
_NEED_NO_PREPARING: Final = frozenset(
    ("hurt", "heal", "cure", "scale_stat", "scale_dealt", "scale_taken", "endure", "immune")
)


class Index:
    def __init__(self, scenario: Scenario, budget: Budget, prunes: bool) -> None:
        """If it `prunes`, it leaves out the effects whose result a KO count never reads."""
        self._ruleset, self._budget, self._prunes = scenario.ruleset, budget, prunes
        self._sides: tuple[Side, ...] = scenario.sides
        self._skill = skill = scenario.skill
        self.power, self.strikes = skill.power, skill.strikes
        self.stats_met: tuple[StagedStat, ...] = skill.stats
        adjust = scenario.adjust
        self.effectiveness = scenario.chart_effectiveness if adjust.effectiveness is None else adjust.effectiveness
        self.stab = scenario.has_natural_stab if adjust.stab is None else adjust.stab
        self.rounds_each_step = scenario.ruleset.rounding == "each_step"

        # By side and moment. A moment that is not a key has no effect on any branch, and so costs nothing.
        self.own: list[ByMoment] = [{}, {}]
        self.with_terrain: list[dict[str, dict[str, list[Held]]]] = [{}, {}]
        self.of_hazard: dict[tuple[int, str], list[Held]] = {}
        self.terrains = [scenario.terrain] if scenario.terrain else []  # all that may come into play
        self.stages_decide_damage = True  # nothing else on a branch can change it
        self.hp_modifiers: list[Held] = []  # through which HP bears on a strike's damage
        self.reads_taken = self.has_chances = False
        self._inflicted = [_NO_AILMENT, _NO_AILMENT]  # the statuses that each side may gain
        self._file_all()

    def _file_all(self) -> None:
        self._file(self.own[ATTACKER], self._skill, "skill", ATTACKER)
        for side in SIDES:
            fighter = self._sides[side]
            self._file(self.own[side], fighter.hero.passive, "passive", side)
            if fighter.item is not None:
                self._file(self.own[side], fighter.item, "item", side)
            if fighter.entering:
                for hazard in fighter.hazards:
                    self._index_hazard(side, hazard)
        for terrain in self.terrains:  # which grows, when one terrain may start another
            for side in SIDES:
                for moment, added in self._file({}, self._ruleset.terrains[terrain], "terrain", side, terrain).items():
                    usual = self.own[side].setdefault(moment, [])
                    self.with_terrain[side].setdefault(moment, {})[terrain] = usual + added
        for side in SIDES:
            fighter, inflicted = self._sides[side], self._inflicted[side]
            if inflicted or fighter.status != "none" or fighter.exhausted:
                self.own[side]["upkeep"] = upkeep(side, fighter.status, inflicted, fighter.exhausted)
                if self.stats_met[side] == "attack" and (fighter.status == "burn" or "burn" in inflicted):
                    self.stages_decide_damage = False

    def _index_hazard(self, side: int, hazard: str) -> None:
        if (side, hazard) not in self.of_hazard:
            filed = self._file({}, self._ruleset.hazards[hazard], "hazard", side, hazard)
            self.of_hazard[side, hazard] = filed.get("enter", [])

    def _file(self, table: ByMoment, entry: Carrier, kind: SourceKind, side: int, slug: str | None = None) -> ByMoment:
        """Adds those of the entry's effects that can act between these heroes, with this skill."""
        prepared = self._ruleset.prepared.get(id(entry))
        effects = prepared.get(side) if prepared else None
        if effects is None:
            effects = hold(entry.effects, Source(kind, side, slug))
            if prepared is None:  # a pack's own entries are prepared once, and that is charged to nobody
                self._budget.spend(_STEPS_TO_PREPARE * len(effects))
            else:
                prepared[side] = effects
        if kind == "terrain" or kind == "hazard":
            self._budget.spend(_STEPS_TO_PREPARE + _STEPS_TO_FILE * len(effects))
        for held in effects:
            if held.moment == "enter" and not self._sides[side].entering:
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
        holder, foe = self._sides[side].hero, self._sides[1 - side].hero
        return fits(conditions, holder.type, foe.type, self._skill, self.effectiveness)

    def _prepare_for(self, held: Held) -> bool:
        """Gets ready for what a trigger may bring about, and tells whether it is of any use here."""
        match held.do:
            case "stage":
                return not self._prunes or (bool(self.power) and held.stat == self.stats_met[held.target])
            case "status":
                self._inflicted[held.target] |= {held.effect.status}
            case "drain" | "recoil":
                self.reads_taken = True
            case "terrain" if held.effect.terrain not in self.terrains:
                self.terrains.append(held.effect.terrain)
                self._budget.spend(len(self.terrains) // 16)
            case "hazard" if held.moment == "enter" and held.side == ATTACKER and self._sides[DEFENDER].entering:
                self._index_hazard(DEFENDER, held.effect.hazard)
            case "hazard" | "clear_hazards" | "restrict":
                return not self._prunes
        return True
