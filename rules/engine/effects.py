"""The closed vocabulary of effects: one record for each, and where each may stand."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, get_args

from pydantic import (
    AfterValidator,
    Field,
    PlainSerializer,
    StrictBool,
    StrictFloat,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    WrapValidator,
)

from core.faults import Fault
from core.schemas import OneOrMore, Reference, Schema, Slug, between, checking_the_first, names_a, validated
from rules.engine.terms import Ailment, Category, StagedStat, Status


def _one_of(*choices: float) -> AfterValidator:
    def check(value: float) -> float:
        if value not in choices:
            details = {"expected": ", ".join(map(str, choices)), "given": str(value).removesuffix(".0")}
            raise Fault("not_a_choice", details=details).as_error()
        return choices[choices.index(value)]

    return AfterValidator(check)


# 2 and not 2.0: a revision is named after its text, which must not depend on how a library writes a float.
_Figure = Annotated[StrictFloat, PlainSerializer(lambda value: value if value % 1 else int(value))]


TypeName = Annotated[Reference, names_a("types")]
TerrainName = Annotated[Reference, names_a("terrains")]
Percent = Annotated[int, between(0, 1000)]
HpPercent = Annotated[int, between(0, 100)]
Multiplier = Annotated[_Figure, _one_of(2, 1, 0.5, 0), WithJsonSchema({"type": "number", "enum": [2, 1, 0.5, 0]})]
HitMultiplier = Annotated[_Figure, _one_of(2, 1, 0.5), WithJsonSchema({"type": "number", "enum": [2, 1, 0.5]})]
When = Literal["enter", "use", "struck", "hp_lost", "turn_end"]
Target = Literal["self", "foe"]
Immunity = Literal["poison", "burn", "burn_penalty", "hazards", "terrain", "attacks", "stage_drops", "indirect"]

SKILL_CONDITIONS = ("skill_type", "category", "tag", "power_at_most", "effectiveness")


class Conditions(Schema):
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


class BaseEffect(Schema):
    do: str
    only_if: Annotated[Conditions | None, AfterValidator(_none_if_empty)] = None
    once: StrictBool = False

    @property
    def moment(self) -> str:
        """When the engine looks for this effect: a trigger's `when`, an immunity's `to`, else its `do`."""
        return self.do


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
    when: When
    chance: Annotated[int, between(1, 100)] = 100

    @property
    def moment(self) -> str:
        return self.when


class Aimed(Trigger):
    target: Target = "self"


class ChangeHp(Aimed):
    do: Literal["hurt", "heal"]
    percent: Percent | None = None
    amount: Annotated[int, between(0, 9999)] | None = None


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


_AnyEffect = Annotated[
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


Holder = Literal["hero", "skill", "terrain", "hazard"]
_MODIFIERS = ("scale_stat", "scale_dealt", "scale_taken", "endure", "immune", "restrict")
_AIMED = ("hurt", "heal", "stage", "status", "cure")
_TRIGGERS = (*_AIMED, "drain", "recoil", "terrain", "hazard", "clear_hazards")
_FOR_TRIGGERS = ("when", "chance")
SEES_THE_SKILL = ("scale_dealt", "scale_taken", "endure", "attacks", "use", "struck")


def _broken_rules(effect: dict[str, Any], holder: Holder) -> Iterator[Fault]:
    """Judged on the effect as written, so that a fault in one field hides none of these, and causes none."""
    do, when, to, conditions = map(effect.get, ("do", "when", "to", "only_if"))
    if do in _MODIFIERS:
        moment = do if do != "immune" else to if to in get_args(Immunity) else None
        yield from (Fault("trigger_only", (key,), {"do": do}) for key in _FOR_TRIGGERS if effect.get(key) is not None)
    elif do in _TRIGGERS:
        moment = when if when in (("use",) if do in ("drain", "recoil") else get_args(When)) else None
    else:
        return
    on_holder = do in _AIMED and effect.get("target") != "foe"
    if holder == "skill" and (moment or do in _MODIFIERS) and moment not in ("scale_dealt", "use"):
        yield Fault("skill_effect")
    elif holder == "hazard" and not (on_holder and moment in ("enter", None)):
        yield Fault("hazard_effect")
    elif holder == "terrain" and moment == "terrain":
        yield Fault("terrain_effect")
    elif moment == "hp_lost" and not (on_holder and do in ("heal", "stage", "cure")):
        yield Fault("hp_lost_action")
    if do in ("hurt", "heal") and (effect.get("percent") is None) == (effect.get("amount") is None):
        yield Fault("percent_or_amount")
    if effect.get("once") is True and holder != "hero":
        yield Fault("once_holder", ("once",))
    elif effect.get("once") is True and do in ("scale_stat", "immune", "restrict"):
        yield Fault("once_action", ("once",))
    if isinstance(conditions, dict) and moment and moment not in SEES_THE_SKILL:
        misplaced = (key for key in SKILL_CONDITIONS if conditions.get(key) is not None)
        yield from (Fault("skill_condition", ("only_if", key)) for key in misplaced)


def _held_by(holder: Holder) -> WrapValidator:
    def check(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        effect = value.model_dump() if isinstance(value, BaseEffect) else value
        if not isinstance(effect, dict):
            raise Fault("not_object").as_error()
        faults = list(_broken_rules(effect, holder))
        if effect.get("do") in _MODIFIERS:  # these two have a fault of their own, clearer than "no such field"
            effect = {key: given for key, given in effect.items() if key not in _FOR_TRIGGERS}
        # Once pydantic knows the `do`, it starts each path with it.
        skip = 1 if effect.get("do") in _MODIFIERS + _TRIGGERS else 0
        return validated(effect, validate, faults, skip)

    return WrapValidator(check)


MAX_EFFECTS = 8
_FEW = Field(max_length=MAX_EFFECTS), checking_the_first(MAX_EFFECTS)
Effect = Annotated[_AnyEffect, _held_by("hero")]
Effects = Annotated[tuple[Effect, ...], *_FEW]
SkillEffects = Annotated[tuple[Annotated[_AnyEffect, _held_by("skill")], ...], *_FEW]
TerrainEffects = Annotated[tuple[Annotated[_AnyEffect, _held_by("terrain")], ...], *_FEW]
HazardEffects = Annotated[tuple[Annotated[_AnyEffect, _held_by("hazard")], ...], *_FEW]
