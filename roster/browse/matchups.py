"""The heroes that one hero does best and worst against."""

import heapq
from typing import Any

from core.wording.names import name_of
from rules.catalogue import Catalogue
from rules.display.labels import emblem
from rules.display.results import race_cell, suggested_loadout
from rules.engine.entries import PackHero
from rules.engine.race import Blow, Race, harmful_skills
from rules.engine.scenario import Loadout, Side
from rules.engine.suggest import USUAL_SPREAD, spread_build
from rules.rivals import MAX_COUNTED, race_against, rivals, threat_scores

_SHOWN = 6


def best_and_worst(hero: PackHero, catalogue: Catalogue) -> dict[str, Any] | None:
    """Both sides are fast attackers with no item, and pick from all that they learn."""
    side, everyone = (
        Side.fresh(hero, *spread_build(USUAL_SPREAD, hero, catalogue.trait_pairs)).arriving(),
        rivals(catalogue, USUAL_SPREAD),
    )
    counted = set(range(len(everyone)))
    if len(everyone) > 2 * MAX_COUNTED:
        danger = threat_scores(catalogue, USUAL_SPREAD, side).__getitem__
        counted = {
            *heapq.nlargest(MAX_COUNTED, counted, key=danger),
            *heapq.nsmallest(MAX_COUNTED, counted, key=danger),
        }
    foes = [everyone[index].side for index in sorted(counted) if everyone[index].side.hero.slug != hero.slug]
    races = [
        (foe, race_against(catalogue, Loadout(side, harmful_skills(catalogue, hero, catalogue.skills, foe)), foe))
        for foe in foes
    ]
    races.sort(key=lambda pair: _margin(pair[1]))

    def cells(pairs: list[tuple[Side, Race]]) -> list[dict[str, Any]]:
        return [
            race_cell(
                catalogue,
                race,
                suggested_loadout(catalogue, side, race.skill(0)),
                suggested_loadout(catalogue, foe, race.skill(1)),
            )
            | {"name": name_of(foe.hero), "emblem": emblem(foe.hero, name_of(foe.hero))}
            for foe, race in pairs[:_SHOWN]
        ]

    best, worst = (
        [pair for pair in races[::-1] if pair[1].outcome == "win"],
        [p for p in races if p[1].outcome == "loss"],
    )
    tally = {"wins": len(best), "losses": len(worst), "counted": len(races), "is_all": len(counted) == len(everyone)}
    tally["is_inexact"] = not all(race.is_exact for _foe, race in races)
    return tally | {"best": cells(best), "worst": cells(worst)} if races else None


def _margin(race: Race) -> float:
    def pace(blow: Blow | None) -> float:
        return blow.pace if blow else 0

    return pace(race.ours) - pace(race.theirs)
