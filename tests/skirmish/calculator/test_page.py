"""The page, used as a browser with no JavaScript would. With no effect dice, skill 5 hits 9 times in 20."""

import pytest

from packs.publish import publish
from tests.packs.samples import read
from tests.packs.skirmish_samples import YAML
from tests.skirmish.calculator.form import open_page

pytestmark = pytest.mark.django_db

PLAIN = "attacker.skill=5&weapon.damage=2&weapon.damage_type=physical&target.health=4"
CARDS = "attacker.unit=harpooner&weapon.card=customs-carbine&target.unit=bosun"


def test_it_opens_on_an_example_with_no_remark():
    page = open_page("")
    assert page.link.startswith("attacker.unit=rope-hand&weapon.card=")
    assert page.link.endswith("&target.unit=letter-runner")  # of another faction
    assert ('class="remark' in page.html, page.text("compare"), page.text("left-out")) == (False, None, None)


@pytest.mark.parametrize("query", ["cover=0", "pack=frontier&cover=0", "attacker.skill=7"])
def test_a_link_that_names_no_card_is_on_typed_figures(query):
    page = open_page(query)
    assert page.text("sentence").startswith("Attacker (skill 7), Weapon (2 physical, 1 black, 1 green, 1 yellow) vs")
    assert page.text("go-typed") is None


def test_the_figures_of_a_plain_shot():
    page = open_page(PLAIN)
    # Two hits remove it: (9/20)² in two actions, and 1 − 0.55⁴ − 4 × 0.45 × 0.55³ in four.
    assert [page.text(name) for name in ("hit", "mean", "removal-2", "damage-0")] == ["45%", "0.9", "81/400", "11/20"]
    assert "60.9% 2 activations" in page.text("by-activation")
    assert page.text("announcement") == page.text("sentence")


def test_a_chance_is_never_rounded_to_certainty():
    page = open_page(f"{PLAIN}&attacker.skill=10&target.health=1")  # it fails 0.15⁶ of the time
    assert ">99.9% 3 activations" in page.text("by-activation")


def test_each_amount_of_damage_has_its_bar_and_its_chance():
    # Five shots of 2 damage. Two hits are likeliest: 10 × 0.45² × 0.55³.
    assert "3 0% 4 33.7% 5 0% 6 27.6%" in open_page(f"{PLAIN}&weapon.shots=5").text("damage")


def test_a_button_types_the_x_that_a_keypad_lacks():
    immune = open_page(f"{PLAIN}&target.armor.energy=2").submit(button="target-armor-physical-x")
    assert (immune.text("mean"), "target.armor.physical=X" in immune.link) == ("0", True)
    again = immune.submit(button="target-armor-physical-x")
    assert (again.text("mean"), again.link.endswith("&target.armor.energy=2")) == ("0.9", True)


def test_the_open_tabs_stay_in_the_address_but_not_in_the_link_to_share():
    page = open_page(PLAIN).submit({"tab": "defender", "panel": "how"})
    assert "&tab=defender&panel=how" in page.response.context["address"]
    assert ("checked" in page.attributes["tab-defender"], "tab=" in page.link) == (True, False)
    assert page.text("left-out") is None


def test_how_the_target_number_and_the_armor_are_reached():
    page = open_page(f"{PLAIN}&cover=2&attacker.quick=1&target.armor.physical=2&target.strong_armor.physical=1")
    steps = page.text("step-rows")
    assert "skill 5 Cover −4 Quick action or reaction −2 Target number −1" in steps
    assert "2 Cover +1 Strong armor +1 Armor rating, before reduction 3+1" in steps


def test_what_a_luck_token_adds():
    # −2 turns a 6 or a 7, 4 faces of 20, half of the time.
    assert "The attacker’s luck token 1 +10% +0.2" in open_page(f"{PLAIN}&attacker.luck=1").text("factor-rows")


def test_the_factors_left_by_an_update_are_counted_on_demand(monkeypatch):
    monkeypatch.setattr("skirmish.calculator.views.FACTOR_STEPS", 0)
    page = open_page(f"{PLAIN}&attacker.luck=1")
    assert page.text("factor-rows") is None
    whole = page.submit(button="count-the-rest")
    assert ("+10%" in whole.text("factor-rows"), whole.text("count-the-rest")) == (True, None)
    assert whole.submit({"cover": "1"}).text("count-the-rest") == "Count the rest"


