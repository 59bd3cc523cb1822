"""The figures on skill and bench buttons. Of 200 HP, Hit takes 50 and Tap 10."""

import re

import pytest

from battles import forecast
from tests.battles.ground import hero
from tests.battles.table import on_ground
from tests.rules.arena import hazard, hit, modifier, on

pytestmark = pytest.mark.django_db
POISON = {"when": "use", "do": "status", "status": "poison", "target": "foe"}


@pytest.mark.parametrize(
    ("hp", "chance", "ending"),
    [
        (50, 100, "1 hit"),
        (51, 100, "1 hit KO only at the turn’s end"),
        (51, 50, "1–2 hits KO may wait for the turn’s end"),
    ],
)
def test_a_ko_that_waits_for_the_end_of_the_turn_is_told_apart(hp, chance, ending):
    page = on_ground(hero(skills=["sting"]), hero(hp=hp), skills={"sting": hit(POISON | {"chance": chance})})
    skill = page["sides"][0]["skills"][0]
    assert page.text("choice-0-0").endswith(f"{ending} {skill['text'].whole}")
    assert skill["figures"]["is_ko"] == (hp == 50)


def test_a_button_gives_its_priority():
    page = on_ground(hero(skills=["dart", "lag"]), hero())
    assert ("1st (+1)" in page.text("choice-0-0"), "2nd (−1)" in page.text("choice-0-1")) == (
        True,
        True,
    )


def exchange(page, button):
    return ", ".join(re.findall(r"(?:KOs|Falls) in \S+|Cannot KO|Holds out", page.text(button)))


def test_a_bench_button_gives_the_type_and_the_best_hits_both_ways():
    page = on_ground([hero(), hero(type="ice", skills=["tap", "hit"]), hero(type="ghost", skills=["tap"])], hero())
    assert exchange(page, "choice-0-5") == "KOs in 4, Falls in 2"  # Hit is doubled on Ice
    assert exchange(page, "choice-0-6") == "Cannot KO, Holds out"  # ten Taps are not enough, and a Ghost is immune
    assert "Its best on the foe: 4 hits. The foe’s best on it: 2 hits." in page.text("choice-0-5")
    assert "A1 Ice" in page.text("choice-0-5")


def test_the_bench_counts_the_entry_and_its_hazards():
    page = on_ground(
        [hero(), hero(), hero(on("enter", "stage", stat="attack", by=2))],
        hero(on("enter", "hazard", hazard="mines")),
        hazards={"mines": hazard(on("enter", "hurt", percent=25))},
    )
    assert [exchange(page, f"choice-0-{n}") for n in (5, 6)] == ["KOs in 4, Falls in 3", "KOs in 2, Falls in 3"]


def test_the_bench_knows_that_the_foe_is_locked_into_a_skill():
    foe = hero(skills=["hit", "nudge"], item=[modifier("restrict", to="one_skill")])
    page = on_ground([hero(), hero()], foe, [(2, 1)], skills={"nudge": hit(power=25, uses=30)})
    assert exchange(page, "choice-0-5") == "KOs in 4, Falls in 20"


def test_a_replacement_has_figures_unless_the_foe_is_down_too():
    assert exchange(on_ground([hero(hp=50), hero()], hero(), [(2, 0)]), "choice-0-5") == "KOs in 4, Falls in 4"
    team = [hero(on("turn_end", "hurt", percent=100)), hero()]
    assert exchange(on_ground(team, team, [(2, 2)]), "choice-0-5") == ""


def test_the_bench_gives_no_figure_past_its_share_of_the_work(monkeypatch):
    monkeypatch.setattr(forecast, "_BENCH_STEPS", 100)
    assert exchange(on_ground([hero(), hero()], hero()), "choice-0-5") == "KOs in ?, Falls in ?"
