"""The lines of a skirmish card."""

from typing import get_args

import pytest

from skirmish.engine import terms
from skirmish.engine.effects import BONUS_FIELDS, SPECIAL_FIELDS, Bonus, Special
from skirmish.engine.entries import Armor, Die, Faction, Item, Leader, Mod, PowerArmor, Unit, Weapon
from skirmish.wording import effects as wording
from skirmish.wording.terms import (
    attribute_name,
    colour_name,
    condition_name,
    damage_type_name,
    ruler_name,
    unit_kind_name,
    weapon_class_name,
)

BONUSES = [
    ({"do": "attribute", "attribute": "agility", "by": -1}, "−1 Agility"),
    ({"do": "health", "by": 2}, "+2 health"),
    ({"do": "die", "die": "black", "by": 1, "weapons": "rifle"}, "+1 black die with rifles"),
    ({"do": "die", "die": "blue", "by": -2}, "−2 blue dice"),
    ({"do": "damage", "by": 1, "weapons": ["melee", "pistol"]}, "+1 damage with melee weapons and pistols"),
    ({"do": "armor", "by": 1, "against": ["energy", "radiation"]}, "+1 armor against energy and radiation"),
    ({"do": "strong_armor", "by": 1, "reach": "aura"}, "aura: +1 strong armor"),
    ({"do": "luck", "by": 2, "reach": "faction"}, "whole faction: +2 luck tokens"),
    ({"do": "criticals"}, "can make critical attacks"),
    ({"do": "immune", "to": "falls"}, "takes no damage from falls"),
    ({"do": "action_points", "by": 1}, "+1 action point"),
]
SPECIALS = [
    ({"do": "condition", "condition": "on_fire", "bottles": 2}, "2 bottles: on fire"),
    ({"do": "damage", "by": 2, "bottles": 1, "stars": 1}, "1 bottle and 1 star: +2 damage"),
    ({"do": "ignore_armor", "blasts": 1}, "1 blast: ignores armor"),
    ({"do": "armor_reduction", "by": 1}, "on any hit: 1 armor reduction"),
]
GUN = {"skill": "heavy", "damage": 2, "damage_type": "energy"}
STRONGER = {"do": "attribute", "attribute": "strength", "by": 2}


def lines(shape, **fields):
    return wording.describe(shape.model_validate({"slug": "it", "name": "It", **fields}))


@pytest.mark.parametrize(("bonus", "text"), BONUSES)
def test_a_bonus(bonus, text):
    assert wording.bonus_text(Bonus(**bonus)) == text


@pytest.mark.parametrize(("special", "text"), SPECIALS)
def test_a_special(special, text):
    assert wording.special_text(Special(**special)) == text


def test_those_cases_cover_the_vocabulary():
    assert {bonus["do"] for bonus, _ in BONUSES} == set(BONUS_FIELDS)
    assert {special["do"] for special, _ in SPECIALS} == set(SPECIAL_FIELDS)


def test_a_bonus_without_its_reach():
    assert wording.bonus_text(Bonus(do="health", by=1, reach="aura"), with_reach=False) == "+1 health"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        (attribute_name, terms.Attribute),
        (colour_name, terms.Colour),
        (damage_type_name, terms.DamageType),
        (weapon_class_name, terms.WeaponClass),
        (unit_kind_name, terms.UnitKind),
        (condition_name, terms.Condition),
    ],
)
def test_in_english_a_name_is_its_word(name, words):
    assert tuple(name(word).lower().replace(" ", "_") for word in get_args(words)) == get_args(words)


def test_each_immunity_has_its_own_line():
    assert len({wording.bonus_text(Bonus(do="immune", to=to)) for to in (*terms.CONDITIONS, "falls")}) == 8


def test_a_ruler_has_its_length():
    names = ", ".join(map(ruler_name, terms.RULERS)).replace("\xa0", " ")
    assert names == "orange 2″, yellow 4″, red 6″, green 8″, blue 10″, black 12″"


