"""The bundled skirmish pack: complete, original, in range, and a tour of every rule."""

import re
from collections import Counter
from typing import get_args

import pytest

from packs.check import check_pack
from packs.games import GAMES
from packs.yaml_text import parse_yaml
from skirmish.engine import terms
from skirmish.engine.effects import Bonus, BonusKind, Reach, Special, SpecialKind
from skirmish.engine.entries import KINDS, Critical, Degraded, Face, SkirmishPack, Unit, Weapon
from skirmish.engine.profile import Model, Profile, WarbandBonuses
from skirmish.engine.terms import DAMAGE_TYPES
from skirmish.wording.effects import describe
from tests.conftest import ROOT

TEXT = GAMES["skirmish"].default_pack_file.read_text("utf-8")
DOCUMENT = parse_yaml(TEXT)
MANUAL = (ROOT / "docs" / "skirmish-packs.md").read_text("utf-8")


@pytest.fixture(scope="module")
def pack():
    return check_pack(DOCUMENT)


def cards(pack):
    return [entry for kind in KINDS if kind != "dice" for entry in getattr(pack, kind)]


def card(pack, slug):
    (found,) = [entry for entry in cards(pack) if entry.slug == slug]
    return found


def bonuses(pack):
    return [bonus for entry in cards(pack) for bonus in getattr(entry, "effects", ())]


def specials(pack):
    return [special for weapon in pack.weapons for special in weapon.specials]


def faces(pack, slug):
    (die,) = [die for die in pack.dice if die.slug == slug]
    return [face for face in die.faces for _ in range(face.count)]


@pytest.mark.parametrize(
    ("kind", "fewest"), [("factions", 3), ("units", 20), ("weapons", 26), ("power_armors", 3), ("leaders", 6)]
)
def test_size(pack, kind, fewest):
    assert len(getattr(pack, kind)) >= fewest


def test_it_is_our_own(pack):
    assert "our own" in pack.description.en
    assert "le nôtre" in pack.description.fr
    borrowed = r"fallout|wasteland|vault|brotherhood|confrérie|stimpa|nuka|\bt-\d\d|raider|mutant|ghoul|goule|pip-?boy"
    assert re.findall(borrowed, TEXT, re.I) == []


def test_every_text_is_in_both_languages():
    entries = [DOCUMENT, *(entry for kind in KINDS for entry in DOCUMENT[kind])]
    texts = [entry[field] for entry in entries for field in ("name", "description") if field in entry]
    assert [text for text in texts if set(text) != {"en", "fr"} or text["en"] == text["fr"]] == []
    assert [text["fr"] for text in texts if re.search(" [:;?!»]|« |'", text["fr"])] == []


def test_the_skill_die_has_the_known_hit_rates(pack):
    die = faces(pack, "skill")
    hits = [sum(not face.x and face.number <= skill for face in die) for skill in range(1, 11)]
    assert [100 * count / len(die) for count in hits] == [25, 30, 35, 40, 45, 55, 65, 75, 80, 85]
    assert [face.number for face in die if face.critical] == [1, 1, 1]
    assert Counter(face.number for face in die if face.action_point) == {1: 2, None: 1}


def test_the_armor_die(pack):
    assert sorted(face.number for face in faces(pack, "armor")) == [1, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4]


@pytest.mark.parametrize(
    ("colour", "expected"),
    [
        ("black", "d d d d d dd . . . b r m"),
        ("green", "m m m m mm mm mmm r r d d b"),
        ("yellow", "r r r r r rr . . b m m d"),
        ("blue", "b b b b bb bb bs s s ss x x"),
    ],
)
def test_an_effect_die(pack, colour, expected):
    icons = {"minus": "m", "damage": "d", "armor_reduction": "r", "bottles": "b", "stars": "s", "blasts": "x"}
    found = ["".join(mark * getattr(face, icon) for icon, mark in icons.items()) or "." for face in faces(pack, colour)]
    assert sorted(found) == sorted(expected.split())


CASES = {
    "a neutral person": ("units", lambda unit: unit.kind == "person" and not unit.faction),
    "a unique unit": ("units", lambda unit: unit.unique),
    "several models": ("units", lambda unit: unit.models > 1),
    "a handler who can be heroic": ("units", lambda unit: unit.handler and unit.models == 1 and unit.attributes.luck),
    "a strong arm": ("units", lambda unit: unit.attributes.strength >= 7),
    "a turret of several shots": ("units", lambda unit: (unit.reactions or 0) > 1 and unit.weapons),
    "an immune creature": ("units", lambda u: u.kind == "creature" and Bonus(do="immune", to="poisoned") in u.effects),
    "walked fire with criticals": ("weapons", lambda weapon: weapon.shots > 1 and weapon.critical),
    "slow firing": ("weapons", lambda weapon: weapon.slow),
    "primed": ("weapons", lambda weapon: weapon.primed),
    "a mine": ("weapons", lambda weapon: weapon.mine and weapon.short.range),
    "an area that scatters": ("weapons", lambda weapon: weapon.area and weapon.scatter),
    "a unique weapon": ("weapons", lambda weapon: weapon.unique),
    "a critical with a special": ("weapons", lambda weapon: weapon.critical and weapon.critical.specials),
    "a critical of another type": ("weapons", lambda weapon: weapon.critical and weapon.critical.damage_type),
    "strong armor": ("armors", lambda armor: armor.strong_armor.physical),
    "a suit that keeps a bonus": ("power_armors", lambda suit: set(suit.effects) & set(suit.degraded.effects)),
    "a suit that keeps nothing": ("power_armors", lambda suit: suit.degraded == Degraded()),
    "a mod with a special": ("mods", lambda mod: mod.specials),
    "a cure for robots": ("items", lambda item: item.cures and item.heals and "robot" in item.only_for),
    "a leader of any faction": ("leaders", lambda leader: not leader.faction),
}


