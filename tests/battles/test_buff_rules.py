"""Buffs, shields and lost items across switches and falls."""

import pytest

from tests.battles.ground import hero, start
from tests.rules.arena import buff, effect_skill, fixed, hazard, hit, modifier, on, terrain

WAIT = ("wait", "wait")
BUFFS = {"own": buff(turns=9), "shared": buff(modifier("scale_taken", 50), scope="side", turns=9)}
DRESS = effect_skill(on("use", "buff", buff="own"), on("use", "buff", buff="shared"), on("use", "shield", amount=5))


def dressed(hp=200):
    team = [hero(skills=["dress", "wait"], hp=hp, speed=101), hero()]
    return start(team, hero(), skills={"dress": DRESS}, buffs=BUFFS).play(("dress", "wait"))


def test_a_heros_buffs_and_shield_end_as_it_leaves_and_its_sides_buffs_pass_to_the_next():
    match = dressed()
    assert (match.buffs(0), match.shield(0)) == ({"own": 8, "shared": 8}, 5)
    assert (match.play((1, "hit")).buffs(0), match.hp[0]) == ({"shared": 7}, [200, 175])
    assert (match.play((0, "wait")).buffs(0), match.shield(0)) == ({"shared": 6}, 0)


def test_the_same_holds_when_it_is_replaced_which_costs_a_buff_no_turn():
    match = dressed(hp=20).play(("wait", "hit"), (1, None))
    assert (match.buffs(0), match.shield(0)) == ({"shared": 7}, 0)


def test_a_side_buff_is_held_by_a_hero_as_it_enters():
    buffs = {"welcome": buff(on("enter", "stage", stat="speed", by=1), scope="side")}
    match = start([hero(on("enter", "buff", buff="welcome")), hero()], hero(), buffs=buffs)
    assert (match.hero(0)["stages"]["speed"], match.play((1, "wait")).hero(0)["stages"]["speed"]) == (0, 1)


def test_a_side_buff_counts_down_while_its_hero_is_down_and_then_fires_nothing():
    buffs = {"bomb": buff(on("expire", "hurt", amount=10, target="foe"), scope="side", turns=1)}
    match = start([hero(on("enter", "buff", buff="bomb"), hp=50), hero()], hero(), buffs=buffs).play(("wait", "hit"))
    assert (match.buffs(0), match.play((1, None), WAIT).hp[1]) == ({}, [200])


@pytest.mark.parametrize(("pair", "winner"), [(("dart", "wait"), 1), (("lag", "wait"), 0)])
def test_sides_count_down_in_the_order_in_which_they_acted(pair, winner):
    buffs = {"doom": buff(on("expire", "hurt", percent=100), turns=1)}
    doomed = hero(on("enter", "buff", buff="doom"), skills=["dart", "lag", "wait"])
    assert start(doomed, doomed, buffs=buffs).play(pair).result == (True, winner)


def test_a_removed_item_does_not_come_back_with_its_hero():
    team = [hero(item=[modifier("scale_taken", 50)]), hero()]
    match = start(
        team, hero(skills=["knock", "hit", "wait"]), skills={"knock": hit(on("use", "remove_item", target="foe"))}
    )
    assert match.play(("wait", "knock"), (1, "wait"), (0, "hit")).hp[0] == [125, 200]


def test_a_fixed_damage_spends_no_multiplier():
    attacker = hero(modifier("scale_dealt", 300, once=True), skills=["toss", "hit"])
    match = start(attacker, hero(modifier("scale_taken", 50, once=True)), skills={"toss": fixed(7)})
    assert match.play(("toss", "wait"), ("hit", "wait")).hp[1] == [200 - 7 - 75]


def felled_by(*effects):
    """After an attack with these effects has downed a hero whose side has a buff and a hazard, under a terrain."""
    opening = on("enter", "hazard", hazard="mines"), on("enter", "terrain", terrain="fog")
    victim = hero(on("enter", "buff", buff="shared"), hp=25, item=[])
    entries = {"hazards": {"mines": hazard(), "tar": hazard()}, "terrains": {"fog": terrain(), "dusk": terrain()}}
    buffs = BUFFS | {"curse": buff(scope="side")}
    match = start(
        hero(*opening, skills=["fell"]), [victim, hero()], skills={"fell": hit(*effects)}, buffs=buffs, **entries
    )
    return match.play(("fell", "wait"))


def test_what_changes_the_field_still_works_when_its_target_is_down():
    match = felled_by(
        on("use", "clear_hazards", target="foe"), on("use", "hazard", hazard="tar"), on("use", "end_terrain")
    )
    assert (match.state["sides"][1]["hazards"], match.terrain) == ({"tar": 1}, (None, 0))
    assert felled_by(on("use", "terrain", terrain="dusk")).terrain == ("dusk", 4)


def test_nothing_else_does_even_to_its_sides_buffs():
    actions = {"buff": {"buff": "curse"}, "dispel": {}, "shield": {"amount": 5}, "remove_item": {}, "switch": {}}
    match = felled_by(*(on("use", do, target="foe", **fields) for do, fields in actions.items()))
    assert (match.buffs(1), match.shield(1), match.position.side(1).has_item) == ({"shared": 8}, 0, True)
    assert match.legal == [[None], [1]]
