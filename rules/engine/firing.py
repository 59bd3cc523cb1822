"""Firing a moment's triggers. Each function may change its states in place, and returns all that they have become."""

from typing import Final, cast

from core.odds import FEW_BRANCHES, merge
from rules.engine import moments
from rules.engine.bound import BoundEffect, hundredths
from rules.engine.damage import scaled, stat_in_play
from rules.engine.effects.modifiers import Immunity
from rules.engine.events import EventKind
from rules.engine.matchup import Buffs, EffectTable
from rules.engine.run import Run
from rules.engine.scenario import Ruleset
from rules.engine.state import SideState, State
from rules.engine.terms import MAX_STAGE, StagedStat

_CALL_STEPS: Final = 2
_STEPS_PER_STATE: Final = 2
_BUFF_STEPS: Final = 6


class Firing:
    """One trigger on one state: what its `apply` may see and do."""

    def __init__(self, run: Run, effect: BoundEffect, state: State) -> None:
        self.run = run
        self.effect = effect
        self.state = state
        self.target: SideState = state.side(effect.target)
        self.reaction: str | None = None  # the moment that it brings about for its target, at once

    @property
    def ruleset(self) -> Ruleset:
        return self.state.fight.ruleset

    def hp_amount(self, amount: int | None, percent: float | None, of: str | None) -> int:
        """So many HP, or a percent `of` something: by default, the target's max HP."""
        if percent is None:
            return amount or 0
        return (self.target.max_hp if of is None else self._figure(of)) * hundredths(percent) // 10_000

    def _figure(self, name: str) -> int:
        if name == "hp_taken":
            return self.state.hp_taken
        side = 1 - self.effect.side if name.startswith("foe_") else self.effect.side
        name, hero = name.removeprefix("foe_"), self.state.side(side)
        if name in ("max_hp", "hp", "missing_hp"):
            return hero.max_hp if name == "max_hp" else hero.hp if name == "hp" else hero.max_hp - hero.hp
        return stat_in_play(self.run, self.state, side, cast("StagedStat", name))

    def hurt(self, amount: int | None, percent: float | None = None, of: str | None = None) -> None:
        target, hp = self.target, self.hp_amount(amount, percent, of)
        if not hp or (self.effect.source.kind != "exhaustion" and self.is_blocked("indirect")):
            return
        lost = min(hp, target.hp)
        target.hp -= lost
        self.reaction = "hp_lost"
        self.note("hurt", lost, None)
        if not target.hp:
            self.run.fall(self.state, self.effect.target)

    def heal(self, amount: int | None, percent: float | None = None, of: str | None = None) -> None:
        gained = min(self.hp_amount(amount, percent, of), self.target.max_hp - self.target.hp)
        if gained and not self.is_blocked("healing"):
            self.target.hp += gained
            self.note("heal", gained, None)

    def change_stage(self, stat: StagedStat, by: int) -> None:
        """Move the target's stat as far as the limits allow. Only a drop that the foe causes can be blocked."""
        if self.run.first_that_holds(self.state, self.effect.target, moments.INVERT_STAGES):
            by = -by
        before = self.target.stage(stat)
        moved = max(-MAX_STAGE, min(MAX_STAGE, before + by)) - before
        is_dropped_by_foe = moved < 0 and self.effect.is_aimed_at_foe
        if moved and not (is_dropped_by_foe and self.is_blocked("stage_drops")):
            self.target.move_stage(stat, moved)
            self.note("stage", moved, stat)
            self.reaction = "stage_dropped" if is_dropped_by_foe else None

    def set_buffs(self, buffs: Buffs) -> None:
        self.run.budget.spend(_BUFF_STEPS + max(len(buffs), len(self.target.buffs)))
        self.target.buffs = buffs
        self.state.update_effects(self.run.budget)

    def is_blocked(self, to: Immunity, buff: str | None = None) -> bool:
        """Whether the target is immune to that, which is then noted."""
        if not self.target.effects.all:
            return False
        for immunity in self.run.all_that_hold(self.state, self.effect.target, moments.NUMBERS[to]):
            if buff is None or buff in immunity.effect.buff:
                self.run.note("blocked", self.state, self.effect.target, immunity.source, None, to)
                return True
        return False

    def note(self, kind: EventKind, amount: int | None, subject: str | None) -> None:
        if self.run.log is not None:
            side = None if self.effect.changes == "terrain" else self.effect.target
            self.run.note(kind, self.state, side, self.effect.source, amount, subject)


def fire(run: Run, states: list[State], side: int, moment: int) -> list[State]:
    """Fire what the side holds for that moment. Each state's list of effects is read as the moment begins."""
    if not states:
        return states
    if len(states) == 1 or _hold_the_same(states, side):
        effects = run.effects_at(states[0], side, moment)
        return fire_effects(run, states, effects) if effects else states
    run.budget.spend(_CALL_STEPS + len(states))
    groups: dict[EffectTable, list[State]] = {}
    for state in states:
        groups.setdefault(run.table(state, side, moment), []).append(state)
    fired: list[State] = []
    for group in groups.values():
        fired += fire_effects(run, group, run.effects_at(group[0], side, moment))
    return fired


