"""Forms that edit a pack's document. A valid one holds a candidate to publish, and has written nothing."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django import forms

from core.faults import Fault, InvalidInput
from core.schemas import JsonDict
from core.wording.faults import fault_advice
from core.wording.names import name_of
from packs import cells
from packs.canonical import pack_as_dict
from packs.changes import entries_of
from packs.columns import SLUG, Column
from packs.descriptions import unanswered_descriptions
from packs.edits import put_entry
from packs.models import Publication
from packs.publish import Outcome, candidate_of
from packs.repository import PackRepository
from packs.revise import Conflict, revise
from rules.catalogue import Catalogue, Kind
from rules.cells import Effects, Multiplier, Strikes
from rules.columns import COLUMNS, column_at, complete

Key = tuple[str, ...]  # an entry's slug, or a matchup's defender and attacker

_FAULTS_SHOWN = 20
_HELP: dict[type[cells.Cell], str] = {
    cells.Slug: "Made from the name if left empty. It cannot be changed later: links hold it.",
    cells.Reference: "Its name or its slug.",
    cells.References: "Names or slugs, with commas between them.",
    Strikes: "A number, a span such as 2-5, or equally likely counts such as 2 2 3.",
    Effects: "One a line, such as: when: turn_end, do: heal, percent: 6",
    cells.Unmodelled: "Yes if it has a rule that its effects do not give. Left empty, a description with no effects "
    "counts as such a rule.",
    Multiplier: "2, 0.5 or 0. With 1, the matchup leaves this list.",
}


def sentences(faults: Iterable[Fault]) -> list[str]:
    texts = list(dict.fromkeys(fault_advice(fault) for fault in faults))
    return texts[:_FAULTS_SHOWN] + [f"… and {len(texts) - _FAULTS_SHOWN} more."] * (len(texts) > _FAULTS_SHOWN)


class _Text(forms.CharField):
    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class EditForm(forms.Form):
    """`base` is the revision that a change was opened on. An addition has none, and names its pack."""

    def __init__(self, data: Any, kind: Kind, base: Catalogue | None, key: Key, pack: str = "") -> None:
        super().__init__(data)
        self.kind, self.base, self.key = kind, base, key
        if base:
            self.fields["base"] = forms.CharField(widget=forms.HiddenInput)
            self.initial = {"base": base.revision} | self.texts(base)
        else:
            self.fields["pack"] = forms.CharField(max_length=200, initial=pack, help_text="Its slug.")
        self.add_fields()

    def add_fields(self) -> None:
        raise NotImplementedError

    def texts(self, catalogue: Catalogue) -> dict[str, str]:
        """What the fields hold in that revision."""
        raise NotImplementedError

    def edit(self, document: JsonDict, base: Catalogue) -> None:
        """Also sets `key`, for an addition."""
        raise NotImplementedError

    def place(self, fault: Fault, document: JsonDict) -> tuple[str | None, Fault]:
        return None, fault

    def check(self, old: Catalogue, new: Catalogue) -> None:
        """Reports what the pack's own check allows, and the form does not."""

    def clean(self) -> None:
        if self.base is None:
            if "pack" not in self.cleaned_data:
                return
            if isinstance(
                found := PackRepository().find(Catalogue, self.cleaned_data["pack"].partition("@")[0]), Fault
            ):
                self.report("pack", [found])
                return
            self.base = found
        self.edit(document := pack_as_dict(self.base.pack), self.base)
        try:
            self._candidate = candidate_of(document)
        except InvalidInput as error:
            unread, placed = set(self.errors), [self.place(fault, document) for fault in error.faults[:1000]]
            for name in {name for name, _fault in placed} - unread:
                self.report(name, [fault for where, fault in placed if where == name])
        else:
            self.check(self.base, self._candidate.catalogue)

    def publish(self) -> Outcome[Catalogue] | None:
        """`None` if it was refused: the form then says why."""
        if not (self.is_valid() and self.base):
            return None
        try:
            return revise(self.base, self._candidate, Publication.Origin.ADMIN)
        except InvalidInput as error:
            self.report(None, error.faults)
        except Conflict as conflict:
            self.add_error(None, "Somebody else has changed the same thing meanwhile. Open this page again to go on.")
            for name, text in self.texts(conflict.current).items():
                if name in self.changed_data and text != self.initial.get(name):
                    self.add_error(name, f"Meanwhile this became “{text}”.")
        return None

    def report(self, name: str | None, faults: Iterable[Fault]) -> None:
        for text in sentences(faults):
            self.add_error(name, text)

    def add_field(self, name: str, label: str, cell: cells.Cell) -> None:
        widget: forms.Widget = forms.TextInput({"class": "vTextField"})
        help_text = _HELP.get(type(cell), "")
        if isinstance(cell, cells.Choice):
            widget = forms.Select(choices=[("", "—"), *((text, text) for text in cell.labels.values())])
        elif isinstance(cell, cells.References | Effects) or getattr(cell, "is_prose", None) is True:
            widget = forms.Textarea({"class": "vLargeTextField", "rows": 3})
        elif isinstance(cell, cells.Reference) and self.base:
            entries = self.base.entries(cell.kind)
            widget, help_text = forms.Select(choices=[(slug, name_of(entries[slug])) for slug in entries]), ""
        self.fields[name] = _Text(label=label, required=False, widget=widget, help_text=help_text)

    def read(self, name: str, cell: cells.Cell) -> Any:
        """`None` if it is blank or at fault."""
        text = self.cleaned_data.get(name, "")
        try:
            return None if cell.is_blank(text) else cell.read(text)
        except InvalidInput as error:
            self.report(name, error.faults)
            return None


