"""Resolve an attack's request: find its cards in the pack, and refuse what the rules forbid."""

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeVar, cast

from core.entry import PackEntry
from core.faults import Fault, InvalidInput, Path
from core.schemas import Schema
from packs.names import Lookup, Suggester
from packs.repository import PackRepository
from skirmish.calculator.schemas import (
    AttackerRequest,
    AttackRequest,
    CardsRequest,
    DefenderRequest,
    ModelRequest,
    SuitRequest,
    WeaponRequest,
)
from skirmish.engine.attack import Attack, Attacker, LuckUses, Target, WeaponStats
from skirmish.engine.entries import (
    Armor,
    Degraded,
    Faction,
    Item,
    Leader,
    Mod,
    PowerArmor,
    RangeBand,
    Unit,
    Weapon,
    weapon_faults,
)
from skirmish.engine.profile import Model, Profile, WarbandBonuses
from skirmish.engine.terms import REPLACES
from skirmish.packs.catalogue import SkirmishCatalogue

E = TypeVar("E", bound=PackEntry)
S = TypeVar("S", bound=Schema)

# Blank cards, with no slug and no name, for a request that gives only typed figures.
_BLANK_UNIT = Unit.model_construct(slug="", name="", health=1)
_BLANK_SUIT = PowerArmor.model_construct(slug="", name="", endurance=0)

# The fields that a weapon's request and its card share. `area` is a flag in one, and a ruler in the other.
_TYPED_OVER_WEAPON = WeaponRequest.model_fields.keys() & Weapon.model_fields.keys() - {"area"}
_BLANK_WEAPON = Weapon.model_construct(slug="", name="", skill="rifle", damage=0, damage_type="physical")


def with_overrides(card: S, **figures: Any) -> S:
    given = {name: figure for name, figure in figures.items() if figure is not None}
    return card.model_copy(update=given) if given else card


class CardResolver:
    """Finds a request's cards in the pack. It collects the faults, so that all are reported at once."""

    def __init__(self, catalogue: SkirmishCatalogue, suggester: Suggester) -> None:
        self.catalogue = catalogue
        self.faults: list[Fault] = []
        self.warnings: list[Fault] = []
        self._lookup = Lookup(catalogue.indexes, suggester)

    def card(self, kind: str, shape: type[E], name: str | None, path: Path) -> E | None:
        slug = None if name is None else self._lookup.slug(kind, name)
        if isinstance(slug, Fault):
            self.faults.append(slug.under(*path))
        if not isinstance(slug, str):
            return None
        card = cast("E", self.catalogue.entries(kind)[slug])
        self._note_if_unmodelled(card, path)
        return card

    def mod(self, name: str | None, host: str | None, path: Path) -> Mod | None:
        """Find a mod, and warn if it does not fit `host`, what it is put on. It is counted all the same."""
        mod = self.card("mods", Mod, name, path)
        if mod and host not in mod.fits:
            self.warnings.append(Fault("mod_does_not_fit", path, {"entry": mod}))
        return mod

    def profile(self, given: ModelRequest, path: Path, attributes: dict[str, int | None], **figures: Any) -> Profile:
        """Return a model's profile. Typed `attributes` and `figures` replace those printed on its unit's card."""
        model = self._model(given, path)
        unit = with_overrides(model.unit, attributes=with_overrides(model.unit.attributes, **attributes), **figures)
        allies = [self._model(ally, (*path, "allies", index)) for index, ally in enumerate(given.allies)]
        near = [ally for ally, asked in zip(allies, given.allies, strict=True) if asked.in_aura]
        faction = self.card("factions", Faction, given.faction, (*path, "faction"))
        if given.faction is None and not given.no_faction:
            slugs = [
                slug for each in (model, *allies) if each.leader for slug in (each.unit.faction, each.leader.faction)
            ]
            faction = self.card(
                "factions", Faction, next(filter(None, (*slugs, unit.faction)), None), (*path, "faction")
            )
        return Profile(model._replace(unit=unit), WarbandBonuses(faction, allies, near))

    def _model(self, given: CardsRequest, path: Path) -> Model:
        unit = self.card("units", Unit, given.unit, (*path, "unit"))
        armor, suit = self.card("armors", Armor, given.wears, (*path, "wears")), self._suit(given, path)
        items = [self.card("items", Item, name, (*path, "items", index)) for index, name in enumerate(given.items)]
        return Model(
            unit or with_overrides(_BLANK_UNIT, name=getattr(given, "name", None)),
            given.heroic,
            armor,
            suit,
            suit is not None and given.suit_damage >= suit.endurance,
            self.mod(given.armor_mod, "armor" if armor else None, (*path, "armor_mod")),
            self.mod(given.suit_mod, "power_armor" if suit else None, (*path, "suit_mod")),
            [item for item in items if item],
            self.card("leaders", Leader, given.leader, (*path, "leader")),
        )

    def _suit(self, given: CardsRequest, path: Path) -> PowerArmor | None:
        asked, where = given.power_armor, (*path, "power_armor")
        if asked is None:
            self.faults += [
                Fault("needs_power_armor", (*path, name))
                for name in ("suit_damage", "suit_mod")
                if getattr(given, name)
            ]
            return None
        if isinstance(asked, str):
            card, asked = self.card("power_armors", PowerArmor, asked, where), SuitRequest(card=asked)
        else:
            card = self.card("power_armors", PowerArmor, asked.card, (*where, "card"))
        if asked.card is None and asked.endurance is None:
            self.faults.append(Fault("missing", (*where, "endurance")))
        elif card or asked.card is None:
            card = card or _BLANK_SUIT
            degraded = asked.degraded and Degraded.model_construct(
                **dict(asked.degraded), effects=card.degraded.effects
            )
            figures = {"endurance": asked.endurance, "armor": asked.armor, "strong_armor": asked.strong_armor}
            card = with_overrides(card, **figures, degraded=degraded)
            if given.suit_damage > card.endurance:
                self.faults.append(Fault("out_of_range", (*path, "suit_damage"), {"low": 0, "high": card.endurance}))
        return card

    def _note_if_unmodelled(self, card: PackEntry, path: Path) -> None:
        if getattr(card, "is_unmodelled", False) and all(
            fault.details.get("entry") is not card for fault in self.warnings
        ):
            self.warnings.append(Fault("unmodelled", path, {"entry": card}))


