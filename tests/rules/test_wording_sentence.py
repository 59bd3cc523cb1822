from fractions import Fraction

import pytest

from core.wording.numbers import chance_percent
from tests.rules.arena import effect_skill, fight, hazard, hit, immune, modifier, on, side, terrain

PLAIN = "Ann, Hit vs Bob: 50 (25%), KO in 4 hits"
MINES = {"mines": hazard(on("enter", "hurt", percent=25))}
SHIELD = modifier("scale_taken", 50, once=True)


def text(*args, **kwargs):
    return fight(*args, **kwargs)["text"]


def test_a_bare_fight_names_the_heroes_the_skill_the_damage_and_the_hits():
    assert text() == PLAIN


def test_it_names_the_stages_points_and_traits_of_the_stats_in_use():
    attacker = side(points={"attack": 30, "speed": 30}, trait="fierce", stages={"attack": 1})
    defender = side(points={"hp": 20, "defense": 4, "sp_defense": 30}, trait="hardy", stages={"defense": -2})
    # Atk 143 → 214 against Def 104 → 52, of 242 HP.
    assert text(None, attacker, defender) == (
        "30 Atk Fierce Ann (Atk +1), Hit vs 20 HP / 4 Def Hardy Bob (Def −2): 207 (85.5%), KO in 2 hits"
    )


@pytest.mark.parametrize(
    ("scenario", "expected"),
    [
        ({"attacker": side(item=[modifier("scale_dealt", 200)])}, "Ann @ Ring, Hit vs Bob: 100 (50%), KO in 2 hits"),
        ({"attacker": side(modifier("scale_dealt", 200))}, "Ann (Gift), Hit vs Bob: 100 (50%), KO in 2 hits"),
        ({"attacker": side(status="burn")}, "Ann (burn), Hit vs Bob: 25 (12.5%), KO in 8 hits"),
        (
            {"attacker": side(modifier("scale_dealt", 200, only_if={"hp_at_most": 50}), hp=80)},
            "Ann (Gift, 80/200 HP), Hit vs Bob: 100 (50%), KO in 2 hits",
        ),
        (
            {"attacker": side(on("enter", "stage", stat="attack", by=2), entering=True)},
            "Ann (Gift, entering), Hit vs Bob: 100 (50%), KO in 2 hits",
        ),
        ({"defender": side(hp=60)}, "Ann, Hit vs Bob (60/200 HP): 50 (25%), KO in 2 hits"),
        ({"defender": side(item=[modifier("endure", once=True)])}, "Ann, Hit vs Bob @ Charm: 50 (25%), KO in 5 hits"),
        ({"defender": side(SHIELD, spent=["passive"])}, "Ann, Hit vs Bob (Knack spent): 50 (25%), KO in 4 hits"),
        ({"defender": side(status="poison")}, "Ann, Hit vs Bob: 50 (25%), KO in 3 hits, after poison"),
        (
            {"skill": hit(on("use", "status", status="poison", target="foe"))},
            "Ann, Hit vs Bob: 50 (25%), KO in 3 hits, after poison",
        ),
        (
            {"defender": side(hazards={"mines": 2}, exhausted=True), "hazards": MINES},
            "Ann, Hit vs Bob: 50 (25%), KO in 1 hit, after Mines ×2 and having no uses left",
        ),
        (
            {
                "field": {"terrain": "fog", "terrain_turns": 2},
                "terrains": {"fog": terrain(modifier("scale_taken", 50))},
            },
            "Ann, Hit vs Bob in Fog (2 turns left): 25 (12.5%), KO in 5 hits",
        ),
        (
            {"adjust": {"stab": True, "effectiveness": 2, "multipliers": [130]}},
            "Ann, Hit (STAB, effectiveness ×2, ×1.3) vs Bob: 195 (97.5%), KO in 2 hits",
        ),
    ],
)
def test_it_names_what_changed_the_result(scenario, expected):
    assert text(**scenario) == expected


