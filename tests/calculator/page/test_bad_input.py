import random

import pytest

from packs.publish import publish
from tests.calculator.page.conftest import Page, parameters
from tests.conftest import read_pack

THE_REST = {"d.item": "rations", "d.points.speed": "7", "terrain": "bloom"}
CUSTOM = {"a.hero": "_custom", "a.skill1": "_custom"}


@pytest.mark.parametrize(
    ("changes", "field", "remark"),
    [
        ({"a.points.hp": "30", "a.points.attack": "30", "a.points.speed": "2"}, "a.points", "62 points are spent"),
        ({"a.points.hp": "31"}, "a.points.hp", "HP takes 0 to 30 points, not 31."),
        ({"a.points.hp": "1O"}, "a.points.hp", "Enter a whole number"),
        ({"a.points.hp": "2.5"}, "a.points.hp", "Enter a whole number"),
        ({"d.hp": "0"}, "d.hp", "from 1 to 200"),
        ({"d.hp": "101%"}, "d.hp", "at most 100"),
        ({"a.stages.attack": "7"}, "a.stages.attack", "at most 6"),
        ({"a.hero": "brase"}, "a.hero", "No hero is called “brase”. Did you mean Braise?"),
        ({"a.trait": "kee"}, "a.trait", "Did you mean Keen"),
        ({"a.status": "poi"}, "a.status", "is not one of"),
        ({"d.hazards.mines": "4"}, "d.hazards.mines", "from 0 to 3"),
        ({"terrain_turns": "9"}, "terrain_turns", "from 1 to 5"),
        ({"pack": "proving-ground@0123"}, "pack", "This pack has no revision “0123”."),
        ({"a.skill1": "flame-j"}, "a.skill1", "Did you mean Flame Jet"),
        ({"a.skill1.uses_left": "16"}, "a.skill1.uses_left", "from 1 to 15"),
        ({"a.skill1.multipliers": "130"}, "a.skill1.multipliers", "percents such as 130%"),
        ({"a.skill1.effectiveness": "3"}, "a.skill1.effectiveness", "number"),
        (CUSTOM | {"a.hero.attack": ""}, "a.hero.attack", "required"),
        (CUSTOM | {"a.hero.hp": "0"}, "a.hero.hp", "at least 1"),
        (CUSTOM | {"a.skill1.power": ""}, "a.skill1.power", "required"),
        (CUSTOM | {"a.skill1.strikes": "11"}, "a.skill1.strikes", "at most 10"),
        (CUSTOM | {"a.hero.more": '{"passive":{"eff'}, "a.hero.more", "not valid JSON"),
    ],
)
def test_a_fault_is_shown_beside_its_field_and_all_is_kept(visit, submit, changes, field, remark):
    typed = THE_REST | changes
    for page in (first := visit(typed), submit(first)):
        assert remark in page.remark(field)
        assert {name: page.fields[name] for name in typed} == typed
        assert (page.text("damage"), page.remark(field) in page.text("verdict")) == (None, True)


def test_faults_of_every_kind_are_shown_at_once(visit):
    page = visit({"a.points.hp": "x", "a.stages.speed": "9", "a.points.attack": "31", "d.item": "?", "d.skill2": "zz"})
    assert all(page.remark(name) for name in ("a.points.hp", "a.stages.speed", "a.points.attack", "d.item", "d.skill2"))


def test_a_fault_in_one_skill_leaves_the_others_their_figures(visit):
    page = visit({"a.skill2": "nothing"})
    assert (page.text("damage"), page.text("row-a2")) == ("42", "Skill 2 –")


def test_cleared_points_count_as_0_and_say_so(visit):
    page = visit({"a.points.attack": ""})
    assert (page.text("damage"), page.remark("a.points.attack")) == ("42", "Empty, so counted as 0.")


def test_what_a_hero_may_not_have_is_calculated_with_a_note(visit):
    page = visit({"a.item": "coal", "a.skill1": "torrent"})
    assert page.text("damage") == "39"
    assert page.remark("a.item") == "Recruit may not hold Coal."
    assert page.remark("a.skill1") == "Recruit does not learn Torrent."


def test_names_work_in_a_hand_written_link_and_trackers_are_passed_over(visit):
    page = visit({"pack": "Terrain d'essai", "a.hero": "RECRUIT", "a.skill1": "coup d'epee", "utm_source": "chat"})
    assert (page.text("damage"), page.state["a.skill1"], page.text("left-out")) == ("37", "sword-blow", None)


def test_a_hazard_goes_by_its_name_too(visit):
    assert visit({"d.hazards.Champ de mines": "1"}).state["d.hazards.minefield"] == "1"


def test_a_link_cannot_bring_in_an_image_from_another_host(visit):
    page = visit(CUSTOM | {"a.hero.more": '{"image": "https://example.org/a.png"}'})
    assert (page.text("damage"), 'src="https:' in page.html) == ("37", False)


def test_a_link_cut_short_says_what_it_lost(visit):
    page = visit(base={"pack": "proving-ground", "a.hero": "recrue", "a.poi": ""})
    assert page.text("left-out").endswith("is left out: a.poi.")
    assert "cut short" in page.remark("d.hero")


def test_a_link_cut_anywhere_still_opens(visit, client):
    link = visit(THE_REST | CUSTOM | {"a.hero.name": "Zoé", "a.skill1.more": '{"tags":["a"]}'})
    address = link.attributes["copy-link"]["href"]
    for end in range(address.index("?"), len(address), 7):
        assert Page(client.get(address[:end])).text("verdict")


@pytest.mark.parametrize("path", ["/", "/roster"])
def test_no_junk_in_any_field_breaks_the_page(visit, client, path):
    rng, fields = random.Random(3), visit(THE_REST | CUSTOM | {"a.item": "_custom"}).fields
    names = [*fields, "a.hero.more", "a.skill1.more", "do", "set", "sort", "all", "spread", "with", "page", "a.points"]
    junk = [
        "",
        " ",
        "-1",
        "9" * 5000,
        "\0",
        "%",
        "_custom",
        "_none",
        "[]",
        '{"stats":1}',
        '{"effects":[{}]}',
        "²",
        "a=b&c",
    ]
    for _ in range(120):
        changes = {name: rng.choice(junk) for name in rng.sample(names, 3)}
        state = {name: value for name, value in fields.items() if not name.startswith("was.")} | changes
        assert client.get(path, state, follow=True).status_code == 200, changes


def test_the_text_of_users_and_packs_stays_text(visit, client):
    markup = '<img src=x onerror="a()">%(x)s'
    pack = read_pack("pack.yaml")
    for kind in ("types", "traits", "skills", "heroes", "items", "terrains", "hazards"):
        for number, entry in enumerate(pack[kind]):
            entry["name"] = f"{markup}{number}"
    publish(pack | {"name": markup, "description": markup})
    state = THE_REST | {"d.hazards.mines": "1", "a.trait": "fierce"}
    pages = [
        visit(state),
        visit(state, "/roster"),
        visit(state | CUSTOM | {"a.hero.name": markup, "a.skill1.name": markup}),
        visit({markup: markup, "a.item": markup, "d.hp": markup, "pack": markup}),
    ]
    assert all("&lt;img src=x" in page.html and "<img src=x" not in page.html for page in pages)
    assert parameters(pages[2].attributes["copy-link"]["href"])["a.hero.name"] == markup


def test_a_faulty_link_says_at_the_top_where_each_fault_is(visit):
    assert visit({"d.points.hp": "31"}).text("link-faults").startswith("Recruit, Points, HP · HP takes 0 to 30")
