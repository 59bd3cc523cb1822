"""What each rule and each luck token adds, found by taking it away and counting again."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain
from typing import Any, Literal, NamedTuple

from core.odds import Budget, WorkLimit
from skirmish.engine.attack import Attack, Strike
from skirmish.engine.count import Count
from skirmish.engine.profile import Source
from skirmish.engine.terms import LOWER_ATTRIBUTES, STRONG_ARM, DamageType

FactorKind = Literal[
    "attacker_luck",
    "target_luck",
    "criticals",
    "walked_fire",
    "slow",
    "primed",
    "special",
    "die",
    "strength",
    "charge",
    "outnumbered",
    "other_damage",
    "cover",
    "quick",
    "engaged",
    "attacker_condition",
    "target_condition",
    "fights_fire",
    "power_armor",
    "armor",
    "strong_armor",
    "immunity",
    "attacker_card",
    "target_card",
]


class Factor(NamedTuple):
    kind: FactorKind
    subject: Any = None  # a token's number, a special's place, a colour, a condition, a damage type or a slug
    source: Source | None = None  # of a card's row


class Figures(NamedTuple):
    hit: Fraction
    mean_damage: Fraction
    removal: Fraction


class Shares(NamedTuple):
    action: int  # by which the odds of removal are compared
    added: list[tuple[Factor, Figures]]
    is_whole: bool


def shares(count: Count, budget: Budget, cards: Iterable[tuple[Factor, Attack]] = ()) -> Shares:
    """Each is the difference that one thing makes with all the others in place, so they do not add up to the whole.

    A token is the exception: it is set against one token fewer. Removal is compared where its odds are nearest to even,
    since little shows where they are near 0 or 1. `cards` has the attack without each card, and may raise `WorkLimit`.
    """
    if not count.rows:
        return Shares(0, [], False)
    row = min(count.rows, key=lambda row: (abs(row.chance - Fraction(1, 2)), row.action if row.chance else -row.action))
    attack, added = count.attack._replace(actions=row.action), list[tuple[Factor, Figures]]()
    whole = previous = Figures(count.hit, count.mean_damage, row.chance)
    without_cards = ((factor, other._replace(actions=row.action)) for factor, other in cards)
    try:
        for factor, without in chain(_taken_away(attack), without_cards):
            recount = Count(without, budget).finish()
            if recount.cut_short:
                return Shares(row.action, added, False)
            figures = Figures(recount.hit, recount.mean_damage, recount.rows[-1].chance)
            tokens = {"attacker_luck": attack.attacker.luck, "target_luck": attack.target.luck}.get(factor.kind)
            base = previous if tokens and factor.subject < tokens else whole
            if factor.source is None or figures != whole:
                added.append((factor, Figures(*(ours - other for ours, other in zip(base, figures, strict=True)))))
            previous = figures
    except WorkLimit:
        return Shares(row.action, added, False)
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
    if arm.slow:
        # Its cost is the actions that it forgoes, so it is compared over as many activations, of one action each.
        faster = attack._replace(arm=arm._replace(slow=False))
        yield Factor("slow"), faster._replace(actions=sum(map(faster.actions_in, range(1, attack.actions + 1))))
    if arm.primed:
        yield Factor("primed"), attack._replace(arm=arm._replace(primed=0))
    for place in range(len(strike.specials)):
        others = (*strike.specials[:place], *strike.specials[place + 1 :])
        yield Factor("special", place), striking(strike._replace(specials=others))
    for colour in (colour for colour, dice in strike.dice.items() if dice):
        yield Factor("die", colour), striking(strike._replace(dice={**strike.dice, colour: 0}))
    if arm.melee and attacker.strength >= STRONG_ARM:
        yield Factor("strength"), attacking(strength=0)
    if arm.melee and attacker.charge:
        yield Factor("charge"), attacking(charge=None)
    if arm.melee and target.outnumbered:
        yield Factor("outnumbered"), aiming(outnumbered=False)
    for other in list(strike.by_type)[1:]:
        without = strike.other_damage.model_copy(update={other: 0})
        yield Factor("other_damage", other), striking(strike._replace(other_damage=without))
    if target.cover and not arm.melee:
        yield Factor("cover"), aiming(cover=0)
    if attacker.quick and not attacker.reactions:
        yield Factor("quick"), attacking(quick=False)
    if attack.shoots_engaged:
        yield Factor("engaged"), attacking(engaged=False)
    for condition in sorted(attacker.conditions.intersection((*LOWER_ATTRIBUTES, "stunned"))):
        yield Factor("attacker_condition", condition), attacking(conditions=attacker.conditions - {condition})
    for condition in sorted(target.conditions & {"on_fire", "poisoned", *["stunned"] * arm.melee}):
        yield Factor("target_condition", condition), aiming(conditions=target.conditions - {condition})
    if target.fights_fire:
        yield Factor("fights_fire"), aiming(fights_fire=0)
    if target.suit:
        yield Factor("power_armor"), aiming(suit=None)
    for against in damage_types(attack):
        if against in target.immune:
            armor = target.protection.armor.model_copy(update={"immune": ()})
            bare = target.protection.model_copy(update={"armor": armor})
            yield Factor("immunity", against), aiming(immune=target.immune - {against}, protection=bare)
            continue
        for kind in ("armor", "strong_armor"):
            if getattr(ratings := getattr(target.protection, kind), against):
                bare = target.protection.model_copy(update={kind: ratings.model_copy(update={against: 0})})
                yield Factor(kind, None if against == strike.damage_type else against), aiming(protection=bare)


def strikes(attack: Attack) -> list[Strike]:
    """The weapon's usual profile, then its critical one if this attacker can use it."""
    arm = attack.arm
    return [arm.strike, arm.critical] if arm.critical and attack.has_criticals else [arm.strike]


def damage_types(attack: Attack) -> list[DamageType]:
    return list(dict.fromkeys(name for strike in strikes(attack) for name in strike.by_type))
