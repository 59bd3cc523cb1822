import re
from html import unescape

from core.odds import Budget
from packs.publish import publish
from tests.calculator.page.conftest import RECRUITS, Page
from tests.conftest import read_pack
from tests.roster.edit.author import crowd

ROW = re.compile(
    r'<a href="(/\?[^"]+)">.*?</svg>\s*<span>([^<]+)<.*?class="damage">([^<]+)<.*?class="hits[^>]*>([^<]+)<', re.S
)


def rows(page):
    body = page.html.partition("<tbody>")[2].replace("<small>", "· ").replace("</small>", "")
    return {name.strip(): (unescape(link), damage, hits) for link, name, damage, hits in ROW.findall(body)}


def test_one_skill_against_every_hero(visit):
    table = rows(visit({"with": "a1"}, "/roster"))
    assert len(table) == 8
    assert (table["Recruit"][1:], table["Veil"][1:]) == (("42", "5 hits"), ("0", "no KO"))
    assert list(table)[-1] == "Veil"


def test_the_best_skill_is_the_one_that_needs_the_fewest_hits(visit):
    only = {"a.skill2": "arc", "a.skill3": "", "a.skill4": ""}
    table = rows(visit(only, "/roster"))
    assert (table["Ondée"][1], table["Recruit"][1]) == ("102", "42")  # Arc at ×2 with STAB; Strike


def test_each_row_opens_the_calculator_on_its_own_figures(visit, client):
    setting = {"a.item": "life-gem", "d.item": "rations", "d.hp": "150", "terrain": "bloom", "d.hazards.mines": "2"}
    for view in ({"spread": "physical_wall"}, {"all": "attackers", "a.hazards.minefield": "1"}):
        table = rows(visit(setting | view, "/roster"))
        assert len(table) == 8
        for link, damage, hits in table.values():
            page = Page(client.get(link))
            assert page.text("damage") == damage
            assert page.text(f"row-{page.fields['show']}").endswith(hits)


def test_a_column_sorts_one_way_and_then_the_other(visit, submit):
    page = submit(visit(path="/roster"), button="sort-hero", path="/roster")
    names = ["Braise", "Flore", "Galet", "Lionheart", "Ondée", "Recruit", "Ronce", "Veil"]
    assert list(rows(page)) == names
    assert list(rows(submit(page, button="sort-hero", path="/roster"))) == names[::-1]


def test_a_state_at_fault_goes_back_to_the_calculator(client, db):
    page = Page(client.get("/roster", RECRUITS | {"a.points.hp": "99"}, follow=True))
    assert "not 99" in page.remark("a.points.hp")


def test_a_skill_at_fault_is_not_left_out_in_silence(client, db):
    response = client.get("/roster", RECRUITS | {"a.skill2": "arc", "a.skill2.multipliers": "lots"}, follow=True)
    assert Page(response).remark("a.skill2.multipliers").startswith("Enter multipliers")


def test_a_large_pack_comes_a_page_at_a_time(visit):
    pack = read_pack("pack.yaml")
    pack["heroes"] += [pack["heroes"][0] | {"slug": f"h{n}", "name": f"Hero {n}"} for n in range(110)]
    publish(pack)
    assert [len(rows(visit({"page": number}, "/roster"))) for number in (1, 2)] == [100, 18]


def test_an_effectiveness_set_for_one_foe_is_not_applied_to_all(visit, client):
    link, damage, _ = rows(visit({"with": "a1", "a.skill1.effectiveness": "2"}, "/roster"))["Recruit"]
    assert damage == Page(client.get(link)).text("damage") == "42"


def test_the_order_runs_over_the_whole_pack(visit):
    publish(crowd(230) | {"slug": "crowd"})
    asked = {"pack": "crowd", "a.hero": "_custom", "a.skill1": "_custom", "sort": "damage"}
    names = [name for number in (1, 2, 3) for name in rows(visit({"page": number}, "/roster", asked))]
    assert names == [f"Hero {number}" for number in range(229, -1, -1)]  # the most HP loses the least share


def test_the_best_attack_is_found_among_all_that_a_hero_learns(visit):
    pack = crowd(1, 100) | {"slug": "crowd"}
    pack["types"][0]["takes"] = {"odd": 0}
    pack["skills"][50]["type"] = "plain"
    pack["heroes"][0]["skills"] = [skill["slug"] for skill in pack["skills"]]
    publish(pack)
    asked = {"pack": "crowd", "d.hero": "hero-0"}
    assert "a.skill1=skill-50" in rows(visit({"all": "attackers"}, "/roster", asked))["Hero 0"][0]


def test_heroes_past_the_work_limit_are_owned_up_to_and_come_last(visit, monkeypatch):
    monkeypatch.setattr("calculator.roster.search.Budget", lambda: Budget(15_000))
    publish(crowd(90) | {"slug": "crowd"})
    for sort in ("damage", "-damage"):
        page = visit({"sort": sort}, "/roster", {"pack": "crowd", "a.hero": "_custom", "a.skill1": "_custom"})
        missing = page.html.count("not counted</td>")
        assert 0 < missing < 90
        assert page.text("not-counted").startswith(f"The work limit left {missing} rows uncounted.")
        assert 'class="damage"' not in page.html.partition("not counted</td>")[2]


def test_what_the_calculator_set_is_shown_and_cleared_here(visit, submit):
    page = visit({"with": "a1", "a.skill1.multipliers": "2", "d.hazards.mines": "1", "d.item": "rations"}, "/roster")
    assert (page.text("chips"), rows(page)["Recruit"][1]) == ("Strike ×2 The others Mines", "84")
    assert rows(submit(page, button="chip-a-skill1-multipliers", path="/roster"))["Recruit"][1] == "42"


def test_an_inexact_row_is_marked_and_its_cause_named(visit):
    page = visit({"a.item": "mirror"}, "/roster")
    assert page.html.count('class="inexact"') == 8
    assert page.text("unmodelled") == "Not modelled, so some figures are not exact: Mirror."
