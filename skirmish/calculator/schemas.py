"""The request and the answer of `POST /skirmish/attack`. Any figure may be typed in, or come from a card."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool, ValidatorFunctionWrapHandler, model_validator

from core.api import Answer, Chance, FaultRow
from core.faults import Fault
from core.schemas import AS_OBJECT, AS_TEXT, TEXT_OR_OBJECT, PackReference, Reference, Schema, between, validated
from skirmish.engine.effects import Specials
from skirmish.engine.entries import ArmorRatings, Critical, Dice, Figure, Positive, Protection, Ratings, Shots
from skirmish.engine.factors import FactorKind
from skirmish.engine.profile import SourceKind
from skirmish.engine.terms import (
    ACTIONS_IN_ACTIVATION,
    MAX_ACTIONS,
    MAX_LUCK,
    Band,
    ChargeDie,
    Colour,
    Condition,
    DamageType,
    WeaponClass,
)
from skirmish.engine.warband import MAX_ITEMS, MAX_UNITS
from skirmish.packs.catalogue import DEFAULT_SKIRMISH_PACK
from teambuilder.common.schemas import OptionalName

MAX_ALLIES, MAX_OTHERS = MAX_UNITS, 8

Conditions = Annotated[tuple[Condition, ...], Field(max_length=20)]


class SuitRequest(Schema):
    """A power armor. It needs a `card` or an `endurance`."""

    card: Reference | None = None
    endurance: Figure | None = None
    armor: ArmorRatings | None = None
    strong_armor: Ratings | None = None
    degraded: Protection | None = None


class CardsRequest(Schema):
    unit: Reference | None = None
    heroic: StrictBool = False
    leader: Reference | None = Field(None, description="The leader card that it bears.")
    wears: Reference | None = Field(None, description="An armor card.")
    armor_mod: Reference | None = None
    power_armor: Annotated[Annotated[Reference, AS_TEXT] | Annotated[SuitRequest, AS_OBJECT], TEXT_OR_OBJECT] | None = (
        None
    )
    suit_mod: Reference | None = None
    suit_damage: Figure = Field(0, description="What its power armor has already taken.")
    items: Annotated[tuple[Reference, ...], Field(max_length=MAX_ITEMS)] = ()


class AllyRequest(CardsRequest):
    """Another model of the warband. With no `unit`, it only stands for its cards."""

    in_aura: StrictBool = Field(False, description="The model stands inside this ally’s aura.")


class ModelRequest(CardsRequest):
    faction: Reference | None = Field(None, description="Its warband’s: by default its leader’s, or else its own.")
    no_faction: StrictBool = Field(False, description="With no `faction`: no leader gives its warband one.")
    allies: Annotated[tuple[AllyRequest, ...], Field(max_length=MAX_ALLIES)] = Field(
        (), description="Other models of its warband, whose cards may give it bonuses."
    )
    luck: Annotated[int, between(0, MAX_LUCK)] | None = Field(None, description="The tokens that it has now.")
    renews_luck: StrictBool | None = Field(None, description="They come back each round, as a heroic dog’s do.")
    conditions: Conditions = ()


class AttackerRequest(ModelRequest):
    skill: Figure | None = Field(
        None, description="Final, except for conditions. Needed with no `unit`, unless the weapon is a mine."
    )
    strength: Figure | None = None
    criticals: StrictBool | None = None
    critical_points: Figure = Field(0, description="The points already on the meter.")
    tokens: Figure | None = Field(None, description="On a primed weapon; by default, all that it needs.")
    quick: StrictBool = Field(False, description="A quick action, at −2.")
    reaction: StrictBool = Field(False, description="A reaction, at the same −2 as `quick`.")
    engaged: StrictBool = Field(False, description="It shoots at a model that it is engaged with.")
    charge: ChargeDie | None = Field(None, description="The die that its charge adds to its first melee attack.")
    reactions: Annotated[int, between(1, 10)] | None = Field(None, description="A turret’s markers in a round.")


class DefenderRequest(ModelRequest):
    health: Positive | None = Field(None, description="Needed with no `unit`.")
    wounds: Figure = Field(0, description="Ordinary ones.")
    radiation_wounds: Figure = Field(0, description="The radiation wounds that it already has.")
    armor: ArmorRatings | None = None
    strong_armor: Ratings | None = None
    immune: Annotated[tuple[Literal[Condition, DamageType], ...], Field(max_length=20)] = ()
    agility: Figure | None = None
    fights_fire: Annotated[int, between(0, ACTIONS_IN_ACTIVATION)] = Field(
        0, description="The actions of each activation that it spends on Agility tests while on fire."
    )
    full_cover: StrictBool = Field(False, description="From an area, which then does not reach it.")


class TargetRequest(DefenderRequest):
    name: OptionalName = Field(None, description="What to call it, if it has no `unit`.")
    outnumbered: StrictBool = Field(False, description="Melee attacks on it get a green die.")


class BystanderRequest(DefenderRequest):
    partial_cover: StrictBool = Field(False, description="Gives it +1 armor.")


class WeaponRequest(Schema):
    """A weapon, by its card or its figures. A figure that is given replaces the card's."""

    card: Reference | None = None
    mod: Reference | None = None
    kind: WeaponClass | None = Field(None, description="Its class: `rifle` with no `card`. `melee` comes first.")
    damage: Figure | None = Field(None, description="Needed with no `card`, as is `damage_type`.")
    damage_type: DamageType | None = None
    other_damage: Ratings | None = Field(None, description="Of its other types. Each is resolved apart.")
    dice: Dice | None = Field(None, description="At short range.")
    long_dice: Dice | None = Field(None, description="The dice at long range.")
    shots: Shots | None = None
    slow: StrictBool | None = None
    critical: Critical | None = None
    specials: Specials | None = None
    melee: StrictBool | None = Field(
        None, description="Overrules `kind`: true makes it `melee`, and false makes a melee weapon a `rifle`."
    )
    primed: Positive | None = Field(None, description="The tokens that each attack needs.")
    mine: StrictBool | None = None
    area: StrictBool | None = None
    scatter: Positive | None = Field(None, description="The greatest distance of a miss, in inches.")


