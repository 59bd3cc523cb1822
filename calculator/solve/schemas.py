"""The requests and answers of the solvers' API."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, ModelWrapValidatorHandler, StrictBool, model_validator

from calculator.schemas import (
    CountsByName,
    FieldRequest,
    InlineHero,
    InlineItem,
    InlineSkill,
    NameOrInline,
    SetAnswer,
    SideRequest,
    StagesRequest,
)
from core.api import Answer, FaultRow
from core.faults import Fault
from core.schemas import PackReference, Schema, between
from rules.catalogue import DEFAULT_PACK
from rules.engine.solve.goals import MAX_GOALS, MAX_HITS, Aim
from rules.engine.solve.observation import Cause, PercentRounding
from rules.engine.solve.reveal import MAX_OBSERVATIONS
from rules.engine.terms import MAX_DAMAGE, Status
from rules.schemas import ShieldPoints, Stats, TraitRequest


class KeepsNulls(Schema):
    """Records a null field as set. Elsewhere null means missing, but to a solver no trait differs from any trait."""

    @model_validator(mode="wrap")
    @classmethod
    def _note_nulls(cls, data: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        shape = validate(data)
        if isinstance(data, dict):
            shape.model_fields_set.update(data)
        return shape


class SolvedSide(KeepsNulls, SideRequest):
    """Its `points` are floors to keep, a `trait` that is given (null too) is fixed, and its HP is an `hp_percent`."""


class GoalRequest(Schema):
    goal: Aim = Field(description="What the hero must do against the `foe`.")
    foe: SideRequest
    skill: NameOrInline[InlineSkill] | None = Field(None, description="The foe’s to `survive`, the hero’s to `ko`.")
    hits: Annotated[int, between(1, MAX_HITS)] | None = Field(None, description="Needed with a `skill`.")
    field: FieldRequest = FieldRequest()


class SpreadRequest(Schema):
    pack: PackReference = DEFAULT_PACK
    hero: SolvedSide
    goals: tuple[GoalRequest, ...] = Field(max_length=MAX_GOALS, description="The build must meet them all.")


class BuildAnswer(Answer):
    points: Stats
    trait: str | None
    spent: int = Field(description="Floors included.")
    stats: Stats


class SpreadAnswer(Answer):
    pack: str
    revision: str
    feasible: bool = Field(description="Whether any build meets every goal.")
    builds: list[BuildAnswer] = Field(
        description="The cheapest for each trait that has one, with the fewest points in HP among equals. Cheapest "
        "first, then no trait, then in the pack’s order."
    )
    conflict: list[int] | None = Field(description="With no build: a smallest set of goals that cannot all be met.")
    warnings: list[FaultRow]


def _in_tenths(percent: float) -> float:
    if round(percent, 1) != percent:
        below = int(percent * 10)
        details = {"given": str(percent), "expected": f"{below / 10}, {(below + 1) / 10}"}
        raise Fault("not_a_choice", details=details).as_error()
    return percent


Amount = Annotated[int, between(0, 10 * MAX_DAMAGE)] | None
Percent = Annotated[float, between(0, 10 * MAX_DAMAGE), AfterValidator(_in_tenths)] | None
MEASURES = ("damage", "damage_percent", "hp_lost", "hp_lost_percent")


class HiddenFoe(KeepsNulls):
    """An `item` or a `trait` that is given (null too) is known. Otherwise any is tried."""

    hero: NameOrInline[InlineHero]
    item: NameOrInline[InlineItem] | None = None
    trait: TraitRequest | None = None


class FoeState(Schema):
    """How the foe stood at that moment. What is left out is anything that an effect may have caused."""

    stages: StagesRequest = StagesRequest()
    status: Status = "none"
    buffs: CountsByName = Field({}, description="All that it had, each with null or its turns left; `{}` is none.")
    shield: ShieldPoints = Field(0, description="The points left on its shield.")
    hp_percent: Annotated[float, between(1, 100), AfterValidator(_in_tenths)] | None = Field(
        None, description="As its bar showed it; 100 is full. If left out: full in the first observation, then any."
    )
    spent: Annotated[tuple[Literal["item", "passive"], ...], Field(max_length=2)] | None = Field(
        None, description="If left out: nothing in the first observation, and any of its `once` effects after that."
    )


class ObservedField(KeepsNulls, FieldRequest):
    """A `terrain` that is given (null too) is known. Otherwise it is any that an effect may have started, or none."""


class ObservationRequest(Schema):
    """A hit takes one of the four figures, for one whole use of its `skill`."""

    seen: Literal["dealt", "taken", "moved_first", "moved_second"] = Field(
        description="By the `hero`, whose build is known."
    )
    hero: SideRequest = Field(description="What it leaves out of its state is treated as for the `foe`.")
    foe: FoeState = FoeState()
    skill: NameOrInline[InlineSkill] | None = Field(
        None, description="That of the hit. For an order, the hero’s, for its priority."
    )
    foe_skill: NameOrInline[InlineSkill] | None = Field(None, description="For an order only.")
    damage: Amount = Field(None, description="As `/calc` gives it: not capped by the HP left.")
    damage_percent: Percent = Field(None, description="Of the target’s max HP: whole, or with one decimal.")
    hp_lost: Amount = Field(None, description="What the strikes took, whatever was healed afterwards.")
    hp_lost_percent: Percent = Field(None, description="`hp_lost` as a percent of the target’s max HP.")
    ko: StrictBool | None = Field(
        None, description="Whether the strikes took the target’s last HP. Either if left out."
    )
    field: ObservedField = ObservedField()


class RevealRequest(Schema):
    pack: PackReference = DEFAULT_PACK
    foe: HiddenFoe
    observations: tuple[ObservationRequest, ...] = Field(
        max_length=MAX_OBSERVATIONS, description="In the order in which they happened."
    )
    rounding: PercentRounding = Field(
        "nearest",
        description="How percents were rounded: `nearest` takes a half up, and `any` allows less than 1 either way. "
        "A percent with a decimal is rounded down to a tenth, or is within a tenth under `any`.",
    )


class Span(Answer):
    min: int
    max: int


class PointSets(Answer):
    hp: list[Span]
    attack: list[Span]
    defense: list[Span]
    sp_attack: list[Span]
    sp_defense: list[Span]
    speed: list[Span]


class CandidateAnswer(Answer):
    """Any of these items, with any of these traits and any of these points that come to 61 at most, fits."""

    items: list[str | None]
    traits: list[str | None]
    points: PointSets


class Example(Answer):
    item: str | None
    trait: str | None
    points: Stats
    url: str | None = Field(description="The calculator on the first hit, with this build.")


class IgnoredAnswer(Answer):
    """An observation that the search cannot follow if the foe has one of these items. It then rules nothing out."""

    observation: int = Field(description="Its index.")
    items: list[str | None]
    cause: Cause = Field(description="What the search cannot follow. `message` says it in words.")
    message: str


class SetFitAnswer(SetAnswer):
    fits: bool = Field(description="Its build remains possible, and it has every skill that the foe used.")


class RevealAnswer(Answer):
    pack: str
    revision: str
    possible: bool = Field(description="Whether any build fits.")
    points: PointSets = Field(description="By stat, all the points that some build that fits has.")
    stats: dict[str, Span] = Field(description="By stat, the least and the greatest built figure.")
    items: list[str | None]
    traits: list[str | None]
    candidates: list[CandidateAnswer] = Field(
        description="Every build that fits is in exactly one group. They are sorted by item, then trait, then "
        "fewest points."
    )
    example: Example | None = Field(description="One build that fits; null if none does.")
    sets: list[SetFitAnswer] = Field(description="The foe’s sets. An inline hero has none.")
    conflict: list[int] | None = Field(description="If nothing fits: a smallest set of observations that disagree.")
    ignored: list[IgnoredAnswer] = Field(description="Where it is not empty, some candidates may not truly fit.")
    warnings: list[FaultRow]
