"""The answer of `POST /skirmish/attack`."""

from typing import Literal

from pydantic import Field

from core.api import Answer, Chance, FaultRow
from skirmish.engine.factors import FactorKind
from skirmish.engine.profile import SourceKind
from skirmish.engine.terms import Colour, Condition, DamageType


class AttackOutcome(Answer):
    damage: int
    chance: Chance


class AttackDamage(Answer):
    """Of the first action that fires: every shot, after armor and luck, with no cap, and no fire or poison."""

    min: int
    max: int
    mean: Chance = Field(description="Not a chance, but written like one.")
    outcomes: list[AttackOutcome]


class ActionRow(Answer):
    actions: int
    activation: int = Field(description="The one that this action is in.")
    chance: Chance


class ActivationRow(Answer):
    activations: int
    chance: Chance


class Removal(Answer):
    """Cumulative. Fire and poison count with the action before them."""

    odds: list[ActionRow]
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
    inches: int
    chance: Chance


class FactorRow(Answer):
    """The differences that it makes. They may be negative."""

    kind: FactorKind
    subject: str | int | None
    label: str
    hit: Chance
    mean_damage: Chance
    removal: Chance


class Factors(Answer):
    actions: int = Field(description="By which `removal` is compared: where its odds are nearest to even.")
    rows: list[FactorRow]
    whole: bool = Field(description="False if the work limit left some out.")


class AttackAnswer(ModelOdds):
    pack: str
    revision: str
    shot: FirstShot
    changes: list[ChangeRow] = Field(description="What the models’ cards add to their printed figures.")
    action_point: Chance = Field(description="That the first action earns one.")
    scatter: list[Distance] = Field(description="Where the first shot lands, given that it misses.")
    others: list[ModelOdds]
    removed: list[Chance] | None = Field(description="That the first shot of an area removes 0 models, 1, and so on.")
    factors: Factors | None = Field(description="With `explain`.")
    text: str
    url: str
    warnings: list[FaultRow]
