"""A battle's link keeps its battle, and a damaged one says so."""

import json
import random

import pytest
from django.utils import timezone

from battles.record import BattleRecord, PlayedBattle
from core.pages.links import pack_token, unpack_token
from packs.models import Access
from packs.publish import publish
from tests.battles.ground import Lineups
from tests.battles.table import hp, record
from tests.conftest import ROOT, read_pack
from tests.teambuilder.player import Player

pytestmark = pytest.mark.django_db
STORED = ROOT / "tests" / "battles" / "stored"


def answer(token, path="/replay"):
    response = Player().get(path, {"b": token})
    return response.status_code, "This link is damaged" in response.text


def test_a_stored_link_plays_out_as_it_always_has():
    """Never make this file again: people's links would then show other battles."""
    stored = json.loads((STORED / "format-1.json").read_text("utf-8"))
    for link in stored:
        page = Player().see("/replay", {"b": link["b"], "turn": "500"})
        kept = BattleRecord.read(link["b"])
        assert [[h.kind, h.side] for h in PlayedBattle(kept, kept.choices).log if h.kind != "no_luck"] == link["log"]
        sides = [page["position"].side(side) for side in (0, 1)]
        hp = [side.hero(member).hp if member < len(side.bench) else 0 for side in sides for member in range(6)]
        assert hp == link["hp"]


def test_luck_falls_as_it_did_in_release_f7ec7f2():
    """That release's engine played these battles, with chances on every kind of entry, held by either side."""
    for played in json.loads((STORED / "luck-f7ec7f2.json").read_text("utf-8")):
        match = Lineups(played["pack"], played["teams"]).start(played["seed"])
        for pair in played["choices"]:
            match.battle.play(tuple(pair))
        assert match.hp == played["hp"], played["seed"]


def test_it_is_pinned_to_its_revision():
    token, pack = record(choices=[(0, 0)]).token, read_pack("pack.yaml")
    pack["skills"][0]["power"] = 50
    publish(pack)
    assert hp(Player().see("/replay", {"b": token, "turn": "1"})) == [158, 158]
    assert hp(Player().see("/replay", {"b": record(choices=[(0, 0)]).token, "turn": "1"})) == [179, 179]


@pytest.mark.parametrize("path", ["/battle", "/replay", "/simulate"])
def test_one_that_is_cut_or_altered_says_so(path):
    token, rng = record(choices=[(0, 0)]).token, random.Random(0)
    places = rng.sample(range(3, len(token) - 2), 8)
    damaged = [token[:n] for n in (0, len(token) - 1, *places)] + [
        f"{token[:n]}{'BA'[token[n] == 'B']}{token[n + 1 :]}" for n in places
    ]
    assert {answer(each, path) for each in (*damaged, "é", pack_token("x" * 10**6))} == {(400, True)}
    assert answer(f"{token}).", path) == (200, False)


@pytest.mark.parametrize(
    ("place", "value"),
    [(1, "1"), (1, 2**70), (2, []), (2, [[None, []], [None, []]]), (3, "0"), (3, "55"), (3, "00" * 6), (3, "zz")],
)
def test_one_that_holds_no_battle_says_so(place, value):
    parts = json.loads(unpack_token(record().token))
    parts[place] = value
    assert answer(pack_token(parts)) == (400, True)


def test_one_of_an_unknown_format_is_damaged():
    token = record().token
    assert answer(f"{token[:-1]}2") == (400, True)
    assert answer(f"{token[:-9]}2") == (400, True)  # cut where it happens to end in a digit


def test_one_with_an_illegal_team_says_so():
    parts = json.loads(unpack_token(record().token))
    parts[2][0][1][0][4] = [30, 30, 2, 0, 0, 0]
    assert answer(pack_token(parts)) == (400, True)


def test_one_of_a_removed_pack_is_gone():
    token = record().token
    Access.objects.update(removed_at=timezone.now())
    assert answer(token) == (410, False)
