"""An entry's effects as a formset, with fields such as `effects.0.do` and `effects.0.if.type`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.forms import TextInput
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import TypeAdapter, ValidationError

from core.faults import Fault, faults_of
from core.forms import Chips, Options
from core.schemas import JsonDict
from core.wording.numbers import decimal
from packs.cells import NOBODY, Cell, Integer
from packs.forms.fields import CellField, FormData, MenuField, RowForm, RowFormSet, WidgetField, rows_as_data
from packs.names import Lookup
from rules.catalogue import Catalogue
from rules.cells import Percent, Scale, Tags
from rules.columns import HERO_LAYOUT
from rules.engine.effects import schema
from rules.engine.effects.base import EFFECTS, Effect, Holder
from rules.engine.effects.conditions import CONDITIONS
from rules.engine.effects.inputs import Input
from rules.engine.terms import MAX_EFFECTS
from rules.forms import menus
from rules.forms.recipe_buffs import NeededBuffs
from rules.forms.recipes import RECIPES, Recipe, search_recipes
from rules.mentions import buffs_given
from rules.wording.effects import describe_buff, effect_text

_PREFIX = "effects"
_SCHEMAS: dict[Holder, TypeAdapter[Any]] = {
    "hero": TypeAdapter(schema.Effects),
    "skill": TypeAdapter(schema.SkillEffects),
    "terrain": TypeAdapter(schema.TerrainEffects),
    "hazard": TypeAdapter(schema.HazardEffects),
    "buff": TypeAdapter(schema.BuffEffects),
}
_FROM_MENUS = "menus"
_HOLDERS: dict[str, Holder] = {
    "heroes": "hero",
    "items": "hero",
    "skills": "skill",
    "terrains": "terrain",
    "hazards": "hazard",
    "buffs": "buff",
}
# These three are by the kind of a field's `Input`.
_CELLS: dict[str, Cell] = {"percent": Percent(), "multiplier": Scale(), "tags": Tags()}
_MEANINGS: dict[str, JsonDict] = {
    "effectiveness": {"2": 2, "1": 1, "0.5": 0.5},
    "yes_no": {"true": True, "false": False},
}
_FIRST_CONDITION_VALUES = {"number": "50", "yes_no": "true"}
# The usual messages name the fields of a pack's file, which this form does not show.
_FORM_MESSAGES = {
    "hp_lost_action": gettext_noop("This cannot happen on losing HP, or not to the foe. Choose another moment."),
    "leave_action": gettext_noop("This cannot happen on switching out, or not to the foe. Choose another moment."),
    "skill_condition": gettext_noop(
        "No skill is in play at that moment. Remove this condition, or choose another moment."
    ),
    "terrain_effect": gettext_noop("A terrain cannot make a hero ignore terrains."),
}


class EffectForm(RowForm):
    effect: Effect | None = None  # once it is valid
    warning = ""  # why it can never do anything

    def __init__(self, formset: "EffectFormSet", **options: Any) -> None:
        super().__init__(**options)
        self.buffs, self.holder = formset.buffs, formset.holder
        self.catalogue, self.fixed = self.buffs.catalogue, menus.fixed_fields(self.action, self.holder)
        self.conditions = {f"if.{key}": key for key in CONDITIONS if self.add_prefix(f"if.{key}") in self.data}
        self._inputs: dict[str, Input] = {}
        row = {name: self.data.get(self.add_prefix(name), "") for name in menus.first_values(self.action)}
        self.fields["do"] = MenuField(_("What it does"), formset.actions(), "wide")
        for name in menus.shown_fields(self.action, self.holder, row):
            asked = menus.field_input(self.action, name)
            if name == "figure":
                asked = replace(asked, kind="number" if row["unit"] == "amount" else "percent")
            self._add_field(name, asked, menus.field_options(self.action, name, self.holder, self.catalogue))
        if self.holder == "hero" and EFFECTS[self.action].may_be_once:
            self.fields["once"] = WidgetField(_("Only once a battle"), css_class="wide")
        for name, key in self.conditions.items():
            asked = replace(CONDITIONS[key], is_list=CONDITIONS[key].kind != "yes_no")
            self._add_field(name, asked, menus.condition_options(key, self.catalogue))
        self.fields["if.add"] = MenuField(_("Only if"), self._unused_conditions(), "wide")

    def clean(self) -> None:
        given = {name: self._stored(name, value) for name, value in self.cleaned_data.items() if value is not None}
        given |= self.fixed
        self.item = {name: value for name, value in given.items() if not name.startswith("if.")} | {"only_if": {}}
        for name, key in self.conditions.items():
            if (value := given.get(name, [])) != []:
                self.item["only_if"][key] = value
            elif not self.has_error(name):
                self.add_error(name, _("Give it a value, or remove this condition."))
        unit, figure = self.item.pop("unit", None), self.item.pop("figure", None)
        if figure is not None:
            self.item["amount" if unit == "amount" else "percent"] = figure
        try:
            (effect,) = _SCHEMAS[self.holder].validate_python([self.item], context=Lookup(self.catalogue.indexes))
        except ValidationError as error:
            for fault in faults_of(error):
                self._place(fault.without_root())
        else:
            if not self.errors:
                self.effect, self.sentence = effect, effect_text(effect, self.catalogue, self.holder == "skill")

    def given_buffs(self) -> list[tuple[str, bool]]:
        """What each buff that the effect gives does, and whether saving will add it to the pack."""
        buffs = [self.catalogue.buffs[slug] for slug in buffs_given([self.effect] if self.effect else [])]
        return [(describe_buff(buff, self.catalogue), buff in self.buffs.new) for buff in buffs]

    def _add_field(self, name: str, asked: Input, options: Options | None) -> None:
        self._inputs[name], label = asked, _(asked.label)
        if options is None:  # a text box, since a phone's number pad has no minus sign and no ×
            self.fields[name] = CellField(label, _CELLS.get(asked.kind, Integer("%")), TextInput())
            return
        if asked.kind == "buffs":  # a recipe's buff goes by its key, in place of its slug
            keys = {slug: key for key, slug in self.buffs.slugs.items()}
            chosen = self.data.get(self.add_prefix(name), "").split()
            options = [(value if value in chosen else keys.get(value, value), text) for value, text in options]
        if not asked.is_list:
            self.fields[name] = MenuField(label, options, "wide" if name == "when" else "")
            return
        if asked.if_empty:
            label = _("%(field)s (if empty: %(meaning)s)") % {"field": label, "meaning": _(asked.if_empty).lower()}
        names = dict(options)
        self.fields[name] = WidgetField(label, Chips(label, options, lambda value: names.get(value, value)))

    def _stored(self, name: str, value: Any) -> Any:
        """Turn a menu's text into what a pack holds."""
        kind = self._inputs[name].kind if name in self._inputs else ""
        meanings: Mapping[str, Any] = self.buffs.slugs if kind == "buffs" else _MEANINGS.get(kind, {})
        if isinstance(value, list):
            return [meanings.get(each, each) for each in value if each != NOBODY]
        return meanings.get(value, value)

    def _unused_conditions(self) -> Options:
        kind = EFFECTS[self.action]
        moment = kind.moment_of({name: self.data.get(self.add_prefix(name)) for name in kind.model_fields})
        sees_a_skill = moment and kind.skill_read_at(moment)
        offered = [key for key, condition in CONDITIONS.items() if sees_a_skill or not condition.reads_skill]
        unused = [(key, _(CONDITIONS[key].label)) for key in offered if key not in self.conditions.values()]
        return [("", _("Add a condition…")), *unused]

    def _place(self, fault: Fault) -> None:
        """Show a fault beside the field that its path names, or else beside the action."""
        name = ".".join(map(str, fault.path[:2])).replace("only_if", "if")
        if fault.code == "percent_or_amount":
            fault, name = Fault("missing"), "figure"
        elif name in ("percent", "amount") and "figure" in self.fields:
            name = "figure"
        name = name if name in self.fields else "do"
        if fault.code in _FORM_MESSAGES and not self.has_error(name):
            self.add_error(name, _(_FORM_MESSAGES[fault.code]))
        self.add_fault(name, fault)


