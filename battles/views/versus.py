"""Team against team: a heat map of every duel between them."""

from collections import Counter

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from battles.forms import VersusForm
from battles.grid import Grid, cached_verdicts, grid_verdicts
from battles.leads import best_leads
from battles.record import BattleRecord
from battles.views.lead import lead_shares, opening_context
from core.odds import Budget
from core.owners.device import personal
from core.pages.controls import Control
from core.pages.responses import Context, render_live, submitted_fields
from core.pages.svg import bar_width
from core.wording.names import name_of
from rules.display.duels import duel_cell, mean_mark
from rules.display.options import select_options
from rules.engine.duel.solve import Verdict, entering
from rules.engine.ranking import ranked_counts
from rules.engine.scenario import Loadout, starting_turns
from rules.engine.terms import SIDES
from rules.rival_duels import SolvedDuel
from rules.wording.damage import brief_ko_text
from teambuilder.display import small_cards
from teambuilder.lineup import Lineup

_ATTACKS_STEPS = 15_000


@require_safe
@gzip_page
@personal
def versus(request: HttpRequest) -> HttpResponse:
    """Show the page at once, and solve a grid that is not cached only if asked, by `duels=1`."""
    given = submitted_fields(request.GET)
    form = VersusForm(request, given)
    context: Context = {"section": "battle", "form": form}
    params = form.query
    if form.teams:
        catalogue = form.teams[0].catalogue
        terrain = given["terrain"] if given.get("terrain") in catalogue.terrains else ""
        is_entering = given.get("entering") != "0"
        ours, theirs = ([member.loadout for member in team.members] for team in form.teams)
        turns = starting_turns(catalogue, terrain)
        grid = Grid(catalogue, ours, theirs, terrain or None, turns, is_entering)
        verdicts = grid_verdicts(grid) if given.get("duels") == "1" else cached_verdicts(grid)
        context |= _heat_map(form, form.teams, grid, verdicts) | {
            "entering": _has_entry_effects(grid) and Control("entering", "1" if is_entering else ""),
            "catalogue": catalogue,
            "terrain": Control("terrain", terrain, options=select_options(catalogue, "terrains")),
            "tab_queries": {"new_battle": _query(form.battle_query | {"terrain": terrain})},
            "series": BattleRecord.between(*form.teams, seed=0, terrain=terrain or None).token,
        }
        params |= {"terrain": terrain, "entering": "" if is_entering else "0"}
        context["later"] = "" if verdicts else f"{reverse('versus')}?{_query(params | {'duels': '1'})}"
    return render_live(request, "battles/versus.html", context, f"{reverse('versus')}?{_query(params)}")


def _query(params: dict[str, str]) -> str:
    return urlencode({name: value for name, value in params.items() if value})


def _has_entry_effects(grid: Grid) -> bool:
    terrains = grid.catalogue.terrains.values()
    return any(effect.moment == "enter" for terrain in terrains for effect in terrain.effects) or any(
        member.side.arriving().entering for member in (*grid.ours, *grid.theirs)
    )


def _heat_map(
    form: VersusForm, teams: tuple[Lineup, Lineup], grid: Grid, verdicts: list[list[Verdict]] | None
) -> Context:
    """Return the rows and columns, which have no figure until there are `verdicts`."""
    own_cards, columns = (small_cards(team.members, grid.catalogue) for team in teams)
    pairs = [
        [(entering(own), entering(foe)) if grid.both_enter else (own, foe) for foe in grid.theirs] for own in grid.ours
    ]
    rows: list[Context] = [
        {"card": card, "cells": [_plain_cell(grid, sides, foe) for sides, foe in zip(row, columns, strict=True)]}
        for card, row in zip(own_cards, pairs, strict=True)
    ]
    if verdicts is None:
        return {"columns": columns, "rows": rows}
    own_origins, foe_origins = (form.origins(side, team) for side, team in enumerate(teams))
    for row, row_pairs, row_verdicts, own in zip(rows, pairs, verdicts, own_origins, strict=True):
        for cell, sides, verdict, foe in zip(row["cells"], row_pairs, row_verdicts, foe_origins, strict=True):
            cell |= duel_cell(grid.catalogue, SolvedDuel(*sides, verdict), own, foe, terrain=grid.terrain)
        row["mean"] = mean_mark(row["cells"])
    for index, card in enumerate(columns):
        card["mean"] = mean_mark([row["cells"][index] for row in rows])
    every_cell = [cell for row in rows for cell in row["cells"]]
    outcomes = Counter(cell["outcome"] for cell in every_cell)
    return {
        "columns": columns,
        "rows": rows,
        "mean": mean_mark(every_cell),
        **_leads(verdicts, (own_cards, columns), all(cell["is_exact"] for cell in every_cell)),
        "tally": outcomes,
        "won_bar": bar_width(outcomes["win"], len(every_cell)),
        "lost_from": bar_width(len(every_cell) - outcomes["loss"], len(every_cell)),
    }


def _leads(verdicts: list[list[Verdict]], cards: tuple[list[Context], list[Context]], is_exact: bool) -> Context:
    if not (leads := best_leads(verdicts)):
        return {}
    own, foes = ([(cards[side][n], share) for n, share in lead_shares(leads, side).items()] for side in SIDES)
    for card, _share in (*own, *foes):
        card["is_lead"] = True
    return {"opening": opening_context(leads, is_exact), "our_leads": own, "their_leads": foes}


def _plain_cell(grid: Grid, sides: tuple[Loadout, Loadout], foe_card: Context) -> Context:
    """Return the part of a cell that needs no duel: each hero's strongest attack, with its hits to KO."""
    cell: Context = {"card": foe_card}
    for name, (user, foe) in (("our_attack", sides), ("their_attack", sides[::-1])):
        if counts := ranked_counts(grid.catalogue, user, foe.side, Budget(_ATTACKS_STEPS), grid.terrain):
            cell[name] = f"{name_of(counts[0].setup.skill)} ({brief_ko_text(counts[0])})"
    return cell
