"""A card's lists as formsets: bonuses, special effects and a die's faces, with fields such as `faces.2.count`."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext as _
from pydantic import ValidationError

from core.faults import Fault
from core.forms import Checkboxes, Options, Select
from core.schemas import JsonDict, Schema
from core.wording.names import capitalized
from packs.cells import Integer
from packs.forms.fields import CellField, FormData, MenuField, RowForm, RowFormSet, WidgetField, rows_as_data
from skirmish.engine.effects import BONUS_FIELDS, MAX_EFFECTS, SPECIAL_FIELDS, Bonus, Special
from skirmish.engine.entries import FACE_FIELDS, FACE_ICONS, Face
from skirmish.roster import menus
from skirmish.wording.effects import bonus_text, face_text, special_text


def list_as_data(key: str, items: Sequence[JsonDict]) -> FormData:
    return rows_as_data(key, [_as_row(item) for item in items])


def _as_row(item: JsonDict) -> FormData:
    row = {"do": "face"}  # a face has no action of its own
    for name, value in item.items():
        if isinstance(value, list):
            row |= {f"{name}.{each}": "1" for each in value}
        else:
            row[name] = "1" if value is True else str(value)
    return row


class CardRowForm(RowForm):
    def __init__(self, formset: "CardFormSet", **options: Any) -> None:
        super().__init__(**options)
        self._formset = formset
        self.fields["do"] = MenuField(_("What it does"), formset.actions(), "wide")
        self.fields |= {name: self._field(name) for name in formset.field_names(self.action)}
        if formset.holder == "factions" and self.data.get(self.add_prefix("reach")) == "bearer":
            del self.fields["reach"]  # a faction's rule reaches all its models

    def clean(self) -> None:
        schema = self._formset.schema
        values = self.cleaned_data.items()
        self.item = {name: value for name, value in values if value is not None and name in schema.model_fields}
        if "minus" in self.item:
            self.item["minus"] = abs(self.item["minus"])  # the die itself says −2
        with suppress(ValidationError):  # the entry's own check reports it
            self.sentence = "" if self.errors else capitalized(self._formset.describe(schema.model_validate(self.item)))

    def _field(self, name: str) -> forms.Field:
        label, options = _(menus.FIELD_LABELS[name]), self._formset.options(name)
        if name in menus.TICKED:
            return WidgetField(label, Checkboxes(options))
        if name in menus.FLAGS:
            return WidgetField(label)
        if name == "by":
            return CellField(label, Integer(), Select(choices=options))
        return MenuField(label, options) if options else CellField(label, Integer())


class CardFormSet(RowFormSet):
    """`holder` is the kind of the entry, or the slug of a die."""

    form, max_num, row_class = CardRowForm, MAX_EFFECTS, "card-fields"
    schema: ClassVar[type[Schema]]
    action_labels: ClassVar[Mapping[str, str]]  # not yet translated

    def __init__(self, data: Mapping[str, str], prefix: str, holder: str) -> None:
        self.holder = holder
        super().__init__(data, prefix)

    def field_names(self, action: str) -> Sequence[str]:
        raise NotImplementedError

    def describe(self, item: Any) -> str:
        raise NotImplementedError

    def options(self, name: str) -> Options:
        return menus.options(name)

    def actions(self) -> Options:
        return [(action, _(label)) for action, label in self.action_labels.items()]

    def add_options(self) -> Options:
        return [("", _("Add…")), *self.actions()]

    def new_rows(self, choice: str) -> list[FormData]:
        return [{"do": choice}] if choice in self.action_labels else []

    def complete_row(self, row: FormData, name: str) -> FormData:
        first = {field: options[0][0] for field in self.field_names(row["do"]) if (options := self.options(field))}
        return first | menus.FIRST_VALUES | row

    def add_fault(self, fault: Fault) -> None:
        index, name = (*fault.path, None, None)[:2]
        if isinstance(index, int):
            self[index].add_fault(name if name in self[index].fields else "do", fault)
        else:
            super().add_fault(fault)


class BonusFormSet(CardFormSet):
    schema, action_labels = Bonus, menus.BONUSES

    def field_names(self, action: str) -> Sequence[str]:
        needed, allowed = BONUS_FIELDS[action]
        return (*needed, *allowed, "reach")

    def describe(self, item: Bonus) -> str:
        return bonus_text(item, with_reach=self.holder != "factions")


class SpecialFormSet(CardFormSet):
    schema, action_labels = Special, menus.SPECIALS

    def field_names(self, action: str) -> Sequence[str]:
        return (*SPECIAL_FIELDS[action][0], "bottles", "stars", "blasts")

    def options(self, name: str) -> Options:
        return [option for option in menus.options(name) if name != "by" or int(option[0]) > 0]

    def describe(self, item: Special) -> str:
        return special_text(item)


class FaceFormSet(CardFormSet):
    schema, action_labels, max_num = Face, {"face": ""}, 20
    template_name, row_class, is_ordered = "skirmish/roster/faces.html", "card-fields face", False

    def field_names(self, action: str) -> Sequence[str]:
        return ("count", *FACE_FIELDS.get(self.holder, FACE_ICONS))

    def describe(self, item: Face) -> str:
        return f"{face_text(item)} (×{item.count})"

    def face_count(self) -> int:
        return sum(item.get("count", 1) for item in self.items())
