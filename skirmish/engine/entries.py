"""The entries of a skirmish pack. Defaults are left out of a stored revision, so none may ever change."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    Field,
    StrictBool,
    model_validator,
)

from core.entry import Format, MayBeUnmodelled, PackDocument, PackEntry, Unmodelled
from core.faults import Fault, as_error
from core.icons import Color, Icon
from core.schemas import NOT_EMPTY, Description, Name, OneOrMore, Reference, Schema, Slug, between, names_a
from skirmish.engine.effects import Bonus, Bonuses, IconCount, Specials
from skirmish.engine.terms import (
    DAMAGE_TYPES,
    IMMUNE,
    MAX_DICE,
    MAX_FIGURE,
    MAX_SHOTS,
    WEAPON_CLASSES,
    Attribute,
    Colour,
    Condition,
    DamageType,
    Ruler,
    UnitKind,
    WeaponClass,
)

DieSlug = Literal["skill", "armor", Colour]
Kind = Literal["dice", "factions", "units", "weapons", "armors", "power_armors", "mods", "items", "leaders"]
KINDS: tuple[Kind, ...] = get_args(Kind)
DIE_SLUGS: tuple[DieSlug, ...] = get_args(DieSlug)
MAX_ENTRIES, MAX_MODELS = 2000, 12  # entries of one kind; models in one unit

Figure = Annotated[int, between(0, MAX_FIGURE)]
Positive = Annotated[int, between(1, MAX_FIGURE)]
Cost = Annotated[int, between(0, 9999)]
Shots = Annotated[int, between(1, MAX_SHOTS)]
DiceCount = Annotated[int, between(0, MAX_DICE)]
FactionName = Annotated[Reference, names_a("factions")]

FACE_ICONS = ("minus", "damage", "armor_reduction", "bottles", "stars", "blasts")
FACE_FIELDS = {"skill": ("number", "x", "critical", "action_point"), "armor": ("number",)}


def _raise_faults(faults: Iterator[Fault]) -> None:
    if found := list(faults):
        raise as_error(found)


class Face(Schema):
    """`count` identical faces of a die. An effect die's face with no icon is blank."""

    count: Annotated[int, between(1, 20)] = 1
    number: Positive | None = None
    x: StrictBool = False
    critical: StrictBool = False
    action_point: StrictBool = False
    minus: IconCount = 0
    damage: IconCount = 0
    armor_reduction: IconCount = 0
    bottles: IconCount = 0
    stars: IconCount = 0
    blasts: IconCount = 0


class Die(PackEntry):
    slug: DieSlug
    faces: Annotated[tuple[Face, ...], Field(min_length=1, max_length=20)]

    @model_validator(mode="after")
    def _has_its_faces(self) -> Self:
        _raise_faults(self._face_faults())
        return self

    def _face_faults(self) -> Iterator[Fault]:
        allowed = ("count", *FACE_FIELDS.get(self.slug, FACE_ICONS))
        for index, face in enumerate(self.faces):
            wrong = [name for name, value in face if value and name not in allowed]
            wrong += [name for name in ("number", "critical") if face.x and getattr(face, name)]
            yield from (Fault("not_on_this_face", ("faces", index, name)) for name in dict.fromkeys(wrong))
            if "number" in allowed and face.number is None and not face.x:
                yield Fault("missing", ("faces", index, "number"))


class Dice(Schema):
    black: DiceCount = 0
    green: DiceCount = 0
    yellow: DiceCount = 0
    blue: DiceCount = 0


class Ratings(Schema):
    physical: Figure = 0
    energy: Figure = 0
    radiation: Figure = 0


class ArmorRatings(Ratings):
    """Armor by damage type. A rating may be given as `X`, as on a card, which puts its type in `immune`."""

    immune: Annotated[tuple[DamageType, ...], Field(max_length=20)] = Field((), description="It takes none of these.")

    @model_validator(mode="before")
    @classmethod
    def _read_each_x(cls, given: Any) -> Any:
        if not isinstance(given, dict) or not isinstance(listed := given.get("immune", []), list | tuple):
            return given
        crossed = [name for name in DAMAGE_TYPES if given.get(name) in (IMMUNE, IMMUNE.lower())]
        return given | dict.fromkeys(crossed, 0) | {"immune": [*listed, *crossed]} if crossed else given


