"""Firing a moment's triggers, and what each action does.

Each function takes branches, may change them in place, and returns all that they have become.
"""

from collections.abc import Callable, Sequence

from rules.heroes.branch import Branch, replaced, stage_index
from rules.heroes.duel import Duel
from rules.heroes.effects import Immunity
from rules.heroes.events import Source
from rules.heroes.held import Held
from rules.heroes.terms import MAX_STAGE
from rules.odds import merge

_CALL_STEPS = 2


def fire(duel: Duel, branches: list[Branch], side: int, moment: str) -> list[Branch]:
    if moment not in duel.possible[side] or not branches:
        return branches
    own = duel.own[side].get(moment, ())
    if len(own) == len(duel.possible[side][moment]):
        return run_all(duel, branches, own)
    # The list of effects is read as the moment begins, so branches go by the terrain that they hold now.
    duel.budget.spend(_CALL_STEPS + len(branches))
    by_terrain: dict[str | None, list[Branch]] = {}
    for branch in branches:
        by_terrain.setdefault(duel.terrain_held(branch, side, moment), []).append(branch)
    return [
        branch for group in by_terrain.values() for branch in run_all(duel, group, duel.held(group[0], side, moment))
    ]


def run_all(duel: Duel, branches: list[Branch], effects: Sequence[Held]) -> list[Branch]:
    for held in effects:
        branches = _run(duel, branches, held)
    return branches


