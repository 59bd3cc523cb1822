"""“Download all” and “Load a file”: writing an owner's teams to a file, and adding a file's teams to theirs."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from itertools import count
from typing import IO, Any, NamedTuple

from django.core.files import File
from django.utils import timezone
from pydantic import ValidationError

from core.faults import Fault, InvalidInput, faults_of
from core.owners.models import Owner
from core.owners.storage import StorageFull
from core.pages.codes import code_for
from packs.repository import PackRepository
from teambuilder.common.archive_file import MAX_ROWS, read_rows, write_rows
from teambuilder.common.snapshots import AnyLineup
from teambuilder.common.store import BATCH, BIN_SIZE, STORES, Store
from teambuilder.models import Team

_MAX_REVISIONS, _MAX_FAULTS_PER_TEAM = 100, 10


class RefusedTeam(NamedTuple):
    number: int  # its place in the file, from 1
    game: str
    name: str
    faults: list[Fault]


class LoadReport(NamedTuple):
    added: dict[str, int]  # by game
    binned: int  # added to the bin, because the file marks them as deleted
    already_here: int
    refused: list[RefusedTeam]


def write_archive(owner: Owner | None, game: str, file: IO[bytes], with_bin: bool) -> None:
    store = STORES[game]
    own = store.teams_of(owner)

    def rows() -> Iterator[dict[str, Any]]:
        reasons = dict(own.exclude(deleted_at=None).values_list("key", "bin_reason"))
        for key, revision, snapshot in store.snapshots_in_batches(own if with_bin else own.filter(deleted_at=None)):
            row = {"game": game} | snapshot.document | {"pack": f"{snapshot.pack}@{revision}"}
            yield row | {"bin": reasons[key] or Team.BinReason.DELETED} if with_bin and key in reasons else row

    write_rows(rows(), file)


def load_archive(owner: Owner, file: "File[bytes]", page_game: str) -> LoadReport:
    """Add the file's teams, of any game, that the owner does not have yet. No stored team is changed.

    Teams are written in batches: after an interruption, loading the same file again adds the rest.
    Raises `InvalidInput` if the whole file is at fault. A fault that belongs to no game is worded for `page_game`.
    """
    rows, repository, refused = read_rows(file), PackRepository(_MAX_REVISIONS), list[RefusedTeam]()
    if rows.total > MAX_ROWS:
        raise InvalidInput([STORES[page_game].full_fault()])
    loaders: dict[str, _Loader] = {}
    for number, row in enumerate(rows.values, 1):
        game = _game_of(row, page_game)
        try:
            lineup, bin_reason = _read_team(row, game, repository), _bin_reason(row)
        except InvalidInput as error:
            name = row.get("name") if isinstance(row, dict) else None
            name = name[:60] if isinstance(name, str) else ""
            refused.append(RefusedTeam(number, game, name, error.faults[:_MAX_FAULTS_PER_TEAM]))
            continue
        if game not in loaders:
            loaders[game] = _Loader(owner, STORES[game], refused)
        loaders[game].add(number, lineup, bin_reason)
    for loader in loaders.values():
        loader.flush()
    added = {game: loaders[game].added if game in loaders else 0 for game in STORES}
    binned = sum(loader.binned for loader in loaders.values())
    already_here = rows.total - sum(added.values()) - binned - len(refused)
    return LoadReport(added, binned, already_here, sorted(refused, key=lambda row: row.number))


class _Loader:
    """Adds one game's teams in batches, and appends to `refused` those for which the owner has no room."""

    def __init__(self, owner: Owner, store: Store[Any, Any, Any], refused: list[RefusedTeam]) -> None:
        self.added = self.binned = 0
        self._owner, self._store, self._refused = owner, store, refused
        self._started = timezone.now()
        self._batch: list[tuple[int, Team, AnyLineup]] = []
        own = store.teams_of(owner)
        deleted_at = dict(own.values_list("key", "deleted_at"))
        in_bin = set(store.binned(owner).values_list("key", flat=True))
        self._keys, self._bin_room = set(deleted_at), BIN_SIZE - len(in_bin)
        self._listed, self._in_bin, self._attempts = Counter[str](), Counter[str](), Counter[str]()  # by digest
        for key, _revision, snapshot in store.snapshots_in_batches(own):
            if key in in_bin:
                self._in_bin[snapshot.digest] += 1
            elif key in deleted_at and deleted_at[key] is None:
                self._listed[snapshot.digest] += 1

    def add(self, number: int, lineup: AnyLineup, bin_reason: str) -> None:
        digest = self._store.snapshot_of(lineup).digest
        # A deleted team that finds the bin full goes to the list, so that it pushes no other out.
        is_binned = bool(bin_reason) and (self._in_bin[digest] > 0 or self._bin_room > 0)
        existing = self._in_bin if is_binned else self._listed
        if existing[digest]:
            existing[digest] -= 1
            return
        moment = self._started - timedelta(microseconds=number)  # keeps the file's order, which is latest first
        team = Team(key=self._new_key(digest), updated_at=moment)
        if is_binned:
            team.deleted_at, team.bin_reason = moment, bin_reason
            self._bin_room -= 1
        self._batch.append((number, team, lineup))
        if len(self._batch) == BATCH:
            self.flush()

    def flush(self) -> None:
        batch, self._batch = self._batch, []
        if not batch:
            return
        try:
            added, no_room = self._store.add_missing(self._owner, [(team, lineup) for _number, team, lineup in batch])
            fault = self._store.full_fault()
        except StorageFull as full:
            added, no_room, fault = [], {team.key for _number, team, _lineup in batch}, full.fault
        self.added += sum(team.deleted_at is None for team in added)
        self.binned += sum(team.deleted_at is not None for team in added)
        for number, team, lineup in batch:
            if team.key in no_room:
                self._refused.append(RefusedTeam(number, self._store.game, lineup.name or "", [fault]))

    def _new_key(self, digest: str) -> str:
        """Derive a key from the team's content, so that two concurrent loads of one file add each team once."""
        keys = (code_for(self._owner.pk, digest, attempt) for attempt in count(self._attempts[digest]))
        key = next(key for key in keys if key not in self._keys)
        self._keys.add(key)
        self._attempts[digest] += 1
        return key


def _bin_reason(row: dict[str, Any]) -> str:
    """Return why the file has this team in the bin, or an empty string if it does not."""
    if "bin" in row and row["bin"] not in Team.BinReason.values:
        expected = ", ".join(Team.BinReason.values)
        raise InvalidInput([Fault("not_a_choice", ("bin",), {"given": row["bin"], "expected": expected})])
    return str(row.get("bin", ""))


def _game_of(row: Any, fallback: str) -> str:
    """Return the game of one of the file's teams. A team that names no game is a hero team."""
    given = row.get("game") if isinstance(row, dict) else ""
    return "heroes" if given is None else next((game for game in STORES if game == given), fallback)


def _read_team(row: Any, game: str, repository: PackRepository) -> AnyLineup:
    if isinstance(row, dict):
        if row.get("game") not in (game, None):
            raise InvalidInput(
                [Fault("not_a_choice", ("game",), {"given": row["game"], "expected": ", ".join(STORES)})]
            )
        row = {key: value for key, value in row.items() if key not in ("game", "bin")}
    try:
        lineup: AnyLineup = STORES[game].read_archived(row, repository)
    except ValidationError as error:
        raise InvalidInput(faults_of(error)) from None
    return lineup
