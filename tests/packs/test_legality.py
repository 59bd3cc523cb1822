import pytest

from packs.check import check_pack
from tests.packs.samples import STATS, codes, faults, small

HEAL = {"when": "turn_end", "do": "heal", "percent": 5}
USE = HEAL | {"when": "use"}
ENTER = HEAL | {"when": "enter"}


@pytest.mark.parametrize(
    ("path", "low", "high"),
    [
        ("skills.0.power", 1, 999),
        ("skills.0.uses", 1, 64),
        ("skills.0.priority", -1, 1),
        *((f"heroes.0.stats.{stat}", 1, 9999) for stat in STATS),
        ("terrains.0.turns", 1, 64),
        ("hazards.0.max_layers", 1, 5),
        ("items.0.effects.0.percent", 0, 1000),
        ("terrains.0.effects.0.chance", 1, 100),
    ],
)
def test_a_figure_is_a_whole_number_within_its_bounds(path, low, high):
    check_pack(small({path: low}))
    check_pack(small({path: high}))
    assert codes(small({path: low - 1})) == [(path, "too_small")]
    assert codes(small({path: high + 1})) == [(path, "too_large")]
    for wrong in (True, 1.5, "1") * (not path.endswith("percent")):  # see test_wider_legality.py for a percent
        assert codes(small({path: wrong})) == [(path, "not_integer")]


@pytest.mark.parametrize(
    ("path", "value", "below", "code"),
    [
        ("format", 2, "", "format"),
        ("game", "chess", "", "not_a_choice"),
        ("rounding", "never", "", "not_a_choice"),
        ("slug", "My Pack", "", "slug"),
        ("slug", "a--b", "", "slug"),
        ("slug", "a\n", "", "slug"),
        ("slug", "a" * 61, "", "too_long"),
        ("name", " ", "", "empty"),
        ("name", "a" * 61, "", "too_long"),
        ("name", "two\nlines", "", "one_line"),
        ("name", "nul\0", "", "control_character"),
        ("name", {"en": "Small"}, ".fr", "missing"),
        ("types.0.color", "red", "", "color"),
        ("types.0.takes", {"water": 3}, ".water", "not_a_choice"),
        ("types.0.takes", {"water": True}, ".water", "not_number"),
        ("types.0.takes", {"air": 2}, ".air", "unknown"),
        ("types.0.takes", {"fire": 2, "Feu": 2}, ".Feu", "repeated"),
        ("traits.0.down", "attack", "", "trait"),
        ("skills.0.power", None, "", "missing"),
        ("skills.1.power", 10, "", "effect_power"),
        ("skills.0.uses", None, "", "missing"),
        ("skills.0.type", "_none", "", "unknown"),
        ("skills.0.strikes", [], "", "empty"),
        ("skills.0.strikes", [1] * 21, "", "too_many"),
        ("skills.0.strikes", [0], ".0", "too_small"),
        ("skills.0.strikes", [11], ".0", "too_large"),
        ("skills.0.tags", ["Big Blade"], ".0", "slug"),
        ("skills.0.attack_stat", "hp", "", "not_a_choice"),
        ("skills.0.defense_stat", "hp", "", "not_a_choice"),
        ("heroes.0.image", "http://example.org/a.png", "", "image"),
        ("heroes.0.passive", None, "", "missing"),
        ("heroes.0.passive.name", None, "", "missing"),
        ("heroes.0.skills", ["splash", "SPLASH"], ".1", "skill_repeated"),
        ("heroes.0.skills", "splash", "", "not_list"),
        ("items.0.only_for", {"heroes": ["nobody"]}, ".heroes.0", "unknown"),
        ("items.0.effects", [HEAL] * 9, "", "too_many"),
        ("types.1.name", "FEU!", "", "name_clash"),
        ("skills.1.name", "epee-de-feu", "", "name_clash"),
    ],
)
def test_one_wrong_field_is_one_fault(path, value, below, code):
    assert codes(small({path: value})) == [(path + below, code)]


