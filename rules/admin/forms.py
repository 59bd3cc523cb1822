"""The admin's forms. A valid one has written nothing until it is published."""

from collections.abc import Iterable
from typing import Any

from django import forms

from core.faults import Fault, InvalidInput
from core.forms import SiteForm
from core.icons.names import NAMES as ICON_NAMES
from core.schemas import SLUG_PATTERN, JsonDict
from core.wording.faults import fault_with_suggestions
from packs import cells
from packs.canonical import pack_as_dict
from packs.cells import NOBODY
from packs.columns import ICON, Column
from packs.forms.entry import entry_options
from packs.forms.fields import CellField, FormData, MenuField
from packs.models import Publication
from packs.names import Lookup
from packs.revise import Conflict, revise
from rules.catalogue import Catalogue, Kind
from rules.cells import MULTIPLIER, Effects, Strikes
from rules.forms.entry import HeroForm
from rules.set_repair import BreaksSets

Key = tuple[str, ...]  # an entry's slug, a matchup's defender and attacker, or a set's hero and slug. Empty if new.

_FAULTS_SHOWN = 20
HELP: dict[type[cells.Cell], str] = {
    cells.Reference: "Its name or its slug.",
    cells.References: "Names or slugs, with commas between them.",
    Effects: "One a line, such as: when: turn_end, do: heal, percent: 6",
    Strikes: "A number, a span such as 2-5, or equally likely counts such as 2 2 3.",
    cells.Unmodelled: "Yes if it has a rule that its effects do not give. Left empty, a description with no effects "
    "counts as such a rule.",
}


def sentences(faults: Iterable[Fault]) -> list[str]:
    texts = list(dict.fromkeys(fault_with_suggestions(fault) for fault in faults))
    return texts[:_FAULTS_SHOWN] + [f"… and {len(texts) - _FAULTS_SHOWN} more."] * (len(texts) > _FAULTS_SHOWN)


class PublishingForm(SiteForm):
    """`base` is the revision that the form was opened on."""

    bound_field_class = forms.BoundField  # the admin's templates expect Django's own ids
    data: FormData
    base: Catalogue
    key: Key

    def publish(self) -> bool:
        """If it is refused, the form's errors say why."""
        try:
            return self.is_valid() and self.save_change()
        except InvalidInput as error:
            self.add_error(None, sentences(error.faults))
        except BreaksSets as question:
            self.add_error(None, ["This breaks sets. To save it, tick “Repair the sets” below.", *question.repairs])
            box = forms.CheckboxInput({"value": question.code}, check_test=lambda _value: False)
            self.fields["repairs"] = forms.BooleanField(label="Repair the sets", required=False, widget=box)
        except Conflict as conflict:
            self.add_error(None, "Somebody else has changed the same thing meanwhile. Open this page again to go on.")
            before = self.stored_data(self.base)
            for name, text in self.stored_data(conflict.current).items():
                if name in self.fields and before.get(name) not in (text, self.data.get(name)):
                    self.add_error(name, f"Meanwhile this became “{text}”.")
        return False

    def save_change(self) -> bool:
        raise NotImplementedError

    def stored_data(self, catalogue: Catalogue) -> FormData:
        """What the fields hold in that revision."""
        raise NotImplementedError


