"""What cards add to a model. The figures are those of `frontier`."""

import pytest

from packs.repository import PackRepository
from skirmish.calculator.resolve import resolve
from skirmish.calculator.schemas import AttackRequest
from skirmish.engine.profile import shortened_move
from tests.skirmish.calculator.asking import answer_to

pytestmark = pytest.mark.django_db


def resolved(model, weapon="gull-gun", **figures):
    request = {"attacker": {"skill": 5} | model, "weapon": weapon, "target": model | figures}
    return resolve(AttackRequest.model_validate(request), PackRepository())


def profile(unit, *allies, **cards):
    return resolved({"unit": unit, "allies": list(allies), **cards}).targets[0]


def attack_mode(unit, weapon, *allies, **cards):
    found = resolved({"unit": unit, "allies": list(allies), **cards}, weapon).attack.weapon.mode
    return found.damage, {colour: dice for colour, dice in found.dice.items() if dice}


def near(unit, **cards):
    return {"unit": unit, "in_aura": True, **cards}


def ratings(protection):
    """Physical, energy and radiation; then the same for strong armor."""
    return [[each.physical, each.energy, each.radiation] for each in (protection.armor, protection.strong_armor)]


TIMETABLE = {"unit": "postmistress", "leader": "keeper-of-the-timetable"}  # +1 Agility to all, an action point to her


def test_a_faction_rule_reaches_its_units_and_their_skills():
    model = profile("rope-hand")  # Strength 5, +1
    assert (model.attribute("strength"), model.skill("melee"), model.skill("heavy")) == (6, 6, None)
    assert model.immune == {"slow"}


def test_a_leader_card_has_bonuses_for_its_bearer_and_for_its_faction():
    leader, follower = profile(**TIMETABLE), profile("mail-guard", TIMETABLE)
    assert [(each.attribute("agility"), each.action_points) for each in (leader, follower)] == [(6 + 1, 1), (5 + 1, 0)]


def test_a_neutral_unit_joins_the_leaders_faction():
    assert attack_mode("salt-raker", "pursers-revolver") == (2, {"green": 1})
    assert attack_mode("salt-raker", "pursers-revolver", TIMETABLE) == (2, {"green": 2})
    assert profile("salt-raker", TIMETABLE).attribute("agility") == 4 + 1


def test_a_unit_of_another_faction_gets_neither_factions_rule_nor_the_leaders_bonus():
    assert profile("rope-hand", TIMETABLE).changes == []


def test_a_neutral_leader_takes_its_cards_faction():
    assert profile("salt-raker", {"unit": "dowser", "leader": "shanty-caller"}).attribute("strength") == 4 + 1


def test_a_stated_faction_comes_first():
    assert profile("salt-raker", TIMETABLE, faction="icehouse").immune == {"frozen"}


def test_a_turret_is_no_unit_of_the_faction_and_like_a_robot_is_immune_to_poison_and_radiation():
    assert profile("watch-buoy", faction="icehouse").immune == {"poisoned", "radiation"}
    assert profile("deck-swabber", faction="icehouse").immune == {"poisoned", "radiation", "frozen"}


@pytest.mark.parametrize(
    ("unit", "allies", "green"),
    [
        ("beachcomber", [{"unit": "false-light"}], 1),
        ("beachcomber", [near("false-light")], 2),
        ("beachcomber", [near("false-light"), near("false-light")], 2),
        ("false-light", [], 2),
        ("false-light", [near("false-light")], 2),
        ("rope-hand", [near("false-light")], 1),
    ],
    ids=["outside", "inside", "two copies", "its bearer", "its bearer beside a copy", "another faction"],
)
def test_an_aura(unit, allies, green):
    assert attack_mode(unit, "gull-gun", *allies) == (2, {"green": green})  # the gun has one, and the aura adds one


def test_a_bonus_goes_to_its_own_class_of_weapon():
    cards = {"leader": "first-to-the-wreck"}  # +1 damage in melee, as the faction's blue die is
    assert attack_mode("widow-shoal", "boathook", **cards) == (3, {"blue": 2})
    assert attack_mode("widow-shoal", "gull-gun", **cards) == (2, {"green": 1})


def test_bonus_dice_stop_at_four_of_a_colour():
    weapon = {"card": "gull-gun", "dice": {"green": 3}, "mod": "sextant-sight"}
    assert attack_mode("false-light", weapon) == (2, {"green": 4})


def test_a_mine_gets_no_bonus_from_its_layer():
    assert attack_mode("beachcomber", "powder-float") == (2, {"black": 1, "blue": 1})
    assert attack_mode("beachcomber", "horned-mine") == (3, {"black": 1, "blue": 1})  # as printed


def test_heroic_gives_health_luck_and_criticals():
    found = [profile("bosun", heroic=heroic) for heroic in (False, True)]
    assert [(each.health, each.luck, each.criticals, each.renews_luck) for each in found] == [
        (6, 0, False, False),
        (7, 3, True, False),
    ]


