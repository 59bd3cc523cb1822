"""The log on the page. Of 200 HP, Hit takes 50 and Tap 10."""

import pytest

from battles import log
from tests.battles.ground import hero
from tests.battles.table import on_ground
from tests.rules.arena import effect_skill, hazard, hit, on

pytestmark = pytest.mark.django_db
THRICE = {"thrice": hit(power=25, strikes=[3])}


def latest(page):
    return [line.text for line in page["turns"][0][1]]


def test_strikes_and_what_answers_each_are_told_once():
    thorny = hero(on("struck", "hurt", amount=5, target="foe"), speed=1)
    assert latest(on_ground(hero(skills=["thrice"]), thorny, [(0, 2)], skills=THRICE)) == [
        "A0 uses Thrice.",
        "B0 takes 30 damage (3 strikes, 170 HP left).",
        "A0 loses 15 HP (Gift ×3).",
        "B0 uses Wait.",
    ]


def test_strikes_are_not_merged_across_a_heal():
    foe = hero(on("struck", "heal", amount=4, once=True), speed=1)
    assert latest(on_ground(hero(skills=["thrice"]), foe, [(0, 2)], skills=THRICE))[1:4] == [
        "B0 takes 10 damage (190 HP left).",
        "B0 regains 4 HP (Gift).",
        "B0 takes 20 damage (2 strikes, 174 HP left).",
    ]


def test_an_effect_skill_that_changes_nothing_says_so():
    venom = {"venom": effect_skill(on("use", "status", status="burn", target="foe"))}
    sides = hero(skills=["venom"]), hero(speed=1)
    assert latest(on_ground(*sides, [(0, 2)], skills=venom))[0] == "A0 uses Venom."
    assert latest(on_ground(*sides, [(0, 2)] * 2, skills=venom))[0] == "A0 uses Venom (nothing happens)."


def test_a_hazards_layers_are_told_once():
    page = on_ground(
        [hero(), hero()],
        hero(skills=["lay", "wait"]),
        [(2, 0), (2, 0), (5, 1)],
        skills={"lay": effect_skill(on("use", "hazard", hazard="mines"))},
        hazards={"mines": hazard(on("enter", "hurt", percent=10), max_layers=2)},
    )
    assert latest(page) == ["A0 leaves.", "A1 enters.", "A1 loses 40 HP (Mines ×2).", "B0 uses Wait."]


@pytest.mark.parametrize(
    ("foe", "line"),
    [
        ("ice", "B0 takes 100 damage (type ×2, 100 HP left)."),
        ("rock", "B0 takes 25 damage (type ×0.5, 175 HP left)."),
        ("ghost", "It has no effect on B0 (type ×0)."),
    ],
)
def test_a_strike_gives_the_charts_effectiveness(foe, line):
    assert latest(on_ground(hero(), hero(type=foe, speed=1), [(0, 2)]))[1] == line


@pytest.mark.parametrize(("turns", "lines", "is_cut"), [(35, 1472, False), (36, 1500, True)])
def test_a_long_log_shows_its_latest_lines_and_says_so(turns, lines, is_cut):
    """Two entries, then 42 lines a turn: each side's use, its ten strikes and ten heals."""
    sides = [hero(on("struck", "heal", percent=100), skills=["tenfold"], speed=speed) for speed in (1, 2)]
    page = on_ground(*sides, [(0, 0)] * turns, skills={"tenfold": hit(strikes=[10], uses=64)})
    assert (sum(len(shown) for _turn, shown in page["turns"]), page["turns"][0][0]) == (lines, turns)
    assert ("log-cut" in page.attributes) == is_cut


def test_it_also_says_so_when_the_battle_has_dropped_some(monkeypatch):
    monkeypatch.setattr(log, "MAX_LINES", 20_000)
    sides = [hero(on("struck", "heal", percent=100), skills=list("abcd"), speed=speed) for speed in (1, 2)]
    skills = dict.fromkeys("abcd", hit(strikes=[10], uses=64))
    page = on_ground(*sides, [(n, n) for n in range(4)] * 60, skills=skills)
    assert sum(len(shown) for _turn, shown in page["turns"]) == 10_000
    assert [len(action.lines) for action in page["actions"]] == [21, 21]
    assert page.text("log-cut").startswith("Earlier lines are left out.")
