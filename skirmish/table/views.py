"""The table's page. A request posts one or more taps, and the answer is the whole page."""

import re
from typing import Any, NamedTuple

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_safe

from core.owners.device import device_of, personal
from core.pages.codes import code_for, random_code
from core.pages.responses import int_or_zero, is_update
from core.wording.faults import fault_message
from skirmish.engine.table_state import TableEvent
from skirmish.table.board import Board, button_id, event_text, read_event, turn_labels
from skirmish.table.games import LogEntry, open_game
from skirmish.table.opponent import OpponentForm, OpposingModel
from skirmish.table.taps import MAX_TAPS, Restart, Tap, TapResults, Undo, apply_taps, last_tap
from skirmish.table.wording import TableWording
from skirmish.warbands.store import store
from teambuilder.models import Team

LOG_LENGTH = 10
OFFLINE_UNDOS = 50  # how many of the saved events a page can take back before it hears from the server
# Events that change what a model's row shows, so the page comes back to that row.
_ROW_EVENTS = ("activate", "finish", "damage", "radiation", "heal", "heal_radiation", "repair", "luck", "reactions")
_TAP_ID = re.compile("[0-9A-Za-z]{1,24}")


class _PageQuery(NamedTuple):
    """The page's query: the open model, the opponent and the model faced. Models count from 1, and 0 is none."""

    model: int
    against: str
    foe: int

    @classmethod
    def read(cls, given: QueryDict) -> "_PageQuery":
        return cls(int_or_zero(given.get("model")), given.get("against", "")[:100], int_or_zero(given.get("foe")))

    def query(self, **changes: Any) -> str:
        """Return the query string. It always has `model`, since without it the active model opens."""
        fields = self._asdict() | changes
        return urlencode({name: value for name, value in fields.items() if value or name == "model"})


@require_http_methods(["GET", "HEAD", "POST"])
@gzip_page
@personal
def table(request: HttpRequest, key: str) -> HttpResponse:
    team = store.team_or_404(device_of(request).owner, key)
    if request.method != "POST":
        game_now, page_query = open_game(team), _PageQuery.read(request.GET)
        if "model" not in request.GET and game_now.table.active is not None:
            page_query = page_query._replace(model=game_now.table.active + 1)
        return _page(request, team, TapResults(game_now, {}), page_query)
    taps, page_query = _read_taps(request.POST), _PageQuery.read(request.POST)
    results, action = apply_taps(team, taps), taps[-1].action
    if is_update(request):
        return _page(request, team, results, page_query)
    for fault in results.refusals.values():
        messages.error(request, fault_message(fault))
    if results.undone:
        messages.info(request, _undone_text(results))
    if isinstance(action, TableEvent) and action.do == "activate" and not results.refusals:
        page_query = page_query._replace(model=action.who + 1)
    if isinstance(action, Restart) and not results.refusals:
        page_query = page_query._replace(model=0)
    return HttpResponseRedirect(_address(team, page_query) + _anchor(action, page_query.model))


@require_safe
@never_cache
def table_worker(request: HttpRequest) -> HttpResponse:
    """Serve the service worker. It is no static file, since it serves only the pages under its own folder."""
    return render(request, "skirmish/table/worker.js", content_type="text/javascript")


def _read_taps(form: QueryDict) -> list[Tap]:
    """Read the posted taps. The script gives each an `id`; without it, an id is made from the page's `tap`."""
    actions, games = form.getlist("do"), form.getlist("game")
    ids = form.getlist("id") or [code_for(form.get("tap", ""), action) for action in actions]
    if not (0 < len(actions) == len(games) == len(ids) <= MAX_TAPS and all(map(_TAP_ID.fullmatch, ids))):
        raise BadRequest
    return [Tap(each, game, _read_action(action)) for each, game, action in zip(ids, games, actions, strict=True)]


def _read_action(text: str) -> TableEvent | Undo | Restart | None:
    verb, _colon, tap = text.partition(":")
    return Undo(tap) if verb == "undo" else Restart(tap) if verb == "afresh" else read_event(text)


