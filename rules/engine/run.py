"""One run of the engine: how it settles chances, how much it may work, and what it records."""

from collections.abc import Callable
from typing import Literal

from core.odds import Budget, Dice, EveryOutcome
from rules.engine import moments
from rules.engine.bound import BoundEffect
from rules.engine.damage_cache import CachedStrike
from rules.engine.events import BattleEventKind, Event, Source
from rules.engine.matchup import EffectTable, SkillUse
from rules.engine.state import State


class Run:
    def __init__(self, budget: Budget, dice: Dice | None = None, log: list[Event] | None = None) -> None:
        """Without `dice` it follows every outcome. A `log` makes sense only with dice that follow one."""
        self.budget = budget
        self.dice: Dice = dice or EveryOutcome(budget)
        self.log = log
        self.use: SkillUse | None = None  # the skill being used, which the conditions read
        self.is_reacting = False  # during `stage_dropped` or `status_gained`, which then cannot fire again
        self.has_used = False  # whether a skill has been used on any state
        self.acted: set[BoundEffect] | None = None  # if set, it collects the effects that applied on any state
        self.tallies: Literal["damage", "hp_lost"] | None = None  # what strikes add to `State.tally`
        self.last_strike: CachedStrike | None = None
        self.on_strike: Callable[[State, int], None] | None = None  # told each strike's damage, before it lands

    def effects_at(self, state: State, side: int, moment: int) -> list[BoundEffect]:
        """What a side holds for a moment, in order: the effects of its skill, passive, item, buffs and terrain."""
        effects = self.table(state, side, moment).at(moment)
        if (use := self.use) is not None and use.side == side and (own := use.effects.at(moment)):
            return own + effects if effects else own
        return effects

    def table(self, state: State, side: int, moment: int) -> EffectTable:
        """The table in which to find that moment, once an immunity to the terrain is judged."""
        table = state.side(side).effects
        plain = table.without_terrain
        if plain is None or len(plain.at(moment)) == len(table.at(moment)):
            return table
        return plain if self._first_among(state, plain.at(moments.IMMUNE_TO_TERRAIN)) else table

    def holds(self, effect: BoundEffect, state: State) -> bool:
        """Whether all its conditions hold, and it is not spent."""
        if effect.reads_skill and (self.use is None or not self.use.fits(effect)):
            return False
        if effect.extra_steps:
            self.budget.spend(effect.extra_steps)
        return effect.fits_state(state)

    def first_that_holds(self, state: State, side: int, moment: int) -> BoundEffect | None:
        """The first effect whose conditions hold, for a modifier that acts once however many do."""
        effects = self.effects_at(state, side, moment)
        return self._first_among(state, effects) if effects else None

    def all_that_hold(self, state: State, side: int, moment: int) -> list[BoundEffect]:
        effects = self.effects_at(state, side, moment)
        if not effects:
            return effects
        self.budget.spend(len(effects))
        holding = [effect for effect in effects if self.holds(effect, state)]
        for effect in holding:
            self.mark_acted(effect)
        return holding

    def _first_among(self, state: State, effects: list[BoundEffect]) -> BoundEffect | None:
        self.budget.spend(1 + len(effects))
        for effect in effects:
            if self.holds(effect, state):
                self.mark_acted(effect)
                return effect
        return None

    def mark_acted(self, effect: BoundEffect) -> None:
        if self.acted is not None:
            self.acted.add(effect)

    def note(
        self,
        kind: BattleEventKind,
        state: State,
        side: int | None,
        source: Source | None = None,
        amount: int | None = None,
        subject: str | None = None,
    ) -> None:
        if self.log is not None:
            self.log.append(Event(state.turn, state.members, kind, side, state.hp, source, amount, subject))

    def fall(self, state: State, side: int) -> None:
        """A side's hero has just lost its last HP. If that ends a battle, no step changes the state any more."""
        self.note("down", state, side)
        if state.fight.is_battle and not state.side(side).reserves():
            state.over, state.winner = True, 1 - side
            self.note("win", state, 1 - side)
