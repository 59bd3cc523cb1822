import pytest

from tests.teambuilder.player import BRAISE, RECRUIT, Player


@pytest.fixture
def owner(db):
    return Player("a" * 40)


@pytest.fixture
def outsider(db):
    """An owner too, so that a check for just any owner would let them in."""
    player = Player("b" * 40)
    player.make({"hero": "galet"}, name="Elsewhere")
    return player


@pytest.fixture
def team(owner):
    return owner.make(RECRUIT, BRAISE, name="Night watch", notes="Lead with Rookie")
