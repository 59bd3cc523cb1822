"""Final profiles, as the API and the cards give them."""

import pytest

from skirmish.engine.table import Table
from skirmish.warbands.attack_fields import attack_fields, target_fields
from skirmish.warbands.profiles import unit_profile
from tests.skirmish.calculator.asking import answer_to
from tests.skirmish.warbands.bands import CHIEF, CREW, DOG, lineup

pytestmark = pytest.mark.django_db


def profiles(*units):
    warband = lineup(*units).warband
    return [unit_profile(warband, index) for index in range(len(units))]


def test_each_change_has_its_source():
    (chief,) = profiles(CHIEF | {"armor": "hull-plate", "suit_mod": "barnacle-crust"})
    final = chief.profile
    assert (final.health, final.luck, final.attributes["strength"], final.attributes["agility"]) == (7, 3, 9, 3)
    assert (final.protection.armor.physical, final.power_armor.intact.strong_armor.physical) == (3, 1)
    assert {change.kind for change in final.changes} == {
        "leader",
        "armor",
        "power_armor",
        "suit_mod",
        "faction",
        "heroic",
    }
    assert "The Haulers: +1 Strength" in [change.text for change in final.changes]
    assert (chief.degraded.attributes["strength"], final.weapons[0].bands[0].dice) == (7, {"black": 3, "blue": 1})


def test_an_aura_has_its_reach_and_a_dog_two_profiles():
    chief, dog, crew = profiles(CHIEF, DOG, CREW)
    assert (chief.aura_reach, len(chief.aura), crew.aura_reach, dog.faction) == ("red", 2, None, "haulers")
    (beside,) = dog.in_auras
    assert [(p.heroic, p.health, p.luck) for p in (dog.profile, beside.profile)] == [(False, 5, 0), (True, 6, 3)]
    assert (beside.name, beside.reach) == ("Bosun", "red")


def test_an_allied_unit_gives_its_aura_to_its_own_faction_only():
    _chief, _light, comber, crew = profiles(CHIEF, {"unit": "false-light"}, {"unit": "beachcomber"}, CREW)
    assert [[aura.unit for aura in unit.in_auras] for unit in (comber, crew)] == [[1], [0]]


def test_moves_are_given_under_each_condition_that_the_model_can_have():
    (free,), (_chief, hauled) = profiles({"unit": "sand-lurcher"}), profiles(CHIEF, {"unit": "sand-lurcher"})
    assert [(row.conditions, row.move) for row in free.hindered] == [
        (["slow"], "red"),
        (["injured_leg"], "red"),
        (["frozen"], "red"),
        (["slow", "frozen"], "yellow"),
    ]
    assert [row.conditions for row in hauled.hindered] == [["injured_leg"], ["frozen"]]


@pytest.mark.parametrize("leader", [{"leader": "keeper-of-the-timetable"}, {}])
def test_the_calculator_starts_from_the_same_figures(leader):
    guard = {"unit": "mail-guard", "weapons": [{"card": "pursers-revolver", "mod": "double-charge"}, "boathook"]}
    units = ({"unit": "postmistress", "weapons": ["gull-gun"]} | leader, guard, DOG, {"unit": "watch-buoy"})
    table = Table(lineup(*units).warband)
    for who, unit in enumerate(profiles(*units)):
        for place, weapon in enumerate(unit.profile.weapons):
            shot = answer_to(attack_fields(table, who, place) | target_fields(table, who) | {"actions": 1})["shot"]
            dice = {colour: count for colour, count in shot["dice"].items() if count}
            assert (shot["skill"], shot["damage"], dice) == (weapon.skill, weapon.damage, weapon.bands[0].dice)
