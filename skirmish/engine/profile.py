"""A model's final figures after its cards, each change with its source."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from core.entry import PackEntry
from skirmish.engine.attack import Attacker, AttackMode, Suit, Target, WeaponStats
from skirmish.engine.effects import Bonus, Reach
from skirmish.engine.entries import (
    Armor,
    ArmorRatings,
    Critical,
    Dice,
    Faction,
    Item,
    Leader,
    Mod,
    PowerArmor,
    Protection,
    Ratings,
    Unit,
    Weapon,
)
from skirmish.engine.terms import (
    COLOURS,
    DAMAGE_TYPES,
    MAX_DICE,
    MAX_LUCK,
    RULERS,
    Attribute,
    Band,
    Condition,
    DamageType,
    Ruler,
    WeaponClass,
)

SourceKind = Literal[
    "unit",
    "heroic",
    "faction",
    "leader",
    "aura",
    "armor",
    "power_armor",
    "armor_mod",
    "suit_mod",
    "weapon_mod",
    "item",
    "handler",
    "kind",
]


class Model(NamedTuple):
    """One model with all its cards. Recruiting rules are not checked here."""

    unit: Unit
    heroic: bool = False
    armor: Armor | None = None
    power_armor: PowerArmor | None = None
    is_degraded: bool = False
    armor_mod: Mod | None = None
    suit_mod: Mod | None = None
    items: Sequence[Item] = ()
    leader: Leader | None = None  # the leader card that it bears


class WarbandBonuses(NamedTuple):
    """The faction and the allies from which a model may get bonuses."""

    faction: Faction | None = None  # the leader's faction
    allies: Sequence[Model] = ()  # the other models whose cards may reach it
    near: Sequence[Model] = ()  # the allies in whose aura it stands


_NO_WARBAND = WarbandBonuses()


class BonusSource(NamedTuple):
    """A card that gives bonuses, whichever way they reach a model."""

    card: PackEntry
    is_heroic: bool = False  # the source is that unit's heroic card


class AppliedBonus(NamedTuple):
    kind: SourceKind
    source: PackEntry
    bonus: Bonus

    def comes_from(self, source: BonusSource | None) -> bool:
        return source is not None and source.card is self.source and source.is_heroic == self.is_heroic

    @property
    def is_heroic(self) -> bool:
        return self.kind in ("heroic", "handler")


class Profile:
    """A model's final figures, with `changes` listing each bonus applied. `ignored` leaves one card's out."""

    def __init__(self, model: Model, warband: WarbandBonuses = _NO_WARBAND, ignored: BonusSource | None = None) -> None:
        self.model, self._warband, unit = model, warband, model.unit
        handlers = [ally for ally in warband.near if ally.unit.handler and ally.heroic and unit.kind == "dog"]
        self.is_heroic = bool(handlers) if unit.kind == "dog" else model.heroic
        self.renews_luck = bool(handlers)
        # A dog has luck and criticals from a heroic handler, or not at all.
        barred = ("luck", "criticals") if unit.kind == "dog" else ()
        self.changes = [c for c in _changes(model, warband) if c.bonus.do not in barred and not c.comes_from(ignored)]
        if ignored and ignored.is_heroic:
            self.is_heroic = self.renews_luck = False
        elif handlers:
            lucks = [_handler_luck(handler, warband, ignored) for handler in handlers]
            handler, luck = handlers[lucks.index(max(lucks))], max(lucks)
            self.changes += _heroic_bonuses("handler", handler.unit, luck)
        elif self.is_heroic:
            self.changes += _heroic_bonuses("heroic", unit, self.attribute("luck"))

    @property
    def sources(self) -> list[BonusSource]:
        """The cards that change the model's printed figures, each once."""
        found = [BonusSource(change.source, change.is_heroic) for change in self.changes if change.kind != "kind"]
        found += [BonusSource(self.model.armor)] if self.model.armor else []
        return list({(id(source.card), source.is_heroic): source for source in found}.values())

    def without(self, source: BonusSource) -> "Profile":
        """Return the profile without one card's bonuses. A warband keeps its faction without its leader's card."""
        model = self.model
        armor = None if model.armor is source.card else model.armor
        suit_mod = None if model.suit_mod is source.card else model.suit_mod
        return Profile(model._replace(armor=armor, suit_mod=suit_mod), self._warband, source)

    def attribute(self, name: Attribute) -> int:
        """Return an attribute with its bonuses, before any condition."""
        base: int = getattr(self.model.unit.attributes, name)
        return max(0, base + sum(b.by or 0 for b in self._bonuses("attribute") if b.attribute == name))

    def skill(self, weapons: WeaponClass) -> int | None:
        """Return the skill with a class of weapon, or `None` if the model cannot use it."""
        attribute: Attribute | None = getattr(self.model.unit.skills, weapons)
        return attribute and self.attribute(attribute)

    @property
    def health(self) -> int:
        return max(1, self.model.unit.health + self._sum("health"))

    @property
    def luck(self) -> int:
        """The luck tokens that the model starts with."""
        return max(0, min(MAX_LUCK, self._sum("luck")))

    @property
    def criticals(self) -> bool:
        return bool(self._bonuses("criticals"))

    @property
    def action_points(self) -> int:
        return max(0, self._sum("action_points"))

    @property
    def immune(self) -> frozenset[str]:
        """The conditions and damage types that the model ignores, with those rated X but not its power armor's."""
        rated = (*self.model.unit.armor.immune, *(self.model.armor.armor.immune if self.model.armor else ()))
        return frozenset([*rated, *(bonus.to for bonus in self._bonuses("immune") if bonus.to)])

    @property
    def protection(self) -> Protection:
        model = self.model
        own = [c.bonus for c in self.changes if c.kind != "suit_mod"]
        return _protection([model.unit, *filter(None, [model.armor])], own)

    @property
    def suit(self) -> Suit | None:
        """The power armor's final figures, which only its own mod changes."""
        if (suit := self.model.power_armor) is None:
            return None
        bonuses = self.model.suit_mod.effects if self.model.suit_mod else ()
        return Suit(suit.endurance, _protection([suit], bonuses), _protection([suit.degraded], bonuses))

    def weapon_stats(self, weapon: Weapon, band: Band = "short", mod: Mod | None = None) -> WeaponStats:
        return weapon_stats(weapon, band, [change.bonus for change in self.changes], mod)

    def weapon_changes(self, weapon: Weapon) -> list[AppliedBonus]:
        """Return the dice and damage that the model's cards add to a weapon. A mine gets none."""
        return [change for change in self.changes if applies_to_weapon(change.bonus, weapon) and not weapon.mine]

    def as_attacker(self, weapons: WeaponClass) -> Attacker:
        """Return the model attacking with that class of weapon, with all its luck and no condition."""
        return Attacker(
            skill=self.skill(weapons) or 0,
            strength=self.attribute("strength"),
            luck=self.luck,
            renewed_luck=self.luck * self.renews_luck,
            criticals=self.criticals,
            reactions=self.model.unit.reactions or 0,
        )

    def as_target(self) -> Target:
        """Return the model as an unhurt target in the open."""
        return Target(
            self.health,
            self.protection,
            self.suit,
            luck=self.luck,
            renewed_luck=self.luck * self.renews_luck,
            immune=self.immune,
            agility=self.attribute("agility"),
        )

    def _bonuses(self, do: str) -> list[Bonus]:
        return [change.bonus for change in self.changes if change.bonus.do == do]

    def _sum(self, do: str) -> int:
        return sum(bonus.by or 0 for bonus in self._bonuses(do))