@pytest.mark.parametrize("case", CASES)
def test_it_has_a_case_of(pack, case):
    kind, fits = CASES[case]
    assert any(map(fits, getattr(pack, kind)))


def test_it_uses_the_whole_vocabulary(pack):
    assert {bonus.do for bonus in bonuses(pack)} == set(get_args(BonusKind))
    assert {bonus.reach for leader in pack.leaders for bonus in leader.effects} == set(get_args(Reach))
    assert {bonus.die for bonus in bonuses(pack)} == {None, *terms.COLOURS}
    assert {special.do for special in specials(pack)} == set(get_args(SpecialKind))
    assert {special.condition for special in specials(pack)} == {None, *terms.CONDITIONS}
    assert {name for special in specials(pack) for name, value in special if value} == set(Special.model_fields)
    assert {condition for item in pack.items for condition in item.cures} == set(terms.CONDITIONS)
    assert {unit.kind for unit in pack.units} == set(get_args(terms.UnitKind))
    assert {weapon.skill for weapon in pack.weapons} == set(terms.WEAPON_CLASSES)
    assert {weapon.damage_type for weapon in pack.weapons} == set(terms.DAMAGE_TYPES)
    assert {fit for mod in pack.mods for fit in mod.fits} == {*terms.WEAPON_CLASSES, "armor", "power_armor"}


def test_each_faction_has_a_rule_a_leader_card_and_a_model_to_bear_it(pack):
    slugs = {faction.slug for faction in pack.factions if faction.effects}
    assert {leader.faction for leader in pack.leaders} == {None, *slugs}
    assert {unit.faction for unit in pack.units if unit.models == 1 and unit.kind == "person"} == {None, *slugs}


def test_each_card_but_a_plain_unit_or_weapon_says_what_it_does(pack):
    assert {type(entry) for entry in cards(pack) if not describe(entry)} == {Unit, Weapon}
    assert [entry.slug for entry in cards(pack) if entry.unmodelled] == ["canned-fog"]


def test_figures_are_in_range(pack):
    skills = {getattr(unit.attributes, on) for unit in pack.units for _, on in unit.skills if on}
    worn = [*pack.units, *pack.armors, *pack.power_armors]
    assert skills == {4, 5, 6, 7, 8}
    assert {unit.health for unit in pack.units} == {4, 5, 6, 7, 8, 9}
    assert {getattr(entry.armor, name) for entry in worn for name in DAMAGE_TYPES} == {0, 1, 2, 3, 4}
    assert {weapon.damage for weapon in pack.weapons} == {1, 2, 3}


def test_a_unit_can_use_its_own_weapons(pack):
    own = [(unit, card(pack, slug)) for unit in pack.units for slug in unit.weapons]
    assert [unit.slug for unit, weapon in own if not getattr(unit.skills, weapon.skill)] == []
    assert {unit.kind for unit in pack.units if not unit.weapons} == {"person"}


def test_500_caps_hold_a_heroic_leader_in_power_armor_a_dog_and_three_more(pack):
    leader = ["bosun", "shanty-caller", "brass-lobster", "boarding-axe"]
    others = ["ships-dog", *["rope-hand", "gull-gun"] * 3]
    assert 450 < pack.heroic_cost + sum(card(pack, slug).cost for slug in leader + others) <= 500


def test_500_caps_buy_4_to_8_of_any_person_with_a_plain_rifle(pack):
    rifle = card(pack, "gull-gun").cost
    counts = {500 // (unit.cost + rifle) for unit in pack.units if unit.kind == "person" and not unit.unique}
    assert (min(counts), max(counts)) == (4, 8)


def test_the_manual_gives_its_counts(pack):
    counts = re.search(r"It\s+has\s+(\d.+?)\sleader\s+cards", MANUAL, re.S)[1]
    assert [int(count) for count in re.findall(r"\d+", counts)] == [len(getattr(pack, kind)) for kind in KINDS[2:]]


def test_the_manual_names_every_field(pack):
    shapes = {SkirmishPack, Face, Critical, Bonus, Special, *map(type, [*pack.dice, *cards(pack)])}
    assert {name for shape in shapes for name in shape.model_fields if f"`{name}`" not in MANUAL} == set()


def test_the_example_in_the_manual_loads():
    example = check_pack(parse_yaml(re.search(r"```yaml\n(.+?)```", MANUAL, re.S)[1]) | {"dice": DOCUMENT["dice"]})
    scout = Profile(
        Model(card(example, "scout"), leader=card(example, "veteran")), WarbandBonuses(card(example, "rovers"))
    )
    assert scout.skill("rifle") == 6 + 1
    assert scout.weapon_stats(card(example, "carbine")).mode.dice == {"black": 1, "green": 1, "yellow": 0, "blue": 1}
