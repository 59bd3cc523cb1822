"""What each trigger's `do` does to one branch, on which its target stands. Each tells whether the target lost HP."""

from collections.abc import Callable

from rules.engine.branch import Branch, replaced
from rules.engine.duel import Duel
from rules.engine.effects import Immunity
from rules.engine.held import Held
from rules.engine.terms import MAX_STAGE


def _hurt(duel: Duel, branch: Branch, held: Held) -> bool:
    side = held.target
    whole = branch.taken if held.do == "recoil" else duel.max_hp[side]
    loss, hp = held.amount + whole * held.percent // 100, branch.hp[side]
    if not loss:
        return False
    if (
        "indirect" in duel.index.own[side]
        and held.source.kind != "exhaustion"
        and _blocked(duel, branch, side, "indirect")
    ):
        return False
    branch.hp[side] = left = hp - loss if hp > loss else 0
    if duel.log is not None:
        duel.note("hurt", branch, side, held.source, hp - left)
    if not left:
        duel.fall(branch, side)
    return True


def _heal(duel: Duel, branch: Branch, held: Held) -> bool:
    side = held.target
    max_hp, hp = duel.max_hp[side], branch.hp[side]
    if hp < max_hp:
        healed = hp + held.amount + (branch.taken if held.do == "drain" else max_hp) * held.percent // 100
        branch.hp[side] = healed if healed < max_hp else max_hp
        if duel.log is not None and healed > hp:
            duel.note("heal", branch, side, held.source, branch.hp[side] - hp)
    return False


def _stage(duel: Duel, branch: Branch, held: Held) -> bool:
    side, stat, by = held.target, held.stat, held.by
    before = branch.stage(side, stat)
    after = max(-MAX_STAGE, before + by) if by < 0 else min(MAX_STAGE, before + by)
    if after != before and not (by < 0 and side != held.side and _blocked(duel, branch, side, "stage_drops")):
        branch.move_stage(side, stat, after - before)
        duel.note("stage", branch, side, held.source, after - before, stat)
    return False


def _status(duel: Duel, branch: Branch, held: Held) -> bool:
    side, status = held.target, held.effect.status
    if branch.status[side] == "none" and not _blocked(duel, branch, side, status):
        branch.status = replaced(branch.status, side, status)
        duel.note("status", branch, side, held.source, subject=status)
    return False


def _cure(duel: Duel, branch: Branch, held: Held) -> bool:
    if (status := branch.status[held.target]) != "none":
        branch.status = replaced(branch.status, held.target, "none")
        duel.note("cure", branch, held.target, held.source, subject=status)
    return False


def _terrain(duel: Duel, branch: Branch, held: Held) -> bool:
    terrain = duel.ruleset.terrains[held.effect.terrain]
    if branch.terrain != terrain.slug:
        branch.terrain, branch.terrain_turns = terrain.slug, terrain.turns
        duel.note("terrain", branch, None, held.source, terrain.turns, terrain.slug)
    return False


def _hazard(duel: Duel, branch: Branch, held: Held) -> bool:
    hazard, side = duel.ruleset.hazards[held.effect.hazard], 1 - held.side
    layers = dict(branch.layers[side])
    duel.budget.spend(3 + 2 * len(layers))
    if (count := layers.get(hazard.slug, 0) + 1) <= hazard.max_layers:
        branch.layers = replaced(branch.layers, side, tuple(sorted({**layers, hazard.slug: count}.items())))
        duel.note("hazard", branch, side, held.source, count, hazard.slug)
    return False


def _clear_hazards(duel: Duel, branch: Branch, held: Held) -> bool:
    if branch.layers[held.side]:
        branch.layers = replaced(branch.layers, held.side, ())
        duel.note("clear_hazards", branch, held.side, held.source)
    return False


def _blocked(duel: Duel, branch: Branch, side: int, to: Immunity) -> bool:
    if immunity := duel.first_that_holds(branch, side, to):
        duel.note("blocked", branch, side, immunity.source, subject=to)
    return immunity is not None


ACTIONS: dict[str, Callable[[Duel, Branch, Held], bool]] = {
    "hurt": _hurt,
    "recoil": _hurt,
    "heal": _heal,
    "drain": _heal,
    "stage": _stage,
    "status": _status,
    "cure": _cure,
    "terrain": _terrain,
    "hazard": _hazard,
    "clear_hazards": _clear_hazards,
}
