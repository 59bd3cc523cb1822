"""Adding, changing and deleting entries."""

import html
import re

import pytest

from rules.catalogue import KINDS
from tests.calculator.page.conftest import RECRUITS, parameters
from tests.roster.edit.author import HERO_STATS, Form, all_packs

SKILL = {"name": "Spark", "type": "_new", "type.new": "Volt", "power": "90%"}


def test_a_heros_form_makes_its_type(empty):
    empty.save("new/heroes", {"name": "Cœur d’Or", "type.new": "Fée"} | HERO_STATS)
    empty.save("new/heroes", {"name": "Other", "type": "_new", "type.new": "FEE"} | HERO_STATS)
    assert empty.document["types"] == [{"slug": "fee", "name": "Fée"}]
    assert [(h["slug"], h["type"]) for h in empty.document["heroes"]] == [("coeur-d-or", "fee"), ("other", "fee")]


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"name": "frappe"}, "name"),
        ({"name": ""}, "name"),
        ({"power": "1000"}, "power"),
        ({"type.new": "x" * 200}, "type.new"),
        ({"type.new": ""}, "type.new"),
    ],
)
def test_a_fault_is_beside_its_field_and_keeps_what_was_typed(ground, changes, field):
    before, typed = ground.revision, SKILL | {"type.new": "Sound"} | changes
    page = ground.form("new/skills").save(typed)
    assert page.remark(field)
    assert (ground.revision, {name: page.fields[name] for name in typed}) == (before, typed)


def test_names_with_no_latin_letter_get_slugs_of_their_own(empty):
    for name in ("火", "水"):
        assert name in empty.save("new/items", {"name": name}).text("messages")
    assert empty.slugs("items") == ["item-d4cfe8", "item-327b54"]


def test_renaming_keeps_the_slug_the_other_language_and_the_chart(ground):
    ground.save("types/fire/edit", {"name": "Flame"})
    fire = ground.entry("types", "fire")
    assert (fire["name"], fire["takes"]["water"]) == ({"en": "Flame", "fr": "Feu"}, 2)


def test_a_skills_form_says_who_learns_it(ground):
    form = ground.form("skills/strike/edit")
    form.change({"learners.add": "braise"}, do="drop learners recrue")
    form.save()
    learners = [hero["slug"] for hero in ground.document["heroes"] if "strike" in hero["skills"]]
    assert learners == ["braise", "ronce", "galet", "coeur-de-lion"]


def test_a_row_of_the_chart_is_the_defender(ground, calc):
    ground.form("chart").change({"volt.plain": "2", "more": "Ice, Wind;"})
    assert (calc()["damage"]["max"], ground.slugs("types")[-2:]) == (84, ["ice", "wind"])


def test_a_type_named_twice_is_refused_with_the_cells_as_typed(ground):
    before = ground.revision
    response = ground.form("chart").send({"volt.plain": "2", "more": "feu"})
    assert (response.status_code, ground.revision) == (422, before)
    assert re.search(r'name="volt.plain"[^>]*><option value="2" selected', response.text)


def test_deleting_an_entry_drops_its_mere_mentions(ground):
    ground.delete("skills", "strike")
    ground.delete("heroes", "voile")
    ground.form("chart").change({"more": "Ice"})
    ground.form("chart").change({"fire.ice": "2"})
    ground.delete("types", "ice")
    assert ground.entry("heroes", "ronce")["skills"] == ["twin-thorns", "sap", "venom", "lay-mines"]
    assert ground.entry("items", "coal")["only_for"] == {"types": ["fire"]}
    assert set(ground.entry("types", "fire")["takes"]) == {"water", "stone", "fire", "leaf"}


@pytest.mark.parametrize(
    ("kind", "slug", "users"),
    [("types", "water", ["Ondée", "Torrent"]), ("terrains", "bloom", ["Flore"]), ("hazards", "mines", ["Lay Mines"])],
)
def test_an_entry_that_is_needed_stays_and_its_users_are_named(ground, kind, slug, users):
    before = ground.revision
    message = ground.delete(kind, slug).text("messages")
    assert [text for text in ("It was not deleted.", *users) if text not in message] == []
    assert ground.revision == before


def test_an_item_left_with_no_holder_is_not_opened_to_all_in_silence(ground):
    form = ground.form("items/coal/edit")
    form.save({"only_for.types": ""})
    ground.delete("heroes", "voile")
    form = ground.form("items/coal/edit")
    assert form.page.text("only_for-types-chosen") == "nobody ✕"
    form.save({"name": "Charcoal"})
    assert ground.entry("items", "coal")["only_for"] == {}
    form = ground.form("items/coal/edit")
    form.change(do="drop only_for.types ∅")
    form.save()
    assert "only_for" not in ground.entry("items", "coal")


