"""The steps of a turn: entering, using a skill, and the end of the turn."""

from collections.abc import Hashable, Iterable

from core.odds import merge, refine
from rules.engine.branch import Branch, Layers
from rules.engine.damage import strike_damage
from rules.engine.duel import Duel
from rules.engine.terms import ATTACKER, DEFENDER
from rules.engine.triggers import after_losing_hp, fire


def enter(duel: Duel, branches: list[Branch], side: int) -> list[Branch]:
    by_layers: dict[Layers, list[Branch]] = {}
    for branch in branches:
        layers = branch.layers[side] if branch.hp[side] else ()
        if branch.hp[side]:
            duel.note("enter", branch, side)
        if layers and (immunity := duel.first_that_holds(branch, side, "hazards")):
            duel.note("blocked", branch, side, immunity.source, subject="hazards")
            layers = ()
        by_layers.setdefault(layers, []).append(branch)
    arrived = []
    for layers, group in by_layers.items():
        for hazard, count in layers:
            group = fire(duel, group, side, "enter", duel.index.of_hazard[side, hazard] * count)
        arrived += group
    return fire(duel, arrived, side, "enter") if "enter" in duel.index.own[side] else arrived


def use_skill(duel: Duel, branches: list[Branch], tally: bool = False) -> list[Branch]:
    """The attacker uses its skill. With `tally`, the damage adds up in `Branch.dealt`.

    The defender stands on every branch, or else on none: only a battle, which has one branch, meets a fallen foe.
    """
    if duel.log is not None:
        duel.note("use", branches[0], ATTACKER)
    untouched = None
    if duel.index.power and branches and branches[0].hp[DEFENDER]:
        if not duel.index.effectiveness or "attacks" in duel.index.own[DEFENDER]:
            branches, untouched = _split_off_immune(duel, branches)
        branches = _strike(duel, branches, tally) if duel.index.strikes == (1,) else _strikes(duel, branches, tally)
    if "use" in duel.index.own[ATTACKER]:
        branches = fire(duel, branches, ATTACKER, "use")
        if duel.index.reads_taken:
            for branch in branches:
                branch.taken = 0
    return branches + untouched if untouched else branches


def end_turn(duel: Duel, branches: list[Branch], order: Iterable[int]) -> list[Branch]:
    for side in order:
        own = duel.index.own[side]
        if "turn_end" in own:
            branches = fire(duel, branches, side, "turn_end")
        if "upkeep" in own:
            branches = fire(duel, branches, side, "upkeep")
    if duel.index.terrains:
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
        immunity = duel.first_that_holds(branch, DEFENDER, "attacks") if duel.index.effectiveness else None
        if immunity or not duel.index.effectiveness:
            duel.note("no_effect", branch, DEFENDER, immunity.source if immunity else None)
            untouched.append(branch)
        else:
            struck.append(branch)
    return struck, untouched


def _strikes(duel: Duel, branches: list[Branch], tally: bool) -> list[Branch]:
    """Strike n is played once for all the draws that reach it; those that stop there are then split off."""
    finished: list[Branch] = []
    reaching, number = len(duel.index.strikes), 0
    if reaching > 1:
        for branch in branches:
            refine(branch, reaching)  # each split below is then exact: branches keep one scale, and merge quickly
    while branches:
        number += 1
        going = []
        for branch in _strike(duel, branches, tally):
            if branch.has_a_fall:
                finished.append(branch)
            else:
                going.append(branch)
        stopping = duel.index.strikes.count(number)
        if stopping == reaching:
            finished += going
            break
        if stopping and going:
            stopped, going = duel.dice.split(going, stopping, reaching, number)
            finished += stopped
        branches, reaching = going, reaching - stopping
    return merge(finished, duel.budget) if len(duel.index.strikes) > 1 else finished


def _strike(duel: Duel, branches: list[Branch], tally: bool) -> list[Branch]:
    cache, defender = duel.strike_cache, duel.index.own[DEFENDER]
    duel.budget.spend(3 + len(branches) * (1 + 2 * len(duel.index.hp_modifiers)))
    hurt = []
    for branch in branches:
        # Branches mostly differ in HP alone, and then share their damage.
        key = branch.stages if duel.index.stages_decide_damage else _all_that_damage_reads(duel, branch)
        damage, spent = cache.get(key) or cache.setdefault(key, strike_damage(duel, branch))
        hp, lost, endure = branch.hp[DEFENDER], damage, None
        if damage >= hp:
            endure = duel.first_that_holds(branch, DEFENDER, "endure")
            lost = hp - 1 if endure else hp
            spent |= endure.once_bit if endure else 0
        branch.hp[DEFENDER] = hp - lost
        branch.spent |= spent
        if tally:
            branch.dealt += lost if duel.tallies_hp_lost else damage
        if duel.index.reads_taken:
            branch.taken += lost
        if lost:
            hurt.append(branch)
        if duel.log is not None:
            duel.note("strike", branch, DEFENDER, amount=damage)
            if endure:
                duel.note("endure", branch, DEFENDER, endure.source)
        if lost == hp:
            duel.fall(branch, DEFENDER)
    if "hp_lost" in defender and hurt:
        branches = after_losing_hp(duel, branches, hurt, DEFENDER)
    return fire(duel, branches, DEFENDER, "struck") if "struck" in defender else branches


def _all_that_damage_reads(duel: Duel, branch: Branch) -> Hashable:
    key: tuple[Hashable, ...] = (branch.stages, branch.status, branch.spent, branch.terrain)
    for held in duel.index.hp_modifiers:
        key += (held.holds(branch, duel.max_hp),)
    return key
