"""A card, a die or a skirmish pack's settings as a form."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from typing import Any, ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.faults import Fault, InvalidInput
from core.pages.controls import Options
from core.wording.names import capitalized
from packs import cells
from packs.columns import Column
from roster.edit.entry_form import Context, EntryForm
from roster.edit.many import read_ticks, ticks
from skirmish.packs import phrases
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.packs.cells import Rating, Term
from skirmish.packs.columns import SKIRMISH_LAYOUT
from skirmish.roster.list_forms import BonusesForm, FacesForm, ListForm, SpecialsForm, list_state

_LISTS: dict[type[cells.Cell], type[ListForm]] = {
    phrases.Bonuses: BonusesForm,
    phrases.Specials: SpecialsForm,
    phrases.Faces: FacesForm,
}
_NOTES = {
    "skills": gettext_noop(
        "The attribute that each class of weapon is tested on. With none, the unit cannot use that class."
    ),
    "armor": gettext_noop("Type X for immunity."),
    "strong_armor": gettext_noop("A card’s 3+1 is an armor of 3 and a strong armor of 1."),
}
_NOT_IN_MELEE = ("short.range", "long.", "scatter", "mine")
_PLACES = {"field": 0, "number": 0, "tick": 1}  # within a group, before all that takes its whole width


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

    def __init__(
        self, kind: str | None, slug: str | None, catalogue: SkirmishCatalogue, state: Mapping[str, str]
    ) -> None:
        self._lists: dict[str, ListForm] = {}
        super().__init__(kind, slug, catalogue, state)

    @classmethod
    def _column_state(cls, column: Column, value: Any, catalogue: SkirmishCatalogue) -> dict[str, str]:
        if isinstance(column.cell, cells.Lines):
            return list_state(column.key, value or ())
        if isinstance(column.cell, cells.Choices):
            return {f"{column.key}.{each}": "1" for each in value or ()}
        return super()._column_state(column, (column.default or None) if value is None else value, catalogue)

    def _read(self, column: Column) -> Any:
        key, cell = column.key, column.cell
        if type(cell) in _LISTS:
            holder = self._slug if self.kind == "dice" else self.kind
            self._lists[key] = _LISTS[type(cell)](self.fields, key, holder or "")
            return self._lists[key].items or None
        if isinstance(cell, cells.Choices):
            return read_ticks(self.fields, key, cell.one.options()) or None
        if isinstance(cell, Term) or type(cell) is cells.Reference:
            return self.fields.text(key)
        if isinstance(cell, Rating):
            return self._rating(key, cell)
        if "strong_armor." in key:
            return self._strong_armor(column)
        return super()._read(column)

    def _rating(self, key: str, cell: Rating) -> Any:
        """The 3 of 3+1."""
        armor, _strong = cell.split(self.fields.text(key) or "")
        try:
            return None if cell.is_blank(armor) else cell.read(armor)
        except InvalidInput as error:
            self._remark(key, error.faults[0])
            return None

    def _strong_armor(self, column: Column) -> Any:
        """From its own field, or the 1 of an armor typed as 3+1."""
        own, armor_key = super()._read(column), column.key.replace("strong_armor.", "armor.")
        typed = self.fields.text(armor_key) or ""
        if not (strong := Rating().split(typed)[1]):
            return own
        if own not in (None, int(strong)):
            self._remark(armor_key, Fault("form_strong_armor", details={"given": typed}))
        return int(strong)

    def _report(self, column: Column, fault: Fault) -> None:
        if column.key in self._lists:
            self._lists[column.key].report(replace(fault, path=fault.path[column.key.count(".") + 1 :]))
        else:
            super()._report(column, fault)

    def _usual(self, columns: list[Column]) -> Iterator[Context]:
        for group, members in groupby(filter(self._is_shown, columns), lambda column: column.group):
            own = list(members)
            widgets = sorted(map(self._labelled, own), key=lambda widget: _PLACES.get(widget["sort"], 2))
            if not group:
                yield from widgets
                continue
            part = own[0].key.partition(".")[0]
            if "other_damage." in own[0].key:
                part = own[0].key.rpartition(".")[0]
            is_melee = part == "short" and self.fields.state.get("skill") == "melee"
            yield {
                "sort": "group",
                "label": _("In melee") if is_melee else _(group),
                "note": _(_NOTES[part]) if part in _NOTES else "",
                "widgets": widgets,
                "id": f"{part.replace('.', '-')}-group",
                "is_folded": part.endswith(("critical", "other_damage")),
                "is_open": any(value for key, value in self.fields.state.items() if key.startswith(f"{part}.")),
            }

    def _is_shown(self, column: Column) -> bool:
        """A field that does not apply stays while it holds something, so that nothing is dropped unseen."""
        state = self.fields.state
        if state.get(column.key) or self.fields.has_error(column.key):
            return True
        if column.key == "reactions":
            return state.get("kind") == "turret"
        return not (state.get("skill") == "melee" and column.key.startswith(_NOT_IN_MELEE))

    def _widget(self, column: Column) -> Context:
        key, cell = column.key, column.cell
        if key in self._lists:
            return self._lists[key].context()
        if isinstance(cell, cells.Choices):
            return ticks(self.fields, key, _(column.label), _capitalized(cell.one.options()))
        if isinstance(cell, Rating):
            return {"sort": "number", "takes_letters": True, "control": self.fields.control(key)}
        if cell is cells.FLAG:
            return {"sort": "tick", "control": self.fields.control(key)}
        return super()._widget(column)

    def _options(self, column: Column) -> Options:
        key, cell = column.key, column.cell
        if isinstance(cell, cells.Reference):
            return [("", _("Neutral") if self.kind == "units" else _("No faction")), *self._listed(cell.kind)]
        if not isinstance(cell, cells.Choice):
            return ()
        blank = _("Choose…") if column.is_required else _("The weapon’s") if key == "critical.damage_type" else "–"
        return [*[("", blank)] * (column.default is None), *_capitalized(cell.options())]


def _capitalized(options: Options) -> Options:
    return [(value, capitalized(label)) for value, label in options]
