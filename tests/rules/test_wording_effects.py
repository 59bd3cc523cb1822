import pytest
from django.utils import translation

from rules.wording.effects import describe
from tests.conftest import read_pack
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
        (modifier("endure", once=True), "Keeps 1 HP after a fatal strike, once a battle."),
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
        ({"type": ["ice", "rock", "ghost"]}, "if its type is Ice, Rock or Ghost"),
        ({"not_type": "ice"}, "unless its type is Ice"),
        ({"foe_type": "ice"}, "if the foe’s type is Ice"),
        ({"hp_at_most": 33}, "at 33% HP or less"),
        ({"hp_at_least": 50}, "at 50% HP or more"),
        ({"hp_at_least": 100}, "at full HP"),
        ({"foe_hp_at_most": 0}, "if the foe is KO"),
        ({"foe_hp_at_least": 50}, "if the foe is at 50% HP or more"),
        ({"foe_hp_at_least": 100}, "if the foe is at full HP"),
        ({"status": "none"}, "while free of status"),
        ({"foe_status": ["poison", "burn"]}, "if the foe is poisoned or burned"),
        ({"has_item": False}, "if it holds no item"),
        ({"category": ["physical", "effect"]}, "if the skill’s category is Physical or Effect"),
        ({"type": "ice", "terrain": "fog"}, "if its type is Ice and the terrain is Fog"),
        ({"hp_at_most": 50, "terrain": "fog"}, "at 50% HP or less, if the terrain is Fog"),
    ],
)
def test_each_condition_is_described(only_if, clause):
    assert described(modifier("scale_dealt", 200, only_if=only_if)) == f"Damage dealt ×2 {clause}."


@pytest.mark.parametrize(
    ("effect", "only_if", "sentence"),
    [
        (
            modifier("scale_dealt", 140),
            {"skill_type": "ice", "hp_at_most": 40},
            "Ice attacks deal ×1.4 at 40% HP or less.",
        ),
        (modifier("scale_dealt", 200), {"power_at_most": 60}, "Attacks of power 60 or less deal ×2."),
        (modifier("scale_dealt", 200), {"effectiveness": [2, 0.5]}, "Attacks with ×2 or ×0.5 effectiveness deal ×2."),
        (
            modifier("scale_taken", 50),
            {"category": "special", "tag": "blade"},
            "Takes ×0.5 damage from special attacks tagged blade.",
        ),
        (modifier("endure"), {"category": "physical"}, "Keeps 1 HP after a fatal strike against physical attacks."),
        (modifier("shift_priority", by=1), {"category": "effect"}, "Priority +1 for effect skills."),
        (immune("attacks"), {"skill_type": "ice"}, "Is immune to Ice attacks."),
        (on("use", "cure"), {"skill_type": "ice"}, "After using Ice skills: cures its own status."),
        (
            on("struck", "cure"),
            {"tag": "blade", "hp_at_most": 9},
            "When struck by attacks tagged blade, at 9% HP or less: cures its own status.",
        ),
        (on("before_use", "cancel", chance=25), {"category": "effect"}, "Its effect skills fail (25% chance)."),
    ],
)
def test_conditions_on_the_skill_name_the_skills(effect, only_if, sentence):
    assert described(effect | {"only_if": only_if}) == sentence


def test_a_skills_own_conditions_on_the_skill_stay_conditions():
    skill = hit(modifier("scale_dealt", 133.33, only_if={"effectiveness": 2}))
    assert described_skill(skill) == ["Damage dealt ×1.3333 if the attack’s effectiveness is ×2."]


@pytest.mark.parametrize(
    ("slug", "english", "french"),
    [
        (
            "screen",
            "Gains Screened. Screened (3 turns, whole side) — Takes ×0.5 damage from physical attacks.",
            "Reçoit l’état Screened. Screened (3 tours, pour tout le camp) — Dégâts subis ×0,5 face aux attaques "
            "physiques.",
        ),
        ("halve", "The foe loses 50% of its remaining HP.", "L’adversaire perd 50 % de ses PV restants."),
        ("barrier", "Gains a shield worth 60% of its SpA.", "Reçoit un bouclier valant 60 % de sa stat ATQ SPÉ."),
        ("toss", "Deals exactly 50 damage.", "Inflige exactement 50 dégâts."),
        ("geyser", "Its power falls with its user’s HP.", "Sa puissance baisse avec les PV du lanceur."),
        ("mirror-blow", "Attacks with the foe’s Atk.", "Attaque avec la stat ATQ de l’adversaire."),
    ],
)
def test_the_arsenals_skills_in_both_languages(slug, english, french):
    catalogue = catalogue_of(read_pack("arsenal.yaml"))
    for language, text in (("en", english), ("fr", french)):
        with translation.override(language):
            assert " ".join(describe(catalogue.skills[slug], catalogue)).split() == text.split()


def test_what_befalls_each_hero_has_a_sentence_of_its_own():
    skill = hit(on("use", "hurt", percent=20, of="attack", target="foe"), on("use", "heal", percent=10))
    assert described_skill(skill) == [
        "The foe loses HP equal to 20% of this hero’s Atk.",
        "Regains 10% of its max HP.",
    ]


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
