"""Buffs, shields and the rarer kinds of skill on the calculator's pages, on `arsenal`."""

from functools import partial

import pytest

from packs.publish import publish
from tests.calculator.page.conftest import parameters
from tests.conftest import read_pack
from tests.teambuilder.player import Player

BASE = {"pack": "arsenal", "a.hero": "recruit", "d.hero": "medic", "a.skill1": "strike"}
SET = {"d.buffs.screened": "2", "d.buffs.seeded": "1", "d.shield": "30"}


@pytest.fixture
def see(arsenal, visit):
    return partial(visit, base=BASE)


def buff_fields(page):
    return {key: value for key, value in page.state.items() if ".buff" in key or key.endswith(".shield")}


def test_a_picked_buff_starts_at_its_full_length_and_can_be_shortened_or_removed(see, submit):
    page = submit(see(), {"d.buff": "screened"})
    assert (buff_fields(page), page.text("damage"), page.fields["d.buff"]) == ({"d.buffs.screened": "3"}, "21", "")
    page = submit(page, {"d.buffs.screened": "1"})
    assert page.text("chip-d-buffs-screened") == "Screened for 1 turn"
    for button in ("chip-d-buffs-screened", "d-buffs-screened-remove"):
        cleared = submit(page, button=button)
        assert (buff_fields(cleared), cleared.text("damage")) == ({}, "42")


def test_a_shield_has_a_chip_and_takes_the_hit_on_the_bar(see, submit):
    page = see({"d.shield": "30"})
    assert page.response.context["verdict"]["bar"] == ("100.0%", "94.0%", "94.0%", "15.0%")
    assert page.text("chip-d-shield") == "Shield 30"
    assert buff_fields(submit(page, button="chip-d-shield")) == {}


@pytest.mark.parametrize(
    ("field", "value", "remark"),
    [
        ("d.buffs.screened", "4", "3"),
        ("d.buffs.seeded", "2", "1, 0"),
        ("d.shield", "x", "whole"),
        ("d.shield", "-1", "0"),
    ],
)
def test_a_bad_figure_is_kept_beside_its_error(see, field, value, remark):
    page = see({field: value})
    assert (remark in page.remark(field), page.fields[field], page.text("damage")) == (True, value, None)


def test_a_link_may_name_a_buff_and_an_unknown_one_gets_a_notice(see):
    page = see({"d.buffs.Screened": "2", "d.buffs.nothing": "1"})
    assert buff_fields(page) == {"d.buffs.screened": "2"}
    assert "d.buffs.nothing" in page.text("left-out")


def test_a_swap_moves_them_and_a_new_hero_keeps_only_its_sides_buffs(see, submit):
    page = see(SET)
    assert buff_fields(submit(page, button="swap")) == {f"a{key[1:]}": value for key, value in SET.items()}
    assert buff_fields(submit(page, {"d.hero": "rebel"})) == {"d.buffs.screened": "2"}
    assert buff_fields(submit(page, {"d.hero": "rebel"}, button="swap")) == {"a.buffs.screened": "2"}


def test_a_pack_with_no_buff_has_no_control_and_one_with_thousands_lists_few(visit, client):
    assert "a.buff" not in visit().fields
    pack = read_pack("arsenal.yaml")
    pack["buffs"] += [{"slug": f"mark-{n}", "name": f"Mark {n}", "turns": 2} for n in range(3000)]
    publish(pack)
    page = visit({"a.buff": "mark-2999"}, base=BASE)
    assert (buff_fields(page), page.html.count('value="mark-') <= 100) == ({"a.buffs.mark-2999": "2"}, True)
    choices = client.get(page.attributes["live"]["data-choices"]).json()
    assert "buffs" not in choices
    assert client.get(choices["search"], {"kind": "buffs", "q": "mark 2998"}).json()[1]["value"] == "mark-2998"


