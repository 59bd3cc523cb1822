"""Reading the type chart, from a grid or from lists of weaknesses.

People put the attackers in the rows as often as in the columns, so neither direction is assumed.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Mapping

from core.faults import Fault, InvalidInput
from core.schemas import JsonDict
from packs.edits import folded_names, put_entry
from packs.names import fold
from roster.tables.grid import Grid, Row
from roster.tables.headers import HEADER_SEARCH_ROWS, find_header, is_total, lists_matchups
from roster.tables.names import NameSuggester, display_name
from roster.tables.report import ChartCell, ChartRows, Place, Report
from rules.cells import Multiplier
from rules.columns import HERO_LAYOUT
from rules.engine.entries import MAX_TYPES

_DOWN, _ACROSS = "↓⬇▼", "→➡▶>"
_ARROW = re.compile(f"([{_DOWN}{_ACROSS}])")
_ROLES: dict[ChartRows, re.Pattern[str]] = {
    "attackers": re.compile(r"\b(?:att|atk|atq|attack|attaque|offen[sc]e)\b|\b(?:attack(?:er|ing)|attaquant)"),
    "defenders": re.compile(r"\b(?:def|defen[sc]e)\b|\b(?:defend(?:er|ing)|defenseur)"),
}
# “Attack” or “Defense” alone may be the chart's title. These words can only head a column of names.
_HEADING = re.compile(r"(?:types? )?(?:attackers?|attacking|attaquants?|defenders?|defending|defenseurs?)(?: types?)?")


_NO_TYPE = ("none", "aucun", "aucune", "rien")


def find_chart_header(grid: Grid) -> tuple[int, Row | None]:
    """Find the row whose cells most often name the rows below it. Return the number of such cells, and the row."""
    rows = [{column: _key(text) for column, text in row.texts().items()} for row in grid.rows[:100]]
    # Where a row's name may be: in its first cell, or in any one column of words.
    labels: defaultdict[int, set[str]] = defaultdict(set)
    best: tuple[int, Row | None] = (0, None)
    # Under “Weak to” and its like, a row names other rows too.
    listing = find_header(grid, HERO_LAYOUT, "types")
    last = listing.row.number if listing and lists_matchups(listing) else None
    for index, texts in reversed(list(enumerate(rows))):
        if index < HEADER_SEARCH_ROWS and (last is None or grid.rows[index].number <= last):
            headers = set(texts.values())
            if (shared := max((len(headers & names) for names in labels.values()), default=0)) >= max(best[0], 1):
                best = (shared, grid.rows[index])
        for column, text in texts.items():
            if text[:1].isalpha():
                labels[column].add(text)
        labels[0].update(list(texts.values())[:1])
    return best


def apply_chart(grid: Grid, document: JsonDict, report: Report, makes_types: bool, chosen: ChartRows | None) -> None:
    """Write a chart into the document's types. With `makes_types`, add any that heads both a row and a column."""
    if len(document["types"]) > MAX_TYPES:  # the pack's check refuses it anyway
        return
    # In a whole workbook, the chart may still have the old name of a type that was renamed on the sheet of types.
    written = {text for row in grid.rows for text in row.texts().values()}
    types = _types_by_name(document["types"], written if makes_types else None)
    header = find_chart_header(grid)[1] or _row_naming_types(grid, types)
    if header is None:
        if len(grid.rows) > 1:
            report.fault(Place(grid.name), "no_table")
        return
    rows = [row for row in grid.rows if row.number > header.number and not row.is_separator()]
    names = types.keys() | {_key(text) for text in header.texts().values() if not _is_multiplier(text)}
    found = Counter(column for row in rows[:100] for column, text in row.texts().items() if _key(text) in names)
    label_column = max(sorted(found), key=found.__getitem__, default=1)
    rows_are = _chart_direction(grid, header, label_column, chosen, report)
    in_rows = {_key(row.texts().get(label_column, "")) for row in rows}
    headers = {
        c: text
        for c, text in header.texts().items()
        if c > label_column or (c < label_column and _key(text) in names & in_rows)
    }
    headers |= {c: text for c, text in header.texts().items() if c < label_column and _key(text) in types}
    for column, text in list(headers.items()):
        if _key(text) in types:
            continue
        cells = [row.texts()[column] for row in rows[:100] if column in row.texts()]
        if is_total(text) or (cells and not any(map(_is_multiplier, cells))):
            report.skip_column(Place(grid.name, header.number, column, headers.pop(column)))
        elif makes_types and _key(text) in in_rows and not _is_multiplier(text):
            put_entry(document, "types", types.setdefault(_key(text), {"name": text}))
    rows = [row.fill_merged(headers) for row in rows if not _is_annotation(row, label_column, types, grid, report)]
    of_columns = _resolve_types(
        [(Place(grid.name, header.number, column), text) for column, text in headers.items()], types, report
    )
    of_rows = _resolve_types(
        [(Place(grid.name, row.number, label_column), row.texts().get(label_column, "")) for row in rows], types, report
    )
    multipliers: dict[tuple[str, str], float] = {}
    for row, of_row in zip(rows, of_rows, strict=True):
        for column in row.cells.keys() - header.cells.keys() - {label_column}:
            if column > min(headers, default=label_column):
                report.fault(Place(grid.name, row.number, column), "no_header", given=row.texts().get(column, "…"))
        for (column, head), of_column in zip(headers.items(), of_columns, strict=True):
            try:
                cell = row.text(column)
                times = 1 if Multiplier().is_blank(cell) else Multiplier().read(cell)
            except InvalidInput as error:
                report.add(Place(grid.name, row.number, column, head), error.faults[0])
                continue
            if of_row and of_column:
                multipliers[of_row["slug"], of_column["slug"]] = times
    by_slug = {entry["slug"]: entry for entry in document["types"]}
    if rows_are is None and (pair := _asymmetric_pair(multipliers)):
        report.chart_question = ChartCell(
            display_name(by_slug[pair[0]]), display_name(by_slug[pair[1]]), multipliers[pair]
        )
    for pair, times in multipliers.items():
        attacker, defender = pair if rows_are == "attackers" else pair[::-1]
        by_slug[defender].setdefault("takes", {})[attacker] = times


