"""A hero's sets: their form, the patches that break them, and the links that lead to them."""

from io import BytesIO

import pytest
from django.core.management import call_command
from openpyxl import load_workbook

from packs.files import file_text
from roster.download import pack_file
from tests.packs.samples import with_sets
from tests.roster.edit.author import all_packs, file
from tests.teambuilder.player import Screen, entry, saved

NEW = {"name": "Tank", "item": "apron", "trait": "bold", "points.hp": "30", "skills": "ram", "skills.add": "jab"}
TANK = {
    "slug": "tank",
    "name": "Tank",
    "item": "apron",
    "trait": "bold",
    "points": {"hp": 30},
    "skills": ["ram", "jab"],
}
LOST_JAB = "Ada · Quick: It loses Jab, which this hero no longer learns."


@pytest.fixture
def league(author):
    return author.start(with_sets())


def sets(pack, hero="ada"):
    return {each["slug"]: each for each in pack.entry("heroes", hero).get("sets", ())}


def test_a_set_is_added_moved_and_deleted(league):
    league.save("heroes/ada/sets/new", NEW)
    assert list(sets(league)) == ["quick", "slow", "tank"]
    assert sets(league)["tank"] == TANK
    league.save("heroes/ada/sets/tank/edit", {"place": "1", "name.other": "Char"})
    assert list(sets(league)) == ["tank", "quick", "slow"]
    assert "Order of the sets" in league.see("/history").html
    assert sets(league)["tank"] == TANK | {"name": {"en": "Tank", "fr": "Char"}}
    for _twice in range(2):
        league.post("heroes/ada/sets/quick/delete", {"base": league.revision})
        assert list(sets(league)) == ["tank", "slow"]


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"points.hp": "31"}, "points-hp", "HP takes 0 to 30 points, not 31."),
        ({"points.attack": "30", "points.speed": "2"}, "points-hp", "62 points are spent"),
        ({"points.speed": "lots"}, "points-speed", "“lots”"),
        ({"skills.add": "zap"}, "skills", "Ada does not learn Zap."),
        ({"item": "crown"}, "item", "Ada may not hold Crown."),
        ({"trait": "odd"}, "trait", "No trait is called “odd”."),
        ({"name": ""}, "name", "required"),
    ],
)
def test_an_illegal_set_is_refused_beside_its_field(league, typed, field, message):
    before, page = league.revision, league.form("heroes/ada/sets/new").save(NEW | typed)
    assert message in page.text(f"{field}-remark")
    assert (league.revision, page.fields["points.hp"]) == (before, (NEW | typed)["points.hp"])


def test_replacing_a_namesake_asks_and_keeps_its_slug_place_and_words(league):
    form, before = league.form("heroes/ada/sets/new"), sets(league)
    assert "already has a set called Quick" in form.save(NEW | {"name": "VIF"}).text("taken")
    assert sets(league) == before
    form.press("replace")
    assert list(sets(league)) == ["quick", "slow"]
    assert sets(league)["quick"] == TANK | {key: before["quick"][key] for key in ("slug", "name", "description")}
    assert "already has" in league.form("heroes/ada/sets/slow/edit").save({"name": "Quick"}).text("name-remark")


def test_a_form_sent_twice_adds_one_set(league):
    form = league.form("heroes/ada/sets/new")
    for _twice in range(2):
        assert "is saved" in Screen(form.send(NEW, do="save")).text("messages")
    assert list(sets(league)) == ["quick", "slow", "tank"]


def test_edits_of_a_hero_and_of_two_of_its_sets_merge(league):
    paths = ("edit", "sets/quick/edit", "sets/slow/edit", "sets/slow/edit")
    hero, quick, slow, late = (league.form(f"heroes/ada/{path}") for path in paths)
    quick.save({"item": ""})
    slow.save({"points.hp": "5"})
    hero.save({"stats.hp": "111"})
    assert ("item" in sets(league)["quick"], sets(league)["slow"]["points"]) == (False, {"hp": 5})
    assert league.entry("heroes", "ada")["stats"]["hp"] == 111
    assert "5 HP" in late.save({"points.speed": "9"}).text("conflict")
    late.press("overrule")
    assert sets(league)["slow"]["points"] == {"hp": 20, "speed": 9}