def _address(team: Team, page_query: _PageQuery) -> str:
    return f"{reverse('warband_table', args=[team.key])}?{page_query.query()}"


def _anchor(action: object, opened: int) -> str:
    """Return the URL fragment that brings a page without JavaScript back to where it was."""
    if isinstance(action, TableEvent) and action.do not in ("round", "flip"):
        if action.do == "use":
            return f"#item-{action.who}-{action.what}"
        if action.do in _ROW_EVENTS:
            return f"#model-{action.who + 1}"
        return f"#{button_id(action)}"
    return f"#model-{opened}" if opened else ""


def _undone_text(results: TapResults) -> str:
    if results.undone is None:
        return ""
    event, lineup = results.undone
    return _("Undone: %(event)s") % {"event": TableWording(lineup.warband).event(event)}


def _log_line(wording: TableWording, entry: LogEntry) -> dict[str, Any]:
    text = wording.event(entry.event)
    return {
        "round": entry.round,
        "text": text if entry.counts else _("Not counted: %(event)s") % {"event": text},
        "notes": wording.notes(entry.notes),
    }


def _as_tap(wording: TableWording, entry: LogEntry) -> dict[str, str]:
    """Return a saved event in the form in which `table.js` keeps its waiting taps."""
    event = entry.event
    return {"id": entry.tap, "do": event_text(event), "key": button_id(event), "says": wording.event(event)}


def _page(request: HttpRequest, team: Team, results: TapResults, page_query: _PageQuery) -> HttpResponse:
    game, count = results.game, len(results.game.table.miniatures)
    choice = OpponentForm(request, team, game.lineup.catalogue, page_query.against, request.GET.get("link", ""))
    foes = choice.opponent.models if choice.opponent else {}
    opened, foe = page_query.model * (page_query.model <= count), page_query.foe * (page_query.foe - 1 in foes)
    page_query = _PageQuery(opened, choice.side.value, foe)
    board = Board(game, OpposingModel(choice.opponent, foe - 1) if choice.opponent and foe else None)
    rows, labels = [board.row(who) for who in range(count)], turn_labels()
    for who, row in enumerate(rows):
        query = page_query.query(model=(who + 1) * (who + 1 != opened))
        row |= {"query": query, "label": labels[row["state"]], "panel": board.panel(who)}
    # Messages go in the dock: the top of the page is seldom in sight.
    remarks = [(str(each), each.level == messages.ERROR) for each in messages.get_messages(request)]
    remarks += [(_undone_text(results), False)] * bool(results.undone)
    context = {
        "game": "skirmish",
        "section": "teams",
        "address": _address(team, page_query),
        "messages": (),
        "team": team,
        "play": game,
        "is_draft": bool(game.lineup.faults.errors),
        "last_tap": last_tap(game),
        "last_event": game.log[-1].tap if game.log else "",
        "for_script": {
            "turnLabels": labels,
            "useLabel": _("Use on %(model)s"),
            "saved": [_as_tap(board.wording, each) for each in game.log[-OFFLINE_UNDOS:]],
            "answered": [tap for tap, _refusal in game.row.taps],
            "refusals": {tap: fault_message(fault) for tap, fault in results.refusals.items()},
        },
        "tap": random_code(),
        "rows": rows,
        "waiting": sum(row["state"] == "ready" and not row["is_turret"] for row in rows),
        "opened": opened,
        "page_query": page_query,
        "choice": choice,
        "foe": foes.get(foe - 1),
        "foes": [
            {
                "number": who + 1,
                "name": name,
                "emblem": choice.opponent and choice.opponent.emblem_of(who),
                "choice": (who + 1) * (who + 1 != foe),
                "query": page_query.query(foe=(who + 1) * (who + 1 != foe)),
            }
            for who, name in foes.items()
        ],
        "flips": board.flips(),
        "next_round": board.button(TableEvent("round", by=game.table.round + 1), _("Next round")),
        "log": [_log_line(board.wording, each) for each in reversed(game.log[-LOG_LENGTH:])],
        "remarks": remarks,
    }
    return render(request, "skirmish/table/page.html", context)
