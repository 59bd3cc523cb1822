"""What a duel's effects let a solver take for granted. Whatever is not shown here is counted case by case."""

from collections.abc import Hashable, Iterator

from rules.engine.damage import base_damage
from rules.engine.duel import Duel
from rules.engine.held import Held
from rules.engine.terms import ATTACKER, BURN_ATTACK_PERCENT, DEFENDER, SIDES, STAGE_PERCENT

# Each doubles the figures that a stat may have in play.
_MAX_PASSING_SCALES = 3


def all_held(duel: Duel) -> Iterator[Held]:
    """Every effect that may act, some more than once."""
    for own, with_terrain in zip(duel.index.own, duel.index.with_terrain, strict=True):
        for effects in (
            *own.values(),
            *(effects for by_terrain in with_terrain.values() for effects in by_terrain.values()),
        ):
            yield from effects
    for effects in duel.index.of_hazard.values():
        yield from effects


def hp_readers(duel: Duel, side: int) -> list[Held]:
    """The effects with a condition on that side's HP."""
    return [held for held in all_held(duel) if side in held.reads_hp_of]


def attackers_hp_matters(duel: Duel) -> bool:
    """Otherwise nothing reads it and nothing lowers it, so the count is the same with any."""
    can_fall = any(held.do in ("hurt", "recoil") and held.target == ATTACKER for held in all_held(duel))
    return can_fall or bool(hp_readers(duel, ATTACKER))


def more_damage_never_helps(duel: Duel) -> bool:
    """Whether, at the same max HP, harder strikes down the defender on every branch where softer ones do, and no later.

    Take the same draws with both. If damage reaches nothing but the defender's HP, and nothing reacts to that HP, all
    else goes alike until it is down, and each step (a loss, or a heal up to the max) keeps the lower HP the lower.
    """
    return spent_before_hp_is_plain(duel) == 0


def spent_before_hp_is_plain(duel: Duel) -> int | None:
    """The bits of `Branch.spent` with which nothing reacts to the defender's HP any more, if there are such."""
    if duel.index.reads_taken and attackers_hp_matters(duel):
        return None
    bits = 0
    for held in all_held(duel):
        reads_hp = DEFENDER in held.reads_hp_of and not _only_presses_the_weak(held)
        if reads_hp or (held.side == DEFENDER and held.moment in ("hp_lost", "endure")):
            if not held.once_bit:
                return None
            bits |= held.once_bit
    return bits


def _only_presses_the_weak(held: Held) -> bool:
    """A multiplier that never spares a defender for having less HP, and so keeps the lower HP the lower."""
    if held.do not in ("scale_dealt", "scale_taken") or held.once_bit:
        return False
    only_if = held.effect.only_if
    if held.side == DEFENDER:
        at_least, at_most = only_if.hp_at_least, only_if.hp_at_most
    else:
        at_least, at_most = only_if.foe_hp_at_least, only_if.foe_hp_at_most
    return (at_least if held.percent >= 100 else at_most) is None


class StrikeKey:
    """Equal for twins whose strikes are equal on every branch: the two stats bear on the base damage alone."""

    def __init__(self, duel: Duel) -> None:
        self._scales = [_scales(duel, side) for side in SIDES]
        self._is_staged = any(held.do == "stage" for held in all_held(duel))
        self._passing = sum(may_pass for scales in self._scales for _, may_pass in scales)

    def of(self, duel: Duel) -> Hashable:
        if not (power := duel.index.power):
            return None
        if self._is_staged or self._passing > _MAX_PASSING_SCALES:
            return tuple(duel.sides[side].stats[duel.index.stats_met[side]] for side in SIDES)
        attacks, defences = (self._in_play(duel, side) for side in SIDES)
        duel.budget.spend(len(attacks) * len(defences) * (4 + sum(map(len, self._scales))))
        return tuple(base_damage(attack or 1, power, defence or 1) for attack in attacks for defence in defences)

    def _in_play(self, duel: Duel, side: int) -> list[int]:
        fighter, stat = duel.sides[side], duel.index.stats_met[side]
        figures = [fighter.stats[stat] * STAGE_PERCENT[fighter.stages.get(stat, 0)] // 100]
        for percent, may_pass in self._scales[side]:
            figures = [figure * percent // 100 for figure in figures] + (figures if may_pass else [])
        return figures


def _scales(duel: Duel, side: int) -> list[tuple[int, bool]]:
    """The percents on the stat that a strike meets, in order, and whether each may be absent on some branch."""
    stat, effects = duel.index.stats_met[side], dict.fromkeys(all_held(duel))
    may_burn = duel.sides[side].status == "burn" or any(
        held.do == "status" and held.target == side and held.effect.status == "burn" for held in effects
    )
    return [(BURN_ATTACK_PERCENT, True)] * (stat == "attack" and may_burn) + [
        (held.percent, held.may_change or held.source.kind == "terrain")
        for held in effects
        if held.do == "scale_stat" and held.side == side and held.stat == stat
    ]