class AdminEntryForm(PublishingForm, HeroForm):
    """The pack editor's form. The admin's pages are not redrawn as one types, so lists are typed as text."""

    fixed_language = "en"

    def __init__(self, data: FormData | None, kind: Kind, base: Catalogue, current: Catalogue, key: Key) -> None:
        self.base, self.key = base, key
        slug = key[0] if key else None
        super().__init__(current, kind, slug, self.entry_in(base, kind, slug), data)
        if not key:
            help_text = "Made from the name if left empty. It cannot be changed later: links hold it."
            self.fields["slug"] = forms.RegexField(
                f"^({SLUG_PATTERN})$",
                max_length=60,
                required=False,
                help_text=help_text,
                error_messages={"invalid": "Use a to z, digits and single hyphens, as in flame-jet."},
            )
        for field in self.fields.values():
            if isinstance(field.widget, forms.TextInput | forms.Textarea):
                field.widget.attrs["class"] = (
                    "vLargeTextField" if isinstance(field.widget, forms.Textarea) else "vTextField"
                )

    @classmethod
    def columns_of(cls, kind: str | None) -> tuple[Column, ...]:
        return cls.layout.columns[kind]

    def column_data(self, column: Column, value: Any) -> FormData:
        if value is not None and isinstance(column.cell, cells.References | Effects):
            return {column.key: str(column.cell.write(value, self.catalogue))}
        return super().column_data(column, value)

    def add_column_fields(self, column: Column) -> None:
        key, cell = column.key, column.cell
        if type(cell) is cells.Reference and self.key:
            self.fields[key] = MenuField(column.label, entry_options(self.catalogue, cell.kind))
        elif column is ICON:
            self.fields[key] = MenuField(column.label, [("", "automatic"), *((n, n) for n in sorted(ICON_NAMES))])
        elif isinstance(cell, cells.Reference | Effects):
            self.fields[key] = CellField(column.label, cell, forms.Textarea({"rows": 3}) if cell.is_list else None)
            self.fields[key].help_text = HELP[type(cell)]
        else:
            super().add_column_fields(column)
            self.fields[key].help_text = HELP.get(type(cell), "")

    def value_of(self, column: Column) -> Any:
        """A list of names that was left alone keeps its entries, even if some were renamed or deleted meanwhile."""
        key, cell = column.key, column.cell
        if isinstance(cell, cells.References) and self.data.get(key) == self.stored_data(self.base).get(key) != NOBODY:
            listed = column.get(self.entry_in(self.base, self.kind, self.slug)) or ()
            return [slug for slug in listed if slug in self.catalogue.entries(cell.kind)] or None
        return super().value_of(column)

    def add_fault(self, name: str, fault: Fault) -> None:
        """A box of effects holds many values, so its error says which one is at fault."""
        if name.endswith("effects") and not self.has_error(name):
            index, *within = fault.path[name.count(".") + 1 :] or (None,)
            place = ", ".join([f"Effect {index + 1}", *map(str, within)]) + ": " if isinstance(index, int) else ""
            self.add_error(name, place + fault_with_suggestions(fault))
        super().add_fault(name, fault)

    def _hidden_columns(self) -> tuple[str, ...]:
        return ()

    def clean_slug(self) -> str:
        slug: str = self.cleaned_data["slug"]
        if slug in self.catalogue.entries(self.kind or ""):
            raise forms.ValidationError("Another entry has this slug.")
        return slug

    def save_change(self) -> bool:
        self.slug = self.slug or self.cleaned_data["slug"] or None
        saved = self.save(self.base, Publication.Origin.ADMIN)
        self.key = (saved["slug"],) if saved else self.key
        return saved is not None

    def stored_data(self, catalogue: Catalogue) -> FormData:
        return AdminEntryForm(None, self.kind, catalogue, catalogue, self.key).data  # type: ignore[arg-type]


class MatchupForm(PublishingForm):
    def __init__(self, data: FormData | None, kind: Kind, base: Catalogue, current: Catalogue, key: Key) -> None:
        self.base, self.key = base, key
        super().__init__(self.stored_data(base) if data is None else data)
        for name in () if key else ("attacker", "defender"):
            self.fields[name] = forms.CharField(help_text=HELP[cells.Reference])
        field = self.fields["multiplier"] = CellField("Multiplier", MULTIPLIER)
        field.required, field.help_text = True, "2, 0.5 or 0. With 1, the matchup leaves this list."

    def clean(self) -> None:
        if self.key:
            return
        slugs = {}
        for name in self.cleaned_data.keys() & {"defender", "attacker"}:
            slugs[name] = Lookup(self.base.indexes).slug("types", self.cleaned_data[name])
            if isinstance(found := slugs[name], Fault):
                self.add_fault(name, found)
        if not self.errors:
            self.key = (str(slugs["defender"]), str(slugs["attacker"]))
            if self.key[1] in self.base.types[self.key[0]].takes:
                self.add_error("multiplier", "The chart already has this matchup: change it from the list.")

    def save_change(self) -> bool:
        document, (defender, attacker) = pack_as_dict(self.base.pack), self.key
        entry: JsonDict = next(entry for entry in document["types"] if entry["slug"] == defender)
        entry.setdefault("takes", {})[attacker] = self.cleaned_data["multiplier"]
        revise(self.base, document, Publication.Origin.ADMIN)
        return True

    def stored_data(self, catalogue: Catalogue) -> FormData:
        defender = catalogue.types.get(self.key[0]) if self.key else None
        return {"multiplier": str(defender.takes.get(self.key[1], 1)) if defender else ""}
