"""Sets and saved builds wherever a hero is picked, on `proving-ground` with three sets for the Recruit."""

import re
from html import unescape
from random import Random

import pytest

from teambuilder.random_team import random_lineup
from tests.calculator.page.conftest import RECRUITS, Page
from tests.calculator.page.test_roster import rows
from tests.teambuilder.player import PACK, Player, entry, no_jab_for_recruit, patch, saved

SETS = [
    {"slug": "brute", "name": "Brute", "item": "life-gem", "points": {"attack": 30}, "skills": ["sharpen", "strike"]},
    {"slug": "wall", "name": "<Wall>", "item": "rations", "points": {"hp": 30, "defense": 25}, "skills": ["jab"]},
    {"slug": "bare", "name": "Bare", "skills": ["strike", "jab"]},
]
MINE = {"hero": "recrue", "nickname": "Rookie", "points": {"attack": 7}, "skills": ["jab"]}
MY_BUILDS = f"/my-builds/{PACK}/en.json"


def with_sets(pack):
    entry(pack, "heroes", "recrue")["sets"] = SETS


@pytest.fixture(autouse=True)
def catalogue(db):
    return patch(with_sets)


@pytest.fixture
def owner():
    return Player("a" * 40)


def pressed(page, prefix):
    buttons = (name for name in page.attributes if name.startswith(f"{prefix}-set-"))
    return [page.text(name) for name in buttons if page.attributes[name]["aria-pressed"] == "true"]


def test_a_picked_hero_has_its_first_set_and_shows_an_attack(visit, submit):
    page = submit(visit({"a.hero": "braise", "a.item": "coal", "a.trait": "keen"}), {"a.hero": "recrue"})
    own = {key: value for key, value in page.state.items() if key.startswith("a.") and value}
    build = {"a.item": "life-gem", "a.points.attack": "30", "a.skill1": "sharpen", "a.skill2": "strike"}
    assert (own, page.state["show"], pressed(page, "a")) == ({"a.hero": "recrue"} | build, "a2", ["Brute"])
    assert {"Life Gem", "30 Atk"} <= {page.text(name) for name in page.attributes if name.startswith("chip-")}


@pytest.mark.parametrize("edit", [{"d.points.hp": "29"}, {"d.item": ""}, {"d.trait": "keen"}, {"d.skill2": "arc"}])
def test_a_set_is_marked_until_its_build_is_edited(visit, submit, edit):
    page = submit(visit(), {"d.hero": "recrue~wall"})
    assert pressed(submit(page, {"d.status": "burn"}), "d") == ["<Wall>"]
    assert pressed(submit(page, edit), "d") == []


def test_another_set_keeps_the_heros_state_but_not_what_was_set_on_its_build(visit, submit):
    page = submit(visit(), button="a-set-2")
    page = submit(page, {"a.hp": "225", "a.stages.attack": "1", "a.skill1.multipliers": "2"})
    page = submit(page, button="a-set-3")
    assert (pressed(page, "a"), page.state["a.stages.attack"], page.state["show"]) == (["Bare"], "1", "a2")
    assert not page.state.keys() & {"a.hp", "a.skill1.multipliers"}
    assert submit(page, button="a-set-3").state == page.state


def test_what_is_entered_along_with_a_hero_stays(visit, submit):
    state = submit(visit({"a.hero": "braise"}), {"a.hero": "recrue", "a.item": "vest", "a.points.hp": "4"}).state
    assert (state["a.item"], state["a.points.hp"], state["a.skill1"]) == ("vest", "4", "sharpen")


def test_a_pick_goes_with_its_side_in_a_swap(visit, submit):
    assert pressed(submit(visit(), {"a.hero": "recrue~wall"}, button="swap"), "d") == ["<Wall>"]


def test_a_link_gets_no_set_unless_it_names_no_hero(visit):
    linked = visit({"a.example": "item"})
    assert (linked.text("damage"), pressed(linked, "a"), linked.text("left-out")) == ("42", [], None)
    opened = visit(base={"pack": PACK})
    assert (pressed(opened, "a"), pressed(opened, "d"), opened.state["show"]) == (["Brute"], ["Our set"], "a2")


@pytest.mark.parametrize("pick", ["recrue~nothing", "recrue~~", "recrue~coal~~0.0.0.0.0.0~", "recrue~~~31.0.0.0.0.0~"])
def test_a_pick_of_nothing_legal_is_refused_beside_the_picker(visit, submit, pick):
    assert submit(visit(), {"a.hero": pick}).remark("a.hero")