def fire_effects(run: Run, states: list[State], effects: list[BoundEffect]) -> list[State]:
    for effect in effects:
        run.budget.spend(_CALL_STEPS + _STEPS_PER_STATE * len(states))
        if effect.chance == 100:
            states = _apply(run, states, effect)
            continue
        if effect.source.kind == "skill" and any(
            run.effects_at(state, effect.side, moments.SCALE_CHANCE) for state in states
        ):
            groups, states = _by_scaled_chance(run, states, effect), []
            for chance, group in groups.items():
                states += _apply_by_chance(run, group, effect, chance)
        else:
            states = _apply_by_chance(run, states, effect, effect.chance)
        if len(states) > 3 * FEW_BRANCHES:  # fewer can wait for the end of the turn
            states = merge(states, run.budget)
    return states


def _apply_by_chance(run: Run, states: list[State], effect: BoundEffect, chance: int) -> list[State]:
    lucky, others = _draw(run, states, effect, chance)
    return others + _apply(run, lucky, effect)


def _by_scaled_chance(run: Run, states: list[State], effect: BoundEffect) -> dict[int, list[State]]:
    """The states, by the chance that `scale_chance` gives this effect of a skill's on each."""
    groups: dict[int, list[State]] = {}
    for state in states:
        chance = effect.chance
        for scale in run.all_that_hold(state, effect.side, moments.SCALE_CHANCE):
            chance = scaled(chance, scale.hundredths)
        groups.setdefault(min(chance, 100), []).append(state)
    return groups


def fire_on_some(run: Run, states: list[State], some: list[State], side: int, moment: int) -> list[State]:
    """Fire a moment on `some` of the states, which are listed in the same order."""
    if len(some) == len(states):
        return fire(run, states, side, moment)
    others, found = [], 0
    for state in states:
        if found < len(some) and state is some[found]:
            found += 1
        else:
            others.append(state)
    return others + fire(run, some, side, moment)


def _apply(run: Run, states: list[State], effect: BoundEffect) -> list[State]:
    apply, reaction = effect.apply, 0
    assert apply is not None
    is_from_effect_skill = effect.is_aimed_at_foe and _is_of_an_effect_skill(run, effect)
    reacting: list[State] | None = None
    for state in states:
        holder = state.side(effect.side)
        if not holder.hp or state.over or not run.holds(effect, state):
            continue
        run.mark_acted(effect)
        holder.spent |= effect.once_bit
        firing = Firing(run, effect, state)
        if (firing.target.hp or not effect.needs_standing_target) and not (
            is_from_effect_skill and firing.is_blocked("effect_skills")
        ):
            apply(firing)
            if firing.reaction is not None and firing.target.effects.at(moments.NUMBERS[firing.reaction]):
                reacting, reaction = reacting or [], moments.NUMBERS[firing.reaction]
                reacting.append(state)
    return _react(run, states, reacting, effect.target, reaction) if reacting else states


def _is_of_an_effect_skill(run: Run, effect: BoundEffect) -> bool:
    return effect.source.kind == "skill" and run.use is not None and not run.use.is_attack


def _react(run: Run, states: list[State], reacting: list[State], side: int, moment: int) -> list[State]:
    if moment == moments.HP_LOST:  # it can take no HP, so it cannot feed itself
        return fire_on_some(run, states, reacting, side, moment)
    if run.is_reacting:
        return states
    run.is_reacting = True
    try:
        return fire_on_some(run, states, reacting, side, moment)
    finally:  # a search goes on with the same run after the work limit
        run.is_reacting = False


def _draw(run: Run, states: list[State], effect: BoundEffect, chance: int) -> tuple[list[State], list[State]]:
    """The states where the effect holds and its chance comes up, and all the others."""
    if chance in (0, 100):
        return (states, []) if chance else ([], states)
    idle, ready = [], []
    for state in states:
        can_fire = state.side(effect.side).hp and not state.over and run.holds(effect, state)
        # A `once` effect is spent even if it changes nothing.
        if can_fire and (effect.once_bit or not _changes_nothing(effect, state.side(effect.target))):
            ready.append(state)
        else:
            idle.append(state)
    if not ready:
        return ready, idle
    lucky, unlucky = run.dice.split(ready, chance, 100, effect.label)
    if not lucky:
        run.note("no_luck", unlucky[0], effect.side, effect.source, chance)
    return lucky, idle + unlucky


def _changes_nothing(effect: BoundEffect, target: SideState) -> bool:
    """The commonest cases that need no draw. A seed's draws are numbered, so replay links rest on this very list."""
    if effect.needs_standing_target and not target.hp:
        return True
    return effect.changes == "status" and (effect.subject is None) == (target.status == "none")


def _hold_the_same(states: list[State], side: int) -> bool:
    table = states[0].side(side).effects
    for state in states:
        if state.side(side).effects is not table:
            return False
    return table.without_terrain is None
