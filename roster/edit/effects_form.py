"""An entry's effects as fields: `effects.0.do`, `effects.0.if.type` and so on."""

from collections.abc import Iterator, Sequence
from itertools import count, takewhile
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import TypeAdapter, ValidationError

from core.faults import Fault, faults_of
from core.pages.controls import Control
from core.pages.fields import Fields
from core.schemas import JsonDict
from core.wording.faults import fault_message
from packs.cells import Integer
from packs.names import Lookup
from roster.edit import menus
from roster.edit.many import many, read_many
from roster.edit.menus import ACTIONS, CONDITIONS
from roster.edit.recipes import RECIPES
from rules.catalogue import Catalogue
from rules.cells import Scale, Tags
from rules.engine import effects as vocabulary
from rules.engine.effects import MAX_EFFECTS, SKILL_CONDITIONS, Holder
from rules.wording.effects import effect_text

Context = dict[str, Any]
Typed = dict[str, str]  # one effect's fields

_PREFIX = "effects"
_CHECKS: dict[Holder, TypeAdapter[Any]] = {
    "hero": TypeAdapter(vocabulary.Effects),
    "skill": TypeAdapter(vocabulary.SkillEffects),
    "terrain": TypeAdapter(vocabulary.TerrainEffects),
    "hazard": TypeAdapter(vocabulary.HazardEffects),
}
_FROM_MENUS = "menus"
_MULTIPLIERS = {"2": 2, "1": 1, "0.5": 0.5}
# The usual messages name the fields of a pack's file, which this form does not show.
_PLAINER = {
    "hp_lost_action": gettext_noop("On losing HP, a hero can only heal itself, change its own stat or cure itself."),
    "skill_condition": gettext_noop(
        "No skill is in play at that moment. Remove this condition, or choose another moment."
    ),
    "terrain_effect": gettext_noop("A terrain cannot make a hero ignore terrains."),
}


def effects_state(effects: Sequence[JsonDict]) -> dict[str, str]:
    return _flattened([_typed(effect) for effect in effects])


