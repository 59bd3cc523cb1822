"""A warband's game in the database: the warband as it stood at the start, and the events since."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Literal, NamedTuple, cast

from django.db import transaction
from django.http import Http404
from django.utils import timezone

from owners.storage import charge_storage
from pages.codes import code_for
from pages.dead_ends import Gone
from rules.faults import Fault, Refusal
from rules.packs.loading import any_catalogue_at
from rules.packs.shelf import revision_id
from rules.packs.skirmish.catalogue import SkirmishCatalogue
from rules.skirmish.markers import Event, Note
from rules.skirmish.table import Table
from rules.wording.faults import fault_message
from teambuilder.models import TableGame, Team
from teambuilder.skirmish.snapshot import Snapshot
from teambuilder.skirmish.store import store
from teambuilder.skirmish.team import Lineup

MAX_EVENTS = 2000  # each page plays them all again
TAPS_KEPT, LOG_LENGTH = 200, 10

Action = Event | Literal["undo", "afresh"]


class Tap(NamedTuple):
    action: Action
    code: str  # the same if it is sent again
    game: str  # the `Game.code` and
    step: str  # the `Game.step` of the page that it comes from


class Logged(NamedTuple):
    event: Event
    round: int
    notes: list[Note]
    counts: bool = True  # the rules may have been mended since it was stored


class Game:
    def __init__(self, row: TableGame, listed: Lineup) -> None:
        """`listed` is the warband as it is now, which a game follows until its first event."""
        self.row, self.listed, self.lineup = row, listed, listed
        self.events = [Event(*event) for event in row.events]
        if self.events:
            pack = row.revision.pack
            if pack.access.removed_at:
                raise Gone(fault_message(Fault("pack_removed")))
            catalogue = cast(SkirmishCatalogue, any_catalogue_at(pack.slug, row.revision.digest))
            self.lineup = Snapshot.from_text(row.text).on(catalogue)

    @property
    def code(self) -> str:
        """An event names places in one warband, and means nothing in a game with another code."""
        return code_for(self.row.restarts, Snapshot.of(self.lineup).units, self.lineup.catalogue.pinned)

    @property
    def step(self) -> str:
        return str(self.row.step)

    @property
    def is_edited(self) -> bool:
        return Snapshot.of(self.lineup) != Snapshot.of(self.listed)

    @property
    def is_patched(self) -> bool:
        return self.lineup.catalogue.revision != self.listed.catalogue.revision

    @property
    def table(self) -> Table:
        return self._played[0]

    @property
    def log(self) -> list[Logged]:
        """The last events, oldest first."""
        return self._played[1][-LOG_LENGTH:]

    @cached_property
    def _played(self) -> tuple[Table, list[Logged]]:
        table, log = Table(self.lineup.warband, self.events[:-LOG_LENGTH]), []
        for event in self.events[-LOG_LENGTH:]:
            counts = table.replay(event)
            log.append(Logged(event, table.round, table.notes, counts))
        return table, log

    def add(self, event: Event) -> None:
        """Raises a `Refusal`."""
        if len(self.events) >= MAX_EVENTS:
            raise Refusal([Fault("game_full", details={"limit": MAX_EVENTS})])
        table, log = self._played
        table.apply(event)
        log.append(Logged(event, table.round, table.notes))
        self.events.append(event)


class Played(NamedTuple):
    game: Game
    refusal: Fault | None = None
    undone: tuple[Event, Lineup] | None = None  # with the warband that it names
    was_seen: bool = False  # nothing had happened that the tap's page did not show


def open_game(team: Team) -> Game:
    """Writes nothing. Raises `Gone` if the operator has removed its pack."""
    rows = TableGame.objects.select_related("revision__pack__access")
    return Game(rows.filter(pk=team.pk).first() or TableGame(warband_id=team.pk), store.open_team(team))


class _Overtaken(Exception):
    """Another tap was saved since the game was read."""


def play(team: Team, tap: Tap) -> Played:
    """A long game is slow to play again, so no lock is held meanwhile."""
    while True:  # each further pass follows another tap's success
        with suppress(_Overtaken):
            return _play(open_game(team), tap)


def _play(game: Game, tap: Tap) -> Played:
    row, was_seen = game.row, tap.step == game.step
    if tap.code in row.taps:
        return Played(game)
    try:
        if tap.game != game.code:
            raise Refusal([Fault("other_table_game")])
        if isinstance(tap.action, Event):
            game.add(tap.action)
            _save(game, game.events, tap)
            return Played(game, was_seen=was_seen)
        if not was_seen:
            raise Refusal([Fault("game_moved_on")])
        if tap.action == "undo" and not game.events:
            raise Refusal([Fault("nothing_to_undo")])
    except Refusal as refusal:
        return Played(game, refusal.faults[0])
    is_undo = tap.action == "undo"
    row.restarts += not is_undo
    _save(game, game.events[:-1] if is_undo else [], tap)
    return Played(Game(row, game.listed), undone=(game.events[-1], game.lineup) if is_undo else None, was_seen=True)


def _save(game: Game, events: Sequence[Event], tap: Tap) -> None:
    row = game.row
    is_start, size_before = not row.events, _size(row)
    if is_start:
        row.text = Snapshot.of(game.lineup).text
    row.events, row.taps = [list(event) for event in events], [*row.taps, tap.code][-TAPS_KEPT:]
    row.step, row.updated_at = row.step + 1, timezone.now()
    with transaction.atomic():
        if is_start:
            row.revision_id = revision_id(game.lineup.catalogue)
        # The team's row, as the game may have none yet.
        if not Team.objects.select_for_update().filter(pk=row.pk).values_list("pk").first():
            raise Http404
        if (TableGame.objects.filter(pk=row.pk).values_list("step", flat=True).first() or 0) != row.step - 1:
            raise _Overtaken
        charge_storage(_size(row) - size_before)
        row.save()


def _size(row: TableGame) -> int:
    """About the bytes that it takes in the database."""
    return len(row.text.encode()) + len(json.dumps([row.events, row.taps]))