@pytest.mark.parametrize(
    "scenario",
    [
        {"attacker": side(points={"hp": 30, "sp_attack": 30}, trait="stout", stages={"speed": 2})},
        {"attacker": side(hp=120, status="poison", entering=True)},
        {"attacker": side(item=[modifier("scale_dealt", 200, only_if={"category": "special"})])},
        {"attacker": side(modifier("scale_dealt", 101))},
        {"attacker": side(hazards={"mines": 1}), "hazards": MINES},
        {"defender": side(on("struck", "hurt", amount=1, target="foe"))},
        {"defender": side(status="burn")},
        {"defender": side(item=[immune("hazards")], hazards={"mines": 1}), "hazards": MINES},
        {"field": {"terrain": "fog"}, "terrains": {"fog": terrain(on("turn_end", "hurt", amount=1))}},
        {"adjust": {"stab": False, "effectiveness": 1, "multipliers": [100]}},
    ],
)
def test_it_leaves_out_what_changed_nothing(scenario):
    assert text(**scenario) == PLAIN


def test_of_two_things_that_each_suffice_it_names_one():
    defender = side(hp=70, status="poison", hazards={"mines": 1})
    assert text(defender=defender, hazards=MINES).endswith("KO in 1 hit, after poison")


@pytest.mark.parametrize(
    ("skill", "result"),
    [
        (hit(strikes=[1, 2]), "50–100 (25–50%), 25% chance to KO in 2 hits, guaranteed in 4 hits"),
        (
            hit(strikes=[1, 2], uses=3),
            "50–100 (25–50%), 25% chance to KO in 2 hits, 87.5% in 3 hits (then the uses run out)",
        ),
        (hit(uses=3), "50 (25%), no KO in 3 uses"),
        (hit(on("use", "hurt", percent=100)), "50 (25%), no KO (the attacker falls first)"),
        (
            hit(on("use", "hurt", percent=100, chance=50)),
            "50 (25%), 12.5% chance to KO in 4 hits (the attacker may fall first)",
        ),
        (effect_skill(on("use", "hurt", percent=50, target="foe")), "KO in 2 hits"),
    ],
)
def test_it_gives_the_first_chance_the_last_and_why_there_is_no_guarantee(skill, result):
    assert text(skill) == f"Ann, Hit vs Bob: {result}"


def test_a_ko_before_the_first_use_is_on_entry():
    assert text(defender=side(hp=50, hazards={"mines": 1}), hazards=MINES).endswith("KO on entry, after Mines")


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (Fraction(0), "0%"),
        (Fraction(1, 10**50), "<0.1%"),
        (Fraction(1, 2000), "<0.1%"),
        (Fraction(1, 1000), "0.1%"),
        (Fraction(2, 3), "66.7%"),
        (Fraction(1999, 2000), ">99.9%"),
        (1 - Fraction(1, 10**50), ">99.9%"),
        (Fraction(1), "100%"),
    ],
)
def test_a_chance_is_never_rounded_to_0_or_100_percent(chance, shown):
    assert chance_percent(chance) == shown


def test_the_sentence_never_rounds_a_chance_to_0_or_100_percent():
    # 8 or 16 a use, of 192 HP: 1 in 2¹², then all but 1 in 2²³.
    sentence = text(hit(power=20, strikes=[1, 2], uses=23), defender=side(hp=192))
    assert "<0.1% chance to KO in 12 hits, >99.9% in 23 hits" in sentence


@pytest.mark.parametrize(
    ("attacker", "skill", "defender", "part"),
    [
        ("braise", "blaze-out", "recrue", "Blaze Out (its own SpA −2) vs"),
        ("braise", "blaze-out", "ronce", "Blaze Out vs"),  # one hit is enough, so the drop changes nothing
        ("voile", "smog-bomb", "recrue", "Smog Bomb (starts Toxic Gas) vs"),
        ("braise", "flame-jet", "recrue", "after burn (30% chance)"),
        ("recrue", "arc", "galet", ": 0 (0%), no effect"),
    ],
)
def test_it_names_what_the_skill_itself_brings_about(calc, attacker, skill, defender, part):
    assert part in calc(skill, {"hero": attacker}, {"hero": defender})["text"]
