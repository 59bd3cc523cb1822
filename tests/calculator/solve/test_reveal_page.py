"""/reveal, between two Recruits: Strike deals 4,200 // Def."""

import html
import re

import pytest

from calculator.forms.reveal import BUILD_FIELDS, MOMENT_FIELDS, PAGE_FIELDS
from core.odds import Budget
from tests.calculator.page.conftest import Page, parameters
from tests.teambuilder.test_junk import JUNK

KNOWN = {"pack": "proving-ground", "foe": "recrue", "item": "_none", "trait": "_none"}
HIT = KNOWN | {"o1.seen": "dealt", "o1.hero": "recrue", "o1.skill": "strike", "o1.figure": "40"}
CANDIDATE = r'href="(/\?[^"]+)"><b>'


@pytest.fixture
def reveal(visit):
    return lambda changes=(): visit(changes, "/reveal", HIT)


def test_the_example_has_an_answer(visit):
    page = visit(path="/reveal", base={})
    assert page.text("candidates")
    assert page.text("ignored") is None


@pytest.mark.parametrize(
    ("changes", "row"),
    [
        ({}, "Def 3–5 103–105"),
        ({"o1.seen": "taken", "o1.figure": "50"}, "Atk 20–21 120–121"),
        ({"o1.seen": "taken", "o1.figure": "25%", "rounding": "down"}, "Atk 20–23 120–123"),
        ({"o1.seen": "moved_second", "o1.points.speed": "12"}, "Spe 12–30 112–130"),
        ({"o1.foe_stage": "1", "o1.figure": "28"}, "Def 0 100"),
        ({"o1.foe_hp": "20%", "o1.figure": "42"}, "HP 5–30 205–230"),
        ({"o1.seen": "taken", "o1.figure": "25.5%"}, "Atk 22–23 122–123"),
        ({"o1.seen": "taken", "o1.figure": "25,5\u00a0%"}, "Atk 22–23 122–123"),
        ({"o1.foe_hp": "9.7%", "o1.figure": "20"}, "HP 5–6 205–206"),
    ],
)
def test_what_remains_possible(reveal, changes, row):
    page = reveal(changes)
    assert row in page.text("possible")


def test_every_candidate_opens_the_calculator_on_what_was_seen(reveal, client):
    addresses = re.findall(CANDIDATE, reveal({"item": "", "trait": "", "o1.figure": "37"}).html)
    assert len(addresses) > 1
    assert {Page(client.get(html.unescape(address))).text("damage") for address in addresses} == {"37"}


def test_a_candidate_opens_at_an_hp_that_gives_what_was_seen(reveal):
    """20% of 201 HP is 40 rounded down, but the blow took 41."""
    (first, *_) = re.findall(CANDIDATE, reveal({"o1.stage": "2", "o1.foe_hp": "20%", "o1.figure": "41"}).html)
    asked = parameters(html.unescape(first))
    assert (asked["d.points.hp"], asked["d.hp"]) == ("1", "41")


def test_every_group_can_be_read(reveal, post):
    seen = {"seen": "dealt", "hero": {"hero": "recrue"}, "skill": "strike", "hp_lost_percent": 18}
    body = {"pack": "proving-ground", "foe": {"hero": "recrue"}, "observations": [seen]}
    count, addresses, group = len(post("/solve/reveal", body).json()["candidates"]), [], ["0"]
    while group:
        page = reveal({"item": "", "trait": "", "o1.figure": "18%", "group": group[0]})
        addresses += re.findall(CANDIDATE, page.html)
        group = re.findall(r'id="groups-after" name="set" value="group=(\d+)"', page.html)
    assert len(set(addresses)) == len(addresses) == count > 8


@pytest.mark.parametrize(
    ("changes", "text"),
    [
        ({"o1.figure": "99"}, "This hit can give 32–42."),
        ({"o1.figure": "5%"}, "This hit can give 14–21%."),
        ({"o1.figure": "5.5%"}, "This hit can give 13.9–21%."),
    ],
)
def test_an_impossible_hit_says_what_is_possible(reveal, changes, text):
    """From 42 of 200 HP to 32 of 230."""
    assert reveal(changes).text("reach") == text


def test_the_work_limit_advises_to_fix_what_is_unknown(reveal, monkeypatch):
    monkeypatch.setattr("calculator.solve.reveal.Budget", lambda: Budget(100))
    assert "Choose its item or its trait" in reveal({"trait": ""}).remark("trait")


