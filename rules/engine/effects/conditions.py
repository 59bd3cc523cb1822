"""The conditions of an effect's `only_if`. `rules/engine/bound.py` tests them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, cast

from core.schemas import OneOrMore, Schema, Slug, between
from rules.engine.effects.fields import HitMultiplier, Input, TerrainName, TypeName, Words, gettext_noop, input_of
from rules.engine.terms import Category, Status

_HpPercent = Annotated[int, between(0, 100)]


@dataclass(frozen=True, eq=False, kw_only=True)
class Condition(Input):
    phrase: str  # with `list` for a list of values, `share` for a percent, or `power`
    phrase_at_100: str = ""
    reads_skill: bool = False


class Conditions(Schema):
    """All that are given must hold."""

    type: Annotated[
        OneOrMore[TypeName] | None,
        Condition(gettext_noop("Its type is"), "types", phrase=gettext_noop("its type is %(list)s")),
    ] = None
    not_type: Annotated[
        OneOrMore[TypeName] | None,
        Condition(gettext_noop("Its type is not"), "types", phrase=gettext_noop("its type is other than %(list)s")),
    ] = None
    foe_type: Annotated[
        OneOrMore[TypeName] | None,
        Condition(gettext_noop("The foe’s type is"), "types", phrase=gettext_noop("the foe’s type is %(list)s")),
    ] = None
    hp_at_most: Annotated[
        _HpPercent | None,
        Condition(gettext_noop("Its HP is at most, in percent"), phrase=gettext_noop("its HP is at most %(share)s")),
    ] = None
    hp_at_least: Annotated[
        _HpPercent | None,
        Condition(
            gettext_noop("Its HP is at least, in percent"),
            phrase=gettext_noop("its HP is at least %(share)s"),
            phrase_at_100=gettext_noop("its HP is full"),
        ),
    ] = None
    foe_hp_at_most: Annotated[
        _HpPercent | None,
        Condition(
            gettext_noop("The foe’s HP is at most, in percent"),
            phrase=gettext_noop("the foe’s HP is at most %(share)s"),
        ),
    ] = None
    foe_hp_at_least: Annotated[
        _HpPercent | None,
        Condition(
            gettext_noop("The foe’s HP is at least, in percent"),
            phrase=gettext_noop("the foe’s HP is at least %(share)s"),
            phrase_at_100=gettext_noop("the foe’s HP is full"),
        ),
    ] = None
    status: Annotated[
        OneOrMore[Status] | None,
        Condition(gettext_noop("Its status is"), "status", phrase=gettext_noop("it is %(list)s")),
    ] = None
    foe_status: Annotated[
        OneOrMore[Status] | None,
        Condition(gettext_noop("The foe’s status is"), "status", phrase=gettext_noop("the foe is %(list)s")),
    ] = None
    terrain: Annotated[
        OneOrMore[TerrainName] | None,
        Condition(gettext_noop("The terrain is"), "terrains", phrase=gettext_noop("the terrain is %(list)s")),
    ] = None
    skill_type: Annotated[
        OneOrMore[TypeName] | None,
        Condition(
            gettext_noop("The skill’s type is"),
            "types",
            phrase=gettext_noop("the skill’s type is %(list)s"),
            reads_skill=True,
        ),
    ] = None
    category: Annotated[
        OneOrMore[Category] | None,
        Condition(
            gettext_noop("The skill’s category is"),
            "category",
            phrase=gettext_noop("the skill’s category is %(list)s"),
            reads_skill=True,
        ),
    ] = None
    tag: Annotated[
        OneOrMore[Slug] | None,
        Condition(
            gettext_noop("The skill has one of these tags"),
            "tags",
            phrase=gettext_noop("the skill is tagged %(list)s"),
            reads_skill=True,
        ),
    ] = None
    power_at_most: Annotated[
        Annotated[int, between(0, 9999)] | None,
        Condition(
            gettext_noop("The attack’s power is at most"),
            phrase=gettext_noop("the attack’s power is at most %(power)s"),
            reads_skill=True,
        ),
    ] = None
    effectiveness: Annotated[
        OneOrMore[HitMultiplier] | None,
        Condition(
            gettext_noop("The attack’s effectiveness is"),
            "effectiveness",
            phrase=gettext_noop("the attack’s effectiveness is %(list)s"),
            reads_skill=True,
        ),
    ] = None

    def describe(self, words: Words) -> Iterator[str]:
        for key, condition in CONDITIONS.items():
            value = getattr(self, key)
            if isinstance(value, tuple):
                names = (words.name(condition.kind, each) for each in value)
                yield words.gettext(condition.phrase) % {"list": words.one_of(names)}
            elif value == 100 and condition.phrase_at_100:
                yield words.gettext(condition.phrase_at_100)
            elif value is not None:
                yield words.gettext(condition.phrase) % {"share": words.percent(value), "power": value}


CONDITIONS = {key: cast(Condition, input_of(field)) for key, field in Conditions.model_fields.items()}
SKILL_CONDITIONS = tuple(key for key, condition in CONDITIONS.items() if condition.reads_skill)
