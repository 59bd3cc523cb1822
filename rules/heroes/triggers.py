"""Firing a moment's triggers. Each function may change its branches in place, and returns all that they have become."""

from collections.abc import Sequence

from rules.heroes.actions import ACTIONS
from rules.heroes.branch import Branch
from rules.heroes.duel import Duel
from rules.heroes.held import Held
from rules.odds import merge

_CALL_STEPS, _STEPS_PER_BRANCH = 2, 2
# Up to this many, merging costs more than it saves, and can wait for the end of the turn.
_FEW_BRANCHES = 24


def fire(duel: Duel, branches: list[Branch], side: int, moment: str) -> list[Branch]:
    """For a moment that is among `duel.own[side]`."""
    if moment not in duel.with_terrain[side]:
        return run(duel, branches, duel.own[side][moment])
    if len(branches) == 1:
        return run(duel, branches, duel.held(branches[0], side, moment))
    # The list of effects is read as the moment begins, so branches go by the terrain that they hold now.
    duel.budget.spend(_CALL_STEPS + len(branches))
    groups: dict[int, tuple[Sequence[Held], list[Branch]]] = {}
    for branch in branches:
        effects = duel.held(branch, side, moment)
        groups.setdefault(id(effects), (effects, []))[1].append(branch)
    return [branch for effects, group in groups.values() for branch in run(duel, group, effects)]


def run(duel: Duel, branches: list[Branch], effects: Sequence[Held]) -> list[Branch]:
    max_hp, steps = duel.max_hp, 0
    for held in effects:
        steps += _CALL_STEPS + _STEPS_PER_BRANCH * len(branches)
        if held.chance < 100:
            branches = _run_by_chance(duel, branches, held)
            continue
        side, target, test, action = held.side, held.target, held.test, ACTIONS[held.do]
        hurt = []
        for branch in branches:
            if branch.hp[side] and (test is None or test(branch, max_hp)):
                duel.acted.add(held)
                branch.spent |= held.once_bit
                if branch.hp[target] and action(duel, branch, held):
                    hurt.append(branch)
        if hurt and "hp_lost" in duel.own[target]:
            branches = after_losing_hp(duel, branches, hurt, target)
    duel.budget.spend(steps)
    return branches


def after_losing_hp(duel: Duel, branches: list[Branch], hurt: list[Branch], side: int) -> list[Branch]:
    """Fires `hp_lost` on the `hurt` ones among the branches."""
    if len(hurt) == len(branches):
        return fire(duel, branches, side, "hp_lost")
    is_hurt = set(hurt)
    return [branch for branch in branches if branch not in is_hurt] + fire(duel, hurt, side, "hp_lost")


def _run_by_chance(duel: Duel, branches: list[Branch], held: Held) -> list[Branch]:
    side, target, test, action = held.side, held.target, held.test, ACTIONS[held.do]
    idle, ready = [], []
    for branch in branches:
        if branch.hp[side] and (test is None or test(branch, duel.max_hp)) and _worth_a_draw(held, branch):
            ready.append(branch)
        else:
            idle.append(branch)
    if not ready:
        return branches
    duel.acted.add(held)
    lucky, unlucky = duel.dice.split(ready, held.chance, 100, held.label)
    if not lucky:
        duel.note("no_luck", unlucky[0], side, held.source, held.chance)
    hurt = []
    for branch in lucky:
        branch.spent |= held.once_bit
        if branch.hp[target] and action(duel, branch, held):
            hurt.append(branch)
    if hurt and "hp_lost" in duel.own[target]:
        lucky = after_losing_hp(duel, lucky, hurt, target)
    branches = idle + unlucky + lucky
    return merge(branches, duel.budget) if len(branches) > _FEW_BRANCHES else branches


def _worth_a_draw(held: Held, branch: Branch) -> bool:
    """False in the commonest cases where both outcomes are the same. A `once` effect is spent even then."""
    pointless = "cure" if branch.status[held.target] == "none" else "status"
    return bool(held.once_bit or (branch.hp[held.target] and held.do != pointless))
