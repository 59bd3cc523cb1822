"""`POST /skirmish/attack`: its faults, its packs and its names."""

import pytest

from packs.publish import publish
from tests.api.problems import codes, errors
from tests.skirmish.calculator.asking import answer_to, ask, damage, hit, plain, removal, send

pytestmark = pytest.mark.django_db

CRITICAL = {"meter": 2, "damage": 3}
BY_SLUG = {"attacker": {"unit": "mail-guard"}, "weapon": "customs-carbine", "target": {"unit": "harpooner"}}


def test_cards_count_as_their_typed_figures():
    suit = {"endurance": 3, "armor": {"physical": 3}, "strong_armor": {"physical": 1}}
    typed = ask(
        {"skill": 6, "luck": 2, "criticals": True},
        {"dice": {"yellow": 1}, "critical": {"meter": 3, "damage": 3, "dice": {"black": 2, "yellow": 1}}},
        {"health": 6, "armor": {"physical": 2}, "power_armor": suit},
    )
    sides = {
        "attacker": {"unit": "mail-guard", "heroic": True},
        "target": {"unit": "harpooner", "power_armor": "sponge-diver"},
    }
    by_card = answer_to(BY_SLUG | sides | {"band": "long"})
    assert (damage(by_card), removal(by_card)) == (damage(typed), removal(typed))


def test_the_first_shots_figures():
    request = BY_SLUG | {"attacker": {"unit": "mail-guard", "quick": True}, "cover": 1}
    request["target"] = {"unit": "harpooner", "wounds": 2, "power_armor": "brass-lobster", "suit_damage": 1}
    assert answer_to(request)["shot"] == {
        "skill": 6,
        "penalties": {"cover": 2, "quick": 2},
        "bonus": 0,
        "target_number": 2,
        "damage": 2,
        "damage_type": "physical",
        "dice": {"black": 1, "green": 0, "yellow": 1, "blue": 0},
        "armor": 2 + 1,
        "strong_armor": 0,
        "immune": False,
        "other_damage": [],
        "lasts": (6 - 2) + (4 - 1),
    }


def test_names_in_french_stand_for_slugs():
    def odds(unit, faction, leader, item, weapon, mod, foe, armor, suit):
        attacker = {"unit": unit, "faction": faction, "leader": leader, "items": [item]}
        target = {"unit": foe, "wears": armor, "power_armor": suit}
        answer = answer_to({"attacker": attacker, "weapon": {"card": weapon, "mod": mod}, "target": target})
        return answer["damage"], answer["ko"], answer["changes"], answer["text"]

    slugs = "dowser icehouse gunners-eye spyglass gull-gun sextant-sight salt-raker oilskins brass-lobster"
    names = "Sourcière,la glaciere,Œil de canonnier,LONGUE VUE,Fusil à mouettes,Lunette de sextant,Saunier,Ciré"
    assert odds(*names.split(","), "Homard de laiton") == odds(*slugs.split())


def test_text_follows_the_language():
    english, french = (answer_to(BY_SLUG, lang)["text"] for lang in ("en", "fr"))
    assert ("Customs Carbine" in english, "Carabine des douanes" in french) == (True, True)


def test_a_pinned_revision_keeps_its_dice(client):
    document = client.get("/api/v1/packs/frontier").json()
    before = ask()
    next(die for die in document["dice"] if die["slug"] == "skill")["faces"] = [{"number": 5}]
    publish(document)
    after, pinned = ask(), ask(pack=f"frontier@{before['revision']}")
    assert (hit(after), after["revision"] == before["revision"]) == (1, False)
    assert (pinned, pinned["hit"]["exact"]) == (before, "9/20")


@pytest.mark.parametrize(
    ("pack", "code"), [("starter", "other_game"), ("nowhere", "unknown"), ("frontier@0123456789ab", "unknown")]
)
def test_a_pack_that_cannot_be_used(pack, code):
    assert codes(send(plain(pack=pack))) == [("pack", code)]


def test_the_four_required_figures_are_asked_for_together():
    found = codes(send({"weapon": {}, "target": {}, "others": [{}], "cover": "1"}))
    missing = ["attacker.skill", "others.0.health", "target.health", "weapon.damage", "weapon.damage_type"]
    assert found == sorted([("cover", "not_integer"), *((path, "missing") for path in missing)])


def test_a_mine_needs_no_attacker():
    request = plain({}, {"mine": True})
    del request["attacker"]
    assert damage(answer_to(request)) == {2: 1}


def test_every_fault_of_shape_is_listed_with_its_path():
    request = plain(
        {"skill": 31, "luck": 11, "criticals": 1, "conditions": ["sleepy"], "reactions": 0, "skil": 1},
        {"damage": -1, "damage_type": "sonic", "dice": {"black": 5, "red": 1}, "shots": 11}
        | {"critical": {"meter": 0}, "specials": [{"do": "ignore_armor", "by": 1}, {"do": "condition"}]},
        {"health": 0, "armor": 2, "fights_fire": 3, "power_armor": {"endurance": 1.5}},
        others=[{"health": 1}] * 9,
        band="far",
        actions=21,
    )
    large = "attacker.skill attacker.luck weapon.dice.black weapon.shots target.fights_fire actions"
    assert dict(codes(send(request))) == {
        **dict.fromkeys(large.split(), "too_large"),
        **dict.fromkeys(("attacker.reactions", "weapon.damage", "weapon.critical.meter", "target.health"), "too_small"),
        **dict.fromkeys(("attacker.conditions.0", "weapon.damage_type", "band"), "not_a_choice"),
        **dict.fromkeys(("attacker.skil", "weapon.dice.red"), "unknown_field"),
        **dict.fromkeys(("weapon.critical.damage", "weapon.specials.1.condition"), "missing"),
        "attacker.criticals": "not_boolean",
        "weapon.specials.0.by": "not_for_this_effect",
        "target.armor": "not_object",
        "target.power_armor.endurance": "not_integer",
        "others": "too_many",
    }