def test_the_picker_lists_the_sets_with_or_without_a_script(visit, client):
    assert "RecruitRecruit · BruteRecruit · <Wall>Recruit · Bare" in visit().text("a-hero")
    listed = client.get(client.get(f"/assets/{PACK}/choices.en.json").json()["set"]).json()
    assert [row["value"] for row in listed] == ["recrue~brute", "recrue~wall", "recrue~bare"]
    assert (listed[0]["facts"], listed[0]["effects"]) == ("Life Gem · 30 Atk", "Sharpen, Strike")


def test_a_saved_build_is_picked_whole_and_can_be_saved_back(owner):
    owner.make(MINE, name="Older")
    team = owner.make({"hero": "braise"}, MINE, name="Night watch")
    page = owner.see("/", RECRUITS)
    (row,) = (row for row in owner.get(MY_BUILDS).json() if row["hero"] == "recrue")
    assert f'value="{row["value"]}"' in page.html
    page = owner.see("/", page.fields | {"a.hero": row["value"]})
    assert (pressed(page, "a"), page.state["a.points.attack"]) == (["Rookie (Night watch)"], "7")
    assert page.fields["a.from"].startswith(f"{team.key}-2-")
    assert team.key not in page.attributes["copy-link"]["href"]


@pytest.mark.parametrize("path", [f"/?pack={PACK}", f"/reveal?pack={PACK}", MY_BUILDS])
def test_saved_builds_reach_no_cache_and_nobody_else(owner, path):
    owner.make(MINE)
    (outsider := Player("b" * 40)).make({"hero": "galet"})
    response = owner.get(path)
    assert (b"Rookie" in response.content, "no-store" in response["Cache-Control"]) == (True, True)
    assert [b"Rookie" in other.get(path).content for other in (outsider, Player())] == [False, False]
    assert b"Rookie" not in owner.get(f"/assets/{PACK}/sets.en.json").content


def test_builds_in_the_bin_or_broken_by_a_patch_are_not_offered(owner):
    owner.post(f"/teams/{owner.make({'hero': 'galet'}).key}/delete")
    owner.make(MINE, {"hero": "braise"})
    patch(no_jab_for_recruit)
    assert [row["hero"] for row in owner.get(MY_BUILDS).json()] == ["braise"]


def test_in_the_editor_a_set_keeps_the_nickname_and_can_be_undone(owner):
    owner.make(MINE | {"points": {"hp": 3}, "nickname": None}, name="Other")
    tab = owner.edit(team := owner.make(MINE))
    assert tab.page.text("m-sets") == "Brute<Wall>BareOther"
    page = tab.press("m-set-2")
    wall = {key: SETS[1][key] for key in ("item", "points", "skills")}
    assert (saved(team)["members"], pressed(page, "m")) == ([MINE | wall], ["<Wall>"])
    assert "Rookie has a new build." in tab.press("m-set-2").text("undo-notice")
    tab.press("undo")
    assert saved(team)["members"] == [MINE]


def test_one_against_all_has_a_row_for_each_set_which_opens_it(visit, client):
    for view, prefix in (({}, "d"), ({"all": "attackers"}, "a")):
        table = {unescape(name): row for name, row in rows(visit(view, "/roster")).items()}
        assert len(table) == 10
        for name in ("Recruit · Brute", "Recruit · <Wall>", "Braise · Our set"):
            link, damage, _hits = table[name]
            page = Page(client.get(link))
            assert (page.text("damage"), pressed(page, prefix)) == (damage, [name.partition(" · ")[2]])


def test_one_against_all_keeps_its_spreads_for_a_link_that_has_one_or_a_pack_with_no_sets(visit):
    assert rows(visit({"spread": "none", "with": "a1"}, "/roster"))["Recruit"][1] == "42"
    patch()
    assert [visit(view, "/roster").fields["spread"] for view in ({}, {"spread": "sets"})] == ["none", "sets"]
    assert visit().attributes["tool-roster"]["href"].endswith("&spread=sets")


