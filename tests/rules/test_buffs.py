"""Buffs in a count. What needs a bench or a foe that acts is in `tests/battles/test_buff_rules.py`."""

import pytest

from tests.rules.arena import buff, effect_skill, fight, hazard, hit, immune, modifier, on, side, terrain

HALVED = modifier("scale_taken", 50)


def hurts(when, amount, **more):
    return on(when, "hurt", amount=amount, **more)


def gives(when, slug, **more):
    return on(when, "buff", buff=slug, **more)


def test_effects_are_held_by_skill_passive_item_buffs_of_both_scopes_by_slug_and_terrain():
    buffs = {"c": buff(hurts("use", 6)), "b": buff(hurts("use", 5), scope="side"), "a": buff(hurts("use", 4))}
    attacker = side(hurts("use", 2), item=[hurts("use", 3)], buffs=dict.fromkeys(buffs))
    fog = {"fog": terrain(hurts("use", 7))}
    answer = fight(hit(hurts("use", 1)), attacker, field={"terrain": "fog"}, buffs=buffs, terrains=fog)
    assert answer.amounts("hurt")[:7] == [1, 2, 3, 4, 5, 6, 7]


@pytest.mark.parametrize(
    ("turns", "left", "strikes"),
    [(3, None, [25, 25, 25, 50, 50, 50]), (3, 1, [25, 50, 50, 50, 50]), (None, None, [25] * 8)],
)
def test_a_side_starts_with_a_buffs_full_length_or_the_turns_given(turns, left, strikes):
    ward = buff(HALVED, **({"turns": turns} if turns else {}))
    assert fight(defender=side(buffs={"ward": left}), buffs={"ward": ward}).strikes == strikes


def test_a_buff_loses_a_turn_on_the_turn_that_started_it():
    defender = side(gives("struck", "ward", once=True))
    assert fight(defender=defender, buffs={"ward": buff(HALVED, turns=2)}).strikes == [50, 25, 50, 50, 50]


def test_giving_a_buff_that_is_there_does_not_renew_it():
    defender = side(gives("struck", "ward"))
    assert fight(defender=defender, buffs={"ward": buff(HALVED, turns=2)}).strikes == [50, 25, 50, 25, 50]


def test_a_buffs_effects_are_its_holders_whoever_gave_it():
    seed = buff(hurts("turn_end", 10), on("turn_end", "heal", amount=7, target="foe"))
    answer = fight(hit(gives("use", "seed", target="foe")), side(hp=100), buffs={"seed": seed})
    assert (answer.attacker_hp[0], answer.defender_hp[0]) == (107, 140)


def test_expire_fires_after_its_buff_has_ended_and_for_that_buff_alone():
    buffs = {
        "bomb": buff(hurts("expire", 1, only_if={"buff": "bomb"}), hurts("expire", 20), turns=2),
        "long": buff(hurts("expire", 4), turns=9),
    }
    assert fight(defender=side(buffs=dict.fromkeys(buffs)), buffs=buffs).defender_hp == [150, 80, 30, 0]


def test_the_countdown_comes_after_the_terrain_has_lost_its_turn():
    bomb = buff(hurts("expire", 1, only_if={"terrain": "fog"}), on("expire", "terrain", terrain="dusk"), turns=1)
    terrains = {"fog": terrain(turns=1), "dusk": terrain(HALVED, turns=1)}
    answer = fight(defender=side(buffs={"bomb": 1}), field={"terrain": "fog"}, buffs={"bomb": bomb}, terrains=terrains)
    assert answer.defender_hp[:3] == [150, 125, 75]


def test_buffs_count_down_by_slug_and_one_that_is_dispelled_meanwhile_does_not_expire():
    buffs = {
        "c": buff(hurts("expire", 4), turns=1),
        "b": buff(on("expire", "dispel"), turns=1),
        "a": buff(hurts("expire", 1), turns=1),
    }
    assert fight(defender=side(buffs=dict.fromkeys(buffs)), buffs=buffs).defender_hp[:2] == [149, 99]


def test_a_buff_given_during_its_sides_countdown_keeps_its_turns():
    buffs = {"a": buff(gives("expire", "b"), turns=1), "b": buff(HALVED, turns=1)}
    assert fight(defender=side(buffs={"a": 1}), buffs=buffs).strikes[:3] == [50, 25, 50]


@pytest.mark.parametrize(("holder", "hp"), [("attacker", [200, 200]), ("defender", [200, 190])])
def test_a_buff_given_to_the_foe_on_expiry_loses_a_turn_only_if_that_side_is_still_to_count(holder, hp):
    """The attacker's side counts down first."""
    buffs = {"a": buff(gives("expire", "b", target="foe"), turns=1), "b": buff(hurts("turn_end", 10), turns=1)}
    answer = fight(**{holder: side(buffs={"a": 1})}, buffs=buffs)
    assert (answer.attacker_hp[:2], answer.defender_hp[:2]) == (hp, [150, 100])


