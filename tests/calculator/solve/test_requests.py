"""Both routes, on `proving-ground`: Strike takes 42 of a Recruit's 200 HP."""

import pytest

from calculator.solve.reveal import find_builds
from calculator.solve.schemas import RevealRequest, SpreadRequest
from calculator.solve.spread import find_spreads as solve
from core.faults import InvalidInput
from tests.api.problems import codes
from tests.calculator.page.conftest import parameters
from tests.calculator.solve.games import Game
from tests.hard_requests import endless_first_use
from tests.rules.arena import arena_pack, on, terrain

RECRUIT = {"hero": "recrue"}
SURVIVE = {"goal": "survive", "foe": RECRUIT, "skill": "strike", "hits": 5}
OUTSPEED = {"goal": "outspeed", "foe": RECRUIT}
HIT = {"seen": "dealt", "hero": RECRUIT, "skill": "strike", "damage": 42}
SPENT = {"uses_left": 5, "exhausted": True}
ORDER = {"seen": "moved_first", "hero": RECRUIT}


@pytest.fixture
def spread(post):
    return lambda *goals, **hero: post(
        "/solve/spread", {"pack": "proving-ground", "hero": RECRUIT | hero, "goals": goals}
    )


@pytest.fixture
def reveal(post):
    def ask(*seen, **foe):
        return post("/solve/reveal", {"pack": "proving-ground", "foe": RECRUIT | foe, "observations": seen})

    return ask


def prices(response):
    return [(build["trait"], build["spent"]) for build in response.json()["builds"]]


def test_a_trait_that_is_given_is_fixed_even_null(spread):
    assert prices(spread(OUTSPEED, trait=None)) == [(None, 1)]
    assert prices(spread(OUTSPEED, trait={"up": "defense", "down": "speed"})) == [("stout", 13)]
    assert prices(spread(OUTSPEED))[:3] == [("swift", 0), (None, 1), ("fierce", 1)]


def test_floors_are_kept_and_counted(spread):
    (build,) = spread(OUTSPEED, trait=None, points={"attack": 30, "hp": 30}).json()["builds"]
    assert (list(build["points"].values()), build["spent"], build["stats"]["speed"]) == ([30, 30, 0, 0, 0, 1], 61, 101)
    answer = spread(OUTSPEED, trait=None, points={"attack": 30, "hp": 30, "defense": 1}).json()
    assert (answer["feasible"], answer["builds"], answer["conflict"]) == (False, [], [0])


def test_hp_is_a_share_of_each_build(spread):
    """A fifth of 200 HP is 40, and 106 Def takes 39."""
    (build,) = spread(SURVIVE | {"hits": 1}, trait=None, hp_percent=20).json()["builds"]
    assert (build["points"]["defense"], build["spent"]) == (6, 6)


def test_with_no_goal_every_trait_is_free(spread):
    assert [spent for _, spent in prices(spread())] == [0] * 8


@pytest.mark.parametrize(
    ("goals", "hero", "faults"),
    [
        ([SURVIVE | {"hits": 0}, SURVIVE | {"hits": 9}], {}, "goals.0.hits:too_small goals.1.hits:too_large"),
        ([SURVIVE] * 13, {}, "goals:too_many"),
        ([SURVIVE | {"goal": "win"}, {"goal": "ko"}], {}, "goals.0.goal:not_a_choice goals.1.foe:missing"),
        ([OUTSPEED | {"goal": "ko"}], {}, "goals.0.hits:missing goals.0.skill:missing"),
        ([SURVIVE | {"goal": "outspeed"}], {}, "goals.0.hits:not_for_outspeed goals.0.skill:not_for_outspeed"),
        ([SURVIVE | {"skill": "x"}], {"hp": 50}, "goals.0.skill:unknown hero.hp:hp_depends_on_build"),
        (
            [OUTSPEED],
            {"points": {"hp": 31, "speed": 30, "attack": 1}},
            "hero.points:points_total hero.points.hp:points_stat",
        ),
        (
            [OUTSPEED, SURVIVE | {"foe": {"hero": "x"}, "field": {"terrain": "x"}}],
            {"trait": "x"},
            "goals.1.field.terrain:unknown goals.1.foe.hero:unknown hero.trait:unknown",
        ),
        ([SURVIVE | {"foe": RECRUIT | {"hp": 201}}], {}, "goals.0.foe.hp:out_of_range"),
        ([SURVIVE | {"goal": "ko"}] * 2, {"uses_left": 16}, "hero.uses_left:out_of_range"),
        ([OUTSPEED], {"trait": "_none", "item": "_none"}, "hero.item:unknown hero.trait:unknown"),
        (
            [SURVIVE | {"foe": RECRUIT | SPENT}],
            SPENT,
            "goals.0.foe.exhausted:defender_only hero.uses_left:attacker_only",
        ),
        (
            [SURVIVE | {"goal": "ko", "foe": RECRUIT | SPENT}],
            SPENT,
            "goals.0.foe.uses_left:attacker_only hero.exhausted:defender_only",
        ),
        ([OUTSPEED], SPENT, "hero.exhausted:defender_only hero.uses_left:attacker_only"),
    ],
)
def test_a_bad_spread_lists_each_fault(spread, goals, hero, faults):
    assert " ".join(map(":".join, codes(spread(*goals, **hero)))) == faults