def test_an_older_file_merges_set_by_set_and_can_overrule_one(league):
    downloaded = pack_file(league.catalogue, ".yaml").replace(b"speed: 30", b"speed: 29")
    league.save("heroes/ada/sets/slow/edit", {"points.hp": "5"})
    league.save("heroes/ada/sets/new", NEW)
    page = league.preview(**file("league.yaml", downloaded))
    page.fields["take"] = "heroes/ada/sets.slow"
    league.apply(page)
    assert [each["points"] for each in sets(league).values()] == [{"speed": 29}, {"hp": 20}, {"hp": 30}]


@pytest.mark.parametrize(
    ("path", "typed", "said", "left"),
    [
        ("heroes/ada/edit", {"skills": "ram"}, LOST_JAB, {"skills": ["ram"]}),
        ("skills/jab/edit", {"learners": ""}, LOST_JAB, {"skills": ["ram"]}),
        ("heroes/ada/edit", {"type": "water"}, "It loses Torch, which this hero may no longer hold.", {"item": None}),
        ("items/torch/edit", {"only_for.types": "water"}, "Ada · Quick: It loses Torch", {"item": None}),
    ],
)
def test_an_edit_that_breaks_a_set_names_it_and_offers_the_repair(league, path, typed, said, left):
    form, before = league.form(path), league.document
    for _twice in range(2):
        assert said in form.save(typed).text("repairs")
        assert league.document == before
    assert said in form.press("repair").text("messages")
    quick, slow = entry(before, "heroes", "ada")["sets"]
    assert sets(league) == {"quick": {key: value for key, value in (quick | left).items() if value}, "slow": slow}


def test_a_repair_asks_again_if_it_has_grown_meanwhile(league):
    form = league.form("heroes/ada/edit")
    form.save({"skills": "ram"})
    league.save("heroes/ada/sets/new", NEW)
    assert "Ada · Tank" in form.press("repair").text("repairs")
    assert sets(league)["tank"] == TANK


@pytest.mark.parametrize(("kind", "slug"), [("skills", "jab"), ("items", "torch"), ("traits", "swift")])
def test_deleting_an_entry_names_the_sets_that_lose_it(league, kind, slug):
    assert "1 set will lose it: Ada · Quick" in league.see(f"/{kind}/{slug}/edit").text("used-by")
    assert "Ada Quick" in league.see(f"/{kind}/{slug}").text("used-in")
    assert f"It loses {slug.title()}, which is no longer in the pack." in league.delete(kind, slug).text("messages")
    assert slug not in str(sets(league))


def test_a_pasted_patch_shows_its_repairs_first(league):
    page = league.preview("Name\tSkills\nAda\tRam", table="heroes")
    assert LOST_JAB in page.text("repairs")
    assert sets(league)["quick"]["skills"] == ["jab", "ram"]
    assert LOST_JAB in league.apply(page).text("messages")
    assert sets(league)["quick"]["skills"] == ["ram"]


def test_a_workbook_with_no_sets_sheet_leaves_alone_even_sets_that_use_what_it_lacks(league):
    book = load_workbook(BytesIO(pack_file(league.catalogue, ".xlsx")))
    del book["Sets"]
    book["Heroes"]["C2"] = 123
    book.save(content := BytesIO())
    league.save("new/items", {"name": "Cape"})
    league.save("heroes/ada/sets/slow/edit", {"item": "cape"})
    before = sets(league)
    league.apply(league.preview(**file("league.xlsx", content.getvalue())))
    assert (sets(league), league.entry("heroes", "ada")["stats"]["hp"]) == (before, 123)


def test_loadpack_into_repairs_what_a_patch_breaks_and_says_so(league, tmp_path, capsys):
    document, path = league.document, tmp_path / "patch.json"
    entry(document, "heroes", "ada")["skills"].remove("jab")
    del entry(document, "heroes", "ada")["sets"][1]
    path.write_text(file_text(document, path.name))
    call_command("loadpack", path, into=league.slug)
    notes = capsys.readouterr().err
    assert LOST_JAB in notes
    assert "removed (1): Ada · Slow" in notes
    assert sets(league)["quick"]["skills"] == ["ram"]


def test_a_file_that_writes_an_illegal_set_is_refused_with_its_path_and_line(league):
    document = league.document
    entry(document, "heroes", "ada")["sets"][1]["skills"] = ["zap"]
    text = file_text(document, "league.yaml")
    line = next(number for number, line in enumerate(text.splitlines(), 1) if "[zap]" in line)
    faults = league.post("upload", file("league.yaml", text.encode())).content.decode()
    assert f"Line {line} heroes.0.sets.1.skills.0 (ada)</b> Ada does not learn Zap." in faults


