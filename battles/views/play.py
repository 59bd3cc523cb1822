"""Playing a battle, and stepping through a replay.

The address holds the whole battle, and a press only asks for the page that follows it. So a request that is sent twice
plays the same turn, and not the next one.
"""

from collections.abc import Callable
from functools import wraps
from secrets import randbelow

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from battles.board import board_context
from battles.hints import hint_context, show_on_buttons
from battles.record import DAMAGED, SEEDS, BattleRecord, PlayedBattle
from battles.wording import Narrator
from calculator.calculate import too_complex
from core.faults import Fault, InvalidInput
from core.odds import WorkLimit
from core.owners.device import View
from core.pages.link_previews import LinkPreview, link_preview, link_to_share
from core.pages.links import absolute_url
from core.pages.responses import (
    Context,
    error_page,
    int_or_zero,
    is_update,
    redirect_live,
    render_live,
    submitted_fields,
)
from core.wording.faults import fault_message
from rules.engine.battle.battle import IllegalChoice
from rules.engine.battle.computer import Computer
from rules.engine.terms import PASS, SIDES

Chosen = dict[int, int]  # the choices made so far, by side

_CHOICES = {str(choice): choice for choice in range(PASS + 1)}
_STATUSES = {"damaged_link": 400, "unknown": 404, "pack_removed": 410}


def with_battle_record(view: Callable[[HttpRequest, BattleRecord], HttpResponse]) -> View:
    """Like `opens_battle_record`, for a page that is only read."""
    return require_safe(gzip_page(opens_battle_record(view)))


def opens_battle_record(view: Callable[[HttpRequest, BattleRecord], HttpResponse]) -> View:
    """Give a view the battle that its `b` parameter holds, and turn a link that cannot be played into an error page."""

    @wraps(view)
    def wrapped(request: HttpRequest) -> HttpResponse:
        if "b" not in request.GET:
            return redirect("new_battle")
        try:
            return view(request, BattleRecord.read(request.GET["b"]))
        except InvalidInput as error:
            return _error_page(request, error.faults[0])
        except IllegalChoice:
            return _error_page(request, DAMAGED)
        except WorkLimit:
            return _error_page(request, too_complex("battle"))

    return wrapped


def _error_page(request: HttpRequest, fault: Fault) -> HttpResponse:
    if is_update(request):  # htmx would show an error response only as a server failure, so reload the page
        return redirect_live(request, request.get_full_path())
    return error_page(request, _STATUSES.get(fault.code, 422), fault_message(fault))


@with_battle_record
def battle(request: HttpRequest, record: BattleRecord) -> HttpResponse:
    return _battle_page(request, record, works_out_hint=False)


@with_battle_record
def battle_hint(request: HttpRequest, record: BattleRecord) -> HttpResponse:
    """The battle's page with its hint worked out. It has a route of its own, since it costs more."""
    return _battle_page(request, record, works_out_hint=True)


def _battle_page(request: HttpRequest, record: BattleRecord, works_out_hint: bool) -> HttpResponse:
    given = submitted_fields(request.GET)
    own_sides, action = SIDES if given.get("both") else SIDES[:1], given.get("do")
    played = PlayedBattle(record, record.choices)
    asked = {side: _CHOICES.get(text, -1) for side in own_sides if (text := given.get(f"c{side}"))}
    chosen = {side: choice for side, choice in asked.items() if choice in played.battle.legal[side]}
    is_half_made = len(chosen) == 1 < len(own_sides)
    if action:
        asked = chosen = {}
    if action == "undo" and not is_half_made:
        played = PlayedBattle(record, record.choices[: _last_decision(played, own_sides) or 0])
    elif action == "again":
        record = record._replace(seed=randbelow(SEEDS))
        played = PlayedBattle(record, ())
    is_refused = chosen != asked
    chosen = _play_until_decision(played, own_sides, chosen)
    token, both = record._replace(choices=played.battle.choices).token, {"both": "1"} if len(own_sides) > 1 else {}
    state = {"b": token} | both | {f"c{s}": str(c) for s, c in chosen.items()}
    to_choose = [side for side in own_sides if played.battle.state.awaits(side) and side not in chosen]
    # A hint is for one decision. If its side has just chosen, it passes to the side that has still to choose.
    is_hinted = given.get("hint") in ("0", "1") and not action and played.battle.choices == list(record.choices)
    hinted = min(to_choose, key=lambda side: str(side) != given["hint"]) if is_hinted and to_choose else None
    state |= {} if hinted is None else {"hint": str(hinted)}
    address = f"{reverse('battle')}?{urlencode(state)}"
    if not is_update(request) and (action or "set" in given) and not is_refused:
        return redirect(address)
    hint: Context = {}
    if hinted is not None:
        hint = {"side": hinted, "team": both and Narrator(record).teams[hinted], "has_other": len(to_choose) > 1}
        later = {"later": reverse("hint", query=state)}
        hint |= hint_context(record, played.battle.state, hinted) if works_out_hint else later
    last = _last_decision(played, own_sides)
    context = board_context(record, played, played.since(last), own_sides, chosen)
    if hinted is not None:
        show_on_buttons(hint, context["sides"][hinted])
    context |= {
        "state": dict.fromkeys(("both", "c0", "c1", "hint"), "") | state,
        "form_address": reverse("battle"),
        "hint": hint,
        "hint_side": str(to_choose[0]) if to_choose else "",
        "position_address": reverse("position", query={"b": token} | both),
        "lead_address": record.has_leads_to_choose and reverse("lead", query={"b": token} | both),
        "can_undo": last is not None or bool(chosen),
        "plays_both": len(own_sides) > 1,
        "error": _("That choice is not allowed now, so nothing was played.") if is_refused else "",
        "replay_url": link_to_share(f"{absolute_url(request, 'replay')}?b={token}"),
    }
    adds_history = not chosen and not given.get("set", "").startswith("hint=")
    return render_live(request, "battles/play.html", context, address, adds_history=adds_history)


