"""A gauntlet: one hero against several foes in a row, with no rest, until it falls.

A duel does not show what a hero keeps for the next foe, such as its HP, its boosts and its hazards, nor the cost of an
item that works once or binds it to one skill. A gauntlet does, and so foretells whole battles better.
"""

from collections.abc import Sequence
from typing import Final, Literal

from core.odds import Budget, WorkLimit
from rules.engine.battle.dice import SeededDice
from rules.engine.damage import first_strike_damage
from rules.engine.fight import Fight
from rules.engine.play import begin, choices, step
from rules.engine.run import Run
from rules.engine.scenario import Loadout, Ruleset
from rules.engine.state import State
from rules.engine.terms import SIDES, SWITCH

# When a plan uses its skill. On any other turn the hero takes its best attack, as the foes always do.
_When = Literal["never", "always", "first", "when_hurt"]

_MOST_TURNS: Final = 16
_PLAN_STEPS: Final = 1_500


def gauntlet(ruleset: Ruleset, own: Loadout, foes: Sequence[Loadout], seed: int) -> float:
    """The foes' HP that it takes, in whole heroes, with the best of a few simple plans."""
    fight = Fight(ruleset, [[own], foes], is_battle=True)
    best = _play(fight, seed, "never", 0)
    for place, skill in enumerate(own.skills):
        if skill.is_attack:
            best = max(best, _play(fight, seed, "always", place))
        else:
            best = max(best, _play(fight, seed, "first", place), _play(fight, seed, "when_hurt", place))
    return best


def _play(fight: Fight, seed: int, when: _When, skill: int) -> float:
    dice, taken, last = SeededDice(seed), 0.0, -1
    run = Run(Budget(_PLAN_STEPS), dice)
    try:
        state, played = begin(run, fight.start(run.budget, None, 0), SIDES)[0], 0
        while not state.over and state.turn < _MOST_TURNS:
            is_hurt = 2 * state.first.hp < state.first.max_hp and last != skill
            is_due = when == "always" or (when == "first" and not state.turn) or (when == "when_hurt" and is_hurt)
            last, played = _choose(run, state, 0, skill if is_due else -1), played + 1
            dice.start(played)
            state = step(run, state, (last, _choose(run, state, 1, -1)))[0]
            taken = _hp_taken(state)
    except WorkLimit:  # what it has taken so far still counts
        pass
    return taken


def _choose(run: Run, state: State, side: int, wanted: int) -> int:
    """The wanted skill if it is legal. Or else the earliest attack that KOs, or the strongest. Nobody switches."""
    legal = choices(run, state, side)
    if wanted in legal:
        return wanted
    best, its_score = legal[0] if state.awaits_replacement else legal[-1], -1.0
    for choice in legal:
        if choice < SWITCH:
            use = state.matchup.skills[side][choice]
            damage = (
                first_strike_damage(run, state, use) * sum(use.strikes) / len(use.strikes) if use.is_attack else 0.0
            )
            share = damage / state.side(1 - side).hp
            if (score := 3.0 + use.priority if share >= 1 else share) > its_score:
                best, its_score = choice, score
    return best


def _hp_taken(state: State) -> float:
    taken = 0.0
    for member in range(len(state.fight.teams[1])):
        taken += 1 - state.second.hero(member).hp / state.fight.stats(1, member)["hp"]
    return taken
