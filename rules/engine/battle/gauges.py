"""Figures that the computer player measures with the engine, once each, to judge a position without playing it out."""

from collections.abc import Hashable
from typing import Final

from core.odds import Budget
from rules.engine.battle.arena import Arena
from rules.engine.battle.dice import MEDIAN, ImaginedDice
from rules.engine.battle.position import NO_SKILL, Position, Teams, lined_up
from rules.engine.battle.referee import allowed_skills
from rules.engine.branch import UNSTAGED
from rules.engine.held import SPENT_BITS
from rules.engine.scenario import Ruleset
from rules.engine.terms import SIDES, TEAM_SIZE
from rules.engine.turn import use_skill

_MAX_KEPT: Final = 20_000
_ALL_SPENT: Final = (1 << SPENT_BITS) - 1


class Pace:
    """What one hero does to one foe, turn after turn, in HP."""

    def __init__(self, speed: int, drift: int) -> None:
        self.speed = speed
        self.drift = drift  # its own gain at the end of a turn
        self.blows: list[tuple[int, int, int]] = []  # of each attack: the damage, the priority, and its own gain


class Gauges:
    def __init__(self, ruleset: Ruleset, teams: Teams, budget: Budget) -> None:
        self.dice = ImaginedDice()
        self.arena = Arena(ruleset, teams, self.dice, budget)
        self._fresh = lined_up(teams)
        self.max_hp = self._fresh.hp
        self._paces: dict[Hashable, list[Pace]] = {}
        self._tolls: dict[Hashable, int] = {}

    def paces(self, position: Position, first: int, second: int, is_now: bool) -> list[Pace]:
        """Between two seats, by side. A hero keeps its stages and its lock if it is the active one."""
        stays = (first == position.active[0], second == position.active[1])
        key = (
            first * 2 * TEAM_SIZE + second,
            _state(position, 0, first) if stays[0] else _usable(position.uses[first]),
            _state(position, 1, second) if stays[1] else _usable(position.uses[second]),
            position.status[first],
            position.status[second],
            position.terrain if is_now else None,
        )
        found = self._paces.get(key)
        if found is None:
            if len(self._paces) >= _MAX_KEPT:
                self._paces.clear()
            found = self._paces[key] = self._measure(self._trial(position, [first, second], is_now))
        return found

    def toll(self, position: Position, side: int, seat: int) -> int:
        """The HP that hazards would take from a hero, with a turn of any status that they give."""
        if not position.layers[side]:
            return 0
        key = (seat, position.layers[side], position.status[seat])
        found = self._tolls.get(key)
        if found is None:
            trial = self._fresh.copy()
            trial.active[side], trial.layers[side] = seat, position.layers[side]
            trial.status[seat] = position.status[seat]
            self.dice.start(MEDIAN)
            self.arena.enter(trial, side)
            if trial.status[seat] != position.status[seat]:
                self.arena.end_turn(trial, (side,))
            found = self._tolls[key] = self.max_hp[seat] - trial.hp[seat]
        return found

    def _trial(self, position: Position, seats: list[int], is_now: bool) -> Position:
        """Hurt, so that healing shows, but not enough to wake what waits for low HP. Nothing acts only once."""
        trial = self._fresh.copy()
        for side in SIDES:
            seat = trial.active[side] = seats[side]
            trial.hp[seat] -= trial.hp[seat] // 3
            trial.status[seat], trial.spent[seat] = position.status[seat], _ALL_SPENT
            trial.uses[seat] = position.uses[seat]
            if seat == position.active[side]:
                trial.stages[side], trial.first_skill[side] = position.stages[side], position.first_skill[side]
        if is_now:
            trial.terrain, trial.terrain_turns = position.terrain, position.terrain_turns
        return trial

    def _measure(self, trial: Position) -> list[Pace]:
        arena, later = self.arena, trial.copy()
        self.dice.start(MEDIAN)
        arena.end_turn(later, SIDES)
        speeds, paces = arena.speeds(trial), []
        for side in SIDES:
            seat = trial.active[side]
            pace = Pace(speeds[side], later.hp[seat] - trial.hp[seat])
            for index in allowed_skills(arena, trial, side):
                if (skill := arena.heroes[seat].skills[index]).power:
                    duel, branch = arena.duel(trial, side, index), trial.branch(side)
                    duel.is_last = (False, False)
                    self.dice.start(MEDIAN)
                    use_skill(duel, [branch], True)
                    pace.blows.append((branch.dealt, skill.priority, branch.hp[0] - trial.hp[seat]))
            pace.blows.sort(reverse=True)
            paces.append(pace)
        return paces


def _state(position: Position, side: int, seat: int) -> int:
    """The same as `_usable` for a hero that has only just entered."""
    return ((position.stages[side] ^ UNSTAGED) << 3 | position.first_skill[side] - NO_SKILL) << 4 | _usable(
        position.uses[seat]
    )


def _usable(uses: tuple[int, ...]) -> int:
    """A bit for each skill with a use left."""
    bits = 0
    for left in uses:
        bits = bits << 1 | (left > 0)
    return bits
