"""What a calculation is asked with. These models check shape only; `resolve` checks the game's rules."""

from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import BeforeValidator, Field, SkipValidation, StrictBool, StrictInt, StrictStr

from core.faults import Fault
from core.schemas import AS_OBJECT, AS_TEXT, TEXT_OR_OBJECT, Prose, Reference, Schema, between
from rules.catalogue import DEFAULT_PACK
from rules.engine.effects import Multiplier, Percent
from rules.engine.entries import Hero, Item, Skill
from rules.engine.terms import MAX_STAGE, Status
from rules.schemas import PointsRequest, TraitRequest

Role = Literal["attacker", "defender"]
ROLES: tuple[Role, ...] = get_args(Role)

MAX_BATCH = 1000
MAX_MULTIPLIERS = 8
_MAX_HAZARDS = 1000

Stage = Annotated[int, between(-MAX_STAGE, MAX_STAGE)]
ByName = Annotated[Reference, AS_TEXT]


class _FromARoute(Schema):
    """What a pack route adds to an entry, so that one can be sent back, changed or not. None of it is used."""

    pack: Reference | None = Field(None, exclude=True)
    revision: Reference | None = Field(None, exclude=True)
    label: Reference | None = Field(None, exclude=True)
    text: tuple[StrictStr, ...] = Field((), exclude=True, max_length=64)


class InlineHero(_FromARoute, Hero):
    pass


class InlineItem(_FromARoute, Item):
    pass


class InlineSkill(_FromARoute, Skill):
    pass


T = TypeVar("T")
NameOrInline = Annotated[ByName | Annotated[T, AS_OBJECT], TEXT_OR_OBJECT]


def _not_too_many(value: Any) -> Any:
    # pydantic would count them only after checking each.
    if isinstance(value, dict) and len(value) > _MAX_HAZARDS:
        raise Fault("too_many", details={"max_length": _MAX_HAZARDS}).as_error()
    return value


Layers = Annotated[dict[Reference, StrictInt | None], Field(max_length=_MAX_HAZARDS), BeforeValidator(_not_too_many)]


class StagesRequest(Schema):
    hp: Annotated[int, between(0, 0)] = Field(0, description="HP has no stage.")
    attack: Stage = 0
    defense: Stage = 0
    sp_attack: Stage = 0
    sp_defense: Stage = 0
    speed: Stage = 0


class SideRequest(Schema):
    """Only `hero` is needed. A team member is a valid side as it stands."""

    hero: NameOrInline[InlineHero]
    nickname: Prose | None = Field(None, description="Plays no part in the calculation.")
    item: NameOrInline[InlineItem] | None = None
    trait: TraitRequest | None = None
    points: PointsRequest = PointsRequest()
    skills: tuple[Reference, ...] = Field((), max_length=64, description="Checked, and carried into `url`.")
    stages: StagesRequest = StagesRequest()
    status: Status = "none"
    hp: StrictInt | None = Field(None, description="1 to max HP. Full by default.")
    hp_percent: Annotated[int, between(1, 100)] | None = None
    entering: StrictBool | None = Field(None, description="It enters first. By default, only if it has a hazard.")
    hazards: Layers = Field({}, description="Layers on its side, by hazard.")
    spent: tuple[Literal["item", "passive"], ...] = Field((), max_length=64, description="Whose `once` effects are.")
    uses_left: StrictInt | None = Field(None, description="Attacker only: 1 to the skill’s `uses`.")
    exhausted: StrictBool = Field(False, description="Defender only: it has no use left on any skill.")


class FieldRequest(Schema):
    terrain: Reference | None = None
    terrain_turns: StrictInt | None = Field(None, description="1 to the terrain’s `turns`, the default.")


class AdjustRequest(Schema):
    """Figures set by hand, for a game that is in no pack."""

    effectiveness: Multiplier | None = None
    stab: StrictBool | None = None
    multipliers: tuple[Percent, ...] = Field((), max_length=MAX_MULTIPLIERS, description="In percent.")


class CalcRequest(Schema):
    pack: Reference = Field(DEFAULT_PACK, description="A slug; `slug@revision` pins a revision.")
    attacker: SideRequest
    defender: SideRequest
    skill: NameOrInline[InlineSkill]
    field: FieldRequest = FieldRequest()
    adjust: AdjustRequest = AdjustRequest()


def _a_list(value: Any) -> Any:
    if not isinstance(value, list):
        raise Fault("not_list").as_error()
    return value


class BatchRequest(Schema):
    # Each is checked on its own, so that a bad one does not refuse the rest.
    requests: Annotated[list[SkipValidation[CalcRequest]], Field(max_length=MAX_BATCH), BeforeValidator(_a_list)]
