"""Switching by a skill, and the `leave` moment."""

from collections import Counter
from fractions import Fraction

import pytest

from rules.engine.battle.computer import Computer
from tests.battles.ground import hero, start
from tests.rules.arena import buff, effect_skill, hazard, hit, immune, modifier, on

OWN, FOES = on("use", "switch"), on("use", "switch", target="foe")
SKILLS = {
    "run": hit(OWN),
    "shove": effect_skill(FOES),
    "both": hit(OWN, FOES),
    "ram": hit(OWN, on("use", "recoil", percent=400)),
}
NO_SWITCH = modifier("restrict", to="no_switch")


def user(*passive, speed=101, **more):
    return hero(*passive, skills=["run", "shove", "both", "ram"], speed=speed, **more)


def battle(first, second, **entries):
    return start(first, second, skills=SKILLS, **entries)


def active(match):
    return [side["active"] for side in match.state["sides"]]


def test_the_battle_waits_for_the_users_choice_and_then_the_newcomer_takes_the_blow():
    match = battle([user(), hero(), hero()], hero()).play(("run", "hit"))
    assert (match.legal, match.hp) == ([[1, 2], [None]], [[200, 200, 200], [150]])
    assert (match.play((2, None)).hp, match.position.turn) == ([[200, 200, 150], [150]], 1)


def test_the_turn_ends_once_after_the_choice_and_for_the_newcomer():
    ticks = on("turn_end", "hurt", amount=1)
    match = battle([user(ticks, speed=99), hero(ticks)], hero(ticks)).play(("run", "wait"))
    assert match.hp == [[200, 200], [150]]
    assert match.play((1, None)).hp == [[200, 199], [149]]


def test_the_switch_waits_until_the_whole_use_is_over():
    match = battle([user(on("use", "hurt", amount=10)), hero()], hero()).play(("run", "wait"), (1, None))
    assert match.hp[0] == [190, 200]


def test_with_no_bench_that_stands_nobody_switches():
    match = battle([hero(hp=50), user()], hero()).play(("wait", "hit"), (1, None), ("both", "hit"))
    assert (match.hp, match.legal[1]) == ([[0, 150], [150]], ["hit", "tap", "wait"])


def test_a_user_that_falls_during_its_use_is_replaced_after_the_turn():
    match = battle([user(), hero()], hero()).play(("ram", "hit"))
    assert (match.hero(1)["uses"]["hit"], match.play((1, None)).hp[0]) == (9, [0, 200])


@pytest.mark.parametrize("foe", [hero(type="ghost"), hero(immune("attacks"))])
def test_an_attack_with_no_effect_switches_nobody(foe):
    assert battle([user(), hero()], foe).play(("run", "wait")).legal[1] == ["hit", "tap", "wait"]


def test_a_user_that_downs_the_foe_switches_first_and_the_foe_is_replaced_after_the_turn():
    match = battle([user(), hero()], [hero(hp=50), hero()]).play(("run", "hit"))
    assert (match.legal, match.play((1, None)).legal) == ([[1], [None]], [[None], [1]])


def test_a_user_that_downs_the_last_foe_has_won_with_no_switch():
    match = battle([user(), hero()], hero(hp=50)).play(("run", "hit"))
    assert (match.result, match.legal) == ((True, 0), [[], []])


def test_a_turn_may_wait_for_each_side():
    match = battle([user(), hero()], [user(speed=99), hero()]).play(("run", "run"), (1, None))
    assert (match.legal, match.hp) == ([[None], [1]], [[200, 150], [150, 200]])
    assert (active(match.play((None, 1))), match.position.turn) == ([1, 1], 1)


def test_neither_the_state_shown_nor_the_computer_tells_the_choice_still_to_be_played():
    """Each hero of the bench is immune to one of the foe's attacks, and falls to the other."""
    bench = [hero(immune("attacks", category=category), hp=50) for category in ("physical", "special")]
    lineups, found = ([user(), *bench], hero(skills=["hit", "zap"])), []
    for secret in ("hit", "zap"):
        match = start(*lineups, skills=SKILLS | {"zap": hit(category="special")}).play(("run", secret))
        found.append((match.state, match.log, Computer().choose(match.position, [], [0.5, 0.5])))
    assert found[0] == found[1]


