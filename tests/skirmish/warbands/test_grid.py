"""Warband against warband: the route and the page."""

import re
from fractions import Fraction
from html import unescape

import pytest

from core.owners.device import Device
from skirmish.matchups import grid
from skirmish.matchups.heat_map import Heat
from skirmish.warbands.store import shares, store
from tests.skirmish.warbands.bands import CHIEF, CREW, DOG, HAULERS, lineup, publish_a_friends_pack
from tests.skirmish.warbands.recruiter import Recruiter
from tests.teambuilder.player import Player

pytestmark = pytest.mark.django_db

GUNNER = {"unit": "harpooner", "weapons": ["eel-battery", "whaling-cannon", "horned-mine", "distress-pistol"]}
SCOUT = {"unit": "scout"}
ODD_ONES = [GUNNER, {"unit": "watch-buoy"}]


@pytest.fixture
def meet(post):
    def ask(ours, theirs, status=200, **more):
        sides = {"ours": ours, "theirs": theirs}
        sides = {side: {"units": given} if isinstance(given, list) else given for side, given in sides.items()}
        response = post("/skirmish/warbands/matchups", sides | more)
        assert response.status_code == status, response.content
        return response.json()

    return ask


def exact(chance):
    return Fraction(chance["exact"])


def versus(ours=HAULERS, theirs=ODD_ONES, **query):
    codes = {"a": shares.make(lineup(*ours)), "b": shares.make(lineup(*theirs))}
    return Player().see("/skirmish/versus", codes | query)


@pytest.mark.parametrize(
    "situation", [{"activations": 3, "cover": 1, "in_auras": True}, {"activations": 1, "band": "long"}]
)
def test_every_cell_agrees_with_the_attack_route(meet, post, situation):
    answer, checked = meet(HAULERS, ODD_ONES, **situation), 0
    for side, other in (("ours", "theirs"), ("theirs", "ours")):
        for unit in answer[side]:
            for foe, cell in zip(answer[other], unit["against"], strict=True):
                for odds in cell["odds"]:
                    attack = unit["weapons"][odds["weapon"]]["attack"]
                    alone = post("/skirmish/attack", {"attacker": unit["model"], "target": foe["model"], **attack})
                    last = alone.json()["ko"]["by_activation"][-1]
                    assert last == {"activations": situation["activations"], "chance": odds["removal"]}
                    checked += 1
    assert checked >= 5


def test_the_damage_is_what_the_target_takes_in_one_activation(meet, post):
    """A mean is the sum of the odds of taking at least 1, at least 2, and so on up to the target's health."""
    answer = meet([{"unit": "rope-hand", "heroic": True, "weapons": ["distress-pistol"]}], [CREW], activations=1)
    unit, foe = answer["ours"][0], answer["theirs"][0]["model"]
    body = {"attacker": unit["model"], **unit["weapons"][0]["attack"]}
    at_least = [post("/skirmish/attack", body | {"target": foe | {"wounds": n}}).json()["ko"]["odds"] for n in range(5)]
    odds = unit["against"][0]["odds"][0]
    assert exact(odds["damage"]) == sum(exact(rows[-1]["chance"]) for rows in at_least)
    assert exact(odds["damage_per_100_caps"]) == exact(odds["damage"]) * 100 / unit["model_cost"]


def test_weapons_that_cannot_attack_say_why(meet):
    dog = meet([DOG | {"weapons": ["gull-gun"]}], [CREW], band="long")["ours"][0]
    assert [weapon["idle"] for weapon in dog["weapons"]] == ["no_skill", "out_of_range"]
    assert dog["against"] == [{"best": None, "odds": []}]


def test_melee_ignores_cover_and_a_shot_does_not(meet):
    (axe, gun), (covered_axe, covered_gun) = (
        [exact(unit["against"][0]["odds"][0]["removal"]) for unit in meet([CHIEF, CREW], [CREW], cover=n)["ours"]]
        for n in (0, 1)
    )
    assert covered_axe == axe
    assert covered_gun < gun


def test_the_best_weapon_is_the_likeliest_and_a_mine_only_as_a_last_resort(meet):
    kits = (["oyster-knife", "kedge-anchor"], ["horned-mine", "weighted-net"], ["horned-mine"])
    units = meet([{"unit": "harpooner", "weapons": kit} for kit in kits], [CREW], activations=1)["ours"]
    assert [unit["against"][0]["best"] for unit in units] == [1, 1, 0]
    mine, net = (exact(odds["damage"]) for odds in units[1]["against"][0]["odds"])
    assert mine > net


def test_auras_count_only_when_asked(meet):
    outside, inside = (meet(HAULERS, [CREW], in_auras=near)["ours"][1]["against"][0] for near in (False, True))
    assert exact(inside["odds"][0]["removal"]) > exact(outside["odds"][0]["removal"])


def test_identical_cells_are_counted_once_and_those_past_the_limit_say_so(meet, monkeypatch):
    monkeypatch.setattr(grid, "GRID_STEPS", 5000)
    assert meet([CREW] * 10, [CREW] * 10, activations=1)["warnings"][0]["code"] == "over_budget"
    answer = meet(HAULERS, ODD_ONES)
    removals = [odds["removal"] for unit in answer["theirs"] for cell in unit["against"] for odds in cell["odds"]]
    assert answer["warnings"][0]["code"] == "cells_past_limit"
    assert None in removals
    page = versus()
    assert "Past the limit" in page.text("grid-0")
    assert "work limit" in page.text("past-limit")


