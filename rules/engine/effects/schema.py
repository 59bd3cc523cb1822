"""The lists of effects that a pack's entries carry, and the checks on where each effect may stand."""

from collections.abc import Iterator, Mapping
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field, ValidatorFunctionWrapHandler, WrapValidator

from core.faults import Fault
from core.schemas import checking_the_first, validated
from rules.engine.effects import field, hero, hp, modifiers
from rules.engine.effects.base import EFFECTS, MOMENTS, Effect, Holder, Modifier, Trigger
from rules.engine.effects.conditions import SKILL_CONDITIONS
from rules.engine.terms import MAX_EFFECTS

# In the order of the form's menu: the commonest first.
TRIGGERS = {
    do: kind
    for module in (hp, hero, field)
    for do, kind in EFFECTS.items()
    if issubclass(kind, Trigger) and kind.__module__ == module.__name__
}
MODIFIERS = {do: kind for do, kind in EFFECTS.items() if issubclass(kind, Modifier)}
_TRIGGER_FIELDS = tuple(name for name in Trigger.model_fields if name not in Effect.model_fields)


def effects_allowed_on(holder: Holder) -> list[str]:
    """The `do` of each effect that this holder may carry, at one moment at least."""
    if holder == "hazard":
        return _allowed_at("hazard")
    triggers = [do for do, kind in TRIGGERS.items() if holder == "skill" or not kind.only_on_skills]
    return [*triggers, *(do for do, kind in MODIFIERS.items() if holder != "skill" or kind.on_skills)]


def moments_allowed_on(holder: Holder, trigger: type[Trigger]) -> list[str]:
    if holder == "hazard":
        return ["enter"]
    moments = [when for when in trigger.moments() if holder == "buff" or not MOMENTS[when].only_on_buffs]
    return [when for when in moments if holder != "skill" or MOMENTS[when].on_skills]


def _allowed_at(place: str) -> list[str]:
    return [do for do, kind in TRIGGERS.items() if place in kind.also_allowed]


def _fault_listing(code: str, allowed: list[str], *path: str) -> Fault:
    return Fault(code, path, {"allowed": ", ".join(allowed)})


def _misplacement(do: str, fields: Mapping[str, Any], holder: Holder, moment: str | None) -> Fault | None:
    trigger, is_on_foe = TRIGGERS.get(do), fields.get("target") == "foe"
    is_refused = do not in effects_allowed_on(holder) or bool(
        trigger and moment and moment not in moments_allowed_on(holder, trigger)
    )
    if holder == "skill" and is_refused:
        carried = [do for do, kind in MODIFIERS.items() if kind.on_skills]
        return _fault_listing("skill_effect", carried + [when for when, each in MOMENTS.items() if each.on_skills])
    if holder == "hazard" and (is_refused or is_on_foe):
        return _fault_listing("hazard_effect", _allowed_at("hazard"))
    if is_refused:
        return Fault("skill_only", details={"do": do}) if trigger and trigger.only_on_skills else Fault("buff_only")
    code = MOMENTS[moment].limit_fault if trigger and moment else None
    if code and moment and (is_on_foe or do not in _allowed_at(moment)):
        return _fault_listing(code, _allowed_at(moment))
    return None


def _broken_rules(do: str, fields: Mapping[str, Any], holder: Holder) -> Iterator[Fault]:
    """Judge the effect as it was written, so that a fault in one field hides none of these, and causes none."""
    kind = EFFECTS[do]
    moment, conditions = kind.moment_of(fields), fields.get("only_if")
    if do in MODIFIERS:
        yield from (Fault("trigger_only", (key,), {"do": do}) for key in _TRIGGER_FIELDS if fields.get(key) is not None)
    if fault := _misplacement(do, fields, holder, moment):
        yield fault
    yield from kind.own_faults(fields, holder)
    if fields.get("once") is True and holder != "hero":
        yield Fault("once_holder", ("once",))
    elif fields.get("once") is True and not kind.may_be_once:
        yield _fault_listing("once_action", [do for do, each in MODIFIERS.items() if each.may_be_once], "once")
    if isinstance(conditions, dict) and moment and not kind.skill_read_at(moment):
        for key in SKILL_CONDITIONS:
            if conditions.get(key) is not None:
                yield _fault_listing("skill_condition", _places_with_a_skill(), "only_if", key)


def _places_with_a_skill() -> list[str]:
    return [
        *(do for do, kind in MODIFIERS.items() if kind.skill_of),
        *(f"immune: {to}" for to in modifiers.IMMUNITIES if modifiers.Immune.skill_read_at(to)),
        *(when for when, moment in MOMENTS.items() if moment.skill_of),
    ]


def _held_by(holder: Holder) -> WrapValidator:
    def check(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        fields = value.model_dump() if isinstance(value, Effect) else value
        if not isinstance(fields, dict):
            raise Fault("not_object").as_error()
        if not isinstance(do := fields.get("do"), str) or do not in EFFECTS:
            return validate(fields)
        faults = list(_broken_rules(do, fields, holder))
        if do in MODIFIERS:  # a trigger's fields have a fault of their own here, clearer than "no such field"
            fields = {key: given for key, given in fields.items() if key not in _TRIGGER_FIELDS}
        return validated(fields, validate, faults, skip=1)  # pydantic starts each path with the `do`

    return WrapValidator(check)


if TYPE_CHECKING:
    _AnyEffect = Effect
else:
    _AnyEffect = Annotated[reduce(or_, (TRIGGERS | MODIFIERS).values()), Field(discriminator="do")]

_FEW = Field(max_length=MAX_EFFECTS), checking_the_first(MAX_EFFECTS)
Effects = Annotated[tuple[Annotated[_AnyEffect, _held_by("hero")], ...], *_FEW]
SkillEffects = Annotated[tuple[Annotated[_AnyEffect, _held_by("skill")], ...], *_FEW]
TerrainEffects = Annotated[tuple[Annotated[_AnyEffect, _held_by("terrain")], ...], *_FEW]
HazardEffects = Annotated[tuple[Annotated[_AnyEffect, _held_by("hazard")], ...], *_FEW]
BuffEffects = Annotated[tuple[Annotated[_AnyEffect, _held_by("buff")], ...], *_FEW]
