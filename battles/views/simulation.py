"""Many battles between two teams. Each request plays a short slice, and the page carries the score to the next."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from battles.record import BattleRecord, read_score, score_token
from battles.views.play import with_battle_record
from battles.wording import Narrator, starting_terrain_text, summarize
from core.pages.responses import int_or_zero, render_live, submitted_fields
from core.pages.svg import bar_width
from core.wording.faults import fault_message
from rules.engine.battle.series import Score, Series, confidence_interval, seat
from teambuilder.display import small_cards

SLICE_STEPS = 1_200_000
_LENGTHS = (100, 400, 1000)


@with_battle_record
def simulate(request: HttpRequest, record: BattleRecord) -> HttpResponse:
    given = submitted_fields(request.GET)
    if given.get("watch"):
        return redirect(_played_by_computer(record).address("replay"))
    wanted = int_or_zero(given.get("battles"))
    wanted = wanted if wanted in _LENGTHS else _LENGTHS[0]
    score = read_score(given["score"]) if given.get("score") else Score()
    if given.get("run"):
        Series(record.catalogue, record.loadouts, record.seed, score, record.opening).advance(wanted, SLICE_STEPS)
    is_running, narrator = bool(given.get("run")) and score.battles < wanted, Narrator(record)
    state = {"b": request.GET["b"], "score": score_token(score), "run": "1" * is_running}
    context = {
        "section": "battle",
        "catalogue": record.catalogue,
        "teams": narrator.teams,
        "lineups": list(
            zip(narrator.teams, (small_cards(team, record.catalogue) for team in record.teams), strict=True)
        ),
        "starting_terrain": starting_terrain_text(record),
        "is_exact": record.is_exact,
        "state": state,
        "length": wanted,
        "done": score.battles,
        "wanted": max(wanted, score.battles),
        "next_length": next((n for n in _LENGTHS if n > score.battles and n >= wanted), None),
        "is_running": is_running,
        "warnings": [fault_message(fault) for fault in record.warnings],
        "play": record._replace(choices=()).address("lead" if record.has_leads_to_choose else "battle"),
    }
    if score.battles:
        context |= _results(record, score, narrator)
    address = f"{reverse('simulate')}?{urlencode({k: v for k, v in (state | {'battles': str(wanted)}).items() if v})}"
    return render_live(request, "battles/simulation.html", context, address, adds_history=False)


def _played_by_computer(record: BattleRecord) -> BattleRecord:
    """Return the first battle of a simulation, or as much of it as one slice plays."""
    score = Score()
    Series(record.catalogue, record.loadouts, record.seed, score, record.opening).advance(1, SLICE_STEPS)
    return record._replace(choices=next((choices for _seed, choices in score.samples.values()), score.unfinished))


def _results(record: BattleRecord, score: Score, narrator: Narrator) -> dict[str, Any]:
    found, labels = summarize(score, narrator), (_("Watch a win"), _("Watch a loss"), _("Watch a draw"))
    low, high = (round(1000 * bound) for bound in confidence_interval(score.outcomes[0], score.battles))
    return {
        "summary": found,
        "gauge": {
            "rate": bar_width(score.outcomes[0], score.battles),
            "low": bar_width(low, 1000),
            "spread": bar_width(high - low, 1000),
        },
        "outcomes": score.outcomes,
        "turns": round(score.turns / score.battles),
        "tables": [
            (
                name,
                [
                    (card, line, bar_width(score.kos[seat(side, index)], max(1, *score.kos)))
                    for index, (card, line) in enumerate(zip(small_cards(team, record.catalogue), lines, strict=True))
                ],
            )
            for side, (name, team, lines) in enumerate(zip(narrator.teams, record.teams, found.heroes, strict=True))
        ],
        "samples": [
            (outcome, labels[outcome], record._replace(seed=seed, choices=choices).address("replay"))
            for outcome, (seed, choices) in sorted(score.samples.items())
        ],
    }