class EntryForm(EditForm):
    def add_fields(self) -> None:
        self._columns = COLUMNS[self.kind] if self.key else (*COLUMNS[self.kind], SLUG)
        for column in self._columns:
            for name, suffix in zip(_names(column), ("", ", in French"), strict=False):
                self.add_field(name, column.label + suffix, column.cell)

    def texts(self, catalogue: Catalogue) -> dict[str, str]:
        stored = catalogue.entries(self.kind).get(self.key[0])
        entry = stored.model_dump(mode="json", exclude_defaults=True) if stored else {}
        texts: dict[str, str] = {}
        for column in COLUMNS[self.kind]:
            value, names = column.get(entry), _names(column)
            texts |= dict.fromkeys(names, "")
            if isinstance(value, dict):
                texts |= zip(names, (value["en"], value["fr"]), strict=True)
            elif value is not None:
                is_menu = type(column.cell) is cells.Reference
                texts[names[0]] = value if is_menu else str(column.cell.write(value, catalogue))
        return texts

    def edit(self, document: JsonDict, base: Catalogue) -> None:
        if self.key and not self.has_changed():  # or one of the 30 usual traits would make the pack list them all
            return
        entries = document[self.kind] = entries_of(document, self.kind)
        entry = next((entry for entry in entries if (entry["slug"],) == self.key), {})
        for column in self._columns:
            # A field that was left alone keeps its value exactly, and so merges with another's edit.
            if set(names := _names(column)) & set(self.changed_data):
                values = [value for name in names if (value := self.read(name, column.cell)) is not None]
                column.set(entry, {"en": values[0], "fr": values[1]} if values[1:] else next(iter(values), None))
        complete(self.kind, entry)
        if "slug" not in entry:
            put_entry(document, self.kind, entry)
        elif not self.key:
            entries.append(entry)  # never in the place of another: a slug that is taken is a fault
        self.key, self._entry = (entry["slug"],), entry

    def check(self, old: Catalogue, new: Catalogue) -> None:
        if any(each.part.has_figures and each.part.unmodelled is None for each in unanswered_descriptions(old, new)):
            self.add_error("unmodelled", "Say whether the description is a rule.")

    def place(self, fault: Fault, document: JsonDict) -> tuple[str | None, Fault]:
        kind, index, *rest = (*fault.path, None, None)
        if kind != self.kind or not isinstance(index, int):
            return None, fault
        if (other := document[self.kind][index]) is not self._entry:
            if fault.code == "name_clash":  # it is laid on the later of the two
                return "name", replace(fault, details={**fault.details, "other": other["slug"]})
            return None, fault
        column = column_at(self.kind, fault.path[2:])
        name = _names(column)[-1 if "fr" in rest else 0] if column else None
        return name if name in self.fields else None, fault


class MatchupForm(EditForm):
    def add_fields(self) -> None:
        for name in () if self.key else ("attacker", "defender"):
            self.add_field(name, name.title(), cells.Reference("types"))
        self.add_field("multiplier", "Multiplier", Multiplier())
        for field in self.fields.values():
            field.required = True

    def texts(self, catalogue: Catalogue) -> dict[str, str]:
        defender = catalogue.types.get(self.key[0])
        return {"multiplier": str(defender.takes.get(self.key[1], 1)) if defender else ""}

    def edit(self, document: JsonDict, base: Catalogue) -> None:
        key = self.key or (self._type("defender", base), self._type("attacker", base))
        times = self.read("multiplier", Multiplier())
        if times is None and "multiplier" not in self.errors:
            self.report("multiplier", [Fault("missing")])
        if self.errors:
            return
        if not self.key and key[1] in base.types[key[0]].takes:
            self.add_error("multiplier", "The chart already has this matchup: change it from the list.")
        self.key = key
        next(entry for entry in document["types"] if entry["slug"] == key[0]).setdefault("takes", {})[key[1]] = times

    def _type(self, name: str, base: Catalogue) -> str:
        text, index = self.cleaned_data.get(name, ""), base.indexes["types"]
        if text and not index.find(text):
            self.report(name, [PackRepository().suggester.unknown(index, "types", text)])
        return index.find(text) or ""


def _names(column: Column) -> tuple[str, ...]:
    """Of its fields: words have a second one, for French."""
    name = column.key.replace(".", "_")
    return (name, f"{name}_fr") if isinstance(column.cell, cells.Words) else (name,)