def is_for_weapons(bonus: Bonus) -> bool:
    return bonus.do in ("die", "damage")


def applies_to_weapon(bonus: Bonus, weapon: Weapon) -> bool:
    return is_for_weapons(bonus) and (bonus.weapons is None or weapon.skill in bonus.weapons)


def weapon_stats(weapon: Weapon, band: Band, bonuses: Sequence[Bonus] = (), mod: Mod | None = None) -> WeaponStats:
    """Apply bonuses and a mod to a weapon at one band. A mine gets no bonus from the model that laid it."""
    offered = [*(() if weapon.mine else bonuses), *(mod.effects if mod else ())]
    held = [bonus for bonus in offered if applies_to_weapon(bonus, weapon)]

    def mode(card: Weapon | Critical, dice: Dice) -> AttackMode:
        added = {colour: sum(b.by or 0 for b in held if b.die == colour) for colour in COLOURS}
        counts = {colour: max(0, min(MAX_DICE, getattr(dice, colour) + added[colour])) for colour in COLOURS}
        damage = max(0, card.damage + sum(bonus.by or 0 for bonus in held if bonus.do == "damage"))
        specials = (*card.specials, *(mod.specials if mod else ()))
        return AttackMode(damage, card.damage_type or weapon.damage_type, counts, specials, card.other_damage)

    dice, critical = (weapon.long if band == "long" and weapon.long else weapon.short).dice, weapon.critical
    return WeaponStats(
        mode(weapon, dice),
        shots=weapon.shots,
        slow=weapon.slow,
        primed=weapon.primed or 0,
        melee=weapon.skill == "melee",
        mine=weapon.mine,
        area=weapon.mine or weapon.area is not None,
        scatter=weapon.scatter or 0,
        meter=critical.meter if critical else 0,
        critical=mode(critical, critical.dice) if critical else None,
    )


def printed_damage(weapon: Weapon, is_critical: bool = False) -> dict[DamageType, int]:
    """Return a weapon's damage by type, before any bonus."""
    stats = weapon_stats(weapon, "short")
    return (stats.critical if is_critical and stats.critical else stats.mode).damage_by_type


