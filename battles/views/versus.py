"""Team against team: each member's best skill on each foe, both ways."""

from collections import Counter, defaultdict

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from battles.forms import VersusForm
from battles.record import BattleRecord
from calculator.calculate import Result
from calculator.matchups import play_matchups
from core.owners.device import personal
from core.pages.controls import Control
from core.pages.responses import Context, render_live, submitted_fields
from rules.display.options import select_options
from rules.display.results import race_cell
from rules.engine.explain import speeds
from rules.engine.race import Blow, judge
from rules.engine.scenario import Loadout
from teambuilder.display import small_cards
from teambuilder.lineup import Lineup


@require_safe
@gzip_page
@personal
def versus(request: HttpRequest) -> HttpResponse:
    given = submitted_fields(request.GET)
    form = VersusForm(request, given)
    context: Context = {"section": "teams", "form": form}
    params = {"ours": form.ours.value, "theirs": form.theirs.value}
    if form.teams:
        catalogue = form.teams[0].catalogue
        terrain = given["terrain"] if given.get("terrain") in catalogue.terrains else ""
        is_entering = given.get("entering") != "0"
        standing = [[member.loadout for member in team.members] for team in form.teams]
        entering = [_entering_loadouts(team) for team in form.teams]
        context |= _grid(*form.teams, entering if is_entering else standing, terrain or None) | {
            "entering": entering != standing and Control("entering", "1" if is_entering else ""),
            "catalogue": catalogue,
            "terrain": Control("terrain", terrain, options=select_options(catalogue, "terrains")),
            "battle_query": _query(params | {"terrain": terrain}),
            "series": BattleRecord.between(*form.teams, seed=0, terrain=terrain or None).token,
            "swapped": urlencode({"ours": form.theirs.value, "theirs": form.ours.value}),
        }
        params |= {"terrain": terrain, "entering": "" if is_entering else "0"}
    return render_live(request, "battles/versus.html", context, f"{reverse('versus')}?{_query(params)}")


def _query(params: dict[str, str]) -> str:
    return urlencode({name: value for name, value in params.items() if value})


def _entering_loadouts(lineup: Lineup) -> list[Loadout]:
    """Return the members, marked as entering where that matters: all of them if any terrain has an entry effect."""
    if any(effect.moment == "enter" for terrain in lineup.catalogue.terrains.values() for effect in terrain.effects):
        return [Loadout(member.loadout.side._replace(entering=True), member.skills) for member in lineup.members]
    return [member.arriving for member in lineup.members]


def _grid(ours: Lineup, theirs: Lineup, teams: list[list[Loadout]], terrain: str | None) -> Context:
    catalogue, more = ours.catalogue, [("terrain", terrain)] if terrain else []
    field = (terrain, catalogue.terrains[terrain].turns if terrain else 0)
    results: defaultdict[tuple[int, int, int], list[Result | None]] = defaultdict(list)
    for attack, result in play_matchups(catalogue, teams, field):
        results[attack.team, attack.attacker, attack.defender].append(result)
    columns = small_cards(theirs.members, catalogue)
    rows: list[Context] = []
    for row, (member, card) in enumerate(zip(teams[0], small_cards(ours.members, catalogue), strict=True)):
        cells = []
        for column, foe in enumerate(teams[1]):
            both = (results[0, row, column], results[1, column, row])
            own, other = ([Blow.of(result.count) for result in way if result] for way in both)
            is_exact = all(result and not result.warnings for way in both for result in way)
            race = judge(own, other, speeds(catalogue, (member.side, foe.side), terrain), is_exact)
            cells.append(race_cell(catalogue, race, member, foe, *more) | {"card": columns[column]})
        rows.append({"card": card, "cells": cells})
    every_cell = [cell for line in rows for cell in line["cells"]]
    return {
        "columns": columns,
        "rows": rows,
        "tally": {"win": 0, "loss": 0, "open": 0} | Counter(cell["outcome"] for cell in every_cell),
        "inexact": not all(cell["is_exact"] for cell in every_cell),
    }
