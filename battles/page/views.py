"""Playing a battle, and stepping through a replay.

The address holds the whole battle, and a press only asks for the page that follows it. So a request that is sent twice
plays the same turn, and not the next one.
"""

from secrets import randbelow

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from battles.page.board import board
from battles.page.opened import Played, battle_page
from battles.record import SEEDS, Record
from core.pages.links import absolute_url
from core.pages.responses import int_or_zero, is_update, render_live, submitted_fields
from rules.engine.battle.computer import Computer
from rules.engine.battle.position import PASS
from rules.engine.terms import SIDES

Chosen = dict[int, int]  # by side

_CHOICES = {str(choice): choice for choice in range(PASS + 1)}


@battle_page
def battle(request: HttpRequest, record: Record) -> HttpResponse:
    given = submitted_fields(request.GET)
    own_sides, action = SIDES if given.get("both") else SIDES[:1], given.get("do")
    played = Played(record, record.choices)
    asked = {side: _CHOICES.get(text, -1) for side in own_sides if (text := given.get(f"c{side}"))}
    chosen = {side: choice for side, choice in asked.items() if choice in played.battle.legal[side]}
    is_half_made = len(chosen) == 1 < len(own_sides)
    if action:
        asked = chosen = {}
    if action == "undo" and not is_half_made:
        played = Played(record, record.choices[: _last_decision(played, own_sides) or 0])
    elif action == "again":
        record = record._replace(seed=randbelow(SEEDS))
        played = Played(record, ())
    is_refused = chosen != asked
    chosen = _play_on(played, record, own_sides, chosen)
    token = record._replace(choices=played.battle.choices).token
    state = {"b": token} | ({"both": "1"} if len(own_sides) > 1 else {}) | {f"c{s}": str(c) for s, c in chosen.items()}
    address = f"{reverse('battle')}?{urlencode(state)}"
    if not is_update(request) and (action or "set" in given) and not is_refused:
        return redirect(address)
    last = _last_decision(played, own_sides)
    context = board(record, played, played.since(last), own_sides, chosen) | {
        "state": dict.fromkeys(("both", "c0", "c1"), "") | state,
        "can_undo": last is not None or bool(chosen),
        "plays_both": len(own_sides) > 1,
        "refusal": _("That choice is not allowed now, so nothing was played.") if is_refused else "",
        "replay_url": f"{absolute_url(request, 'replay')}?b={token}",
    }
    return render_live(request, "battles/play.html", context, address, adds_history=not chosen)


@battle_page
def replay(request: HttpRequest, record: Record) -> HttpResponse:
    whole = Played(record, record.choices)
    # How many pairs each step shows. A replacement comes with the next turn, so that a fall can be seen.
    ends = [0, *(index + 1 for index, is_free in enumerate(whole.is_replacement) if not is_free)]
    if whole.battle.position.over:
        ends[-1] = len(record.choices)  # the last hero may have fallen as it came in
    turn, last = min(int_or_zero(submitted_fields(request.GET).get("turn")), len(ends) - 1), len(ends) - 1
    played, token = Played(record, record.choices[: ends[turn]]), request.GET["b"]
    link = f"?{urlencode({'b': token} | ({'turn': str(turn)} if turn else {}))}"
    context = board(record, played, played.since(ends[turn - 1] if turn else None), (), {}) | {
        "token": token,
        "step": {"turn": turn, "last": last, "previous": max(0, turn - 1), "next": min(last, turn + 1)},
        "replay_url": absolute_url(request, "replay") + link,
        "play_on": f"{reverse('battle')}?b={record._replace(choices=played.battle.choices).token}",
    }
    return render_live(request, "battles/replay.html", context, reverse("replay") + link, adds_history=False)


def _play_on(played: Played, record: Record, own_sides: tuple[int, ...], chosen: Chosen) -> Chosen:
    """For as long as the visitor has nothing more to decide. Gives the choice that waits for the other side's."""
    battle, computer = played.battle, None
    while not battle.position.over:
        waiting = {s: PASS for s in SIDES if battle.position.awaits_replacement and battle.legal[s] == [PASS]}
        pair = waiting | chosen
        if any(side not in pair for side in own_sides):
            return chosen
        if 1 not in pair:
            computer = computer or Computer(record.catalogue, record.loadouts)
            pair[1] = computer.choose(battle.position, battle.legal, battle.whims())[1]
        played.play((pair[0], pair[1]))
        chosen = {}
    return {}


def _last_decision(played: Played, own_sides: tuple[int, ...]) -> int | None:
    """The last pair in which the visitor had a say."""
    choices = played.battle.choices
    had_a_say = (
        index
        for index in reversed(range(len(choices)))
        if not played.is_replacement[index] or any(choices[index][side] != PASS for side in own_sides)
    )
    return next(had_a_say, None)