@pytest.mark.parametrize(
    "ally",
    [near("postmistress"), {"unit": "postmistress", "heroic": True}, near("mail-guard", heroic=True)],
    ids=["not heroic", "too far", "no handler"],
)
def test_a_dog_has_no_luck_or_criticals_without_a_heroic_handler(ally):
    dog = profile("ships-dog", ally, heroic=True, items=["mermaid-medal"])
    assert (dog.health, dog.luck, dog.criticals, dog.renews_luck) == (5, 0, False, False)


def test_a_dog_is_heroic_with_its_best_handlers_luck_each_round():
    handlers = [near("bosun", heroic=True), near("postmistress", heroic=True)]  # luck 3 and 4
    attack = resolved({"unit": "ships-dog", "allies": handlers, "luck": 1}, "jaws").attack
    assert (attack.target.health, attack.attacker.criticals) == (6, True)
    assert [(side.luck, side.renewed_luck) for side in (attack.attacker, attack.target)] == [(1, 4), (1, 4)]


def test_a_dog_is_of_the_leaders_faction():
    assert profile("ships-dog", TIMETABLE).attribute("agility") == 6 + 1


def test_worn_armor_gives_the_better_of_each_figure_and_its_effects():
    # Its own 1, 1, 2 and the plate's 3+1, 2, 1, which costs a point of Agility.
    model = profile("dry-diver", wears="hull-plate")
    assert (ratings(model.protection), model.attribute("agility")) == ([[3, 2, 2], [1, 0, 0]], 5 - 1)


def test_an_armor_mod_adds_to_the_wearer_and_a_suit_mod_to_the_suit():
    # The jacket's 2 has +1 from its fenders, and the faction adds 1 against energy. Neither reaches the suit.
    cards = {"wears": "cork-jacket", "armor_mod": "rope-fenders", "faction": "icehouse"}
    model = profile("dry-diver", power_armor="brass-lobster", suit_mod="barnacle-crust", **cards)
    assert ratings(model.protection) == [[3, 2, 2], [0, 0, 0]]
    # Strong armor never adds up: the crust's 1 leaves the intact suit's 1 as it is, and serves the degraded one.
    assert ratings(model.suit.intact) == [[3, 3, 3], [1, 1, 0]]
    assert ratings(model.suit.degraded) == [[3, 2, 2], [1, 0, 0]]


@pytest.mark.parametrize(("taken", "strength", "action_points"), [(5, 6 + 2, 1), (6, 6 + 1, 0)])
def test_a_degraded_suit_keeps_only_some_bonuses(taken, strength, action_points):
    model = profile("dry-diver", power_armor="thousand-fathoms", suit_damage=taken)
    assert (model.attribute("strength"), model.action_points, model.immune) == (strength, action_points, {"falls"})


def test_a_weapon_mod_reaches_both_profiles():
    stats = resolved({"unit": "dry-diver"}, {"card": "boarding-axe", "mod": "jellyfish-glaze"}).attack.weapon
    assert [(each.dice["blue"], [s.condition for s in each.specials]) for each in (stats.mode, stats.critical)] == [
        (2, ["injured_arm", "poisoned"]),
        (1, ["poisoned"]),
    ]


def test_a_second_copy_of_an_item_adds_nothing():
    model = profile("dowser", items=["spyglass", "spyglass", "mermaid-medal"])
    assert (model.skill("rifle"), model.luck) == (6 + 1, 1)


def test_a_typed_figure_replaces_the_printed_one_and_bonuses_still_add():
    model = resolved({"unit": "ice-porter", "heroic": True}, health=9, armor={"physical": 4}).targets[0]
    assert (model.health, ratings(model.protection)[0]) == (10, [4, 1, 0])


def test_the_answer_names_the_source_of_each_change():
    attacker = {"unit": "beachcomber", "items": ["spyglass"], "allies": [near("false-light")]}
    answer = answer_to({"attacker": attacker, "weapon": "gull-gun", "target": {"unit": "deck-swabber"}})
    assert [(row["model"], row["kind"], row["source"]) for row in answer["changes"]] == [
        ("attacker", "item", "spyglass"),
        ("attacker", "aura", "false-light"),
        ("target", "kind", "deck-swabber"),
        ("target", "kind", "deck-swabber"),
    ]


@pytest.mark.parametrize(
    ("ruler", "conditions", "left"),
    [
        ("green", {"stunned", "injured_arm"}, "green"),
        ("green", {"slow"}, "red"),
        ("green", {"injured_leg"}, "red"),
        ("green", {"frozen"}, "red"),
        ("green", {"slow", "injured_leg"}, "red"),  # an injured leg is the slow condition
        ("green", {"slow", "frozen"}, "yellow"),
        ("yellow", {"slow", "frozen"}, "orange"),
        ("orange", {"slow"}, "orange"),
    ],
)
def test_conditions_shorten_a_move(ruler, conditions, left):
    assert shortened_move(ruler, frozenset(conditions), ()) == left


def test_an_injured_leg_does_not_slow_what_cannot_be_slowed():
    assert shortened_move("green", frozenset({"injured_leg", "frozen"}), {"slow"}) == "red"
