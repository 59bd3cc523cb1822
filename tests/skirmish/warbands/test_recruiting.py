"""Each rule of recruiting, on `frontier`."""

import pytest
from django.utils import translation

from core.wording.faults import fault_message
from packs.repository import PackRepository
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.warbands.lineup import check_warband
from skirmish.warbands.schemas import WarbandRequest
from skirmish.warbands.store import WarbandSnapshot
from tests.skirmish.warbands.bands import CHIEF, CREW, DOG, HAULERS, lineup

pytestmark = pytest.mark.django_db

DIVER = {"unit": "dry-diver", "weapons": ["gull-gun"]}
BUOY = {"unit": "watch-buoy"}


def errors(*units, budget=9999):
    return [(fault.code, fault.dotted_path) for fault in lineup(*units, budget=budget).faults.errors]


def warnings(*units):
    return [(fault.code, fault.dotted_path) for fault in lineup(*units).faults.warnings]


def faction(*units):
    found = lineup(*units).warband.faction
    return found and found.slug


def test_each_model_pays_for_its_own_cards():
    crew = CREW | {"armor": "cork-jacket", "armor_mod": "rope-fenders", "items": ["sand-bucket", "sand-bucket"]}
    crew["weapons"] = [{"card": "gull-gun", "mod": "sextant-sight"}]
    warband = lineup(CHIEF | {"suit_mod": "barnacle-crust"}, DOG, crew).warband
    costs = [85 + 40 + 25 + 80 + 24 + 16, 50, 3 * (50 + 12 + 10 + 2 * 3 + 14 + 8)]
    assert ([warband.cost_of(squad) for squad in warband.squads], warband.cost) == (costs, sum(costs))


def test_a_units_own_weapon_is_free_once_and_can_take_a_mod():
    sighted = {"card": "rivet-repeater", "mod": "sextant-sight"}
    lists = ([], ["rivet-repeater"], [sighted], ["rivet-repeater", sighted])
    bands = [lineup(BUOY | {"weapons": weapons}) for weapons in lists]
    assert [(band.warband.cost, len(band.units[0].weapons)) for band in bands] == [(60, 1), (60, 1), (68, 1), (96, 2)]
    assert [WarbandSnapshot.of(band).on(band.catalogue) for band in bands] == bands


def test_the_budget_may_be_met_but_not_passed():
    assert (errors(*HAULERS, budget=488), warnings(*HAULERS)) == ([], [])
    (fault,) = lineup(*HAULERS, budget=487).faults.errors
    assert (fault.code, fault.dotted_path) == ("over_budget", "budget")
    assert fault_message(fault) == "This warband costs 488 caps, 1 more than its budget of 487."


def test_a_unit_has_no_more_models_than_its_card_allows():
    assert (errors(CREW | {"models": 4}), errors(CREW | {"models": 5})) == ([], [("unit_size", "units.0.models")])


@pytest.mark.parametrize("role", [{"leader": "old-salt"}, {"heroic": True}, {"power_armor": "sponge-diver"}])
def test_a_leader_a_hero_and_a_power_armors_wearer_are_single_models(role):
    (name,) = role
    assert errors(CREW | role | {"models": 1}) == []
    assert errors(CREW | role | {"models": 2}) == [(f"{name}_single", f"units.0.{name}")]


def test_a_warband_has_one_leader_at_most():
    assert errors(CHIEF, DOG, DIVER | {"leader": "old-salt"}) == [("leader_twice", "units.2.leader")]
    assert (errors(CREW), warnings(CREW), warnings()) == ([], [("no_leader", "units")], [])


def test_a_neutral_leader_is_warned_of_if_it_costs_a_unit_its_faction_rule():
    leader = DIVER | {"leader": "old-salt"}
    assert (warnings(CREW, leader), warnings(leader, DOG)) == ([("neutral_leader", "units.1.leader")], [])


@pytest.mark.parametrize(
    ("unit", "card", "is_allowed"),
    [
        ("bosun", "shanty-caller", True),
        ("bosun", "old-salt", True),
        ("bosun", "cool-head", False),
        ("dry-diver", "old-salt", True),
        ("dry-diver", "cool-head", False),
    ],
)
def test_a_factions_leader_card_goes_to_that_faction_only(unit, card, is_allowed):
    assert errors({"unit": unit, "leader": card}) == [("leader_faction", "units.0.leader")] * (not is_allowed)


