"""What a scenario's effects let a solver take for granted. Whatever is not shown here is counted case by case."""

from collections.abc import Hashable

from rules.engine.bound import BoundEffect
from rules.engine.damage import base_damage
from rules.engine.setup import Setup
from rules.engine.terms import ATTACKER, BURN_ATTACK_PERCENT, DEFENDER, SIDES, STAGE_PERCENT

# Each doubles the figures that a stat may have in play.
_MAX_PASSING_SCALES = 3


def hp_readers(setup: Setup, side: int) -> list[BoundEffect]:
    """The effects with a condition on that side's HP."""
    return [effect for effect in setup.possible.effects if effect.reads_hp_of(side)]


def attackers_hp_matters(setup: Setup) -> bool:
    """Otherwise nothing reads it and nothing lowers it, so the count is the same with any."""
    can_fall = any(effect.changes == "hp_loss" and effect.target == ATTACKER for effect in setup.possible.effects)
    return can_fall or bool(hp_readers(setup, ATTACKER))


def more_damage_never_helps(setup: Setup) -> bool:
    """Whether, at the same max HP, harder strikes down the defender on every branch where softer ones do, and no later.

    Take the same draws with both. If damage reaches nothing but the defender's HP, and nothing reacts to that HP, all
    else goes alike until it is down, and each step (a loss, or a heal up to the max) keeps the lower HP the lower.
    """
    return spent_before_hp_is_plain(setup) == [0, 0]


def spent_before_hp_is_plain(setup: Setup) -> list[int] | None:
    """By side, the bits of `SideState.spent` after which nothing reacts to the defender's HP, if there are such."""
    if any(effect.reads_hp_taken for effect in setup.possible.effects) and attackers_hp_matters(setup):
        return None
    bits = [0, 0]
    for effect in setup.possible.effects:
        reads_hp = effect.reads_hp_of(DEFENDER) and not _only_presses_the_weak(effect)
        if reads_hp or (effect.side == DEFENDER and effect.moment in ("hp_lost", "endure")):
            if not effect.once_bit:
                return None
            bits[effect.side] |= effect.once_bit
    return bits


def _only_presses_the_weak(effect: BoundEffect) -> bool:
    """A multiplier that never spares a defender for having less HP, and so keeps the lower HP the lower."""
    if effect.moment not in ("scale_dealt", "scale_taken") or effect.once_bit:
        return False
    only_if = effect.only_if
    if effect.side == DEFENDER:
        at_least, at_most = only_if.hp_at_least, only_if.hp_at_most
    else:
        at_least, at_most = only_if.foe_hp_at_least, only_if.foe_hp_at_most
    return (at_least if effect.percent >= 100 else at_most) is None


class StrikeKey:
    """Equal for twins whose strikes are equal on every branch: the two stats bear on the base damage alone."""

    def __init__(self, setup: Setup) -> None:
        self._scales = [_scales(setup, side) for side in SIDES]
        self._is_staged = any(effect.changes == "stage" for effect in setup.possible.effects)
        self._passing = sum(may_pass for scales in self._scales for _, may_pass in scales)

    def of(self, setup: Setup) -> Hashable:
        if not (power := setup.use.power):
            return None
        if self._is_staged or self._passing > _MAX_PASSING_SCALES:
            return tuple(setup.sides[side].stats[setup.use.stats[side]] for side in SIDES)
        attacks, defences = (self._in_play(setup, side) for side in SIDES)
        setup.budget.spend(len(attacks) * len(defences) * (4 + sum(map(len, self._scales))))
        return tuple(base_damage(attack or 1, power, defence or 1) for attack in attacks for defence in defences)

    def _in_play(self, setup: Setup, side: int) -> list[int]:
        fighter, stat = setup.sides[side], setup.use.stats[side]
        figures = [fighter.stats[stat] * STAGE_PERCENT[fighter.stages.get(stat, 0)] // 100]
        for hundredths, may_pass in self._scales[side]:
            figures = [figure * hundredths // 10_000 for figure in figures] + (figures if may_pass else [])
        return figures


def _scales(setup: Setup, side: int) -> list[tuple[int, bool]]:
    """The scales on the stat that a strike meets, in hundredths of a percent, and whether each may be absent."""
    stat, effects = setup.use.stats[side], setup.possible.effects
    may_burn = setup.sides[side].status == "burn" or any(
        effect.changes == "status" and effect.target == side and effect.subject == "burn" for effect in effects
    )
    return [(100 * BURN_ATTACK_PERCENT, True)] * (stat == "attack" and may_burn) + [
        (effect.hundredths, effect.reads_state or effect.source.kind == "terrain")
        for effect in effects
        if effect.moment == "scale_stat" and effect.side == side and effect.subject == stat
    ]