@pytest.mark.parametrize(
    ("kind", "effect", "below", "code"),
    [
        ("items", "heal", "", "not_object"),
        ("items", {"percent": 5}, ".do", "missing"),
        ("items", {"do": None}, ".do", "missing"),
        ("items", {"do": ["heal"]}, ".do", "not_a_choice"),
        ("items", {"do": "cure"}, ".when", "missing"),
        ("items", {"do": "endure", "when": "struck"}, ".when", "trigger_only"),
        ("items", {"do": "endure", "chance": 50}, ".chance", "trigger_only"),
        ("items", {"do": "scale_stat", "stat": "hp", "percent": 5}, ".stat", "not_a_choice"),
        ("items", {"do": "restrict", "to": "burn"}, ".to", "not_a_choice"),
        ("items", {"do": "scale_stat", "stat": "speed", "percent": 5, "once": True}, ".once", "once_action"),
        ("items", {"do": "immune", "to": "burn", "once": True}, ".once", "once_action"),
        ("items", {"do": "restrict", "to": "attacks", "once": True}, ".once", "once_action"),
        ("items", HEAL | {"amount": 5}, "", "percent_or_amount"),
        ("items", HEAL | {"percent": None}, "", "percent_or_amount"),
        ("items", HEAL | {"percent": None, "amount": 10_000}, ".amount", "too_large"),
        ("items", {"when": "use", "do": "stage", "stat": "speed", "by": 13}, ".by", "too_large"),
        ("items", {"when": "use", "do": "stage", "stat": "hp", "by": 1}, ".stat", "not_a_choice"),
        ("items", {"when": "use", "do": "status", "status": "none"}, ".status", "not_a_choice"),
        ("items", HEAL | {"do": "drain", "when": "hp_lost"}, ".when", "not_a_choice"),
        ("items", USE | {"do": "recoil", "target": "foe"}, ".target", "unknown_field"),
        ("items", {"when": "use", "do": "terrain", "terrain": "fog"}, ".terrain", "unknown"),
        ("items", {"when": "use", "do": "hazard", "hazard": "fog"}, ".hazard", "unknown"),
        ("items", HEAL | {"when": "hp_lost", "do": "hurt"}, "", "hp_lost_action"),
        ("items", HEAL | {"when": "hp_lost", "target": "foe"}, "", "hp_lost_action"),
        ("items", HEAL | {"only_if": {"hp_at_most": 101}}, ".only_if.hp_at_most", "too_large"),
        ("items", HEAL | {"only_if": {"type": "air"}}, ".only_if.type", "unknown"),
        ("items", HEAL | {"only_if": {"type": ["fire", "air"]}}, ".only_if.type.1", "unknown"),
        ("items", USE | {"only_if": {"effectiveness": 0}}, ".only_if.effectiveness", "not_a_choice"),
        ("items", HEAL | {"only_if": {"tag": "blade"}}, ".only_if.tag", "skill_condition"),
        ("items", {"do": "restrict", "to": "attacks", "only_if": {"tag": "a"}}, ".only_if.tag", "skill_condition"),
        ("items", {"do": "immune", "to": "burn", "only_if": {"tag": "a"}}, ".only_if.tag", "skill_condition"),
        ("items", {"do": "immune", "to": "atacks", "only_if": {"tag": "a"}}, ".to", "not_a_choice"),
        ("skills", HEAL, "", "skill_effect"),
        ("skills", {"do": "scale_taken", "percent": 5}, "", "skill_effect"),
        ("skills", HEAL | {"when": "uze"}, ".when", "not_a_choice"),
        ("skills", USE | {"once": True}, ".once", "once_holder"),
        ("terrains", {"do": "immune", "to": "terrain"}, "", "terrain_effect"),
        ("terrains", {"do": "immune", "to": "burn", "once": True}, ".once", "once_holder"),
        ("hazards", HEAL, "", "hazard_effect"),
        ("hazards", {"do": "endure"}, "", "hazard_effect"),
        ("hazards", ENTER | {"target": "foe"}, "", "hazard_effect"),
        ("hazards", {"when": "enter", "do": "clear_hazards"}, "", "hazard_effect"),
        ("hazards", ENTER | {"once": True}, ".once", "once_holder"),
    ],
)
def test_an_illegal_effect_is_one_fault(kind, effect, below, code):
    assert codes(small({f"{kind}.0.effects": [effect]})) == [(f"{kind}.0.effects.0{below}", code)]


