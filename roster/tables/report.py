"""What reading tables has to tell their author: faults, notes and menus, each with its place."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from core.faults import Fault
from core.json_text import MAX_FAULTS
from roster.menus import Menu, menu_key
from roster.tables.grid import MAX_ROWS


class Place(NamedTuple):
    sheet: str = ""
    row: int = 0
    column: int = 0
    header: str = ""

    def __str__(self) -> str:
        parts = [self.sheet] * bool(self.sheet) + [_("row %(row)s") % {"row": self.row}] * bool(self.row)
        if self.column:
            parts.append(_("column %(column)s") % {"column": get_column_letter(self.column)})
        return ", ".join(parts) + f" ({self.header[:60]})" * bool(self.header)


class Finding(NamedTuple):
    """A fault or a note in words, with its place in the file."""

    where: str
    message: str
    line: int = 0  # in a YAML or JSON file
    topic: str = ""  # of the menus that would change it


class TooManyFaults(Exception):
    """Stops the reading once `MAX_FAULTS` faults are reported."""


class Report:
    """Collects the faults, notes and menus that come up while tables are read. Answers are by `menu_key`."""

    def __init__(self, answers: Mapping[str, str], remembered: Mapping[str, str]) -> None:
        self._answers, self.remembered = answers, remembered
        self.faults: list[tuple[Place, Fault]] = []
        self.notes: dict[Finding, None] = {}  # each once, in order
        self.menus: dict[str, Menu] = {}

    def answer(self, topic: str, scope: str, subject: str = "") -> str:
        """Return the answer as it was given. One with no scope, as from a flag, holds for every scope."""
        return self._answers.get(menu_key(topic, scope, subject)) or self._answers.get(menu_key(topic, "", subject), "")

    def ask(self, topic: str, scope: str, subject: str, options: Mapping[str, str], guess: str = "") -> Menu:
        """Offer a menu, once. Its value is the author's answer, or else the last upload's, or else the guess."""
        if len(self.menus) >= MAX_ROWS:
            self.fault(Place(), "pack_values")
            raise TooManyFaults
        menu = Menu(topic, scope, subject[:100], options)
        if self.menus.setdefault(menu.key, menu) is menu:
            menu.default = menu.option(self.remembered.get(menu.key, "")) or guess
            menu.value = menu.option(answer) if (answer := self.answer(topic, scope, subject)) else menu.default
            menu.is_remembered = menu.value == menu.default != guess
        return self.menus[menu.key]

    def fault(self, place: Place, code: str, **details: object) -> None:
        self.add(place, Fault(code, details=details))

    def add(self, place: Place, fault: Fault) -> None:
        self.faults.append((place, fault))
        if len(self.faults) >= MAX_FAULTS:
            raise TooManyFaults

    def note(self, place: Place, message: str, topic: str = "") -> None:
        if len(self.notes) < MAX_ROWS:
            self.notes[Finding(str(place), message, topic=topic)] = None
