"""How good a state is for the first side: a rough guess at the next few duels, if nobody switched.

It steers the computer player. The only figures that a person sees from it are a hint's estimates.
"""

from typing import Final

from core.odds import Budget
from rules.engine.battle.matchup_cache import MatchupCache, Pace, pair_of
from rules.engine.state import State

_WIN: Final = 3.0
_FOR_STANDING: Final = 0.3  # of a hero's worth; the rest goes with its HP
_AILING: Final = 0.85
# What the lead counts for now, and after each coming duel. The further off, the less sure.
_WEIGHTS: Final = [0.3, 0.25, 0.2, 0.15, 0.1]
_LONGEST_DUEL: Final = 8
_STATE_STEPS: Final = 12
_DUEL_STEPS: Final = 1


class _Hero:
    def __init__(self, member: int, hp: int, max_hp: int, is_ailing: bool, profile: int) -> None:
        self.member = member
        self.hp = hp
        self.max_hp = max_hp
        self.profile = profile
        self.hp_after = hp  # the last duel that was tried
        self._health = _AILING if is_ailing else 1.0

    def worth(self, hp: int) -> float:
        return self._health * (_FOR_STANDING + (1 - _FOR_STANDING) * float(hp) / float(self.max_hp)) if hp else 0.0

    def loss(self) -> float:
        return self.worth(self.hp) - self.worth(self.hp_after)


class Evaluator:
    """Judges the states of one pair of teams."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._cache = MatchupCache(budget)

    def value(self, state: State) -> float:
        """The first side's lead, in heroes."""
        self._budget.spend(_STATE_STEPS)
        ours, theirs = self._team(state, 0), self._team(state, 1)
        lead = _worth(ours) - _worth(theirs)
        if state.over:
            return 0.0 if state.winner is None else lead + (-_WIN if state.winner else _WIN)
        own, foe = ours[state.first.member], theirs[state.second.member]
        total, goes_on, terrain = _WEIGHTS[0] * lead, True, state.terrain
        for number in range(1, len(_WEIGHTS)):
            if goes_on:
                own = own if own.hp else self._replacement(state, ours, foe, 0, terrain)
                foe = foe if foe.hp else self._replacement(state, theirs, own, 1, terrain)
                goes_on = own.hp > 0 and foe.hp > 0
            if goes_on:
                lead += self._duel(state, own, foe, terrain)
                own.hp, foe.hp, terrain = own.hp_after, foe.hp_after, None
                goes_on = not own.hp or not foe.hp
            total += _WEIGHTS[number] * lead
        return total

    def _team(self, state: State, side: int) -> list[_Hero]:
        """Benched heroes have already paid for the hazards that they will meet."""
        now, team = state.side(side), []
        for member in range(len(now.bench)):
            hero = now.hero(member)
            hp = hero.hp
            if hp and now.hazards and member != now.member:
                hp = max(0, hp - self._cache.hazard_damage(state, side, member))
            elif hp and member == now.member:
                hp += min(now.shield, now.max_hp) // 2  # it is lost on leaving, and stops only strikes
            profile = self._cache.profile(state, side, member) if hp else 0
            team.append(_Hero(member, hp, state.fight.stats(side, member)["hp"], hero.status != "none", profile))
        return team

    def _replacement(self, state: State, team: list[_Hero], foe: _Hero, side: int, terrain: str | None) -> _Hero:
        """The hero that would fare best, or a fallen one if none stands."""
        best, its_gain = team[0], -99.0
        for hero in team:
            if hero.hp:
                if not foe.hp:
                    gain = hero.worth(hero.hp)
                else:
                    gain = -self._duel(state, foe, hero, terrain) if side else self._duel(state, hero, foe, terrain)
                if gain > its_gain:
                    best, its_gain = hero, gain
        return best

    def _duel(self, state: State, own: _Hero, foe: _Hero, terrain: str | None) -> float:
        """What the first side gains if these two trade attacks to the end."""
        self._budget.spend(_DUEL_STEPS)
        paces = self._cache.paces(state, own.member, foe.member, pair_of(own.profile, foe.profile), terrain)
        own.hp_after, foe.hp_after = own.hp, foe.hp
        for _ in range(_LONGEST_DUEL):
            _trade_attacks(own, paces[0], foe, paces[1])
            if not own.hp_after or not foe.hp_after:
                break
        return foe.loss() - own.loss()


def _worth(team: list[_Hero]) -> float:
    total = 0.0
    for hero in team:
        total += hero.worth(hero.hp)
    return total


def _trade_attacks(own: _Hero, pace: Pace, foe: _Hero, foe_pace: Pace) -> None:
    """One turn. In a tie both attacks land, so that neither side counts on the coin."""
    attack, reply = pace.best_attack(foe.hp_after), foe_pace.best_attack(own.hp_after)
    lead = attack.priority - reply.priority or pace.speed - foe_pace.speed
    attacks = not (lead < 0 and reply.damage >= own.hp_after)
    replies = not (lead > 0 and attack.damage >= foe.hp_after)
    _end_turn(own, reply.damage if replies else 0, pace.turn_end_gain + (attack.own_gain if attacks else 0))
    _end_turn(foe, attack.damage if attacks else 0, foe_pace.turn_end_gain + (reply.own_gain if replies else 0))


def _end_turn(hero: _Hero, damage: int, gain: int) -> None:
    left = hero.hp_after - damage
    hero.hp_after = max(0, min(left + gain, max(left, hero.max_hp))) if left > 0 else 0
