"""An entry, or the pack's own settings, as a form. Its fields are the columns of a spreadsheet's row."""

import re
from collections.abc import Iterable, Mapping
from itertools import takewhile
from typing import Any

from django.utils.translation import get_language, gettext_noop
from django.utils.translation import gettext as _
from pydantic import ValidationError

from pages.controls import Options
from rules.faults import Fault, faults_of
from rules.heroes import entries
from rules.heroes.effects import Holder
from rules.packs import cells
from rules.packs.catalogue import Catalogue, Kind
from rules.packs.changes import Plain
from rules.packs.columns import COLUMNS, NO_PASSIVE, OWN_COLUMNS, Column, complete
from rules.packs.edits import empty_pack
from rules.packs.lookup import Lookup
from rules.packs.names import fold, spellings
from rules.page.choices import few_options
from rules.page.colours import colours_of, next_colour, six_digits
from rules.page.fields import Fields
from rules.shapes import Shape
from rules.wording.faults import fault_message
from rules.wording.terms import name_of
from workshop.effects_form import EffectsForm, effects_state
from workshop.many import many, read_many
from workshop.menus import entry_options

Context = dict[str, Any]

LEARNERS = Column("learners", gettext_noop("Heroes that learn it"), cells.References("heroes"))
_NEW_TYPE, _NOBODY = "_new", "_nobody"  # no slug has this form
_SHAPES: dict[Kind | None, type[Shape]] = {
    "heroes": entries.PackHero,
    "skills": entries.PackSkill,
    "items": entries.PackItem,
    "types": entries.Type,
    "traits": entries.Trait,
    "terrains": entries.Terrain,
    "hazards": entries.Hazard,
    None: entries.HeroPack,
}
_HOLDERS: dict[Kind | None, Holder] = {"skills": "skill", "terrains": "terrain", "hazards": "hazard"}
_FIRST_VALUES = {
    "category": "physical",
    "uses": "10",
    "priority": "0",
    "turns": "5",
    "max_layers": "1",
    "rounding": "each_step",
}
_PRIORITIES = [("1", "+1"), ("0", "0"), ("-1", "−1")]
_HINTS = {
    "passive.name": gettext_noop("none yet"),
    "strikes": gettext_noop("1, or a span such as 2-5"),
    "tags": gettext_noop("such as contact, sound"),
    "image": "https://…",
}
# These stay folded away until they are wanted.
_SELDOM = ("image", "tags", "attack_stat", "defense_stat")


def columns_of(kind: Kind | None) -> tuple[Column, ...]:
    return (*COLUMNS[kind], *[LEARNERS] * (kind == "skills")) if kind else OWN_COLUMNS


def state_of(kind: Kind | None, entry: Plain, catalogue: Catalogue) -> dict[str, str]:
    state = {"language": (language := get_language() or "en")}
    for column in columns_of(kind):
        key, cell, value = column.key, column.cell, column.get(entry)
        if value is None or value == NO_PASSIVE:
            state[key] = _FIRST_VALUES.get(key, "")
        elif isinstance(cell, cells.Effects):
            state |= effects_state(value)
        elif isinstance(value, dict):
            state |= {key: value[language], f"{key}.other": value[_other(language)]}
        elif isinstance(cell, cells.References):
            state[key] = " ".join(value)
        elif isinstance(cell, cells.Choice | cells.Reference):
            state[key] = "1" if value is True else value
        else:
            state[key] = str(cell.write(value, catalogue))
    if entry.get("only_for") == {}:  # two empty lists would mean anybody
        state["only_for.types"] = _NOBODY
    if entry.get("type") and entry["type"] not in catalogue.types:  # it comes from another pack
        state |= {"type": _NEW_TYPE, "type.new": entry["type"]}
    return state


def drop_deleted(state: dict[str, str], kind: Kind | None, stored: Plain, catalogue: Catalogue) -> None:
    """What the entry listed when its form was opened, and has left the pack since, is no fault of the form's."""
    for column in columns_of(kind):
        if isinstance(column.cell, cells.References):
            gone = set(column.get(stored) or ()).difference(catalogue.entries(column.cell.kind))
            state[column.key] = " ".join(slug for slug in state.get(column.key, "").split() if slug not in gone)


