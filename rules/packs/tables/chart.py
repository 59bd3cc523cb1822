"""Reading the type chart as a grid: a row is the defender, and a column the attacker."""

import re

from django.utils.translation import gettext as _

from rules.faults import Fault, Refusal
from rules.packs.cells import Multiplier
from rules.packs.changes import Plain
from rules.packs.edits import names_in, put_entry
from rules.packs.names import fold
from rules.packs.tables.grid import Grid, Log, Place, Row

_HEADER_WITHIN = 30  # rows
_ATTACKER, _DEFENDER = re.compile("att|atk|atq"), re.compile("def")
_DOWN, _ACROSS = "↓⬇▼", "→➡▶>"


def find_chart_header(grid: Grid) -> tuple[int, Row | None]:
    """The row whose cells most often name the rows below it, and how many do."""
    best: tuple[int, Row | None] = (0, None)
    for index, row in enumerate(grid.rows[:_HEADER_WITHIN]):
        labels = {
            fold(text) for below in grid.rows[index + 1 : index + 100] for text in list(below.texts().values())[:1]
        }
        if (shared := len(labels & {fold(text[:100]) for text in row.texts().values()})) > best[0]:
            best = (shared, row)
    return best


def apply_chart(grid: Grid, document: Plain, log: Log) -> None:
    """A type that heads both a row and a column is made if the pack lacks it."""
    types = {name: entry for entry in document["types"] for name in names_in(entry)}
    header = find_chart_header(grid)[1] or _naming_types(grid, types)
    if header is None:
        if len(grid.rows) > 1:
            log.fault(Place(grid.name), "no_table")
        return
    rows = [row for row in grid.rows if row.number > header.number]
    side = min((min(row.cells) for row in rows), default=1)  # the column of the defenders' names
    if _is_turned(header.texts().get(side, "")):
        log.fault(Place(grid.name, header.number, side), "chart_turned")
    in_rows = {fold(row.texts().get(side, "")) for row in rows}
    heads = {column: text for column, text in header.texts().items() if column > side}
    for text in heads.values():
        if fold(text) in in_rows and fold(text) not in types:
            put_entry(document, "types", types.setdefault(fold(text), {"name": text}))
    attackers = _found([(Place(grid.name, header.number, column), text) for column, text in heads.items()], types, log)
    defenders = _found([(Place(grid.name, row.number, side), row.texts().get(side, "")) for row in rows], types, log)
    for row, defender in zip(rows, defenders, strict=True):
        for column in row.cells.keys() - heads.keys() - {side}:
            log.fault(Place(grid.name, row.number, column), "no_header", given=row.texts().get(column, "…"))
        for (column, head), attacker in zip(heads.items(), attackers, strict=True):
            cell = row.cells.get(column, "")
            try:
                if isinstance(cell, Fault):
                    raise Refusal([cell])
                times = 1 if Multiplier().is_blank(cell) else Multiplier().read(cell)
            except Refusal as refusal:
                log.faults.append((Place(grid.name, row.number, column, head), refusal.faults[0]))
                continue
            if defender and attacker:
                defender.setdefault("takes", {})[attacker["slug"]] = times
    if not header.texts().get(side):
        log.note(Place(grid.name), _("Each row was read as the defender, and each column as the attacker."))


def _naming_types(grid: Grid, types: dict[str, Plain]) -> Row | None:
    """For a part of the chart, whose rows and columns may share no type."""
    return next(
        (row for row in grid.rows[:_HEADER_WITHIN] if any(c > 1 and fold(t) in types for c, t in row.texts().items())),
        None,
    )


def _found(labels: list[tuple[Place, str]], types: dict[str, Plain], log: Log) -> list[Plain | None]:
    found: list[Plain | None] = []
    for place, text in labels:
        entry = types.get(fold(text))
        if entry is None:
            log.fault(place, "unknown" if text else "missing", kind="types", given=text)
        elif any(entry is earlier for earlier in found):
            log.fault(place, "repeated")
        found.append(entry)
    return found


def _is_turned(corner: str) -> bool:
    """Whether the corner says that the rows attack, as in “Attacker ↓” or “Attack \\ Defence”."""
    parts = [part for part in re.split(rf"(?<=[{_DOWN}{_ACROSS}])(?=\s*\w{{3}})|[\\/\n]", corner) if part.strip()]
    if corner.lstrip()[:1] in _DOWN + _ACROSS:  # each arrow comes before its word
        parts = re.split(rf"(?=[{_DOWN}{_ACROSS}])", corner)
    for part in parts:
        attacks, defends = _ATTACKER.search(fold(part)), _DEFENDER.search(fold(part))
        if bool(attacks) != bool(defends) and (arrows := set(part) & set(_DOWN + _ACROSS)):
            return bool(attacks) == bool(arrows & set(_DOWN))
    attacks, defends = _ATTACKER.search(fold(corner)), _DEFENDER.search(fold(corner))
    return bool(attacks and (not defends or attacks.start() < defends.start()))
