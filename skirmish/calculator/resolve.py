"""From a request to an attack: its cards found in the pack, and what the rules forbid refused with its reason."""

from typing import NamedTuple

from core.faults import Fault, InvalidInput, Path
from packs.repository import PackRepository
from skirmish.calculator.cards import CardReader, overwritten
from skirmish.calculator.request import (
    AttackerRequest,
    AttackRequest,
    DefenderRequest,
    ModelRequest,
    TargetRequest,
    WeaponRequest,
)
from skirmish.engine.attack import Arm, Attack, Attacker, LuckUses, Target
from skirmish.engine.entries import Mod, RangeBand, Weapon, weapon_faults
from skirmish.engine.profile import Profile
from skirmish.engine.terms import REPLACES, Condition
from skirmish.packs.catalogue import SkirmishCatalogue

_BLANK_WEAPON = Weapon.model_construct(slug="", name="", skill="rifle", damage=0, damage_type="physical")


class Question(NamedTuple):
    catalogue: SkirmishCatalogue
    request: AttackRequest
    attack: Attack
    weapon: Weapon  # with any typed figure written on it. A card that is all typed in has no slug
    mod: Mod | None
    attacker: Profile
    targets: list[Profile]  # the one aimed at, then the others
    warnings: list[Fault]

    @property
    def is_exact(self) -> bool:
        return not any(warning.code == "unmodelled" for warning in self.warnings)


def resolve(request: AttackRequest, repository: PackRepository) -> Question:
    """Raises `InvalidInput` with every broken rule."""
    catalogue = repository.require(SkirmishCatalogue, request.pack)
    reader = CardReader(catalogue, repository.suggester)
    given = request.attacker
    profile = reader.profile(given, ("attacker",), {"strength": given.strength})
    is_known = not reader.faults
    weapon, mod = _weapon(request, reader)
    arm = _arm(request, profile, weapon or _BLANK_WEAPON, mod)
    attacker = _attacker(given, profile, weapon if is_known else None, arm, reader.faults)
    targets = [_target(request.target, ("target",), request.cover, reader)]
    targets += [
        _target(other, ("others", n), int(other.partial_cover), reader) for n, other in enumerate(request.others)
    ]
    if weapon and not arm.area:
        asked = ((("others",), request.others), (("target", "full_cover"), request.target.full_cover))
        reader.faults += [Fault("needs_area", path) for path, value in asked if value]
    if reader.faults or weapon is None:
        raise InvalidInput(reader.faults)
    aimed, *others = (target for target, _profile in targets)
    attack = Attack(catalogue.faces, attacker, arm, aimed, others, LuckUses(**dict(request.luck)), request.actions)
    return Question(catalogue, request, attack, weapon, mod, profile, [each for _, each in targets], reader.warnings)


def with_attacker(question: Question, profile: Profile, mod: Mod | None) -> Attack:
    """The same request, resolved again for an attacker with fewer cards."""
    arm = _arm(question.request, profile, question.weapon, mod)
    attacker = _attacker(question.request.attacker, profile, question.weapon, arm, [])
    return question.attack._replace(attacker=attacker, arm=arm)


def with_target(question: Question, profile: Profile) -> Attack:
    """Likewise for the model aimed at, whose wounds may now reach its health."""
    request = question.request
    return question.attack._replace(target=_target_of(request.target, profile, ("target",), request.cover, []))


def _arm(request: AttackRequest, profile: Profile, weapon: Weapon, mod: Mod | None) -> Arm:
    arm = profile.arm(weapon, request.band, mod)
    if isinstance(request.weapon, WeaponRequest) and request.weapon.area is not None:
        return arm._replace(area=request.weapon.area or arm.mine)
    return arm


def _weapon(request: AttackRequest, reader: CardReader) -> tuple[Weapon | None, Mod | None]:
    given = WeaponRequest(card=request.weapon) if isinstance(request.weapon, str) else request.weapon
    path = ("weapon",) if isinstance(request.weapon, str) else ("weapon", "card")
    card = _BLANK_WEAPON if given.card is None else reader.card("weapons", Weapon, given.card, path)
    if card is None:
        reader.card("mods", Mod, given.mod, ("weapon", "mod"))
        return None, None
    same_names = (
        "damage",
        "damage_type",
        "other_damage",
        "shots",
        "slow",
        "critical",
        "specials",
        "primed",
        "mine",
        "scatter",
    )
    skill = given.kind or card.skill
    weapon = overwritten(
        card,
        **{name: getattr(given, name) for name in same_names},
        skill="melee" if given.melee else "rifle" if given.melee is not None and skill == "melee" else skill,
        short=given.dice and overwritten(card.short, dice=given.dice),
        long=given.long_dice and overwritten(card.long or RangeBand(), dice=given.long_dice),
    )
    for fault in weapon_faults(weapon):
        reader.faults.append(
            Fault(fault.code, ("weapon", *(("long_dice",) if fault.path == ("long",) else fault.path)))
        )
    if request.band == "long" and weapon.long is None:
        reader.faults.append(Fault("no_long_range", ("band",)))
    return weapon, reader.mod(given.mod, weapon.skill, ("weapon", "mod"))


