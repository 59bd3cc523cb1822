"""Warbands of ten units: the grid of one against another, and an edit."""

import time
from random import Random
from statistics import median, quantiles
from typing import Any

from django.test import Client

from core.odds import Budget
from packs.repository import PackRepository
from skirmish.calculator.calculate import calculate
from skirmish.calculator.resolve import resolve
from skirmish.calculator.schemas import AttackRequest
from skirmish.warbands.store import shares
from tests.skirmish.warbands.armed import well_armed
from tests.skirmish.warbands.bands import lineup
from tests.skirmish.warbands.recruiter import Recruiter, saved

PAIRS, UNITS = 8, 10
GRID_MS, EDIT_MS = 2000, 100


def run() -> None:
    _grids(Random(0))
    _edits(Random(0))


def _grids(random: Random) -> None:
    """Time the grid's page in process, at its most costly: both directions, and every weapon."""
    client, pages, singly, attacks, cut = Client(), [], [], [], 0
    for _ in range(PAIRS):
        ours, theirs = well_armed(random, UNITS), well_armed(random, UNITS)
        codes = {side: shares.make(lineup(*units)) for side, units in (("a", ours), ("b", theirs))}
        start = time.perf_counter()
        page = client.get("/skirmish/versus", codes | {"activations": "3", "auras": "1"})
        pages.append(1000 * (time.perf_counter() - start))
        assert b'id="grid-1"' in page.content, "the page has no grid"
        cut += b'id="past-limit"' in page.content
        body = {"ours": {"units": ours}, "theirs": {"units": theirs}, "activations": 3, "in_auras": True}
        requests = _attacks(client.post("/api/v1/skirmish/warbands/matchups", body, "application/json").json())
        start = time.perf_counter()
        for request in requests:
            calculate(resolve(AttackRequest.model_validate(request), PackRepository()), Budget())
        singly.append(1000 * (time.perf_counter() - start))
        attacks.append(len(requests))
    verdict = "met" if max(pages) <= GRID_MS and not cut else "MISSED"
    print(f"a 10×10 grid    {median(pages):6.0f} ms median, {max(pages):.0f} at worst (target: {GRID_MS}; {verdict})")
    print(f"                {cut} of {PAIRS} grids met the work limit")
    print(f"one by one      {median(singly):6.0f} ms median: its {median(attacks):.0f} attacks, with no page")


def _edits(random: Random) -> None:
    """Time edits in process. Each is saved, and answered with the whole page."""
    player, edits, views = Recruiter("a" * 40), [], []
    for _ in range(PAIRS):
        warband = player.make(*well_armed(random, UNITS))
        for unit in range(1, UNITS + 1):
            tab = player.edit(warband, unit)
            start = time.perf_counter()
            page = tab.update({"u.item1": "kelp-poultice"})
            edits.append(1000 * (time.perf_counter() - start))
            assert "items" in saved(warband)["units"][unit - 1], f"the edit was refused: {page.status_code}"
            start = time.perf_counter()
            player.get(tab.path, {"unit": unit})
            views.append(1000 * (time.perf_counter() - start))
    verdict = "met" if median(edits) <= EDIT_MS else "MISSED"
    print(f"an edit         {median(edits):6.1f} ms median (target: at most {EDIT_MS}; {verdict})")
    print(f"                {quantiles(edits, n=20)[-1]:6.1f} ms at the 95th percentile")
    print(f"a view          {median(views):6.1f} ms median: the same page, with nothing to save")


def _attacks(answer: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        {"attacker": unit["model"], "target": foe["model"], **weapon["attack"]}
        for side, other in (("ours", "theirs"), ("theirs", "ours"))
        for unit in answer[side]
        for weapon in unit["weapons"]
        for foe in answer[other]
        if not weapon["idle"]
    ]
