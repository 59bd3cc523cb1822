"""Any file that holds a pack or a part of one, read into a candidate. `loadpack` and the upload page both come here."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from core.faults import Fault, InvalidInput
from core.schemas import JsonDict
from core.wording.faults import MAX_LISTED
from packs.columns import Layout
from packs.files import GUESSED_ENCODINGS, MAX_BYTES, SUFFIXES, PackFile, decode, screen
from packs.games import LAYOUTS, game_of, other_game
from packs.publish import Candidate, candidate_of
from roster.tables.chart_direction import ChartCell
from roster.tables.delimited import read_delimited
from roster.tables.grid import Finding, Grid, Place
from roster.tables.read import Options, Tables, likely_game, stated_game, table_score
from roster.tables.xlsx import read_xlsx

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
_DOCUMENT = re.compile(r"\A\s*+\{|^(format|game|heroes|types|skills) *:", re.MULTILINE)
_AS_IT_IS = Options()


class Upload(NamedTuple):
    candidate: Candidate[Any] | None
    faults: list[Finding]  # the first of them
    fault_count: int
    notes: list[Finding]
    source: str = ""  # the pack and revision that the file was downloaded from
    chart_question: ChartCell | None = None  # there is then no candidate until `Options.chart_rows` is given
    possible_kinds: Sequence[str] = ()  # of a lone table whose headers do not tell; `Options.content` chooses


def read_upload(name: str, content: bytes, into: JsonDict | None = None, options: Options = _AS_IT_IS) -> Upload:
    """`into` is the pack that the file is for, and is altered. The file must be of its game, and takes its slug."""
    return read_into_one_of(name, content, {into["game"]: into} if into else {}, options)


def read_into_one_of(name: str, content: bytes | str, packs: Mapping[str, JsonDict], options: Options) -> Upload:
    """Into the pack of the file's game, or the first if it could be either. With no packs, it must hold a whole one."""
    layouts = [LAYOUTS[game] for game in packs or LAYOUTS]
    try:
        grids, encoding = _grids(name, content, layouts)
    except InvalidInput as error:
        fault = error.faults[0]
        return Upload(
            None, [Finding.of(Place(row=fault.details.get("row") or fault.details.get("line", 0)), fault)], 1, []
        )
    if grids is None:
        return _read_document(PackFile(name, content), packs)
    if stated := stated_game(grids):
        game, place = stated
        if packs and game not in packs:
            return Upload(None, [Finding.of(place, other_game(game))], 1, [])
    else:
        game = layouts[0].game if len(layouts) == 1 else likely_game(grids, options.content, layouts[0].game)
    tables = Tables(grids, PurePath(name).stem, game, packs.get(game), options)
    candidate, faults = None, []
    if tables.is_whole:
        try:
            candidate = _candidate(tables.document, packs)
        except InvalidInput as error:
            faults = error.faults
    placed = tables.placed(faults)
    findings = [Finding.of(place, fault) for place, fault in placed[:MAX_LISTED]]
    notes = _encoding_notes(encoding) + tables.log.notes
    if placed:
        return Upload(None, findings, len(placed), notes, possible_kinds=tables.log.possible_kinds)
    question = tables.log.chart_question
    return Upload(None if question else candidate, [], 0, notes, tables.source, question)


def _grids(name: str, content: bytes | str, layouts: list[Layout]) -> tuple[list[Grid] | None, str]:
    """`None` for YAML or JSON. Also gives the encoding of a table that is text."""
    if len(content) > MAX_BYTES:
        raise InvalidInput([Fault("pack_size", details={"megabytes": MAX_BYTES >> 20})])
    suffix = PurePath(name).suffix.lower()
    if isinstance(content, bytes) and content.startswith(_ZIP):
        return read_xlsx(content), ""
    if isinstance(content, bytes) and content.startswith((_OLD_OFFICE, b"%PDF")):
        raise InvalidInput([Fault("other_spreadsheet")])
    if suffix in SUFFIXES or not content.strip():
        return None, ""
    if suffix == ".xlsx":
        raise InvalidInput([Fault("not_a_workbook")])
    text, encoding = decode(content)
    if suffix not in _TABLE_SUFFIXES and _DOCUMENT.search(text):
        return None, ""
    return [read_delimited(text, lambda grid: table_score(grid, layouts))], encoding


def _encoding_notes(encoding: str) -> list[Finding]:
    """The bytes of a short file can fit both of the old encodings, so the guess may be wrong."""
    if encoding not in GUESSED_ENCODINGS:
        return []
    message = _("This file was read as %(encoding)s. If its accents look wrong, save it as UTF-8.")
    return [Finding("", message % {"encoding": GUESSED_ENCODINGS[encoding]})]


def _read_document(source: PackFile, packs: Mapping[str, JsonDict]) -> Upload:
    try:
        candidate = _candidate(source.read(), packs)
    except InvalidInput as error:
        findings = []
        for line, entry, fault in source.place(error.faults[:MAX_LISTED]):
            path = fault.dotted_path + (f" ({entry[:60]})" if entry else "")
            findings.append(Finding.of(path, fault, line))
        return Upload(None, findings, len(error.faults), [])
    # A JSON download of an earlier release names no revision. Unedited, its content is that of one.
    origin = source.source or (candidate.catalogue.pinned if source.is_json else "")
    return Upload(candidate, [], 0, _encoding_notes(source.encoding), origin)


def _candidate(document: Any, packs: Mapping[str, JsonDict]) -> Candidate[Any]:
    screen(document)
    if not packs:
        return candidate_of(document)
    into = packs[game_of(document, next(iter(packs)) if len(packs) == 1 else None).game]
    return candidate_of(document | {"slug": into["slug"]})
