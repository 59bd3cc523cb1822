"""Two heroes face to face: their skills and effects, with all that the state cannot change settled once."""

from collections.abc import Callable, Hashable
from typing import Final

from core.odds import Budget
from rules.engine import moments
from rules.engine.bound import BoundEffect, bind
from rules.engine.entries import Carrier, Skill
from rules.engine.events import SourceKind, StepKind
from rules.engine.scenario import Adjust, Loadout, Ruleset
from rules.engine.terms import MAX_EFFECTS, NO_TYPE, STAB_PERCENT, Action, StagedStat

_SETUP_STEPS: Final = 60
_TABLE_STEPS: Final = 150  # more than the time that it takes, so that the work limit bounds memory too
_STEPS_PER_ENTRY: Final = 16
_STEPS_PER_EFFECT: Final = 3
Buffs = tuple[tuple[str, int], ...]  # (slug, turns left or 0) in order of slug

_NO_EFFECTS: Final[list[BoundEffect]] = []


class EffectTable:
    """Effects by moment, each list in the order in which they are held."""

    def __init__(self, effects: list[BoundEffect]) -> None:
        self.all = effects
        self._moments = 0  # a bit for each that has an effect
        self._by_moment: dict[int, list[BoundEffect]] = {}
        self.volatile_modifiers: list[BoundEffect] = []
        self.steps_per_strike = 0  # to judge those, beyond what a strike's own price covers
        for effect in effects:
            self._moments |= 1 << effect.moment_number
            self._by_moment.setdefault(effect.moment_number, []).append(effect)
            if effect.is_volatile and not effect.changes:
                self.volatile_modifiers.append(effect)
                self.steps_per_strike += effect.extra_steps + (2 if len(self.volatile_modifiers) > MAX_EFFECTS else 0)
        # What is left for a holder that may be immune to the terrain. For any other it is `None`.
        self.without_terrain: EffectTable | None = None

    def at(self, moment: int) -> list[BoundEffect]:
        return self._by_moment[moment] if self._moments >> moment & 1 else _NO_EFFECTS


_EMPTY: Final = EffectTable([])


def _table(effects: list[BoundEffect]) -> EffectTable:
    return EffectTable(effects) if effects else _EMPTY


class SkillUse:
    """One side's skill, as it is used on that foe."""

    def __init__(self, skill: Skill, side: int, index: int, effectiveness: float, stab: bool) -> None:
        self.skill = skill
        self.side = side
        self.index = index  # among its user's skills
        self.power: int = skill.power or 0
        self.fixed_damage: int = 0 if self.power else skill.damage or 0
        self.is_attack: bool = self.power + self.fixed_damage > 0
        self.action: Action = "attack" if self.is_attack else "effect"
        self.power_scales_with: str | None = skill.power_scales_with
        self.uses_foes_stat: bool = skill.attack_stat is not None and skill.uses_foes_stat
        self.priority: int = skill.priority
        self.strikes: tuple[int, ...] = skill.strikes
        self.strikes_once: bool = self.strikes == (1,)
        self.stats: tuple[StagedStat, StagedStat] = skill.stats
        self.effectiveness = effectiveness
        self.stab = stab
        # The percents that come before those of the effects.
        self.multipliers: list[tuple[StepKind, int]] = [("stab", STAB_PERCENT)] if stab else []
        if effectiveness != 1:
            self.multipliers.append(("effectiveness", int(effectiveness * 100)))
        self.effects = _EMPTY  # the skill's own
        self._fitting: dict[BoundEffect, bool] = {}

    def fits(self, effect: BoundEffect) -> bool:
        """Whether the effect's conditions on the skill hold."""
        if not effect.reads_skill:
            return True
        fits = self._fitting.get(effect)
        if fits is None:
            fits = self._fitting[effect] = effect.fits_skill(self.skill, self.effectiveness)
        return fits


def chart_effectiveness(ruleset: Ruleset, skill_type: str, foe_type: str) -> float:
    return 1 if foe_type == NO_TYPE else ruleset.types[foe_type].takes.get(skill_type, 1)


def has_stab(skill_type: str, user_type: str) -> bool:
    return skill_type == user_type != NO_TYPE