class EffectFormSet(RowFormSet):
    """Beside the commands of any list, its buttons send `recipe KEY`, and `search`, which only draws the page again."""

    form, max_num, template_name = EffectForm, MAX_EFFECTS, "forms/effects.html"

    def __init__(self, data: Mapping[str, str], kind: str, catalogue: Catalogue) -> None:
        self.kind, self.holder, self.catalogue = kind, _HOLDERS[kind], catalogue
        self._entry_type = data.get("type", "")
        super().__init__(data, _PREFIX)
        self.added_recipe = RECIPES[kind].get(self.added)
        self.search = "" if self.added else data.get(self.add_prefix("search"), "").strip()[:200]
        # No recipe of a buff needs another buff, whose name could then clash with that of the entry itself.
        words = () if kind == "buffs" else " ".join(self.row_data.values()).split()
        self.buffs = NeededBuffs(catalogue, words)

    def actions(self) -> Options:
        return [(do, _(EFFECTS[do].label)) for do in schema.effects_allowed_on(self.holder)]

    def add_options(self) -> Options:
        recipes = [(key, _(recipe.label)) for key, recipe in self._recipes_that_fit().items()]
        return [("", _("Add an effect…")), *recipes, (_FROM_MENUS, _("Something else, from the menus"))]

    def found_recipes(self) -> Options:
        found = search_recipes(RECIPES[self.kind], self.search) if self.search else []
        fitting = self._recipes_that_fit()
        return [(key, _(fitting[key].label)) for key in found if key in fitting]

    def search_examples(self) -> str:
        if self.kind == "skills":
            return _("guard, stun, hit and run…")
        return _("absorb, boost on a KO…") if self.holder == "hero" else ""

    def advice_if_none_found(self) -> str:
        kinds = [kind for kind, recipes in RECIPES.items() if search_recipes(recipes, self.search)]
        if self.kind in kinds:
            return _("This recipe needs more room: remove an effect.")
        if kinds:
            labels = ", ".join(_(HERO_LAYOUT.kind_labels[kind]) for kind in kinds)
            return _("No such recipe here. Look under: %(kinds)s.") % {"kinds": labels}
        return _("No such recipe. Try another word, or build it from the menus.")

    def added_choice(self, data: Mapping[str, str]) -> str:
        verb, _space, key = self.pressed.partition(" ")
        return key if verb == "recipe" else super().added_choice(data)

    def new_rows(self, choice: str) -> list[FormData]:
        if (recipe := RECIPES[self.kind].get(choice)) is None:
            return [{"do": schema.effects_allowed_on(self.holder)[0]}]
        types, terrains, hazards = self.catalogue.types, self.catalogue.terrains, self.catalogue.hazards
        own_type = self._entry_type if self._entry_type in types else next(iter(types), "")
        effects = recipe.effects_for(type=own_type, terrain=next(iter(terrains), ""), hazard=next(iter(hazards), ""))
        return list(map(_as_row, effects))

    def complete_row(self, row: FormData, name: str) -> FormData:
        """A row whose action has just changed starts from that action's own figures, and keeps its conditions."""
        action, cleared = row["do"], self.pressed.removeprefix(f"clear {name}.if.")
        kept_conditions = [f"if.{key}{suffix}" for key in CONDITIONS if key != cleared for suffix in ("", ".add")]
        conditions = {key: row[key] for key in kept_conditions if key in row}
        if (added := row.get("if.add", "")) in CONDITIONS:
            conditions.setdefault(f"if.{added}", _FIRST_CONDITION_VALUES.get(CONDITIONS[added].kind, ""))
        first = {
            field: menus.first_value(action, field, self.holder, self.catalogue) for field in menus.first_values(action)
        }
        is_same_action = row.get("was", action) == action  # templates/forms/effects.html sends back the last action
        own_fields = (*first, *(f"{field}.add" for field in first), "once")
        kept = {field: row[field] for field in own_fields if field in row and is_same_action}
        return {"do": action} | first | kept | menus.fixed_fields(action, self.holder) | conditions

    def _recipes_that_fit(self) -> dict[str, Recipe]:
        room = self.max_num - self.total_form_count()
        return {key: recipe for key, recipe in RECIPES[self.kind].items() if recipe.size <= room}


def effects_as_data(effects: Sequence[JsonDict]) -> FormData:
    return rows_as_data(_PREFIX, [_as_row(effect) for effect in effects])


def _as_row(effect: JsonDict) -> FormData:
    row = {key: "1" if value is True else _as_text(value) for key, value in effect.items() if key != "only_if"}
    row |= {key: NOBODY for key, value in effect.items() if value == []}  # with no chip, the list would be left out
    if "unit" in EFFECTS[effect["do"]].initial:
        unit = "amount" if "amount" in effect else "percent"
        row |= {"unit": unit, "figure": row.pop(unit)}
    if "target" in EFFECTS[effect["do"]].initial:
        row.setdefault("target", "self")
    for key, value in effect.get("only_if", {}).items():
        row[f"if.{key}"] = _as_text(value, ", " if CONDITIONS[key].kind == "tags" else " ")
    return row


def _as_text(value: Any, separator: str = " ") -> str:
    if isinstance(value, list):
        return separator.join(map(str, value))
    if isinstance(value, float):
        return decimal(round(100 * value), 100)
    return str(value).lower() if isinstance(value, bool) else str(value)
