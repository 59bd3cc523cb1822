"""A hero's last skill, and the restrictions and lost uses that read it."""

import pytest

from tests.battles.ground import hero, start
from tests.rules.arena import effect_skill, hit, modifier, on

FIZZLE = {"fizzle": hit(on("before_use", "cancel"))}
SPITE = {"spite": effect_skill(on("use", "lose_uses", amount=3, target="foe"))}


def restricted(*to, skills=("hit", "tap", "fizzle")):
    team = [hero(*(modifier("restrict", to=each) for each in to), skills=skills), hero()]
    return start(team, hero(), skills=FIZZLE)


@pytest.mark.parametrize("to", ["last_skill", "other_skills"])
def test_with_no_last_skill_every_skill_is_allowed(to):
    assert restricted(to).legal[0] == ["hit", "tap", "fizzle", 1]


@pytest.mark.parametrize(("to", "legal"), [("last_skill", ["tap", 1]), ("other_skills", ["hit", "fizzle", 1])])
def test_a_restriction_allows_only_the_last_skill_or_only_the_others(to, legal):
    assert restricted(to).play(("tap", "wait")).legal[0] == legal


def test_the_last_skill_is_the_latest():
    assert restricted("other_skills").play(("tap", "wait"), ("hit", "wait")).legal[0] == ["tap", "fizzle", 1]


def test_a_cancelled_skill_is_the_last_skill_but_spends_no_use():
    match = restricted("last_skill").play(("fizzle", "wait"))
    assert (match.legal[0], match.hero(0)["uses"]["fizzle"]) == (["fizzle", 1], 10)


def test_a_cancelled_skill_does_not_count_for_one_skill():
    match = restricted("one_skill").play(("fizzle", "wait"))
    assert match.legal[0] == ["hit", "tap", "fizzle", 1]
    assert match.play(("tap", "wait")).legal[0] == ["tap", 1]


def test_leaving_forgets_the_last_skill():
    assert restricted("last_skill").play(("tap", "wait"), (1, "wait"), (0, "wait")).legal[0] == [
        "hit",
        "tap",
        "fizzle",
        1,
    ]


def test_a_pass_keeps_the_last_skill():
    match = restricted("other_skills", skills=["tap"]).play(("tap", "wait"), (None, "wait"))
    assert match.legal[0] == [1, None]


def test_no_switch_forbids_a_switch_and_may_leave_only_the_pass():
    match = restricted("no_switch", "last_skill", "other_skills")
    assert (match.legal[0], match.play(("tap", "wait")).legal[0]) == (["hit", "tap", "fizzle"], [None])


@pytest.mark.parametrize(("speed", "after_one", "after_two"), [(101, (10, 9), (9, 6)), (99, (10, 6), (6, 6))])
def test_lose_uses_takes_from_the_skill_whose_place_came_last(speed, after_one, after_two):
    match = start(hero(skills=["spite"], speed=speed), hero(skills=["hit", "tap"]), skills=SPITE)
    assert tuple(match.play(("spite", "tap")).hero(1)["uses"].values()) == after_one
    assert tuple(match.play(("spite", "hit")).hero(1)["uses"].values()) == after_two


def test_a_skill_that_lost_its_uses_after_it_was_chosen_fires_before_use_and_no_more():
    """Its holder then has no use left, and loses a quarter of its HP."""
    skills = SPITE | {"rare": hit(on("before_use", "hurt", amount=1, target="foe"), uses=2)}
    match = start(hero(skills=["spite"], speed=101), hero(skills=["rare"]), skills=skills)
    match.play(("spite", "rare"), ("spite", "rare"))
    assert (match.hp, match.hero(1)["uses"]) == ([[148], [150]], {"rare": 0})