class ResolvedAttack(NamedTuple):
    """A request with its cards found, and the engine's `attack` for it."""

    catalogue: SkirmishCatalogue
    request: AttackRequest
    attack: Attack
    weapon: Weapon  # the card with any typed figures on it; it has no slug if all are typed
    mod: Mod | None
    attacker: Profile
    targets: list[Profile]  # the model aimed at, then the others in the area
    warnings: list[Fault]

    @property
    def is_exact(self) -> bool:
        return not any(warning.code == "unmodelled" for warning in self.warnings)


def resolve(request: AttackRequest, repository: PackRepository) -> ResolvedAttack:
    """Turn a request into the engine's attack. Raise `InvalidInput` with every broken rule."""
    catalogue = repository.require(SkirmishCatalogue, request.pack)
    cards = CardResolver(catalogue, repository.suggester)
    given = request.attacker
    profile = cards.profile(given, ("attacker",), {"strength": given.strength})
    is_known = not cards.faults
    weapon, mod = _weapon(request, cards)
    stats = _weapon_stats(request, profile, weapon or _BLANK_WEAPON, mod)
    cards.faults += _attacker_faults(given, profile, weapon if is_known else None, stats)
    targets = [_target_profile(request.target, ("target",), cards)]
    targets += [_target_profile(other, ("others", n), cards) for n, other in enumerate(request.others)]
    if weapon and not stats.area:
        asked = ((("others",), request.others), (("target", "full_cover"), request.target.full_cover))
        cards.faults += [Fault("needs_area", path) for path, value in asked if value]
    if cards.faults or weapon is None:
        raise InvalidInput(cards.faults)
    attacker, aimed = _attacker(given, profile, weapon), _target(request.target, targets[0], request.cover)
    others = [
        _target(other, each, int(other.partial_cover)) for other, each in zip(request.others, targets[1:], strict=True)
    ]
    attack = Attack(catalogue.faces, attacker, stats, aimed, others, LuckUses(**dict(request.luck)), request.actions)
    return ResolvedAttack(catalogue, request, attack, weapon, mod, profile, targets, cards.warnings)


def with_attacker(resolved: ResolvedAttack, profile: Profile, mod: Mod | None) -> Attack:
    """Return the same attack with another profile and weapon mod for the attacker."""
    stats = _weapon_stats(resolved.request, profile, resolved.weapon, mod)
    attacker = _attacker(resolved.request.attacker, profile, resolved.weapon)
    return resolved.attack._replace(attacker=attacker, weapon=stats)


def with_target(resolved: ResolvedAttack, profile: Profile) -> Attack:
    """Return the same attack with another profile for the model aimed at."""
    return resolved.attack._replace(target=_target(resolved.request.target, profile, resolved.request.cover))


def _weapon_stats(request: AttackRequest, profile: Profile, weapon: Weapon, mod: Mod | None) -> WeaponStats:
    stats = profile.weapon_stats(weapon, request.band, mod)
    if isinstance(request.weapon, WeaponRequest) and request.weapon.area is not None:
        return stats._replace(area=request.weapon.area or stats.mine)
    return stats


