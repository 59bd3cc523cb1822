"""Every weapon of each unit on every opposing unit, both ways, on one work budget."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import NamedTuple

from core.odds import Budget, WorkLimit
from skirmish.engine.attack import Attack, Target
from skirmish.engine.count import RemovalCount, RollCache
from skirmish.matchups.units import MatchupUnit

CAPS = 100
# The grid's work budget. Ten well-armed units a side need up to 4,600,000 steps for three activations.
GRID_STEPS = 5_000_000
_STEPS_PER_ATTACK = GRID_STEPS // 5


class CellOdds(NamedTuple):
    removal: Fraction
    damage: Fraction  # the mean of the first activation

    def for_caps(self, cost: int) -> Fraction | None:
        return self.damage * CAPS / cost if cost else None


class MatchupCell(NamedTuple):
    """One attacker against one target. Weapons are indexes into its `weapons`; those with no attack are left out."""

    odds: dict[int, CellOdds | None]  # `None` past the work limit
    best: int | None  # the best weapon that was counted

    @property
    def is_cut(self) -> bool:
        return None in self.odds.values()


Grid = list[list[MatchupCell]]  # by attacker, then by target


def count_grids(ours: Sequence[MatchupUnit], theirs: Sequence[MatchupUnit], activations: int) -> tuple[Grid, Grid]:
    """Count both grids. The cheapest attacks go first, so that the work limit falls on the few heavy ones."""
    ways, budget = ((ours, theirs), (theirs, ours)), Budget(GRID_STEPS)
    asked: dict[Hashable, tuple[Attack, dict[Target, CellOdds | None]]] = {}
    answers = {}
    for way, (attackers, targets) in enumerate(ways):
        foes = dict.fromkeys(foe.target for foe in targets)
        for index, unit in enumerate(attackers):
            for place, (_carried, attack, _idle) in enumerate(unit.weapons):
                if attack:
                    key = (attack.attacker, repr(attack.weapon), id(attack.faces))  # two packs may have other dice
                    answers[way, index, place] = found = asked.setdefault(key, (attack, {}))[1]
                    found.update(foes)
    for attack, found in sorted(asked.values(), key=lambda each: _estimated_work(each[0])):
        rolls: RollCache = {}
        for target in found:
            aimed = attack._replace(target=target._replace(cover=attack.target.cover))
            found[target] = _count_cell(aimed, activations, rolls, budget)

    def cell(way: int, index: int, foe: MatchupUnit) -> MatchupCell:
        weapons = ways[way][0][index].weapons
        odds = {at: answers[way, index, at][foe.target] for at, weapon in enumerate(weapons) if weapon.attack}
        # A mine never misses, but only waits for a foe to walk into it.
        ranks = {at: (not weapons[at].carried.weapon.mine, *each) for at, each in odds.items() if each}
        return MatchupCell(odds, max(ranks, key=ranks.__getitem__, default=None))

    first, second = (
        [[cell(way, index, foe) for foe in targets] for index in range(len(attackers))]
        for way, (attackers, targets) in enumerate(ways)
    )
    return first, second


def _estimated_work(attack: Attack) -> int:
    return (
        attack.actions
        * attack.weapon.shots**2
        * (1 + attack.attacker.luck)
        * (1 + sum(attack.weapon.mode.dice.values()))
    )


def _count_cell(attack: Attack, activations: int, rolls: RollCache, budget: Budget) -> CellOdds | None:
    try:
        with budget.lend(_STEPS_PER_ATTACK) as allowance:
            count = RemovalCount(attack, allowance, rolls=rolls).finish()
    except WorkLimit:
        return None
    ends = [row.chance for row in count.rows if row.ends_activation and row.activation == activations]
    return CellOdds(ends[0], damage) if ends and (damage := count.mean_taken) is not None else None