def test_one_of_the_thirty_usual_traits_can_be_deleted(empty):
    first, *others = empty.slugs("traits")
    empty.delete("traits", first)
    assert (empty.slugs("traits"), len(others)) == (others, 29)


@pytest.mark.parametrize(
    ("path", "changes"),
    [
        ("new/skills", SKILL | {"type.new": "Sound", "learners": "recrue", "do": "save"}),
        ("new/heroes", {"name": "Echo", "type": "fire", "do": "save_and_add"} | HERO_STATS),
        ("skills/strike/edit", {"name": "Blow", "power": "50", "do": "save"}),
        ("chart", {"more": "Ice", "plain.fire": "2"}),
    ],
)
def test_a_form_sent_twice_saves_once_and_reports_no_fault(author, ground, path, changes):
    form = ground.form(path)
    first, once = author.post(form.path, form.page.fields | changes), all_packs()
    second = author.post(form.path, form.page.fields | changes)
    assert (first.status_code, second.status_code, all_packs()) == (302, 302, once)
    assert second.url == first.url


def test_a_deletion_sent_twice(ground):
    base = ground.revision
    ground.delete("items", "coal", base)
    once = all_packs()
    assert (ground.delete("items", "coal", base).text("messages") or None, all_packs()) == (None, once)


def expect_every_page_to_open(pack):
    author, entries = pack.author, [f"/{k}/{slug}" for k in KINDS for slug in pack.slugs(k)[:1]]
    lists = [path for kind in ("heroes", "skills", "types") for path in (f"/{kind}", f"/new/{kind}", f"/{kind}.csv")]
    for path in ("", "/rules", "/history", "/chart", "/chart.csv", "/download.xlsx", *lists):
        assert author.get(pack.path + path).status_code == 200, path
    for path in entries:
        assert author.see(pack.see(path).attributes["to-calculator"]["href"]).text("link-faults") is None, path
    for path in ("/", "/roster", "/teams/import"):
        assert author.see(path, {"pack": pack.slug}).text("link-faults") is None, path
    editor = Form(author, author.post("/teams/new", {"pack": pack.slug}).url)
    for hero in pack.slugs("heroes"):
        editor.change({"m.hero": hero}, do="share")
        assert "Echo" in author.see(editor.page.text("share-url")).text("members")


@pytest.mark.parametrize(
    ("path", "fields"),
    [("new/items", {"name": "Torch"}), ("new/skills", SKILL), ("new/heroes", {"name": "Echo", "type.new": "Volt"})],
    ids=["no type", "no hero", "no skill"],
)
def test_a_half_entered_pack_works_everywhere(empty, path, fields):
    empty.save(path, fields | HERO_STATS)
    expect_every_page_to_open(empty)


def keep(author, kind, query, do=""):
    """Follows the calculator's link for a custom entry into a new pack, and gives the form there."""
    links = map(html.unescape, re.findall(r'href="(/add-to-pack[^"]*)"', author.see("/", RECRUITS | query).html))
    link = next(link for link in links if parameters(link)["kind"] == kind)
    address = author.post(link, author.see(link).fields | {"do": do}).url
    form = Form(author, address)
    form.path = address.partition("?")[0]
    return author.opened(address), form


def test_a_custom_hero_goes_into_an_empty_pack_with_its_type(author):
    custom = {"a.hero": "_custom", "a.hero.name": "Echo", "a.hero.type": "fire", "a.hero.attack": "150"}
    pack, form = keep(author, "heroes", custom)
    form.save()
    hero = pack.entry("heroes", "echo")
    assert (hero["type"], hero["stats"]["attack"], pack.slugs("types")) == ("fire", 150, ["fire"])


def test_a_custom_skill_with_no_type_asks_for_one_in_a_copy(author, calc):
    pack, form = keep(author, "skills", {"a.skill1": "_custom", "a.skill1.power": "50"}, do="copy")
    assert form.save({"name": "Tap"}).remark("type")
    form.save({"type": "plain", "learners.add": "recrue"})
    assert calc("tap", pack=pack.catalogue.pinned)["damage"]["max"] == 21


def test_a_custom_item_keeps_its_effects(author, calc):
    item = '{"name": "Torch", "effects": [{"do": "scale_dealt", "percent": 200, "only_if": {"skill_type": "plain"}}]}'
    pack, form = keep(author, "items", {"a.item": "_custom", "a.item.more": item}, do="copy")
    form.save({"name": "Torch"})
    assert calc(attacker={"item": "torch"}, pack=pack.catalogue.pinned)["damage"]["max"] == 84