@pytest.mark.parametrize(
    "fields",
    [
        {"damage": 70},
        {"damage": 70, "strikes": [2, 3]},
        {"power": 120, "power_scales_with": "foe_hp", "attack_stat": "foe_speed"},
        {"power": 80, "effects": [{"when": "use", "do": "shield", "percent": 6.25, "of": "speed", "target": "foe"}]},
        {"power": 80, "effects": [{"do": "scale_dealt", "percent": 133.33, "only_if": {"foe_has_item": False}}]},
    ],
)
def test_the_apis_url_gives_the_same_result(arsenal, visit, fields):
    defender = {"buffs": {"screened": 2, "seeded": None}, "shield": 60}
    answer = arsenal({"type": "plain", "category": "physical"} | fields, defender=defender)
    assert visit(base=parameters(answer["url"])).text("sentence") == answer["text"]


def test_a_typed_fixed_damage_takes_the_place_of_the_power(see, submit):
    page = submit(see({"a.skill1": "_custom"}), {"a.skill1.damage": "70"})
    assert (page.text("damage"), page.remark("a.skill1.power")) == ("70", "Not used, as the damage is fixed.")


def test_a_charge_is_counted_in_turns(see):
    page = see({"a.skill1": "beam"})
    assert (page.text("ko"), page.text("row-a1").endswith("4 turns")) == ("KO in 4 turns", True)
    assert page.text("first-turn") == "The skill is not used on the first turn."
    assert see().text("first-turn") is None


def test_the_order_uses_each_sides_shifted_priority(see):
    slow = {"a.hero": "trickster", "d.points.speed": "1", "a.skill1": "venom", "a.skill2": "strike"}
    assert "Moves first (+1)" in see(slow).text("row-a1")
    assert see(slow).text("board-1-order") == "Moves second"
    assert "Moves" not in see(slow).text("row-a2")
    assert see(slow).text("order").startswith("Trickster moves first (priority +1)")
    fast = {"a.points.speed": "1", "d.hero": "trickster", "d.skill1": "venom"}
    assert see(fast).text("order").endswith("unless Trickster uses Venom or Rest.")


def test_one_against_all_keeps_the_sides_buffs_only(see):
    rows = see(SET | {"with": "a1"}, path="/roster").response.context["rows"]
    assert {row["figures"]["damage"] for row in rows} == {"21"}
    assert all("screened=2" in row["query"] and "seeded" not in row["query"] for row in rows)
    assert not any("shield" in row["query"] or row["figures"]["bar"].shield for row in rows)


def test_a_sequence_with_two_attackers_reads_the_same_on_its_page(arsenal, post, visit):
    attacker = {"hero": "recruit", "buffs": {"screened": 3, "seeded": None}, "shield": 10}
    steps = [
        {"skill": "strike", "reply": "strike"},
        {"attacker": {"hero": "medic"}, "skill": "strike", "reply": "strike"},
    ]
    body = {"pack": "arsenal", "attacker": attacker, "defender": {"hero": "rebel"}, "steps": steps}
    answer = post("/calc/sequence", body).json()
    assert [step["attacker_hp"]["min"] for step in answer["steps"]] == [164, 179]
    page = visit(base=parameters(answer["url"]))
    assert (page.text("sequence-sentence"), page.text("left-out")) == (answer["text"], None)
    assert "Recruit (shield 10, Screened, Seeded)" in answer["text"]
    assert "179/200" in page.text("sequence")


def test_an_earlier_attacker_keeps_its_own_buffs_and_shield(see, submit):
    page = see({"a.buffs.seeded": "1", "a.buffs.screened": "3", "a.shield": "10", "s1.skill": "strike"})
    kept = {"a.buffs.screened": "3", "s0.buffs.seeded": "1", "s0.shield": "10"}
    assert buff_fields(submit(page, {"a.hero": "rebel"})) == kept


def test_a_duel_and_its_replay_start_with_them(arsenal, post, visit):
    plain = {"hero": "medic", "skills": ["strike"], "points": {"speed": 1}}
    covered = {"hero": "recruit", "skills": ["strike"], "buffs": {"screened": 2}, "shield": 30}
    answer = post("/duel", {"pack": "arsenal", "sides": [plain, covered]}).json()
    assert answer["outcome"] == "loss"
    assert visit(path="/duel", base=parameters(answer["url"])).text("duel-sentence") == answer["text"]
    replay = Player().see("/replay", parameters(answer["line"]["url"]))
    assert "Shield 30 Screened 2 turns left" in replay.text("marks-1")