def test_every_unknown_card_is_listed_with_its_path():
    cards = dict.fromkeys(("unit", "leader", "wears", "armor_mod", "power_armor", "suit_mod", "faction"), "nothing")
    request = {
        "attacker": cards | {"items": ["spyglass", "nothing"], "allies": [{"unit": "nothing"}]},
        "weapon": {"card": "nothing", "mod": "nothing"},
        "target": {"unit": "nothing", "wounds": 3, "power_armor": {"card": "nothing"}},
        "others": [{"unit": "nothing"}],
    }
    paths = [f"attacker.{name}" for name in (*cards, "items.1", "allies.0.unit")]
    paths += ["weapon.card", "weapon.mod", "target.unit", "target.power_armor.card", "others.0.unit"]
    assert codes(send(request)) == sorted((path, "unknown") for path in paths)


def test_a_mistyped_slug_gets_a_suggestion():
    (row,) = errors(send(BY_SLUG | {"weapon": "gul-gun"}))
    assert (row["path"], row["code"], row["suggestions"][0]) == ("weapon", "unknown", "gull-gun")


ON_A_MINE = {"shots": 2, "slow": True, "primed": 1, "scatter": 3, "critical": CRITICAL, "long_dice": {}}
FORBIDDEN = [
    (plain({}, {"primed": 1, "critical": CRITICAL}), "weapon.critical", "primed_critical", "never makes a critical"),
    (plain({}, {"card": "eel-battery", "critical": CRITICAL}), "weapon.critical", "primed_critical", "primed weapon"),
    *(
        (plain({}, {"mine": True, name: value}), f"weapon.{name}", "not_on_a_mine", "A mine goes off once")
        for name, value in ON_A_MINE.items()
    ),
    *(
        (plain({}, {"melee": True, name: value}), f"weapon.{name}", "not_in_melee", "melee weapon cannot")
        for name, value in {"long_dice": {}, "scatter": 3, "mine": True}.items()
    ),
    (plain(band="long"), "band", "no_long_range", "no long range"),
    (BY_SLUG | {"attacker": {"unit": "ships-dog"}}, "attacker.skill", "cannot_use", "Ship’s Dog has no skill"),
    (BY_SLUG | {"attacker": {}}, "attacker.skill", "missing", "required"),
    (plain({"tokens": 1}), "attacker.tokens", "needs_primed", "Only a primed weapon"),
    (plain({"critical_points": 3}, {"critical": CRITICAL}), "attacker.critical_points", "out_of_range", "2"),
    (plain({"reaction": True, "conditions": ["frozen"]}), "attacker.reaction", "frozen_reaction", "cannot get ready"),
    (plain({"conditions": ["on_fire", "frozen"]}), "attacker.conditions.1", "fire_and_frozen", "replace each other"),
    (plain({}, {}, {"conditions": ["frozen", "on_fire"]}), "target.conditions.1", "fire_and_frozen", "both"),
    (
        plain({}, {}, {"unit": "deck-swabber", "conditions": ["poisoned"]}),
        "target.conditions.0",
        "immune_to_condition",
        "immune",
    ),
    (plain(others=[{"health": 1}]), "others", "needs_area", "with an area"),
    (plain({}, {}, {"full_cover": True}), "target.full_cover", "needs_area", "with an area"),
    (plain({}, {}, {"suit_damage": 1}), "target.suit_damage", "needs_power_armor", "no power armor"),
    (plain({"suit_mod": "barnacle-crust"}), "attacker.suit_mod", "needs_power_armor", "no power armor"),
    (plain({}, {}, {"power_armor": {}}), "target.power_armor.endurance", "missing", "required"),
    (plain({}, {}, {"power_armor": "sponge-diver", "suit_damage": 4}), "target.suit_damage", "out_of_range", "3"),
    (plain({}, {}, {"wounds": 30}), "target.wounds", "out_of_range", "29"),
    (plain({}, {"area": True}, others=[{"health": 2, "wounds": 2}]), "others.0.wounds", "out_of_range", "1"),
    (plain({}, {}, {"fights_fire": 1}), "target.agility", "missing", "required"),
]


@pytest.mark.parametrize(("body", "path", "code", "reason"), FORBIDDEN, ids=[f"{r[1]} {r[2]}" for r in FORBIDDEN])
def test_what_the_rules_forbid_is_refused_with_the_reason(body, path, code, reason):
    (row,) = errors(send(body))
    assert (row["path"], row["code"]) == (path, code)
    assert reason in row["message"]


def test_every_broken_rule_is_listed_at_once():
    request = plain({"tokens": 1}, {"mine": True, "shots": 2}, {"wounds": 30}, band="long")
    assert [path for path, _ in codes(send(request))] == ["attacker.tokens", "band", "target.wounds", "weapon.shots"]


def test_a_doubtful_card_is_counted_as_asked_with_a_warning():
    answer = ask({"items": ["canned-fog"]}, {"melee": True, "mod": "double-charge"})
    assert [(row["path"], row["code"]) for row in answer["warnings"]] == [
        ("attacker.items.0", "unmodelled"),
        ("weapon.mod", "mod_does_not_fit"),
    ]
    assert max(damage(answer)) == 2 + 1