def test_a_heros_page_opens_each_set_in_the_calculator_and_in_a_team(league, author):
    page = league.see("/heroes/ada")
    assert "143" in page.text("set-quick")  # (100 + 30) × 1.1
    calculator = author.see(page.attributes["calculate-1"]["href"])
    assert [calculator.fields[f"a.{name}"] for name in ("item", "skill2", "skill3")] == ["torch", "ram", ""]
    author.post("/teams/new", {"pack": league.slug, "hero": "ada", "set": "slow"})
    author.post("/teams/new", {"pack": league.slug, "hero": "ada", "set": "gone"})
    [[member]] = [saved(team)["members"] for team in author.teams]
    assert (member["points"], member["skills"]) == ({"hp": 20}, ["ram"])
    assert "Our set" in league.see("/heroes/bo").text("our-set")


def test_the_calculator_and_the_editor_fill_in_the_form(league, author):
    calculator = author.see(league.see("/heroes/ada").attributes["calculate-1"]["href"])
    editor = Screen(author.post("/teams/new", {"pack": league.slug, "hero": "ada", "set": "quick"}, follow=True))
    for link in (calculator.attributes["a-keep-set"], editor.attributes["keep-set"]):
        fields = Screen(author.get(link["href"], follow=True)).fields
        assert [fields[name] for name in ("item", "trait", "points.speed", "skills")] == [
            "torch",
            "swift",
            "30",
            "jab ram",
        ]


def test_an_outsider_changes_nothing_and_is_offered_a_copy(league, outsider):
    before = all_packs()
    for path in ("new", "quick/edit", "quick/delete"):
        assert outsider.post(f"{league.path}/heroes/ada/sets/{path}", NEW | {"do": "save"}).status_code == 404
        assert outsider.post(f"/packs/starter/heroes/tisonne/sets/{path}", NEW | {"do": "save"}).status_code == 403
    assert all_packs() == before
    link = f"/save-set?pack={league.catalogue.pinned}&build=ada~_custom~bold~30.0.0.0.0.0~ram"
    page = Screen(outsider.post(link, outsider.see(link).fields, follow=True))
    copy = outsider.opened(page.response.request["PATH_INFO"])
    assert "custom ones are left out" in page.text("had-custom")
    copy.post("heroes/ada/sets/new", page.fields | {"name": "Mine", "do": "save"})
    assert (list(sets(copy)), list(sets(league))) == (["quick", "slow", "mine"], ["quick", "slow"])
    assert outsider.see(link).attributes["into-1"]["href"].startswith(copy.path)


@pytest.mark.parametrize("build", ["", "nobody", "ada", "ada~?~?~x.-1.99999999999999999999~?.%00", "ada" + "~" * 2000])
def test_a_damaged_link_is_no_server_error(league, author, build):
    response = author.get(f"/save-set?pack={league.slug}&build={build}", follow=True)
    assert response.status_code == (200 if build.startswith("ada") else 404)


def test_the_routes_give_sets_and_their_changes(league, author):
    league.post("share", {"shared": "yes"})
    league.save("heroes/ada/sets/quick/edit", {"item": "apron"})
    assert author.get(f"/api/v1{league.path}/heroes/ada").json()["sets"][0]["item"] == "apron"
    [change] = author.get(f"/api/v1{league.path}/changes").json()["items"]
    assert change["fields"] == [{"path": "sets.quick", "label": "Set “Quick”", "before": "Torch", "after": "Apron"}]
    assert "Ada,Quick,Vif,Apron,Swift" in author.get(f"{league.path}/sets.csv").content.decode()
    assert "skills" in author.get("/api/v1/schemas/pack").json()["$defs"]["HeroSet"]["required"]


def test_a_duplicated_hero_gets_the_sets_less_what_it_may_not_have(league):
    before = sets(league)
    league.save("new/heroes?like=ada", {"name": "Twin"})
    form = league.form("new/heroes?like=ada")
    form.path = f"{league.path}/new/heroes"
    form.change({"name": "Cy", "type": "water", "skills": "ram"})
    said = form.save().text("messages")
    assert "Quick: It loses Torch, which this hero may no longer hold. It loses Jab" in said
    quick = {key: value for key, value in before["quick"].items() if key != "item"} | {"skills": ["ram"]}
    assert [sets(league, hero) for hero in ("ada", "twin", "cy")] == [before, before, before | {"quick": quick}]
