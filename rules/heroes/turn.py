"""The steps of a turn: entering, using a skill, and the end of the turn."""

from collections.abc import Hashable, Iterable

from rules.heroes.branch import Branch, Layers
from rules.heroes.damage import strike_damage
from rules.heroes.duel import Duel
from rules.heroes.events import Source
from rules.heroes.terms import ATTACKER, DEFENDER, EXHAUSTION_PERCENT, STATUS_LOSS_PERCENT
from rules.heroes.triggers import fire, lose_hp, run_all
from rules.odds import merge


def enter(duel: Duel, branches: list[Branch], side: int) -> list[Branch]:
    by_layers: dict[Layers, list[Branch]] = {}
    for branch in branches:
        layers = branch.layers[side] if branch.hp[side] else ()
        if branch.hp[side]:
            duel.note("enter", branch, side)
        if layers and (immunity := duel.immunity(branch, side, "hazards")):
            duel.note("blocked", branch, side, immunity.source, subject="hazards")
            layers = ()
        by_layers.setdefault(layers, []).append(branch)
    arrived = []
    for layers, group in by_layers.items():
        for hazard, count in layers:
            group = run_all(duel, group, duel.hazard_effects(side, hazard) * count)
        arrived += group
    return fire(duel, arrived, side, "enter")


def use_skill(duel: Duel, branches: list[Branch], tally: bool = False) -> list[Branch]:
    """The attacker uses its skill. With `tally`, the damage adds up in each branch's `dealt`."""
    if duel.log is not None:
        duel.note("use", branches[0], ATTACKER)
    if duel.skill.power is None:
        return fire(duel, branches, ATTACKER, "use")
    untouched: list[Branch] = []
    if not duel.effectiveness or "attacks" in duel.possible[DEFENDER]:
        branches, untouched = _split_off_immune(duel, branches)
    branches = fire(duel, _strikes(duel, branches, tally), ATTACKER, "use")
    if duel.reads_taken:
        for branch in branches:
            branch.taken = 0
    return branches + untouched


def end_turn(duel: Duel, branches: list[Branch], order: Iterable[int]) -> list[Branch]:
    duel.budget.spend(2 + len(branches))
    for side in order:
        branches = _suffer_status(duel, fire(duel, branches, side, "turn_end"), side)
        if duel.sides[side].exhausted:
            loss = duel.max_hp[side] * EXHAUSTION_PERCENT // 100
            branches = lose_hp(duel, branches, side, loss, Source("exhaustion", side))
    for branch in branches:
        if branch.terrain:
            branch.terrain_turns -= 1
            if not branch.terrain_turns:
                duel.note("terrain_end", branch, None, subject=branch.terrain)
                branch.terrain = None
    return branches


def _split_off_immune(duel: Duel, branches: list[Branch]) -> tuple[list[Branch], list[Branch]]:
    struck, untouched = [], []
    for branch in branches:
        immunity = duel.immunity(branch, DEFENDER, "attacks") if duel.effectiveness else None
        if immunity or not duel.effectiveness:
            duel.note("no_effect", branch, DEFENDER, immunity.source if immunity else None)
            untouched.append(branch)
        else:
            struck.append(branch)
    return struck, untouched


def _strikes(duel: Duel, branches: list[Branch], tally: bool) -> list[Branch]:
    """Strike n is played once for all the draws that reach it; those that stop there are then split off."""
    draws = duel.skill.strikes
    if draws == (1,):
        return _strike(duel, branches, tally)
    finished: list[Branch] = []
    reaching, number = len(draws), 0
    while branches:
        number += 1
        going: list[Branch] = []
        for branch in _strike(duel, branches, tally):
            (finished if 0 in branch.hp else going).append(branch)
        stopping = draws.count(number)
        if stopping == reaching:
            finished += going
            break
        if stopping and going:
            stopped, going = duel.dice.split(going, stopping, reaching, number)
            finished += stopped
        branches, reaching = going, reaching - stopping
    return merge(finished, duel.budget)


def _strike(duel: Duel, branches: list[Branch], tally: bool) -> list[Branch]:
    hp_modifiers, cache = duel.hp_modifiers, duel.strike_cache
    duel.budget.spend(2 + len(branches) * (2 + len(hp_modifiers)) // 2)
    unharmed: list[Branch] = []
    hurt: list[Branch] = []
    for branch in branches:
        # Branches mostly differ in HP alone, and then share their damage.
        key: tuple[Hashable, ...] = (branch.stages, branch.status, branch.spent, branch.terrain)
        for held in hp_modifiers:
            key += (held.holds(branch),)
        damage, spent = cache.get(key) or cache.setdefault(key, strike_damage(duel, branch))
        hp, endure = branch.hp[DEFENDER], None
        lost = damage
        if damage >= hp:
            endure = duel.first_that_holds(branch, DEFENDER, "endure")
            lost = hp - 1 if endure else hp
            spent |= endure.once_bit if endure else 0
        branch.hp[DEFENDER] = hp - lost
        branch.spent |= spent
        if tally:
            branch.dealt += damage
        if duel.reads_taken:
            branch.taken += lost
        (hurt if lost else unharmed).append(branch)
        if duel.log is not None:
            duel.note("strike", branch, DEFENDER, amount=damage)
            if endure or lost == hp:
                duel.note("endure" if endure else "down", branch, DEFENDER, endure.source if endure else None)
    return fire(duel, unharmed + fire(duel, hurt, DEFENDER, "hp_lost"), DEFENDER, "struck")


def _suffer_status(duel: Duel, branches: list[Branch], side: int) -> list[Branch]:
    result = [branch for branch in branches if branch.status[side] == "none"]
    if len(result) < len(branches):
        groups = [(status, [b for b in branches if b.status[side] == status]) for status in STATUS_LOSS_PERCENT]
        for status, group in groups:
            if group:
                loss = duel.max_hp[side] * STATUS_LOSS_PERCENT[status] // 100
                result += lose_hp(duel, group, side, loss, Source(status, side))
    return result