def test_a_buff_that_gives_itself_again_on_expiry_fires_once_a_turn():
    loop = buff(hurts("expire", 1), gives("expire", "loop"), turns=1)
    assert fight(defender=side(buffs={"loop": 1}), buffs={"loop": loop}).defender_hp == [149, 98, 47, 0]


@pytest.mark.parametrize(("listed", "damage"), [({"buff": "a"}, 12), ({"buff": ["a", "b"]}, 25), ({}, 50)])
def test_dispel_ends_the_listed_buffs_or_all_of_the_target_and_its_side_with_no_expire(listed, damage):
    ward = buff(HALVED, hurts("expire", 1), turns=9)
    buffs = {"a": ward, "b": ward | {"scope": "side"}, "c": ward}
    skill = hit(on("before_use", "dispel", target="foe", **listed))
    answer = fight(skill, defender=side(buffs=dict.fromkeys(buffs)), buffs=buffs)
    assert (answer.damage, answer.defender_hp[0]) == (damage, 200 - damage)


def test_a_buff_dispelled_during_a_moment_still_fires_in_it():
    answer = fight(hit(on("use", "dispel")), side(buffs={"a": None}), buffs={"a": buff(hurts("use", 10))})
    assert answer.attacker_hp == [190] * 4


def test_a_hazard_may_buff_the_entering_hero():
    defender, hazards = side(hazards={"tar": 1}), {"tar": hazard(gives("enter", "ward"))}
    assert fight(defender=defender, hazards=hazards, buffs={"ward": buff(HALVED)}).damage == 25


def test_hp_lost_may_buff_the_holder_between_two_strikes():
    answer = fight(hit(strikes=[2]), defender=side(gives("hp_lost", "ward")), buffs={"ward": buff(HALVED)})
    assert answer.strikes[:2] == [50, 25]


@pytest.mark.parametrize("scope", ["hero", "side"])
def test_an_immunity_to_buffs_refuses_those_of_its_list_of_either_scope(scope):
    buffs = {"a": buff(hurts("turn_end", 1), scope=scope), "b": buff(hurts("turn_end", 2), scope=scope)}
    skill = hit(gives("use", "a", target="foe"), gives("use", "b", target="foe"))
    assert fight(skill, defender=side(immune("buffs") | {"buff": "a"}), buffs=buffs).defender_hp[0] == 148


def test_a_hero_immune_to_a_buff_keeps_it_if_it_has_it():
    defender = side(immune("buffs") | {"buff": "ward"}, buffs={"ward": None})
    assert fight(defender=defender, buffs={"ward": buff(HALVED)}).hits == 8


def test_a_buff_may_make_its_holder_immune_to_the_terrain():
    fog, buffs = {"fog": terrain(HALVED)}, {"float": buff(immune("terrain"), turns=1)}
    answer = fight(defender=side(buffs={"float": 1}), field={"terrain": "fog"}, terrains=fog, buffs=buffs)
    assert answer.strikes[:2] == [50, 25]


@pytest.mark.parametrize(
    ("only_if", "holds"),
    [
        ({"buff": "own"}, True),
        ({"buff": "shared"}, True),
        ({"buff": ["theirs", "own"]}, True),
        ({"buff": "theirs"}, False),
        ({"foe_buff": "theirs"}, True),
        ({"foe_buff": "own"}, False),
        ({"not_buff": "theirs"}, True),
        ({"not_buff": ["theirs", "shared"]}, False),
        ({"foe_not_buff": ["own", "shared"]}, True),
        ({"foe_not_buff": ["own", "theirs"]}, False),
    ],
)
def test_a_condition_reads_the_buffs_of_a_hero_and_of_its_side(only_if, holds):
    buffs = {"own": buff(), "shared": buff(scope="side"), "theirs": buff()}
    attacker = side(modifier("scale_dealt", 200, only_if=only_if), buffs={"own": None, "shared": None})
    assert fight(None, attacker, side(buffs={"theirs": None}), buffs=buffs).damage == (100 if holds else 50)


def test_the_range_keeps_the_defenders_buffs_and_shield():
    """Defence runs from 90 to 143, so a hit is 56 to 35, halved. The frailest has 180 HP, and takes 25 a hit."""
    found = fight(defender=side(buffs={"ward": None}, shield=20), buffs={"ward": buff(HALVED)}, skill=hit(uses=30))
    assert [found["range"][key] for key in ("min", "max", "fewest_hits", "most_hits")] == [17, 28, 8, 15]


def test_a_buff_that_only_an_effect_skill_gives_can_win_alone():
    skill, seed = effect_skill(gives("use", "seed", target="foe")), buff(on("turn_end", "hurt", percent=12.5))
    assert fight(skill, buffs={"seed": seed}).hits == 8
