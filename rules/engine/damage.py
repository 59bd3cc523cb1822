"""Stats in play and the damage of one strike. Given a list of `steps`, each function also shows its work there."""

from rules.engine.events import Source, Step, StepKind
from rules.engine.matchup import SkillUse
from rules.engine.run import Run
from rules.engine.state import State
from rules.engine.terms import (
    BURN_ATTACK_PERCENT,
    DAMAGE_DIVISOR,
    DAMAGE_FACTOR,
    MAX_DAMAGE,
    STAGE_PERCENT,
    StagedStat,
)


def stat_in_play(run: Run, state: State, side: int, stat: StagedStat, steps: list[Step] | None = None) -> int:
    hero = state.side(side)
    value = hero.stats[stat]
    if stage := hero.stage(stat):
        value = value * STAGE_PERCENT[stage] // 100
        if steps is not None:
            steps.append(Step("stage", value, STAGE_PERCENT[stage], stat=(side, stat), amount=stage))
    if hero.status == "burn" and stat == "attack" and not run.first_that_holds(state, side, "burn_penalty"):
        value = value * BURN_ATTACK_PERCENT // 100
        if steps is not None:
            steps.append(Step("burn", value, BURN_ATTACK_PERCENT, Source("burn", side), stat=(side, stat)))
    if hero.effects.at("scale_stat"):
        scales = run.held(state, side, "scale_stat")
        run.budget.spend(len(scales))
        for scale in scales:
            if scale.subject == stat and run.holds(scale, state):
                run.record(scale)
                value = value * scale.amount // 100
                if steps is not None:
                    steps.append(Step("scale_stat", value, scale.amount, scale.source, stat=(side, stat)))
    if value < 1 and steps is not None:
        steps.append(Step("minimum", 1, stat=(side, stat)))
    return value or 1


def base_damage(attack: int, power: int, defense: int) -> int:
    return DAMAGE_FACTOR * attack * power // (defense * DAMAGE_DIVISOR)


def strike_damage(run: Run, state: State, use: SkillUse, steps: list[Step] | None = None) -> int:
    """The damage of a strike on this state, on which it spends the `once` multipliers. `run.use` must be `use`."""
    attack = stat_in_play(run, state, use.side, use.stats[0], steps)
    defense = stat_in_play(run, state, 1 - use.side, use.stats[1], steps)
    product = _Product(base_damage(attack, use.power, defense), state.matchup.rounds_each_step, steps)
    for kind, percent in use.multipliers:
        product.multiply(kind, percent, None)
    _apply_scales(run, state, use.side, "scale_dealt", product)
    _apply_scales(run, state, 1 - use.side, "scale_taken", product)
    for percent in state.matchup.typed_multipliers:
        product.multiply("multiplier", percent, None)
    return product.damage()


def first_strike_damage(run: Run, state: State, use: SkillUse) -> int:
    """What a skill's first strike would deal, immunities aside. The state is left as it is."""
    if not use.is_attack:
        return 0
    run.use = use
    damage = strike_damage(run, state.copy(), use)
    run.use = None
    return damage


def _apply_scales(run: Run, state: State, side: int, moment: StepKind, product: "_Product") -> None:
    if scales := run.held(state, side, moment):
        run.budget.spend(len(scales))
        for scale in scales:
            if run.holds(scale, state):
                run.record(scale)
                state.side(side).spent |= scale.once_bit
                product.multiply(moment, scale.amount, scale.source)


class _Product:
    """The running damage, `value / divisor`. It is whole unless the pack rounds only once."""

    def __init__(self, base: int, rounds_each_step: bool, steps: list[Step] | None) -> None:
        self._value, self._divisor = base, 1
        self._rounds_each_step = rounds_each_step
        self._steps = steps
        if steps is not None:
            steps.append(Step("base", base))

    def multiply(self, kind: StepKind, percent: int, source: Source | None) -> None:
        if self._rounds_each_step:
            self._value = self._value * percent // 100
        else:
            self._value, self._divisor = self._value * percent, self._divisor * 100
        if self._steps is not None:
            self._steps.append(Step(kind, self._value, percent, source, self._divisor))

    def damage(self) -> int:
        damage = self._value // self._divisor
        if self._steps is not None and self._value % self._divisor:
            self._steps.append(Step("round", damage))
        if self._steps is not None and damage > MAX_DAMAGE:
            self._steps.append(Step("cap", MAX_DAMAGE))
        return min(damage, MAX_DAMAGE)
