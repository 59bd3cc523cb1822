"""Reading the type chart, from a grid or from lists of weaknesses."""

from collections import Counter, defaultdict
from collections.abc import Container

from django.utils.translation import gettext as _

from core.faults import Fault, InvalidInput
from core.schemas import JsonDict
from packs.edits import folded_names, put_entry
from packs.names import fold
from roster.tables.chart_direction import ChartCell, ChartRows, roles_in, stated_rows, telling_pair
from roster.tables.grid import Grid, Log, Place, Row
from roster.tables.headers import find_header, is_a_total, lists_matchups
from roster.tables.near import NameSuggester, shown_name
from rules.cells import Multiplier
from rules.columns import HERO_LAYOUT
from rules.engine.entries import MAX_TYPES

_HEADER_WITHIN = 30  # rows
_NO_TYPE = ("none", "aucun", "aucune", "rien")


def find_chart_header(grid: Grid) -> tuple[int, Row | None]:
    """The row whose cells most often name the rows below it, and how many do."""
    rows = [{column: _key(text) for column, text in row.texts().items()} for row in grid.rows[:100]]
    # Where a row's name may be: in its first cell, or in any one column of words.
    labels: defaultdict[int, set[str]] = defaultdict(set)
    best: tuple[int, Row | None] = (0, None)
    # Under “Weak to” and its like, a row names other rows too.
    listing = find_header(grid, HERO_LAYOUT, "types")
    last = listing.row.number if listing and lists_matchups(listing) else None
    for index, texts in reversed(list(enumerate(rows))):
        if index < _HEADER_WITHIN and (last is None or grid.rows[index].number <= last):
            heads = set(texts.values())
            if (shared := max((len(heads & names) for names in labels.values()), default=0)) >= max(best[0], 1):
                best = (shared, grid.rows[index])
        for column, text in texts.items():
            if text[:1].isalpha():
                labels[column].add(text)
        labels[0].update(list(texts.values())[:1])
    return best


def apply_chart(grid: Grid, document: JsonDict, log: Log, makes_types: bool, chosen: ChartRows | None) -> None:
    """With `makes_types`, one that heads both a row and a column is made if the pack lacks it."""
    if len(document["types"]) > MAX_TYPES:  # refused in any case
        return
    # In a whole workbook, the chart may still have the old name of a type that was renamed on the sheet of types.
    written = {text for row in grid.rows for text in row.texts().values()}
    types = _by_key(document["types"], written if makes_types else None)
    header = find_chart_header(grid)[1] or _naming_types(grid, types)
    if header is None:
        if len(grid.rows) > 1:
            log.fault(Place(grid.name), "no_table")
        return
    rows = [row for row in grid.rows if row.number > header.number and not row.is_a_rule()]
    names = types.keys() | {_key(text) for text in header.texts().values() if not _is_multiplier(text)}
    found = Counter(column for row in rows[:100] for column, text in row.texts().items() if _key(text) in names)
    side = max(sorted(found), key=found.__getitem__, default=1)  # the column of the rows' names
    rows_are = _rows_are(grid, header, side, chosen, log)
    in_rows = {_key(row.texts().get(side, "")) for row in rows}
    heads = {c: text for c, text in header.texts().items() if c > side or (c < side and _key(text) in names & in_rows)}
    heads |= {c: text for c, text in header.texts().items() if c < side and _key(text) in types}
    for column, text in list(heads.items()):
        if _key(text) in types:
            continue
        cells = [row.texts()[column] for row in rows[:100] if column in row.texts()]
        if is_a_total(text) or (cells and not any(map(_is_multiplier, cells))):
            log.note(Place(grid.name, header.number, column, heads.pop(column)), _("This column is not read."))
        elif makes_types and _key(text) in in_rows and not _is_multiplier(text):
            put_entry(document, "types", types.setdefault(_key(text), {"name": text}))
    rows = [row.spread(heads) for row in rows if not _is_a_remark(row, side, types, grid, log)]
    of_columns = _found([(Place(grid.name, header.number, column), text) for column, text in heads.items()], types, log)
    of_rows = _found([(Place(grid.name, row.number, side), row.texts().get(side, "")) for row in rows], types, log)
    multipliers: dict[tuple[str, str], float] = {}
    for row, of_row in zip(rows, of_rows, strict=True):
        for column in row.cells.keys() - header.cells.keys() - {side}:
            if column > min(heads, default=side):
                log.fault(Place(grid.name, row.number, column), "no_header", given=row.texts().get(column, "…"))
        for (column, head), of_column in zip(heads.items(), of_columns, strict=True):
            cell = row.cells.get(column, "")
            try:
                if isinstance(cell, Fault):
                    raise InvalidInput([cell])
                times = 1 if Multiplier().is_blank(cell) else Multiplier().read(cell)
            except InvalidInput as error:
                log.add(Place(grid.name, row.number, column, head), error.faults[0])
                continue
            if of_row and of_column:
                multipliers[of_row["slug"], of_column["slug"]] = times
    by_slug = {entry["slug"]: entry for entry in document["types"]}
    if rows_are is None and (pair := telling_pair(multipliers)):
        log.chart_question = ChartCell(shown_name(by_slug[pair[0]]), shown_name(by_slug[pair[1]]), multipliers[pair])
    for pair, times in multipliers.items():
        attacker, defender = pair if rows_are == "attackers" else pair[::-1]
        by_slug[defender].setdefault("takes", {})[attacker] = times


