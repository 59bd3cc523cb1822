"""Reading a table of heroes, units or any other kind of entry into a pack document."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from typing import Any

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from core.faults import Fault, InvalidInput, Path
from core.schemas import JsonDict
from packs.cells import Lines, Reference, TwoFigures, Words, unescaped
from packs.changes import entries_of
from packs.columns import ICON, NAME, SLUG, Column, Layout
from packs.edits import drop_mentions, folded_names, names_in
from packs.names import fold
from roster.menus import KEEP, LEAVE_OUT
from roster.tables.grid import Row
from roster.tables.headers import (
    HeaderMatch,
    fields_of,
    guess_columns,
    header_text,
    is_header_row,
    match_header,
    match_row,
)
from roster.tables.icons import is_icon_readable, note_unread_icons, without_foreign_icons
from roster.tables.names import NameFinder, assign_slugs, display_name, index_of
from roster.tables.report import Place
from roster.tables.sheet import Sheet
from rules.cells import Effects
from rules.columns import DAMAGE, MATCHUPS, NO_PASSIVE, POWER, PRIORITY, nearest_figures

_MAX_COMPARISONS = 5_000_000  # of a new name with an entry: every pair would take quadratic time
_NOBODY = dict.fromkeys(("neutral", "neutre", "none", "aucun", "aucune", "rien", "any"), LEAVE_OUT)
_NO_PASSIVE = folded_names({"name": NO_PASSIVE})
_SECOND_NAME = re.compile(r"(?<=[^/,;+])[/,;+].*\w.*", re.DOTALL)  # as in “Fire/Water”


class EntryTable:
    """A table of one kind. Each row updates the entry with its slug or name, or adds one."""

    def __init__(self, sheet: Sheet, layout: Layout) -> None:
        self.kind: Any = sheet.content
        self._sheet, self._layout, self._report = sheet, layout, sheet.report
        self._columns: dict[Column, dict[str, int]] = {}  # the number of each part: a language, or a piece of a list
        self._rows: dict[int, Row] = {}  # by the index of their entry
        self._mentions: list[tuple[Column, JsonDict, Place]] = []  # the cells that name other entries
        self._choose_columns()
        self.matchups = {times: column for times, column in MATCHUPS.items() if column in self._columns}

    def apply(self, document: JsonDict, drops_the_rest: bool) -> None:
        entries, columns = entries_of(document, self.kind), self._layout.columns[self.kind]
        known = {name for entry in entries for name in names_in(entry)}
        is_a_name_enough = sum(column.is_required for column in columns) == 1
        chosen = self._sheet.choose_rows(known, is_a_name_enough, self._columns.get(SLUG, {}).get("", 0))
        if self._columns.keys().isdisjoint((NAME, SLUG)):
            self._report.fault(Place(self._sheet.grid.name), "column_of_names")
            return
        for above, row in pairwise(chosen):
            if row.number > above.number + 1 and is_header_row(row, self._layout):
                self._report.fault(Place(self._sheet.grid.name, row.number), "two_tables")
        numbers = {number for parts in self._columns.values() for number in parts.values()}
        rows = [(row, self._slug_and_name(row)) for row in chosen if numbers & row.cells.keys()]
        by_slug = {entry["slug"]: index for index, entry in enumerate(entries)}
        # A row with a slug and a name frees the name that its entry had.
        renamed = {by_slug.get(given["slug"]) for _row, given in rows if given.keys() == {"slug", "name"}}
        by_name = {n: index for index, entry in enumerate(entries) if index not in renamed for n in folded_names(entry)}
        missing = [column for column in columns if column.is_required and column not in self._columns]
        stored, new = len(entries), []
        for row, given in rows:
            names = folded_names(given)
            namesake = next((by_name[name] for name in names if name in by_name), None)
            index = by_slug.get(given["slug"]) if "slug" in given else namesake
            if index is None and missing and "slug" not in given:  # a patch may give a slug for a name
                index = by_slug.get(str(given.get("name")))
            if index in self._rows:
                self._report.fault(self._place(row, NAME), "row_twice", other=self._rows[index].number)
                continue
            # A name that only serves to find the entry does not respell it, nor drop its other language.
            keeps_name = index is not None and "slug" not in given and self._columns[NAME].keys() == {""}
            if index is None:
                index = len(entries)
                entries.append({})
                by_slug |= {given["slug"]: index} if "slug" in given else {}
            if index >= stored or self._layout.is_stand_in(self.kind, entries[index]):
                entries[index] = {key: value for key, value in entries[index].items() if key in ("slug", "name")}
                new.append(entries[index])
            by_name |= {name: index for name in names if name not in by_name}
            entry, self._rows[index] = entries[index], row
            earlier_power, earlier_passive = entry.get("power"), folded_names(entry.get("passive", {}))
            unread = [] if "slug" in given else [SLUG, NAME] if keeps_name else [SLUG]
            if ICON in self._columns and not self._gives_icon(row):
                unread.append(ICON)
                note_unread_icons(self._sheet, row, self._columns[ICON][""])
            self._fill(entry, row, (column for column in self._columns if column not in unread))
            self._layout.complete(self.kind, entry)
            if self.kind == "skills":
                self._settle_skill(entry, row, earlier_power)
            elif self.kind == "heroes" and folded_names(entry["passive"]) != earlier_passive:
                self._settle_new_passive(entry["passive"])
        for column in missing:
            if new and column is not NAME:
                self._give_default(column, new)
        if len(entries) > stored:
            self._check_spelling(entries, stored, is_a_patch=any(column.get(entries[-1]) is None for column in missing))
        assign_slugs(entries, self._layout.nouns[self.kind])
        document[self.kind] = [entries[index] for index in self._rows] if drops_the_rest else entries
        if drops_the_rest:
            gone = {entry["slug"] for index, entry in enumerate(entries) if index not in self._rows}
            drop_mentions(document, self.kind, gone)
            self._rows = dict(enumerate(self._rows.values()))

    def find_references(self, finder: NameFinder, makes_types: bool) -> None:
        """Turn the names in this table's cells into slugs."""
        for column in (field.column for field in fields_of(self._layout, self.kind).values()):
            if isinstance(column.cell, Reference):
                self._find_references(finder, column, column.cell.kind, makes_types)
        for index, row in self._rows.items() if self.matchups else ():
            entry, takes = finder.document[self.kind][index], dict[str, float]()
            for times, column in self.matchups.items():
                for slug in entry.pop(column.key, ()):
                    if takes.setdefault(slug, times) != times:
                        self._report.fault(self._place(row, column), "repeated")
            entry["takes"] = {s: old for s, old in entry.get("takes", {}).items() if old not in self.matchups} | takes

    def keep_icons(self, entries: list[JsonDict], before: list[JsonDict]) -> None:
        """In a workbook that replaces a pack, an entry whose row says nothing of its icon keeps the one that it had."""
        icons = {entry["slug"]: entry["icon"] for entry in before if "icon" in entry}
        for index, row in self._rows.items():
            if entries[index]["slug"] in icons and not self._gives_icon(row):
                entries[index]["icon"] = icons[entries[index]["slug"]]

    def place(self, path: Path) -> Place | None:
        """Locate a path that starts at an entry's index. Return `None` if that entry is not in this table."""
        row = self._rows.get(path[0]) if path and isinstance(path[0], int) else None
        if row is None:
            return None
        place = self._place(row, column := self._layout.column_at(self.kind, path[1:]))
        line = next((step for step in path[1:] if isinstance(step, int)), None)
        if column and isinstance(column.cell, Lines) and not isinstance(column.cell, Effects) and line is not None:
            return place._replace(header=_("%(header)s, line %(line)s") % {"header": place.header, "line": line + 1})
        return place

    def _choose_columns(self) -> None:
        sheet, fields = self._sheet, fields_of(self._layout, self.kind)
        options = {key: header_text(field.column, field.part) for key, field in fields.items()}
        icons = [n for n, match in match_row(sheet.header, self._layout, self.kind).items() if match.column is ICON]
        guesses = without_foreign_icons(sheet, guess_columns(sheet.header, self._layout, self.kind), icons)
        chosen = sheet.choose_columns(options, guesses)
        if icons and ICON.key not in guesses.values() and icons[0] not in chosen:
            note_unread_icons(sheet, sheet.header, icons[0], takes_images="image" in fields)
        for number, key in chosen.items():
            column, language, _is_sure = fields[key]
            parts, place = self._columns.setdefault(column, {}), sheet.at(sheet.header, number)
            if (first := parts.setdefault(str(number) if column.cell.is_list else language, number)) != number:
                self._report.fault(place, "column_twice", other=get_column_letter(first))
            if match_header(place.header, self._layout, self.kind) == HeaderMatch(column, is_sure=False):
                self._report.note(place, _("This column is read as %(label)s.") % {"label": options[key]}, "column")

    def _gives_icon(self, row: Row) -> bool:
        return ICON in self._columns and is_icon_readable(row, self._columns[ICON][""])

    def _place(self, row: Row, column: Column | None) -> Place:
        if column and column in self._columns:
            return self._sheet.at(row, next(iter(self._columns[column].values())))
        return Place(self._sheet.grid.name, row.number, header=column.heading() if column else "")

    def _slug_and_name(self, row: Row) -> JsonDict:
        given: JsonDict = {}
        for column in self._columns.keys() & {SLUG, NAME}:
            cell, texts = column.cell, {part: row.texts().get(n, "") for part, n in self._columns[column].items()}
            with suppress(InvalidInput):  # it is reported when the whole row is read
                values = {part: cell.read(text) for part, text in texts.items() if not cell.is_blank(text)}
                column.set(given, _merge_parts(column, values, None))
        return given

    def _fill(self, entry: JsonDict, row: Row, columns: Iterable[Column]) -> None:
        prose: list[tuple[Column, str]] = []
        strong: list[tuple[Column, int | None]] = []
        for column in columns:
            values: dict[str, Any] = {}
            for part, number in self._columns[column].items():
                try:
                    cell = row.text(number)
                    if isinstance(column.cell, TwoFigures):
                        cell, more = column.cell.split(cell)
                        strong += [(column, column.cell.read(more) if more else None)]
                    if column.cell.is_blank(cell):
                        values[part] = None
                    elif isinstance(column.cell, Effects) and column.cell.is_prose(cell):
                        prose.append((column, cell))
                    else:
                        values[part] = self._sheet.read(column.cell, cell, self._sheet.at(row, number))
                except InvalidInput as error:
                    if column is POWER and error.faults[0].code == "cell_integer" and self._keeps_inexact():
                        values[part] = None
                    else:
                        self._report.add(self._sheet.at(row, number), error.faults[0])
            if values:
                column.set(entry, _merge_parts(column, values, column.get(entry)))
                if isinstance(column.cell, Reference):
                    self._mentions.append((column, entry, self._place(row, column)))
        for column, text in prose:
            holder = entry.setdefault("passive", {}) if column.key.startswith("passive.") else entry
            if holder.get("effects"):
                message = _("Plain text here is not read for an entry that has effects: it keeps them.")
            else:
                message = _("Plain text here is kept as a description, and marked as not modelled.")
                _mark_unmodelled(holder, text)
            self._report.note(self._place(self._sheet.header, column), message)
        for column, figure in strong:
            self._set_strong_armor(entry, row, column, figure)

    def _give_default(self, column: Column, entries: list[JsonDict]) -> None:
        """Give new entries one value for a column that they need and the table lacks."""
        place = Place(self._sheet.grid.name, self._sheet.header.number, header=column.heading())
        text = self._report.ask("default", self.kind, place.header, {}, str(column.assumed or "")).value.strip()[:100]
        try:
            value = self._sheet.read(column.cell, text, place) if text else None
        except InvalidInput as error:
            self._report.add(place, error.faults[0])
            return
        for entry in entries:
            column.set(entry, value)
            self._mentions.append((column, entry, place))
        if text:
            self._report.note(place, _("With no such column, new entries get %(value)s.") % {"value": text}, "default")

    def _find_references(self, finder: NameFinder, column: Column, kind: str, makes_types: bool) -> None:
        mentions = [(entry, place) for each, entry, place in self._mentions if each is column and column.get(entry)]
        index, is_list = index_of(entries_of(finder.document, kind)), column.cell.is_list
        places: dict[str, Place] = {}
        for entry, place in mentions:
            given = column.get(entry)
            if not is_list and (second := _SECOND_NAME.search(given[:200])) and not finder.known(index, given):
                column.set(entry, given := given[: second.start()].strip())
                self._report.note(self._place(self._sheet.header, column), _("Of two names, only the first is read."))
            places |= {name: place for name in (given if is_list else [given]) if name not in places}
        adds = makes_types and not self._layout.stand_ins.get(kind)
        slugs = finder.slugs(kind, places, {} if column.is_required else _NOBODY, adds)
        for entry, _place in mentions:
            given = column.get(entry)
            column.set(entry, [slugs[name] for name in given if name in slugs] if is_list else slugs.get(given))

    def _settle_skill(self, skill: JsonDict, row: Row, earlier_power: int | None) -> None:
        """Let a lone column of power or fixed damage replace the other, and bring the figures within the rules."""
        if POWER in self._columns and DAMAGE not in self._columns and "power" in skill:
            skill.pop("damage", None)
        elif DAMAGE in self._columns and POWER not in self._columns and "damage" in skill:
            skill.pop("power", None)
            skill.pop("power_scales_with", None)
        written = {each: row.texts().get(self._place(row, each).column, "—") for each in (POWER, PRIORITY)}
        for column, figure in nearest_figures(skill, written[POWER], earlier_power).items():
            if column in self._columns and self._keeps_inexact():
                column.set(skill, figure)
                _mark_unmodelled(skill, f"{column.heading()} = {written[column]}")
                self._report.note(self._place(self._sheet.header, column), _("Some of these are not modelled."))

    def _settle_new_passive(self, passive: JsonDict) -> None:
        """A table that has no column for a passive's effects gives only its name, though it surely does something."""
        keys = {column.key: column for column in self._columns}
        says_more = passive.keys() != {"name"} or "passive.effects" in keys or "passive.unmodelled" in keys
        is_named = not any(name in _NOBODY or name in _NO_PASSIVE for name in folded_names(passive))
        if is_named and not says_more:
            passive["unmodelled"] = True
            self._report.note(
                self._place(self._sheet.header, keys["passive.name"]), _("Some of these are not modelled.")
            )

    def _keeps_inexact(self) -> bool:
        options = {"refuse": _("Refuse them"), KEEP: _("Keep them, as not modelled")}
        return self._report.ask("inexact-skills", "", "", options, "refuse").value == KEEP

    def _check_spelling(self, entries: list[JsonDict], stored: int, is_a_patch: bool) -> None:
        """Report each new entry whose name is within a typo of one that the table does not list."""
        unlisted = {entry["slug"]: entry for index, entry in enumerate(entries[:stored]) if index not in self._rows}
        names = index_of(list(unlisted.values()))
        for index, entry in enumerate(entries[stored:][: _MAX_COMPARISONS // max(stored, 1)], stored):
            slug = next(filter(None, map(names.near_miss, names_in(entry))), None)
            if slug is None or (fold(slug) in folded_names(entry) and not is_a_patch):  # an old name is not a typo
                continue
            place = self._place(self._rows[index], SLUG if "slug" in entry else NAME)
            near, details = display_name(unlisted[slug]), {"kind": self.kind, "given": display_name(entry)}
            if is_a_patch:
                self._report.add(place, Fault("unknown", (), details, (near,)))
            else:
                message = _("This row adds a new entry, whose name is close to “%(name)s”. Check its spelling.")
                self._report.note(place, message % {"name": near})

    def _set_strong_armor(self, entry: JsonDict, row: Row, armor: Column, figure: int | None) -> None:
        """Set the strong armor from the 1 of “3+1”, unless the row gives another in its own column."""
        strong, place = armor._replace(key=armor.key.replace("armor.", "strong_armor.")), self._place(row, armor)
        own = next((column for column in self._columns if column.key == strong.key), None)
        if figure is None:
            if not own and (current := strong.get(entry)):
                message = _("Its strong armor stays at %(figure)s. To remove it, write +0 after the armor.")
                self._report.note(place, message % {"figure": current})
        elif own and strong.get(entry) not in (None, figure):
            other = get_column_letter(self._place(row, own).column)
            self._report.fault(place, "cell_strong_armor", given=row.cells[place.column], other=other)
        else:
            strong.set(entry, figure)


def merge_translations(column: Column, given: dict[str, str], old: Any) -> Any:
    """Merge texts by language (an empty key for both) into the old value. A language not given keeps its text."""
    given = {language: unescaped(text) for language, text in given.items()}
    both = dict(old) if isinstance(old, dict) else dict.fromkeys(("en", "fr"), old or "")
    if "" in given and (len(given) > 1 or given[""] not in both.values()):
        both = dict.fromkeys(both, given[""])
    both |= {language: text for language, text in given.items() if language and (text or "" not in given)}
    may_be_half = isinstance(column.cell, Words) and column.cell.is_prose and given.keys() >= both.keys()
    if both["en"] != both["fr"] and (may_be_half or all(both.values())):
        return both
    return both["en"] or both["fr"] or None


def _merge_parts(column: Column, values: dict[str, Any], old: Any) -> Any:
    if isinstance(column.cell, Words):
        return merge_translations(column, {language: text or "" for language, text in values.items()}, old)
    given = [value for value in values.values() if value is not None]
    if not given:
        return None
    return [item for part in given for item in part] if column.cell.is_list else given[0]


def _mark_unmodelled(holder: JsonDict, rule: str) -> None:
    """Add a rule that results leave out to the description of an entry or a passive."""
    old = holder.get("description", "")
    earlier: JsonDict = old if isinstance(old, dict) else dict.fromkeys(("en", "fr"), old)
    holder["description"] = {key: was if rule in was else f"{was}\n{rule}".strip() for key, was in earlier.items()}
    holder["unmodelled"] = True
