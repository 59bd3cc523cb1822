"""The fields of an entry's form, and the formset for a list such as its effects."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from core.faults import Fault, InvalidInput
from core.forms import Checkbox, NumberInput, Options, Select, SiteForm, validation_error
from core.schemas import JsonDict
from packs.cells import Cell, Integer

FormData = dict[str, str]


class CellField(forms.Field):
    """It reads its text as a spreadsheet's cell is read. The pack's schema then checks the value."""

    def __init__(self, label: str, cell: Cell, widget: forms.Widget | None = None, css_class: str = "") -> None:
        super().__init__(
            label=label, required=False, widget=widget or (NumberInput() if isinstance(cell, Integer) else None)
        )
        self.cell, self.css_class = cell, css_class

    def to_python(self, value: Any) -> Any:
        text = (value or "").replace("\r\n", "\n").strip()
        try:
            return None if self.cell.is_blank(text) else self.cell.read(text)
        except InvalidInput as error:
            raise validation_error(error.faults[0]) from None


class MenuField(CellField):
    def __init__(self, label: str, options: Options, css_class: str = "") -> None:
        super().__init__(label, Cell(), Select(choices=options), css_class)


class WidgetField(forms.Field):
    """For a widget that gives a flag or a list. False and an empty list are `None`, which a pack leaves out."""

    def __init__(self, label: str, widget: forms.Widget | None = None, css_class: str = "") -> None:
        super().__init__(label=label, required=False, widget=widget or Checkbox())
        self.css_class = css_class

    def to_python(self, value: Any) -> Any:
        return value or None


class RowForm(SiteForm):
    """One item of a list. Its action, in its own field `do`, decides which other fields it has."""

    item: JsonDict  # set by `clean`
    sentence = ""  # what it does, once it is valid
    is_changing = False  # this request has added the row, or changed which fields it has

    @property
    def is_open(self) -> bool:
        """A row is folded to its sentence, unless its author is at work on it."""
        return self.is_changing or bool(self.errors) or not self.sentence

    @property
    def action(self) -> str:
        return str(self.data[self.add_prefix("do")])


class RowFormSet(forms.BaseFormSet):  # type: ignore[type-arg]
    """A list whose rows are added by a menu, and moved up or removed by buttons.

    A pressed button sends a command as the field `do`: `raise ROW`, `remove ROW`, `clear CONDITION` in an effect, or
    `drop FIELD VALUE` on a chip. The command is applied to the data before the forms are bound.
    A subclass sets `form` and `max_num`.
    """

    prefix: str
    template_name = "forms/rows.html"
    added = ""  # the choice that this request has added
    row_class, is_ordered = "", True
    add_menu: forms.BoundField  # a field of the entry's form, which sets it
    # `formset_factory` would set these.
    extra = min_num = 0
    can_order = can_delete = validate_min = validate_max = False
    absolute_max = 100

    def __init__(self, data: Mapping[str, str], prefix: str) -> None:
        self.prefix, self.pressed, self.renderer = prefix, data.get("do", ""), None
        self._changing: list[FormData] = []
        rows = self._rows_after_change(data)
        self._changing_places = {place for place, row in enumerate(rows) if any(row is each for each in self._changing)}
        counts = dict.fromkeys((f"{prefix}-TOTAL_FORMS", f"{prefix}-INITIAL_FORMS"), str(len(rows)))
        self.row_data = rows_as_data(prefix, rows)
        super().__init__(self.row_data | counts | {"do": self.pressed}, prefix=prefix, form_kwargs={"formset": self})

    def actions(self) -> Options:
        """The choices of a row's `do` field."""
        raise NotImplementedError

    def add_options(self) -> Options:
        raise NotImplementedError

    def new_rows(self, choice: str) -> list[FormData]:
        """The rows that a choice of the add menu brings."""
        raise NotImplementedError

    def complete_row(self, row: FormData, name: str) -> FormData:
        """Fill in defaults for the fields that the row's action needs."""
        raise NotImplementedError

    def added_choice(self, data: Mapping[str, str]) -> str:
        return data.get(self.add_prefix("add"), "")

    def add_fault(self, fault: Fault) -> None:
        """Show a fault of the whole list beside the add menu, unless the list already shows an error."""
        if self.is_valid() and not self.add_menu.errors:
            self.add_menu.form.add_error(self.add_menu.name, validation_error(fault))

    def add_prefix(self, index: int | str) -> str:
        return f"{self.prefix}.{index}"

    def _construct_form(self, index: int, **options: Any) -> RowForm:
        form: RowForm = super()._construct_form(index, **options)  # type: ignore[misc]
        form.is_changing = index in self._changing_places
        return form

    def as_field_group(self) -> str:
        return self.render()

    @property
    def id(self) -> str:
        return self.prefix.replace(".", "-")

    @property
    def is_full(self) -> bool:
        return len(self.forms) >= self.max_num

    def items(self) -> list[JsonDict]:
        self.is_valid()
        return [form.item for form in self]

    def _rows_after_change(self, data: Mapping[str, str]) -> list[FormData]:
        rows: list[FormData] = []
        for name in map(self.add_prefix, range(self.max_num)):
            row = {key.removeprefix(f"{name}."): value for key, value in data.items() if key.startswith(f"{name}.")}
            if row.get("do") in dict(self.actions()) and self.pressed != f"remove {name}":
                place = len(rows) - 1 if rows and self.pressed == f"raise {name}" else len(rows)
                rows.insert(place, self.complete_row(row, name))
                has_new_action = row.get("was", row["do"]) != row["do"]
                if has_new_action or row.get("if.add") or f" {name}." in self.pressed:
                    self._changing.append(rows[place])
        choice = self.added_choice(data)
        added = [self.complete_row(row, "") for row in self.new_rows(choice)] if choice else []
        if len(rows) + len(added) > self.max_num:
            return rows
        self.added = choice
        self._changing += added
        return rows + added


def rows_as_data(prefix: str, rows: Sequence[FormData]) -> FormData:
    return {f"{prefix}.{index}.{key}": value for index, row in enumerate(rows) for key, value in row.items()}
