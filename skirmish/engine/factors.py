"""What each rule and each luck token adds, found by taking it away and counting again."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain
from typing import Any, Literal, NamedTuple

from core.odds import Budget, WorkLimit
from skirmish.engine.attack import Attack, AttackMode
from skirmish.engine.count import RemovalCount
from skirmish.engine.profile import BonusSource
from skirmish.engine.terms import HINDERING_CONDITIONS, STRENGTH_FOR_DIE, DamageType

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
    source: BonusSource | None = None  # the card, if the factor is one


class KeyFigures(NamedTuple):
    hit: Fraction
    mean_damage: Fraction
    removal: Fraction


class Contributions(NamedTuple):
    action: int  # the action after which the odds of removal are compared
    added: list[tuple[Factor, KeyFigures]]
    is_whole: bool


def contributions(count: RemovalCount, budget: Budget, cards: Iterable[tuple[Factor, Attack]] = ()) -> Contributions:
    """Find the difference that each factor makes with all the others in place. They do not sum to the whole.

    A luck token is compared with one token fewer. Removal is compared where its odds are nearest to even, since little
    shows near 0 or 1. `cards` yields the attack without each card, and may raise `WorkLimit`.
    """
    if not count.rows:
        return Contributions(0, [], False)
    row = min(count.rows, key=lambda row: (abs(row.chance - Fraction(1, 2)), row.action if row.chance else -row.action))
    attack, added = count.attack._replace(actions=row.action), list[tuple[Factor, KeyFigures]]()
    whole = previous = KeyFigures(count.hit, count.mean_damage, row.chance)
    without_cards = ((factor, other._replace(actions=row.action)) for factor, other in cards)
    try:
        for factor, without in chain(_without_each_rule(attack), without_cards):
            recount = RemovalCount(without, budget).finish()
            if recount.cut_short:
                return Contributions(row.action, added, False)
            figures = KeyFigures(recount.hit, recount.mean_damage, recount.rows[-1].chance)
            tokens = {"attacker_luck": attack.attacker.luck, "target_luck": attack.target.luck}.get(factor.kind)
            base = previous if tokens and factor.subject < tokens else whole
            if factor.source is None or figures != whole:
                added.append((factor, KeyFigures(*(ours - other for ours, other in zip(base, figures, strict=True)))))
            previous = figures
    except WorkLimit:
        return Contributions(row.action, added, False)
    return Contributions(row.action, added, True)


def _without_each_rule(attack: Attack) -> Iterator[tuple[Factor, Attack]]:
    attacker, weapon, target, mode = attack.attacker, attack.weapon, attack.target, attack.weapon.mode

    def with_attacker(**changes: Any) -> Attack:
        return attack._replace(attacker=attacker._replace(**changes))

    def with_target(**changes: Any) -> Attack:
        return attack._replace(target=target._replace(**changes))

    def with_mode(other: AttackMode) -> Attack:
        return attack._replace(weapon=weapon._replace(mode=other))

    yield from ((Factor("attacker_luck", n), with_attacker(luck=n - 1)) for n in range(attacker.luck, 0, -1))
    yield from ((Factor("target_luck", n), with_target(luck=n - 1)) for n in range(target.luck, 0, -1))
    if attack.has_criticals:
        yield Factor("criticals"), with_attacker(criticals=False)
    if weapon.shots > 1:
        yield Factor("walked_fire"), attack._replace(walks_fire=False)
    if weapon.slow:
        # Slow firing costs actions, so it is compared over as many activations.
        faster = attack._replace(weapon=weapon._replace(slow=False))
        yield Factor("slow"), faster._replace(actions=sum(map(faster.actions_in, range(1, attack.actions + 1))))
    if weapon.primed:
        yield Factor("primed"), attack._replace(weapon=weapon._replace(primed=0))
    for place in range(len(mode.specials)):
        others = (*mode.specials[:place], *mode.specials[place + 1 :])
        yield Factor("special", place), with_mode(mode._replace(specials=others))
    for colour in (colour for colour, dice in mode.dice.items() if dice):
        yield Factor("die", colour), with_mode(mode._replace(dice={**mode.dice, colour: 0}))
    if weapon.melee and attacker.strength >= STRENGTH_FOR_DIE:
        yield Factor("strength"), with_attacker(strength=0)
    if weapon.melee and attacker.charge:
        yield Factor("charge"), with_attacker(charge=None)
    if weapon.melee and target.outnumbered:
        yield Factor("outnumbered"), with_target(outnumbered=False)
    for other in list(mode.damage_by_type)[1:]:
        without = mode.other_damage.model_copy(update={other: 0})
        yield Factor("other_damage", other), with_mode(mode._replace(other_damage=without))
    if target.cover and not weapon.melee:
        yield Factor("cover"), with_target(cover=0)
    if attacker.quick and not attacker.reactions:
        yield Factor("quick"), with_attacker(quick=False)
    if attack.shoots_engaged:
        yield Factor("engaged"), with_attacker(engaged=False)
    for condition in sorted(attacker.conditions.intersection((*HINDERING_CONDITIONS, "stunned"))):
        yield Factor("attacker_condition", condition), with_attacker(conditions=attacker.conditions - {condition})
    for condition in sorted(target.conditions & {"on_fire", "poisoned", *["stunned"] * weapon.melee}):
        yield Factor("target_condition", condition), with_target(conditions=target.conditions - {condition})
    if target.fights_fire:
        yield Factor("fights_fire"), with_target(fights_fire=0)
    if target.suit:
        yield Factor("power_armor"), with_target(suit=None)
    for against in damage_types(attack):
        if against in target.immune:
            armor = target.protection.armor.model_copy(update={"immune": ()})
            bare = target.protection.model_copy(update={"armor": armor})
            yield Factor("immunity", against), with_target(immune=target.immune - {against}, protection=bare)
            continue
        for kind in ("armor", "strong_armor"):
            if getattr(ratings := getattr(target.protection, kind), against):
                bare = target.protection.model_copy(update={kind: ratings.model_copy(update={against: 0})})
                yield Factor(kind, None if against == mode.damage_type else against), with_target(protection=bare)


def attack_modes(attack: Attack) -> list[AttackMode]:
    """Return the weapon's normal mode, then its critical one if this attacker can use it."""
    weapon = attack.weapon
    return [weapon.mode, weapon.critical] if weapon.critical and attack.has_criticals else [weapon.mode]


def damage_types(attack: Attack) -> list[DamageType]:
    return list(dict.fromkeys(name for mode in attack_modes(attack) for name in mode.damage_by_type))
