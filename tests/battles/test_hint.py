"""The hint's ranking of a side's choices, and what it may call proven."""

import pytest

from rules.engine.battle.hint import hint
from rules.engine.terms import SIDES
from tests.battles.ground import hero, start
from tests.rules.arena import effect_skill, hit, on

SKILLS = {
    "gamble": effect_skill(on("use", "hurt", percent=100, target="foe", chance=30)),
    "run": hit(on("use", "switch"), priority=1),
}


def ranked(side, ours, theirs):
    """The hint for our side, as (choice, bounds) pairs, and the foe's likeliest reply."""
    match = start(*((theirs, ours) if side else (ours, theirs)), skills=SKILLS)
    given = hint(match.position, side)
    choices = [(match.choice(side, each.choice), each.chance) for each in given.choices]
    return choices, match.choice(1 - side, given.replies[0][0])


@pytest.mark.parametrize("side", SIDES)
def test_the_last_duel_is_proven(side):
    """Each falls to one hit, and ours is slower."""
    choices, _reply = ranked(side, hero(skills=("hit", "dart"), hp=50), hero(skills=("wait", "hit"), hp=50, speed=101))
    assert choices[0] == ("dart", (1, 1, 1))
    assert dict(choices)["hit"].low == 0
    assert dict(choices)["hit"].estimate < 0.5


@pytest.mark.parametrize("side", SIDES)
def test_a_gamble_is_worth_at_least_its_odds(side):
    choices, reply = ranked(side, hero(skills=("tap", "gamble"), hp=50, speed=101), hero(skills=("hit",)))
    assert (choices[0][0], reply) == ("gamble", "hit")
    assert choices[0][1].low == pytest.approx(0.3)


@pytest.mark.parametrize("side", SIDES)
def test_with_heroes_in_reserve_it_only_estimates(side):
    ours = [hero(skills=("wait", "hit"), speed=101), hero()]
    choices, _reply = ranked(side, ours, [hero(hp=50), hero(hp=50)])
    estimates = [chance.estimate for _choice, chance in choices]
    assert choices[0][0] == "hit"
    assert {choice for choice, _chance in choices} == {"hit", "wait", 1}
    assert estimates == sorted(estimates, reverse=True)
    assert all((chance.low, chance.high) == (0, 1) and 0.5 < chance.estimate < 1 for _choice, chance in choices)


def test_in_a_paused_turn_it_does_not_know_the_foes_choice():
    ours = [hero(skills=("run",)), hero(), hero(defense=50, speed=150)]
    paused = [start(ours, hero(), skills=SKILLS).play(("run", secret)) for secret in ("hit", "wait")]
    assert paused[0].position.is_paused
    assert hint(paused[0].position, 0) == hint(paused[1].position, 0)
