"""A card, a die or a skirmish pack's settings as a form."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any, ClassVar

from django import forms
from django.template.loader import render_to_string
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.faults import Fault
from core.forms import Checkboxes, NumberInput, Options
from core.wording.names import capitalized
from packs import cells
from packs.columns import DESCRIPTION, Column
from packs.forms.entry import EntryForm, entry_options
from packs.forms.fields import CellField, FormData, WidgetField
from packs.forms.icons import IconPicker
from rules.forms.entry import ColourInput, swatch
from skirmish.icons import NEUTRAL_COLOUR, default_icon
from skirmish.packs import phrases
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.packs.cells import Rating
from skirmish.packs.columns import SKIRMISH_LAYOUT
from skirmish.roster.list_forms import BonusFormSet, CardFormSet, FaceFormSet, SpecialFormSet, list_as_data

_FORMSETS: dict[type[cells.Cell], type[CardFormSet]] = {
    phrases.BonusesCell: BonusFormSet,
    phrases.SpecialsCell: SpecialFormSet,
    phrases.FacesCell: FaceFormSet,
}
_NOTES = {
    "skills": gettext_noop(
        "The attribute that each class of weapon is tested on. With none, the unit cannot use that class."
    ),
    "armor": gettext_noop("Type X for immunity."),
    "strong_armor": gettext_noop("A card’s 3+1 is an armor of 3 and a strong armor of 1."),
}
_ICON_GROUPS = {"units": "people", "weapons": "weapons", "armors": "gear", "power_armors": "gear", "leaders": "signs"}
_NOT_IN_MELEE = ("short.range", "long.", "scatter", "mine")


@dataclass
class FieldGroup:
    id: str
    label: str
    note: str
    fields: list[Any]
    is_folded: bool
    is_open: bool

    def as_field_group(self) -> str:
        return render_to_string("forms/group.html", {"group": self})


class RatingField(CellField):
    """An armor figure: the 3 of 3+1, or X. The form gives the 1 to the strong armor."""

    def __init__(self, label: str) -> None:
        super().__init__(label, Rating(), NumberInput(inputmode="text"))

    def to_python(self, value: Any) -> Any:
        return super().to_python(Rating().split((value or "").strip())[0])


class CardForm(EntryForm[SkirmishCatalogue]):
    layout = SKIRMISH_LAYOUT
    new_titles: ClassVar = {
        "units": gettext_noop("New unit"),
        "weapons": gettext_noop("New weapon"),
        "armors": gettext_noop("New armor"),
        "power_armors": gettext_noop("New power armor"),
        "mods": gettext_noop("New mod"),
        "items": gettext_noop("New item"),
        "leaders": gettext_noop("New leader card"),
        "factions": gettext_noop("New faction"),
    }

    def column_data(self, column: Column, value: Any) -> FormData:
        if isinstance(column.cell, cells.Lines):
            return list_as_data(column.key, value or ())
        if isinstance(column.cell, cells.Choices):
            return {f"{column.key}.{each}": "1" for each in value or ()}
        return super().column_data(column, (column.default or None) if value is None else value)

    def add_column_fields(self, column: Column) -> None:
        if formset := _FORMSETS.get(type(column.cell)):
            holder = self.slug if self.kind == "dice" else self.kind
            self.add_formset(column, formset(self.data, column.key, holder or ""))
        else:
            super().add_column_fields(column)

    def field_for(self, column: Column) -> forms.Field:
        label, cell = _(column.label), column.cell
        if isinstance(cell, cells.Choices):
            return WidgetField(label, Checkboxes(_capitalized(cell.one.options())))
        if isinstance(cell, Rating):
            return RatingField(label)
        field = WidgetField(label) if cell is cells.FLAG else super().field_for(column)
        if isinstance(cell, cells.Colour):
            field.widget = ColourInput(self._colour())
        if isinstance(picker := field.widget, IconPicker):
            kind = self.kind or ""
            picker.first_group, picker.colour = _ICON_GROUPS.get(kind, "objects"), self._colour()
            picker.automatic = default_icon(
                kind, {**self.data, "slug": self.slug or slugify(self.data.get("name", ""))}
            )
        return field

    def _colour(self) -> str:
        """Return the colour behind the card's icon, as the form stands."""
        if self.kind == "factions":
            return swatch(self.data.get("color", ""), self.slug, self.catalogue.colours)
        return self.catalogue.colours.get(self.data.get("faction", ""), NEUTRAL_COLOUR)

    def options_for(self, column: Column) -> Options:
        cell = column.cell
        if isinstance(cell, cells.Reference):
            blank = _("Neutral") if self.kind == "units" else _("No faction")
            return [("", blank), *entry_options(self.catalogue, cell.kind)]
        if not isinstance(cell, cells.Choice):
            return ()
        if column.default is not None:
            return _capitalized(cell.options())
        blank = _("The weapon’s") if column.key == "critical.damage_type" else "–"
        return [("", _("Choose…") if column.is_required else blank), *_capitalized(cell.options())]

    def value_of(self, column: Column) -> Any:
        """A strong armor comes from its own field, or from the 1 of an armor typed as 3+1."""
        value = super().value_of(column)
        if "strong_armor." not in column.key:
            return value
        armor = column.key.replace("strong_armor.", "armor.")
        typed = self.data.get(armor, "").strip()
        if not (strong := Rating().split(typed)[1]):
            return value
        if value not in (None, int(strong)):
            self.add_fault(armor, Fault("form_strong_armor", details={"given": typed}))
        return int(strong)

    def arrange(self, columns: list[Column]) -> Iterator[Any]:
        for label, members in groupby(filter(self._is_shown, columns), lambda column: column.group):
            together = list(members)
            yield from [self._group(label, together)] if label else self._in_order(together)

    def _in_order(self, columns: list[Column]) -> list[Any]:
        """Short fields first, then boxes to tick, then all that takes the whole width."""

        def rank(column: Column) -> int:
            is_wide = column.cell.is_list or isinstance(column.cell, cells.Unmodelled) or column is DESCRIPTION
            return 2 if is_wide else column.cell is cells.FLAG

        return [self.shown_for(column) for column in sorted(columns, key=rank)]

    def _group(self, label: str, columns: list[Column]) -> FieldGroup:
        key = columns[0].key
        part = key.rpartition(".")[0] if "other_damage." in key else key.partition(".")[0]
        is_folded = part.endswith(("critical", "other_damage"))
        return FieldGroup(
            id=(part if is_folded else key).replace(".", "-"),
            label=_("In melee") if part == "short" and self.data.get("skill") == "melee" else _(label),
            note=_(_NOTES[part]) if part in _NOTES else "",
            fields=self._in_order(columns),
            is_folded=is_folded,
            is_open=any(value for name, value in self.data.items() if name.startswith(f"{part}.")),
        )

    def _is_shown(self, column: Column) -> bool:
        """A field that does not apply stays while it holds something, so that nothing is dropped unseen."""
        if self.data.get(column.key) or self.has_error(column.key):
            return True
        if column.key == "reactions":
            return self.data.get("kind") == "turret"
        return not (self.data.get("skill") == "melee" and column.key.startswith(_NOT_IN_MELEE))


def _capitalized(options: Options) -> Options:
    return [(value, capitalized(label)) for value, label in options]