def test_an_effect_that_can_never_act_is_legal():
    check_pack(small({"items.0.effects.0.only_if": {"type": [], "hp_at_most": 10, "hp_at_least": 90}}))


def test_no_fault_of_an_effect_hides_another():
    effect = HEAL | {"percent": 2000, "amount": 1, "once": True, "only_if": {"tag": "a", "category": "special"}}
    assert codes(small({"skills.0.effects": [effect] + [USE] * 8})) == [
        ("skills.0.effects", "too_many"),
        ("skills.0.effects.0", "percent_or_amount"),
        ("skills.0.effects.0", "skill_effect"),
        ("skills.0.effects.0.once", "once_holder"),
        ("skills.0.effects.0.only_if.category", "skill_condition"),
        ("skills.0.effects.0.only_if.tag", "skill_condition"),
        ("skills.0.effects.0.percent", "too_large"),
    ]


def test_no_fault_of_an_entry_hides_another():
    skills = ["splash", "splash", "nothing", "splash"]
    assert codes(small({"traits.0.name": "", "traits.0.down": "attack", "heroes.0.skills": skills})) == [
        ("heroes.0.skills.1", "skill_repeated"),
        ("heroes.0.skills.2", "unknown"),
        ("heroes.0.skills.3", "skill_repeated"),
        ("traits.0.down", "trait"),
        ("traits.0.name", "empty"),
    ]


def test_what_mentions_a_faulty_entry_is_not_at_fault():
    assert codes(small({"types.0.slug": "Fire"})) == [("types.0.slug", "slug")]
    assert codes(small({"types.0.slug": None})) == [("types.0.slug", "missing")]
    assert codes(small({"types": {"fire": {}}})) == [("types", "not_list")]
    assert len(faults(small({"type": [], "skills.0.type": "air"}))) == 2
    twice = small({"skills.1.slug": "flame-jet", "heroes.0.skills": ["Épée de feu"]})
    assert codes(twice) == [("skills.1.slug", "name_clash")]


@pytest.mark.parametrize(
    ("place", "meant", "typed"),
    [
        (lambda pack: pack, "types", "typs"),
        (lambda pack: pack["skills"][0], "category", "catgory"),
        (lambda pack: pack["skills"][0], "power", "Power"),
        (lambda pack: pack["skills"][0], "uses", "pp"),
        (lambda pack: pack["items"][0], "effects", "efects"),
        (lambda pack: pack["hazards"][0]["effects"][0], "percent", "percnt"),
    ],
)
def test_a_mistyped_field_is_one_fault_with_a_suggestion(place, meant, typed):
    document = small()
    place(document)[typed] = place(document).pop(meant)
    [fault] = faults(document)
    assert (fault.code, fault.path[-1], fault.suggestions) == ("unknown_field", typed, (meant,))


@pytest.mark.parametrize(
    ("path", "typed", "meant"),
    [
        ("skills.0.category", "phisical", "physical"),
        ("items.0.effects.0.do", "scale-delt", "scale_dealt"),
        ("traits.0.up", "SpA", "sp_attack"),
        ("heroes.0.skills.0", "flamme jet", "flame-jet"),
    ],
)
def test_a_mistyped_choice_or_name_gets_a_suggestion(path, typed, meant):
    assert [fault.suggestions for fault in faults(small({path: typed}))] == [(meant,)]


@pytest.mark.parametrize(("kind", "limit"), [("types", 64), ("heroes", 5000), ("skills", 10_000)])
def test_a_kind_has_a_limit(kind, limit):
    document = small()
    entries = document[kind]
    entries += [entries[-1] | {"slug": f"n{i}", "name": f"N{i}"} for i in range(limit + 1 - len(entries))]
    assert codes(document) == [(kind, "too_many")]


@pytest.mark.parametrize("path", ["name", "heroes.0.name", "heroes.0.passive.name", "types.0.name.fr"])
def test_a_name_that_shows_nothing_is_empty(path):
    assert codes(small({path: "\u200b \u3164"})) == [(path, "empty")]