def apply_matchups(listed: list[tuple[JsonDict, float, Place, list[str]]], entries: list[JsonDict], log: Log) -> None:
    """Each is a defender, a multiplier, and a cell's attackers. They replace those that had this multiplier."""
    if len(entries) > MAX_TYPES:  # refused in any case
        return
    written = {name for _defender, _times, _place, names in listed for name in names}
    types = {key: entry["slug"] for key, entry in _by_key(entries, written).items()}
    neighbours, seen = NameSuggester("types", entries), set()
    for defender, times, _place, _names in listed:
        defender["takes"] = {slug: old for slug, old in defender.get("takes", {}).items() if old != times}
    for defender, times, place, names in listed:
        for name in names:
            if (attacker := types.get(_key(name))) is None:
                if _key(name) not in _NO_TYPE:
                    log.add(place, neighbours.unknown(name))
            elif (defender["slug"], attacker) in seen:
                log.fault(place, "repeated")
            else:
                seen.add((defender["slug"], attacker))
                defender["takes"][attacker] = times


def _by_key(entries: list[JsonDict], written: Container[str] | None) -> dict[str, JsonDict]:
    """By name, or else by slug. With `written`, the table's texts, a slug counts only if it is among them exactly."""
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


def _is_a_remark(row: Row, side: int, types: dict[str, JsonDict], grid: Grid, log: Log) -> bool:
    """A legend, or a row of totals."""
    label = row.texts().get(side, "")
    is_words = len(row.cells) == 1 and not any(map(_is_multiplier, row.texts().values()))
    if is_remark := _key(label) not in types and (is_words or is_a_total(label)):
        log.note(Place(grid.name, row.number), _("This row is not read."))
    return is_remark


def _rows_are(grid: Grid, header: Row, side: int, chosen: ChartRows | None, log: Log) -> ChartRows | None:
    """By the corner, or else by the sender's choice."""
    corner = header.texts().get(side, "")
    stated = stated_rows(corner)
    beside = (text for row in grid.rows[:100] for column, text in row.texts().items() if column < side)
    if any(roles_in(text) not in ([], [stated]) for text in beside):  # the corner may then be about the columns
        return chosen
    if stated and chosen and stated != chosen:
        log.fault(Place(grid.name, header.number, side), "chart_turned", given=corner)
    return stated or chosen


def _naming_types(grid: Grid, types: dict[str, JsonDict]) -> Row | None:
    """For a part of the chart, whose rows and columns may share no type."""
    return next(
        (row for row in grid.rows[:_HEADER_WITHIN] if any(c > 1 and _key(t) in types for c, t in row.texts().items())),
        None,
    )


def _found(labels: list[tuple[Place, str]], types: dict[str, JsonDict], log: Log) -> list[JsonDict | None]:
    found: list[JsonDict | None] = []
    seen, neighbours = set(), NameSuggester("types", list(types.values()))
    for place, text in labels:
        entry = types.get(_key(text))
        if entry is None:
            log.add(place, neighbours.unknown(text) if text else Fault("missing"))
        elif entry["slug"] in seen:
            log.fault(place, "repeated")
        else:
            seen.add(entry["slug"])
        found.append(entry)
    return found