def shortened_move(ruler: Ruler, conditions: frozenset[Condition], immune: Collection[str]) -> Ruler:
    """Return a move under conditions: one ruler shorter if slow or with an injured leg, and one more if frozen."""
    steps = bool("slow" not in immune and conditions & {"slow", "injured_leg"}) + ("frozen" in conditions)
    return RULERS[max(0, RULERS.index(ruler) - steps)]


def belongs_to_faction(unit: Unit, faction: Faction | None) -> bool:
    """Whether a unit counts as of the warband's faction, as a neutral unit and a dog do. A turret never does."""
    return unit.kind != "turret" and (unit.faction in (None, faction and faction.slug) or unit.kind == "dog")


def share_a_faction(unit: Unit, other: Unit, faction: Faction | None) -> bool:
    """Whether two units of a warband are of one faction: the warband's, or an allied one."""
    if belongs_to_faction(unit, faction) or belongs_to_faction(other, faction):
        return belongs_to_faction(unit, faction) and belongs_to_faction(other, faction)
    return unit.faction == other.faction and "turret" not in (unit.kind, other.kind)


def cards_of(model: Model) -> Iterator[tuple[SourceKind, PackEntry, Sequence[Bonus]]]:
    yield "unit", model.unit, model.unit.effects
    if model.leader:
        yield "leader", model.leader, model.leader.effects
    if model.armor:
        yield "armor", model.armor, model.armor.effects
    if suit := model.power_armor:
        yield "power_armor", suit, suit.degraded.effects if model.is_degraded else suit.effects
    if model.armor_mod:
        yield "armor_mod", model.armor_mod, model.armor_mod.effects
    if model.suit_mod:
        yield "suit_mod", model.suit_mod, model.suit_mod.effects
    # A second copy of an item is a spare.
    yield from (("item", item, item.effects) for item in {item.slug: item for item in model.items}.values())


def _changes(model: Model, warband: WarbandBonuses) -> Iterator[AppliedBonus]:
    unit, faction = model.unit, warband.faction
    own = [AppliedBonus(kind, card, bonus) for kind, card, bonuses in cards_of(model) for bonus in bonuses]
    yield from own
    if unit.kind in ("robot", "turret"):
        yield AppliedBonus("kind", unit, Bonus(do="immune", to="poisoned"))
        yield AppliedBonus("kind", unit, Bonus(do="immune", to="radiation"))
    if faction and belongs_to_faction(unit, faction):
        yield from (AppliedBonus("faction", faction, bonus) for bonus in faction.effects)
    # Two copies of one card do not add up on their friends.
    seen = {(change.source.slug, id(change.bonus)) for change in own}
    reaches: tuple[tuple[Sequence[Model], Reach], ...] = ((warband.allies, "faction"), (warband.near, "aura"))
    for allies, reach in reaches:
        for kind, card, bonuses in (
            c for ally in allies if share_a_faction(unit, ally.unit, faction) for c in cards_of(ally)
        ):
            for bonus in bonuses:
                if bonus.reach == reach and (card.slug, id(bonus)) not in seen:
                    seen.add((card.slug, id(bonus)))
                    yield AppliedBonus("aura" if reach == "aura" else kind, card, bonus)


def _handler_luck(handler: Model, warband: WarbandBonuses, ignored: BonusSource | None) -> int:
    others = [ally for ally in warband.allies if ally is not handler]
    return Profile(handler, WarbandBonuses(warband.faction, others), ignored).attribute("luck")


def _heroic_bonuses(kind: SourceKind, source: PackEntry, luck: int) -> list[AppliedBonus]:
    bonuses = (Bonus(do="health", by=1), Bonus(do="luck", by=min(MAX_LUCK, luck)), Bonus(do="criticals"))
    return [AppliedBonus(kind, source, bonus) for bonus in bonuses]


def _protection(cards: Sequence[Protection], bonuses: Sequence[Bonus]) -> Protection:
    """Combine armor cards and bonuses. The best card counts; bonuses add to armor, but strong armor never adds up."""

    def amounts(do: str, against: DamageType) -> list[int]:
        return [b.by or 0 for b in bonuses if b.do == do and against in (b.against or DAMAGE_TYPES)]

    immune = tuple(name for name in DAMAGE_TYPES if any(name in card.armor.immune for card in cards))
    armor: dict[str, Any] = {"immune": immune}
    strong: dict[str, Any] = {}
    for against in DAMAGE_TYPES:
        armor[against] = max(0, max(getattr(card.armor, against) for card in cards) + sum(amounts("armor", against)))
        given = amounts("strong_armor", against)
        greatest = max(*(getattr(card.strong_armor, against) for card in cards), *given, 0)
        strong[against] = max(0, greatest + sum(by for by in given if by < 0))
    return Protection.model_construct(
        armor=ArmorRatings.model_construct(**armor), strong_armor=Ratings.model_construct(**strong)
    )
