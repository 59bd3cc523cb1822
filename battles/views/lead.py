"""Choosing the first heroes of a battle. A lead moves to the front of its team, so a battle's link needs no more."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from battles.grid import Grid, cached_verdicts, grid_verdicts
from battles.leads import Leads, best_leads
from battles.record import BattleRecord
from battles.views.play import with_battle_record
from battles.wording import Narrator, chance_label
from core.pages.responses import Context, redirect_live, render_live, submitted_fields
from core.wording.numbers import estimate_text, percent, whole_percent
from rules.engine.scenario import starting_turns
from rules.engine.terms import SIDES
from teambuilder.display import set_cards


@with_battle_record
def choose_leads(request: HttpRequest, record: BattleRecord) -> HttpResponse:
    """`l0` and `l1` hold the leads chosen so far. Duels that are not cached are solved only if asked, by `duels=1`."""
    given, record = submitted_fields(request.GET), record._replace(choices=())
    both = {"both": "1"} if given.get("both") else {}
    if not record.has_leads_to_choose:
        return redirect_live(request, reverse("battle", query={"b": record.token} | both))
    own_sides, grid = SIDES if both else SIDES[:1], _grid_of(record)
    chosen = {side: 0 for side in SIDES if len(record.teams[side]) == 1}
    chosen |= {s: n for s in own_sides for n in range(len(record.teams[s])) if given.get(f"l{s}") == str(n)}
    if all(side in chosen for side in own_sides):
        if 1 not in chosen and (leads := best_leads(grid_verdicts(grid))):
            chosen[1] = leads.drawn(1, record.seed)
        return redirect_live(request, reverse("battle", query={"b": record.led_by(chosen).token} | both))
    leads = best_leads((grid_verdicts(grid) if given.get("duels") == "1" else cached_verdicts(grid)) or ())
    state = {"b": record.token} | both | {f"l{side}": str(chosen[side]) for side in own_sides if side in chosen}
    names = Narrator(record, against_computer=not both).teams
    context = {
        "section": "battle",
        "catalogue": record.catalogue,
        "state": dict.fromkeys(("both", "l0", "l1"), "") | state,
        "plays_both": bool(both),
        "later": "" if leads else reverse("lead", query=state | {"duels": "1"}),
        "opening": leads and opening_context(leads, record.is_exact),
        "sides": [
            {
                "number": side,
                "name": names[side],
                "team_name": None if both else record.names[side],
                "is_own": side in own_sides,
                "chosen": chosen.get(side),
                "cards": _cards(record, side, leads if side in own_sides else None),
            }
            for side in reversed(SIDES)
        ],
    }
    return render_live(request, "battles/lead.html", context, reverse("lead", query=state), adds_history=False)


def opening_context(leads: Leads, is_exact: bool) -> Context:
    """Return what `battles/parts.html#opening` says of the opening duel."""
    return {"chance": chance_label(leads.bounds), "is_exact": is_exact}


def lead_shares(leads: Leads, side: int) -> dict[int, str]:
    """Return how often each suggested member should lead, or an empty text for one that always should."""
    mix, is_estimate = leads.mixes[side], leads.bounds.outcome == "open"
    if len(mix) == 1:
        return {mix[0][0]: ""}
    return {member: estimate_text(share) if is_estimate else percent(whole_percent(share)) for member, share in mix}


def _grid_of(record: BattleRecord) -> Grid:
    turns = starting_turns(record.catalogue, record.terrain)
    return Grid(record.catalogue, record.loadouts[0], record.loadouts[1], record.terrain, turns)


def _cards(record: BattleRecord, side: int, leads: Leads | None) -> list[Context]:
    shares = lead_shares(leads, side) if leads else {}
    return [
        card | {"is_suggested": index in shares, "share": shares.get(index, "")}
        for index, card in enumerate(set_cards(record.teams[side], record.catalogue))
    ]
