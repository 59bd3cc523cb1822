"""Opening a battle's link."""

from collections.abc import Callable, Sequence
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from battles.record import DAMAGED, Record
from calculator.calculate import too_complex
from core.faults import Fault, InvalidInput
from core.odds import WorkLimit
from core.owners.device import View
from core.pages.responses import error_page, is_update, redirect_live
from core.wording.faults import fault_message
from rules.engine.battle.happenings import BattleEvent
from rules.engine.battle.match import Battle, IllegalChoice, Pair

_STATUSES = {"damaged_link": 400, "unknown": 404, "pack_removed": 410}


class Played:
    """A battle with its log, and what came before each pair of choices."""

    def __init__(self, record: Record, choices: Sequence[Pair]) -> None:
        self.log: list[BattleEvent] = []
        self.battle: Battle = record.begin(self.log)
        self.log_lengths: list[int] = []
        self.is_replacement: list[bool] = []
        for pair in choices:
            self.play(pair)

    def play(self, pair: Pair) -> None:
        self.log_lengths.append(self.battle.dropped + len(self.log))
        self.is_replacement.append(self.battle.position.awaits_replacement)
        self.battle.play(pair)

    def since(self, pair: int | None) -> list[BattleEvent]:
        """What that pair and the later ones brought; with `None`, the first entries too."""
        return self.log[0 if pair is None else max(0, self.log_lengths[pair] - self.battle.dropped) :]


def battle_page(view: Callable[[HttpRequest, Record], HttpResponse]) -> View:
    @require_safe
    @gzip_page
    @wraps(view)
    def wrapped(request: HttpRequest) -> HttpResponse:
        if "b" not in request.GET:
            return redirect("new_battle")
        try:
            return view(request, Record.read(request.GET["b"]))
        except InvalidInput as error:
            return _dead_end(request, error.faults[0])
        except IllegalChoice:
            return _dead_end(request, DAMAGED)
        except WorkLimit:
            return _dead_end(request, too_complex("battle"))

    return wrapped


def _dead_end(request: HttpRequest, fault: Fault) -> HttpResponse:
    if is_update(request):  # which would only say that the server failed
        return redirect_live(request, request.get_full_path())
    return error_page(request, _STATUSES.get(fault.code, 422), fault_message(fault))
