"""The request and the answer of `POST /skirmish/warbands/matchups`."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool

from core.api import Answer, Chance, FaultRow
from core.schemas import Schema, between
from skirmish.calculator.schemas import ModelRequest, TargetRequest
from skirmish.engine.entries import Figure
from skirmish.engine.terms import Band
from skirmish.warbands.schemas import CarriedRequest, WarbandRequest

MAX_ACTIVATIONS = 3
IdleReason = Literal["no_skill", "out_of_range"]


class Situation(Schema):
    activations: Annotated[int, between(1, MAX_ACTIVATIONS)] = Field(2, description="How many activations to count.")
    band: Band = Field("short", description="Melee weapons and mines count at short range only.")
    cover: Figure = Field(0, description="How many each shot crosses. Melee ignores it.")
    in_auras: StrictBool = Field(False, description="Each model stands inside every friendly aura.")


class WarbandMatchupsRequest(Situation):
    ours: WarbandRequest
    theirs: WarbandRequest


class GridAttack(Schema):
    """A weapon's fields in an attack's request. An idle weapon has no `cover` and no `actions`."""

    weapon: CarriedRequest
    band: Band
    cover: int = 0
    actions: int = 1


class GridWeapon(Answer):
    attack: GridAttack = Field(description="Its fields in an attack’s request.")
    idle: IdleReason | None = Field(description="Why it is not counted.")


class GridOdds(Answer):
    weapon: int = Field(description="Its place in the attacker’s `weapons`, from 0.")
    removal: Chance | None = Field(description="Within `activations`. `null` past the work limit, as are the others.")
    damage: Chance | None = Field(
        description="The mean of the first activation, with its fire and poison, up to what removes the model."
    )
    damage_per_100_caps: Chance | None = Field(description="Of the attacking model. `null` too if it is free.")


class GridCell(Answer):
    best: int | None = Field(description="The place of the best weapon that was counted.")
    odds: list[GridOdds] = Field(description="For each weapon that is not idle.")


class GridUnit(Answer):
    name: str
    model_cost: int = Field(description="The cost of one model, in caps.")
    model: ModelRequest = Field(description="One of its models, as the `attacker` or the `target` of an attack.")
    typed_target: TargetRequest = Field(description="The same model in figures, as the `target` in any other pack.")
    weapons: list[GridWeapon]
    against: list[GridCell] = Field(description="For each unit of the other warband.")


class WarbandMatchupsAnswer(Answer):
    pack: str = Field(description="That of `ours`, in which its attacks are made.")
    revision: str
    their_pack: str = Field(description="The same, unless the two warbands have no revision of a pack in common.")
    their_revision: str = Field(description="The revision of `their_pack`.")
    ours: list[GridUnit]
    theirs: list[GridUnit]
    warnings: list[FaultRow] = Field(description="Broken rules of recruiting, unmodelled cards, and the work limit.")