class LuckRequest(Schema):
    accurate: StrictBool = Field(True, description="The attacker flips for −2 on a miss.")
    dodge: StrictBool = Field(True, description="The target flips for +2 on a hit.")
    tough: StrictBool = Field(True, description="The target flips for 1 damage less.")
    extra_critical: StrictBool = Field(False, description="The attacker flips for 1 more critical point.")


class AttackRequest(Schema):
    pack: PackReference = DEFAULT_SKIRMISH_PACK
    attacker: AttackerRequest = AttackerRequest()
    weapon: Annotated[Annotated[Reference, AS_TEXT] | Annotated[WeaponRequest, AS_OBJECT], TEXT_OR_OBJECT]
    target: TargetRequest
    others: Annotated[tuple[BystanderRequest, ...], Field(max_length=MAX_OTHERS)] = Field(
        (), description="In the area."
    )
    band: Band = "short"
    cover: Figure = Field(0, description="How many the shot crosses.")
    actions: Annotated[int, between(1, MAX_ACTIONS)] = Field(6, description="How many actions to count.")
    luck: LuckRequest = Field(LuckRequest(), description="The uses that each side makes of its tokens.")
    explain: StrictBool = Field(False, description="Also counts what each rule and luck token adds.")

    @model_validator(mode="wrap")
    @classmethod
    def _has_a_card_or_figures(cls, given: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        return validated(given, validate, _missing_fields(given) if isinstance(given, dict) else ())


def _missing_fields(given: dict[str, Any]) -> Iterator[Fault]:
    """Yield a fault for each figure that is needed for lack of a card, to be listed with the schema's own."""

    def lacking(part: Any, card: str, *names: str) -> list[str]:
        return (
            [name for name in names if part.get(name) is None]
            if isinstance(part, dict) and part.get(card) is None
            else []
        )

    weapon, attacker, others = given.get("weapon"), given.get("attacker"), given.get("others")
    yield from (Fault("missing", ("weapon", name)) for name in lacking(weapon, "card", "damage", "damage_type"))
    if lacking(weapon, "card", "card") and not weapon.get("mine"):  # type: ignore[union-attr]
        yield from (
            Fault("missing", ("attacker", name))
            for name in lacking({} if attacker is None else attacker, "unit", "skill")
        )
    targets = [(("others", n), each) for n, each in enumerate(others[:MAX_OTHERS])] if isinstance(others, list) else []
    for path, target in ((("target",), given.get("target")), *targets):
        yield from (Fault("missing", (*path, name)) for name in lacking(target, "unit", "health"))


class AttackOutcome(Answer):
    damage: int
    chance: Chance


class AttackDamage(Answer):
    """The damage of the first action that fires: every shot, after armor and luck, with no cap, fire or poison."""

    min: int
    max: int
    mean: Chance = Field(description="Not a chance, but written like one.")
    outcomes: list[AttackOutcome] = Field(description="Each possible damage with its chance.")


class ActionRow(Answer):
    actions: int = Field(description="The number of actions so far.")
    activation: int = Field(description="The one that this action is in.")
    chance: Chance


class ActivationRow(Answer):
    activations: int = Field(description="The number of activations so far.")
    chance: Chance


class Removal(Answer):
    """The cumulative odds of removing the model. Fire and poison count with the action before them."""

    odds: list[ActionRow] = Field(description="One row for each action.")
    by_activation: list[ActivationRow] = Field(description="For each whole activation among those actions.")
    stopped: Literal["work_limit"] | None = Field(description="Why rows are missing. Those given are still exact.")


class ModelOdds(Answer):
    hit: Chance = Field(description="Of the first shot, luck included.")
    damage: AttackDamage
    ko: Removal
    conditions: dict[Condition, Chance] = Field(
        description="That it has each that the weapon gives, after that action."
    )


class DamageAndArmor(Answer):
    damage: int
    damage_type: DamageType
    armor: int = Field(description="The target’s own rating, with cover and before reduction.")
    strong_armor: int
    immune: bool = Field(description="Whether the target takes no damage of this type.")


class FirstShot(DamageAndArmor):
    """The final figures that the first shot is made with."""

    skill: int
    penalties: dict[str, int] = Field(description="To the target number: `cover`, `quick`, `engaged`, `conditions`.")
    bonus: int = Field(description="To the target number: 2 in melee on a stunned target.")
    target_number: int | None = Field(description="Null for a mine or a critical attack, which need no test.")
    dice: dict[Colour, int]
    other_damage: list[DamageAndArmor] = Field(description="For each further type that the weapon deals.")
    lasts: int = Field(description="The damage of `damage_type` that removes the target, with its power armor.")


class ChangeRow(Answer):
    model: str = Field(description="Its path in the request.")
    kind: SourceKind
    source: str = Field(description="The card’s slug.")
    text: str


class Distance(Answer):
    inches: int = Field(description="The distance from the point aimed at.")
    chance: Chance


class FactorRow(Answer):
    """What one rule, token or card adds to each figure. A difference may be negative."""

    kind: FactorKind = Field(
        description="What is taken away. For a luck token, the count starts with one fewer. For `slow`, removal is "
        "compared over as many activations. A card that makes no difference has no row."
    )
    subject: str | int | None = Field(
        description="A token’s number, a special effect’s index, a colour, a condition, a damage type, a card’s "
        "slug, or `heroic`."
    )
    label: str
    hit: Chance = Field(description="The difference to the chance of a hit.")
    mean_damage: Chance = Field(description="The difference to the mean damage.")
    removal: Chance = Field(description="The difference to the chance of removal.")


class Factors(Answer):
    actions: int = Field(description="By which `removal` is compared: where its odds are nearest to even.")
    rows: list[FactorRow] = Field(
        description="Each takes one thing away and counts again, so they do not add up to the whole."
    )
    whole: bool = Field(description="False if the work limit left some out.")


class AttackAnswer(ModelOdds):
    pack: str
    revision: str
    shot: FirstShot = Field(description="How the first shot is made.")
    changes: list[ChangeRow] = Field(description="What the models’ cards add to their printed figures.")
    action_point: Chance = Field(description="That the first action earns one.")
    scatter: list[Distance] = Field(description="Where the first shot lands, given that it misses.")
    others: list[ModelOdds] = Field(description="The odds for each other model in the area.")
    removed: list[Chance] | None = Field(
        description="The chances that the first shot removes 0 models, 1, and so on. Null with no `others`, with "
        "walked fire, or past the work limit."
    )
    factors: Factors | None = Field(description="With `explain`.")
    text: str
    url: str
    warnings: list[FaultRow]
