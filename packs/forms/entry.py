"""An entry, or the pack's own settings, as a form. Its fields are the columns of a spreadsheet's row."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Generic

from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from pydantic import ValidationError

from core.entry import MayBeUnmodelled
from core.faults import Fault, faults_of
from core.forms import Checkbox, Chips, Options, Select, SiteForm
from core.schemas import JsonDict
from core.wording.names import name_of
from packs import cells
from packs.canonical import pack_as_dict
from packs.catalogue import AnyCatalogue, C
from packs.changes import merge_fields
from packs.columns import ICON, Column, Layout
from packs.descriptions import described_part
from packs.edits import empty_pack, plain_name, put_entry
from packs.forms.fields import CellField, FormData, MenuField, RowFormSet, WidgetField
from packs.forms.icons import IconPicker
from packs.models import Publication
from packs.names import Lookup
from packs.revise import Conflict, revise


class EntryForm(SiteForm, Generic[C]):
    """Each game has a subclass. A `kind` of `None` stands for the pack's own settings.

    `values` is the entry as it was when the form was opened. With no `data`, the form is bound to those values, since
    the page shows what each effect does from the start.
    """

    layout: ClassVar[Layout]
    new_titles: ClassVar[Mapping[str, str]]  # by kind, not yet translated
    folded_columns: ClassVar[tuple[str, ...]] = ()  # shown under "More"
    fixed_language: ClassVar[str] = ""
    data: FormData
    repairs: Sequence[str] = ()  # what saving has had to change in other entries, in words
    is_searching = False  # whether a search box of the form holds text

    def __init__(
        self, catalogue: C, kind: str | None, slug: str | None, values: JsonDict, data: Mapping[str, str] | None = None
    ) -> None:
        self.catalogue, self.kind, self.slug = catalogue, kind, slug
        # The language of the names and descriptions in the main fields. The page sends back the one that it was given.
        language = self.fixed_language or (get_language() if data is None else data.get("language"))
        self.language = "fr" if language == "fr" else "en"
        self.columns = self.columns_of(kind)
        self.formsets: dict[str, RowFormSet] = {}  # by column
        self.entry: JsonDict | None = None  # set by `clean`: in normal form, and with no slug
        self._described: MayBeUnmodelled | None = None  # the entry or its passive, if it has words and no effects
        self._stored = described_part(catalogue.entries(kind).get(slug or "")) if kind else None
        self._part: MayBeUnmodelled | None = None  # the same as `_stored`, as the form has it once it can be read
        super().__init__(self.as_data(values) if data is None else self._without_deleted(dict(data), values))
        for column in self.columns:
            self.add_column_fields(column)

    @classmethod
    def columns_of(cls, kind: str | None) -> tuple[Column, ...]:
        return cls.layout.columns[kind] if kind else cls.layout.own_columns

    @classmethod
    def entry_in(cls, catalogue: AnyCatalogue, kind: str | None, slug: str | None) -> JsonDict:
        """The fields of a stored entry that the form edits. Empty if the pack lacks the entry."""
        found = catalogue.entries(kind).get(slug or "") if kind else catalogue.pack
        return cls._dump(kind, found) if found else {}

    @classmethod
    def stored_values(cls, catalogue: C, kind: str | None, slug: str | None) -> JsonDict:
        """All that the form shows of a stored entry, which may include what other entries say of it."""
        return cls.entry_in(catalogue, kind, slug)

    @classmethod
    def custom_values(cls, text: str | None, kind: str | None) -> JsonDict:
        """The values of a custom entry that the calculator sends as JSON."""
        return {}

    # From values to form data

    def as_data(self, values: JsonDict) -> FormData:
        data: FormData = {}
        for column in self.columns:
            data |= self.column_data(column, column.get(values))
        return data

    def column_data(self, column: Column, value: Any) -> FormData:
        key, cell = column.key, column.cell
        if value is None:
            return {key: ""}
        if isinstance(value, dict):
            return {key: value[self.language], f"{key}.other": value[self._other_language]}
        if isinstance(cell, cells.References):
            return {key: " ".join(value)}
        if isinstance(cell, cells.Choice | cells.Reference):
            return {key: str(int(value)) if isinstance(value, bool) else value}
        return {key: str(cell.write(value, self.catalogue))}

    def _without_deleted(self, data: FormData, values: JsonDict) -> FormData:
        """Drop the entries that this one listed and that have left the pack since: they are no fault of the form's."""
        for column in self.columns:
            if isinstance(column.cell, cells.References) and column.key in data:
                gone = set(column.get(values) or ()).difference(self.catalogue.entries(column.cell.kind))
                data[column.key] = " ".join(slug for slug in data[column.key].split(" ") if slug not in gone)
        return data

    # Fields

    def add_column_fields(self, column: Column) -> None:
        self.fields[column.key] = self.field_for(column)
        if isinstance(column.cell, cells.Words):
            other = self.fields[f"{column.key}.other"] = self.field_for(column)
            label = _("%(field)s, in English") if self.language == "fr" else _("%(field)s, in French")
            other.label = label % {"field": _(column.label)}
            other.widget.attrs.pop("placeholder", None)

    def add_formset(self, column: Column, formset: RowFormSet) -> None:
        name, prefix = formset.add_prefix("add"), formset.add_prefix("")
        self.data = {key: value for key, value in self.data.items() if not key.startswith(prefix)} | formset.row_data
        self.fields[name] = MenuField(_(column.label), formset.add_options())
        self.formsets[column.key], formset.add_menu = formset, self[name]

    def field_for(self, column: Column) -> forms.Field:
        label, cell = _(column.label), column.cell
        if isinstance(cell, cells.References):
            return WidgetField(label, self.chips_for(label, cell.kind))
        if isinstance(cell, cells.Unmodelled):
            answers = [("", "—"), ("1", _("Yes")), ("0", _("Not a rule"))]
            return forms.NullBooleanField(label=label, required=False, widget=Select(choices=answers))
        if column is ICON:
            picker = IconPicker(column.key, self.data)
            self.is_searching |= bool(picker.search)
            return CellField(label, cell, picker)
        if options := self.options_for(column):
            is_number = isinstance(cell, cells.Integer)
            return CellField(label, cell if is_number else cells.Cell(), Select(choices=options))
        if isinstance(cell, cells.Words) and cell.is_prose:
            return CellField(label, cell, forms.Textarea({"rows": 2}), "wide")
        return CellField(label, cell)

    def options_for(self, column: Column) -> Options:
        """The choices of a column that is a menu. Empty for one that is typed."""
        raise NotImplementedError

    def chips_for(self, label: str, kind: str) -> Chips:
        options = entry_options(self.catalogue, kind)
        names = dict(options)
        return Chips(label, options, lambda slug: names.get(slug, slug))

    # Validation

    def clean(self) -> None:
        given: JsonDict = {}
        for column in self.columns:
            column.set(given, self.value_of(column))
        self.entry = self.check_entry(given)

    def value_of(self, column: Column) -> Any:
        if (formset := self.formsets.get(column.key)) is not None:
            return formset.items() or None
        value, other = self.cleaned_data.get(column.key), self.cleaned_data.get(f"{column.key}.other")
        return {self.language: value, self._other_language: other} if value and other else other or value

    def check_entry(self, given: JsonDict) -> JsonDict | None:
        catalogue, kind = self.catalogue, self.kind
        if kind:
            self.layout.complete(kind, given)
            self._check_names(kind, given.get("name"))
        body = given | {"slug": self.slug or "new"} if kind else empty_pack(None, catalogue.game) | given
        try:
            checked = (catalogue.kinds[kind] if kind else catalogue.schema).model_validate(body, context=self.lookup())
        except ValidationError as error:
            self.add_faults(faults_of(error))
            return None
        self._part = part = described_part(checked)
        if part and part.is_only_described:
            self._described = part
            self._ask_about_description(part)
        return None if self.errors or self.fields_in_error() else self._dump(kind, checked)

    def lookup(self) -> Lookup:
        return Lookup(self.catalogue.indexes)

    def add_faults(self, faults: Iterable[Fault]) -> None:
        """Show each fault beside the field that its path, within the entry, leads to."""
        for fault in faults:
            dotted = f"{fault.dotted_path}."
            around = (column for column in self.columns if dotted.startswith(f"{column.key}."))
            within = [column for column in self.columns if column.group and column.key.startswith(dotted)]
            filled = (column for column in within if self.data.get(column.key))
            column = next(iter([*around, *filled, *within, self.columns[0]]))
            if (formset := self.formsets.get(column.key)) is not None:
                formset.add_fault(replace(fault, path=fault.path[column.key.count(".") + 1 :]))
            else:
                self.add_fault(self.field_at(column, fault), fault)

    def field_at(self, column: Column, fault: Fault) -> str:
        return f"{column.key}.other" if fault.path[-1:] == (self._other_language,) else column.key

    def fields_in_error(self) -> list[forms.BoundField]:
        rows = (row for formset in self.formsets.values() for row in formset)
        return [form[name] for form in (self, *rows) for name in form.errors if name in form.fields]

    def hide_missing_errors(self) -> None:
        """A field that is not filled in yet is no error until the form is saved."""
        for name in [name for name in self.errors if self.has_error(name, "missing")]:
            del self.errors[name]

    def _check_names(self, kind: str, name: Any) -> None:
        for language, text in name.items() if isinstance(name, dict) else [(self.language, name)] * bool(name):
            slug = self.catalogue.indexes[kind].find_name(text)
            if slug and slug != self.slug:
                details = {"given": text, "other": name_of(self.catalogue.entries(kind)[slug])}
                self.add_faults([Fault("name_clash", ("name", language), details)])

    def _ask_about_description(self, part: MayBeUnmodelled) -> None:
        """An attack does something without effects, so only its author can tell if a new description is a rule."""
        was = self.catalogue.entries(self.kind or "").get(self.slug or "")
        if part.has_figures and part.unmodelled is None and not (was and was.description == part.description):
            self.add_error("unmodelled", forms.ValidationError(_("Say whether the description is a rule."), "missing"))

    # Saving

    def save(self, base: C, origin: Publication.Origin, overrules: str = "") -> JsonDict | None:
        """Publish the entry, merged with any other edit of it since `base`. Return `None` if the form has errors.

        Raises `InvalidInput`, or a `Conflict` unless `overrules` is the current revision.
        """
        current, kind, slug = self.catalogue, self.kind, self.slug
        if not self.is_valid() or self.entry is None:
            return None
        before, theirs = self.entry_in(base, kind, slug), self.entry_in(current, kind, slug)
        path = (kind or "", slug or "")
        entry, conflicts = merge_fields(path, before, self.entry, theirs) if theirs else (self.entry, [])
        if (conflicts or (before and not theirs)) and overrules != current.revision:
            raise Conflict(current)
        document = pack_as_dict(current.pack)
        if kind is None:
            document = {key: value for key, value in document.items() if key not in theirs} | entry
        else:
            self.write(document, kind, entry, base)
        self.publish_document(document, base, origin)
        return entry

    def publish_document(self, document: JsonDict, base: C, origin: Publication.Origin) -> None:
        revise(self.catalogue, document, origin)

    def write(self, document: JsonDict, kind: str, entry: JsonDict, base: C) -> None:
        """Put the entry into the current revision's document."""
        entry["slug"] = self.slug
        put_entry(document, kind, entry)

    def already_added(self, current: C) -> JsonDict | None:
        """The entry that this very form has added, if the form is being sent a second time."""
        if not self.is_valid() or self.entry is None or self.kind is None:
            return None
        slug = current.indexes[self.kind].find_name(plain_name(self.entry["name"]))
        return self.entry | {"slug": slug} if self.entry_in(current, self.kind, slug) == self.entry else None

    # The editor's page

    def main_fields(self) -> Iterable[Any]:
        """Return what the page shows, in order. Each item has an `as_field_group` method.

        Call it once the form is validated, since the outcome decides the widget that asks about the description.
        """
        columns = [column for column in self.columns if column.key not in self.folded_columns]
        if ICON in columns:  # it stands beside the name
            columns.insert(1, columns.pop(columns.index(ICON)))
        for column in list(columns):
            if isinstance(column.cell, cells.Unmodelled):  # it asks about the description, and so follows it
                columns.remove(column)
                description = column.key.replace("unmodelled", "description")
                columns.insert([each.key for each in columns].index(description) + 1, column)
                self._word_unmodelled_field(column.key)
        return self.arrange(columns)

    def folded_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in self.folded_columns or field.name.endswith(".other")]

    def opens_folded_fields(self) -> bool:
        return any(field.errors for field in self.folded_fields())

    def warnings(self) -> list[str]:
        """What looks like a mistake, and yet may be saved."""
        if self._part and self._part.is_unmodelled and self._adds_effects_to_a_marked_entry():
            return [_("%(entry)s is still marked as not modelled.") % {"entry": name_of(self._part)}]
        return []

    def arrange(self, columns: list[Column]) -> Iterator[Any]:
        return map(self.shown_for, columns)

    def shown_for(self, column: Column) -> Any:
        return self.formsets[column.key] if column.key in self.formsets else self[column.key]

    def _adds_effects_to_a_marked_entry(self) -> bool:
        if not (self._stored and self._stored.is_unmodelled):
            return False
        if self._part and self._part.has_effects and not self._stored.has_effects:
            return True
        # Rows count too, since a new one may not be complete yet, or may join others.
        stored = self.entry_in(self.catalogue, self.kind, self.slug)
        lists = (column for column in self.columns if column.key in self.formsets)
        return any(len(self.formsets[column.key].forms) > len(column.get(stored) or ()) for column in lists)

    def _word_unmodelled_field(self, name: str) -> None:
        """It is a question if the entry has only a description or has just gained effects, and else a box to tick."""
        field, answer, part = self.fields[name], self.data.get(name), self._described
        field.css_class = "wide"  # type: ignore[attr-defined]
        if part is None and answer != "0" and self._adds_effects_to_a_marked_entry():
            options = [("1", _("Not yet: keep it “not modelled”")), ("", _("Yes: clear the mark"))]
            field.widget, self[name].label = Select(choices=options), _("Do the effects now say the whole rule?")
            field.css_class = "wide notice"  # type: ignore[attr-defined]
            return
        if part is None and (answer != "0" or self.entry):  # while a field is at fault, an answer must not be lost
            field.widget = Checkbox()
            self[name].label = _(
                "It does something that the menus cannot say. Describe it above; results will warn that they are not "
                "exact."
            )
            return
        rule = _("A rule: results are not exact")
        if part and not part.has_figures:  # with no figures, an unanswered description counts as a rule
            options = [("1" if answer == "1" else "", rule), ("0", _("Not a rule: it does nothing"))]
        else:
            options = [("", _("Choose…")), ("1", rule), ("0", _("Not a rule"))]
        field.widget, self[name].label = Select(choices=options), _("Is the description a rule?")

    @property
    def _other_language(self) -> str:
        return "en" if self.language == "fr" else "fr"

    @classmethod
    def _dump(cls, kind: str | None, checked: Any) -> JsonDict:
        edited = {column.key.partition(".")[0] for column in cls.columns_of(kind)}
        values: JsonDict = checked.model_dump(mode="json", exclude_defaults=True, include=edited)
        return values


def entry_options(catalogue: AnyCatalogue, kind: str) -> Options:
    return [(slug, name_of(entry)) for slug, entry in catalogue.entries(kind).items()]
