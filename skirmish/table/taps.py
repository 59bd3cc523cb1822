"""Apply a player's taps to a stored game, in order. One that is sent again gets the same answer, and counts once."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from django.db import transaction
from django.http import Http404
from django.utils import timezone

from core.faults import Fault, InvalidInput
from core.owners.storage import charge_storage
from packs.repository import revision_id
from skirmish.engine.table_state import TableEvent
from skirmish.models.warbands import TableGame
from skirmish.table.games import MAX_EVENTS, OpenGame, open_game
from skirmish.warbands.lineup import WarbandLineup
from skirmish.warbands.store import WarbandSnapshot
from teambuilder.models import Team

MAX_TAPS = 50  # in one request
TAPS_KEPT = 200


class Undo(NamedTuple):
    tap: str  # the id of the tap to take back


class Restart(NamedTuple):
    after: str  # the id of the last tap that its player knew of


class Tap(NamedTuple):
    """One press of a button on the table's page."""

    id: str
    game: str  # the `OpenGame.code` of the page that it comes from
    action: TableEvent | Undo | Restart | None  # `None` if it could not be read


class TapResults(NamedTuple):
    game: OpenGame
    refusals: dict[str, Fault]  # by the tap's id
    undone: tuple[TableEvent, WarbandLineup] | None = None  # what the last tap undid, and its warband


class _ConcurrentSave(Exception):
    """Another request was saved since the game was read."""


def apply_taps(team: Team, taps: Sequence[Tap]) -> TapResults:
    """Apply and save taps, retrying after a concurrent save. Replaying a long game is slow, so it holds no lock."""
    while True:  # each further pass follows another request's success
        with suppress(_ConcurrentSave):
            return _apply_and_save(open_game(team), taps)


def last_tap(game: OpenGame) -> str:
    return str(game.row.taps[-1][0]) if game.row.taps else ""


def _apply_and_save(game: OpenGame, taps: Sequence[Tap]) -> TapResults:
    row, undone = game.row, None
    size_before, taps_before = row.size, len(row.taps)
    answers = dict.fromkeys((stored[-1] for stored in row.events), "") | dict(row.taps)
    for tap in taps:
        if tap.id in answers:
            continue
        try:
            answers[tap.id], undone = "", _apply(game, tap)
        except InvalidInput as error:
            answers[tap.id], undone = error.faults[0].code, None
        row.taps.append([tap.id, answers[tap.id]])
    if len(row.taps) > taps_before:
        _save(game, size_before)
    refused = (tap.id for tap in taps if answers[tap.id])
    return TapResults(game, {each: Fault(answers[each], details={"limit": MAX_EVENTS}) for each in refused}, undone)


def _apply(game: OpenGame, tap: Tap) -> tuple[TableEvent, WarbandLineup] | None:
    """Apply one tap, and return the event that it undid, if any. Raise `InvalidInput` if it is refused."""
    if tap.action is None:
        raise InvalidInput([Fault("bad_event")])
    if tap.game != game.code:
        raise InvalidInput([Fault("other_table_game")])
    match tap.action:
        case TableEvent():
            game.add(tap.action, tap.id)
        case Undo(""):
            raise InvalidInput([Fault("nothing_to_undo")])
        case Undo(target):
            lineup, event = game.lineup, game.undo(target)
            return event and (event, lineup)
        case Restart(after):
            if after != last_tap(game):
                raise InvalidInput([Fault("game_moved_on")])
            game.restart()
    return None


def _save(game: OpenGame, size_before: int) -> None:
    row = game.row
    row.text, row.taps = WarbandSnapshot.of(game.lineup).text, row.taps[-TAPS_KEPT:]
    row.step, row.updated_at = row.step + 1, timezone.now()
    with transaction.atomic():
        row.revision_id = revision_id(game.lineup.catalogue)
        # Lock the team's row, as the game may have none yet.
        if not Team.objects.select_for_update().filter(pk=row.pk).values_list("pk").first():
            raise Http404
        if (TableGame.objects.filter(pk=row.pk).values_list("step", flat=True).first() or 0) != row.step - 1:
            raise _ConcurrentSave
        charge_storage(row.size - size_before)
        row.save()
