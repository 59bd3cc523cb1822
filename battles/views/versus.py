"""Team against team: each member's best skill on each foe, both ways."""

from collections import Counter, defaultdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from battles.forms import on_common_revision, open_chosen_team, own_team_options
from battles.record import BattleRecord
from calculator.calculate import Result
from calculator.matchups import play_matchups
from core.faults import Fault
from core.owners.device import personal
from core.pages.controls import Control, FieldMessage
from core.pages.links import own_hosts
from core.pages.responses import render_live, submitted_fields
from core.wording.faults import fault_message
from rules.display.options import select_options
from rules.display.results import race_cell
from rules.engine.explain import speeds
from rules.engine.race import Blow, judge
from rules.engine.scenario import Loadout
from teambuilder.common.shares import ShareUnavailable
from teambuilder.display import small_cards
from teambuilder.lineup import Lineup
from teambuilder.store import TEAM_LINKS, shares

Context = dict[str, Any]

_SIDES = ("ours", "theirs")


@require_safe
@gzip_page
@personal
def versus(request: HttpRequest) -> HttpResponse:
    """Show every duel between two teams. Each is given as the key of a saved team or the code of a shared one."""
    own = own_team_options(request)
    given = submitted_fields(request.GET)
    options = [("", _("Choose a team")), *own]
    controls = {side: Control(side, given.get(side, "")[:100], options=options) for side in _SIDES}
    link = Control("link", given.get("link", "")[:500])
    _follow_share_link(link, controls["theirs"], request)
    if own and not controls["ours"].value:
        controls["ours"].value = next((key for key, _name in own if key != controls["theirs"].value), own[0][0])
    lineups = [open_chosen_team(request, control) for control in controls.values()]
    context: Context = {"section": "teams", "link": link, "has_teams": bool(own), **controls}
    asked = {side: control.value for side, control in controls.items()}
    if (
        (ours := lineups[0])
        and (theirs := lineups[1])
        and (pair := on_common_revision(ours, theirs, controls["theirs"]))
    ):
        catalogue, terrain = pair[0].catalogue, given.get("terrain", "")
        asked["terrain"] = terrain = terrain if terrain in catalogue.terrains else ""
        entering = Control("entering", "" if given.get("entering") == "0" else "1")
        asked["entering"] = "" if entering.value else "0"
        context |= _grid(*pair, terrain or None, bool(entering.value)) | {
            "entering": any(_entering_loadouts(lineup) != [m.loadout for m in lineup.members] for lineup in pair)
            and entering,
            "catalogue": catalogue,
            "terrain": catalogue.terrains
            and Control("terrain", terrain, options=select_options(catalogue, "terrains")),
            "mixes_revisions": ours.catalogue.revision != theirs.catalogue.revision,
            "battle_query": urlencode({name: asked[name] for name in (*_SIDES, "terrain") if asked[name]}),
            "series": BattleRecord.of(*pair, seed=0, terrain=terrain or None).token,
            "swapped": urlencode({"ours": asked["theirs"], "theirs": asked["ours"]}),
        }
    address = f"{reverse('versus')}?{urlencode({name: value for name, value in asked.items() if value})}"
    return render_live(request, "battles/versus.html", context, address)


def _follow_share_link(link: Control, theirs: Control, request: HttpRequest) -> None:
    """Make a pasted share link the other team, or put an error on its field."""
    if not link.value.strip():
        return
    try:
        if (code := TEAM_LINKS.code_in(link.value, own_hosts(request))) is None:
            raise ShareUnavailable(404, Fault("not_a_share_link"))
        shares.open(code)
        link.value, theirs.value = "", code.lower()
    except ShareUnavailable as missing:
        link.message = FieldMessage("error", fault_message(missing.fault))


def _entering_loadouts(lineup: Lineup) -> list[Loadout]:
    """Return the members, marked as entering where that matters: all of them if any terrain has an entry effect."""
    if any(effect.moment == "enter" for terrain in lineup.catalogue.terrains.values() for effect in terrain.effects):
        return [Loadout(member.loadout.side._replace(entering=True), member.skills) for member in lineup.members]
    return [member.arriving for member in lineup.members]


def _grid(ours: Lineup, theirs: Lineup, terrain: str | None, entering: bool) -> Context:
    catalogue, more = ours.catalogue, [("terrain", terrain)] if terrain else []
    teams = [
        _entering_loadouts(lineup) if entering else [member.loadout for member in lineup.members]
        for lineup in (ours, theirs)
    ]
    results: defaultdict[tuple[int, int, int], list[Result | None]] = defaultdict(list)
    for pairing, result in play_matchups(
        catalogue, teams, (terrain, catalogue.terrains[terrain].turns if terrain else 0)
    ):
        results[pairing.team, pairing.attacker, pairing.defender].append(result)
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
