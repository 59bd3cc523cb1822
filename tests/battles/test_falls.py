"""Heroes that go down, their replacements, and how a battle ends."""

import pytest

from rules.engine.battle.battle import IllegalChoice
from tests.battles.ground import hero, start
from tests.rules.arena import effect_skill, hazard, hit, on, terrain

POISONED = on("enter", "status", status="poison")
RAM = {"ram": hit(on("use", "recoil", percent=100))}
QUIT = {"quit": effect_skill(on("use", "hurt", percent=100), priority=1)}
PITS = {"pit": hazard(on("enter", "hurt", amount=60))}
DIGS = on("enter", "hazard", hazard="pit")
SWITCHES = [(1, 1), (0, 0)] * 250


def test_a_hero_that_is_down_does_not_act_or_spend_a_use():
    match = start(hero(speed=101), [hero(hp=50), hero()]).play(("hit", "hit"))
    assert (match.hp, match.hero(1)["uses"]["hit"], match.result) == ([[200], [0, 200]], 10, (False, None))


def test_a_hero_downed_before_its_switch_does_not_make_it():
    ambush = hero(on("enter", "hurt", percent=100, target="foe"))
    match = start([hero(speed=101), ambush], [hero(), hero(), hero()]).play((1, 1))
    assert (match.hp[1], match.legal) == ([0, 200, 200], [[None], [1, 2]])


@pytest.mark.parametrize("foe_type", ["plain", "ghost"])
def test_an_attack_on_a_foe_already_down_spends_its_use_has_no_strike_and_fires_its_effects(foe_type):
    rash = hit(on("use", "hurt", amount=7), on("use", "recoil", percent=100), on("use", "status", status="burn"))
    foe = hero(on("struck", "hurt", amount=30, target="foe"), skills=["quit"], type=foe_type)
    match = start(hero(skills=["rash"]), [foe, hero()], skills=QUIT | {"rash": rash}).play(("rash", "quit"))
    assert (match.hp, match.hero(0)["uses"], match.sides_of("strike")) == ([[181], [0, 200]], {"rash": 9}, [])


def test_nothing_changes_a_hero_that_is_down():
    aimed = [
        on("use", "heal", percent=50, target="foe"),
        on("use", "cure", target="foe"),
        on("use", "stage", stat="speed", by=1, target="foe"),
    ]
    match = start(hero(*aimed), [hero(POISONED, on("turn_end", "heal", amount=9), hp=50), hero()])
    fallen = match.play(("hit", "wait")).hero(1)
    assert (fallen["hp"], fallen["status"], fallen["stages"]["speed"]) == (0, "poison", 0)


def test_the_blow_that_downs_a_hero_still_drains_what_it_took():
    skills = {"sap": hit(on("use", "drain", percent=50))}
    match = start(hero(skills=["sap"]), [hero(hp=30, speed=101), hero()], skills=skills).play(("sap", "hit"))
    assert match.hp == [[165], [0, 200]]


def test_the_turn_ends_for_the_hero_left_standing():
    assert start(hero(POISONED), [hero(hp=50), hero()]).play(("hit", "wait")).hp == [[176], [0, 200]]


def test_only_the_side_whose_hero_is_down_chooses_and_among_those_who_stand():
    match = start([hero(), hero()], [hero(hp=50), hero(hp=50), hero()]).play(("hit", "wait"))
    assert match.legal == [[None], [1, 2]]
    assert match.play((None, 1)).legal[1] == ["hit", "tap", "wait", 2]
    assert match.play(("hit", "wait")).legal == [[None], [2]]


def test_a_replacement_is_free_and_is_no_turn():
    match = start(hero(POISONED), [hero(hp=50), hero(POISONED, skills=[])]).play(("hit", "wait"), (None, 1))
    assert (match.hp, match.hero(1)["status"], match.position.turn) == ([[176], [0, 200]], "poison", 1)


def test_a_replacement_leaves_the_foes_stages_and_takes_none_from_the_fallen():
    boost = on("enter", "stage", stat="speed", by=2)
    match = start(hero(boost), [hero(boost, hp=50), hero()]).play(("hit", "wait"), (None, 1))
    assert [match.hero(side)["stages"]["speed"] for side in (0, 1)] == [2, 0]


def test_a_replacement_that_falls_on_entry_fires_nothing_and_is_replaced_in_turn():
    frail = hero(on("enter", "hurt", amount=9, target="foe"), hp=60)
    match = start(hero(DIGS), [hero(hp=50, speed=101), frail, hero()], hazards=PITS).play(("hit", "wait"), (None, 1))
    assert (match.hp, match.legal) == ([[200], [0, 0, 200]], [[None], [2]])
    assert (match.play((None, 2)).hp, match.position.turn) == ([[200], [0, 0, 140]], 1)


def test_a_last_replacement_that_falls_on_entry_loses():
    match = start(hero(DIGS), [hero(hp=50, speed=101), hero(hp=60)], hazards=PITS).play(("hit", "wait"), (None, 1))
    assert match.result == (True, 0)