def test_the_route_of_one_against_all_names_each_set(post):
    answer = post("/calc/roster", {"pack": PACK, "hero": {"hero": "recrue", "skills": ["strike"]}}).json()
    named = {(row["foe"]["hero"], row["set"], row["set_name"]): row for row in answer["items"]}
    assert (answer["spread"], ("braise", None, "Our set") in named) == ("sets", True)
    wall = named["recrue", "wall", "<Wall>"]
    assert (wall["foe"]["item"], wall["foe"]["skills"], wall["attack"]["damage"]["max"]) == ("rations", ["jab"], 33)


def test_unknown_build_gives_each_set_the_figures_that_its_button_opens(visit, submit):
    page = visit({"d.hp": "100", "d.item": "vest"})
    assert page.text("against-set-2") == "<Wall> Rations · 30 HP / 25 Def 33 6 hits"
    after = submit(page, button="against-set-2")
    assert (after.text("damage"), after.text("ko"), after.state["d.hp"]) == ("33", "KO in 6 hits", "115")


def test_calc_counts_the_defenders_sets_only_if_asked(post):
    def ask(defender, **more):
        body = {"pack": PACK, "attacker": {"hero": "recrue"}, "defender": {"hero": "recrue"} | defender}
        return post("/calc", body | {"skill": "strike"} | more).json()

    answer = ask({"status": "poison"}, with_sets=True)
    assert ask({"status": "poison"}) == answer | {"sets": None}
    assert [row["set"] for row in answer["sets"]] == ["brute", "wall", "bare"]
    for row in answer["sets"]:
        alone = ask({"status": "poison", "set": row["set"]})
        assert (row["damage"], row["ko"]) == (alone["damage"], alone["ko"])


def test_a_batch_refuses_to_count_sets(post):
    asked = {"attacker": {"hero": "tisonne"}, "defender": {"hero": "grondin"}, "skill": "brickbat", "with_sets": True}
    (result,) = post("/calc/batch", {"requests": [asked]}).json()["results"]
    assert [error["path"] for error in result["errors"]] == ["with_sets"]


@pytest.mark.parametrize(
    ("seen", "skill", "damage", "fits"),
    [
        ("dealt", "strike", 42, ["brute", "bare"]),
        ("dealt", "strike", 33, ["wall"]),
        ("taken", "strike", 42, ["bare"]),  # the wall would deal as much, but lacks the skill
        ("dealt", "strike", 999, []),
    ],
)
def test_the_reveal_says_which_sets_fit(post, seen, skill, damage, fits):
    observation = {"seen": seen, "hero": {"hero": "recrue"}, "skill": skill, "damage": damage}
    answer = post("/solve/reveal", {"pack": PACK, "foe": {"hero": "recrue"}, "observations": [observation]}).json()
    assert [row["set"] for row in answer["sets"] if row["fits"]] == fits


def test_on_the_reveals_page_my_hero_takes_a_set_and_a_set_that_fits_opens(owner):
    seen = {"o1.seen": "taken", "o1.hero": "recrue", "o1.skill": "strike", "o1.figure": "33"}
    page = owner.see("/reveal", {"pack": PACK, "foe": "recrue"} | seen)
    page = owner.see("/reveal", page.fields | {"set": page.attributes["o1-set-2"]["value"]})
    assert (pressed(page, "o1"), page.fields["o1.points.defense"]) == (["<Wall>"], "25")
    assert page.text("fitting-sets") == "Brute · ruled out <Wall> · lacks Strike Bare · fits no points"
    opened = owner.see(unescape(re.search(r'id="fitting-sets">.*?href="([^"]+)"', page.html, re.S)[1]))
    assert opened.text("damage") == "33"


def test_random_teams_draw_every_set_and_repeat_an_item_only_if_they_must(catalogue):
    def chain(pack):
        """The one way to repeat no item is for each hero to take its first set, as the last hero has no other."""
        pack["heroes"] = pack["heroes"][:4]
        items = ["vest", "rations", "life-gem", "war-band"]
        pack["items"] = [item for item in pack["items"] if item["slug"] in items]
        for place, hero in enumerate(pack["heroes"]):
            held = items[place : place + 2]
            hero["sets"] = [{"slug": item, "name": item, "item": item, "skills": hero["skills"][:1]} for item in held]

    chained = patch(chain)
    for seed in range(20):
        assert len({member.item.slug for member in random_lineup(chained, Random(seed)).members}) == 4
    members = (member for seed in range(40) for member in random_lineup(catalogue, Random(seed)).members)
    assert len({member.build.key for member in members if member.hero.slug == "recrue"}) == 3
