"""At the table. Each tap posts one action, and the answer is the whole page."""

from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode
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
from teambuilder.skirmish.page.table.board import Board, key_id, read_event
from teambuilder.skirmish.page.table.opponent import Foe, OpponentChoice
from teambuilder.skirmish.page.table.words import Words
from teambuilder.skirmish.store import store

_ACTIONS: dict[str, Action] = {"undo": "undo", "afresh": "afresh"}


class _Looking(NamedTuple):
    """What the address holds besides the warband. Models count from 1, and 0 is none."""

    model: int
    against: str
    foe: int

    @classmethod
    def read(cls, given: QueryDict) -> "_Looking":
        return cls(small_number(given.get("model")), given.get("against", "")[:100], small_number(given.get("foe")))

    def query(self, **changes: Any) -> str:
        """`model` is always there, since without it the active model opens."""
        fields = self._asdict() | changes
        return urlencode({name: value for name, value in fields.items() if value or name == "model"})


@require_http_methods(["GET", "HEAD", "POST"])
@gzip_page
@personal
def table(request: HttpRequest, key: str) -> HttpResponse:
    team = store.team_or_404(device_of(request).owner, key)
    if request.method != "POST":
        game_now, looking = open_game(team), _Looking.read(request.GET)
        if "model" not in request.GET and game_now.table.active is not None:
            looking = looking._replace(model=game_now.table.active + 1)
        return _page(request, team, Played(game_now), looking)
    asked, code, game, step = (request.POST.get(name, "") for name in ("do", "tap", "game", "step"))
    action, looking = _ACTIONS.get(asked) or read_event(asked), _Looking.read(request.POST)
    if action and code:
        # Without scripts, all the buttons of a page send one code.
        played = play(team, Tap(action, code_for(code, asked), game, step))
    else:
        played = Played(open_game(team), Fault("bad_event"))
    if isinstance(action, Event) and action.do == "activate" and not played.refusal:
        looking = looking._replace(model=action.who + 1)
    if action == "afresh" and not played.refusal:
        looking = looking._replace(model=0)
    if is_update(request):
        return _page(request, team, played, looking)
    if remark := _remark(played):
        messages.add_message(request, messages.ERROR if played.refusal else messages.INFO, remark)
    return HttpResponseRedirect(_address(team, looking) + _anchor(action, looking.model))


def _address(team: Team, looking: _Looking) -> str:
    return f"{reverse('warband_table', args=[team.key])}?{looking.query()}"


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


def _logged(words: Words, event: Event, counts: bool) -> str:
    return words.event(event) if counts else _("Not counted: %(event)s") % {"event": words.event(event)}


def _page(request: HttpRequest, team: Team, played: Played, looking: _Looking) -> HttpResponse:
    game, count = played.game, len(played.game.table.figures)
    choice = OpponentChoice(request, team, game.lineup.catalogue, looking.against, request.GET.get("link", ""))
    foes = choice.opponent.models if choice.opponent else {}
    opened, foe = looking.model * (looking.model <= count), looking.foe * (looking.foe - 1 in foes)
    looking = _Looking(opened, choice.side.value, foe)
    board = Board(game, Foe(choice.opponent, foe - 1) if choice.opponent and foe else None)
    rows = [board.row(who) | {"query": looking.query(model=(who + 1) * (who + 1 != opened))} for who in range(count)]
    log = [
        {"round": round_, "text": _logged(board.words, event, counts), "notes": board.words.notes(notes)}
        for event, round_, notes, counts in reversed(game.log)
    ]
    # Messages go in the dock: the top of the page is seldom in sight.
    remarks = [(str(each), each.level == messages.ERROR) for each in messages.get_messages(request)]
    if remark := _remark(played):
        remarks.append((remark, bool(played.refusal)))
    context = {
        "game": "skirmish",
        "section": "warbands",
        "address": _address(team, looking),
        "messages": (),
        "team": team,
        "play": game,
        "is_draft": bool(game.lineup.verdict.errors),
        "is_as_expected": played.was_seen,
        "tap": random_code(),
        "rows": rows,
        "waiting": sum(bool(row["turn"]) and not row["is_active"] for row in rows),
        "opened": opened,
        "looking": looking,
        "choice": choice,
        "foe": foes.get(foe - 1),
        "foes": [
            {"number": who + 1, "name": name, "query": looking.query(foe=(who + 1) * (who + 1 != foe))}
            for who, name in foes.items()
        ],
        "panel": opened and board.panel(opened - 1),
        "next_round": board.key(Event("round"), _("Next round")),
        "log": log,
        "remarks": remarks,
    }
    return render(request, "teambuilder/skirmish/table/page.html", context)
