"""The editor's cards and tabs, and what its panels derive from the open set."""

from urllib.parse import parse_qsl

import pytest

from tests.teambuilder.player import BRAISE, RECRUIT, entry, patch


def test_every_set_is_read_without_opening_it(owner):
    page = owner.edit(owner.make(RECRUIT, BRAISE), member=2).page
    assert page.text("place-1").endswith("Fierce Rations 30 Atk / 30 Spe Strike Jab")


@pytest.mark.parametrize(
    ("query", "tabs"),
    [
        ({}, ("team", "threats")),
        ({"pane": "analysis", "analysis": "speed"}, ("analysis", "speed")),
        ({"pane": "<x>", "analysis": "set"}, ("team", "threats")),
        ({"member": 2}, ("set", "threats")),
    ],
)
def test_the_address_chooses_the_tabs(owner, query, tabs):
    fields = owner.see(f"/teams/{owner.make(RECRUIT).key}", query).fields
    assert (fields["pane"], fields["analysis"]) == tabs


def test_a_card_opens_its_set_and_an_error_keeps_it_in_sight(owner):
    tab = owner.edit(owner.make(RECRUIT, BRAISE))
    assert tab.press("place-2")["address"].endswith("?member=2&pane=set")
    assert tab.change({"m.points.hp": "99", "pane": "analysis"}).fields["pane"] == "set"


def test_a_spread_follows_the_chosen_skills(owner):
    def raised(skill):
        button = owner.edit(owner.make({"hero": "braise", "skills": [skill]})).page.attributes["m-bulky_attacker"]
        return [stat for stat in ("attack", "sp_attack") if (f"m.points.{stat}", "30") in parse_qsl(button["value"])]

    patch(lambda pack: entry(pack, "heroes", "braise").update(skills=["strike", "flame-jet"]))
    assert (raised("strike"), raised("flame-jet")) == (["attack"], ["sp_attack"])


def test_a_conditional_multiplier_names_its_source(owner):
    effect = {"do": "scale_taken", "percent": 50, "once": True, "only_if": {"effectiveness": [2]}}
    patch(lambda pack: pack["items"].append({"slug": "parasol", "name": "Parasol", "effects": [effect]}))
    assert "†" not in owner.edit(owner.make(BRAISE)).page.text("defence")
    assert owner.edit(owner.make(BRAISE | {"item": "parasol"})).page.text("defence").count("† Braise · Parasol") == 1


def test_neither_the_editor_nor_a_share_prints_the_revision(owner):
    tab = owner.edit(owner.make(RECRUIT))
    for page in (tab.page, owner.see(tab.press("share").text("share-url"))):
        assert page["catalogue"].revision not in page.text("page")
