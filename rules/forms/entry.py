"""An entry of the hero game, or its pack's settings, as a form."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import Any, ClassVar

from django import forms
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext
from pydantic import ValidationError

from core.entry import Entry
from core.faults import Fault, InvalidInput
from core.forms import Chips, Options
from core.schemas import JsonDict
from core.wording.names import name_of
from packs import cells
from packs.cells import NOBODY
from packs.columns import Column
from packs.edits import put_entry, set_learners
from packs.forms.entry import EntryForm, entry_options
from packs.forms.fields import CellField, FormData, WidgetField
from packs.forms.icons import IconPicker
from packs.models import Publication
from packs.names import Lookup
from packs.revise import revise
from rules.catalogue import Catalogue
from rules.cells import Effects
from rules.columns import HERO_LAYOUT, NO_PASSIVE
from rules.display.colours import colours_of, next_colour, six_digits
from rules.display.icons import default_icon
from rules.display.labels import PRIORITIES
from rules.display.options import listed_options
from rules.engine.entries import Buff, Hero, Item, Skill
from rules.engine.terms import NO_TYPE
from rules.forms.dead_effects import arrives_during_attacks, dead_effects
from rules.forms.effects import EffectFormSet, effects_as_data
from rules.forms.recipes import Recipe
from rules.set_repair import BreaksSets, copy_sets, repaired, repairs

LEARNERS = Column("learners", gettext_noop("Heroes that learn it"), cells.References("heroes"))
_FOR_ALL = "passive_for_all"  # the box that gives an edited passive to the other heroes that had it
_NEW_TYPE = "_new"  # no slug has this form
_CUSTOM: dict[str | None, type[Entry]] = {"heroes": Hero, "skills": Skill, "items": Item}
_SKILL_FIGURES = ("type", "category", "power", "damage", "strikes", "tags")
_FIRST_VALUES = {
    "category": "physical",
    "uses": "10",
    "priority": "0",
    "turns": "5",
    "max_layers": "1",
    "rounding": "each_step",
    "scope": "hero",
}
_IF_EMPTY = {
    "power_scales_with": gettext_noop("Nothing"),
    "attack_stat": gettext_noop("By category"),
    "defense_stat": gettext_noop("By category"),
}
_ICON_GROUPS = {"heroes": "people", "types": "nature", "items": "objects", "buffs": "signs"}
_PLACEHOLDERS = {
    "passive.name": gettext_noop("none yet"),
    "strikes": gettext_noop("1, or a span such as 2-5"),
    "tags": gettext_noop("such as contact, sound"),
    "image": "https://…",
}


class ColourInput(forms.TextInput):
    """A text box beside the browser's colour picker, which starts at `swatch`."""

    template_name = "forms/colour.html"

    def __init__(self, swatch: str) -> None:
        super().__init__({"placeholder": _("automatic")})
        self.swatch = swatch

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        return super().get_context(name, value, attrs) | {"swatch": self.swatch}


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
        "buffs": gettext_noop("New buff"),
    }
    folded_columns = ("image", "tags", "power_scales_with", "attack_stat", "defense_stat")
    new_type: str | None = None  # the name of a type to create with the entry
    learners: list[str] | None = None  # of a skill
    _effects: EffectFormSet | None = None  # the admin types them as text

    @classmethod
    def columns_of(cls, kind: str | None) -> tuple[Column, ...]:
        return (*super().columns_of(kind), *[LEARNERS] * (kind == "skills"))

    @classmethod
    def stored_values(cls, catalogue: Catalogue, kind: str | None, slug: str | None) -> JsonDict:
        values = cls.entry_in(catalogue, kind, slug)
        return values | {LEARNERS.key: _learners(catalogue, slug)} if values and kind == "skills" else values

    @classmethod
    def custom_values(cls, text: str | None, kind: str | None) -> JsonDict:
        try:
            entry = _CUSTOM[kind].model_validate_json(text) if text and kind in _CUSTOM else None
        except ValidationError:
            entry = None
        values = entry.model_dump(mode="json", exclude_defaults=True, exclude={"slug"}) if entry else {}
        return {key: value for key, value in values.items() if (key, value) != ("type", NO_TYPE)}

    def as_data(self, values: JsonDict) -> FormData:
        data = super().as_data(values)
        if self.layout.is_stand_in(self.kind or "", {k: v for k, v in values.items() if k != LEARNERS.key}):
            data["type"] = ""  # it was made up, and saving would make it look chosen
        if values.get("only_for") == {}:  # two empty lists would mean anybody
            data["only_for.types"] = NOBODY
        if values.get("type") and values["type"] not in self.catalogue.types:  # it comes from another pack
            data |= {"type": _NEW_TYPE, "type.new": values["type"]}
        return data

    def column_data(self, column: Column, value: Any) -> FormData:
        if value is None and (self.kind, column.key) == ("buffs", "turns"):
            return {column.key: ""}
        if value is None or value == NO_PASSIVE:
            return {column.key: _FIRST_VALUES.get(column.key, "")}
        return effects_as_data(value) if isinstance(column.cell, Effects) else super().column_data(column, value)

    def add_column_fields(self, column: Column) -> None:
        if isinstance(column.cell, Effects):
            self._effects = effects = EffectFormSet(self.data, self.kind or "", self.catalogue)
            self.add_formset(column, effects)
            self.is_searching |= bool(effects.search)
            if effects.added_recipe:
                self._fill_in(effects.added_recipe)
            return
        super().add_column_fields(column)
        if column.key == "passive.description" and (count := len(self._heroes_sharing_passive(self.catalogue))):
            label = ngettext(
                "Change this passive for the %(count)s other hero that has it",
                "Change this passive for the %(count)s other heroes that have it",
                count,
            )
            self.fields[_FOR_ALL] = WidgetField(label % {"count": count}, css_class="wide")
        if column.key == "type":
            self.data["type"] = self.data.get("type") or ("" if self.catalogue.types else _NEW_TYPE)
            if self.data["type"] == _NEW_TYPE:
                self.fields["type.new"] = CellField(_("Name of the new type"), cells.Cell())

    def _heroes_sharing_passive(self, base: Catalogue) -> set[str]:
        """The other heroes that still have the unmodelled passive which this one has in `base`."""
        hero = base.heroes.get(self.slug or "")
        if self._effects is None or hero is None or not hero.passive.is_unmodelled:
            return set()
        return {slug for slug, other in self.catalogue.heroes.items() if other.passive == hero.passive} - {hero.slug}

    def _fill_in(self, recipe: Recipe) -> None:
        """Set the skill's own fields as a recipe needs them. A typed power or damage moves to the one that it keeps."""
        typed = self.data.get("damage") or self.data.get("power")
        self.data |= recipe.fields
        if typed and "damage" in recipe.fields:
            self.data["damage" if recipe.fields["damage"] else "power"] = typed
        if recipe.is_effect_skill and not (self.data.get("power") or self.data.get("damage")):
            self.data["category"] = "effect"
        elif not recipe.effects and self.data.get("category") == "effect":  # it changes how an attack strikes
            self.data["category"] = "physical"

    def field_for(self, column: Column) -> forms.Field:
        field = super().field_for(column)
        if isinstance(column.cell, cells.Colour):
            field.widget = ColourInput(swatch(self.data.get(column.key, ""), self.slug, colours_of(self.catalogue)))
        if isinstance(field.widget, IconPicker):
            self._set_up_icon_picker(field.widget)
        if column.key in _PLACEHOLDERS:
            field.widget.attrs["placeholder"] = _(_PLACEHOLDERS[column.key])
        elif (self.kind, column.key) == ("buffs", "turns"):
            field.widget.attrs["placeholder"] = _("no limit")
        return field

    def _set_up_icon_picker(self, picker: IconPicker) -> None:
        kind = self.kind or ""
        picker.first_group = _ICON_GROUPS[kind]
        picker.automatic = default_icon(kind, self.slug or slugify(self.data.get("name", "")))
        if kind == "types":
            picker.colour = swatch(self.data.get("color", ""), self.slug, colours_of(self.catalogue))
        elif kind == "heroes":
            picker.colour = colours_of(self.catalogue).get(self.data["type"], "")

    def options_for(self, column: Column) -> Options:
        if column.key == "type":
            return [("", _("Choose…")), *entry_options(self.catalogue, "types"), (_NEW_TYPE, _("A new type…"))]
        if isinstance(column.cell, cells.Choice):
            blank = _(_IF_EMPTY[column.key]) if column.key in _IF_EMPTY else _("Choose…")
            return column.cell.options() if column.key in _FIRST_VALUES else [("", blank), *column.cell.options()]
        return PRIORITIES if column.key == "priority" else ()

    def chips_for(self, label: str, kind: Any) -> Chips:
        entries = self.catalogue.entries(kind)

        def label_of(slug: str) -> str:
            return name_of(entries[slug]) if slug in entries else _("nobody") if slug == NOBODY else slug

        return Chips(label, listed_options(self.catalogue, kind), label_of, picker_kind="" if kind == "types" else kind)

    def value_of(self, column: Column) -> Any:
        value = super().value_of(column)
        if column.key == "type" and "type.new" in self.fields:
            name = self.cleaned_data["type.new"]
            slug = name and self.catalogue.indexes["types"].find_name(name)
            self.new_type = None if slug else name
            return slug or name
        if column.key == "only_for.types" and value:
            return [slug for slug in value if slug != NOBODY]
        return value

    def check_entry(self, given: JsonDict) -> JsonDict | None:
        if LEARNERS in self.columns:
            self.learners = given.pop(LEARNERS.key, [])
        for key in self._hidden_columns():
            given.pop(key, None)
        if self._effects is not None:
            self._warn_of_dead_effects(self._effects, given)
        return super().check_entry(given)

    def _warn_of_dead_effects(self, rows: EffectFormSet, given: JsonDict) -> None:
        effects = [row.effect for row in rows]
        if not effects or None in effects:
            return
        figures: Skill | Buff | None = None
        if self.kind == "buffs" and not self.has_error("turns"):
            figures = Buff.model_construct(slug="", name="", turns=given.get("turns"))
        elif self.kind == "skills" and not any(map(self.has_error, _SKILL_FIGURES)):
            with suppress(ValidationError):  # the entry's own check says what is wrong
                skill = {key: given[key] for key in _SKILL_FIGURES if key in given}
                figures = Skill.model_validate(skill, context=self.lookup())
        may_arrive_late = arrives_during_attacks(self.catalogue, rows.kind, self.slug)
        for place, reason in dead_effects(effects, figures, may_arrive_late).items():
            rows[place].warning = reason

    def warnings(self) -> list[str]:
        message = _("Effect %(number)s does nothing. %(reason)s")
        rows = enumerate(self._effects.forms if self._effects is not None else (), 1)
        dead = [message % {"number": number, "reason": row.warning} for number, row in rows if row.warning]
        return [*dead, *super().warnings()]

    def lookup(self) -> Lookup:
        return _WithNewType(self.catalogue if self._effects is None else self._effects.buffs.catalogue, self.new_type)

    def field_at(self, column: Column, fault: Fault) -> str:
        return "type.new" if column.key == "type" and "type.new" in self.fields else super().field_at(column, fault)

    def save(self, base: Catalogue, origin: Publication.Origin, overrules: str = "") -> JsonDict | None:
        try:
            return super().save(base, origin, overrules)
        except InvalidInput as error:
            if not self.new_type or all(fault.path[:1] != ("types",) for fault in error.faults):
                raise
            self.add_faults(replace(fault, path=("type",)) for fault in error.faults)
            return None

    def publish_document(self, document: JsonDict, base: Catalogue, origin: Publication.Origin) -> None:
        """Raises `BreaksSets`, unless the form's `repairs` field agrees to just those repairs."""
        candidate = repaired(document, self.catalogue, base)
        is_brought_back = self.kind == "heroes" and self.slug not in self.catalogue.heroes
        lines = repairs(base if is_brought_back else self.catalogue, candidate.catalogue)
        if lines and (question := BreaksSets(lines)).code != self.data.get("repairs"):
            raise question
        revise(self.catalogue, candidate, origin)
        self.repairs = [*self.repairs, *lines]

    def write(self, document: JsonDict, kind: str, entry: JsonDict, base: Catalogue) -> None:
        current, slug = self.catalogue, self.slug
        theirs = self.entry_in(current, kind, slug)
        if entry == theirs:  # putting back one of the 30 usual traits would make the pack list them all
            entry["slug"] = slug
        else:
            if self.new_type:
                put_entry(document, "types", new_type := {"name": self.new_type})
                entry["type"] = new_type["slug"]
            for buff in self._effects.buffs.new if self._effects is not None else ():
                put_entry(document, "buffs", buff.model_dump(mode="json", exclude_defaults=True))
            if kind == "types" and slug in current.types:
                entry["takes"] = current.types[slug].takes
            if kind == "heroes" and (hero := current.heroes.get(slug or "") or base.heroes.get(slug or "")):
                entry["sets"] = hero.model_dump(mode="json", exclude_defaults=True).get("sets", [])
            super().write(document, kind, entry, base)
            if kind == "heroes" and not slug and (original := current.heroes.get(self.data.get("like", ""))):
                self.repairs = copy_sets(original, entry, current)
            if kind == "types" and slug and not theirs:
                _restore_matchups(document, slug, base)
        if self.cleaned_data.get(_FOR_ALL):
            others = self._heroes_sharing_passive(base)
            for hero in document["heroes"]:
                if hero["slug"] in others:
                    hero["passive"] = entry["passive"]
        if self.learners is not None:
            before = set(_learners(base, slug) if theirs else ())  # deleting it made its learners forget it
            now, mine = set(_learners(current, slug)), set(self.learners)
            set_learners(document, entry["slug"], (now | (mine - before)) - (before - mine))

    def already_added(self, current: Catalogue) -> JsonDict | None:
        if self.is_valid() and self.entry and self.new_type:
            self.entry["type"] = current.indexes["types"].find_name(self.new_type)
        added = super().already_added(current)
        if added and self.learners is not None and set(_learners(current, added["slug"])) != set(self.learners):
            return None
        return added

    def arrange(self, columns: list[Column]) -> Iterator[Any]:
        for column in columns:
            if column.key not in self._hidden_columns():
                yield self.shown_for(column)
            if column.key == "type" and "type.new" in self.fields:
                yield self["type.new"]
        if _FOR_ALL in self.fields:
            yield self[_FOR_ALL]

    def folded_fields(self) -> list[forms.BoundField]:
        return [field for field in super().folded_fields() if field.name not in self._hidden_columns()]

    def opens_folded_fields(self) -> bool:
        recipe = self._effects.added_recipe if self._effects is not None else None
        is_filled_in = recipe is not None and any(map(recipe.fields.get, self.folded_columns))
        return is_filled_in or super().opens_folded_fields()

    def _hidden_columns(self) -> tuple[str, ...]:
        """An effect skill deals no damage, so the editor removes those fields, and forgets what they held."""
        return ("power", "damage", "power_scales_with") if self.data.get("category") == "effect" else ()