def test_a_mine_its_condition_and_the_others_in_its_area():
    burns = "weapon.specials.0.do=condition&weapon.specials.0.condition=on_fire"
    page = open_page(f"{PLAIN}&weapon.mine=1&{burns}&others.0.health=2")
    assert page.text("inflicted").endswith("On fire 100%")
    assert page.text("removed") == "0% 0 models100% 1 model0% 2 models"


def test_scatter():
    # Of 11 misses, the two 6s land 1″ away, and the rest at the weapon's greatest distance.
    assert open_page(f"{PLAIN}&weapon.scatter=2").text("distances") == "18.2% 1″81.8% 2″"


def test_two_weapons_at_both_bands():
    page = open_page(f"{PLAIN}&weapon.long_dice=").submit(button="add-compare")
    page = page.submit({"compare.damage": "4", "compare.slow": "1", "compare.skill": "7"}, "remove-compare-long_dice")
    rows = [[page.text(f"short-{row}-{column}") for column in (1, 2)] for row in (1, 2, 4)]
    # Slow firing has two shots in two activations: 1 − 0.35².
    assert rows == [["45%", "▲ 65%"], ["0.9", "▲ 2.6"], ["60.9%", "▲ 87.8%"]]
    assert [page.text("long-1-1"), page.text("long-1-2")] == ["45%", "out of range"]
    assert page.submit(button="remove-compare").link == open_page(f"{PLAIN}&weapon.long_dice=").link


def test_a_fault_in_the_second_weapon_withholds_only_the_comparison():
    page = open_page(f"{PLAIN}&compare.damage=99&compare.damage_type=energy")
    assert ("30" in page.remark("compare.damage"), page.text("hit"), page.text("comparison")) == (True, "45%", None)


def test_what_was_given_for_the_first_weapon_does_not_spoil_the_second():
    first = "weapon.primed=2&attacker.tokens=1&weapon.area=1&others.0.health=3&weapon.long_dice=&band=long"
    assert open_page(f"{PLAIN}&{first}&compare.damage=1&compare.damage_type=energy").text("short-2-2") == "0.45"


def test_a_card_replaces_typed_figures_and_leaves_its_own_behind():
    page = open_page(PLAIN).submit({"weapon.card": "customs-carbine", "target.unit": "bosun"})
    assert page.link == "attacker.skill=5&weapon.card=customs-carbine&target.unit=bosun"
    typed = page.submit({"weapon.card": "", "target.unit": ""})
    assert [typed.state[name] for name in ("weapon.dice.yellow", "target.health")] == ["1", "6"]
    assert typed.text("removal-6") == page.text("removal-6")


def test_one_die_changed_on_a_card_keeps_the_others_and_can_be_undone():
    page = open_page(CARDS).submit({"weapon.dice.green": "2"})
    assert page.text("weapon-final").endswith("2 physical damage · 1 black, 2 green, 1 yellow")
    assert page.submit({"weapon.dice.green": "0"}).link == page.submit(button="reset-weapon").link == CARDS


def test_a_card_can_be_left_with_no_dice_and_no_special_effect():
    page = open_page(f"{PLAIN}&weapon.card=boathook").submit({"weapon.dice.blue": "0"}, "remove-weapon-specials-0")
    assert (page.state["weapon.dice"], page.state["weapon.specials"], page.text("hit")) == ("", "", "45%")


def test_a_special_effect_takes_the_fields_of_its_kind():
    page = open_page(PLAIN).submit(button="add-weapon-specials")
    page = page.submit({"weapon.specials.0.do": "condition", "weapon.specials.0.bottles": ""})
    assert page.text("inflicted").endswith("On fire 45%")


def test_the_models_after_a_removed_one_move_up():
    page = open_page(f"{PLAIN}&weapon.area=1&others.0.health=2&others.1.health=3&others.1.items=spyglass")
    state = page.submit(button="remove-others-0").state
    assert {name: state[name] for name in state if "others" in name} == {
        "others.0.health": "3",
        "others.0.items": "spyglass",
    }