class EffectsForm:
    def __init__(self, fields: Fields, holder: Holder, catalogue: Catalogue, own_type: str) -> None:
        self._fields, self._holder, self._catalogue = fields, holder, catalogue
        self._rearrange(own_type)
        self._names = list(takewhile(lambda name: f"{name}.do" in fields.state, (f"{_PREFIX}.{n}" for n in count())))
        self._sentences: dict[str, str] = {}
        self.effects = [self._read(name) for name in self._names]

    def context(self) -> Context:
        recipes = [(key, _(recipe.label)) for key, recipe in RECIPES[self._holder].items()]
        options = [("", _("Add an effect…")), *recipes, (_FROM_MENUS, _("Something else, from the menus"))]
        add = Control(f"{_PREFIX}.add", "", options=options) if len(self._names) < MAX_EFFECTS else None
        return {"sort": "effects", "effects": [self._card(name) for name in self._names], "add": add}

    def _rearrange(self, own_type: str) -> None:
        """Applies the button or the menu that was just used, and numbers the effects afresh."""
        state, catalogue = self._fields.state, self._catalogue
        pressed = state.get("do", "")
        effects: list[Typed] = []
        for name in (f"{_PREFIX}.{number}" for number in range(MAX_EFFECTS)):
            for key in CONDITIONS:
                if pressed == f"clear {name}.if.{key}":
                    state.pop(f"{name}.if.{key}", None)
                elif f"{name}.if.{key}" in state and menus.condition_options(key, catalogue) is not None:
                    read_many(self._fields, f"{name}.if.{key}")
            typed = {key.removeprefix(f"{name}."): value for key, value in state.items() if key.startswith(f"{name}.")}
            if typed.get("do") in menus.actions_for(self._holder) and pressed != f"remove {name}":
                effects.insert(max(0, len(effects) - (pressed == f"raise {name}")), self._completed(typed))
        if recipe := RECIPES[self._holder].get(added := state.get(f"{_PREFIX}.add", "")):
            kind = own_type if own_type in catalogue.types else next(iter(catalogue.types), "")
            made = recipe.made(
                type=kind, terrain=next(iter(catalogue.terrains), ""), hazard=next(iter(catalogue.hazards), "")
            )
            effects += map(_typed, made)
        elif added:
            effects.append(self._completed({"do": "heal"}))
        kept = {key: value for key, value in state.items() if not key.startswith(f"{_PREFIX}.")}
        self._fields.state = kept | _flattened(effects[:MAX_EFFECTS])

    def _completed(self, typed: Typed) -> Typed:
        """Another action starts from its own figures, and keeps the conditions."""
        do, conditions = (
            typed["do"],
            {key: value for key, value in typed.items() if key[3:] in CONDITIONS and key[:3] == "if."},
        )
        if (added := typed.get("if.add", "")) in CONDITIONS:
            conditions.setdefault(f"if.{added}", "50" if "_at_" in added else "")
        first = {
            name: value or next(iter(menus.field_options(name, do, self._catalogue)))[0]
            for name, value in ACTIONS[do].starts_as.items()
        }
        own = (*first, "once", *(["chance"] if "when" in first else []))
        kept = {name: typed[name] for name in own if name in typed} if typed.get("was", do) == do else {}
        return {"do": do} | first | kept | menus.fixed_fields(do, self._holder) | conditions

    def _read(self, name: str) -> JsonDict:
        fields, do = self._fields, self._fields.state[f"{name}.do"]
        effect: JsonDict = {"do": do, "once": fields.flag(f"{name}.once"), "only_if": dict(self._conditions(name))}
        for key in (*ACTIONS[do].starts_as, "chance"):
            cell = Scale() if key == "percent" and do.startswith("scale_") else Integer("%")
            effect[key] = fields.cell(f"{name}.{key}", cell) if key in menus.NUMBERS else fields.text(f"{name}.{key}")
        if "unit" in effect:
            effect["amount" if effect.pop("unit") == "amount" else "percent"] = effect.pop("figure")
        effect = {key: value for key, value in effect.items() if value is not None}
        try:
            (checked,) = _CHECKS[self._holder].validate_python([effect], context=Lookup(self._catalogue.indexes))
        except ValidationError as error:
            for fault in faults_of(error):
                self._report(name, fault.without_root())
        else:
            if not any(field.startswith(f"{name}.") for field in fields.errors()):
                self._sentences[name] = effect_text(checked, self._catalogue, on_skill=self._holder == "skill")
        return effect

    def _conditions(self, name: str) -> Iterator[tuple[str, Any]]:
        fields = self._fields
        for key, field in self._condition_fields(name):
            value: Any
            if menus.condition_options(key, self._catalogue) is None:
                value = fields.cell(field, Tags() if key == "tag" else Integer("%"))
            else:
                value = [
                    _MULTIPLIERS.get(text, text) if key == "effectiveness" else text
                    for text in fields.state[field].split()
                ]
            if value in (None, []):
                fields.error(field, _("Give it a value, or remove this condition."))
            else:
                yield key, value

    def _condition_fields(self, name: str) -> list[tuple[str, str]]:
        return [(key, field) for key in CONDITIONS if (field := f"{name}.if.{key}") in self._fields.state]

    def _report(self, name: str, fault: Fault) -> None:
        state, key = self._fields.state, ".".join(map(str, fault.path[:2])).replace("only_if", "if")
        if fault.code == "percent_or_amount":
            fault, key = Fault("missing"), "figure"
        field = next(
            f for f in (f"{name}.{key}", f"{name}.figure" * (key in ("percent", "amount")), f"{name}.do") if f in state
        )
        self._fields.error(field, _(_PLAINER[fault.code]) if fault.code in _PLAINER else fault_message(fault))

    def _card(self, name: str) -> Context:
        fields, holder, do = self._fields, self._holder, self._fields.state[f"{name}.do"]
        own = [key for key in ACTIONS[do].starts_as if key not in menus.fixed_fields(do, holder)]
        own += ["chance"] * ("when" in ACTIONS[do].starts_as)
        controls = [
            ("do", fields.control(f"{name}.do", [(key, _(ACTIONS[key].label)) for key in menus.actions_for(holder)]))
        ]
        for key in own:
            controls.append(
                (
                    key,
                    fields.control(
                        f"{name}.{key}", menus.field_options(key, do, self._catalogue), "100" * (key == "chance")
                    ),
                )
            )
        moment = fields.state.get(f"{name}.{'to' if do == 'immune' else 'when'}", do)
        offered = [key for key in CONDITIONS if key not in SKILL_CONDITIONS or moment in vocabulary.SEES_THE_SKILL]
        unused = [(key, _(CONDITIONS[key])) for key in offered if f"{name}.if.{key}" not in fields.state]
        return {
            "name": name,
            "id": name.replace(".", "-"),
            "do": do,
            "sentence": self._sentences.get(name),
            "controls": [(_(menus.FIELD_LABELS[key]), control) for key, control in controls],
            "once": holder == "hero"
            and do not in ("scale_stat", "immune", "restrict")
            and fields.control(f"{name}.once"),
            "conditions": [self._condition(key, field) for key, field in self._condition_fields(name)],
            "add_condition": Control(f"{name}.if.add", "", options=[("", _("Add a condition…")), *unused]),
        }

    def _condition(self, key: str, field: str) -> Context:
        label, options = _(CONDITIONS[key]), menus.condition_options(key, self._catalogue)
        if options is None:
            return {"sort": "field", "label": label, "control": self._fields.control(field)}
        names = dict(options)
        return many(self._fields, field, label, options, lambda value: names.get(value, value))


def _typed(effect: JsonDict) -> Typed:
    typed = {key: "1" if value is True else str(value) for key, value in effect.items() if key != "only_if"}
    if "unit" in ACTIONS[effect["do"]].starts_as:
        unit = "amount" if "amount" in effect else "percent"
        typed |= {"unit": unit, "figure": typed.pop(unit)}
    if "target" in ACTIONS[effect["do"]].starts_as:
        typed.setdefault("target", "self")
    for key, value in effect.get("only_if", {}).items():
        typed[f"if.{key}"] = (", " if key == "tag" else " ").join(
            map(str, value if isinstance(value, list) else [value])
        )
    return typed


def _flattened(effects: Sequence[Typed]) -> dict[str, str]:
    return {f"{_PREFIX}.{number}.{key}": value for number, typed in enumerate(effects) for key, value in typed.items()}
