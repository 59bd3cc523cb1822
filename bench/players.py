"""The plain player that the computer is measured against."""

from core.odds import Budget
from rules.engine.battle.battle import Battle
from rules.engine.battle.present import scenario_of
from rules.engine.count import KoCount
from rules.engine.state import State
from rules.engine.terms import MAX_SKILLS, SWITCH


def strongest_attack(battle: Battle, side: int) -> int:
    """Pick the attack with the greatest mean damage, and replace a fallen hero with the one that hits hardest."""
    state, legal = battle.state, battle.legal[side]
    if skills := [choice for choice in legal if choice < SWITCH]:
        return max(skills, key=lambda skill: _mean_damage(state, side, skill))
    if state.side(side).hp or not state.side(1 - side).hp:
        return legal[0]
    return max(legal, key=lambda choice: _best_damage(state, side, choice - SWITCH))


def _best_damage(state: State, side: int, member: int) -> float:
    trial = state.copy()
    trial.send_in(side, member, Budget())
    skills = [skill for skill in range(MAX_SKILLS) if trial.side(side).uses_left(skill)]
    return max((_mean_damage(trial, side, skill) for skill in skills), default=0)


def _mean_damage(state: State, side: int, skill: int) -> float:
    return float(sum(damage * chance for damage, chance in KoCount(scenario_of(state, side, skill), Budget()).damage))