class Protection(Schema):
    armor: ArmorRatings = ArmorRatings()
    strong_armor: Ratings = Ratings()


class Card(PackEntry, MayBeUnmodelled):
    icon: Icon | None = None
    effects: Bonuses = ()
    unmodelled: Unmodelled = None


class Gear(Card):
    cost: Cost = 0


class Faction(Card):
    """A faction. Its effects reach each of its models, whatever their `reach`."""

    color: Color | None = None


class Attributes(Schema):
    strength: Figure = 0
    perception: Figure = 0
    endurance: Figure = 0
    charisma: Figure = 0
    intelligence: Figure = 0
    agility: Figure = 0
    luck: Figure = 0


class Skills(Schema):
    """The attribute that each class of weapon is tested on. A unit cannot use a class that has none."""

    melee: Attribute | None = None
    pistol: Attribute | None = None
    rifle: Attribute | None = None
    heavy: Attribute | None = None
    thrown: Attribute | None = None


class Unit(Gear, Protection):
    """A unit's card. Its cost is that of one model."""

    faction: FactionName | None = Field(None, description="Left out: neutral.")
    kind: UnitKind = "person"
    models: Annotated[int, between(1, MAX_MODELS)] = Field(1, description="The most that one unit may have.")
    unique: StrictBool = False
    health: Positive
    attributes: Attributes = Attributes()
    skills: Skills = Skills()
    move: Ruler = "yellow"
    charge: Ruler = "red"
    awareness: Ruler = "green"
    presence: Ruler = Field("yellow", description="The reach of its auras.")
    handler: StrictBool = Field(False, description="A dog in its aura is heroic if it is.")
    reactions: Annotated[int, between(1, 10)] | None = Field(None, description="A turret’s markers in a round.")
    weapons: Annotated[tuple[Annotated[Reference, names_a("weapons")], ...], Field(max_length=8)] = Field(
        (), description="Its own, which cost nothing."
    )

    @property
    def has_figures(self) -> bool:
        return True

    @model_validator(mode="after")
    def _reacts_if_a_turret(self) -> Self:
        if (self.kind == "turret") == (self.reactions is None):
            raise Fault("missing" if self.reactions is None else "turrets_only", ("reactions",)).as_error()
        return self


class RangeBand(Schema):
    range: Ruler | None = Field(None, description="None for a melee weapon. A mine’s is its area.")
    dice: Dice = Dice()


class Critical(Schema):
    """The profile of a critical attack."""

    meter: Positive
    damage: Figure
    damage_type: DamageType | None = Field(None, description="Left out: the weapon’s.")
    other_damage: Ratings = Ratings()
    dice: Dice = Dice()
    specials: Specials = ()


class Weapon(PackEntry, MayBeUnmodelled):
    icon: Icon | None = None
    cost: Cost = 0
    skill: WeaponClass
    damage: Figure
    damage_type: DamageType
    other_damage: Ratings = Field(Ratings(), description="Of its other types. Each is resolved apart.")
    short: RangeBand = RangeBand()
    long: RangeBand | None = None
    shots: Shots = 1
    slow: StrictBool = False
    primed: Positive | None = Field(None, description="The tokens that each attack needs.")
    mine: StrictBool = False
    area: Ruler | None = None
    scatter: Positive | None = Field(None, description="The greatest distance of a miss, in inches.")
    unique: StrictBool = False
    natural: StrictBool = Field(False, description="Part of a body: only the units whose own it is have it.")
    critical: Critical | None = None
    specials: Specials = ()
    unmodelled: Unmodelled = None

    @property
    def has_effects(self) -> bool:
        return bool(self.specials)

    @property
    def has_figures(self) -> bool:
        return True

    @model_validator(mode="after")
    def _is_allowed(self) -> Self:
        _raise_faults(weapon_faults(self))
        return self


def weapon_faults(weapon: Weapon) -> Iterator[Fault]:
    """Yield a fault for each combination of a weapon's fields that the rules forbid."""
    has = {name for name in ("slow", "primed", "mine", "scatter", "critical", "long") if getattr(weapon, name)}
    has |= {"shots"} if weapon.shots > 1 else set()
    if {"primed", "critical"} <= has:
        yield Fault("primed_critical", ("critical",))
    if getattr(weapon.other_damage, weapon.damage_type):
        yield Fault("same_damage_type", ("other_damage", weapon.damage_type))
    if weapon.critical:
        damage_type = weapon.critical.damage_type or weapon.damage_type
        if getattr(weapon.critical.other_damage, damage_type):
            yield Fault("same_damage_type", ("critical", "other_damage", damage_type))
    if weapon.mine:
        yield from (Fault("not_on_a_mine", (name,)) for name in sorted(has - {"mine"}))
    if weapon.skill == "melee":
        yield from (Fault("not_in_melee", (name,)) for name in sorted(has & {"long", "scatter", "mine"}))


