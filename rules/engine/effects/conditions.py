"""The conditions of an effect's `only_if`. `rules/engine/bound.py` tests them."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Annotated, cast

from pydantic import StrictBool

from core.schemas import OneOrMore, Schema, Slug, between
from rules.engine.effects.inputs import (
    BuffName,
    HitMultiplier,
    Input,
    InputKind,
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
_ATTACKS = {"physical", "special"}
# Each slot holds the `qualifier` of the condition of that name, or nothing.
_SKILLS = gettext_noop("%(effectiveness)s %(category)s %(skill_type)s %(tag)s %(skills)s %(power_at_most)s")


@dataclass(frozen=True, eq=False, kw_only=True)
class Condition(Input):
    phrase: str  # with `list` for a list of values, `share` for a percent, or `power`
    phrase_for: Mapping[object, str] = field(default_factory=dict)  # better words for some values; a list is sorted
    qualifier: str = ""  # it narrows skills down, as in "Ember attacks"
    reads_skill: bool = False  # or the turn: it is allowed only where a skill is being used


class Conditions(Schema):
    """All that are given must hold."""

    type: Annotated[
        OneOrMore[TypeName] | None,
        Condition(gettext_noop("Its type is"), "types", phrase=gettext_noop("if it is %(list)s type")),
    ] = None
    not_type: Annotated[
        OneOrMore[TypeName] | None,
        Condition(gettext_noop("Its type is not"), "types", phrase=gettext_noop("unless it is %(list)s type")),
    ] = None
    foe_type: Annotated[
        OneOrMore[TypeName] | None,
        Condition(gettext_noop("The foe’s type is"), "types", phrase=gettext_noop("against %(list)s foes")),
    ] = None
    hp_at_most: Annotated[
        _HpPercent | None,
        Condition(
            gettext_noop("Its HP is at most, in percent"),
            phrase=gettext_noop("at %(share)s HP or less"),
        ),
    ] = None
    hp_at_least: Annotated[
        _HpPercent | None,
        Condition(
            gettext_noop("Its HP is at least, in percent"),
            phrase=gettext_noop("at %(share)s HP or more"),
            phrase_for={100: gettext_noop("at full HP")},
        ),
    ] = None
    foe_hp_at_most: Annotated[
        _HpPercent | None,
        Condition(
            gettext_noop("The foe’s HP is at most, in percent"),
            phrase=gettext_noop("if the foe is at %(share)s HP or less"),
            phrase_for={0: gettext_noop("if the foe is KO")},
        ),
    ] = None
    foe_hp_at_least: Annotated[
        _HpPercent | None,
        Condition(
            gettext_noop("The foe’s HP is at least, in percent"),
            phrase=gettext_noop("if the foe is at %(share)s HP or more"),
            phrase_for={100: gettext_noop("if the foe is at full HP")},
        ),
    ] = None
    status: Annotated[
        OneOrMore[Status] | None,
        Condition(gettext_noop("Its status is"), "status", phrase=gettext_noop("while %(list)s")),
    ] = None
    foe_status: Annotated[
        OneOrMore[Status] | None,
        Condition(gettext_noop("The foe’s status is"), "status", phrase=gettext_noop("if the foe is %(list)s")),
    ] = None
    terrain: Annotated[
        OneOrMore[TerrainName] | None,
        Condition(gettext_noop("The terrain is"), "terrains", phrase=gettext_noop("in %(list)s")),
    ] = None
    buff: Annotated[
        OneOrMore[BuffName] | None,
        Condition(gettext_noop("It has the buff"), "buffs", phrase=gettext_noop("if it has %(list)s")),
    ] = None
    not_buff: Annotated[
        OneOrMore[BuffName] | None,
        Condition(
            gettext_noop("It lacks the buff"),
            "buffs",
            phrase=gettext_noop("unless it has %(list)s"),
        ),
    ] = None
    foe_buff: Annotated[
        OneOrMore[BuffName] | None,
        Condition(gettext_noop("The foe has the buff"), "buffs", phrase=gettext_noop("if the foe has %(list)s")),
    ] = None
    foe_not_buff: Annotated[
        OneOrMore[BuffName] | None,
        Condition(
            gettext_noop("The foe lacks the buff"),
            "buffs",
            phrase=gettext_noop("unless the foe has %(list)s"),
        ),
    ] = None
    has_item: Annotated[
        StrictBool | None,
        Condition(
            gettext_noop("It holds an item"),
            "yes_no",
            phrase=gettext_noop("if it holds an item"),
            phrase_for={False: gettext_noop("if it holds no item")},
        ),
    ] = None
    foe_has_item: Annotated[
        StrictBool | None,
        Condition(
            gettext_noop("The foe holds an item"),
            "yes_no",
            phrase=gettext_noop("if the foe holds an item"),
            phrase_for={False: gettext_noop("if the foe holds no item")},
        ),
    ] = None
    foe_action: Annotated[
        OneOrMore[Action] | None,
        Condition(
            gettext_noop("This turn, the foe"),
            "choice",
            _ACTIONS,
            phrase=gettext_noop("if the foe %(list)s"),
            phrase_for={
                ("attack", "effect"): gettext_noop("if the foe is about to use a skill"),
                ("done", "effect", "switched"): gettext_noop("unless the foe is about to attack"),
                ("attack", "done", "effect"): gettext_noop("unless the foe has just come in"),
            },
            reads_skill=True,
        ),
    ] = None
    skill_type: Annotated[
        OneOrMore[TypeName] | None,
        Condition(
            gettext_noop("The skill’s type is"),
            "types",
            phrase=gettext_noop("if the skill is %(list)s type"),
            qualifier=gettext_noop("%(types)s"),  # French says “de type Braise”
            reads_skill=True,
        ),
    ] = None
    category: Annotated[
        OneOrMore[Category] | None,
        Condition(
            gettext_noop("The skill’s category is"),
            "category",
            phrase=gettext_noop("if the skill’s category is %(list)s"),
            qualifier="%(list)s",
            reads_skill=True,
        ),
    ] = None
    tag: Annotated[
        OneOrMore[Slug] | None,
        Condition(
            gettext_noop("The skill has one of these tags"),
            "tags",
            phrase=gettext_noop("if the skill is tagged %(list)s"),
            qualifier="%(list)s",
            reads_skill=True,
        ),
    ] = None
    power_at_most: Annotated[
        Annotated[int, between(0, 9999)] | None,
        Condition(
            gettext_noop("The attack’s power is at most"),
            phrase=gettext_noop("if the attack’s power is at most %(power)s"),
            qualifier=gettext_noop("of power %(power)s or less"),
            reads_skill=True,
        ),
    ] = None
    effectiveness: Annotated[
        OneOrMore[HitMultiplier] | None,
        Condition(
            gettext_noop("The attack’s effectiveness is"),
            "effectiveness",
            phrase=gettext_noop("if the attack is %(list)s"),
            qualifier="%(list)s",
            reads_skill=True,
        ),
    ] = None

    def describe(self, words: Words, skipped: Collection[str]) -> str:
        """Such as "at full HP and if the foe is burned", without the conditions that are said elsewhere."""
        phrases = []
        # The foe's come last, or “in Fog” and “if it has…” would seem to be about the foe too.
        for key, condition in sorted(CONDITIONS.items(), key=lambda item: item[0].startswith("foe_")):
            if (value := getattr(self, key)) is not None and key not in skipped:
                phrase = condition.phrase_for.get(tuple(sorted(value)) if isinstance(value, tuple) else value)
                phrases.append(words.gettext(phrase or condition.phrase) % self._values(key, words, words.name))
        return words.all_of(phrases) if phrases else ""

    @property
    def is_about_holder(self) -> bool:
        given = (key for key in CONDITIONS if getattr(self, key) is not None)
        return any(not key.startswith("foe_") and key not in ("terrain", *SKILL_CONDITIONS) for key in given)

    def skills_text(self, words: Words, are_attacks: bool) -> str | None:
        """Name the skills that fit, such as "physical Ember attacks". It is `None` if any skill fits."""
        given = [key for key in QUALIFIERS if getattr(self, key) is not None]
        if not given:
            return None
        if self.category is not None:
            are_attacks = _ATTACKS.issuperset(self.category)
            if set(self.category) == _ATTACKS:
                given.remove("category")
        elif self.effectiveness is not None or self.power_at_most is not None:
            are_attacks = True
        slots = dict.fromkeys(QUALIFIERS, "")
        for key in given:
            slots[key] = words.gettext(CONDITIONS[key].qualifier) % self._values(key, words, words.adjective)
        slots["skills"] = words.gettext("attacks") if are_attacks else words.gettext("skills")
        return " ".join(filter(None, (words.gettext(_SKILLS) % slots).split(" ")))

    def _values(self, key: str, words: Words, name: Callable[[InputKind, object], str]) -> dict[str, object]:
        value, condition = getattr(self, key), CONDITIONS[key]
        if not isinstance(value, tuple):
            return {"share": words.percent(value), "power": value}
        labels = condition.choices
        names = (words.gettext(labels[each]) if labels else name(condition.kind, each) for each in value)
        return dict.fromkeys(("list", "types"), words.one_of(names))


CONDITIONS = {key: cast(Condition, input_of(field)) for key, field in Conditions.model_fields.items()}
SKILL_CONDITIONS = tuple(key for key, condition in CONDITIONS.items() if condition.reads_skill)
QUALIFIERS = tuple(key for key, condition in CONDITIONS.items() if condition.qualifier)
