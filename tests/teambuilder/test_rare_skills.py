"""How the analysis and the suggestions treat fixed damage, the foe's stat, shares of a stat and charges."""

import pytest

from packs.publish import publish
from rules.engine.resistances import resistances
from rules.engine.suggest import strength, suggested_skills
from teambuilder.analysis import coverage, team_warnings
from tests.conftest import read_pack
from tests.teambuilder.player import entry, lineup


@pytest.fixture
def catalogue(db):
    """`arsenal`, where Water takes ×2 from Plain and Plain takes nothing, with a few more entries."""
    pack = read_pack("arsenal.yaml")
    entry(pack, "types", "water")["takes"] = {"plain": 2}
    entry(pack, "types", "plain")["takes"] = {"plain": 0}
    entry(pack, "skills", "beam")["power"] = 150
    entry(pack, "buffs", "seeded")["effects"] = [{"when": "turn_end", "do": "hurt", "percent": 9, "of": "foe_attack"}]
    entry(pack, "heroes", "medic")["skills"] = ["beam", "toss", "strike"]
    entry(pack, "heroes", "rebel")["skills"] = ["toss"]
    entry(pack, "heroes", "sponge")["type"] = "water"
    entry(pack, "heroes", "echo")["type"] = "plain"
    floats = {"do": "immune", "to": "attacks", "only_if": {"skill_type": "water"}}
    pack["items"].append({"slug": "kite", "name": "Kite", "effects": [floats, {"when": "struck", "do": "remove_item"}]})
    return publish(pack).catalogue


def team(*skills, **build):
    return lineup({"hero": "recruit", "skills": skills, **build}, pack="arsenal")


def advice(*skills, **build):
    return " ".join(each.text for each in team_warnings(team(*skills, **build), []))


def test_a_fixed_damage_is_an_attack_that_is_never_super_effective(catalogue):
    assert {row.type: row.multipliers for row in coverage(team("toss"))} == {"plain": [0], "water": [1], "iron": [1]}
    assert coverage(team("strike"))[1].multipliers == [2]
    assert ("It has no attack" in advice("toss"), "It has no attack" in advice("guard")) == (False, True)


@pytest.mark.parametrize(
    ("skill", "stat", "is_wasted"),
    [
        ("strike", "attack", False),
        ("toss", "attack", True),
        ("mirror-blow", "attack", True),
        ("barrier", "sp_attack", False),
        ("barrier", "attack", True),
        ("seed", "attack", False),  # the foe holds the buff, which reads the stat of the one who gave it
    ],
)
def test_points_are_wasted_only_in_a_stat_that_nothing_reads(catalogue, skill, stat, is_wasted):
    assert ("none of its skills uses" in advice(skill, points={stat: 30})) == is_wasted


def test_an_item_that_removes_itself_gives_only_a_conditional_resistance(catalogue):
    taken = resistances(catalogue, catalogue.heroes["recruit"], catalogue.items["kite"])["water"]
    assert (taken.net, len(taken.conditional)) == (1, 1)


def test_a_charge_is_not_chosen_on_its_power_alone(catalogue):
    medic = catalogue.heroes["medic"]
    assert suggested_skills(medic, catalogue.skills)[0].slug == "toss"  # 50 a turn, against 42 and half of 63


def test_a_strike_with_the_foes_stat_suits_a_hero_with_a_poor_one(catalogue):
    hero = catalogue.heroes["recruit"]
    weak = hero.model_copy(update={"stats": hero.stats.model_copy(update={"attack": 10})})
    assert strength(weak, catalogue.skills["mirror-blow"]) > 5 * strength(weak, catalogue.skills["strike"])