def test_faults_name_their_side(meet):
    unknown = meet([{"unit": "bosum"}], {"pack": "nowhere"}, status=422)["errors"]
    assert [fault["path"] for fault in unknown] == ["ours.units.0.unit", "theirs.pack"]


def test_warbands_of_two_packs_meet_and_every_cell_agrees_with_the_attack_route(meet, post):
    publish_a_friends_pack()
    answer, checked = meet(HAULERS, {"pack": "outpost", "units": [SCOUT]}), []
    for side, other, pack in (("ours", "theirs", "pack"), ("theirs", "ours", "their_pack")):
        for unit in answer[side]:
            for foe, cell in zip(answer[other], unit["against"], strict=True):
                for odds in cell["odds"]:
                    models = {"pack": answer[pack], "attacker": unit["model"], "target": foe["typed_target"]}
                    alone = post("/skirmish/attack", models | unit["weapons"][odds["weapon"]]["attack"]).json()
                    assert alone["ko"]["odds"][-1]["chance"] == odds["removal"]
                    checked.append(answer[pack])
    assert set(checked) == {"frontier", "outpost"}


@pytest.mark.parametrize("activations", [1, 2, 3])
def test_a_cell_opens_on_a_headline_that_is_its_own_figure(activations):
    publish_a_friends_pack()
    codes = {"a": shares.make(lineup(*HAULERS)), "b": shares.make(lineup(SCOUT, pack="outpost"))}
    html = Player().get("/skirmish/versus", codes | {"activations": activations}).content.decode()
    cells = re.findall(r'href="(/skirmish/versus/attack[^"]*)".*?<strong>(.*?)</strong>', html, re.DOTALL)
    assert len(cells) == 6
    targets = set()
    for address, figure in cells:
        verdict = Player().get(unescape(address), follow=True).context["verdict"]
        assert verdict["removal"]["chance"] == unescape(figure)
        targets.add(verdict["target"])
    assert targets == {"Scout", "Bosun", "Ship’s Dog", "Rope Hand"}


def test_a_cell_opens_the_calculator_on_the_same_attack():
    page = versus([CHIEF, DOG], [GUNNER], auras="1", cover="1")
    cells = re.findall(r'href="(/skirmish/versus/attack[^"]*)">.*?<strong>([^<]*)</strong>', page.html)
    assert len(cells) == 2 + 2 * len(GUNNER["weapons"])
    for address, removal in cells:
        calculator = Player().see(unescape(address))
        assert calculator["verdict"]["by_activation"][-1][1] == unescape(removal)


def test_a_cell_has_one_figure_and_each_row_and_column_its_mean(meet):
    ours, theirs = [CHIEF, CREW, {"unit": "bosun"}], [DOG, CREW]
    chief, crew = ([exact(c["odds"][0]["removal"]) for c in u["against"]] for u in meet(ours, theirs)["ours"][:2])
    page = versus(ours, theirs)
    shown = page["grids"][0]
    assert page.text("cell-0-1-0") == f"{round(100 * crew[0])}%"
    assert shown["rows"][0]["mean"].chance == sum(chief) / 2
    # The unarmed unit removes nobody, and counts.
    assert [heat.chance for heat in shown["column_means"]] == [(a + b) / 3 for a, b in zip(chief, crew, strict=True)]
    assert page.text("mean-0") == f"{round(100 * sum(chief + crew) / 6)}%"


def test_a_cell_never_rounds_to_certainty():
    chances = (Fraction(0), Fraction(1, 1000), Fraction(999, 1000), Fraction(1))
    assert [Heat(chance).text for chance in chances] == ["0%", "1%", "99%", "100%"]


def test_every_weapon_has_a_row_on_demand():
    assert len(versus()["grids"][1]["rows"]) == 2
    page = versus(every="1", band="long")
    assert len(page["grids"][1]["rows"]) == 5
    assert "cannot attack at long range" in page.text("grid-1")


def test_a_side_is_ones_own_or_a_pasted_link():
    owner, code = Player("a" * 40), shares.make(lineup(CREW))
    key = store.create_team(Device(owner.token).get_or_create_owner(), lineup(DOG), once="").key
    page = owner.see("/skirmish/versus", {"link_b": f" http://testserver/w/{code} "})
    assert page["address"] == f"/skirmish/versus?a={key}&b={code}"
    assert "Jaws" in page.text("grid-0")
    outsider = Player("b" * 40).see("/skirmish/versus", {"a": key, "b": code, "link_a": "hello", "cover": "x"})
    assert "neither one of your warbands" in outsider.remark("a")
    assert "not a link to a warband" in outsider.remark("link_a")
    assert "Choose one" in outsider.remark("cover")
    assert outsider.text("grid-0") is None


def test_warbands_and_units_of_one_name_are_told_apart():
    page = versus([DOG, DOG], [CHIEF, CHIEF])
    assert "First warband attacking Second warband" in page.text("grid-0")
    assert [fighter.name for fighter in page["grids"][1]["columns"]] == ["Ship’s Dog\u00a01", "Ship’s Dog\u00a02"]
    assert page["drafts"] == ["Second warband"]
    assert versus([CHIEF, CHIEF], [CHIEF, CHIEF])["drafts"] == ["Untitled warband"]


def test_the_page_opens_on_my_latest_warbands():
    player = Recruiter("a" * 40)
    older = player.make(CHIEF).key
    assert [player.see("/skirmish/versus").fields[side] for side in "ab"] == [older, older]
    newer = player.make(DOG).key
    assert [player.see("/skirmish/versus").fields[side] for side in "ab"] == [newer, older]
    assert player.see("/skirmish/versus", {"b": ""}).fields["b"] == ""