def apply_matchups(
    listed: list[tuple[JsonDict, float, Place, list[str]]], entries: list[JsonDict], report: Report
) -> None:
    """Apply lists such as “Weak to”. Each is a defender, a multiplier, a place, and the attackers that now have it."""
    if len(entries) > MAX_TYPES:  # the pack's check refuses it anyway
        return
    written = {name for _defender, _times, _place, names in listed for name in names}
    types = {key: entry["slug"] for key, entry in _types_by_name(entries, written).items()}
    suggester, seen = NameSuggester("types", entries), set()
    for defender, times, _place, _names in listed:
        defender["takes"] = {slug: old for slug, old in defender.get("takes", {}).items() if old != times}
    for defender, times, place, names in listed:
        for name in names:
            if (attacker := types.get(_key(name))) is None:
                if _key(name) not in _NO_TYPE:
                    report.add(place, suggester.unknown(name))
            elif (defender["slug"], attacker) in seen:
                report.fault(place, "repeated")
            else:
                seen.add((defender["slug"], attacker))
                defender["takes"][attacker] = times


def _types_by_name(entries: list[JsonDict], written: Container[str] | None) -> dict[str, JsonDict]:
    """Index types by folded name and slug. If `written` is given, a slug counts only if it is exactly among it."""
    by_slug = {_key(entry["slug"]): entry for entry in entries if written is None or entry["slug"] in written}
    return by_slug | {name: entry for entry in entries for name in folded_names(entry)}


def _key(text: str) -> str:
    return fold(text[:200])


def _is_multiplier(text: str) -> bool:
    try:
        Multiplier().read(text)
    except InvalidInput:
        return False
    return True


def _is_annotation(row: Row, label_column: int, types: dict[str, JsonDict], grid: Grid, report: Report) -> bool:
    """Whether the row is a legend or a row of totals, which is then reported as not read."""
    label = row.texts().get(label_column, "")
    is_words = len(row.cells) == 1 and not any(map(_is_multiplier, row.texts().values()))
    if is_annotation := _key(label) not in types and (is_words or is_total(label)):
        report.skip_row(Place(grid.name, row.number))
    return is_annotation


def _chart_direction(
    grid: Grid, header: Row, label_column: int, chosen: ChartRows | None, report: Report
) -> ChartRows | None:
    """Return what the rows are, from the chart's corner or else from the sender's choice."""
    corner = header.texts().get(label_column, "")
    stated = _stated_direction(corner)
    beside = (text for row in grid.rows[:100] for column, text in row.texts().items() if column < label_column)
    if any(_roles_in(text) not in ([], [stated]) for text in beside):  # the corner may then be about the columns
        return chosen
    if stated and chosen and stated != chosen:
        report.fault(Place(grid.name, header.number, label_column), "chart_turned", given=corner)
    return stated or chosen


def _row_naming_types(grid: Grid, types: dict[str, JsonDict]) -> Row | None:
    """Find the header of a partial chart, whose rows and columns may share no type."""
    return next(
        (
            row
            for row in grid.rows[:HEADER_SEARCH_ROWS]
            if any(c > 1 and _key(t) in types for c, t in row.texts().items())
        ),
        None,
    )


def _resolve_types(
    labels: list[tuple[Place, str]], types: dict[str, JsonDict], report: Report
) -> list[JsonDict | None]:
    found: list[JsonDict | None] = []
    seen, suggester = set(), NameSuggester("types", list(types.values()))
    for place, text in labels:
        entry = types.get(_key(text))
        if entry is None:
            report.add(place, suggester.unknown(text) if text else Fault("missing"))
        elif entry["slug"] in seen:
            report.fault(place, "repeated")
        else:
            seen.add(entry["slug"])
        found.append(entry)
    return found


def _stated_direction(corner: str) -> ChartRows | None:
    """Return what the rows are, if the corner is clear: “Defender ↓ / Attacker →” is, “Attacker → Defender” is not."""
    parts = _ARROW.split(corner[:200].strip())
    labels, arrows = parts[::2], parts[1::2]
    if not arrows:
        return _roles_in(corner)[0] if _HEADING.fullmatch(fold(labels[0])) else None
    # Each arrow follows its label, or else each comes before it.
    spare, labels = (labels[-1], labels[:-1]) if _roles_in(labels[0]) else (labels[0], labels[1:])
    down = [role for label, arrow in zip(labels, arrows, strict=True) if arrow in _DOWN for role in _roles_in(label)]
    across = [
        role for label, arrow in zip(labels, arrows, strict=True) if arrow in _ACROSS for role in _roles_in(label)
    ]
    return down[0] if len(down) == 1 and down[0] not in across and not _roles_in(spare) else None


def _roles_in(text: str) -> list[ChartRows]:
    return [role for role, pattern in _ROLES.items() if pattern.search(fold(text[:200]))]


def _asymmetric_pair(cells: Mapping[tuple[str, str], float]) -> tuple[str, str] | None:
    """Return the row and column that best show the direction, or `None` if the chart is the same both ways."""
    asymmetric = [(row, column) for (row, column), value in cells.items() if cells.get((column, row)) != value]
    return max(asymmetric, key=lambda pair: (cells[pair] != 1, cells[pair]), default=None)
