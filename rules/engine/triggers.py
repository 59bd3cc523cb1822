"""Firing a moment's triggers. Each function may change its branches in place, and returns all that they have become."""

from typing import Final

from core.odds import FEW_BRANCHES, merge
from rules.engine.actions import ACTIONS
from rules.engine.branch import Branch
from rules.engine.duel import Duel
from rules.engine.held import Held

_CALL_STEPS: Final = 2
_STEPS_PER_BRANCH: Final = 2


def fire(duel: Duel, branches: list[Branch], side: int, moment: str, effects: list[Held] | None = None) -> list[Branch]:
    """Runs what the side holds for a moment that is among `duel.index.own[side]`, or else the given `effects`."""
    if effects is None:
        if moment not in duel.index.with_terrain[side]:
            effects = duel.index.own[side][moment]
        elif len(branches) == 1:
            effects = duel.held(branches[0], side, moment)
        else:
            return _fire_by_terrain(duel, branches, side, moment)
    budget = duel.budget
    for held in effects:
        budget.spend(_CALL_STEPS + _STEPS_PER_BRANCH * len(branches))
        target, act, is_tested = held.target, ACTIONS[held.do], held.may_change
        passed_over: list[Branch] | None = None
        hurt: list[Branch] | None = None
        if held.chance < 100:
            branches, passed_over = _draw(duel, branches, held)
            is_tested = False
        for branch in branches:
            hp = branch.hp
            if hp[side] and (not is_tested or held.holds(branch, duel.max_hp)):
                duel.acted.add(held)
                branch.spent |= held.once_bit
                if hp[target] and act(duel, branch, held) and "hp_lost" in duel.index.own[target]:
                    hurt = hurt or []
                    hurt.append(branch)
        if hurt:
            branches = after_losing_hp(duel, branches, hurt, target)
        if passed_over:
            branches = passed_over + branches
            if len(branches) > 3 * FEW_BRANCHES:  # fewer can wait for the end of the turn
                branches = merge(branches, budget)
    return branches


def _fire_by_terrain(duel: Duel, branches: list[Branch], side: int, moment: str) -> list[Branch]:
    """The list of effects is read as the moment begins, so branches go by the terrain that they hold now."""
    duel.budget.spend(_CALL_STEPS + len(branches))
    groups: dict[int, tuple[list[Held], list[Branch]]] = {}
    for branch in branches:
        effects = duel.held(branch, side, moment)
        groups.setdefault(id(effects), (effects, []))[1].append(branch)
    return [branch for effects, group in groups.values() for branch in fire(duel, group, side, moment, effects)]


def after_losing_hp(duel: Duel, branches: list[Branch], hurt: list[Branch], side: int) -> list[Branch]:
    """Fires `hp_lost` on the `hurt` ones among the branches."""
    if len(hurt) == len(branches):
        return fire(duel, branches, side, "hp_lost")
    is_hurt = set(hurt)
    return [branch for branch in branches if branch not in is_hurt] + fire(duel, hurt, side, "hp_lost")


def _draw(duel: Duel, branches: list[Branch], held: Held) -> tuple[list[Branch], list[Branch]]:
    """The branches where the effect holds and its chance comes up, and all the others."""
    side, target = held.side, held.target
    idle, ready = [], []
    for branch in branches:
        # No draw in the commonest cases where both outcomes are the same. A `once` effect is spent even then.
        pointless = not branch.hp[target] or held.do == ("cure" if branch.status[target] == "none" else "status")
        if branch.hp[side] and (held.once_bit or not pointless) and held.holds(branch, duel.max_hp):
            ready.append(branch)
        else:
            idle.append(branch)
    if not ready:
        return ready, idle
    lucky, unlucky = duel.dice.split(ready, held.chance, 100, held.label)
    if not lucky:
        duel.note("no_luck", unlucky[0], side, held.source, held.chance)
    return lucky, idle + unlucky