def _attacker(
    given: AttackerRequest, profile: Profile, weapon: Weapon | None, arm: Arm, found: list[Fault]
) -> Attacker:
    """With no `weapon`, a card is unknown, and what depends on it is not checked."""
    skill = given.skill if given.skill is not None or weapon is None else profile.skill(weapon.skill)
    conditions = _conditions(given, profile.immune, ("attacker",), found)
    faults = []
    if weapon and skill is None and not weapon.mine:
        faults.append(Fault("cannot_use" if given.unit else "missing", ("skill",), {"entry": profile.model.unit}))
    if weapon and given.tokens is not None and not arm.primed:
        faults.append(Fault("needs_primed", ("tokens",)))
    if weapon and given.critical_points > arm.meter:
        faults.append(Fault("out_of_range", ("critical_points",), {"low": 0, "high": arm.meter}))
    if given.reaction and "frozen" in conditions:
        faults.append(Fault("frozen_reaction", ("reaction",)))
    found += [fault.under("attacker") for fault in faults]
    return Attacker(
        skill=skill or 0,
        strength=profile.attribute("strength"),
        luck=profile.luck if given.luck is None else given.luck,
        renewed_luck=_renewed_luck(given, profile),
        criticals=profile.criticals if given.criticals is None else given.criticals,
        critical_points=given.critical_points,
        tokens=given.tokens,
        conditions=conditions,
        quick=given.quick or given.reaction,
        engaged=given.engaged,
        charge=given.charge,
        reactions=given.reactions or profile.model.unit.reactions or 0,
    )


def _target(given: DefenderRequest, path: Path, cover: int, reader: CardReader) -> tuple[Target, Profile]:
    known_faults = len(reader.faults)
    figures = {"health": given.health, "armor": given.armor, "strong_armor": given.strong_armor}
    profile = reader.profile(given, path, {"agility": given.agility}, **figures)
    if given.wounds + given.radiation_wounds >= profile.health and len(reader.faults) == known_faults:
        name, others = ("wounds", 0) if given.wounds >= profile.health else ("radiation_wounds", given.wounds)
        reader.faults.append(Fault("out_of_range", (*path, name), {"low": 0, "high": profile.health - others - 1}))
    if given.fights_fire and given.unit is None and given.agility is None:
        reader.faults.append(Fault("missing", (*path, "agility")))
    return _target_of(given, profile, path, cover, reader.faults), profile


def _target_of(given: DefenderRequest, profile: Profile, path: Path, cover: int, found: list[Fault]) -> Target:
    immune, suit = profile.immune | set(given.immune), profile.suit
    return Target(
        health=profile.health,
        protection=profile.protection,
        suit=suit and suit._replace(damage=given.suit_damage),
        wounds=given.wounds,
        radiation_wounds=given.radiation_wounds,
        luck=profile.luck if given.luck is None else given.luck,
        renewed_luck=_renewed_luck(given, profile),
        conditions=_conditions(given, immune, path, found),
        immune=immune,
        agility=profile.attribute("agility"),
        fights_fire=given.fights_fire,
        cover=cover,
        full_cover=given.full_cover,
        outnumbered=isinstance(given, TargetRequest) and given.outnumbered,
    )


def _renewed_luck(given: ModelRequest, profile: Profile) -> int:
    if not (profile.renews_luck if given.renews_luck is None else given.renews_luck):
        return 0
    return profile.luck or given.luck or 0


def _conditions(given: ModelRequest, immune: frozenset[str], path: Path, found: list[Fault]) -> frozenset[Condition]:
    for index, condition in enumerate(given.conditions):
        if condition in immune:
            found.append(Fault("immune_to_condition", (*path, "conditions", index)))
        elif REPLACES.get(condition) in given.conditions[:index]:
            found.append(Fault("fire_and_frozen", (*path, "conditions", index)))
    return frozenset(given.conditions)