def test_a_leaders_aura_is_a_switch_and_names_its_source():
    page = open_page(f"{CARDS}&target.allies.0.leader=breakwater&target.faction=haulers")
    assert "physical 2," in page.text("target-final")
    inside = page.submit({"target.allies.0.in_aura": "1"}).text("target-final")
    assert ("physical 3," in inside, "Breakwater: +1 armor" in inside) == (True, True)


def test_a_dog_brings_its_jaws_and_takes_a_heroic_handlers_luck():
    page = open_page(PLAIN).submit({"attacker.unit": "ships-dog"}, "add-handler-attacker-allies")
    assert (page.state["weapon.card"], "luck 3" in page.text("attacker-final")) == ("jaws", True)


def test_the_attackers_suit_goes_with_its_damage():
    page = open_page(f"{PLAIN}&attacker.power_armor.card=brass-lobster&attacker.suit_damage=1")
    assert page.submit({"attacker.power_armor.card": ""}).link == PLAIN


def test_switches_go_both_ways_and_show_in_their_folds():
    page = open_page(f"{PLAIN}&target.conditions=on_fire").submit({"luck.dodge": "0", "target.conditions": ""})
    assert page.link == f"{PLAIN}&luck.dodge=0"
    assert page.text("target-luck-fold-summary").endswith("(dodge): off")
    assert page.submit({"luck.dodge": "1"}).link == PLAIN


@pytest.mark.parametrize(
    ("given", "field", "words"),
    [
        ("attacker.skill=seven", "attacker.skill", "whole number"),
        ("target.health=", "target.health", "required"),
        ("weapon.dice.black=5", "weapon.dice.black", "4"),
        ("weapon.mine=1&weapon.shots=2", "weapon.shots", "mine"),
        ("weapon.primed=1&weapon.critical.meter=1&weapon.critical.damage=1", "weapon.critical", "primed"),
        ("target.conditions=on_fire&target.conditions=frozen", "target.conditions", "replace each other"),
        ("weapon.card=gull-gunn", "weapon.card", "Did you mean Gull"),
        ("attacker.allies.0.items=nothing", "attacker.allies.0.items", "nothing"),
        ("band=long", "band", "no long range"),
        ("pack=starter", "pack", "hero"),
    ],
)
def test_a_fault_sits_beside_its_field_and_what_was_typed_is_kept(given, field, words):
    page = open_page(f"{PLAIN}&{given}").submit({"cover": "1"})
    assert (words in page.remark(field), page.text("hit")) == (True, None)
    assert set(given.split("&")) <= set(page.response.request["QUERY_STRING"].split("&"))
    assert f'href="#{field.replace(".", "-")}"' in page.html


def test_a_parameter_that_means_nothing_is_left_out_with_a_notice():
    page = open_page(f"{PLAIN}&weapon.colour=red&utm_source=chat")
    assert (page.text("left-out").endswith("left out: weapon.colour."), page.link) == (True, PLAIN)


def test_a_link_keeps_its_revision_and_offers_the_current_one():
    first = publish(read(YAML)).catalogue.pinned
    second = publish(read(YAML) | {"heroic_cost": 1}).catalogue.pinned
    page = open_page(f"pack={first}&{PLAIN}").submit({"cover": "1"})
    assert (page.state["pack"], "earlier revision" in page.text("earlier-revision")) == (first, True)
    assert f'href="?pack={second}&amp;attacker.skill=5' in page.html


def test_cards_that_another_pack_lacks_become_typed_figures():
    publish(read(YAML))
    state = open_page(f"{CARDS}&target.items=spyglass").submit({"pack": "outpost"}).state
    assert [state.get(name) for name in ("attacker.skill", "weapon.damage", "target.items")] == ["6", "2", None]


def test_the_pickers_choices_tell_a_cards_figures(client):
    weapons = client.get("/assets/frontier/cards.en.json").json()["weapons"]
    facts = {choice["value"]: choice.get("facts") for choice in weapons}
    assert facts["customs-carbine"] == "rifle · 2 physical damage · 1 black, 1 yellow"
    assert client.get("/assets/starter/cards.en.json").status_code == 404


def test_each_game_shows_its_own_sections(client):
    heroes, skirmish = (client.get(path).content.decode() for path in ("/", "/skirmish"))
    assert ['href="/teams"' in heroes, 'href="/teams"' in skirmish] == [True, False]
    assert ['href="/skirmish"' in heroes, 'href="/skirmish" aria-current="true"' in heroes] == [True, False]
