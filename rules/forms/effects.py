"""An entry's effects as a formset, with fields such as `effects.0.do` and `effects.0.if.type`."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.forms import TextInput
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import TypeAdapter, ValidationError

from core.faults import Fault, faults_of
from core.forms import Chips, Options
from core.schemas import JsonDict
from packs.cells import Integer
from packs.forms.fields import CellField, FormData, MenuField, RowForm, RowFormSet, WidgetField, rows_as_data
from packs.names import Lookup
from rules.catalogue import Catalogue
from rules.cells import Scale, Tags
from rules.engine.effects import schema
from rules.engine.effects.base import EFFECTS, Holder
from rules.engine.effects.conditions import CONDITIONS
from rules.engine.terms import MAX_EFFECTS
from rules.forms import menus
from rules.forms.recipes import RECIPES
from rules.wording.effects import effect_text

_PREFIX = "effects"
_SCHEMAS: dict[Holder, TypeAdapter[Any]] = {
    "hero": TypeAdapter(schema.Effects),
    "skill": TypeAdapter(schema.SkillEffects),
    "terrain": TypeAdapter(schema.TerrainEffects),
    "hazard": TypeAdapter(schema.HazardEffects),
    "buff": TypeAdapter(schema.BuffEffects),
}
_FROM_MENUS = "menus"
_MULTIPLIERS = {"2": 2, "1": 1, "0.5": 0.5}
# The usual messages name the fields of a pack's file, which this form does not show.
_FORM_MESSAGES = {
    "hp_lost_action": gettext_noop("This cannot happen on losing HP, or not to the foe. Choose another moment."),
    "skill_condition": gettext_noop(
        "No skill is in play at that moment. Remove this condition, or choose another moment."
    ),
    "terrain_effect": gettext_noop("A terrain cannot make a hero ignore terrains."),
}


class EffectForm(RowForm):
    def __init__(self, formset: "EffectFormSet", **options: Any) -> None:
        super().__init__(**options)
        self.catalogue, self.holder = formset.catalogue, formset.holder
        self.fixed = menus.fixed_fields(self.action, self.holder)
        self.conditions = {f"if.{key}": key for key in CONDITIONS if self.add_prefix(f"if.{key}") in self.data}
        self.fields["do"] = MenuField(_("What it does"), formset.actions(), "wide")
        self.fields |= {name: self._field(name) for name in menus.first_values(self.action) if name not in self.fixed}
        if self.holder == "hero" and EFFECTS[self.action].may_be_once:
            self.fields["once"] = WidgetField(_("Only once a battle"), css_class="wide")
        self.fields |= {name: self._condition_field(key) for name, key in self.conditions.items()}
        self.fields["if.add"] = MenuField(_("Only if"), self._unused_conditions(), "wide")

    def clean(self) -> None:
        given = {name: value for name, value in self.cleaned_data.items() if value is not None} | self.fixed
        self.item = {name: value for name, value in given.items() if not name.startswith("if.")} | {"only_if": {}}
        for name, key in self.conditions.items():
            if (value := given.get(name, [])) != []:
                is_multiplier = CONDITIONS[key].kind == "effectiveness"
                self.item["only_if"][key] = [_MULTIPLIERS.get(text, text) for text in value] if is_multiplier else value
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
            self.sentence = "" if self.errors else effect_text(effect, self.catalogue, on_skill=self.holder == "skill")

    def _field(self, name: str) -> CellField:
        asked, options = menus.field_input(self.action, name), menus.field_options(self.action, name, self.catalogue)
        if options is not None:
            return MenuField(_(asked.label), options)
        # A text box, since a phone's number pad has no minus sign and no ×.
        return CellField(_(asked.label), Scale() if asked.kind == "multiplier" else Integer("%"), TextInput())

    def _condition_field(self, key: str) -> CellField | WidgetField:
        label, options = _(CONDITIONS[key].label), menus.condition_options(key, self.catalogue)
        if options is None:
            return CellField(label, Tags() if CONDITIONS[key].kind == "tags" else Integer("%"), TextInput())
        names = dict(options)
        return WidgetField(label, Chips(label, options, lambda value: names.get(value, value)))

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
    form, max_num, template_name = EffectForm, MAX_EFFECTS, "forms/effects.html"

    def __init__(self, data: Mapping[str, str], holder: Holder, catalogue: Catalogue) -> None:
        self.holder, self.catalogue, self._entry_type = holder, catalogue, data.get("type", "")
        super().__init__(data, _PREFIX)

    def actions(self) -> Options:
        return [(do, _(EFFECTS[do].label)) for do in schema.effects_allowed_on(self.holder)]

    def add_options(self) -> Options:
        room = self.max_num - self.total_form_count()
        recipes = [(key, _(each.label)) for key, each in RECIPES[self.holder].items() if each.size <= room]
        return [("", _("Add an effect…")), *recipes, (_FROM_MENUS, _("Something else, from the menus"))]

    def new_rows(self, choice: str) -> list[FormData]:
        if (recipe := RECIPES[self.holder].get(choice)) is None:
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
            conditions.setdefault(f"if.{added}", "50" if "_at_" in added else "")
        first = {
            field: value or (menus.field_options(action, field, self.catalogue) or [("", "")])[0][0]
            for field, value in menus.first_values(action).items()
        }
        is_same_action = row.get("was", action) == action  # templates/forms/effects.html sends back the last action
        kept = {field: row[field] for field in (*first, "once") if field in row and is_same_action}
        return {"do": action} | first | kept | menus.fixed_fields(action, self.holder) | conditions


def effects_as_data(effects: Sequence[JsonDict]) -> FormData:
    return rows_as_data(_PREFIX, [_as_row(effect) for effect in effects])


def _as_row(effect: JsonDict) -> FormData:
    row = {key: "1" if value is True else str(value) for key, value in effect.items() if key != "only_if"}
    if "unit" in EFFECTS[effect["do"]].initial:
        unit = "amount" if "amount" in effect else "percent"
        row |= {"unit": unit, "figure": row.pop(unit)}
    if "target" in EFFECTS[effect["do"]].initial:
        row.setdefault("target", "self")
    for key, value in effect.get("only_if", {}).items():
        row[f"if.{key}"] = (", " if CONDITIONS[key].kind == "tags" else " ").join(
            map(str, value if isinstance(value, list) else [value])
        )
    return row