def lose_hp(duel: Duel, branches: list[Branch], side: int, amount: int, source: Source) -> list[Branch]:
    """A loss other than a strike."""
    duel.budget.spend(_CALL_STEPS + len(branches) // 2)
    shielded = "indirect" in duel.possible[side] and source.kind != "exhaustion"
    spared, hurt = [], []
    for branch in branches:
        hp = branch.hp[side]
        if not hp or not amount or (shielded and _blocked(duel, branch, side, "indirect")):
            spared.append(branch)
            continue
        branch.hp[side] = left = hp - amount if hp > amount else 0
        hurt.append(branch)
        if duel.log is not None:
            duel.note("hurt", branch, side, source, hp - left)
            if not left:
                duel.note("down", branch, side)
    if hurt:
        duel.acted.add(source)
    return spared + fire(duel, hurt, side, "hp_lost")


def _run(duel: Duel, branches: list[Branch], held: Held) -> list[Branch]:
    duel.budget.spend(_CALL_STEPS + len(branches))
    side, count = held.source.side, len(branches)
    idle: list[Branch] = []
    ready: list[Branch] = []
    for branch in branches:
        (ready if branch.hp[side] and held.holds(branch) and not _futile(held, branch) else idle).append(branch)
    if not ready:
        return branches
    duel.acted.add(held.source)
    if held.chance < 100:
        ready, unlucky = duel.dice.split(ready, held.chance, 100, held.label)
        idle += unlucky
        if not ready:
            duel.note("no_luck", unlucky[0], side, held.source, held.chance)
    if held.once_bit:
        for branch in ready:
            branch.spent |= held.once_bit
    if held.target != side:
        idle += [branch for branch in ready if not branch.hp[held.target]]
        ready = [branch for branch in ready if branch.hp[held.target]]
    branches = idle + _ACTIONS[held.effect.do](duel, ready, held)
    return merge(branches, duel.budget) if len(branches) > count else branches


def _futile(held: Held, branch: Branch) -> bool:
    """The commonest draws whose two outcomes are the same. A `once` effect is spent even so."""
    if held.chance == 100 or held.once_bit:
        return False
    healthy = branch.status[held.target] == "none"
    return not branch.hp[held.target] or held.effect.do == ("cure" if healthy else "status")


def _blocked(duel: Duel, branch: Branch, side: int, to: Immunity) -> bool:
    if immunity := duel.immunity(branch, side, to):
        duel.note("blocked", branch, side, immunity.source, subject=to)
    return immunity is not None


def _size(duel: Duel, held: Held) -> int:
    amount: int | None = held.effect.amount
    return duel.max_hp[held.target] * held.effect.percent // 100 if amount is None else amount


def _gain_hp(duel: Duel, branch: Branch, held: Held, amount: int) -> None:
    side = held.target
    if gain := min(amount, duel.max_hp[side] - branch.hp[side]):
        branch.hp[side] += gain
        if duel.log is not None:
            duel.note("heal", branch, side, held.source, gain)


def _hurt(duel: Duel, branches: list[Branch], held: Held) -> list[Branch]:
    return lose_hp(duel, branches, held.target, _size(duel, held), held.source)


def _heal(duel: Duel, branches: list[Branch], held: Held) -> list[Branch]:
    amount = _size(duel, held)
    for branch in branches:
        _gain_hp(duel, branch, held, amount)
    return branches


def _drain(duel: Duel, branches: list[Branch], held: Held) -> list[Branch]:
    for branch in branches:
        _gain_hp(duel, branch, held, branch.taken * held.effect.percent // 100)
    return branches


def _recoil(duel: Duel, branches: list[Branch], held: Held) -> list[Branch]:
    by_amount: dict[int, list[Branch]] = {}
    for branch in branches:
        by_amount.setdefault(branch.taken * held.effect.percent // 100, []).append(branch)
    return [
        branch
        for amount, group in by_amount.items()
        for branch in lose_hp(duel, group, held.target, amount, held.source)
    ]


def _stage(duel: Duel, branches: list[Branch], held: Held) -> list[Branch]:
    duel.budget.spend(len(branches))
    side, stat, by = held.target, held.effect.stat, held.effect.by
    hostile, index = by < 0 and side != held.source.side, stage_index(side, stat)
    for branch in branches:
        before = branch.stages[index]
        after = max(-MAX_STAGE, min(MAX_STAGE, before + by))
        if after != before and not (hostile and _blocked(duel, branch, side, "stage_drops")):
            branch.stages = replaced(branch.stages, index, after)
            duel.note("stage", branch, side, held.source, after - before, stat)
    return branches


def _status(duel: Duel, branches: list[Branch], held: Held) -> list[Branch]:
    side, status = held.target, held.effect.status
    for branch in branches:
        if branch.status[side] == "none" and not _blocked(duel, branch, side, status):
            branch.status = replaced(branch.status, side, status)
            duel.note("status", branch, side, held.source, subject=status)
    return branches


def _cure(duel: Duel, branches: list[Branch], held: Held) -> list[Branch]:
    for branch in branches:
        if (status := branch.status[held.target]) != "none":
            branch.status = replaced(branch.status, held.target, "none")
            duel.note("cure", branch, held.target, held.source, subject=status)
    return branches


def _terrain(duel: Duel, branches: list[Branch], held: Held) -> list[Branch]:
    terrain = duel.ruleset.terrains[held.effect.terrain]
    for branch in branches:
        if branch.terrain != terrain.slug:
            branch.terrain, branch.terrain_turns = terrain.slug, terrain.turns
            duel.note("terrain", branch, None, held.source, terrain.turns, terrain.slug)
    return branches


def _hazard(duel: Duel, branches: list[Branch], held: Held) -> list[Branch]:
    hazard, side = duel.ruleset.hazards[held.effect.hazard], 1 - held.source.side
    for branch in branches:
        layers = dict(branch.layers[side])
        duel.budget.spend(2 + len(layers))
        if (count := layers.get(hazard.slug, 0) + 1) <= hazard.max_layers:
            branch.layers = replaced(branch.layers, side, tuple(sorted({**layers, hazard.slug: count}.items())))
            duel.note("hazard", branch, side, held.source, count, hazard.slug)
    return branches


def _clear_hazards(duel: Duel, branches: list[Branch], held: Held) -> list[Branch]:
    for branch in branches:
        if branch.layers[held.target]:
            branch.layers = replaced(branch.layers, held.target, ())
            duel.note("clear_hazards", branch, held.target, held.source)
    return branches


_ACTIONS: dict[str, Callable[[Duel, list[Branch], Held], list[Branch]]] = {
    "hurt": _hurt,
    "heal": _heal,
    "drain": _drain,
    "recoil": _recoil,
    "stage": _stage,
    "status": _status,
    "cure": _cure,
    "terrain": _terrain,
    "hazard": _hazard,
    "clear_hazards": _clear_hazards,
}
