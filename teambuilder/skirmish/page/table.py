"""At the table. Each tap posts one action, and the answer is the whole page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods

from owners.device import device_of, personal
from pages.codes import code_for, random_code
from pages.live import is_update, small_number
from rules.faults import Fault
from rules.skirmish.markers import Event
from rules.wording.faults import fault_message
from teambuilder.models import Team
from teambuilder.skirmish.games import Action, Played, Tap, open_game, play
from teambuilder.skirmish.page.table_board import Board, key_id, read_event
from teambuilder.skirmish.page.table_words import Words
from teambuilder.skirmish.store import store

_ACTIONS: dict[str, Action] = {"undo": "undo", "afresh": "afresh"}


@require_http_methods(["GET", "HEAD", "POST"])
@gzip_page
@personal
def table(request: HttpRequest, key: str) -> HttpResponse:
    team = store.team_or_404(device_of(request).owner, key)
    if request.method != "POST":
        return _page(request, team, Played(open_game(team)), small_number(request.GET.get("model")))
    asked, code, game, step = (request.POST.get(name, "") for name in ("do", "tap", "game", "step"))
    action, opened = _ACTIONS.get(asked) or read_event(asked), small_number(request.POST.get("model"))
    if action and code:
        # Without scripts, all the buttons of a page send one code.
        played = play(team, Tap(action, code_for(code, asked), game, step))
    else:
        played = Played(open_game(team), Fault("bad_event"))
    if isinstance(action, Event) and action.do == "activate" and not played.refusal:
        opened = action.who + 1
    if action == "afresh" and not played.refusal:
        opened = 0
    if is_update(request):
        return _page(request, team, played, opened)
    if remark := _remark(played):
        messages.add_message(request, messages.ERROR if played.refusal else messages.INFO, remark)
    return HttpResponseRedirect(_address(team, opened) + _anchor(action, opened))


def _address(team: Team, opened: int) -> str:
    return reverse("warband_table", args=[team.key]) + (f"?model={opened}" if opened else "")


def _anchor(action: Action | None, opened: int) -> str:
    """Without scripts, this is how the page comes back to where it was."""
    if isinstance(action, Event) and action.do != "round":
        if action.do == "use":
            return f"#item-{action.who}-{action.what}"
        if action.do in ("activate", "finish", "flip", "damage", "heal", "repair", "luck", "reactions"):
            return f"#model-{action.who + 1}"
        return f"#{key_id(action)}"
    return f"#model-{opened}" if opened else ""


def _remark(played: Played) -> str:
    if played.undone:
        event, lineup = played.undone
        return _("Undone: %(event)s") % {"event": Words(lineup.warband).event(event)}
    return fault_message(played.refusal) if played.refusal else ""


def _page(request: HttpRequest, team: Team, played: Played, opened: int) -> HttpResponse:
    game, board = played.game, Board(played.game)
    rows = [board.row(who) for who in range(len(game.table.figures))]
    opened = opened if opened <= len(rows) else 0
    log = [
        {"round": round_, "text": board.words.event(event), "notes": board.words.notes(notes)}
        for event, round_, notes in reversed(game.log)
    ]
    # Messages go in the dock: the top of the page is seldom in sight.
    remarks = [(str(each), each.level == messages.ERROR) for each in messages.get_messages(request)]
    if remark := _remark(played):
        remarks.append((remark, bool(played.refusal)))
    context = {
        "game": "skirmish",
        "section": "warbands",
        "address": _address(team, opened),
        "messages": (),
        "team": team,
        "play": game,
        "is_draft": bool(game.lineup.verdict.errors),
        "is_as_expected": played.was_seen,
        "tap": random_code(),
        "rows": rows,
        "waiting": sum(bool(row["turn"]) and not row["is_active"] for row in rows),
        "opened": opened,
        "panel": opened and board.panel(opened - 1),
        "next_round": board.key(Event("round"), _("Next round")),
        "log": log,
        "remarks": remarks,
    }
    return render(request, "teambuilder/skirmish/table.html", context)
