import pytest
from django.utils import translation

from rules.wording.effects import describe
from tests.rules.arena import arena_pack, catalogue_of, hazard, hit, immune, modifier, on, side, terrain

WORLD = {"terrains": {"fog": terrain()}, "hazards": {"mines": hazard()}}


def described(effect):
    catalogue = catalogue_of(arena_pack(attacker=side(item=[effect]), **WORLD))
    (sentence,) = describe(catalogue.items["ring"], catalogue)
    return sentence


def described_skill(skill):
    catalogue = catalogue_of(arena_pack(skill))
    return describe(catalogue.skills["hit"], catalogue)


@pytest.fixture(autouse=True)
def in_english():
    with translation.override("en"):
        yield


@pytest.mark.parametrize(
    ("effect", "sentence"),
    [
        (modifier("scale_stat", 150, stat="sp_defense"), "SpD ×1.5."),
        (modifier("scale_dealt", 133), "Damage dealt ×1.33."),
        (modifier("scale_taken", 5), "Damage taken ×0.05."),
        (modifier("endure", once=True), "Survives a fatal strike with 1 HP, once a battle."),
        (modifier("restrict", to="one_skill"), "Keeps to the first skill that it uses after entering."),
        (modifier("restrict", to="attacks"), "Cannot use effect skills."),
        (immune("poison"), "Cannot be poisoned."),
        (immune("burn"), "Cannot be burned."),
        (immune("burn_penalty"), "Keeps its Atk under burn."),
        (immune("hazards"), "Ignores hazards."),
        (immune("terrain"), "Ignores the terrain."),
        (immune("attacks"), "Is immune to attacks."),
        (immune("stage_drops"), "Ignores stat drops from the foe."),
        (immune("indirect"), "Takes no indirect damage."),
    ],
)
def test_each_modifier_is_described(effect, sentence):
    assert described(effect) == sentence


@pytest.mark.parametrize(
    ("do", "fields", "action"),
    [
        ("hurt", {"percent": 10}, "loses 10% of its max HP"),
        ("hurt", {"amount": 40, "target": "foe"}, "the foe loses 40 HP"),
        ("heal", {"amount": 0}, "regains 0 HP"),
        ("heal", {"percent": 25, "target": "foe"}, "the foe regains 25% of its max HP"),
        ("stage", {"stat": "attack", "by": 2}, "Atk +2"),
        ("stage", {"stat": "speed", "by": -1, "target": "foe"}, "the foe’s Spe −1"),
        ("status", {"status": "poison"}, "is poisoned"),
        ("status", {"status": "poison", "target": "foe"}, "poisons the foe"),
        ("status", {"status": "burn"}, "is burned"),
        ("status", {"status": "burn", "target": "foe", "chance": 30}, "burns the foe (30% chance)"),
        ("cure", {}, "cures its own status"),
        ("cure", {"target": "foe"}, "cures the foe’s status"),
        ("drain", {"percent": 50}, "regains 50% of the HP that the foe lost"),
        ("recoil", {"percent": 33}, "loses 33% of the HP that the foe lost"),
        ("terrain", {"terrain": "fog"}, "starts Fog"),
        ("hazard", {"hazard": "mines"}, "lays Mines on the foe’s side"),
        ("clear_hazards", {}, "clears the hazards on its side"),
    ],
)
def test_each_action_is_described(do, fields, action):
    assert described(on("use", do, **fields)) == f"After using a skill: {action}."


@pytest.mark.parametrize(
    ("when", "moment"),
    [
        ("enter", "On entry"),
        ("struck", "When struck"),
        ("hp_lost", "On losing HP"),
        ("turn_end", "At the end of the turn"),
    ],
)
def test_each_moment_is_described(when, moment):
    assert described(on(when, "cure")) == f"{moment}: cures its own status."


@pytest.mark.parametrize(
    ("only_if", "clause"),
    [
        ({"type": ["ice", "rock", "ghost"]}, "its type is Ice, Rock or Ghost"),
        ({"not_type": "ice"}, "its type is other than Ice"),
        ({"foe_type": "ice"}, "the foe’s type is Ice"),
        ({"hp_at_most": 33}, "its HP is at most 33%"),
        ({"hp_at_least": 50}, "its HP is at least 50%"),
        ({"hp_at_least": 100}, "its HP is full"),
        ({"foe_hp_at_most": 0}, "the foe’s HP is at most 0%"),
        ({"foe_hp_at_least": 50}, "the foe’s HP is at least 50%"),
        ({"foe_hp_at_least": 100}, "the foe’s HP is full"),
        ({"status": "none"}, "it is free of status"),
        ({"foe_status": ["poison", "burn"]}, "the foe is poisoned or burned"),
        ({"terrain": "fog"}, "the terrain is Fog"),
        ({"skill_type": "steel"}, "the skill’s type is Steel"),
        ({"category": "special"}, "the skill’s category is Special"),
        ({"tag": "blade"}, "the skill is tagged blade"),
        ({"power_at_most": 60}, "the attack’s power is at most 60"),
        ({"effectiveness": [2, 0.5]}, "the attack’s effectiveness is ×2 or ×0.5"),
        ({"type": "ice", "terrain": "fog"}, "its type is Ice and the terrain is Fog"),
    ],
)
def test_each_condition_is_described(only_if, clause):
    assert described(modifier("scale_dealt", 200, only_if=only_if)) == f"Damage dealt ×2 if {clause}."


def test_a_skill_gives_its_strikes_and_stats_and_needs_no_moment():
    skill = hit(on("use", "cure"), strikes=[2, 5, 3], attack_stat="defense", defense_stat="speed")
    assert described_skill(skill) == [
        "Strikes 2, 3 or 5 times.",
        "Attacks with its user’s Def.",
        "Meets the foe’s Spe.",
        "Cures its own status.",
    ]
    assert described_skill(hit(strikes=[2])) == ["Strikes 2 times."]
    assert described_skill(hit()) == []


def test_an_unmodelled_entry_gives_its_own_description_and_says_so():
    skill = hit(unmodelled=True, description="Swaps the items.")
    assert described_skill(skill) == ["Swaps the items.", "Not fully modelled."]


def test_a_restricted_item_names_its_holders():
    item = {"slug": "ring", "name": "Ring", "only_for": {"types": ["ice"], "heroes": ["ann"]}}
    catalogue = catalogue_of(arena_pack(items=[item]))
    assert describe(catalogue.items["ring"], catalogue) == ["Only for Ice or Ann."]
