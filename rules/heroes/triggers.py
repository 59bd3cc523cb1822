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
    for held in effects:
        duel.budget.spend(_CALL_STEPS + _STEPS_PER_BRANCH * len(branches))
        side, target, test, chosen = held.side, held.target, held.test, branches
        if held.chance < 100:
            chosen, passed_over = _draw(duel, branches, held)
            test = None
        hurt = []
        for branch in chosen:
            if branch.hp[side] and (test is None or test(branch, duel.max_hp)):
                duel.acted.add(held)
                branch.spent |= held.once_bit
                if branch.hp[target] and ACTIONS[held.do](duel, branch, held):
                    hurt.append(branch)
        if hurt and "hp_lost" in duel.own[target]:
            chosen = after_losing_hp(duel, chosen, hurt, target)
        if held.chance < 100:
            chosen = passed_over + chosen
            if len(chosen) > _FEW_BRANCHES:
                chosen = merge(chosen, duel.budget)
        branches = chosen
    return branches


def after_losing_hp(duel: Duel, branches: list[Branch], hurt: list[Branch], side: int) -> list[Branch]:
    """Fires `hp_lost` on the `hurt` ones among the branches."""
    if len(hurt) == len(branches):
        return fire(duel, branches, side, "hp_lost")
    is_hurt = set(hurt)
    return [branch for branch in branches if branch not in is_hurt] + fire(duel, hurt, side, "hp_lost")


def _draw(duel: Duel, branches: list[Branch], held: Held) -> tuple[list[Branch], list[Branch]]:
    """The branches where the effect holds and its chance comes up, and all the others."""
    side, target, test = held.side, held.target, held.test
    idle, ready = [], []
    for branch in branches:
        # No draw in the commonest cases where both outcomes are the same. A `once` effect is spent even then.
        pointless = not branch.hp[target] or held.do == ("cure" if branch.status[target] == "none" else "status")
        if branch.hp[side] and (held.once_bit or not pointless) and (test is None or test(branch, duel.max_hp)):
            ready.append(branch)
        else:
            idle.append(branch)
    if not ready:
        return ready, idle
    lucky, unlucky = duel.dice.split(ready, held.chance, 100, held.label)
    if not lucky:
        duel.note("no_luck", unlucky[0], side, held.source, held.chance)
    return lucky, idle + unlucky