def test_the_warbands_faction_is_its_leaders():
    leaders = ({"unit": "postmistress", "leader": "old-salt"}, DIVER | {"leader": "old-salt"}, DIVER)
    assert [faction(CREW, leader) for leader in leaders] == ["last-post", None, None]


def test_neutrals_and_dogs_join_the_faction_and_others_are_allies():
    stranger = {"unit": "beachcomber", "weapons": ["boathook"]}
    units = (CHIEF, DOG, DIVER, BUOY, stranger)
    assert (errors(*units), warnings(*units)) == ([], [("other_faction", "units.4.unit")])
    warband = lineup(*units).warband
    assert [any(c.kind == "faction" for c in warband.profile(n).changes) for n in range(5)] == [True] * 3 + [False] * 2


def test_a_unique_unit_is_fielded_once():
    mother = {"unit": "mother-capstan"}
    assert errors(mother, {"unit": "widow-shoal"}, mother) == [("unique_unit", "units.2.unit")]


def test_a_unique_weapon_is_carried_once_by_a_single_model():
    clapper = {"weapons": ["gull-gun", "the-clapper"]}
    assert errors(DIVER | clapper, DIVER | {"weapons": ["return-to-sender"]}) == []
    assert errors(DIVER | clapper, CHIEF | clapper) == [("unique_weapon", "units.1.weapons.1")]
    assert errors(DIVER | {"weapons": ["the-clapper"] * 2}) == [("unique_weapon", "units.0.weapons.1")]
    assert errors(CREW | clapper) == [("unique_weapon_single", "units.0.weapons.1")]


@pytest.mark.parametrize(("unit", "kind"), [(DOG, "dog"), (BUOY, "turret")])
def test_a_dog_or_a_turret_neither_leads_nor_buys_heroism_nor_wears_a_suit(unit, kind):
    found = errors(unit | {"leader": "old-salt", "heroic": True, "power_armor": "sponge-diver"})
    assert [code for code, _path in found] == [f"leader_{kind}", f"heroic_{kind}", "power_armor_kind"]


@pytest.mark.parametrize(
    ("gear", "fault"),
    [
        ({"weapons": [{"card": "gull-gun", "mod": "sextant-sight"}]}, None),
        ({"weapons": [{"card": "boathook", "mod": "sextant-sight"}]}, ("mod_fit", "weapons.0.mod")),
        ({"armor": "oilskins", "armor_mod": "rope-fenders"}, None),
        ({"armor": "oilskins", "armor_mod": "barnacle-crust"}, ("mod_fit", "armor_mod")),
        ({"armor_mod": "rope-fenders"}, ("armor_mod_alone", "armor_mod")),
        ({"power_armor": "sponge-diver", "suit_mod": "sounding-leads"}, None),
        ({"power_armor": "sponge-diver", "suit_mod": "rope-fenders"}, ("mod_fit", "suit_mod")),
        ({"armor": "oilskins", "suit_mod": "sounding-leads"}, ("suit_mod_alone", "suit_mod")),
        ({"weapons": ["jaws"]}, ("natural_weapon", "weapons.0")),
    ],
)
def test_gear_goes_where_it_fits(gear, fault):
    assert errors(DIVER | gear) == ([(fault[0], f"units.0.{fault[1]}")] if fault else [])


def test_what_is_allowed_but_seldom_meant_is_a_warning():
    odd = CREW | {"weapons": ["horned-mine", "whaling-cannon"], "items": ["canned-fog"] * 2}
    assert warnings(CHIEF, odd, {"unit": "dowser"}) == [
        ("no_skill_for", "units.1.weapons.1"),
        ("unmodelled_card", "units.1"),
        ("unarmed", "units.2.weapons"),
    ]


def test_a_fault_names_its_unit_and_keeps_its_place_after_an_unknown_name():
    second = DIVER | {"nickname": "100%", "weapons": ["pike", "the-clapper"]}
    given = WarbandRequest.model_validate({"units": [{"unit": "bosn"}, CHIEF | {"weapons": ["the-clapper"]}, second]})
    found = check_warband(given, PackRepository().require(SkirmishCatalogue, "frontier")).errors
    assert [fault.dotted_path for fault in found] == ["units.0.unit", "units.2.weapons.0", "units.2.weapons.1"]
    assert found[0].suggestions[0] == "bosun"
    with translation.override("en"):
        assert fault_message(found[2]) == "Unit 3, 100%: The Clapper is unique, and unit 2 already carries it."
