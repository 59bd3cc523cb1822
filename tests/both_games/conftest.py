"""The tests of this folder run once with teams and once with warbands."""

from collections.abc import Callable
from typing import NamedTuple

import pytest

from tests.skirmish.warbands import bands, recruiter
from tests.teambuilder import player as heroes


class Game(NamedTuple):
    player: type[heroes.Player]
    members: list[dict]  # three
    member_names: str
    saved: Callable
    field: str  # of the members, in what `saved` gives
    list_path: str
    api_path: str  # that makes a share


GAMES = {
    "heroes": Game(
        heroes.Player,
        [heroes.RECRUIT, heroes.BRAISE, {"hero": "galet"}],
        "Rookie, Braise, Galet",
        heroes.saved,
        "members",
        "/teams",
        "/shares",
    ),
    "skirmish": Game(
        recruiter.Recruiter,
        bands.HAULERS,
        "Bosun, Ship’s Dog, Rope Hand ×3",
        recruiter.saved,
        "units",
        "/warbands",
        "/skirmish/warbands/shares",
    ),
}


@pytest.fixture(params=GAMES)
def game(request, db):
    return GAMES[request.param]


@pytest.fixture
def owner(game):
    return game.player("a" * 40)


@pytest.fixture
def outsider(game):
    player = game.player("b" * 40)
    player.make(name="Elsewhere")
    return player


@pytest.fixture
def team(game, owner):
    return owner.make(*game.members, name="Night watch", notes="Secret plan")
