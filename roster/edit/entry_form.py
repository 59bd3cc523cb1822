"""An entry, or the pack's own settings, as a form. Its fields are the columns of a spreadsheet's row."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar, Generic

from django.utils.translation import get_language
from django.utils.translation import gettext as _
from pydantic import ValidationError

from core.entry import MayBeUnmodelled
from core.faults import Fault, InvalidInput, faults_of
from core.pages.controls import Options
from core.pages.fields import Fields
from core.schemas import JsonDict
from core.wording.faults import fault_message
from core.wording.names import name_of
from packs import cells
from packs.catalogue import AnyCatalogue, C
from packs.columns import Column, Layout
from packs.descriptions import described_part
from packs.edits import empty_pack, plain_name, put_entry
from packs.names import Lookup
from roster.edit.many import many, read_many

Context = dict[str, Any]


class EntryForm(Generic[C]):
    """`entry` is what the fields give, in normal form and with no slug, unless one is at fault.

    Each game has a subclass. A `kind` of `None` stands for the pack's own settings.
    """

    layout: ClassVar[Layout]
    new_titles: ClassVar[Mapping[str, str]]  # by kind, not yet translated
    seldom: ClassVar[tuple[str, ...]] = ()  # these stay folded away until they are wanted

    def __init__(self, kind: str | None, slug: str | None, catalogue: C, state: Mapping[str, str]) -> None:
        self.kind, self._slug, self._catalogue = kind, slug, catalogue
        self.fields = Fields(dict(state))
        self._missing: set[str] = set()
        self._described: MayBeUnmodelled | None = None  # the entry or its passive, if it has words and no effects
        given: JsonDict = {}
        for column in self.columns_of(kind):
            column.set(given, self._read(column))
        self.entry = self._checked(given)

    @classmethod
    def columns_of(cls, kind: str | None) -> tuple[Column, ...]:
        return cls.layout.columns[kind] if kind else cls.layout.own_columns

    @classmethod
    def own_fields(cls, catalogue: AnyCatalogue, kind: str | None, slug: str | None) -> JsonDict:
        """Those of an entry that its form edits; none for an entry that the pack lacks."""
        found = catalogue.entries(kind).get(slug or "") if kind else catalogue.pack
        return cls._plain(kind, found) if found else {}

    @classmethod
    def stored(cls, catalogue: C, kind: str | None, slug: str | None) -> JsonDict:
        """All that its form holds."""
        return cls.own_fields(catalogue, kind, slug)

    @classmethod
    def brought(cls, text: str | None, kind: str | None) -> JsonDict:
        """A custom entry of the calculator, from its JSON."""
        return {}

    @classmethod
    def state_of(cls, kind: str | None, entry: JsonDict, catalogue: C) -> dict[str, str]:
        state = {"language": get_language() or "en"}
        for column in cls.columns_of(kind):
            state |= cls._column_state(column, column.get(entry), catalogue)
        return state

    @classmethod
    def drop_deleted(cls, state: dict[str, str], kind: str | None, stored: JsonDict, catalogue: C) -> None:
        """What the entry listed when its form was opened, and has left the pack since, is no fault of the form's."""
        for column in cls.columns_of(kind):
            if isinstance(column.cell, cells.References):
                gone = set(column.get(stored) or ()).difference(catalogue.entries(column.cell.kind))
                state[column.key] = " ".join(slug for slug in state.get(column.key, "").split() if slug not in gone)

    def added_to(self, current: C) -> JsonDict | None:
        """The entry that this very form has added, if it is being sent a second time."""
        if self.entry is None or self.kind is None:
            return None
        slug = current.indexes[self.kind].find_name(plain_name(self.entry["name"]))
        return self.entry | {"slug": slug} if self.own_fields(current, self.kind, slug) == self.entry else None

    def write(self, document: JsonDict, kind: str, entry: JsonDict, base: C) -> None:
        """Puts the entry, merged with any other edit since `base`, into the current revision's document."""
        entry["slug"] = self._slug
        put_entry(document, kind, entry)

    def takes_blame(self, error: InvalidInput) -> bool:
        """Whether it could put the pack's refusal beside a field."""
        return False

    def report(self, faults: Iterable[Fault]) -> None:
        """Their paths are within the entry."""
        columns = self.columns_of(self.kind)
        for fault in faults:
            dotted = f"{fault.dotted_path}."
            around = (column for column in columns if dotted.startswith(f"{column.key}."))
            within = [column for column in columns if column.group and column.key.startswith(dotted)]
            filled = (column for column in within if self.fields.state.get(column.key))
            self._report(next(iter([*around, *filled, *within, columns[0]])), fault)

    def widgets(self, is_submitted: bool) -> tuple[list[Context], list[Context]]:
        """The usual ones, and those that are folded away. What is merely not typed yet is no fault until a save."""
        for name in () if is_submitted else self._missing:
            self.fields.messages.pop(name, None)
        columns = self.columns_of(self.kind)
        seldom: list[Context] = []
        for column in columns:
            if column.key in self.seldom:
                seldom.append(self._labelled(column))
            if isinstance(column.cell, cells.Words):
                label = _("%(field)s, in English") if self._language == "fr" else _("%(field)s, in French")
                sort, control = "area" if column.cell.is_prose else "field", self.fields.control(f"{column.key}.other")
                seldom.append({"sort": sort, "label": label % {"field": _(column.label)}, "control": control})
        usual = [column for column in columns if column.key not in self.seldom]
        for index, column in enumerate(list(usual)):
            if isinstance(column.cell, cells.Unmodelled):  # it asks about the description, and so follows it
                usual[index : index + 2] = usual[index + 1], column
        return list(self._usual(usual)), seldom

    @property
    def _language(self) -> str:
        return "fr" if self.fields.state.get("language") == "fr" else "en"

    @classmethod
    def _plain(cls, kind: str | None, checked: Any) -> JsonDict:
        own = {column.key.partition(".")[0] for column in cls.columns_of(kind)}
        plain: JsonDict = checked.model_dump(mode="json", exclude_defaults=True, include=own)
        return plain

    @classmethod
    def _column_state(cls, column: Column, value: Any, catalogue: C) -> dict[str, str]:
        key, cell, language = column.key, column.cell, get_language() or "en"
        if value is None:
            return {key: ""}
        if isinstance(value, dict):
            return {key: value[language], f"{key}.other": value[_other(language)]}
        if isinstance(cell, cells.References):
            return {key: " ".join(value)}
        if isinstance(cell, cells.Choice | cells.Reference):
            return {key: str(int(value)) if isinstance(value, bool) else value}
        return {key: str(cell.write(value, catalogue))}

    def _read(self, column: Column) -> Any:
        fields, key, cell = self.fields, column.key, column.cell
        if isinstance(cell, cells.References):
            return read_many(fields, key) or None
        if isinstance(cell, cells.Unmodelled):
            return fields.flag(key)
        if isinstance(cell, cells.Words):
            own, other = fields.cell(key, cell), fields.cell(f"{key}.other", cell)
            return {self._language: own, _other(self._language): other} if own and other else own or other
        return fields.cell(key, cell)

    def _checked(self, given: JsonDict) -> JsonDict | None:
        catalogue, kind = self._catalogue, self.kind
        if kind:
            self.layout.complete(kind, given)
            self._check_names(kind, given.get("name"))
        body = given | {"slug": self._slug or "new"} if kind else empty_pack(None, catalogue.game) | given
        try:
            checked = (catalogue.kinds[kind] if kind else catalogue.schema).model_validate(body, context=self._lookup())
        except ValidationError as error:
            self.report(faults_of(error))
            return None
        if (part := described_part(checked)) and part.is_only_described:
            self._described = part
            self._require_an_answer(part)
        return None if self.fields.errors() else self._plain(kind, checked)

    def _require_an_answer(self, part: MayBeUnmodelled) -> None:
        """An attack does something without effects, so only its author can tell if a new description is a rule."""
        was = self._catalogue.entries(self.kind or "").get(self._slug or "")
        if part.has_figures and part.unmodelled is None and not (was and was.description == part.description):
            self.fields.error("unmodelled", _("Say whether the description is a rule."))
            self._missing.add("unmodelled")

    def _lookup(self) -> Lookup:
        return Lookup(self._catalogue.indexes)

    def _check_names(self, kind: str, name: Any) -> None:
        for language, text in name.items() if isinstance(name, dict) else [(self._language, name)] * bool(name):
            slug = self._catalogue.indexes[kind].find_name(text)
            if slug and slug != self._slug:
                other = self._catalogue.entries(kind)[slug]
                self.report([Fault("name_clash", ("name", language), {"given": text, "other": name_of(other)})])

    def _report(self, column: Column, fault: Fault) -> None:
        self._remark(column.key + ".other" * (fault.path[-1:] == (_other(self._language),)), fault)

    def _remark(self, name: str, fault: Fault) -> None:
        if not self.fields.has_error(name):
            self.fields.error(name, fault_message(fault))
            self._missing |= {name} if fault.code == "missing" else set()

    def _usual(self, columns: list[Column]) -> Iterator[Context]:
        return map(self._labelled, columns)

    def _labelled(self, column: Column) -> Context:
        return {"label": _(column.label), "key": column.key} | self._widget(column)

    def _widget(self, column: Column) -> Context:
        fields, key, cell = self.fields, column.key, column.cell
        if isinstance(cell, cells.References):
            options = self._listed(cell.kind)
            return many(fields, key, _(column.label), options, lambda slug: self._name_of(cell.kind, slug))
        if isinstance(cell, cells.Unmodelled):
            return self._unmodelled_widget(key)
        control = fields.control(key, self._options(column))
        if isinstance(cell, cells.Words) and cell.is_prose:
            return {"sort": "area", "control": control}
        return {
            "sort": "number" if isinstance(cell, cells.Integer) and not control.options else "field",
            "control": control,
        }

    def _unmodelled_widget(self, key: str) -> Context:
        answer, part = self.fields.state.get(key), self._described
        if part is None and (answer != "0" or self.entry):  # while a field is at fault, an answer must not be lost
            label = _(
                "It does something that the menus cannot say. Describe it above; results will warn that they are not "
                "exact."
            )
            return {"sort": "check", "label": label, "control": self.fields.control(key)}
        rule = _("A rule: results are not exact")
        if part and not part.has_figures:  # no answer means a rule
            options = [("1" if answer == "1" else "", rule), ("0", _("Not a rule: it does nothing"))]
        else:
            options = [("", _("Choose…")), ("1", rule), ("0", _("Not a rule"))]
        return {
            "sort": "question",
            "label": _("Is the description a rule?"),
            "control": self.fields.control(key, options),
        }

    def _options(self, column: Column) -> Options:
        raise NotImplementedError

    def _listed(self, kind: Any) -> Options:
        return [(slug, name_of(entry)) for slug, entry in self._catalogue.entries(kind).items()]

    def _name_of(self, kind: str, slug: str) -> str:
        entry = self._catalogue.entries(kind).get(slug)
        return name_of(entry) if entry else slug


def _other(language: str) -> str:
    return "en" if language == "fr" else "fr"
