"""The actions that take something away: an item, stages, the terrain, hazards."""

import pytest

from tests.rules.arena import fight, hazard, hit, immune, modifier, on, side, terrain

HALVED = modifier("scale_taken", 50)


def test_a_removed_item_is_gone_for_good():
    answer = fight(hit(on("use", "remove_item", target="foe")), defender=side(item=[HALVED]))
    assert answer.strikes == [25, 50, 50, 50, 50]


def test_an_item_that_removes_itself_on_hp_lost_still_finishes_that_moment():
    berry = [on("hp_lost", "remove_item"), on("hp_lost", "heal", amount=20, only_if={"has_item": False})]
    assert fight(defender=side(item=berry)).defender_hp == [170, 120, 70, 20, 0]


@pytest.mark.parametrize("wanted", [True, False])
@pytest.mark.parametrize("item", [None, []])
def test_has_item_tells_whether_a_hero_has_one_even_with_no_effect(item, wanted):
    damage = 100 if wanted == (item is not None) else 50
    own, foes = (modifier("scale_dealt", 200, only_if={key: wanted}) for key in ("has_item", "foe_has_item"))
    assert fight(attacker=side(own, item=item)).damage == damage
    assert fight(attacker=side(foes), defender=side(item=item)).damage == damage


def test_a_spent_item_is_still_an_item():
    defender = side(item=[HALVED | {"once": True}], spent=["item"])
    assert fight(hit(modifier("scale_dealt", 200, only_if={"foe_has_item": True})), defender=defender).damage == 100


@pytest.mark.parametrize(("only", "damage"), [({}, 50), ({"only": "drops"}, 100), ({"only": "raises"}, 201)])
def test_reset_stages_puts_all_or_the_drops_or_the_raises_back_to_zero(only, damage):
    """The skill strikes with the foe's attack, at +2, against its defence, at −6."""
    skill = hit(on("before_use", "reset_stages", target="foe", **only), attack_stat="foe_attack")
    assert fight(skill, defender=side(stages={"attack": 2, "defense": -6})).damage == damage


@pytest.mark.parametrize("passive", [immune("stage_drops"), modifier("invert_stages")])
def test_neither_an_immunity_to_drops_nor_an_inversion_bears_on_a_reset(passive):
    skill = hit(on("before_use", "reset_stages", target="foe"))
    assert fight(skill, defender=side(passive, stages={"defense": 2})).damage == 50


def test_end_terrain_ends_it_at_once():
    fog = {"fog": terrain(HALVED, on("turn_end", "hurt", amount=1))}
    assert fight(hit(on("use", "end_terrain")), field={"terrain": "fog"}, terrains=fog).defender_hp[:2] == [175, 125]


@pytest.mark.parametrize(("target", "hp"), [("foe", 200), ("self", 190)])
def test_clear_hazards_clears_its_targets_side(target, hp):
    attacker, defender = side(on("enter", "clear_hazards", target=target), entering=True), side(hazards={"mines": 1})
    mines = {"mines": hazard(on("enter", "hurt", amount=10))}
    assert fight(None, attacker, defender, hazards=mines).defender_hp[0] == hp
