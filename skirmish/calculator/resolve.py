"""Resolve an attack's request: find its cards in the pack, and refuse what the rules forbid."""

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
    TargetRequest,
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
from skirmish.engine.terms import REPLACES, Condition
from skirmish.packs.catalogue import SkirmishCatalogue

E = TypeVar("E", bound=PackEntry)
S = TypeVar("S", bound=Schema)

# For typed figures to be written on. They have no slug and no name.
_BLANK_UNIT = Unit.model_construct(slug="", name="", health=1)
_BLANK_SUIT = PowerArmor.model_construct(slug="", name="", endurance=0)

_BLANK_WEAPON = Weapon.model_construct(slug="", name="", skill="rifle", damage=0, damage_type="physical")


def with_overrides(card: S, **figures: Any) -> S:
    given = {name: figure for name, figure in figures.items() if figure is not None}
    return card.model_copy(update=given) if given else card


class CardResolver:
    """Reads on past each fault, so that all are reported at once."""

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
        """`host` is what it is put on, if the model has that. One that does not fit is counted as asked."""
        mod = self.card("mods", Mod, name, path)
        if mod and host not in mod.fits:
            self.warnings.append(Fault("mod_does_not_fit", path, {"entry": mod}))
        return mod

    def profile(self, given: ModelRequest, path: Path, attributes: dict[str, int | None], **figures: Any) -> Profile:
        """Typed `attributes` and `figures` replace those that are printed on the unit's card."""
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
            unit or _BLANK_UNIT,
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


def resolve(request: AttackRequest, repository: PackRepository) -> ResolvedAttack:
    """Raises `InvalidInput` with every broken rule."""
    catalogue = repository.require(SkirmishCatalogue, request.pack)
    cards = CardResolver(catalogue, repository.suggester)
    given = request.attacker
    profile = cards.profile(given, ("attacker",), {"strength": given.strength})
    is_known = not cards.faults
    weapon, mod = _weapon(request, cards)
    stats = _weapon_stats(request, profile, weapon or _BLANK_WEAPON, mod)
    attacker = _attacker(given, profile, weapon if is_known else None, stats, cards.faults)
    targets = [_target(request.target, ("target",), request.cover, cards)]
    targets += [
        _target(other, ("others", n), int(other.partial_cover), cards) for n, other in enumerate(request.others)
    ]
    if weapon and not stats.area:
        asked = ((("others",), request.others), (("target", "full_cover"), request.target.full_cover))
        cards.faults += [Fault("needs_area", path) for path, value in asked if value]
    if cards.faults or weapon is None:
        raise InvalidInput(cards.faults)
    aimed, *others = (target for target, _profile in targets)
    attack = Attack(catalogue.faces, attacker, stats, aimed, others, LuckUses(**dict(request.luck)), request.actions)
    return ResolvedAttack(
        catalogue, request, attack, weapon, mod, profile, [each for _, each in targets], cards.warnings
    )


def with_attacker(resolved: ResolvedAttack, profile: Profile, mod: Mod | None) -> Attack:
    """The same request, resolved again for an attacker with fewer cards."""
    stats = _weapon_stats(resolved.request, profile, resolved.weapon, mod)
    attacker = _attacker(resolved.request.attacker, profile, resolved.weapon, stats, [])
    return resolved.attack._replace(attacker=attacker, weapon=stats)


def with_target(resolved: ResolvedAttack, profile: Profile) -> Attack:
    """Likewise for the model aimed at, whose wounds may now reach its health."""
    request = resolved.request
    return resolved.attack._replace(target=_target_of(request.target, profile, ("target",), request.cover, []))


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
    weapon = with_overrides(
        card,
        **{name: getattr(given, name) for name in same_names},
        skill="melee" if given.melee else "rifle" if given.melee is not None and skill == "melee" else skill,
        short=given.dice and with_overrides(card.short, dice=given.dice),
        long=given.long_dice and with_overrides(card.long or RangeBand(), dice=given.long_dice),
    )
    for fault in weapon_faults(weapon):
        cards.faults.append(Fault(fault.code, ("weapon", *(("long_dice",) if fault.path == ("long",) else fault.path))))
    if request.band == "long" and weapon.long is None:
        cards.faults.append(Fault("no_long_range", ("band",)))
    return weapon, cards.mod(given.mod, weapon.skill, ("weapon", "mod"))


def _attacker(
    given: AttackerRequest, profile: Profile, weapon: Weapon | None, stats: WeaponStats, found: list[Fault]
) -> Attacker:
    """With no `weapon`, a card is unknown, and what depends on it is not checked."""
    skill = given.skill if given.skill is not None or weapon is None else profile.skill(weapon.skill)
    conditions = _conditions(given, profile.immune, ("attacker",), found)
    faults = []
    if weapon and skill is None and not weapon.mine:
        faults.append(Fault("cannot_use" if given.unit else "missing", ("skill",), {"entry": profile.model.unit}))
    if weapon and given.tokens is not None and not stats.primed:
        faults.append(Fault("needs_primed", ("tokens",)))
    if weapon and given.critical_points > stats.meter:
        faults.append(Fault("out_of_range", ("critical_points",), {"low": 0, "high": stats.meter}))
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


def _target(given: DefenderRequest, path: Path, cover: int, cards: CardResolver) -> tuple[Target, Profile]:
    known_faults = len(cards.faults)
    figures = {"health": given.health, "armor": given.armor, "strong_armor": given.strong_armor}
    profile = cards.profile(given, path, {"agility": given.agility}, **figures)
    if given.wounds + given.radiation_wounds >= profile.health and len(cards.faults) == known_faults:
        name, others = ("wounds", 0) if given.wounds >= profile.health else ("radiation_wounds", given.wounds)
        cards.faults.append(Fault("out_of_range", (*path, name), {"low": 0, "high": profile.health - others - 1}))
    if given.fights_fire and given.unit is None and given.agility is None:
        cards.faults.append(Fault("missing", (*path, "agility")))
    return _target_of(given, profile, path, cover, cards.faults), profile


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