def test_a_hero_forced_in_enters_as_usual_and_does_not_act():
    newcomer, mines = (
        hero(on("enter", "hurt", amount=1, target="foe")),
        {"mines": hazard(on("enter", "hurt", amount=10))},
    )
    match = battle(user(on("enter", "hazard", hazard="mines")), [hero(), newcomer], hazards=mines)
    before = match.hp[1][0]
    match.play(("shove", "hit"))
    assert (match.hp, [match.hero(1, index)["uses"]["hit"] for index in (0, 1)]) == ([[199], [before, 190]], [10, 10])


def test_each_standing_hero_of_the_foes_bench_is_as_likely():
    match = battle(user(), [hero(hp=50), hero(), hero(), hero(), hero()]).play(("run", "wait"), (None, 2))
    chances = Counter()
    for outcome, chance in match.outcomes(("shove", "wait")):
        chances[active(outcome)[1]] += chance
    assert chances == dict.fromkeys((1, 3, 4), Fraction(1, 3))


def test_the_foes_switch_comes_before_the_users():
    newcomer = hero(on("enter", "hurt", amount=1, target="foe"))
    match = battle([user(), hero()], [hero(), newcomer]).play(("both", "hit"))
    assert (active(match), match.legal, match.hp[0]) == ([0, 1], [[1], [None]], [199, 200])
    assert match.play((1, None)).hp[0] == [199, 200]


def test_a_user_downed_by_the_hero_that_it_forced_in_does_not_switch():
    newcomer = hero(on("enter", "hurt", percent=100, target="foe"), on("turn_end", "hurt", amount=1))
    assert battle([user(), hero()], [hero(), newcomer]).play(("both", "hit")).hp == [[0, 200], [150, 199]]


def test_an_immunity_to_effect_skills_stops_a_forced_switch():
    assert active(battle(user(), [hero(immune("effect_skills")), hero()]).play(("shove", "wait"))) == [0, 0]


def test_no_switch_stops_neither_a_switch_by_a_skill_nor_a_replacement():
    match = battle([user(NO_SWITCH), hero(NO_SWITCH, hp=50)], [hero(NO_SWITCH), hero(NO_SWITCH)])
    assert active(match.play(("both", "wait"), (1, None))) == [1, 1]
    assert match.play(("wait", "hit")).legal == [[0], [None]]


@pytest.mark.parametrize(
    "pairs",
    [[(1, "wait")], [("run", "wait"), (1, None)], [("shove", "shove")]],
    ids=["chosen", "by its skill", "forced"],
)
def test_leave_fires_however_a_standing_hero_switches_out(pairs):
    opening = on("enter", "hurt", amount=100), on("enter", "status", status="poison")
    medic = user(*opening, on("leave", "heal", amount=30), on("leave", "cure"))
    left = battle([medic, hero()], hero(skills=["wait", "shove"])).play(*pairs).hero(0, 0)
    assert (left["hp"], left["status"]) == (130, "none")


def test_leave_fires_while_the_hero_still_has_its_stages_and_buffs():
    opening = (
        on("enter", "hurt", amount=100),
        on("enter", "stage", stat="attack", by=2),
        on("enter", "buff", buff="care"),
    )
    care = {"care": buff(on("leave", "heal", percent=10, of="attack"))}
    assert battle([user(*opening), hero()], hero(), buffs=care).play((1, "wait")).hp[0] == [120, 200]


def test_leave_does_not_fire_for_a_hero_that_is_replaced():
    match = battle([hero(on("leave", "heal", percent=50), hp=50), hero()], hero()).play(("wait", "hit"), (1, None))
    assert match.hp[0] == [0, 200]