class Matchup:
    """Two heroes' skills and effects. It reads no stat and no state, so a solver can try other figures on it."""

    def __init__(self, ruleset: Ruleset, first: Loadout, second: Loadout, adjust: Adjust, budget: Budget) -> None:
        budget.spend(_SETUP_STEPS)
        self.ruleset = ruleset
        self.rounds_each_step: bool = ruleset.rounding == "each_step"
        self.typed_multipliers: tuple[int, ...] = adjust.multipliers
        # Pruning turns these off where it can, since what a state records holds it apart from others.
        self.reads_hp_taken = True
        self.reads_skills_used = [True, True]  # by side
        self._types: list[str] = [first.side.hero.type, second.side.hero.type]
        self.has_item: list[bool] = [first.side.item is not None, second.side.item is not None]  # as each came
        self._keeps: Callable[[BoundEffect], bool] | None = None
        self.skills = [self._skill_uses(first, 0, adjust, budget), self._skill_uses(second, 1, adjust, budget)]
        self.own = [self._own_effects(first, 0, budget), self._own_effects(second, 1, budget)]  # by side
        self._tables: list[dict[Hashable, EffectTable]] = [{}, {}]

    def table(self, side: int, has_item: bool, buffs: Buffs, terrain: str | None, budget: Budget) -> EffectTable:
        """What a side holds: its passive's effects, its item's, its buffs', then the terrain's.

        Two states hold the very same table only if they have the same item, buffs and terrain.
        """
        if buffs:
            budget.spend(len(buffs) // 2)
        is_as_it_came = not buffs and has_item == self.has_item[side]
        key = terrain if is_as_it_came else (terrain, has_item, tuple([buff[0] for buff in buffs]))
        table = self._tables[side].get(key)
        if table is None:
            if terrain is not None:
                plain = self.table(side, has_item, buffs, None, budget)
                budget.spend(len(plain.all) if buffs else 0)
                table = EffectTable(plain.all + self.terrain_effects(side, terrain, budget))
                table.without_terrain = plain if plain.at(moments.IMMUNE_TO_TERRAIN) else None
            elif is_as_it_came:
                table = _table(self.own[side])
            else:
                budget.spend(_TABLE_STEPS)
                effects = [effect for effect in self.own[side] if has_item or effect.source.kind != "item"]
                for slug, _turns in buffs:
                    effects += self.buff_effects(side, slug, budget)
                table = EffectTable(effects)
            self._tables[side][key] = table
        return table

    def terrain_effects(self, side: int, slug: str, budget: Budget) -> list[BoundEffect]:
        return self._effects_of(self.ruleset.terrains[slug], "terrain", side, budget)

    def buff_effects(self, side: int, slug: str, budget: Budget) -> list[BoundEffect]:
        return self._effects_of(self.ruleset.buffs[slug], "buff", side, budget)

    def hazard_effects(self, side: int, slug: str, budget: Budget) -> list[BoundEffect]:
        return self._effects_of(self.ruleset.hazards[slug], "hazard", side, budget)

    def keep_only(self, keeps: Callable[[BoundEffect], bool]) -> None:
        """Leave the other effects out of every state that starts from now on."""
        before = self._keeps
        self._keeps = keeps if before is None else lambda effect: before(effect) and keeps(effect)
        for side in range(2):
            self.own[side] = [effect for effect in self.own[side] if keeps(effect)]
            self._tables[side].clear()
            for use in self.skills[side]:
                use.effects = _table([effect for effect in use.effects.all if keeps(effect)])

    def _skill_uses(self, loadout: Loadout, side: int, adjust: Adjust, budget: Budget) -> list[SkillUse]:
        uses: list[SkillUse] = []
        for skill in loadout.skills:
            kind: str = skill.type
            chart = chart_effectiveness(self.ruleset, kind, self._types[1 - side])
            effectiveness = chart if adjust.effectiveness is None else adjust.effectiveness
            stab = has_stab(kind, self._types[side]) if adjust.stab is None else adjust.stab
            use = SkillUse(skill, side, len(uses), effectiveness, stab)
            if effects := bind(self.ruleset, skill, "skill", side, budget):
                use.effects = _table([effect for effect in effects if self._fits_types(effect) and use.fits(effect)])
            uses.append(use)
        return uses

    def _own_effects(self, loadout: Loadout, side: int, budget: Budget) -> list[BoundEffect]:
        effects = bind(self.ruleset, loadout.side.hero.passive, "passive", side, budget)
        if (item := loadout.side.item) is not None:
            effects = effects + bind(self.ruleset, item, "item", side, budget)
        return [effect for effect in effects if self._may_act(effect)]

    def _effects_of(self, entry: Carrier, kind: SourceKind, side: int, budget: Budget) -> list[BoundEffect]:
        effects = bind(self.ruleset, entry, kind, side, budget)
        budget.spend(_STEPS_PER_ENTRY + _STEPS_PER_EFFECT * len(effects))
        return [effect for effect in effects if self._may_act(effect) and (self._keeps is None or self._keeps(effect))]

    def _may_act(self, effect: BoundEffect) -> bool:
        """Whether the effect can act between these two types, and with one of these skills if it needs one."""
        if not self._fits_types(effect):
            return False
        return effect.skill_side is None or any(use.fits(effect) for use in self.skills[effect.skill_side])

    def _fits_types(self, effect: BoundEffect) -> bool:
        return not effect.reads_types or effect.fits_types(self._types[effect.side], self._types[1 - effect.side])
