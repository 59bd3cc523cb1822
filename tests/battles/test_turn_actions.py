"""`shift_priority`, and what `foe_action` reads during a turn."""

import pytest

from tests.battles.ground import hero, start
from tests.rules.arena import effect_skill, hit, modifier, on

ALL = ("hit", "dart", "lag", "wait")


def shift(by, **only_if):
    return modifier("shift_priority", by=by, only_if=only_if)


def first_to_act(shifts, pair, speed=99, foe=None, **entries):
    match = start(hero(*shifts, skills=[pair[0]], speed=speed), foe or hero(skills=ALL), **entries)
    return match.play(pair).sides_of("use")[0]


@pytest.mark.parametrize(
    ("shifts", "pair", "speed", "first"),
    [
        ([1], ("hit", "hit"), 99, 0),
        ([-1], ("hit", "hit"), 101, 1),
        ([2], ("lag", "hit"), 99, 0),
        ([2], ("dart", "dart"), 99, 1),
        ([-2], ("lag", "lag"), 101, 0),
        ([2, -1], ("dart", "hit"), 99, 0),
    ],
    ids=["up", "down", "by two", "clamped to +1", "clamped to −1", "only the total is clamped"],
)
def test_shift_priority_adds_to_the_skills(shifts, pair, speed, first):
    assert first_to_act([shift(by) for by in shifts], pair, speed) == first


@pytest.mark.parametrize(("pair", "first"), [(("wait", "hit"), 0), (("hit", "wait"), 1)])
def test_its_conditions_read_the_holders_own_choice(pair, first):
    assert first_to_act([shift(1, category="effect")], pair) == first


@pytest.mark.parametrize(("type", "first"), [("ice", 0), ("plain", 1)])
def test_its_conditions_read_the_chart_for_the_active_foe(type, first):
    assert first_to_act([shift(1, effectiveness=2)], ("hit", "hit"), foe=hero(type=type)) == first


@pytest.mark.parametrize(("reply", "first"), [("hit", 0), ("wait", 1)])
def test_a_skill_may_shift_its_own_priority_by_what_the_foe_chose(reply, first):
    assert first_to_act([], ("parry", reply), skills={"parry": hit(shift(1, foe_action="attack"))}) == first


def test_no_shift_puts_a_skill_before_a_switch():
    assert start(hero(shift(2), skills=["dart"]), [hero(), hero()]).play(("dart", 1)).hp[1] == [200, 150]


ACTIONS = {"attack": 1, "effect": 2, "switched": 3, "done": 4}
# The user's HP then tells what it saw.
LOOKS = [on("use", "hurt", amount=amount, only_if={"foe_action": action}) for action, amount in ACTIONS.items()]
HARMLESS = {
    "poke": hit(power=1),
    "rush": hit(power=1, priority=1),
    "run": effect_skill(on("use", "switch"), priority=1),
}


def seen(*pairs, first=(), foe=("poke", "rush", "run", "wait")):
    skills = HARMLESS | {"look": effect_skill(*first, *LOOKS)}
    match = start(hero(skills=["look", "wait"], speed=101), [hero(skills=foe), hero()], skills=skills).play(*pairs)
    return {amount: action for action, amount in ACTIONS.items()}[200 - match.hp[0][0]]


@pytest.mark.parametrize(
    ("choice", "action"), [("poke", "attack"), ("wait", "effect"), (1, "switched"), ("rush", "done")]
)
def test_foe_action_is_the_skill_to_come_or_the_switch_made_or_else_done(choice, action):
    assert seen(("look", choice)) == action


def test_a_foe_that_passes_is_done():
    assert seen(("look", None), foe=()) == "done"


def test_a_foe_that_went_down_before_its_place_is_still_about_to_attack():
    assert seen(("look", "poke"), first=[on("use", "hurt", percent=100, target="foe")]) == "attack"


def test_a_foe_that_came_in_by_a_skill_has_switched():
    assert seen(("look", "run"), (None, 1)) == "switched"


def test_a_foe_that_came_in_on_an_earlier_turn_has_not():
    assert seen(("wait", 1), ("look", "wait")) == "effect"
