"""What reading tables has to tell their author: faults, notes and questions, each with its place."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from core.faults import Fault
from core.json_text import MAX_FAULTS
from core.wording.faults import fault_advice
from core.wording.numbers import times
from roster.tables.grid import MAX_ROWS

ChartRows = Literal["attackers", "defenders"]


class ChartCell(NamedTuple):
    """A cell of a type chart that means one thing if the rows attack, and another if they defend."""

    row: str
    column: str
    multiplier: float

    def sentence(self, rows: ChartRows) -> str:
        attacker, defender = (self.row, self.column) if rows == "attackers" else (self.column, self.row)
        words = {"attacker": attacker, "times": times(int(self.multiplier * 100)), "defender": defender}
        return _("%(attacker)s deals %(times)s to %(defender)s") % words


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


@dataclass(frozen=True)
class Finding:
    """A fault or a note in words, with its place in the file."""

    where: str
    message: str
    line: int = 0  # in a YAML or JSON file
    unknown_kind: str = ""  # for a table that names an entry which the pack lacks: that entry's kind

    @classmethod
    def of(cls, where: object, fault: Fault) -> "Finding":
        kind = fault.details.get("kind", "") if fault.code == "unknown" else ""
        return cls(str(where), fault_advice(fault), unknown_kind=str(kind))


class TooManyFaults(Exception):
    """Stops the reading once `MAX_FAULTS` faults are reported."""


class Report:
    """Collects the faults, notes and questions that come up while tables are read."""

    def __init__(self) -> None:
        self.faults: list[tuple[Place, Fault]] = []
        self.notes: list[Finding] = []
        self.possible_kinds: list[str] = []  # if a lone table's headers fit several
        self.chart_question: ChartCell | None = None  # if a chart does not say which way round it is

    def fault(self, place: Place, code: str, **details: object) -> None:
        self.add(place, Fault(code, details=details))

    def add(self, place: Place, fault: Fault) -> None:
        self.faults.append((place, fault))
        if len(self.faults) >= MAX_FAULTS:
            raise TooManyFaults

    def note(self, place: Place, message: str) -> None:
        if len(self.notes) < MAX_ROWS:
            self.notes.append(Finding(str(place), message))

    def skip_row(self, place: Place) -> None:
        self.note(place, _("This row is not read."))

    def skip_column(self, place: Place) -> None:
        self.note(place, _("This column is not read."))