def _weapon(request: AttackRequest, cards: CardResolver) -> tuple[Weapon | None, Mod | None]:
    given = WeaponRequest(card=request.weapon) if isinstance(request.weapon, str) else request.weapon
    path = ("weapon",) if isinstance(request.weapon, str) else ("weapon", "card")
    card = _BLANK_WEAPON if given.card is None else cards.card("weapons", Weapon, given.card, path)
    if card is None:
        cards.card("mods", Mod, given.mod, ("weapon", "mod"))
        return None, None
    skill = given.kind or card.skill
    weapon = with_overrides(
        card,
        **{name: getattr(given, name) for name in _TYPED_OVER_WEAPON},
        skill="melee" if given.melee else "rifle" if given.melee is not None and skill == "melee" else skill,
        short=given.dice and with_overrides(card.short, dice=given.dice),
        long=given.long_dice and with_overrides(card.long or RangeBand(), dice=given.long_dice),
    )
    for fault in weapon_faults(weapon):
        cards.faults.append(Fault(fault.code, ("weapon", *(("long_dice",) if fault.path == ("long",) else fault.path))))
    if request.band == "long" and weapon.long is None:
        cards.faults.append(Fault("no_long_range", ("band",)))
    return weapon, cards.mod(given.mod, weapon.skill, ("weapon", "mod"))


def _attacker_faults(
    given: AttackerRequest, profile: Profile, weapon: Weapon | None, stats: WeaponStats
) -> Iterator[Fault]:
    """Check the attacker. `weapon` is `None` if a card is unknown, and the checks that need it are skipped."""
    yield from _condition_faults(given, profile.immune, ("attacker",))
    if weapon and given.skill is None and profile.skill(weapon.skill) is None and not weapon.mine:
        yield Fault("cannot_use" if given.unit else "missing", ("attacker", "skill"), {"entry": profile.model.unit})
    if weapon and given.tokens is not None and not stats.primed:
        yield Fault("needs_primed", ("attacker", "tokens"))
    if weapon and given.critical_points > stats.meter:
        yield Fault("out_of_range", ("attacker", "critical_points"), {"low": 0, "high": stats.meter})
    if given.reaction and "frozen" in given.conditions:
        yield Fault("frozen_reaction", ("attacker", "reaction"))


def _attacker(given: AttackerRequest, profile: Profile, weapon: Weapon) -> Attacker:
    typed = {"skill", "luck", "criticals", "critical_points", "tokens", "engaged", "charge", "reactions"}
    return profile.as_attacker(weapon.skill)._replace(
        **given.model_dump(include=typed, exclude_none=True),
        renewed_luck=_renewed_luck(given, profile),
        conditions=frozenset(given.conditions),
        quick=given.quick or given.reaction,
    )


def _target_profile(given: DefenderRequest, path: Path, cards: CardResolver) -> Profile:
    """Resolve a target's cards, and add its faults to `cards`."""
    known_faults = len(cards.faults)
    figures = {"health": given.health, "armor": given.armor, "strong_armor": given.strong_armor}
    profile = cards.profile(given, path, {"agility": given.agility}, **figures)
    if given.wounds + given.radiation_wounds >= profile.health and len(cards.faults) == known_faults:
        name, others = ("wounds", 0) if given.wounds >= profile.health else ("radiation_wounds", given.wounds)
        cards.faults.append(Fault("out_of_range", (*path, name), {"low": 0, "high": profile.health - others - 1}))
    if given.fights_fire and given.unit is None and given.agility is None:
        cards.faults.append(Fault("missing", (*path, "agility")))
    cards.faults += _condition_faults(given, profile.immune | set(given.immune), path)
    return profile


def _target(given: DefenderRequest, profile: Profile, cover: int) -> Target:
    target, typed = (
        profile.as_target(),
        {"wounds", "radiation_wounds", "luck", "fights_fire", "full_cover", "outnumbered"},
    )
    return target._replace(
        **given.model_dump(include=typed, exclude_none=True),
        suit=target.suit and target.suit._replace(damage=given.suit_damage),
        renewed_luck=_renewed_luck(given, profile),
        conditions=frozenset(given.conditions),
        immune=target.immune | set(given.immune),
        cover=cover,
    )


def _renewed_luck(given: ModelRequest, profile: Profile) -> int:
    if not (profile.renews_luck if given.renews_luck is None else given.renews_luck):
        return 0
    return profile.luck or given.luck or 0


def _condition_faults(given: ModelRequest, immune: frozenset[str], path: Path) -> Iterator[Fault]:
    for index, condition in enumerate(given.conditions):
        if condition in immune:
            yield Fault("immune_to_condition", (*path, "conditions", index))
        elif REPLACES.get(condition) in given.conditions[:index]:
            yield Fault("fire_and_frozen", (*path, "conditions", index))
