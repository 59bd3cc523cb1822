"""The requests and answers of the warband routes. The pages show the same profiles."""

from typing import Annotated

from pydantic import Field, StrictBool, StrictStr

from core.api import Answer, FaultRow
from core.schemas import AS_OBJECT, AS_TEXT, TEXT_OR_OBJECT, PackReference, Reference, Schema, between
from skirmish.engine.entries import MAX_MODELS, Protection
from skirmish.engine.profile import SourceKind
from skirmish.engine.terms import (
    Attribute,
    Band,
    Colour,
    Condition,
    DamageType,
    Ruler,
    WeaponClass,
)
from skirmish.engine.warband import MAX_BUDGET, MAX_ITEMS, MAX_UNITS, MAX_WEAPONS, USUAL_BUDGETS
from skirmish.packs.catalogue import DEFAULT_SKIRMISH_PACK
from teambuilder.common.schemas import LineFaultRow, Notes, OptionalName
from teambuilder.common.text import MAX_TEXT


class CarriedRequest(Schema):
    card: Reference
    mod: Reference | None = None


class UnitRequest(Schema):
    """A unit. Each of its models has these cards, and pays for them."""

    unit: Reference
    nickname: OptionalName = None
    models: Annotated[int, between(1, MAX_MODELS)] = 1
    heroic: StrictBool = False
    leader: Reference | None = Field(None, description="A leader card, which makes this model the leader.")
    armor: Reference | None = None
    armor_mod: Reference | None = None
    power_armor: Reference | None = None
    suit_mod: Reference | None = Field(None, description="The power armor’s mod.")
    weapons: tuple[
        Annotated[Annotated[Reference, AS_TEXT] | Annotated[CarriedRequest, AS_OBJECT], TEXT_OR_OBJECT], ...
    ] = Field((), max_length=MAX_WEAPONS, description="The unit’s own come free, and are listed only to take a mod.")
    items: tuple[Reference, ...] = Field((), max_length=MAX_ITEMS)


class WarbandRequest(Schema):
    pack: PackReference = DEFAULT_SKIRMISH_PACK
    name: OptionalName = None
    notes: Notes = None
    budget: Annotated[int, between(0, MAX_BUDGET)] = Field(USUAL_BUDGETS[0], description="In caps.")
    units: tuple[UnitRequest, ...] = Field((), max_length=MAX_UNITS)


class WarbandImportRequest(Schema):
    pack: Reference | None = Field(None, description="Left out: the one that the text names, or else `frontier`.")
    text: StrictStr = Field(max_length=MAX_TEXT)


class SourcedChange(Answer):
    kind: SourceKind
    source: str = Field(description="The card’s slug.")
    text: str


class BandProfile(Answer):
    band: Band
    range: Ruler | None
    dice: dict[Colour, int] = Field(description="With every bonus, and Strength’s die in melee.")


class WeaponProfile(Answer):
    card: str
    name: str
    mod: str | None
    mod_name: str | None = Field(description="The name of its mod.")
    is_own: bool = Field(description="It is printed on the unit’s card, and is free.")
    kind: WeaponClass
    skill: int | None = Field(description="`null` for a mine, or if the model cannot use it.")
    damage: int
    damage_type: DamageType
    other_damage: dict[DamageType, int] = Field(description="Of each further type that it deals.")
    bands: list[BandProfile] = Field(description="Its range bands.")
    lines: list[str] = Field(description="Its rules and special effects, with its critical attack’s final figures.")
    changes: list[SourcedChange] = Field(description="What the model’s cards add to it.")

    @property
    def damage_by_type(self) -> dict[DamageType, int]:
        return {self.damage_type: self.damage} | self.other_damage


class SuitProfile(Answer):
    endurance: int
    intact: Protection = Field(description="Its protection until it is degraded.")
    degraded: Protection


class ModelProfile(Answer):
    health: int
    attributes: dict[Attribute, int]
    protection: Protection = Field(description="Its own, with any worn armor.")
    power_armor: SuitProfile | None
    heroic: bool
    luck: int = Field(description="Its tokens.")
    criticals: bool
    action_points: int
    immune: list[str]
    move: Ruler
    charge: Ruler
    weapons: list[WeaponProfile]
    changes: list[SourcedChange] = Field(description="All that differs from its unit’s card.")


class Movement(Answer):
    conditions: list[Condition]
    move: Ruler
    charge: Ruler


class AuraProfile(Answer):
    """What a model becomes inside another unit's aura, as a dog does beside its handler."""

    unit: int = Field(description="That unit’s place, from 0.")
    name: str
    reach: Ruler
    gains: list[SourcedChange] = Field(description="What the aura gives.")
    profile: ModelProfile = Field(description="The model’s figures inside the aura.")


class UnitProfile(Answer):
    unit: str
    name: str = Field(description="Its nickname, or else its card’s name.")
    models: int
    cost: int
    model_cost: int = Field(description="The cost of one model. `cost` is that of the whole unit.")
    faction: str | None = Field(description="The one that it counts as: a neutral unit and a dog take the warband’s.")
    profile: ModelProfile = Field(description="Outside every aura but its own.")
    degraded: ModelProfile | None = Field(description="Once its power armor is degraded.")
    aura_reach: Ruler | None = Field(description="`null` if it has no aura.")
    aura: list[str] = Field(description="What its aura gives.")
    in_auras: list[AuraProfile] = Field(description="One for each aura that changes this model.")
    hindered: list[Movement] = Field(description="Its moves under each condition that can shorten them.")


class CarriedAnswer(Answer):
    card: str
    mod: str | None = None


class UnitAnswer(Answer):
    unit: str
    nickname: str | None = None
    models: int = 1
    heroic: bool = False
    leader: str | None = Field(None, description="Its leader card.")
    armor: str | None = None
    armor_mod: str | None = None
    power_armor: str | None = None
    suit_mod: str | None = None
    weapons: list[CarriedAnswer] = Field([])
    items: list[str] = Field([])


class WarbandAnswer(Answer):
    """A warband in normal form: slugs, and null for what is absent. It can be sent back as a request."""

    pack: str
    name: str | None = None
    notes: str | None = None
    budget: int
    units: list[UnitAnswer]


class WarbandValidation(Answer):
    pack: str | None = Field(None, description="Null if the pack is unknown.")
    revision: str | None = None
    valid: bool = Field(description="Whether `errors` is empty.")
    cost: int | None = Field(None, description="In caps, without what is unknown.")
    faction: str | None = Field(None, description="Its leader’s.")
    errors: list[FaultRow]
    warnings: list[FaultRow] = Field([])
    units: list[UnitProfile | None] = Field(description="In the request’s order; null for an unknown unit.")


class ImportedWarband(Answer):
    pack: str
    revision: str
    warband: WarbandAnswer = Field(description="All that could be read. It may break the rules that `errors` names.")
    errors: list[LineFaultRow]
    warnings: list[LineFaultRow]


class SharedWarband(Answer):
    warband: WarbandAnswer
    pack: str
    revision: str
