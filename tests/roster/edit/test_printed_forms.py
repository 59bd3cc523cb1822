"""Figures are read the way the site prints them."""

import pytest

from tests.packs.skirmish_samples import outpost
from tests.roster.edit.author import code_of


@pytest.fixture
def cards(author):
    return author.start(outpost())


def test_a_form_reads_an_armor_with_its_strong_armor_and_a_cost_in_caps(cards):
    typed = {"armor.physical": "3+1", "degraded.armor.energy": "2 + 2", "cost": "30 caps"}
    cards.save("new/power_armors", {"name": "Shell", "endurance": "5", **typed})
    suit = cards.entry("power_armors", "shell")
    assert (suit["armor"], suit["strong_armor"], suit["cost"]) == ({"physical": 3}, {"physical": 1}, 30)
    assert suit["degraded"] == {"armor": {"energy": 2}, "strong_armor": {"energy": 2}}


def test_a_form_refuses_two_different_strong_armors(cards):
    page = cards.form("new/armors").save({"name": "Coat", "armor.physical": "3+1", "strong_armor.physical": "2"})
    assert page.remark("armor.physical") == "“3+1” gives another strong armor than the field below; keep one."


def test_a_table_tells_of_a_strong_armor_that_it_leaves(cards):
    cards.post("upload", code_of(cards.preview("Unit,Physical\nScout,3+1")))
    assert "Its strong armor stays at 1" in cards.preview("Unit,Physical\nScout,2").text("notes")
    cards.post("upload", code_of(cards.preview("Unit,Physical\nScout,2+0")))
    assert "physical" not in cards.entry("units", "scout").get("strong_armor", {})


def test_a_form_reads_a_power_in_percent_and_a_multiplier(ground):
    form = ground.form("skills/strike/edit")
    form.change({"effects.add": "menus"})
    form.change({"effects.0.do": "scale_dealt"})
    form.save({"power": "90\u202f%", "effects.0.percent": "×1,25"})
    skill = ground.entry("skills", "strike")
    assert (skill["power"], skill["effects"][0]["percent"]) == (90, 125)


def test_a_chart_reads_the_dot_that_stands_for_one(empty):
    empty.post("upload", code_of(empty.preview("Attacker,Sun,Moss\nSun,·,×2\nMoss,½,·")))
    assert [each["takes"] for each in empty.document["types"]] == [{"moss": 0.5}, {"sun": 2}]
