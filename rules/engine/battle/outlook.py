"""How good a position is for the first side: a rough guess at the next few duels, if nobody switched.

It only steers the computer player. No figure that a person sees comes from here.
"""

from typing import Final

from rules.engine.battle.gauges import Gauges, Pace
from rules.engine.battle.position import Position, seat
from rules.engine.order import place
from rules.engine.terms import SIDES

_WIN: Final = 3.0
_FOR_STANDING: Final = 0.3  # of a hero's worth; the rest goes with its HP
_AILING: Final = 0.85
# What the standing counts for now, and after each coming duel. The further off, the less sure.
_WEIGHTS: Final = [0.3, 0.25, 0.2, 0.15, 0.1]
_LONGEST_DUEL: Final = 8
_DUEL_STEPS: Final = 8


class Outlook:
    def __init__(self, gauges: Gauges, position: Position) -> None:
        self._gauges, self._position = gauges, position
        self._hp = position.hp.copy()
        for side in SIDES:
            for each in position.bench(side) if position.layers[side] else ():
                self._hp[each] = max(0, self._hp[each] - gauges.toll(position, side, each))
        self._left = [0, 0]  # each side's HP after the last duel that was tried

    def value(self) -> float:
        """In heroes ahead."""
        position, hp = self._position, self._hp
        if position.over:
            return 0.0 if position.winner is None else self._standing() + (-_WIN if position.winner else _WIN)
        seats, standing, total, goes_on = position.active.copy(), self._standing(), 0.0, True
        for number, weight in enumerate(_WEIGHTS):
            if number and goes_on:
                goes_on = self._fill(seats, number == 1)
                if goes_on:
                    standing += self._duel(seats[0], seats[1], number == 1)
                    hp[seats[0]], hp[seats[1]] = self._left[0], self._left[1]
                    goes_on = not (self._left[0] and self._left[1])
            total += weight * standing
        return total

    def _standing(self) -> float:
        total = 0.0
        for each, hp in enumerate(self._hp):
            total += self._worth(each, hp)
        return total

    def _worth(self, each: int, hp: int) -> float:
        if hp <= 0:
            return 0.0
        worth = _FOR_STANDING + (1 - _FOR_STANDING) * hp / self._gauges.max_hp[each]
        if self._position.status[each] != "none":
            worth *= _AILING
        return worth if each < seat(1, 0) else -worth

    def _fill(self, seats: list[int], is_now: bool) -> bool:
        """Replaces each fallen hero with the one that would fare best. Tells whether both sides still have one."""
        for side in SIDES:
            if self._hp[seats[side]]:
                continue
            best, its_gain = -1, -99.0
            for each in range(seat(side, 0), seat(side + 1, 0)):
                if self._hp[each]:
                    if not self._hp[seats[1 - side]]:
                        gain = abs(self._worth(each, self._hp[each]))
                    else:
                        gain = -self._duel(seats[0], each, is_now) if side else self._duel(each, seats[1], is_now)
                    if gain > its_gain:
                        best, its_gain = each, gain
            if best < 0:
                return False
            seats[side] = best
        return True

    def _duel(self, first: int, second: int, is_now: bool) -> float:
        """What the first side gains if these two trade blows to the end."""
        self._gauges.arena.budget.spend(_DUEL_STEPS)
        paces, left = self._gauges.paces(self._position, first, second, is_now), self._left
        left[0], left[1] = self._hp[first], self._hp[second]
        for _ in range(_LONGEST_DUEL):
            _trade(paces, left)
            left[0] = max(0, min(left[0], self._gauges.max_hp[first]))
            left[1] = max(0, min(left[1], self._gauges.max_hp[second]))
            if not (left[0] and left[1]):
                break
        before = self._worth(first, self._hp[first]) + self._worth(second, self._hp[second])
        return self._worth(first, left[0]) + self._worth(second, left[1]) - before


def _trade(paces: list[Pace], left: list[int]) -> None:
    """One turn. In a tie both blows land, so that neither side counts on the coin."""
    damage, priority, gain = _blow(paces[0], left[1])
    reply, reply_priority, reply_gain = _blow(paces[1], left[0])
    order = place(priority, paces[0].speed, reply_priority, paces[1].speed)
    if order == "first" and damage >= left[1]:
        reply = reply_gain = 0
    elif order == "second" and reply >= left[0]:
        damage = gain = 0
    left[0] = _after(left[0] - reply, gain + paces[0].drift)
    left[1] = _after(left[1] - damage, reply_gain + paces[1].drift)


def _after(hp: int, gain: int) -> int:
    return hp + gain if hp > 0 else 0


def _blow(pace: Pace, foe_hp: int) -> tuple[int, int, int]:
    """The earliest attack that downs the foe, or else the strongest."""
    best = pace.blows[0] if pace.blows else (0, 0, 0)
    for blow in pace.blows:
        if blow[0] >= foe_hp and blow[1] > best[1]:
            best = blow
    return best
