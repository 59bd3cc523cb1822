"""Every weapon of each unit on every opposing unit, both ways, on one work budget."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import NamedTuple

from core.odds import Budget, WorkLimit
from skirmish.engine.attack import Attack, Target
from skirmish.engine.count import Count, Rolls
from skirmish.matchups.sides import Fighter

CAPS = 100
# More than other requests have: ten well-armed units a side need up to 4,600,000 for three activations.
GRID_STEPS = 5_000_000
_MOST_FOR_ONE = GRID_STEPS // 5


class Odds(NamedTuple):
    removal: Fraction
    damage: Fraction  # the mean of the first activation

    def for_caps(self, cost: int) -> Fraction | None:
        return self.damage * CAPS / cost if cost else None


class Cell(NamedTuple):
    """Its weapons are those that are not idle, by their places in the attacker's options."""

    odds: dict[int, Odds | None]  # `None` past the work limit
    best: int | None  # of those that were counted

    @property
    def is_cut(self) -> bool:
        return None in self.odds.values()


Grid = list[list[Cell]]  # by attacker, then by target


def play(ours: Sequence[Fighter], theirs: Sequence[Fighter], activations: int) -> tuple[Grid, Grid]:
    """The lightest weapons go first, so that the limit falls on the few that are heavy."""
    ways, budget = ((ours, theirs), (theirs, ours)), Budget(GRID_STEPS)
    asked: dict[Hashable, tuple[Attack, dict[Target, Odds | None]]] = {}
    answers = {}
    for way, (attackers, targets) in enumerate(ways):
        foes = dict.fromkeys(foe.target for foe in targets)
        for index, fighter in enumerate(attackers):
            for place, (_armed, attack, _idle) in enumerate(fighter.options):
                if attack:
                    key = (attack.attacker, repr(attack.arm), id(attack.faces))  # two packs may have other dice
                    answers[way, index, place] = found = asked.setdefault(key, (attack, {}))[1]
                    found.update(foes)
    for attack, found in sorted(asked.values(), key=lambda each: _size(each[0])):
        rolls: Rolls = {}
        for target in found:
            aimed = attack._replace(target=target._replace(cover=attack.target.cover))
            found[target] = _odds(aimed, activations, rolls, budget)

    def cell(way: int, index: int, foe: Fighter) -> Cell:
        options = ways[way][0][index].options
        odds = {at: answers[way, index, at][foe.target] for at, option in enumerate(options) if option.attack}
        # A mine never misses, but only waits for a foe to walk into it.
        ranks = {at: (not options[at].armed.weapon.mine, *each) for at, each in odds.items() if each}
        return Cell(odds, max(ranks, key=ranks.__getitem__, default=None))

    first, second = (
        [[cell(way, index, foe) for foe in targets] for index in range(len(attackers))]
        for way, (attackers, targets) in enumerate(ways)
    )
    return first, second


def _size(attack: Attack) -> int:
    return (
        attack.actions * attack.arm.shots**2 * (1 + attack.attacker.luck) * (1 + sum(attack.arm.strike.dice.values()))
    )


def _odds(attack: Attack, activations: int, rolls: Rolls, budget: Budget) -> Odds | None:
    try:
        with budget.lend(_MOST_FOR_ONE) as share:
            count = Count(attack, share, rolls=rolls).finish()
    except WorkLimit:
        return None
    ends = [row.chance for row in count.rows if row.ends_activation and row.activation == activations]
    return Odds(ends[0], damage) if ends and (damage := count.mean_taken) is not None else None
