"""Stats in play and the damage of one strike. Given a list of `steps`, each function also shows its work there."""

from typing import Final

from core.odds import DENOMINATOR_LIMIT, WorkLimit
from rules.engine import moments
from rules.engine.events import Source, Step, StepKind
from rules.engine.matchup import SkillUse
from rules.engine.run import Run
from rules.engine.state import SideState, State
from rules.engine.terms import (
    BURN_ATTACK_PERCENT,
    DAMAGE_DIVISOR,
    DAMAGE_FACTOR,
    MAX_DAMAGE,
    STAGE_PERCENT,
    StagedStat,
)

# Far above what a passive, an item and a terrain can reach. Dozens of buffs could make figures too long to print.
_FIGURE_LIMIT: Final[int] = 10**100


def scaled(value: int, hundredths: int) -> int:
    """A percent of a stat or of a chance, rounded down. Raises `WorkLimit` if it has grown too long to print."""
    if value > _FIGURE_LIMIT:
        raise WorkLimit
    return value * hundredths // 10_000


def stat_in_play(
    run: Run, state: State, side: int, stat: StagedStat, steps: list[Step] | None = None, in_strike: bool = False
) -> int:
    hero = state.side(side)
    value = hero.stats[stat]
    if steps is not None:
        steps.append(Step("base_stat", value, stat=(side, stat)))
    stage = hero.stage(stat)
    if stage and in_strike and (ignoring := run.first_that_holds(state, 1 - side, moments.IGNORE_STAGES)):
        if steps is not None:
            steps.append(Step("ignore_stages", value, None, ignoring.source, stat=(side, stat), amount=stage))
    elif stage:
        value = value * STAGE_PERCENT[stage] // 100
        if steps is not None:
            steps.append(Step("stage", value, STAGE_PERCENT[stage], stat=(side, stat), amount=stage))
    if (
        hero.status == "burn"
        and stat == "attack"
        and not run.first_that_holds(state, side, moments.IMMUNE_TO_BURN_PENALTY)
    ):
        value = value * BURN_ATTACK_PERCENT // 100
        if steps is not None:
            steps.append(Step("burn", value, BURN_ATTACK_PERCENT, Source("burn", side), stat=(side, stat)))
    if hero.effects.at(moments.SCALE_STAT):
        scales = run.effects_at(state, side, moments.SCALE_STAT)
        run.budget.spend(len(scales))
        for scale in scales:
            if scale.subject == stat and run.holds(scale, state):
                run.mark_acted(scale)
                value = scaled(value, scale.hundredths)
                if steps is not None:
                    steps.append(Step("scale_stat", value, scale.percent, scale.source, stat=(side, stat)))
    if value < 1 and steps is not None:
        steps.append(Step("minimum", 1, stat=(side, stat)))
    return value or 1


def base_damage(attack: int, power: int, defense: int) -> int:
    return DAMAGE_FACTOR * attack * power // (defense * DAMAGE_DIVISOR)


def strike_damage(run: Run, state: State, use: SkillUse, steps: list[Step] | None = None) -> int:
    """The damage of a strike on this state, on which it spends the `once` multipliers. `run.use` must be `use`."""
    if use.fixed_damage:
        if steps is not None:
            steps.append(Step("fixed", use.fixed_damage))
        return use.fixed_damage
    attack = stat_in_play(run, state, 1 - use.side if use.uses_foes_stat else use.side, use.stats[0], steps, True)
    defense = stat_in_play(run, state, 1 - use.side, use.stats[1], steps, True)
    followed = power_follows(use)
    power = use.power if followed is None else _scaled_power(state.side(followed), use, steps)
    base = base_damage(attack, power, defense)
    if steps is not None:
        steps.append(Step("base", base, operands=(attack, power, defense)))
    product = _Product(base, state.matchup.rounds_each_step, steps)
    for kind, percent in use.multipliers:
        product.multiply(kind, 100 * percent, None)
    _apply_scales(run, state, use.side, moments.SCALE_DEALT, "scale_dealt", product)
    _apply_scales(run, state, 1 - use.side, moments.SCALE_TAKEN, "scale_taken", product)
    for percent in state.matchup.typed_multipliers:
        product.multiply("multiplier", 100 * percent, None)
    return product.damage()


def first_strike_damage(run: Run, state: State, use: SkillUse) -> int:
    """What a skill's first strike would deal, ignoring immunities. The state is left as it is."""
    if not use.is_attack:
        return 0
    run.use = use
    damage = strike_damage(run, state.copy(), use)
    run.use = None
    return damage


def power_follows(use: SkillUse) -> int | None:
    """The side whose HP scales the skill's power, if any does."""
    if use.power_scales_with is None:
        return None
    return 1 - use.side if use.power_scales_with.startswith("foe_") else use.side


def power_at(use: SkillUse, hp: int, max_hp: int) -> int:
    """The power of a skill that follows a side's HP, when that side has this much."""
    return max(1, use.power * _scaling_hp(use, hp, max_hp) // max_hp)


def _scaling_hp(use: SkillUse, hp: int, max_hp: int) -> int:
    return max_hp - hp if use.power_scales_with in ("missing_hp", "foe_missing_hp") else hp


def _scaled_power(hero: SideState, use: SkillUse, steps: list[Step] | None) -> int:
    hp, power = _scaling_hp(use, hero.hp, hero.max_hp), power_at(use, hero.hp, hero.max_hp)
    if steps is not None:
        steps.append(Step("power", power, operands=(hp, use.power, hero.max_hp)))
    return power


def _apply_scales(run: Run, state: State, side: int, moment: int, kind: StepKind, product: "_Product") -> None:
    if scales := run.effects_at(state, side, moment):
        run.budget.spend(len(scales))
        for scale in scales:
            if run.holds(scale, state):
                run.mark_acted(scale)
                state.side(side).spent |= scale.once_bit
                product.multiply(kind, scale.hundredths, scale.source)
                product.check_length()


class _Product:
    """The running damage, `value / divisor`. It is whole unless the pack rounds only once."""

    def __init__(self, base: int, rounds_each_step: bool, steps: list[Step] | None) -> None:
        self._value, self._divisor = base, 1
        self._rounds_each_step = rounds_each_step
        self._steps = steps

    def multiply(self, kind: StepKind, hundredths: int, source: Source | None) -> None:
        if self._rounds_each_step:
            self._value = self._value * hundredths // 10_000
        else:
            self._value, self._divisor = self._value * hundredths, self._divisor * 10_000
        if self._steps is not None:
            percent = hundredths / 100 if hundredths % 100 else hundredths // 100
            self._steps.append(Step(kind, self._value, percent, source, self._divisor))

    def check_length(self) -> None:
        """Hundreds of buffs can make it too long to print."""
        if self._value >= DENOMINATOR_LIMIT or self._divisor >= DENOMINATOR_LIMIT:
            raise WorkLimit

    def damage(self) -> int:
        damage = self._value // self._divisor
        if self._steps is not None and self._value % self._divisor:
            self._steps.append(Step("round", damage))
        if self._steps is not None and damage > MAX_DAMAGE:
            self._steps.append(Step("cap", MAX_DAMAGE))
        return min(damage, MAX_DAMAGE)
