"""The closed vocabulary of effects: one record for each, and where each may stand."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, StrictBool, StrictFloat, WithJsonSchema, model_validator

from rules.faults import Fault
from rules.heroes.terms import Ailment, Category, StagedStat, Status
from rules.shapes import OneOrMore, Reference, Shape, Slug, between, names_a


def _one_of(*choices: float) -> AfterValidator:
    def check(value: float) -> float:
        if value not in choices:
            raise Fault("not_a_choice", details={"expected": ", ".join(map(str, choices)), "given": value}).as_error()
        return choices[choices.index(value)]  # 2 and not 2.0, so that a pack has one canonical text

    return AfterValidator(check)


TypeName = Annotated[Reference, names_a("types")]
TerrainName = Annotated[Reference, names_a("terrains")]
Percent = Annotated[int, between(0, 1000)]
HpPercent = Annotated[int, between(0, 100)]
Multiplier = Annotated[StrictFloat, _one_of(2, 1, 0.5, 0), WithJsonSchema({"type": "number", "enum": [2, 1, 0.5, 0]})]
HitMultiplier = Annotated[StrictFloat, _one_of(2, 1, 0.5), WithJsonSchema({"type": "number", "enum": [2, 1, 0.5]})]
Target = Literal["self", "foe"]
Immunity = Literal["poison", "burn", "burn_penalty", "hazards", "terrain", "attacks", "stage_drops", "indirect"]

SKILL_CONDITIONS = ("skill_type", "category", "tag", "power_at_most", "effectiveness")


class Conditions(Shape):
    """All that are given must hold."""

    type: OneOrMore[TypeName] | None = None
    not_type: OneOrMore[TypeName] | None = None
    foe_type: OneOrMore[TypeName] | None = None
    hp_at_most: HpPercent | None = None
    hp_at_least: HpPercent | None = None
    foe_hp_at_most: HpPercent | None = None
    foe_hp_at_least: HpPercent | None = None
    status: OneOrMore[Status] | None = None
    foe_status: OneOrMore[Status] | None = None
    terrain: OneOrMore[TerrainName] | None = None
    skill_type: OneOrMore[TypeName] | None = None
    category: OneOrMore[Category] | None = None
    tag: OneOrMore[Slug] | None = None
    power_at_most: Annotated[int, between(0, 9999)] | None = None
    effectiveness: OneOrMore[HitMultiplier] | None = None


def _none_if_empty(conditions: Conditions | None) -> Conditions | None:
    return conditions if conditions and conditions.model_fields_set else None


class BaseEffect(Shape):
    do: str
    only_if: Annotated[Conditions | None, AfterValidator(_none_if_empty)] = None
    once: StrictBool = False

    @property
    def moment(self) -> str:
        """When the engine looks for this effect: a trigger's `when`, an immunity's `to`, else its `do`."""
        return self.do

    @model_validator(mode="after")
    def _fits_its_moment(self) -> Self:
        if self.once and isinstance(self, ScaleStat | Immune | Restrict):
            raise Fault("once_action", ("once",)).as_error()
        if self.only_if and self.moment not in ("scale_dealt", "scale_taken", "endure", "attacks", "use", "struck"):
            for key in SKILL_CONDITIONS:
                if getattr(self.only_if, key) is not None:
                    raise Fault("skill_condition", ("only_if", key)).as_error()
        return self


class ScaleStat(BaseEffect):
    do: Literal["scale_stat"]
    stat: StagedStat
    percent: Percent


class ScaleDamage(BaseEffect):
    do: Literal["scale_dealt", "scale_taken"]
    percent: Percent


class Endure(BaseEffect):
    do: Literal["endure"]


class Immune(BaseEffect):
    do: Literal["immune"]
    to: Immunity

    @property
    def moment(self) -> str:
        return self.to


class Restrict(BaseEffect):
    do: Literal["restrict"]
    to: Literal["one_skill", "attacks"]


class Trigger(BaseEffect):
    when: Literal["enter", "use", "struck", "hp_lost", "turn_end"]
    chance: Annotated[int, between(1, 100)] = 100

    @property
    def moment(self) -> str:
        return self.when

    @model_validator(mode="after")
    def _cannot_loop(self) -> Self:
        if self.when == "hp_lost" and not _acts_on_holder(self, ("heal", "stage", "cure")):
            raise Fault("hp_lost_action").as_error()
        return self


class Aimed(Trigger):
    target: Target = "self"


class ChangeHp(Aimed):
    do: Literal["hurt", "heal"]
    percent: Percent | None = None
    amount: Annotated[int, between(0, 9999)] | None = None

    @model_validator(mode="after")
    def _has_one_size(self) -> Self:
        if (self.percent is None) == (self.amount is None):
            raise Fault("percent_or_amount").as_error()
        return self


class ChangeStage(Aimed):
    do: Literal["stage"]
    stat: StagedStat
    by: Annotated[int, between(-12, 12)]


class GiveStatus(Aimed):
    do: Literal["status"]
    status: Ailment


class Cure(Aimed):
    do: Literal["cure"]


class ShareOfDamage(Trigger):
    do: Literal["drain", "recoil"]
    when: Literal["use"]
    percent: Percent


class StartTerrain(Trigger):
    do: Literal["terrain"]
    terrain: TerrainName


class LayHazard(Trigger):
    do: Literal["hazard"]
    hazard: Annotated[Reference, names_a("hazards")]


class ClearHazards(Trigger):
    do: Literal["clear_hazards"]


Effect = Annotated[
    ScaleStat
    | ScaleDamage
    | Endure
    | Immune
    | Restrict
    | ChangeHp
    | ChangeStage
    | GiveStatus
    | Cure
    | ShareOfDamage
    | StartTerrain
    | LayHazard
    | ClearHazards,
    Field(discriminator="do"),
]


def _acts_on_holder(effect: BaseEffect, actions: tuple[str, ...]) -> bool:
    return isinstance(effect, Aimed) and effect.do in actions and effect.target == "self"


def _repeatable(effect: BaseEffect) -> Any:
    if effect.once:
        raise Fault("once_holder", ("once",)).as_error()
    return effect


def _on_skill(effect: BaseEffect) -> Any:
    if effect.moment not in ("scale_dealt", "use"):
        raise Fault("skill_effect").as_error()
    return _repeatable(effect)


def _on_terrain(effect: BaseEffect) -> Any:
    if isinstance(effect, Immune) and effect.to == "terrain":
        raise Fault("terrain_effect").as_error()
    return _repeatable(effect)


def _on_hazard(effect: BaseEffect) -> Any:
    if effect.moment != "enter" or not _acts_on_holder(effect, ("hurt", "heal", "stage", "status", "cure")):
        raise Fault("hazard_effect").as_error()
    return _repeatable(effect)


MAX_EFFECTS = 8
Effects = Annotated[tuple[Effect, ...], Field(max_length=MAX_EFFECTS)]
SkillEffects = Annotated[tuple[Annotated[Effect, AfterValidator(_on_skill)], ...], Field(max_length=MAX_EFFECTS)]
TerrainEffects = Annotated[tuple[Annotated[Effect, AfterValidator(_on_terrain)], ...], Field(max_length=MAX_EFFECTS)]
HazardEffects = Annotated[tuple[Annotated[Effect, AfterValidator(_on_hazard)], ...], Field(max_length=MAX_EFFECTS)]
