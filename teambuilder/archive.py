"""An owner's teams or warbands as one JSON file, and that file read back. docs/teams.md fixes its form."""

import json
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from django.db import transaction
from pydantic import ValidationError

from owners.models import Owner
from rules.faults import Fault, Refusal, faults_of
from rules.json_text import has_more_values, parse_json
from rules.packs.files import decode_text
from rules.packs.games import Game
from rules.packs.shelf import Shelf
from teambuilder.heroes import archive as teams
from teambuilder.heroes.store import store as team_store
from teambuilder.kept import AnyLineup
from teambuilder.skirmish import archive as warbands
from teambuilder.skirmish.store import store as warband_store
from teambuilder.store import Store

KIND, FORMAT = "escouade-teams", 1
# Room for as many teams as an owner may have, each with the longest notes in any alphabet.
MAX_BYTES, _MAX_VALUES = 48 * 1024 * 1024, 1_000_000
_MAX_REVISIONS, _FAULTS_KEPT = 100, 10
_MAX_ROWS = 10_000  # merging owners can take one past its limit


class _Kept(NamedTuple):
    store: Store[Any, Any, Any]
    read_row: Callable[[Any, Shelf], AnyLineup]  # raises a `Refusal` or a `ValidationError`


_GAMES: dict[Game, _Kept] = {
    "heroes": _Kept(team_store, teams.read_row),
    "skirmish": _Kept(warband_store, warbands.read_row),
}


class Refused(NamedTuple):
    number: int
    game: Game
    name: str
    faults: list[Fault]


class Loaded(NamedTuple):
    added: dict[Game, int]
    already_here: int
    refused: list[Refused]


def write_archive(owner: Owner | None, game: Game) -> str:
    """One team a line, without those in the bin."""
    store = _GAMES[game].store
    rows = (
        {"game": game} | snapshot.document | {"pack": f"{snapshot.pack}@{revision}"}
        for _key, revision, snapshot in store.snapshots(store.teams_of(owner).filter(deleted_at=None))
    )
    lines = ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    return f'{{"kind": "{KIND}", "format": {FORMAT}, "teams": [\n{lines}\n]}}\n'


def load_archive(owner: Owner, content: bytes, page: Game) -> Loaded:
    """Adds those of either game that are not here yet, and changes no other.

    Raises a `Refusal` if the whole file is at fault. A fault that is of no game is worded for `page`.
    """
    shelf, rows, refused = Shelf(_MAX_REVISIONS), _rows(content), []
    if len(rows) > _MAX_ROWS:
        raise Refusal([_GAMES[page].store.full_fault()])
    read: dict[Game, list[tuple[int, AnyLineup]]] = {game: [] for game in _GAMES}
    for number, row in enumerate(rows, 1):
        game = _game_of(row, page)
        try:
            read[game].append((number, _read(row, game, shelf)))
        except Refusal as refusal:
            name = row.get("name") if isinstance(row, dict) else None
            name = name[:60] if isinstance(name, str) else ""
            refused.append(Refused(number, game, name, refusal.faults[:_FAULTS_KEPT]))
    with transaction.atomic():
        added = {game: _add(owner, game, lineups, refused) if lineups else 0 for game, lineups in read.items()}
    return Loaded(added, len(rows) - sum(added.values()) - len(refused), sorted(refused, key=lambda row: row.number))


def _add(owner: Owner, game: Game, lineups: list[tuple[int, AnyLineup]], refused: list[Refused]) -> int:
    """Those for which there is no room join `refused`."""
    store = _GAMES[game].store
    room = store.room_left(owner)
    new: list[AnyLineup] = []
    here = Counter(team.snapshot.digest for team in store.snapshots(store.teams_of(owner).filter(deleted_at=None)))
    for number, lineup in lineups:
        if here[digest := store.snapshot_of(lineup).digest]:
            here[digest] -= 1
        elif len(new) < room:
            new.append(lineup)
        else:
            refused.append(Refused(number, game, lineup.name or "", [store.full_fault()]))
    return len(store.create_teams(owner, new[::-1]))  # the list shows the latest first


def _rows(content: bytes) -> list[Any]:
    if len(content) > MAX_BYTES:
        raise Refusal([Fault("file_size", details={"megabytes": MAX_BYTES >> 20})])
    text = decode_text(content).strip()
    if not text.startswith("{") or has_more_values(text, _MAX_VALUES):
        raise Refusal([Fault("not_teams_file" if text else "empty_file")])
    document = parse_json(text)
    version = document.get("format")
    if document.get("kind") != KIND or type(version) is not int or not isinstance(document.get("teams"), list):
        raise Refusal([Fault("not_teams_file")])
    if version != FORMAT:
        raise Refusal([Fault("teams_format", details={"given": version})])
    return list(document["teams"])


def _game_of(row: Any, fallback: Game) -> Game:
    """Files made before there were warbands may leave it out."""
    given = row.get("game") if isinstance(row, dict) else ""
    return "heroes" if given is None else next((game for game in _GAMES if game == given), fallback)


def _read(row: Any, game: Game, shelf: Shelf) -> AnyLineup:
    if isinstance(row, dict):
        if row.get("game") not in (game, None):
            raise Refusal([Fault("not_a_choice", ("game",), {"given": row["game"], "expected": ", ".join(_GAMES)})])
        row = {key: value for key, value in row.items() if key != "game"}
    try:
        return _GAMES[game].read_row(row, shelf)
    except ValidationError as error:
        raise Refusal(faults_of(error)) from None