def test_dice_come_in_one_order():
    assert wording.dice_text({"yellow": 2, "green": 0, "black": 1}) == "1 black, 2 yellow"
    assert wording.dice_text({"blue": 0}) == "no effect dice"


def test_a_weapon():
    critical = {"meter": 3, "damage": 4, "dice": {"black": 2}, "specials": [{"do": "ignore_armor", "stars": 1}]}
    features = {"unique": True, "shots": 3, "slow": True, "area": "orange", "scatter": 5, "critical": critical}
    assert lines(Weapon, **GUN, **features, specials=[SPECIALS[0][0]]) == [
        "Unique",
        "Walked fire: 3 shots",
        "Slow firing",
        "Area: orange\xa02″",
        "Scatters up to 5″",
        "2 bottles: on fire",
        "Critical attack at 3 points: 4 energy damage, 2 black",
        "Critical attack, 1 star: ignores armor",
    ]
    assert lines(Weapon, **GUN, primed=1) == ["Primed: needs 1 token"]
    assert lines(Weapon, **GUN) == []


def test_the_area_of_a_mine_is_its_short_range():
    assert lines(Weapon, **GUN, mine=True, short={"range": "yellow"}) == ["Mine", "Area: yellow\xa04″"]


def test_a_unit():
    assert lines(Unit, health=5, unique=True, handler=True) == ["Unique", "Dog handler"]
    assert lines(Unit, health=5, models=3, effects=[STRONGER]) == ["Up to 3 models", "+2 Strength"]
    machine = ["Immune to poison", "Immune to radiation"]
    assert lines(Unit, health=5, kind="turret", reactions=2) == ["2 reactions a round", *machine]
    assert lines(Unit, health=5, kind="robot", effects=[{"do": "immune", "to": "poisoned"}]) == machine


def test_armor_and_power_armor():
    figures = {"armor": {"physical": 3, "radiation": 2}, "strong_armor": {"physical": 1, "energy": 1}}
    assert lines(Armor, **figures) == ["Armor: physical 3+1, energy 0+1, radiation 2"]
    assert lines(PowerArmor, **figures, endurance=4, effects=[STRONGER], degraded={"effects": [STRONGER]})[1:] == [
        "+2 Strength",
        "Degrades after 4 damage",
        "Once degraded, no armor",
        "Once degraded, +2 Strength",
    ]


def test_a_mod_and_an_item():
    mod = lines(Mod, fits=["rifle", "heavy"], specials=[SPECIALS[0][0]])
    assert mod == ["2 bottles: on fire", "Fits rifles and heavy weapons"]
    item = lines(Item, heals=2, cures=["injured_arm", "slow"], only_for=["robot", "turret"])
    assert item == ["Heals 2 damage", "Cures: injured arm, slow", "Only for: robot or turret"]


def test_a_leader_says_whom_it_reaches_and_a_faction_need_not():
    effects = [STRONGER | {"reach": "aura"}]
    assert lines(Leader, effects=effects) == ["Aura: +2 Strength"]
    assert lines(Faction, effects=effects) == ["+2 Strength"]


def test_a_die():
    faces = [{"count": 3}, {"minus": 2}, {"damage": 1, "armor_reduction": 2}, {"bottles": 1, "stars": 2}]
    assert lines(Die, slug="blue", faces=faces) == [
        "Blank (×3)",
        "−2 (×1)",
        "+1 damage, 2 armor reduction (×1)",
        "1 bottle, 2 stars (×1)",
    ]
    faces = [{"count": 3, "number": 1, "critical": True}, {"x": True, "action_point": True}]
    assert lines(Die, slug="skill", faces=faces) == ["1, critical (×3)", "X, action point (×1)"]


def test_only_an_unmodelled_entry_shows_its_description():
    assert lines(Item, description="Makes smoke.", unmodelled=False) == []
    assert lines(Item, description="Makes smoke.", unmodelled=True) == ["Makes smoke.", "Not fully modelled."]
