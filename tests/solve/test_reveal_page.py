"""/reveal, between two Recruits: Strike deals 4,200 // Def."""

import html
import re

import pytest

from calculator.heroes.page.reveal.form import BUILD_FIELDS, MOMENT_FIELDS, OWN_FIELDS
from tests.page.conftest import Page
from tests.teams.test_junk import JUNK

KNOWN = {"pack": "proving-ground", "foe": "recrue", "item": "_none", "trait": "_none"}
HIT = KNOWN | {"o1.seen": "dealt", "o1.hero": "recrue", "o1.skill": "strike", "o1.figure": "40"}


@pytest.fixture
def reveal(visit):
    return lambda changes=(): visit(changes, "/reveal", HIT)


def test_the_example_has_an_answer(visit):
    assert visit(path="/reveal", base={}).text("candidates")


@pytest.mark.parametrize(
    ("changes", "row"),
    [
        ({}, "Def 3–5 103–105"),
        ({"o1.seen": "taken", "o1.figure": "50"}, "Atk 20–21 120–121"),
        ({"o1.seen": "taken", "o1.figure": "25%", "rounding": "down"}, "Atk 20–23 120–123"),
        ({"o1.seen": "moved_second", "o1.points.speed": "12"}, "Spe 12–30 112–130"),
        ({"o1.foe_stage": "1", "o1.figure": "28"}, "Def 0 100"),
        ({"o1.foe_hp": "20%", "o1.figure": "42"}, "HP 10–30 210–230"),
    ],
)
def test_what_remains_possible(reveal, changes, row):
    page = reveal(changes)
    assert row in page.text("possible")


def test_every_candidate_opens_the_calculator_on_what_was_seen(reveal, client):
    addresses = re.findall(r'<a href="(/\?[^"]+)"><b>', reveal({"item": "", "trait": "", "o1.figure": "37"}).html)
    assert len(addresses) > 1
    assert {Page(client.get(html.unescape(address))).text("damage") for address in addresses} == {"37"}


def test_a_conflict_names_the_pages_own_observations(reveal):
    third = {name.replace("o1", "o3"): value for name, value in HIT.items()} | {"o3.figure": "35"}
    page = reveal({"o2.seen": "taken"} | third)
    assert page.text("conflict").startswith("Observations 1 and 3 disagree")


def test_observations_are_added_and_removed(reveal, submit):
    page = submit(reveal({"o1.points.hp": "7"}), button="add", path="/reveal")
    assert (page.fields["o2.seen"], page.fields["o2.points.hp"]) == ("taken", "7")
    page = submit(page, {"do": "remove o1"}, path="/reveal")
    assert (page.fields["o1.seen"], "o2.seen" in page.fields) == ("taken", False)


@pytest.mark.parametrize(
    ("name", "text"),
    [("o1.figure", "-1"), ("o1.hp", "201"), ("o1.foe_hp", "0"), ("o1.points.hp", "31"), ("o1.skill", "mend")],
)
def test_a_fault_is_beside_its_field(reveal, name, text):
    page = reveal({name: text})
    assert (bool(page.remark(name)), page.fields[name], page.text("possible")) == (True, text, None)


@pytest.mark.parametrize("seen", ["taken", "moved_first"])
def test_junk_in_any_parameter(client, db, seen):
    of_one = ("seen", "skill", "foe_skill", "figure", "measure", "saved", *BUILD_FIELDS[:4], *MOMENT_FIELDS)
    for name in (*OWN_FIELDS, "do", "set", "was.foe", "o12.seen", *(f"o1.{name}" for name in of_one)):
        for junk in (*JUNK, "_custom", "_none", "%"):
            response = client.get("/reveal", HIT | {"o1.seen": seen, name: junk}, headers={"HX-Request": "true"})
            assert response.status_code in ((200, 404) if name == "pack" else (200,)), (name, junk)
