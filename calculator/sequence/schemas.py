"""The request and the answer of `/calc/sequence`."""

from typing import Annotated

from pydantic import Field, StrictInt
from pydantic.json_schema import SkipJsonSchema

from calculator.schemas import CountsByName, FieldRequest, InlineSkill, NameOrInline, SideRequest, StagesRequest
from core.api import Answer, Chance, FaultRow
from core.schemas import NOT_EMPTY, PackReference, Schema
from rules.catalogue import DEFAULT_PACK
from rules.engine.sequence import MAX_STEPS
from rules.schemas import ShieldPoints


# The fields that OpenAPI skips are still read, so that their refusal can give its reason.
class SequenceSide(SideRequest):
    """A side as in `/calc`, without `uses_left`: each skill starts with all its uses."""

    uses_left: SkipJsonSchema[StrictInt | None] = None


class Newcomer(SequenceSide):
    """The attacker’s successor. It enters with no stages or shield, under its side’s hazards and buffs."""

    stages: SkipJsonSchema[StagesRequest] = StagesRequest()
    hazards: SkipJsonSchema[CountsByName] = Field({})
    buffs: SkipJsonSchema[CountsByName] = Field({})
    shield: SkipJsonSchema[ShieldPoints] = 0


class SequenceStepRequest(Schema):
    attacker: Newcomer | None = Field(None, description="Replaces the attacker first, at no cost.")
    skill: NameOrInline[InlineSkill]
    reply: NameOrInline[InlineSkill] | None = Field(None, description="The defender’s skill on this turn.")


class SequenceRequest(Schema):
    pack: PackReference = DEFAULT_PACK
    attacker: SequenceSide
    defender: SequenceSide
    steps: Annotated[
        tuple[SequenceStepRequest, ...],
        Field(max_length=MAX_STEPS, description="1 to 16, of one turn each."),
        NOT_EMPTY,
    ]
    field: FieldRequest = FieldRequest()


class HpLeft(Answer):
    min: int
    max: int


class SequenceRow(Answer):
    attacker_down: Chance = Field(description="The present attacker is down by the end of this step.")
    defender_down: Chance = Field(description="The defender is down by the end of this step.")
    attacker_hp: HpLeft | None = Field(description="Over the branches where this attacker came in; null if none.")
    defender_hp: HpLeft = Field(description="Over all branches.")


class QuickestOrderAnswer(Answer):
    skills: list[str] = Field(description="One for each turn. The KO is then certain, if the defender does nothing.")
    repeating: int | None = Field(description="The turns that the best single skill needs; null if over 16.")


class SequenceAnswer(Answer):
    pack: str
    revision: str
    steps: list[SequenceRow] = Field(description="A row for each step, or for those finished within the work limit.")
    quickest_order: QuickestOrderAnswer | None = Field(
        description="Among the first four `skills` of `attacker`. Null unless it beats repeating one of them."
    )
    text: str = Field(description="The result as one sentence, to paste in a chat.")
    url: str = Field(description="The calculator page with this sequence.")
    warnings: list[FaultRow]