@pytest.mark.parametrize(
    ("seen", "foe", "faults"),
    [
        ([HIT] * 13, {}, "observations:too_many"),
        ([HIT | {"damage": -1, "foe": {"hp_percent": 0}}], {}, "#0.damage:too_small #0.foe.hp_percent:too_small"),
        ([HIT | {"hp_lost": 3}, HIT | {"damage": None}], {}, "#0:one_figure #1:one_figure"),
        ([HIT | {"skill": None, "foe_skill": "jab"}], {}, "#0.foe_skill:only_for_order #0.skill:missing"),
        ([ORDER | {"damage": 1, "foe_skill": "x"}], {}, "#0.damage:not_for_order #0.foe_skill:unknown"),
        ([HIT | {"skill": "mend"}], {}, "#0.skill:needs_attack"),
        ([HIT, HIT], {"item": "x"}, "foe.item:unknown"),
        ([HIT], {"item": "_none", "trait": "_none"}, "foe.item:unknown foe.trait:unknown"),
        ([ORDER | {"skill": "", "foe_skill": ""}], {}, "#0.foe_skill:unknown #0.skill:unknown"),
        (
            [HIT | {"hero": RECRUIT | SPENT, "seen": seen} for seen in ("dealt", "taken")],
            {},
            "#0.hero.exhausted:defender_only #1.hero.uses_left:attacker_only",
        ),
        ([HIT | {"damage": None, "damage_percent": 20.25}], {}, "#0.damage_percent:not_a_choice"),
        ([HIT | {"hero": {"hero": "x"}}], {"hero": "y"}, "foe.hero:unknown #0.hero.hero:unknown"),
    ],
)
def test_a_bad_reveal_lists_each_fault(reveal, seen, foe, faults):
    assert " ".join(map(":".join, codes(reveal(*seen, **foe)))) == faults.replace("#", "observations.")


def test_an_item_or_a_trait_that_is_given_is_known_even_null(reveal):
    """4,200 // Def is 40 from 103 to 105."""
    answer = reveal(HIT | {"damage": 40}, item=None, trait=None).json()
    assert (answer["items"], answer["traits"]) == ([None], [None])
    assert (answer["points"]["defense"], answer["stats"]["defense"]) == (
        [{"min": 3, "max": 5}],
        {"min": 103, "max": 105},
    )
    assert parameters(answer["example"]["url"])["d.points.defense"] == "3"
    assert reveal(HIT | {"damage": 21}).json()["items"] == ["buckler"]


def test_a_field_that_counts_in_one_goal_is_taken(spread):
    assert spread(SURVIVE, SURVIVE | {"goal": "ko"}, **SPENT).status_code == 200


@pytest.mark.parametrize(
    ("foe", "seen", "hero", "skill", "figures"),
    [
        ("paraphe", "dealt", "old-elm", "chestnut-hail", [{"hp_lost": 12}]),
        ("noroit", "taken", "falot", "flying-slates", [{"hp_lost_percent": 63}]),
        ("paraphe", "dealt", "limaille", "ellipsis", [{"damage": 21, "foe": {"hp_percent": n}} for n in (100, 70, 45)]),
    ],
)
def test_multi_strike_hits_are_within_the_work_limit(post, foe, seen, hero, skill, figures):
    observations = [{"seen": seen, "hero": {"hero": hero}, "skill": skill} | figure for figure in figures]
    assert post("/solve/reveal", {"foe": {"hero": foe}, "observations": observations}).json()["possible"]


def test_reading_the_scenarios_counts_toward_the_work_limit():
    """A chain of terrains that is too long even to list."""
    chain = {f"t{n}": terrain(on("turn_end", "terrain", terrain=f"t{(n + 1) % 10_500}")) for n in range(10_500)}
    game, field = Game(arena_pack(terrains=chain)), {"field": {"terrain": "t0"}}
    goals = {"hero": {"hero": "ann"}, "goals": [{"goal": "outspeed", "foe": {"hero": "bob"}} | field]}
    seen = {"foe": {"hero": "bob"}, "observations": [ORDER | {"hero": {"hero": "ann"}} | field]}
    for run, request in ((solve, SpreadRequest(**goals)), (find_builds, RevealRequest(**seen))):
        with pytest.raises(InvalidInput) as refusal:
            run(request, game)
        assert [fault.code for fault in refusal.value.faults] == ["too_complex"]


def test_the_work_limit_gives_no_guess(spread, reveal):
    hard = endless_first_use()
    foe, skill = hard["defender"], hard["skill"]
    assert codes(spread(OUTSPEED, {"goal": "ko", "foe": foe, "skill": skill, "hits": 2})) == [("", "too_complex")]
    assert codes(reveal(HIT | {"skill": skill}, **foe)) == [("", "too_complex")]