def test_a_replacement_may_down_the_foe_which_is_then_replaced():
    avenger = hero(on("enter", "hurt", percent=100, target="foe"))
    match = start([hero(), hero()], [hero(hp=50), avenger]).play(("hit", "wait"), (None, 1))
    assert (match.hp, match.legal) == ([[0, 200], [0, 200]], [[1], [None]])


def test_a_hero_that_falls_as_it_switches_in_is_replaced_after_the_turn():
    match = start(hero(DIGS), [hero(speed=101), hero(hp=60)], hazards=PITS).play(("hit", 1))
    assert (match.hp, match.hero(0)["uses"]["hit"], match.legal) == ([[200], [200, 0]], 9, [[None], [0]])


def test_a_first_hero_may_fall_before_the_first_turn():
    digger = hero(DIGS, speed=101)
    match = start(digger, [hero(hp=60), hero()], hazards=PITS)
    assert (match.legal, match.position.turn) == ([[None], [1]], 0)
    assert start(digger, hero(hp=60), hazards=PITS).result == (True, 0)


@pytest.mark.parametrize(
    ("benches", "hp", "result", "legal"),
    [
        ((0, 0), [[50], [0]], (True, 0), [[], []]),
        ((1, 0), [[50, 200], [0]], (True, 0), [[], []]),
        ((0, 1), [[0], [0, 200]], (True, 1), [[], []]),
        ((1, 1), [[0, 200], [0, 200]], (False, None), [[1], [1]]),
    ],
)
def test_a_double_ko_by_recoil(benches, hp, result, legal):
    first, second = [hero(skills=["ram"], hp=50)] + [hero()] * benches[0], [hero(hp=50)] + [hero()] * benches[1]
    match = start(first, second, skills=RAM).play(("ram", "wait"))
    assert (match.hp, match.result, match.legal) == (hp, result, legal)


@pytest.mark.parametrize(("speed", "hp", "winner"), [(101, [[0], [24]], 1), (99, [[24], [0]], 0)])
def test_of_two_last_heroes_that_poison_would_down_the_first_to_act_loses(speed, hp, winner):
    dying = POISONED, on("enter", "hurt", amount=176)
    match = start(hero(*dying, speed=speed), hero(*dying)).play(("wait", "wait"))
    assert (match.hp, match.result) == (hp, (True, winner))


def test_poison_may_down_both_heroes_and_both_are_replaced_in_one_pair():
    team = [hero(POISONED, on("enter", "hurt", amount=176)), hero()]
    match = start(team, team).play(("wait", "wait"))
    assert (match.hp, match.legal) == ([[0, 200], [0, 200]], [[1], [1]])
    assert match.play((1, 1)).legal == [["hit", "tap", "wait"]] * 2


def test_an_attacker_downed_by_thorns_between_its_strikes_loses():
    match = start(
        hero(skills=["twice"]),
        hero(on("struck", "hurt", percent=100, target="foe"), hp=100),
        skills={"twice": hit(strikes=[2])},
    ).play(("twice", "wait"))
    assert (match.hp, match.result) == ([[0], [50]], (True, 1))


def test_nothing_follows_the_fall_of_a_last_hero():
    winner = hero(POISONED, on("enter", "terrain", terrain="calm"), on("use", "stage", stat="speed", by=1))
    match = start(winner, hero(hp=50), terrains={"calm": terrain()}).play(("hit", "wait"))
    assert (match.hp, match.hero(0)["stages"]["speed"], match.terrain) == ([[200], [0]], 0, ("calm", 5))
    assert [row.kind for row in match.log[-3:]] == ["strike", "down", "win"]


@pytest.mark.parametrize("pair", [("hit", "hit"), (None, None)])
def test_no_choice_is_legal_after_the_end(pair):
    match = start(hero(), hero(hp=50)).play(("hit", "wait"))
    with pytest.raises(IllegalChoice):
        match.play(pair)


def test_after_500_turns_the_battle_is_a_draw():
    match = start([hero(), hero()], [hero(), hero()]).play(*SWITCHES[:499])
    assert match.result == (False, None)
    assert (match.play((0, 0)).result, match.legal, match.log[-1].kind) == ((True, None), [[], []], "draw")


def test_a_replacement_does_not_count_towards_the_500_turns():
    match = start([hero(), hero()], [hero(), hero(), hero(hp=50)]).play(("hit", 2), (None, 0), *SWITCHES[:498])
    assert match.result == (False, None)
    assert match.play((1, 1)).result == (True, None)


@pytest.mark.parametrize(("bench", "winner"), [([], 0), ([hero()], None)])
def test_a_fall_on_turn_500_wins_only_if_it_is_the_last(bench, winner):
    idle = hero(on("turn_end", "heal", percent=100), skills=[], hp=40)
    match = start([hero(), hero()], [idle, *bench]).play(*[(index, None) for index, _ in SWITCHES[:499]])
    assert (match.play(("hit", None)).result, match.position.turn) == ((True, winner), 500)
