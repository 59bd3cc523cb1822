"""What each rule and each luck token adds, found by taking it away and counting again."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from rules.odds import Budget, WorkLimit
from rules.skirmish.attack import Attack, Strike
from rules.skirmish.count import Count
from rules.skirmish.entries import Protection
from rules.skirmish.terms import LOWER_ATTRIBUTES, STRONG_ARM

FactorKind = Literal[
    "attacker_luck",
    "target_luck",
    "criticals",
    "walked_fire",
    "special",
    "die",
    "strength",
    "cover",
    "quick",
    "engaged",
    "attacker_condition",
    "target_condition",
    "fights_fire",
    "power_armor",
    "armor",
    "strong_armor",
]


class Factor(NamedTuple):
    kind: FactorKind
    subject: Any = None  # a token's number, a special's place, a colour or a condition


class Figures(NamedTuple):
    hit: Fraction
    mean_damage: Fraction
    removal: Fraction


class Shares(NamedTuple):
    action: int  # by which the odds of removal are compared
    added: list[tuple[Factor, Figures]]
    is_whole: bool


def shares(count: Count, budget: Budget) -> Shares:
    """Each is the difference that one thing makes with all the others in place, so they do not add up to the whole.

    A token is the exception: it is set against one token fewer. Removal is compared where its odds are nearest to even,
    since little shows where they are near 0 or 1.
    """
    if not count.rows:
        return Shares(0, [], False)
    row = min(count.rows, key=lambda row: (abs(row.chance - Fraction(1, 2)), row.action if row.chance else -row.action))
    attack, added = count.attack._replace(actions=row.action), list[tuple[Factor, Figures]]()
    whole = previous = Figures(count.hit, count.mean_damage, row.chance)
    for factor, without in _taken_away(attack):
        try:
            recount = Count(without, budget).finish()
        except WorkLimit:
            return Shares(row.action, added, False)
        if recount.cut_short:
            return Shares(row.action, added, False)
        figures = Figures(recount.hit, recount.mean_damage, recount.rows[-1].chance)
        tokens = {"attacker_luck": attack.attacker.luck, "target_luck": attack.target.luck}.get(factor.kind)
        base = previous if tokens and factor.subject < tokens else whole
        added.append((factor, Figures(*(with_it - other for with_it, other in zip(base, figures, strict=True)))))
        previous = figures
    return Shares(row.action, added, True)


def _taken_away(attack: Attack) -> Iterator[tuple[Factor, Attack]]:
    attacker, arm, target, strike = attack.attacker, attack.arm, attack.target, attack.arm.strike

    def attacking(**changes: Any) -> Attack:
        return attack._replace(attacker=attacker._replace(**changes))

    def aiming(**changes: Any) -> Attack:
        return attack._replace(target=target._replace(**changes))

    def striking(other: Strike) -> Attack:
        return attack._replace(arm=arm._replace(strike=other))

    yield from ((Factor("attacker_luck", n), attacking(luck=n - 1)) for n in range(attacker.luck, 0, -1))
    yield from ((Factor("target_luck", n), aiming(luck=n - 1)) for n in range(target.luck, 0, -1))
    if attack.has_criticals:
        yield Factor("criticals"), attacking(criticals=False)
    if arm.shots > 1:
        yield Factor("walked_fire"), attack._replace(walks_fire=False)
    for place in range(len(strike.specials)):
        others = (*strike.specials[:place], *strike.specials[place + 1 :])
        yield Factor("special", place), striking(strike._replace(specials=others))
    for colour in (colour for colour, dice in strike.dice.items() if dice):
        yield Factor("die", colour), striking(strike._replace(dice={**strike.dice, colour: 0}))
    if arm.melee and attacker.strength >= STRONG_ARM:
        yield Factor("strength"), attacking(strength=0)
    if target.cover:
        yield Factor("cover"), aiming(cover=0)
    if attacker.quick and not attacker.reactions:
        yield Factor("quick"), attacking(quick=False)
    if "engaged" in attack.penalties(1):
        yield Factor("engaged"), attacking(engaged=False)
    for condition in sorted(attacker.conditions.intersection((*LOWER_ATTRIBUTES, "stunned"))):
        yield Factor("attacker_condition", condition), attacking(conditions=attacker.conditions - {condition})
    for condition in sorted(target.conditions & {"on_fire", "poisoned"}):
        yield Factor("target_condition", condition), aiming(conditions=target.conditions - {condition})
    if target.fights_fire:
        yield Factor("fights_fire"), aiming(fights_fire=0)
    if target.suit:
        yield Factor("power_armor"), aiming(suit=None)
    armor, strong = target.protection.armor, target.protection.strong_armor
    if getattr(armor, strike.damage_type):
        yield Factor("armor"), aiming(protection=Protection.model_construct(strong_armor=strong))
    if getattr(strong, strike.damage_type):
        yield Factor("strong_armor"), aiming(protection=Protection.model_construct(armor=armor))
