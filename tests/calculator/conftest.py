import pytest

from packs.publish import publish
from tests.conftest import read_pack


@pytest.fixture
def arsenal(db, post):
    """The answer to `/calc` on `arsenal`: by default, Strike between two Recruits, for 42 damage of 200 HP."""
    publish(read_pack("arsenal.yaml"))

    def ask(skill="strike", attacker=None, defender=None, status=200):
        sides = {"attacker": {"hero": "recruit"} | (attacker or {}), "defender": {"hero": "recruit"} | (defender or {})}
        response = post("/calc", {"pack": "arsenal", "skill": skill, **sides})
        assert response.status_code == status, response.content
        return response.json()

    return ask