class Armor(Gear, Protection):
    """An armor card. Its wearer keeps the better of each figure: this card's, or its own."""

    @property
    def has_figures(self) -> bool:
        return True


def _refuse_armor_bonuses(effects: tuple[Bonus, ...]) -> tuple[Bonus, ...]:
    _raise_faults(
        Fault("suit_effect", (n, "do")) for n, e in enumerate(effects) if e.do in ("armor", "strong_armor", "health")
    )
    return effects


SuitBonuses = Annotated[Bonuses, AfterValidator(_refuse_armor_bonuses)]


class Degraded(Protection):
    effects: SuitBonuses = Field((), description="Those that it keeps.")


class PowerArmor(Gear, Protection):
    endurance: Figure
    effects: SuitBonuses = ()
    degraded: Degraded = Degraded()

    @property
    def has_figures(self) -> bool:
        return True


class Mod(Gear):
    """A mod. On a weapon, its dice and damage go to that weapon alone. On a power armor, its armor goes to the suit."""

    fits: Annotated[OneOrMore[Literal[WeaponClass, "armor", "power_armor"]], NOT_EMPTY]
    specials: Specials = Field((), description="Added to its weapon’s.")

    @property
    def has_effects(self) -> bool:
        return bool(self.effects or self.specials)

    @model_validator(mode="after")
    def _is_counted(self) -> Self:
        _raise_faults(self._useless_effect_faults())
        return self

    def _useless_effect_faults(self) -> Iterator[Fault]:
        """Yield a fault for each effect that would count on nothing that the mod fits."""
        on_weapons = [host in WEAPON_CLASSES for host in self.fits]
        if self.specials and not any(on_weapons):
            yield Fault("mod_specials", ("specials",))
        for index, bonus in enumerate(self.effects if all(on_weapons) else ()):
            if bonus.do not in ("die", "damage"):
                yield Fault("mod_effect", ("effects", index, "do"))
            elif bonus.reach != "bearer":
                yield Fault("mod_effect", ("effects", index, "reach"))


class Item(Gear):
    cures: OneOrMore[Condition] = ()
    heals: Figure = 0
    only_for: OneOrMore[UnitKind] = Field((), description="Those that it can be used on. Left out: any.")

    @property
    def has_effects(self) -> bool:
        return bool(self.effects or self.cures or self.heals)


class Leader(Gear):
    faction: FactionName | None = Field(None, description="Left out: for a leader of any faction.")


class SkirmishPack(PackDocument):
    """A whole pack document."""

    format: Format
    game: Literal["skirmish"]
    slug: Slug
    name: Name
    description: Description | None = None
    heroic_cost: Cost = 0
    dice: Annotated[tuple[Die, ...], Field(max_length=len(DIE_SLUGS))]
    factions: Annotated[tuple[Faction, ...], Field(max_length=MAX_ENTRIES)] = ()
    units: Annotated[tuple[Unit, ...], Field(max_length=MAX_ENTRIES)] = ()
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=MAX_ENTRIES)] = ()
    armors: Annotated[tuple[Armor, ...], Field(max_length=MAX_ENTRIES)] = ()
    power_armors: Annotated[tuple[PowerArmor, ...], Field(max_length=MAX_ENTRIES)] = ()
    mods: Annotated[tuple[Mod, ...], Field(max_length=MAX_ENTRIES)] = ()
    items: Annotated[tuple[Item, ...], Field(max_length=MAX_ENTRIES)] = ()
    leaders: Annotated[tuple[Leader, ...], Field(max_length=MAX_ENTRIES)] = ()

    @model_validator(mode="after")
    def _has_every_die(self) -> Self:
        slugs = {die.slug for die in self.dice}
        _raise_faults(Fault("die_missing", ("dice",), {"die": slug}) for slug in DIE_SLUGS if slug not in slugs)
        return self