def test_a_folded_build_shows_its_points_trait_and_item(reveal):
    page = reveal({"o1.points.attack": "30", "o1.trait": "fierce", "o1.item": "buckler"})
    assert page.text("o1-build-summary") == "My build 30 Atk · Fierce · Buckler"


def test_a_second_hit_after_an_item_that_acts_once(visit):
    hits = {
        f"o{n}.{k}": v
        for n in (1, 2)
        for k, v in (("seen", "dealt"), ("hero", "tisonne"), ("skill", "lighthouse-beam"))
    }
    base = hits | {"foe": "frimaire", "o1.figure": "45", "o2.figure": "90"}
    assert "Paper Parasol" in visit({}, "/reveal", base).text("possible-items-summary")
    unspent = {"o2.foe_spent": "0", "o1.foe_shield": "0"}
    assert visit(unspent, "/reveal", base).text("conflict").startswith("Observations 1 and 2")


@pytest.mark.parametrize(("show", "stages"), [("a1", ("1", "-2")), ("d1", ("3", "-1"))])
def test_the_calculators_link_keeps_the_moment(visit, show, stages):
    state = {
        "a.hero": "grondin",
        "d.hero": "paraphe",
        "a.skill1": "tailors-cut",
        "d.skill1": "tailors-cut",
        "show": show,
    }
    state |= {"a.stages.attack": "1", "a.stages.defense": "3", "d.stages.attack": "-1", "d.stages.defense": "-2"}
    state |= {"a.status": "burn", "d.status": "poison", "terrain": "bloom", "a.hp": "99", "d.hp": "115"}
    (address,) = re.findall(r'id="tool-reveal" href="([^"]+)"', visit({}, "/", state).html)
    asked = parameters(html.unescape(address))
    names = ("stage", "foe_stage", "status", "foe_status", "terrain", "hp", "foe_hp")
    assert [asked[f"o1.{name}"] for name in names] == [*stages, "burn", "poison", "bloom", "99", "50%"]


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
    [
        ("o1.figure", "-1"),
        ("o1.hp", "201"),
        ("o1.foe_hp", "0"),
        ("o1.points.hp", "31"),
        ("o1.skill", "mend"),
        ("o1.figure", "20.25%"),
        ("o1.figure", "20.5"),
    ],
)
def test_a_fault_is_beside_its_field(reveal, name, text):
    page = reveal({name: text})
    assert (bool(page.remark(name)), page.fields[name], page.text("possible")) == (True, text, None)


@pytest.mark.parametrize("seen", ["taken", "moved_first"])
def test_junk_in_any_parameter(client, db, seen):
    of_one = ("seen", "skill", "foe_skill", "figure", "measure", "ko", "saved", *BUILD_FIELDS[:4], *MOMENT_FIELDS)
    for name in (*PAGE_FIELDS, "do", "set", "group", "was.foe", "o12.seen", *(f"o1.{name}" for name in of_one)):
        for junk in (*JUNK, "_custom", "_none", "%"):
            response = client.get("/reveal", HIT | {"o1.seen": seen, name: junk}, headers={"HX-Request": "true"})
            assert response.status_code in ((200, 404) if name == "pack" else (200,)), (name, junk)


SECOND = {"o2.seen": "taken", "o2.hero": "recrue", "o2.skill": "strike", "o2.figure": "50"}


def test_the_foes_hp_is_unknown_after_the_first_observation(visit):
    """Vigie's SpA is ×1.2 only from 60% of its HP."""
    base = {"foe": "vigie", "item": "_none", "trait": "_none"}
    for name, seen, skill, figure in (("o1", "dealt", "anchor-swing", "108"), ("o2", "taken", "lighthouse-beam", "96")):
        own = {"seen": seen, "hero": "ressac", "points.attack": "30", "skill": skill, "figure": figure}
        base |= {f"{name}.{key}": value for key, value in own.items()}
    rows = [visit(bar, "/reveal", base).text("possible-sp_attack") for bar in ({}, {"o2.foe_hp": "100%"})]
    assert rows == ["SpA 5–7, 29–30 120–145", "SpA 5–7 120–122"]


def test_two_hits_on_a_hero_that_is_tougher_at_full_hp(visit):
    hits = {
        f"o{n}.{k}": v for n in (1, 2) for k, v in (("seen", "dealt"), ("hero", "tisonne"), ("skill", "cinder-lance"))
    }
    page = visit({"o1.figure": "64", "o2.figure": "108"}, "/reveal", hits | {"foe": "niveole"})
    assert page.text("findings-title") == "What remains possible"


