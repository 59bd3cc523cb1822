import pytest
from django.utils import translation

from rules.engine.entries import Skill
from rules.wording.effects import describe, effect_text
from tests.conftest import read_pack
from tests.rules.arena import arena_pack, catalogue_of, hazard, hit, immune, modifier, on, side, terrain

WORLD = {"terrains": {"fog": terrain()}, "hazards": {"mines": hazard()}}


def described(*effects):
    catalogue = catalogue_of(arena_pack(attacker=side(item=list(effects)), **WORLD))
    return " ".join(describe(catalogue.items["ring"], catalogue))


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
        (modifier("scale_dealt", 133), "Deals ×1.33 damage."),
        (modifier("scale_taken", 5), "Takes ×0.05 damage."),
        (modifier("endure", once=True), "Survives a fatal strike with 1 HP, once a battle."),
        (modifier("restrict", to="one_skill"), "Locked into its first skill until it switches out."),
        (modifier("restrict", to="attacks"), "Cannot use effect skills."),
        (immune("poison"), "Cannot be poisoned."),
        (immune("burn"), "Cannot be burned."),
        (immune("burn_penalty"), "Keeps its full Atk when burned."),
        (immune("hazards"), "Ignores hazards."),
        (immune("terrain"), "Ignores the terrain."),
        (immune("attacks"), "Immune to attacks."),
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
        ("status", {"status": "poison"}, "gets poisoned"),
        ("status", {"status": "poison", "target": "foe"}, "poisons the foe"),
        ("status", {"status": "burn"}, "gets burned"),
        ("status", {"status": "burn", "target": "foe", "chance": 30}, "burns the foe (30% chance)"),
        ("cure", {}, "cures its status"),
        ("cure", {"target": "foe"}, "cures the foe’s status"),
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
        ("turn_end", "End of turn"),
    ],
)
def test_each_moment_is_described(when, moment):
    assert described(on(when, "cure")) == f"{moment}: cures its status."


@pytest.mark.parametrize(
    ("only_if", "clause"),
    [
        ({"type": ["ice", "rock", "ghost"]}, "if it is Ice, Rock or Ghost type"),
        ({"not_type": "ice"}, "unless it is Ice type"),
        ({"foe_type": "ice"}, "against Ice foes"),
        ({"hp_at_most": 33}, "at 33% HP or less"),
        ({"hp_at_least": 50}, "at 50% HP or more"),
        ({"hp_at_least": 100}, "at full HP"),
        ({"foe_hp_at_most": 0}, "if the foe is KO"),
        ({"foe_hp_at_least": 50}, "if the foe is at 50% HP or more"),
        ({"foe_hp_at_least": 100}, "if the foe is at full HP"),
        ({"status": "none"}, "while free of status"),
        ({"foe_status": ["poison", "burn"]}, "if the foe is poisoned or burned"),
        ({"has_item": False}, "if it holds no item"),
        ({"foe_action": ["switched", "done"]}, "if the foe has just come in or has already acted"),
        ({"foe_action": ["switched", "done", "effect"]}, "unless the foe is about to attack"),
        ({"type": "ice", "terrain": "fog"}, "if it is Ice type and in Fog"),
        ({"foe_status": "burn", "has_item": True}, "if it holds an item and if the foe is burned"),
    ],
)
def test_each_condition_is_described(only_if, clause):
    assert described(modifier("scale_dealt", 200, only_if=only_if)) == f"Deals ×2 damage {clause}."


@pytest.mark.parametrize(
    ("effect", "only_if", "sentence"),
    [
        (
            modifier("scale_dealt", 140),
            {"skill_type": "ice", "hp_at_most": 40},
            "Ice attacks deal ×1.4 at 40% HP or less.",
        ),
        (modifier("scale_dealt", 200), {"power_at_most": 60}, "Attacks of power 60 or less deal ×2."),
        (modifier("scale_dealt", 200), {"effectiveness": [2, 0.5]}, "Super-effective or resisted attacks deal ×2."),
        (
            modifier("scale_taken", 50),
            {"category": "special", "tag": "blade"},
            "Takes ×0.5 damage from special blade attacks.",
        ),
        (modifier("endure"), {"category": "physical"}, "Survives a fatal strike with 1 HP (physical attacks only)."),
        (modifier("shift_priority", by=1), {"category": "effect"}, "Effect skills get priority +1."),
        (modifier("shift_priority", by=1), {"category": ["special", "physical"]}, "Attacks get priority +1."),
        (modifier("scale_dealt", 200), {"tag": ["ice", "physical"]}, "“ice” or “physical” attacks deal ×2."),
        (on("use", "drain", percent=5), {}, "After its attacks: regains 5% of the HP that the foe lost."),
        (immune("attacks"), {"skill_type": "ice"}, "Immune to Ice attacks."),
        (on("use", "cure"), {"skill_type": "ice"}, "After its Ice skills: cures its status."),
        (
            on("struck", "cure"),
            {"tag": "blade", "hp_at_most": 9},
            "When struck by blade attacks, at 9% HP or less: cures its status.",
        ),
        (on("before_use", "cancel", chance=25), {"category": "effect"}, "Its effect skills fail (25% chance)."),
    ],
)
def test_conditions_on_the_skill_name_the_skills(effect, only_if, sentence):
    assert described(effect | {"only_if": only_if}) == sentence


