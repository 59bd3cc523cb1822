"""The conditions of an effect's `only_if`. `rules/engine/bound.py` tests them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, cast

from pydantic import StrictBool

from core.schemas import OneOrMore, Schema, Slug, between
from rules.engine.effects.inputs import (
    BuffName,
    HitMultiplier,
    Input,
    TerrainName,
    TypeName,
    Words,
    gettext_noop,
    input_of,
)
from rules.engine.terms import Action, Category, Status

_HpPercent = Annotated[int, between(0, 100)]
_ACTIONS = {
    "attack": gettext_noop("is about to attack"),
    "effect": gettext_noop("is about to use an effect skill"),
    "switched": gettext_noop("has just come in"),
    "done": gettext_noop("has already acted"),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class Condition(Input):
    phrase: str  # with `list` for a list of values, `share` for a percent, or `power`
    phrase_at_100: str = ""
    phrase_if_false: str = ""
    reads_skill: bool = False  # or the turn: it is allowed only where a skill is being used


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
    buff: Annotated[
        OneOrMore[BuffName] | None,
        Condition(gettext_noop("It has the buff"), "buffs", phrase=gettext_noop("it has %(list)s")),
    ] = None
    not_buff: Annotated[
        OneOrMore[BuffName] | None,
        Condition(gettext_noop("It lacks the buff"), "buffs", phrase=gettext_noop("it does not have %(list)s")),
    ] = None
    foe_buff: Annotated[
        OneOrMore[BuffName] | None,
        Condition(gettext_noop("The foe has the buff"), "buffs", phrase=gettext_noop("the foe has %(list)s")),
    ] = None
    foe_not_buff: Annotated[
        OneOrMore[BuffName] | None,
        Condition(
            gettext_noop("The foe lacks the buff"), "buffs", phrase=gettext_noop("the foe does not have %(list)s")
        ),
    ] = None
    has_item: Annotated[
        StrictBool | None,
        Condition(
            gettext_noop("It holds an item"),
            "yes_no",
            phrase=gettext_noop("it holds an item"),
            phrase_if_false=gettext_noop("it holds no item"),
        ),
    ] = None
    foe_has_item: Annotated[
        StrictBool | None,
        Condition(
            gettext_noop("The foe holds an item"),
            "yes_no",
            phrase=gettext_noop("the foe holds an item"),
            phrase_if_false=gettext_noop("the foe holds no item"),
        ),
    ] = None
    foe_action: Annotated[
        OneOrMore[Action] | None,
        Condition(
            gettext_noop("This turn, the foe"),
            "choice",
            _ACTIONS,
            phrase=gettext_noop("the foe %(list)s"),
            reads_skill=True,
        ),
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
                labels = condition.choices
                names = (words.gettext(labels[each]) if labels else words.name(condition.kind, each) for each in value)
                yield words.gettext(condition.phrase) % {"list": words.one_of(names)}
            elif isinstance(value, bool):
                yield words.gettext(condition.phrase if value else condition.phrase_if_false)
            elif value == 100 and condition.phrase_at_100:
                yield words.gettext(condition.phrase_at_100)
            elif value is not None:
                yield words.gettext(condition.phrase) % {"share": words.percent(value), "power": value}


CONDITIONS = {key: cast(Condition, input_of(field)) for key, field in Conditions.model_fields.items()}
SKILL_CONDITIONS = tuple(key for key, condition in CONDITIONS.items() if condition.reads_skill)
