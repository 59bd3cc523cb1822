"""Reading any file that holds a pack, or part of one, for `loadpack` and the upload page."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import PurePath
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from core.decoding import GUESSED_ENCODINGS, decode
from core.faults import Fault, InvalidInput
from core.schemas import JsonDict
from core.wording.faults import MAX_LISTED, fault_with_suggestions
from packs.catalogue import AnyCatalogue
from packs.files import MAX_BYTES, PACK_TOO_LARGE, SUFFIXES, PackFile, precheck_large
from packs.games import LAYOUTS, catalogue_class_of, other_game
from packs.publish import Candidate, candidate_of
from roster.menus import Menu
from roster.tables import xlsx
from roster.tables.delimited import read_delimited
from roster.tables.grid import Grid
from roster.tables.headers import table_contents
from roster.tables.read import Options, TableImport, count_headers, likely_game, stated_game
from roster.tables.report import Finding, Place
from roster.tables.sheet import Sheet
from rules.set_repair import repaired

# The workbook reader refuses these, and its message says how to save the file.
_UNREAD_SUFFIXES = (".xls", ".xlsb", ".ods", ".numbers", ".pdf")
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
# How YAML or JSON is told from a table, in pasted text or under an unknown extension.
_DOCUMENT = re.compile(r"\A\s*+\{|^(format|game|heroes|types|skills) *:", re.MULTILINE)
_DEFAULT_OPTIONS = Options()
# By a fault's code: the choice that mends it.
_TOPICS = {
    "column_missing": "missing",
    "column_of_names": "column",
    "column_twice": "column",
    "table_twice": "sheet",
    "no_table": "sheet",
    "needs_pack": "pack",
}


class Upload(NamedTuple):
    candidate: Candidate[Any] | None  # none while there is a fault, or a menu to answer
    faults: list[Finding]  # at most `MAX_LISTED`
    fault_count: int
    notes: list[Finding]
    source: str = ""  # the pack and revision that the file was downloaded from
    menus: Sequence[Menu] = ()
    sheets: Sequence[Sheet] = ()  # the tables that are read
    grids: Sequence[Grid] = ()  # those that are not read too
    faulty_rows: frozenset[tuple[str, int]] = frozenset()  # each with its sheet's name

    @property
    def questions(self) -> list[Menu]:
        return [menu for menu in self.menus if menu.question]


def read_upload(name: str, content: bytes, into: JsonDict | None = None, options: Options = _DEFAULT_OPTIONS) -> Upload:
    """Read a file for the pack `into`, which is altered. The file must be of its game, and takes its slug."""
    return read_into_one_of(name, content, {into["game"]: into} if into else {}, options)


def read_into_one_of(name: str, content: bytes | str, packs: Mapping[str, JsonDict], options: Options) -> Upload:
    """Read a file into the pack of its game, or the first if it fits either. With no packs, it must be a whole one."""
    games = list(packs or LAYOUTS)
    try:
        grids, encoding = _read_grids(name, content, games)
    except InvalidInput as error:
        fault = error.faults[0]
        return _refusal(Place(row=fault.details.get("row") or fault.details.get("line", 0)), fault)
    if grids is None:
        return _read_document(PackFile(name, content), packs, options.base)
    if not (grids := [grid for grid in grids if grid.rows]):
        return _refusal(Place(), Fault("no_table"))
    if stated := stated_game(grids):
        game, place = stated
        if packs and game not in packs:
            return _refusal(place, other_game(game))
        games = [game]
    else:
        game = games[0] if len(games) == 1 else likely_game(grids, options, games[0])
    tables = TableImport(grids, game, packs.get(game), options)
    candidate, faults = None, []
    if tables.read(PurePath(name).stem if len(grids) == 1 else "", table_contents(*(LAYOUTS[each] for each in games))):
        try:
            candidate = _candidate(tables.document, packs, tables.base)
        except InvalidInput as error:
            faults = error.faults
    placed, menus = tables.placed_faults(faults), list(tables.report.menus.values())
    return Upload(
        None if placed or any(menu.question for menu in menus) else candidate,
        [_finding(place, fault) for place, fault in placed[:MAX_LISTED]],
        len(placed),
        [*_encoding_notes(encoding), *tables.report.notes],
        tables.source,
        menus,
        tables.sheets,
        grids,
        frozenset((place.sheet, place.row) for place, _fault in placed),
    )


def _finding(place: Place, fault: Fault) -> Finding:
    return Finding(str(place), fault_with_suggestions(fault), topic=_TOPICS.get(fault.code, ""))


def _refusal(place: Place, fault: Fault) -> Upload:
    return Upload(None, [_finding(place, fault)], 1, [])


def _read_grids(name: str, content: bytes | str, games: list[str]) -> tuple[list[Grid] | None, str]:
    """Return the file's tables, or `None` for YAML or JSON, and the encoding of a table that is text."""
    if len(content) > MAX_BYTES:
        raise InvalidInput([PACK_TOO_LARGE])
    suffix = PurePath(name).suffix.lower()
    if suffix in SUFFIXES or not content.strip():
        return None, ""
    if isinstance(content, bytes) and suffix in (*xlsx.SUFFIXES, *_UNREAD_SUFFIXES):
        return xlsx.read_xlsx(content), ""
    text, encoding = decode(content)
    if suffix not in _TABLE_SUFFIXES and _DOCUMENT.search(text):
        return None, ""
    return [read_delimited(text, lambda grid: count_headers(grid, games))], encoding


def _encoding_notes(encoding: str) -> list[Finding]:
    """Name a guessed encoding, since a short file can fit both Windows-1252 and Mac Roman."""
    if encoding not in GUESSED_ENCODINGS:
        return []
    message = _("This file was read as %(encoding)s. If its accents look wrong, save it as UTF-8.")
    return [Finding("", message % {"encoding": GUESSED_ENCODINGS[encoding]})]


def _read_document(source: PackFile, packs: Mapping[str, JsonDict], base: AnyCatalogue | None) -> Upload:
    try:
        candidate = _candidate(source.read(), packs, base)
    except InvalidInput as error:
        findings = []
        for line, entry, fault in source.place(error.faults[:MAX_LISTED]):
            path = fault.dotted_path + (f" ({entry[:60]})" if entry else "")
            findings.append(Finding(path, fault_with_suggestions(fault), line))
        return Upload(None, findings, len(error.faults), [])
    # JSON from the API or from release f7ec7f2 names no revision. If it is unedited, its content gives one.
    origin = source.source or (candidate.catalogue.pinned if source.is_json else "")
    return Upload(candidate, [], 0, _encoding_notes(source.encoding), origin)


def _candidate(document: Any, packs: Mapping[str, JsonDict], base: AnyCatalogue | None) -> Candidate[Any]:
    return repaired(document, *[base] if base else [], check=partial(_checked, packs=packs))


def _checked(document: Any, packs: Mapping[str, JsonDict]) -> Candidate[Any]:
    precheck_large(document)
    if not packs:
        return candidate_of(document)
    into = packs[catalogue_class_of(document, next(iter(packs)) if len(packs) == 1 else None).game]
    return candidate_of(document | {"slug": into["slug"]})