def test_a_skills_own_conditions_on_the_skill_stay_conditions():
    skill = hit(modifier("scale_dealt", 133.33, only_if={"effectiveness": 2}))
    assert described_skill(skill) == ["Deals ×1.3333 damage if the attack is super effective."]


@pytest.mark.parametrize(
    ("slug", "english", "french"),
    [
        (
            "screen",
            "Gains Screened. Screened (3 turns, whole side) — Takes ×0.5 damage from physical attacks.",
            "Reçoit l’état Screened. Screened (3 tours, tout le camp) — Dégâts subis ×0,5 face aux attaques physiques.",
        ),
        ("halve", "The foe loses 50% of its remaining HP.", "L’adversaire perd 50 % de ses PV restants."),
        ("barrier", "Gains a shield worth 60% of its SpA.", "Reçoit un bouclier de 60 % de son ATQ SPÉ."),
        ("toss", "Deals exactly 50 damage.", "Inflige exactement 50 dégâts."),
        (
            "geyser",
            "Power scales with its user’s remaining HP.",
            "Puissance proportionnelle aux PV restants du lanceur.",
        ),
        ("mirror-blow", "Attacks with the foe’s Atk.", "Attaque avec l’ATQ adverse."),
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


@pytest.mark.parametrize(
    ("effects", "text"),
    [
        (
            [on("enter", "stage", stat=stat, by=-1, target="foe") for stat in ("attack", "speed")],
            "On entry: the foe’s Atk −1 and Spe −1.",
        ),
        (
            [on("enter", "hurt", amount=5), on("enter", "status", status="burn", chance=50)],
            "On entry: loses 5 HP; gets burned (50% chance).",
        ),
        (
            [
                on("use", "drain", percent=5, only_if={"skill_type": "ice"}),
                on("use", "cure", only_if={"skill_type": "ice"}),
            ],
            "After its Ice skills: regains 5% of the HP that the foe lost and cures its status.",
        ),
        ([on("hp_lost", "cure", only_if={"hp_at_most": 40})], "On dropping to 40% HP or less: cures its status."),
    ],
)
def test_a_moment_and_a_subject_are_said_once(effects, text):
    assert described(*effects) == text


def test_a_condition_on_the_user_does_not_follow_words_about_the_foe():
    skill = hit(on("use", "hurt", amount=20, target="foe", only_if={"hp_at_most": 50}))
    assert described_skill(skill) == ["At 50% HP or less: the foe loses 20 HP."]


def test_a_terrain_speaks_of_each_hero():
    fog = terrain(on("turn_end", "hurt", percent=7, only_if={"not_type": "ice"}))
    catalogue = catalogue_of(arena_pack(terrains={"fog": fog}))
    assert describe(catalogue.terrains["fog"], catalogue) == [
        "End of turn: each hero loses 7% of its max HP unless it is Ice type."
    ]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("pack", ["oddities.yaml", "rarities.yaml"])
def test_no_condition_is_dropped(pack, language):
    catalogue = catalogue_of(read_pack(pack))
    passives = [hero.passive for hero in catalogue.heroes.values()]
    with translation.override(language):
        for entry in (*passives, *catalogue.items.values(), *catalogue.skills.values()):
            for effect in (each for each in entry.effects if each.only_if):
                keys = effect.only_if.model_fields_set
                if keys & {"power_at_most", "effectiveness"}:  # either already says that the skill is an attack
                    keys = keys - {"category"}
                lesser = [effect.only_if.model_copy(update={key: None}) for key in keys]
                effects = [effect, *(effect.model_copy(update={"only_if": only_if}) for only_if in lesser)]
                texts = [effect_text(each, catalogue, isinstance(entry, Skill)) for each in effects]
                assert len(set(texts)) == len(texts), texts


def test_a_skill_gives_its_strikes_and_stats_and_needs_no_moment():
    skill = hit(on("use", "cure"), strikes=[2, 5, 3], attack_stat="defense", defense_stat="speed")
    assert described_skill(skill) == [
        "Strikes 2, 3 or 5 times.",
        "Attacks with its Def.",
        "Targets the foe’s Spe.",
        "Cures its status.",
    ]
    assert described_skill(hit(strikes=[2])) == ["Strikes twice."]
    assert described_skill(hit(strikes=[3, 2, 3, 4])) == ["Strikes 2 to 4 times (25% / 50% / 25%)."]
    assert described_skill(hit()) == []


def test_an_unmodelled_entry_gives_its_own_description_and_says_so():
    skill = hit(unmodelled=True, description="Swaps the items.")
    assert described_skill(skill) == ["Swaps the items.", "Not fully modelled."]


def test_a_restricted_item_names_its_holders():
    item = {"slug": "ring", "name": "Ring", "only_for": {"types": ["ice"], "heroes": ["ann"]}}
    catalogue = catalogue_of(arena_pack(items=[item]))
    assert describe(catalogue.items["ring"], catalogue) == ["Only for Ice heroes, and for Ann."]
