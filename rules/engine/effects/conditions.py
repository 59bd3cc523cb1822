"""The conditions of an effect's `only_if`. `rules/engine/bound.py` tests them."""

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
_SKILLS_BY_CATEGORY: dict[tuple[str, ...], str] = {
    ("physical",): gettext_noop("physical attacks"),
    ("special",): gettext_noop("special attacks"),
    ("physical", "special"): gettext_noop("attacks"),
    ("effect",): gettext_noop("effect skills"),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class Condition(Input):
    phrase: str  # with `list` for a list of values, `share` for a percent, or `power`
    phrase_at_100: str = ""
    phrase_at_0: str = ""
    phrase_if_false: str = ""
    needs_if: bool = True  # its phrase follows "if", unlike "at full HP"
    qualifier: str = ""  # it narrows `skills` down, as in "Ember attacks"
    reads_skill: bool = False  # or the turn: it is allowed only where a skill is being used


class Conditions(Schema):
    """All that are given must hold."""

    type: Annotated[
        OneOrMore[TypeName] | None,
        Condition(gettext_noop("Its type is"), "types", phrase=gettext_noop("its type is %(list)s")),
    ] = None
    not_type: Annotated[
        OneOrMore[TypeName] | None,
        Condition(
            gettext_noop("Its type is not"), "types", phrase=gettext_noop("unless its type is %(list)s"), needs_if=False
        ),
    ] = None
    foe_type: Annotated[
        OneOrMore[TypeName] | None,
        Condition(gettext_noop("The foe’s type is"), "types", phrase=gettext_noop("the foe’s type is %(list)s")),
    ] = None
    hp_at_most: Annotated[
        _HpPercent | None,
        Condition(
            gettext_noop("Its HP is at most, in percent"),
            phrase=gettext_noop("at %(share)s HP or less"),
            needs_if=False,
        ),
    ] = None
    hp_at_least: Annotated[
        _HpPercent | None,
        Condition(
            gettext_noop("Its HP is at least, in percent"),
            phrase=gettext_noop("at %(share)s HP or more"),
            phrase_at_100=gettext_noop("at full HP"),
            needs_if=False,
        ),
    ] = None
    foe_hp_at_most: Annotated[
        _HpPercent | None,
        Condition(
            gettext_noop("The foe’s HP is at most, in percent"),
            phrase=gettext_noop("the foe is at %(share)s HP or less"),
            phrase_at_0=gettext_noop("the foe is KO"),
        ),
    ] = None
    foe_hp_at_least: Annotated[
        _HpPercent | None,
        Condition(
            gettext_noop("The foe’s HP is at least, in percent"),
            phrase=gettext_noop("the foe is at %(share)s HP or more"),
            phrase_at_100=gettext_noop("the foe is at full HP"),
        ),
    ] = None
    status: Annotated[
        OneOrMore[Status] | None,
        Condition(gettext_noop("Its status is"), "status", phrase=gettext_noop("while %(list)s"), needs_if=False),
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
        Condition(gettext_noop("It has the buff"), "buffs", phrase=gettext_noop("the hero has %(list)s")),
    ] = None
    not_buff: Annotated[
        OneOrMore[BuffName] | None,
        Condition(
            gettext_noop("It lacks the buff"),
            "buffs",
            phrase=gettext_noop("unless the hero has %(list)s"),
            needs_if=False,
        ),
    ] = None
    foe_buff: Annotated[
        OneOrMore[BuffName] | None,
        Condition(gettext_noop("The foe has the buff"), "buffs", phrase=gettext_noop("the foe has %(list)s")),
    ] = None
    foe_not_buff: Annotated[
        OneOrMore[BuffName] | None,
        Condition(
            gettext_noop("The foe lacks the buff"),
            "buffs",
            phrase=gettext_noop("unless the foe has %(list)s"),
            needs_if=False,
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
            qualifier=gettext_noop("%(list)s %(skills)s"),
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
            qualifier=gettext_noop("%(skills)s tagged %(list)s"),
            reads_skill=True,
        ),
    ] = None
    power_at_most: Annotated[
        Annotated[int, between(0, 9999)] | None,
        Condition(
            gettext_noop("The attack’s power is at most"),
            phrase=gettext_noop("the attack’s power is at most %(power)s"),
            qualifier=gettext_noop("%(skills)s of power %(power)s or less"),
            reads_skill=True,
        ),
    ] = None
    effectiveness: Annotated[
        OneOrMore[HitMultiplier] | None,
        Condition(
            gettext_noop("The attack’s effectiveness is"),
            "effectiveness",
            phrase=gettext_noop("the attack’s effectiveness is %(list)s"),
            qualifier=gettext_noop("%(skills)s with %(list)s effectiveness"),
            reads_skill=True,
        ),
    ] = None

    def describe(self, words: Words, skips_skills: bool = False) -> str:
        """Such as "at full HP, if the foe is burned". With `skips_skills`, what `skills_text` says is left out."""
        phrases: dict[bool, list[str]] = {False: [], True: []}
        for key, condition in CONDITIONS.items():
            value = getattr(self, key)
            if value is None or (skips_skills and (condition.qualifier or key == "category")):
                continue
            if isinstance(value, bool):
                phrase = condition.phrase if value else condition.phrase_if_false
            else:
                phrase = {0: condition.phrase_at_0, 100: condition.phrase_at_100}.get(value) or condition.phrase
            phrases[condition.needs_if].append(words.gettext(phrase) % self._values(key, words))
        if phrases[True]:
            phrases[False].append(words.gettext("if %(conditions)s") % {"conditions": words.all_of(phrases[True])})
        return ", ".join(phrases[False])

    def skills_text(self, words: Words, are_attacks: bool) -> str | None:
        """Name the skills that fit, such as "Ember physical attacks". It is `None` if any fits, or none is apt."""
        qualifiers = {key: each.qualifier for key, each in CONDITIONS.items() if getattr(self, key) is not None}
        noun = _SKILLS_BY_CATEGORY.get(tuple(sorted(set(self.category or ()))))
        if (self.category is not None and not noun) or not (noun or any(qualifiers.values())):
            return None
        text = words.gettext(noun) if noun else words.gettext("attacks") if are_attacks else words.gettext("skills")
        for key, qualifier in qualifiers.items():
            text = words.gettext(qualifier) % (self._values(key, words) | {"skills": text}) if qualifier else text
        return text

    def _values(self, key: str, words: Words) -> dict[str, object]:
        value, condition = getattr(self, key), CONDITIONS[key]
        if not isinstance(value, tuple):
            return {"share": words.percent(value), "power": value}
        labels = condition.choices
        names = (words.gettext(labels[each]) if labels else words.name(condition.kind, each) for each in value)
        return {"list": words.one_of(names)}


CONDITIONS = {key: cast(Condition, input_of(field)) for key, field in Conditions.model_fields.items()}
SKILL_CONDITIONS = tuple(key for key, condition in CONDITIONS.items() if condition.reads_skill)