@with_battle_record
def replay(request: HttpRequest, record: BattleRecord) -> HttpResponse:
    whole = PlayedBattle(record, record.choices)
    ends = whole.turn_ends  # a replacement is shown with the next turn, so that a KO can be seen
    if whole.battle.state.over:
        ends[-1] = len(record.choices)  # the last hero may have fallen as it came in
    turn, last = min(int_or_zero(submitted_fields(request.GET).get("turn")), len(ends) - 1), len(ends) - 1
    played = whole if ends[turn] == len(record.choices) else PlayedBattle(record, record.choices[: ends[turn]])
    token = request.GET["b"]
    link = f"?{urlencode({'b': token} | ({'turn': str(turn)} if turn else {}))}"
    context = board_context(record, played, played.since(ends[turn - 1] if turn else None), (), {}) | {
        "form_address": reverse("replay"),
        "state": {"b": token},
        "step": {"turn": turn, "last": last, "previous": max(0, turn - 1), "next": min(last, turn + 1)},
        "replay_url": link_to_share(absolute_url(request, "replay") + link),
        "link_preview": link_preview(request, lambda: _replay_preview(record, last)),
        "position_address": record._replace(choices=played.battle.choices).address("position"),
        "play_on": record._replace(choices=played.battle.choices).address("battle"),
    }
    return render_live(request, "battles/replay.html", context, reverse("replay") + link, adds_history=False)


def _replay_preview(record: BattleRecord, turns: int) -> LinkPreview:
    """Tell only what the replay's first page does: the teams and the number of turns, and never who wins."""
    narrator = Narrator(record)
    teams, heroes = narrator.teams, [", ".join(members) for members in narrator.members]
    title = _("Replay: %(first)s against %(second)s") % {"first": teams[0], "second": teams[1]}
    text = ngettext(
        "%(first)s against %(second)s, in %(turns)s turn.", "%(first)s against %(second)s, in %(turns)s turns.", turns
    )
    return LinkPreview(title, text % {"first": heroes[0], "second": heroes[1], "turns": turns})


def _play_until_decision(played: PlayedBattle, own_sides: tuple[int, ...], chosen: Chosen) -> Chosen:
    """Play until the visitor must decide. Return any choice that still waits for the other side's."""
    battle, computer = played.battle, None
    while not battle.state.over:
        waiting = {s: PASS for s in SIDES if battle.state.awaits_replacement and battle.legal[s] == [PASS]}
        pair = waiting | chosen
        if any(side not in pair for side in own_sides):
            return chosen
        if 1 not in pair:
            computer = computer or Computer()
            pair[1] = computer.choose(battle.state, battle.choices, battle.tie_breaks())[1]
        played.play((pair[0], pair[1]))
        chosen = {}
    return {}


def _last_decision(played: PlayedBattle, own_sides: tuple[int, ...]) -> int | None:
    """Return the index of the last pair of choices in which the visitor chose something."""
    choices = played.battle.choices
    decisions = (
        index
        for index in reversed(range(len(choices)))
        if not played.is_replacement[index] or any(choices[index][side] != PASS for side in own_sides)
    )
    return next(decisions, None)
