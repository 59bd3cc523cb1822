"""Stats in play and the damage of one strike. Given a list of `steps`, each function also shows its work there."""

from typing import Final

from rules.engine.branch import Branch
from rules.engine.duel import Duel
from rules.engine.events import Source, Step, StepKind
from rules.engine.held import Held
from rules.engine.terms import (
    ATTACKER,
    BURN_ATTACK_PERCENT,
    DAMAGE_DIVISOR,
    DAMAGE_FACTOR,
    DEFENDER,
    MAX_DAMAGE,
    STAB_PERCENT,
    STAGE_PERCENT,
    StagedStat,
)

_STRIKE_STEPS: Final = 20


def stat_in_play(duel: Duel, branch: Branch, side: int, stat: StagedStat, steps: list[Step] | None = None) -> int:
    value = duel.sides[side].stats[stat]
    if stage := branch.stage(side, stat):
        value = value * STAGE_PERCENT[stage] // 100
        if steps is not None:
            steps.append(Step("stage", value, STAGE_PERCENT[stage], stat=(side, stat), amount=stage))
    if stat == "attack" and branch.status[side] == "burn" and not duel.first_that_holds(branch, side, "burn_penalty"):
        value = value * BURN_ATTACK_PERCENT // 100
        if steps is not None:
            steps.append(Step("burn", value, BURN_ATTACK_PERCENT, Source("burn", side), stat=(side, stat)))
    if "scale_stat" in duel.index.own[side]:
        scales = duel.held(branch, side, "scale_stat")
        duel.budget.spend(len(scales))
        for held in scales:
            if held.stat == stat and held.holds(branch, duel.max_hp):
                duel.acted.add(held)
                value = value * held.percent // 100
                if steps is not None:
                    steps.append(Step("scale_stat", value, held.percent, held.source, stat=(side, stat)))
    if value < 1 and steps is not None:
        steps.append(Step("minimum", 1, stat=(side, stat)))
    return value or 1


def base_damage(attack: int, power: int, defense: int) -> int:
    return DAMAGE_FACTOR * attack * power // (defense * DAMAGE_DIVISOR)


def strike_damage(duel: Duel, branch: Branch, steps: list[Step] | None = None) -> tuple[int, int]:
    """The damage of a strike on this state, and the bits of the `once` effects that it spends."""
    duel.budget.spend(_STRIKE_STEPS)
    attack_stat, defense_stat = duel.index.stats_met
    attack = stat_in_play(duel, branch, ATTACKER, attack_stat, steps)
    defense = stat_in_play(duel, branch, DEFENDER, defense_stat, steps)
    value, divisor, spent = base_damage(attack, duel.index.power or 0, defense), 1, 0
    if steps is not None:
        steps.append(Step("base", value))
    each_step = duel.index.rounds_each_step
    for kind, percent, held in _multipliers(duel, branch):
        value, divisor = (value * percent // 100, 1) if each_step else (value * percent, divisor * 100)
        if held:
            spent |= held.once_bit
        if steps is not None:
            steps.append(Step(kind, value, percent, held.source if held else None, divisor))
    damage = value // divisor
    if steps is not None and value % divisor:
        steps.append(Step("round", damage))
    if steps is not None and damage > MAX_DAMAGE:
        steps.append(Step("cap", MAX_DAMAGE))
    return damage if damage < MAX_DAMAGE else MAX_DAMAGE, spent


def _multipliers(duel: Duel, branch: Branch) -> list[tuple[StepKind, int, Held | None]]:
    found: list[tuple[StepKind, int, Held | None]] = [("stab", STAB_PERCENT, None)] if duel.index.stab else []
    if duel.index.effectiveness != 1:
        found.append(("effectiveness", int(duel.index.effectiveness * 100), None))
    for side, moment in _SCALES:
        if moment in duel.index.own[side]:
            scales = duel.held(branch, side, moment)
            duel.budget.spend(len(scales))
            for held in scales:
                if held.holds(branch, duel.max_hp):
                    duel.acted.add(held)
                    found.append((moment, held.percent, held))
    for percent in duel.scenario.adjust.multipliers:
        found.append(("multiplier", percent, None))
    return found


_SCALES: tuple[tuple[int, StepKind], ...] = ((ATTACKER, "scale_dealt"), (DEFENDER, "scale_taken"))