class EntryForm:
    """`entry` is what the fields give, in normal form and with no slug, unless one is at fault."""

    def __init__(self, kind: Kind | None, slug: str | None, catalogue: Catalogue, state: Mapping[str, str]) -> None:
        self.kind, self._slug, self._catalogue = kind, slug, catalogue
        self.fields = Fields(dict(state))
        self._effects: EffectsForm | None = None
        self._missing: set[str] = set()
        self.new_type: str | None = None
        given: Plain = {}
        for column in columns_of(kind):
            column.set(given, self._read(column))
        self.learners: list[str] = given.pop(LEARNERS.key, [])
        if kind == "items" and _NOBODY in self.fields.state["only_for.types"].split():
            given.setdefault("only_for", {})
        if given.get("category") == "effect":
            given.pop("power", None)
        self.entry = self._checked(given)

    def report(self, faults: Iterable[Fault]) -> None:
        """Their paths are within the entry."""
        for fault in faults:
            dotted = f"{fault.dotted_path}."
            column = next(
                (c for c in columns_of(self.kind) if dotted.startswith(f"{c.key}.")), columns_of(self.kind)[0]
            )
            name = column.key + ".other" * (fault.path[-1:] == (_other(self._language),))
            if name == "type" and self.fields.state.get("type") == _NEW_TYPE:
                name = "type.new"
            if not isinstance(column.cell, cells.Effects) and not self.fields.has_error(name):
                self.fields.error(name, fault_message(fault))
                self._missing |= {name} if fault.code == "missing" else set()

    def widgets(self, is_submitted: bool) -> tuple[list[Context], list[Context]]:
        """The usual ones, and those that are folded away. What is merely not typed yet is no fault until a save."""
        for name in () if is_submitted else self._missing:
            self.fields.remarks.pop(name, None)
        usual: list[Context] = []
        seldom: list[Context] = []
        for column in columns_of(self.kind):
            if column.key == "power" and self.fields.state.get("category") == "effect":
                continue
            (seldom if column.key in _SELDOM else usual).append(
                {"label": _(column.label), "key": column.key} | self._widget(column)
            )
            if column.key == "type" and self.fields.state["type"] == _NEW_TYPE:
                usual.append(
                    {"sort": "field", "label": _("Name of the new type"), "control": self.fields.control("type.new")}
                )
            if isinstance(column.cell, cells.Words):
                label = _("%(field)s, in English") if self._language == "fr" else _("%(field)s, in French")
                sort, control = "area" if column.cell.is_prose else "field", self.fields.control(f"{column.key}.other")
                seldom.append({"sort": sort, "label": label % {"field": _(column.label)}, "control": control})
        return usual, seldom

    @property
    def _language(self) -> str:
        return "fr" if self.fields.state.get("language") == "fr" else "en"

    def _read(self, column: Column) -> Any:
        fields, key, cell = self.fields, column.key, column.cell
        if isinstance(cell, cells.Effects):
            self._effects = EffectsForm(
                fields, _HOLDERS.get(self.kind, "hero"), self._catalogue, fields.state.get("type", "")
            )
            return self._effects.effects or None
        if isinstance(cell, cells.References):
            return [slug for slug in read_many(fields, key) if slug != _NOBODY] or None
        if isinstance(cell, cells.Words):
            own, other = fields.cell(key, cell), fields.cell(f"{key}.other", cell)
            return {self._language: own, _other(self._language): other} if own and other else own or other
        if key == "type":
            return self._type()
        return fields.text(key) if isinstance(cell, cells.StatChoice) else fields.cell(key, cell)

    def _type(self) -> str | None:
        state, catalogue = self.fields.state, self._catalogue
        state["type"] = state.get("type") or ("" if catalogue.types else _NEW_TYPE)
        if state["type"] != _NEW_TYPE:
            return state["type"] or None
        name = self.fields.text("type.new")
        if name and (slug := catalogue.indexes["types"].find(name)):
            return slug
        self.new_type = name
        return name

    def _checked(self, given: Plain) -> Plain | None:
        catalogue, kind = self._catalogue, self.kind
        if kind:
            complete(kind, given)
            self._check_names(kind, given.get("name"))
        try:
            body = given | {"slug": "new"} if kind else empty_pack(None) | given
            checked = _SHAPES[kind].model_validate(body, context=_WithNewType(catalogue, self.new_type))
        except ValidationError as error:
            self.report(faults_of(error))
            return None
        own = {column.key.partition(".")[0] for column in columns_of(kind)}
        return None if self.fields.errors() else checked.model_dump(mode="json", exclude_defaults=True, include=own)

    def _check_names(self, kind: Kind, name: Any) -> None:
        for language, text in name.items() if isinstance(name, dict) else [(self._language, name)] * bool(name):
            slug = self._catalogue.indexes[kind].find(text)
            other = self._catalogue.entries(kind)[slug] if slug and slug != self._slug else None
            if other and fold(text) in map(fold, (other.slug, *spellings(other.name))):
                self.report([Fault("name_clash", ("name", language), {"given": text, "other": name_of(other)})])

    def _widget(self, column: Column) -> Context:
        fields, key, cell, catalogue = self.fields, column.key, column.cell, self._catalogue
        if self._effects and isinstance(cell, cells.Effects):
            return self._effects.context()
        if isinstance(cell, cells.References):
            listed = catalogue.entries(cell.kind)
            options = few_options(catalogue, cell.kind)
            others = {_NOBODY: _("nobody")}
            widget = many(
                fields,
                key,
                _(column.label),
                options,
                lambda slug: name_of(listed[slug]) if slug in listed else others.get(slug, slug),
            )
            return widget | {"kind": cell.kind if cell.kind != "types" else None}
        if cell is cells.FLAG:
            label = _(
                "It does something that the menus cannot say. Describe it below; results will warn that they are not "
                "exact."
            )
            return {"sort": "check", "label": label, "control": fields.control(key)}
        if isinstance(cell, cells.Colour):
            return {
                "sort": "colour",
                "control": fields.control(key),
                "shown": _swatch(fields.state.get(key, ""), self._slug, catalogue),
            }
        sort = (
            "area"
            if isinstance(cell, cells.Words) and cell.is_prose
            else "number"
            if isinstance(cell, cells.Integer)
            else "field"
        )
        control = fields.control(key, self._options(column))
        return {
            "sort": "field" if control.options else sort,
            "control": control,
            "hint": _(_HINTS[key]) if key in _HINTS else "",
        }

    def _options(self, column: Column) -> Options:
        if column.key == "type":
            return [("", _("Choose…")), *entry_options(self._catalogue, "types"), (_NEW_TYPE, _("A new type…"))]
        if isinstance(column.cell, cells.Choice):
            blank = (
                [] if column.key in _FIRST_VALUES else [("", _("Choose…") if column.is_required else _("By category"))]
            )
            return [*blank, *((value, _(label)) for value, label in column.cell.labels.items())]
        return _PRIORITIES if column.key == "priority" else ()


class _WithNewType(Lookup):
    def __init__(self, catalogue: Catalogue, new_type: str | None) -> None:
        super().__init__(catalogue.indexes)
        self._new_type = new_type

    def slug(self, kind: str, text: str) -> str | Fault:
        return text if (kind, text) == ("types", self._new_type) else super().slug(kind, text)


def _other(language: str) -> str:
    return "en" if language == "fr" else "fr"


def _swatch(typed: str, slug: str | None, catalogue: Catalogue) -> str:
    """In six digits, as a browser's colour picker needs it. With none typed, the one that the type would be given."""
    if re.fullmatch("#([0-9a-fA-F]{3}){1,2}", typed):
        return six_digits(typed)
    earlier = takewhile(lambda pair: pair[0] != slug, colours_of(catalogue).items())
    return next_colour([colour for _slug, colour in earlier], slug or "")
