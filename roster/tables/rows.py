"""Reading the cells of one row into an entry."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from core.faults import Fault, InvalidInput
from core.schemas import JsonDict
from packs.cells import Lines, TwoFigures, Words, refuse, unescaped
from packs.columns import Column
from roster.tables.grid import Log, Place, Row
from rules.cells import Effects


class RowReader:
    def __init__(self, sheet: str, heads: dict[int, str]) -> None:
        self.columns: dict[Column, dict[str, int]] = {}  # the place of each part of each
        self._sheet, self._heads = sheet, heads

    def fill(self, entry: JsonDict, row: Row, columns: Iterable[Column], log: Log) -> None:
        """Those of the columns that the table has."""
        prose: list[tuple[Column, str]] = []
        strong: list[tuple[Column, int | None]] = []
        for column in (column for column in columns if column in self.columns):
            values: dict[str, Any] = {}
            for part, number in self.columns[column].items():
                cell = row.cells.get(number, "")
                try:
                    if isinstance(cell, Fault):
                        raise InvalidInput([cell])
                    if isinstance(column.cell, TwoFigures):
                        cell, more = column.cell.split(cell)
                        strong += [(column, column.cell.read(more) if more else None)]
                    if column.cell.is_blank(cell):
                        values[part] = None
                    elif isinstance(column.cell, Effects) and column.cell.is_prose(cell):
                        prose.append((column, cell))
                    else:
                        values[part] = column.cell.read(cell)
                        if isinstance(column.cell, Lines) and _length(values) > column.cell.most:
                            del values[part]
                            raise refuse("too_many", max_length=column.cell.most)
                except InvalidInput as error:
                    log.add(self.at(row, number), error.faults[0])
            if values:
                column.set(entry, _joined(column, values, column.get(entry)))
        for column, text in prose:
            _keep_as_text(entry, column, text, self.place(row, column), log)
        for column, figure in strong:
            self._give_strong_armor(entry, row, column, figure, log)

    def place(self, row: Row, column: Column | None) -> Place:
        if column and column in self.columns:
            return self.at(row, self._first(column))
        return Place(self._sheet, row.number, header=column.heading() if column else "")

    def at(self, row: Row, number: int) -> Place:
        return Place(self._sheet, row.number, number, self._heads.get(number, ""))

    def _first(self, column: Column) -> int:
        return next(iter(self.columns[column].values()))

    def _give_strong_armor(self, entry: JsonDict, row: Row, armor: Column, figure: int | None, log: Log) -> None:
        """The 1 of 3+1, unless the row has another figure in the column for it."""
        strong = armor._replace(key=armor.key.replace("armor.", "strong_armor."))
        own = next((column for column in self.columns if column.key == strong.key), None)
        if figure is None:
            if not own and (kept := strong.get(entry)):
                message = _("Its strong armor stays at %(figure)s. To remove it, write +0 after the armor.")
                log.note(self.place(row, armor), message % {"figure": kept})
        elif own and strong.get(entry) not in (None, figure):
            given, other = row.cells[self._first(armor)], get_column_letter(self._first(own))
            log.fault(self.place(row, armor), "cell_strong_armor", given=given, other=other)
        else:
            strong.set(entry, figure)


def joined_words(column: Column, given: dict[str, str], old: Any) -> Any:
    """From the text given by language, or by none. A language that has no column keeps its old text."""
    given = {language: unescaped(text) for language, text in given.items()}
    both = dict(old) if isinstance(old, dict) else dict.fromkeys(("en", "fr"), old or "")
    if "" in given and (len(given) > 1 or given[""] not in both.values()):
        both = dict.fromkeys(both, given[""])
    both |= {language: text for language, text in given.items() if language and (text or "" not in given)}
    may_be_half = isinstance(column.cell, Words) and column.cell.is_prose and given.keys() >= both.keys()
    if both["en"] != both["fr"] and (may_be_half or all(both.values())):
        return both
    return both["en"] or both["fr"] or None


def _length(lists: dict[str, Any]) -> int:
    return sum(map(len, filter(None, lists.values())))


def _joined(column: Column, values: dict[str, Any], old: Any) -> Any:
    if isinstance(column.cell, Words):
        return joined_words(column, {language: text or "" for language, text in values.items()}, old)
    given = [value for value in values.values() if value is not None]
    if not given:
        return None
    return [item for part in given for item in part] if column.cell.is_list else given[0]


def _keep_as_text(entry: JsonDict, column: Column, text: str, place: Place, log: Log) -> None:
    holder = entry.setdefault("passive", {}) if column.key.startswith("passive.") else entry
    if holder.get("effects"):
        log.note(place, _("This text is not read: the entry keeps the effects that it has."))
        return
    old = holder.get("description", "")
    earlier = old if isinstance(old, dict) else dict.fromkeys(("en", "fr"), old)
    holder["description"] = {key: was if text in was else f"{was}\n{text}".strip() for key, was in earlier.items()}
    holder["unmodelled"] = True
    log.note(place, _("This is kept as text, and marked as not modelled."))
