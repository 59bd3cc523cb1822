"""What a scenario's effects let a solver take for granted. Whatever is not shown here is counted case by case."""

from collections.abc import Hashable

from rules.engine.bound import BoundEffect
from rules.engine.damage import base_damage, power_follows
from rules.engine.setup import Setup
from rules.engine.solve.vocabulary import are_understood
from rules.engine.terms import ATTACKER, BURN_ATTACK_PERCENT, DEFENDER, SIDES, STAGE_PERCENT, STAGED_STATS, StagedStat

# Each doubles the figures that a stat may have in play.
_MAX_OPTIONAL_SCALES = 3


def relevant_stats(setup: Setup, side: int) -> list[StagedStat]:
    """Beside HP, that side's stats that a count may depend on. Those of the damage formula come first."""
    stats = setup.possible.stats_read(side)
    return stats if are_understood(setup.possible.effects) else list(dict.fromkeys((*stats, *STAGED_STATS)))


def attackers_hp_matters(setup: Setup) -> bool:
    """Whether anything reads or lowers the attacker's HP. If not, the count is the same with any."""
    effects = setup.possible.effects
    return (
        any(effect.changes == "hp_loss" and effect.target == ATTACKER for effect in effects)
        or any(effect.reads_hp_of(ATTACKER) for effect in effects)
        or power_follows(setup.use) == ATTACKER
        or not are_understood(effects)
    )


def favoured_by_more(setup: Setup, side: int, stat: StagedStat) -> int | None:
    """The side that more of this stat never harms, all else being equal, if that is proven.

    The stat must have one place in the damage formula, and no other reader. Then take the same draws with harder and
    with softer strikes. If damage reaches nothing but the defender's shield and HP, and nothing reacts to that HP, all
    else goes alike until it is down, and each step (a loss, a heal up to the max, a new shield) keeps the lower lower.
    """
    use = setup.use
    if not use.power or (side, stat) in _read_by_effects(setup) or spent_bits_for_monotone_hp(setup) != [0, 0]:
        return None
    strikes_with = (side, stat) == (DEFENDER if use.uses_foes_stat else ATTACKER, use.stats[ATTACKER])
    is_met = (side, stat) == (DEFENDER, use.stats[DEFENDER])
    return None if strikes_with == is_met else ATTACKER if strikes_with else DEFENDER


def spent_bits_for_monotone_hp(setup: Setup) -> list[int] | None:
    """By side, the bits of `SideState.spent` after which nothing reacts to the defender's HP, if there are such."""
    if power_follows(setup.use) == DEFENDER or not are_understood(setup.possible.effects):
        return None
    if any(effect.reads_hp_taken for effect in setup.possible.effects) and attackers_hp_matters(setup):
        return None
    bits = [0, 0]
    for effect in setup.possible.effects:
        reads_hp = effect.reads_hp_of(DEFENDER) and not _never_spares_lower_hp(effect)
        if reads_hp or (effect.side == DEFENDER and effect.moment in ("hp_lost", "endure")):
            if not effect.once_bit:
                return None
            bits[effect.side] |= effect.once_bit
    return bits


def _read_by_effects(setup: Setup) -> set[tuple[int, str]]:
    return {(side, stat) for effect in setup.possible.effects for _part, side, stat in effect.reads if stat}


def _never_spares_lower_hp(effect: BoundEffect) -> bool:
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
    """A key shared by setups that play alike at equal HP: the base damage, if the stats affect nothing else."""

    def __init__(self, setup: Setup) -> None:
        effects, use = setup.possible.effects, setup.use
        self._stats = [(side, stat) for side in SIDES for stat in relevant_stats(setup, side)]
        self._scales = [_scales(setup, side) for side in SIDES]
        self._is_base_enough = (
            bool(use.power)
            and not (use.uses_foes_stat or use.power_scales_with or _read_by_effects(setup))
            and not any(
                effect.changes in ("stage", "item")
                or effect.moment == "ignore_stages"
                or (effect.moment == "scale_stat" and effect.source.kind == "buff")
                for effect in effects
            )
            and sum(is_optional for scales in self._scales for _, is_optional in scales) <= _MAX_OPTIONAL_SCALES
            and are_understood(effects)
        )

    def of(self, setup: Setup) -> Hashable:
        if not self._is_base_enough:
            return tuple([setup.sides[side].stats[stat] for side, stat in self._stats])
        power = setup.use.power
        attacks, defences = (self._in_play(setup, side) for side in SIDES)
        setup.budget.spend(len(attacks) * len(defences) * (4 + sum(map(len, self._scales))))
        return tuple(base_damage(attack or 1, power, defence or 1) for attack in attacks for defence in defences)

    def _in_play(self, setup: Setup, side: int) -> list[int]:
        fighter, stat = setup.sides[side], setup.use.stats[side]
        figures = [fighter.stats[stat] * STAGE_PERCENT[fighter.stages.get(stat, 0)] // 100]
        for hundredths, is_optional in self._scales[side]:
            figures = [figure * hundredths // 10_000 for figure in figures] + (figures if is_optional else [])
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
