"""A warband's game: the warband as it stood at the start, and the events since. `taps.py` changes and saves it."""

from functools import cached_property
from typing import NamedTuple, cast

from core.faults import Fault, InvalidInput
from core.pages.codes import code_for
from core.pages.responses import Gone
from core.wording.faults import fault_message
from packs.loading import load_catalogue
from skirmish.engine.table import Table
from skirmish.engine.table_state import TableEvent, TableNote
from skirmish.models.warbands import TableGame
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.table.format_1 import Format1Table
from skirmish.warbands.lineup import WarbandLineup
from skirmish.warbands.store import WarbandSnapshot, store
from teambuilder.models import Team

MAX_EVENTS = 2000  # each page plays them all again


class LogEntry(NamedTuple):
    event: TableEvent
    tap: str  # the id of the tap that made it
    round: int
    notes: list[TableNote]
    counts: bool = True  # false if the rules refuse it, which a late flip may change


class OpenGame:
    """A stored game, with its events replayed into `table` and `log`."""

    def __init__(self, row: TableGame, listed: WarbandLineup) -> None:
        """`listed` is the warband as it is now, which a game follows until its first event."""
        self.row, self.listed, self.lineup = row, listed, listed
        if row.events:
            pack = row.revision.pack
            if pack.access.removed_at:
                raise Gone(fault_message(Fault("pack_removed")))
            catalogue = cast(SkirmishCatalogue, load_catalogue(pack.slug, row.revision.digest))
            self.lineup = WarbandSnapshot.from_text(row.text).on(catalogue)

    @property
    def events(self) -> list[TableEvent]:
        return [TableEvent(*fields) for *fields, _tap in self.row.events]

    @property
    def code(self) -> str:
        """Identifies the game and its warband. An event holds indexes, which mean nothing under another code."""
        return f"{self.row.restarts}-{code_for(WarbandSnapshot.of(self.lineup).units, self.lineup.catalogue.pinned)}"

    @property
    def is_edited(self) -> bool:
        return WarbandSnapshot.of(self.lineup) != WarbandSnapshot.of(self.listed)

    @property
    def is_patched(self) -> bool:
        return self.lineup.catalogue.revision != self.listed.catalogue.revision

    @property
    def table(self) -> Table:
        return self._replayed[0]

    @property
    def log(self) -> list[LogEntry]:
        """The game's events, oldest first."""
        return self._replayed[1]

    @cached_property
    def _replayed(self) -> tuple[Table, list[LogEntry]]:
        events, in_format_1, log = self.events, self.row.events_in_format_1, []
        table = (Format1Table if in_format_1 else Table)(self.lineup.warband, filter(_is_late_flip, events))
        for count, (event, stored) in enumerate(zip(events, self.row.events, strict=True), 1):
            counts = table.replay(event)
            log.append(LogEntry(event, stored[-1], table.round, table.notes, counts))
            if isinstance(table, Format1Table) and count == in_format_1:
                table = table.upgraded()
        return table, log

    def add(self, event: TableEvent, tap: str) -> None:
        """Add an event, or raise `InvalidInput`. Starting the round that is under way changes nothing."""
        table, log = self._replayed
        if event.do == "round" and event.by == table.round:
            return
        if len(log) >= MAX_EVENTS:
            raise InvalidInput([Fault("game_full")])
        if _may_count_after_a_flip(table, event):
            log.append(LogEntry(event, tap, table.round, [], table.replay(event)))
            self.row.events.append([*event, tap])
            return
        table.apply(event)
        if event.do == "flip" and event.what == table.miniatures[event.who].last_burn:
            event = event._replace(what=0)
        log.append(LogEntry(event, tap, table.round, table.notes))
        self.row.events.append([*event, tap])
        if _is_late_flip(event):
            del self._replayed

    def undo(self, tap: str) -> TableEvent | None:
        """Take back a tap's event, if it has one, and return it. Raise `InvalidInput` if others have come since."""
        row = self.row
        if all(stored[-1] != tap for stored in row.events):
            return None
        if row.events[-1][-1] != tap:
            raise InvalidInput([Fault("game_moved_on")])
        undone = TableEvent(*row.events[-1][:-1])
        self._keep_first(len(row.events) - 1)
        return undone

    def restart(self) -> None:
        self.row.restarts += 1
        self._keep_first(0)

    def _keep_first(self, count: int) -> None:
        del self.row.events[count:]
        self.row.events_in_format_1 = min(self.row.events_in_format_1, count)
        self.lineup = self.lineup if count else self.listed
        vars(self).pop("_replayed", None)


def open_game(team: Team) -> OpenGame:
    """Return a warband's stored game, or a new unsaved one. Raise `Gone` if the operator has removed its pack."""
    rows = TableGame.objects.select_related("revision__pack__access")
    return OpenGame(rows.filter(pk=team.pk).first() or TableGame(warband_id=team.pk), store.open_team(team))


def _may_count_after_a_flip(table: Table, event: TableEvent) -> bool:
    """Whether an event names a removed model that an unanswered flip may bring back. Such an event is kept."""
    named = (event.who, event.by) if event.do == "use" else (event.who,)
    fault = table.refusal(event)
    return bool(fault and fault.code == "model_removed") and any(
        miniature.is_removed and miniature.flips_due for who, miniature in enumerate(table.miniatures) if who in named
    )


def _is_late_flip(event: TableEvent) -> bool:
    """Whether an event is a flip that put the fire out, answered after the model had burned again."""
    return event.do == "flip" and bool(event.what and event.by)
