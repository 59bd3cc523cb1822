"""One hero against foes in a row. A hero has 200 HP, and Hit deals 50."""

import pytest

from rules.engine.battle.gauntlet import gauntlet
from tests.battles.ground import Lineups, hero, pack_and_teams
from tests.rules.arena import effect_skill, hazard, modifier, on

MORE = {
    "skills": {
        "boost": effect_skill(on("use", "stage", stat="attack", by=6)),
        "lay": effect_skill(on("use", "hazard", hazard="mines")),
        "mend": effect_skill(on("use", "heal", percent=100), uses=1),
    },
    "hazards": {"mines": hazard(on("enter", "hurt", percent=100))},
}


@pytest.mark.parametrize(
    ("own", "taken"),
    [
        (hero(skills=("tap", "hit"), speed=101), 1.25),  # its fourth hit KOs, and it has HP for one more turn
        (hero(skills=("hit",), speed=99), 0.75),
        (hero(skills=("hit", "boost"), speed=101), 3),
        (hero(skills=("hit", "mend"), speed=101), 1.75),
        (hero(skills=("hit", "lay"), speed=101, hp=210), 3),
        (hero(skills=("hit",), speed=101, item=[modifier("scale_dealt", 400, once=True)]), 2.25),
        (hero(skills=("wait",)), 0),
    ],
)
def test_it_takes_what_its_best_plan_allows(own, taken):
    lineups = Lineups(*pack_and_teams(own, [hero()] * 3, **MORE))
    (loadout,), foes = lineups.loadouts
    assert gauntlet(lineups.catalogue, loadout, foes, seed=0) == taken