class _WithNewType(Lookup):
    def __init__(self, catalogue: Catalogue, new_type: str | None) -> None:
        super().__init__(catalogue.indexes)
        self._new_type = new_type

    def slug(self, kind: str, text: str) -> str | Fault:
        return text if (kind, text) == ("types", self._new_type) else super().slug(kind, text)


def _learners(catalogue: Catalogue, skill: str | None) -> list[str]:
    return [hero.slug for hero in catalogue.heroes.values() if skill in hero.skills]


def swatch(typed: str, slug: str | None, colours: dict[str, str]) -> str:
    """The typed colour, or else the one that the entry would be given, in the six digits that a picker needs."""
    if re.fullmatch("#([0-9a-fA-F]{3}){1,2}", typed):
        return six_digits(typed)
    earlier = takewhile(lambda pair: pair[0] != slug, colours.items())
    return next_colour([colour for _slug, colour in earlier], slug or "")


def _restore_matchups(document: JsonDict, slug: str, base: Catalogue) -> None:
    """Put back the chart's row and column of a type that was deleted since `base`."""
    rows = {row["slug"]: row for row in document["types"] if row["slug"] in base.types}
    for other in rows:
        for defender, attacker in ((slug, other), (other, slug)):
            rows[defender].setdefault("takes", {})[attacker] = base.types[defender].takes.get(attacker, 1)
