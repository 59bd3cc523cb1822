"""Reading the type chart as a grid: a row is the defender, and a column the attacker."""

import re
from collections import Counter, defaultdict

from django.utils.translation import gettext as _

from rules.faults import Fault, Refusal
from rules.heroes.entries import MAX_TYPES
from rules.packs.changes import Plain
from rules.packs.edits import names_in, put_entry
from rules.packs.heroes.cells import Multiplier
from rules.packs.heroes.columns import HERO_LAYOUT
from rules.packs.names import fold
from rules.packs.tables.grid import Grid, Log, Place, Row
from rules.packs.tables.headers import find_header, is_a_total, lists_matchups
from rules.packs.tables.near import Neighbours

_HEADER_WITHIN = 30  # rows
_ATTACKER, _DEFENDER = re.compile(r"\b(?:att|atk|atq|offens)"), re.compile(r"\bdef")
_ROWS, _COLUMNS = re.compile(r"\b(?:row|ligne)"), re.compile(r"\bcol[ou]")
_NO_TYPE = ("none", "aucun", "aucune", "rien")
_DOWN, _ACROSS = "↓⬇▼", "→➡▶>"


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


def apply_chart(grid: Grid, document: Plain, log: Log, makes_types: bool) -> None:
    """With `makes_types`, one that heads both a row and a column is made if the pack lacks it."""
    if len(document["types"]) > MAX_TYPES:  # refused in any case
        return
    types = {name: entry for entry in document["types"] for name in names_in(entry)}
    header = find_chart_header(grid)[1] or _naming_types(grid, types)
    if header is None:
        if len(grid.rows) > 1:
            log.fault(Place(grid.name), "no_table")
        return
    rows = [row for row in grid.rows if row.number > header.number and not row.is_a_rule()]
    names = types.keys() | {_key(text) for text in header.texts().values() if not _is_multiplier(text)}
    found = Counter(column for row in rows[:100] for column, text in row.texts().items() if _key(text) in names)
    side = max(sorted(found), key=found.__getitem__, default=1)  # the column of the defenders' names
    _check_the_way_round(grid, header, side, log)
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
    attackers = _found([(Place(grid.name, header.number, column), text) for column, text in heads.items()], types, log)
    defenders = _found([(Place(grid.name, row.number, side), row.texts().get(side, "")) for row in rows], types, log)
    for row, defender in zip(rows, defenders, strict=True):
        for column in row.cells.keys() - header.cells.keys() - {side}:
            if column > min(heads, default=side):
                log.fault(Place(grid.name, row.number, column), "no_header", given=row.texts().get(column, "…"))
        for (column, head), attacker in zip(heads.items(), attackers, strict=True):
            cell = row.cells.get(column, "")
            try:
                if isinstance(cell, Fault):
                    raise Refusal([cell])
                times = 1 if Multiplier().is_blank(cell) else Multiplier().read(cell)
            except Refusal as refusal:
                log.add(Place(grid.name, row.number, column, head), refusal.faults[0])
                continue
            if defender and attacker:
                defender.setdefault("takes", {})[attacker["slug"]] = times


def apply_matchups(listed: list[tuple[Plain, float, Place, list[str]]], entries: list[Plain], log: Log) -> None:
    """Each is a defender, a multiplier, and a cell's attackers. They replace those that had this multiplier."""
    if len(entries) > MAX_TYPES:  # refused in any case
        return
    types = {name: entry["slug"] for entry in entries for name in names_in(entry)}
    neighbours, seen = Neighbours("types", entries), set()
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


def _key(text: str) -> str:
    return fold(text[:200])


def _is_multiplier(text: str) -> bool:
    try:
        Multiplier().read(text)
    except Refusal:
        return False
    return True


def _is_a_remark(row: Row, side: int, types: dict[str, Plain], grid: Grid, log: Log) -> bool:
    """A legend, or a row of totals."""
    label = row.texts().get(side, "")
    is_words = len(row.cells) == 1 and not any(map(_is_multiplier, row.texts().values()))
    if is_remark := _key(label) not in types and (is_words or is_a_total(label)):
        log.note(Place(grid.name, row.number), _("This row is not read."))
    return is_remark


def _check_the_way_round(grid: Grid, header: Row, side: int, log: Log) -> None:
    """By the corner, a title, or a label above the columns or beside the rows."""
    corner = header.texts().get(side, "")[:200]
    if _is_turned(corner):
        log.fault(Place(grid.name, header.number, side), "chart_turned")
        return
    for row in grid.rows[:100]:
        for column, text in row.texts().items():
            is_above, is_beside = row.number < header.number, row.number > header.number and column < side
            if not (is_above or is_beside):
                continue
            words = _key(text)
            attacks, defends = _ATTACKER.search(words), _DEFENDER.search(words)
            if is_beside or column > side:
                is_turned = bool(attacks) != bool(defends) and bool(attacks) == is_beside
            else:  # of “rows: attacker, columns: defender” and its like, the first of each pair go together
                lines, columns = _ROWS.search(words), _COLUMNS.search(words)
                is_turned = bool(attacks and defends and lines and columns) and (
                    (attacks.start() < defends.start()) == (lines.start() < columns.start())  # type: ignore[union-attr]
                )
            if is_turned:
                log.fault(Place(grid.name, row.number, column), "chart_turned")
                return
    if not _DEFENDER.search(_key(corner)):
        log.note(Place(grid.name), _("Each row was read as the defender, and each column as the attacker."))


def _naming_types(grid: Grid, types: dict[str, Plain]) -> Row | None:
    """For a part of the chart, whose rows and columns may share no type."""
    return next(
        (row for row in grid.rows[:_HEADER_WITHIN] if any(c > 1 and _key(t) in types for c, t in row.texts().items())),
        None,
    )


def _found(labels: list[tuple[Place, str]], types: dict[str, Plain], log: Log) -> list[Plain | None]:
    found: list[Plain | None] = []
    seen, neighbours = set(), Neighbours("types", list(types.values()))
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


def _is_turned(corner: str) -> bool:
    """Whether the corner says that the rows attack, as in “Attacker ↓” or “Attack \\ Defence”."""
    parts = [part for part in re.split(rf"(?<=[{_DOWN}{_ACROSS}])(?=\s*\w{{3}})|[\\/\n]", corner) if part.strip()]
    if corner.lstrip()[:1] in _DOWN + _ACROSS:  # each arrow comes before its word
        parts = re.split(rf"(?=[{_DOWN}{_ACROSS}])", corner)
    for part in parts:
        attacks, defends = _ATTACKER.search(_key(part)), _DEFENDER.search(_key(part))
        if bool(attacks) != bool(defends) and (arrows := set(part) & set(_DOWN + _ACROSS)):
            return bool(attacks) == bool(arrows & set(_DOWN))
    attacks, defends = _ATTACKER.search(_key(corner)), _DEFENDER.search(_key(corner))
    return bool(attacks and (not defends or attacks.start() < defends.start()))
