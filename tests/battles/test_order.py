"""Who goes first: in a turn, on entering, and at the turn's end."""

import pytest

from tests.battles.ground import Lineups, hero, pack_and_teams, start
from tests.rules.arena import effect_skill, hit, modifier, on, terrain

PACED = ("dart", "hit", "lag")
SKIES = {"sun": terrain(), "rain": terrain()}
SUN, RAIN = (on("enter", "terrain", terrain=slug) for slug in SKIES)
ROAR = on("enter", "stage", stat="attack", by=-1, target="foe")


@pytest.mark.parametrize(
    ("slow", "fast", "winner"),
    [
        ("dart", "dart", 1),
        ("dart", "hit", 0),
        ("dart", "lag", 0),
        ("hit", "dart", 1),
        ("hit", "hit", 1),
        ("hit", "lag", 0),
        ("lag", "dart", 1),
        ("lag", "hit", 1),
        ("lag", "lag", 1),
    ],
)
def test_skills_go_by_priority_then_speed(slow, fast, winner):
    heroes = hero(skills=PACED, hp=50), hero(skills=PACED, hp=50, speed=101)
    assert start(*heroes).play((slow, fast)).result == (True, winner)
    assert start(*heroes[::-1]).play((fast, slow)).result == (True, 1 - winner)


def test_speed_is_the_one_in_play():
    assert start(hero(item=[modifier("scale_stat", 150, stat="speed")], hp=50), hero(hp=50, speed=149)).play(
        ("hit", "hit")
    ).result == (True, 0)


def test_speed_is_read_as_the_turn_starts():
    skills = {"rush": effect_skill(on("use", "stage", stat="speed", by=1))}
    match = start(hero(skills=["rush", "hit"]), hero(speed=149), skills=skills)
    assert match.play(("rush", "hit"), ("hit", "hit")).sides_of("use") == [1, 0, 0, 1]


def test_the_second_to_act_meets_what_the_first_changed():
    skills = {"growl": effect_skill(on("use", "stage", stat="attack", by=-2, target="foe"))}
    assert start(hero(skills=["growl"], speed=101), hero(), skills=skills).play(("growl", "hit")).hp[0] == [175]
    assert start(hero(skills=["growl"], speed=99), hero(), skills=skills).play(("growl", "hit")).hp[0] == [150]


def test_a_skills_effects_are_held_only_while_it_is_used():
    skills = {"big": hit(modifier("scale_dealt", 200), on("use", "hurt", amount=1))}
    match = start(hero(skills=["big", "hit"], speed=101), hero(), skills=skills).play(("big", "hit"))
    assert match.hp == [[149], [100]]
    assert match.play(("hit", "wait")).hp == [[149], [50]]


def test_a_switch_comes_before_a_faster_priority_skill_and_is_the_whole_turn():
    match = start([hero(speed=1), hero()], hero(skills=PACED, speed=999)).play((1, "dart"))
    assert (match.hp, match.sides_of("use")) == ([[200, 150], [200]], [1])


def test_two_switches_go_by_the_speed_of_those_who_leave():
    first, second = [hero(speed=101), hero(SUN, speed=1)], [hero(), hero(RAIN, speed=999)]
    assert start(first, second, terrains=SKIES).play((1, 1)).terrain == ("rain", 4)
    assert start(second, first, terrains=SKIES).play((1, 1)).terrain == ("rain", 4)


def test_the_first_of_two_switches_meets_the_foe_that_is_about_to_leave():
    match = start([hero(speed=101), hero(ROAR)], [hero(), hero(ROAR)]).play((1, 1))
    assert [match.hero(side)["stages"]["attack"] for side in (0, 1)] == [-1, 0]


def test_the_first_heroes_enter_by_speed_and_each_meets_the_other():
    for heroes in ((hero(SUN, ROAR, speed=101), hero(RAIN, ROAR)), (hero(RAIN, ROAR), hero(SUN, ROAR, speed=101))):
        match = start(*heroes, terrains=SKIES)
        assert match.terrain == ("rain", 5)
        assert [match.hero(side)["stages"]["attack"] for side in (0, 1)] == [-1, -1]


def test_two_replacements_enter_by_their_own_speed_and_each_meets_the_other():
    first = [hero(skills=["boom"], speed=1), hero(SUN, ROAR, speed=101)]
    second = [hero(hp=50, speed=999), hero(RAIN, ROAR)]
    match = start(first, second, skills={"boom": hit(on("use", "hurt", percent=100))}, terrains=SKIES)
    assert match.play(("boom", "wait"), (1, 1)).terrain == ("rain", 5)
    assert [match.hero(side)["stages"]["attack"] for side in (0, 1)] == [-1, -1]


@pytest.mark.parametrize(
    ("first", "second", "pairs"),
    [
        (hero(SUN), hero(RAIN), []),
        ([hero(), hero(SUN, speed=1)], [hero(), hero(RAIN)], [(1, 1)]),
        (hero(SUN | {"when": "use"}), hero(RAIN | {"when": "use"}), [("hit", "hit")]),
        (hero(SUN | {"when": "turn_end"}, skills=[]), hero(RAIN | {"when": "turn_end"}, skills=[]), [(None, None)]),
    ],
    ids=["entries", "switches", "skills", "passes"],
)
def test_a_tie_goes_either_way(first, second, pairs):
    lineups = Lineups(*pack_and_teams(first, second, terrains=SKIES))
    assert {lineups.start(seed).play(*pairs).terrain[0] for seed in range(20)} == {"sun", "rain"}


@pytest.mark.parametrize(
    ("fast_skills", "pair", "last"),
    [
        (PACED, ("hit", "hit"), "rain"),
        (PACED, ("hit", "dart"), "sun"),
        (PACED, ("lag", "hit"), "sun"),
        (PACED, ("dart", 1), "sun"),
        ((), (None, "lag"), "sun"),
    ],
    ids=["speed", "priority", "low priority", "a switch is first", "a pass is last"],
)
def test_the_turn_ends_for_each_hero_in_the_order_in_which_they_acted(fast_skills, pair, last):
    fast = hero(SUN | {"when": "turn_end"}, skills=fast_skills, speed=101)
    slow = hero(RAIN | {"when": "turn_end"}, skills=PACED)
    assert start(fast, [slow, slow], terrains=SKIES).play(pair).terrain == (last, 4)
    assert start([slow, slow], fast, terrains=SKIES).play(pair[::-1]).terrain == (last, 4)


def test_a_heros_turn_ends_with_its_effects_then_its_status_then_the_quarter():
    def doomed(speed):
        return hero(on("enter", "status", status="poison"), on("turn_end", "hurt", amount=1), skills=[], speed=speed)

    match = start(doomed(100), doomed(101)).play((None, None))
    assert [(row.side, row.source.kind, row.amount) for row in match.log if row.kind == "hurt"] == [
        (side, *loss) for side in (1, 0) for loss in (("passive", 1), ("poison", 24), ("exhaustion", 50))
    ]
    assert match.hp == [[125], [125]]


@pytest.mark.parametrize(("speed", "hp"), [(101, 176), (99, 200)])
def test_poison_given_at_the_turns_end_bites_at_once_only_on_the_later_hero(speed, hp):
    poisoner = hero(on("turn_end", "status", status="poison", target="foe"), speed=speed)
    assert start(poisoner, hero()).play(("wait", "wait")).hp[1] == [hp]
