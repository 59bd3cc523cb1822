"""Duels on packs made for one test. Heroes and skills are those of `tests/battles/ground.py`."""

from fractions import Fraction

import pytest

from core.odds import Budget
from rules.engine.battle.battle import Battle
from rules.engine.duel.matrix import solve_matrix
from rules.engine.duel.solve import DUEL_STEPS, UNKNOWN, Duel, entering, solve_grid
from rules.engine.terms import PASS
from tests.battles.ground import Lineups, hero, pack_and_teams
from tests.rules.arena import effect_skill, hit, immune, modifier, on


def solved(first, second, steps=DUEL_STEPS, **entries):
    lineups = Lineups(*pack_and_teams(first, second, **entries))
    duel = Duel(lineups.catalogue, [entering(team[0]) for team in lineups.loadouts])
    duel.search(steps)
    return duel


def bounds(*sides, **more):
    return solved(*sides, **more).verdict().bounds[:2]


def test_the_faster_of_two_equals_wins_and_a_speed_tie_is_a_coin():
    assert bounds(hero(speed=101), hero()) == (1, 1)
    assert bounds(hero(), hero(speed=101)) == (0, 0)
    assert bounds(hero(), hero()) == (0.5, 0.5)


def test_the_foes_damage_counts_against_a_recoil():
    """Ram alone would KO in two hits, but Hit and the first recoil leave it nothing for the second."""
    ram = {"ram": hit(on("use", "recoil", percent=150), power=240)}
    assert bounds(hero(skills=["ram"], speed=101), hero(skills=["hit"]), skills=ram) == (0, 0)


def test_it_finds_a_boost_that_no_repeated_skill_matches():
    sharpen = {"sharpen": effect_skill(on("use", "stage", stat="attack", by=6))}
    verdict = solved(hero(skills=["hit", "sharpen"], hp=150), hero(speed=101), skills=sharpen).verdict()
    assert (verdict.bounds.outcome, verdict.first_choices) == ("win", (((1, 1.0),), ()))


def test_where_guessing_matters_each_side_mixes():
    """Each blow wins at once, unless the foe has taken the stance that stops it. The foe's next turn then wins."""
    skills = {
        "high": hit(power=999, tags=["high"], priority=-1, uses=1),
        "low": hit(power=999, tags=["low"], priority=-1, uses=1),
        "duck": effect_skill(on("use", "status", status="burn")),
        "jump": effect_skill(on("use", "status", status="poison")),
    }
    stances = immune("attacks", tag="high", status="burn"), immune("attacks", tag="low", status="poison")
    foe = hero(*stances, on("turn_end", "hurt", percent=100, target="foe"), skills=["duck", "jump"])
    duel = solved(hero(skills=["high", "low"]), foe, skills=skills)
    assert [[cell.low for cell in row] for row in duel.table().cells] == [[0, 1], [1, 0]]
    verdict = duel.verdict()
    assert verdict.bounds == (0.5, 0.5, 0.5)
    assert [dict(mix) for mix in verdict.first_choices] == [{0: 0.5, 1: 0.5}] * 2


def test_a_duel_that_goes_round_in_circles_is_a_draw():
    stuck = hero(modifier("restrict", to="attacks"), skills=["wait"])
    verdict = solved(stuck, stuck).verdict()
    assert (verdict.bounds, verdict.first_choices) == ((0.5, 0.5, 0.5), (((PASS, 1.0),),) * 2)


def test_a_chance_too_small_for_a_float_is_still_not_a_sure_result():
    """The foe wins only if a 1% chance comes up on each of ten turns."""
    nick = {"nick": effect_skill(on("use", "hurt", amount=20, target="foe", chance=1), uses=64)}
    ours, theirs = hero(skills=["tap"]), hero(skills=["nick"], hp=100, speed=101)
    low, high = bounds(ours, theirs, skills=nick)
    assert 0.999999 < low == high < 1
    low, high = bounds(theirs, ours, skills=nick)
    assert 0 < low == high < 0.000001


def test_a_duel_that_ends_on_entry_has_no_first_choice():
    duel = solved(hero(on("enter", "hurt", percent=100, target="foe"), speed=101), hero())
    assert (duel.verdict(), duel.table(), duel.line(0)) == (((1, 1, 1), ((), ()), False), None, (0, []))


def test_with_no_steps_nothing_is_claimed():
    duel = solved(hero(), hero(), steps=0)
    assert (duel.verdict().bounds, duel.table(), duel.line(None)) == (UNKNOWN, None, None)


def test_the_line_is_one_that_the_favourite_wins():
    lineups = Lineups(*pack_and_teams(hero(), hero()))
    duel = Duel(lineups.catalogue, [entering(team[0]) for team in lineups.loadouts])
    duel.search(DUEL_STEPS)
    for favourite in (0, 1):
        line = duel.line(favourite)
        battle = Battle(lineups.catalogue, lineups.loadouts, line.seed, Budget(), opening=duel.opening)
        for pair in line.choices:
            battle.play(pair)
        assert battle.state.winner == favourite


def test_a_grid_has_a_row_for_each_of_ours_and_its_heroes_enter():
    scare = on("enter", "stage", stat="speed", by=-1, target="foe")
    lineups = Lineups(*pack_and_teams([hero(), hero(scare)], [hero(speed=99), hero(speed=101), hero(speed=200)]))
    grid = solve_grid(lineups.catalogue, *lineups.loadouts)
    assert [[cell.bounds.outcome for cell in row] for row in grid] == [["win", "loss", "loss"], ["win", "win", "loss"]]


def test_a_matrix_game_with_uneven_stakes():
    found = solve_matrix([[1, 0, 1], [0, 0.5, 1]])
    assert found.rows == pytest.approx([Fraction(1, 3), Fraction(2, 3)])
    assert found.columns == pytest.approx([Fraction(1, 3), Fraction(2, 3), 0])
    assert (found.at_least, found.at_most) == pytest.approx((1 / 3, 1 / 3))


def test_a_side_that_loses_after_the_likeliest_entry_still_has_a_first_choice():
    lucky = hero(on("enter", "stage", stat="speed", by=1, chance=40), hp=10, speed=99, skills=["wait", "hit"])
    verdict = solved(lucky, hero(hp=10)).verdict()
    assert verdict == (pytest.approx((0.4, 0.4, 0.4)), (((1, 1.0),), ((0, 1.0),)), True)


def test_a_duel_where_no_skill_is_ever_used_is_a_draw():
    stunned = hero(on("before_use", "cancel"), skills=["hit"])
    assert bounds(stunned, stunned) == (0.5, 0.5)


@pytest.mark.parametrize(("hp", "value"), [(500, 1), (501, 0.5)])
def test_the_draw_comes_after_five_hundred_turns(hp, value):
    stun = on("before_use", "cancel")
    fading = hero(stun, on("turn_end", "hurt", amount=1), skills=["hit"], hp=hp)
    assert bounds(hero(stun, skills=["hit"]), fading) == (value, value)


def test_with_no_bench_a_switch_by_a_skill_does_nothing():
    run = {"run": hit(on("use", "switch"), on("use", "switch", target="foe"))}
    assert bounds(hero(skills=["run"]), hero(speed=101), skills=run) == (0, 0)