def test_the_result_shows_what_was_assumed_and_what_is_unknown(reveal):
    shown = reveal(SECOND).text("assumptions")
    assert "Observation 1 · both heroes at full HP" in shown
    assert "Observation 2 · its HP unknown: give its bar · my HP unknown · no KO" in shown
    stated = reveal(SECOND | {"o1.foe_hp": "100%", "o2.foe_hp": "80%", "o2.hp": "200"}).text("assumptions")
    assert ("Observation 1 · my hero at full HP" in stated, "Observation 2" in stated) == (True, False)


def test_a_ko_from_an_unknown_hp_gives_only_a_least_figure(reveal):
    assert "Atk 20–21 120–121" in reveal(SECOND).text("possible")
    assert "Atk 20–30 120–130" in reveal(SECOND | {"o2.ko": "1"}).text("possible")


def test_the_address_keeps_what_was_given_as_none_and_the_page_of_groups(client, db):
    given = {"o1.stage": "0", "o1.status": "none", "o1.terrain": "_none", "item": "", "trait": "", "o1.figure": "18%"}
    response = client.get("/reveal", HIT | given | {"set": "group=8"}, headers={"HX-Request": "true"})
    kept = parameters(response["HX-Push-Url"])
    assert [kept.get(name) for name in ("o1.stage", "o1.status", "o1.terrain", "group")] == ["0", "none", "_none", "8"]
    assert Page(client.get(response["HX-Push-Url"])).text("groups-shown").startswith("9–")


def test_an_unmodelled_entry_makes_the_result_inexact(reveal):
    assert reveal().text("inexact") is None
    page = reveal({"item": "mirror"})
    assert (page.text("inexact").startswith("Not exact"), page.text("gist").startswith("Not exact")) == (True, True)


ARSENAL = HIT | {"pack": "arsenal", "foe": "recruit", "o1.hero": "recruit"}


@pytest.mark.parametrize(
    ("changes", "row"),
    [
        ({"o1.foe_buffs": "seeded,screened", "o1.figure": "21"}, "Def 0 100"),
        ({"o1.foe_shield": "30", "o1.figure": "12"}, "Def 0 100"),
        ({"o1.seen": "taken", "o1.shield": "30", "o1.buffs": "_none", "o1.figure": "20"}, "Atk 20–21 120–121"),
        ({"o1.skill": "toss", "o1.figure": "25%"}, "HP 0–4 200–204"),
        ({"o1.seen": "taken", "o1.skill": "mirror-blow", "o1.foe_stage": "2", "o1.figure": "84"}, "Atk 0–30 100–130"),
    ],
)
def test_buffs_shields_and_rarer_skills(arsenal, visit, submit, changes, row):
    page = visit(changes, "/reveal", ARSENAL)
    assert row in page.text("possible")
    assert submit(page, path="/reveal").text("possible") == page.text("possible")


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"o1.foe_buffs": "screened,nothing"}, "o1-foe_buffs"),
        ({"o1.buffs": ","}, "o1-buffs"),
        ({"o1.foe_shield": "-1"}, "o1-foe_shield"),
        ({"o1.skill": "mirror-blow", "o1.stage": "9"}, "o1-stage"),
    ],
)
def test_a_bad_buff_shield_or_stage_is_refused_beside_its_field(arsenal, visit, changes, field):
    assert visit(changes, "/reveal", ARSENAL).text(f"{field}-remark")


def test_an_ignored_observation_is_named_by_its_number_on_the_page(arsenal, visit):
    second = {"o2.seen": "dealt", "o2.hero": "recruit", "o2.skill": "mirror-blow", "o2.figure": "40"}
    page = visit({"o1.figure": ""} | second, "/reveal", ARSENAL)
    assert page.text("ignored") == "Observation 2 tells nothing. It depends on a second stat of the foe’s."


def test_the_calculator_hands_its_buffs_and_shield_over(arsenal, visit):
    duel = {"pack": "arsenal", "a.hero": "recruit", "d.hero": "recruit", "a.skill1": "strike"}
    page = visit({"d.buffs.screened": "2", "d.shield": "30"}, base=duel)
    asked = parameters(page.attributes["tool-reveal"]["href"])
    assert (asked["o1.foe_buffs"], asked["o1.foe_shield"]) == ("screened", "30")
