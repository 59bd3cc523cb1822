"""An entry of the hero game, or its pack's settings, as a form."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import takewhile
from typing import Any, ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import ValidationError

from core.entry import Entry
from core.faults import Fault, InvalidInput
from core.pages.controls import Options
from core.schemas import JsonDict
from packs import cells
from packs.columns import Column
from packs.edits import put_entry, set_learners
from packs.names import Lookup
from roster.edit.effects_form import EffectsForm, effects_state
from roster.edit.entry_form import Context, EntryForm
from roster.edit.menus import entry_options
from rules.catalogue import Catalogue
from rules.cells import Effects, StatChoice
from rules.columns import HERO_LAYOUT, NO_PASSIVE
from rules.display.colours import colours_of, next_colour, six_digits
from rules.display.labels import PRIORITIES
from rules.display.options import listed_options
from rules.engine.effects import Holder
from rules.engine.entries import Hero, Item, Skill
from rules.engine.terms import NO_TYPE

LEARNERS = Column("learners", gettext_noop("Heroes that learn it"), cells.References("heroes"))
_NEW_TYPE, _NOBODY = "_new", "_nobody"  # no slug has this form
_CUSTOM: dict[str | None, type[Entry]] = {"heroes": Hero, "skills": Skill, "items": Item}
_HOLDERS: dict[str | None, Holder] = {"skills": "skill", "terrains": "terrain", "hazards": "hazard"}
_FIRST_VALUES = {
    "category": "physical",
    "uses": "10",
    "priority": "0",
    "turns": "5",
    "max_layers": "1",
    "rounding": "each_step",
}
_HINTS = {
    "passive.name": gettext_noop("none yet"),
    "strikes": gettext_noop("1, or a span such as 2-5"),
    "tags": gettext_noop("such as contact, sound"),
    "image": "https://…",
}


class HeroForm(EntryForm[Catalogue]):
    layout = HERO_LAYOUT
    new_titles: ClassVar = {
        "heroes": gettext_noop("New hero"),
        "skills": gettext_noop("New skill"),
        "items": gettext_noop("New item"),
        "types": gettext_noop("New type"),
        "traits": gettext_noop("New trait"),
        "terrains": gettext_noop("New terrain"),
        "hazards": gettext_noop("New hazard"),
    }
    seldom = ("image", "tags", "attack_stat", "defense_stat")

    def __init__(self, kind: str | None, slug: str | None, catalogue: Catalogue, state: Mapping[str, str]) -> None:
        self._effects: EffectsForm | None = None
        self.new_type: str | None = None
        self.learners: list[str] = []
        super().__init__(kind, slug, catalogue, state)

    @classmethod
    def columns_of(cls, kind: str | None) -> tuple[Column, ...]:
        return (*super().columns_of(kind), *[LEARNERS] * (kind == "skills"))

    @classmethod
    def stored(cls, catalogue: Catalogue, kind: str | None, slug: str | None) -> JsonDict:
        plain = cls.own_fields(catalogue, kind, slug)
        return plain | {LEARNERS.key: _learners(catalogue, slug)} if plain and kind == "skills" else plain

    @classmethod
    def brought(cls, text: str | None, kind: str | None) -> JsonDict:
        try:
            entry = _CUSTOM[kind].model_validate_json(text) if text and kind in _CUSTOM else None
        except ValidationError:
            entry = None
        plain = entry.model_dump(mode="json", exclude_defaults=True, exclude={"slug"}) if entry else {}
        return {key: value for key, value in plain.items() if (key, value) != ("type", NO_TYPE)}

    @classmethod
    def state_of(cls, kind: str | None, entry: JsonDict, catalogue: Catalogue) -> dict[str, str]:
        state = super().state_of(kind, entry, catalogue)
        if entry.get("only_for") == {}:  # two empty lists would mean anybody
            state["only_for.types"] = _NOBODY
        if entry.get("type") and entry["type"] not in catalogue.types:  # it comes from another pack
            state |= {"type": _NEW_TYPE, "type.new": entry["type"]}
        return state

    def added_to(self, current: Catalogue) -> JsonDict | None:
        if self.entry and self.new_type:
            self.entry["type"] = current.indexes["types"].find_name(self.new_type)
        added = super().added_to(current)
        is_taught_otherwise = (
            added and self.kind == "skills" and {*_learners(current, added["slug"])} != {*self.learners}
        )
        return None if is_taught_otherwise else added

    def write(self, document: JsonDict, kind: str, entry: JsonDict, base: Catalogue) -> None:
        current, slug = self._catalogue, self._slug
        theirs = self.own_fields(current, kind, slug)
        if entry == theirs:  # putting back one of the 30 usual traits would make the pack list them all
            entry["slug"] = slug
        else:
            if self.new_type:
                put_entry(document, "types", new_type := {"name": self.new_type})
                entry["type"] = new_type["slug"]
            if kind == "types" and slug in current.types:
                entry["takes"] = current.types[slug].takes
            super().write(document, kind, entry, base)
            if kind == "types" and slug and not theirs:
                _restore_cells(document, slug, base)
        if kind == "skills":
            before = set(_learners(base, slug) if theirs else ())  # deleting it made its learners forget it
            now, mine = set(_learners(current, slug)), set(self.learners)
            set_learners(document, entry["slug"], (now | (mine - before)) - (before - mine))

    def takes_blame(self, error: InvalidInput) -> bool:
        if not self.new_type or all(fault.path[:1] != ("types",) for fault in error.faults):
            return False
        self.report(replace(fault, path=("type",)) for fault in error.faults)
        return True

    @classmethod
    def _column_state(cls, column: Column, value: Any, catalogue: Catalogue) -> dict[str, str]:
        if value is None or value == NO_PASSIVE:
            return {column.key: _FIRST_VALUES.get(column.key, "")}
        if isinstance(column.cell, Effects):
            return effects_state(value)
        return super()._column_state(column, value, catalogue)

    def _read(self, column: Column) -> Any:
        fields, key, cell = self.fields, column.key, column.cell
        if isinstance(cell, Effects):
            self._effects = EffectsForm(
                fields, _HOLDERS.get(self.kind, "hero"), self._catalogue, fields.state.get("type", "")
            )
            return self._effects.effects or None
        if isinstance(cell, cells.References):
            return [slug for slug in super()._read(column) or () if slug != _NOBODY] or None
        if key == "type":
            return self._type()
        return fields.text(key) if isinstance(cell, StatChoice) else super()._read(column)

    def _type(self) -> str | None:
        state, catalogue = self.fields.state, self._catalogue
        state["type"] = state.get("type") or ("" if catalogue.types else _NEW_TYPE)
        if state["type"] != _NEW_TYPE:
            return state["type"] or None
        name = self.fields.text("type.new")
        if name and (slug := catalogue.indexes["types"].find_name(name)):
            return slug
        self.new_type = name
        return name

    def _checked(self, given: JsonDict) -> JsonDict | None:
        self.learners = given.pop(LEARNERS.key, [])
        if self.kind == "items" and _NOBODY in self.fields.state["only_for.types"].split():
            given.setdefault("only_for", {})
        if given.get("category") == "effect":
            given.pop("power", None)
        return super()._checked(given)

    def _lookup(self) -> Lookup:
        return _WithNewType(self._catalogue, self.new_type)

    def _report(self, column: Column, fault: Fault) -> None:
        if column.key == "type" and self.fields.state.get("type") == _NEW_TYPE:
            self._remark("type.new", fault)
        elif not isinstance(column.cell, Effects):  # those report their own
            super()._report(column, fault)

    def _usual(self, columns: list[Column]) -> Iterator[Context]:
        for column in columns:
            if column.key != "power" or self.fields.state.get("category") != "effect":
                yield self._labelled(column)
            if column.key == "type" and self.fields.state["type"] == _NEW_TYPE:
                yield {"sort": "field", "label": _("Name of the new type"), "control": self.fields.control("type.new")}

    def _widget(self, column: Column) -> Context:
        fields, key, cell, catalogue = self.fields, column.key, column.cell, self._catalogue
        if self._effects and isinstance(cell, Effects):
            return self._effects.context()
        if isinstance(cell, cells.References):
            return super()._widget(column) | {"kind": cell.kind if cell.kind != "types" else None}
        if isinstance(cell, cells.Colour):
            return {
                "sort": "colour",
                "control": fields.control(key),
                "shown": _swatch(fields.state.get(key, ""), self._slug, catalogue),
            }
        return super()._widget(column) | {"hint": _(_HINTS[key]) if key in _HINTS else ""}

    def _listed(self, kind: Any) -> Options:
        return listed_options(self._catalogue, kind)

    def _name_of(self, kind: str, slug: str) -> str:
        return _("nobody") if slug == _NOBODY else super()._name_of(kind, slug)

    def _options(self, column: Column) -> Options:
        if column.key == "type":
            return [("", _("Choose…")), *entry_options(self._catalogue, "types"), (_NEW_TYPE, _("A new type…"))]
        if isinstance(column.cell, cells.Choice):
            blank = (
                [] if column.key in _FIRST_VALUES else [("", _("Choose…") if column.is_required else _("By category"))]
            )
            return [*blank, *column.cell.options()]
        return PRIORITIES if column.key == "priority" else ()


class _WithNewType(Lookup):
    def __init__(self, catalogue: Catalogue, new_type: str | None) -> None:
        super().__init__(catalogue.indexes)
        self._new_type = new_type

    def slug(self, kind: str, text: str) -> str | Fault:
        return text if (kind, text) == ("types", self._new_type) else super().slug(kind, text)


def _learners(catalogue: Catalogue, skill: str | None) -> list[str]:
    return [hero.slug for hero in catalogue.heroes.values() if skill in hero.skills]


def _swatch(typed: str, slug: str | None, catalogue: Catalogue) -> str:
    """In six digits, as a browser's colour picker needs it. With none typed, the one that the type would be given."""
    if re.fullmatch("#([0-9a-fA-F]{3}){1,2}", typed):
        return six_digits(typed)
    earlier = takewhile(lambda pair: pair[0] != slug, colours_of(catalogue).items())
    return next_colour([colour for _slug, colour in earlier], slug or "")


def _restore_cells(document: JsonDict, slug: str, base: Catalogue) -> None:
    """The row and the column of a type that was deleted since `base`."""
    rows = {row["slug"]: row for row in document["types"] if row["slug"] in base.types}
    for other in rows:
        for defender, attacker in ((slug, other), (other, slug)):
            rows[defender].setdefault("takes", {})[attacker] = base.types[defender].takes.get(attacker, 1)
