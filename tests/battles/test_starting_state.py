"""The optional starting state of a battle's link."""

import json

import pytest

from battles.record import BattleRecord, PlayedBattle
from core.pages.links import pack_token, unpack_token

pytestmark = pytest.mark.django_db

RECRUIT = ["recrue", None, "tonic", None, [0] * 6, ["strike", "jab"]]
TEAMS = [[None, [RECRUIT, RECRUIT]], [None, [RECRUIT]]]
MEMBERS = [{"hp": 150, "status": "poison", "uses": [1, 0]}, {"hp": 20, "spent": ["item"]}]
OWN = {"members": MEMBERS, "stages": {"attack": 2}, "hazards": {"mines": 1}, "entering": False}


def token(start, terrain=None):
    return pack_token(["proving-ground", 1, TEAMS, "", terrain, start])


def test_a_battle_starts_from_the_state_in_its_link():
    record = BattleRecord.read(token({"sides": [OWN, {}], "terrain_turns": 1}, "bloom"))
    state = PlayedBattle(record, ()).battle.state
    assert (state.hp, state.terrain_turns, state.side(0).status) == ((150, 200), 1, "poison")
    record = BattleRecord.read(token({"sides": [OWN, {}]}))
    played = PlayedBattle(record, [(0, 1)])
    assert (played.battle.state.hp[1], played.battle.legal[0]) == (116, [5, 10])
    played.play((5, 1))  # 20 HP, less 16 from the mines, and no Tonic against Jab
    assert played.battle.state.hp[0] == 0
    assert BattleRecord.read(record.token).start == record.start


def test_the_usual_start_adds_nothing_to_a_token():
    assert len(json.loads(unpack_token(BattleRecord.read(token({"sides": [{}, {}]})).token))) == 4


@pytest.mark.parametrize("page", ["/battle?c0=0&", "/replay?", "/simulate?run=1&"])
def test_each_page_opens_such_a_link(client, page):
    assert client.get(f"{page}b={token({'sides': [OWN, {}]})}").status_code == 200


@pytest.mark.parametrize(
    "start",
    [
        *({"sides": sides} for sides in ([], [{}], [{}, {}, {}])),
        {"terrain_turns": 1},
        {"weather": 1},
        [],
        *({"sides": [{}, side]} for side in ({"members": [{}, {}]}, {"entering": 1})),
        *({"sides": [side, {}]} for side in ({"first_skill": 2}, {"last_skill": -1})),
        *({"sides": [{"stages": stages}, {}]} for stages in ({"attack": 7}, {"hp": 1}, {"speed": 1.5})),
        *({"sides": [{"hazards": hazards}, {}]} for hazards in ({"mines": 4}, {"mines": 0}, {"nothing": 1})),
        *({"sides": [{"members": [{"hp": hp}]}, {}]} for hp in (0, 201, True, "1")),
        *({"sides": [{"members": [{"uses": uses}]}, {}]} for uses in ([], [1], [16, 1], [-1, 1], [1, 1, 1])),
        *({"sides": [{"members": [member]}, {}]} for member in ({"status": "sleep"}, {"spent": ["skill"]})),
    ],
)
def test_an_impossible_figure_is_a_damaged_link(client, start):
    response = client.get("/replay", {"b": token(start)})
    assert (response.status_code, "This link is damaged" in response.content.decode()) == (400, True)
