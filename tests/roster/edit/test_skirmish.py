"""Entering one's own cards."""

import pytest
from django.contrib.auth.models import User

from packs.canonical import pack_as_dict
from packs.models import Pack
from packs.repository import PackRepository
from skirmish.engine.entries import KINDS
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.roster.forms import CardForm
from skirmish.roster.menus import BONUSES, SPECIALS
from tests.admin.visitor import Operator
from tests.packs.skirmish_samples import outpost
from tests.roster.edit.author import all_packs

SCOUT = {"name": "Scout", "health": "5", "attributes.perception": "6", "skills.rifle": "perception"}
CARBINE = {"name": "Carbine", "skill": "rifle", "damage": "2", "damage_type": "physical", "short.dice.green": "1"}


@pytest.fixture
def cards(author):
    return author.opened(author.post("/skirmish/new-pack", {"name": "My box"})["Location"])


def hit(post, cards):
    attack = {
        "pack": cards.catalogue.pinned,
        "attacker": {"unit": "scout"},
        "weapon": "carbine",
        "target": {"unit": "scout"},
    }
    return post("/skirmish/attack", attack).json()["hit"]


def errors(page):
    return {field.html_name: field.errors[0] for field in page["errors"]}


def test_a_corrected_die_changes_the_odds_and_going_back_restores_them(cards, post):
    assert [kind for kind in KINDS if cards.slugs(kind)] == ["dice"]
    cards.save("new/weapons", CARBINE)
    cards.save("new/units", SCOUT | {"weapons.add": "carbine"})
    before, revision = hit(post, cards), cards.revision
    cards.save("dice/green/edit", {"faces.0.minus": "−2"})
    # A skill of 6 passes on 11 faces of the skill die, and on 13 with −1, 15 with −2 and 16 with −3.
    assert (before["exact"], hit(post, cards)["exact"]) == ("51/80", "161/240")
    changes = cards.see("/changes", {"from": revision})["difference"]["rows"]
    assert [(row["name"], *line[:3]) for row in changes for line in row["lines"]] == [
        ("Green die", "Faces", "−1 (×4)", "−2 (×4)")
    ]
    assert "−2 (×4)" in cards.see("/history").text("history")
    cards.post("go-back", {"revision": revision, "base": cards.revision})
    assert hit(post, cards) == before


def test_every_bundled_card_comes_back_from_its_form_unchanged(author):
    catalogue = PackRepository().require(SkirmishCatalogue, "frontier")
    for kind, slug in [(None, None), *((each, key) for each in KINDS for key in catalogue.entries(each))]:
        stored = CardForm.stored_values(catalogue, kind, slug)
        form = CardForm(catalogue, kind, slug, stored)
        assert (form.is_valid(), form.entry) == (True, stored), slug


def test_a_page_sends_back_all_that_a_card_holds(author):
    pack = author.opened(author.post("/skirmish/new-pack", {"source": "frontier"})["Location"])
    revision, document = pack.revision, pack.document
    for kind in KINDS:
        pack.save(f"{kind}/{max(document[kind], key=lambda card: len(str(card)))['slug']}/edit", {})
    assert pack.revision == revision


@pytest.mark.parametrize(("key", "actions"), [("effects", BONUSES), ("specials", SPECIALS)])
def test_each_choice_of_a_menu_is_whole_at_once(cards, key, actions):
    for do in actions:
        state = {"name": "Kit", "fits.rifle": "1", "fits.armor": "1", f"{key}.add": do}
        form = CardForm(cards.catalogue, "mods", None, {}, state)
        assert (form.is_valid(), form.entry[key][0]["do"]) == (True, do)


def test_bonuses_are_added_described_moved_and_removed(cards):
    form = cards.form("new/leaders")
    form.change({"name": "Boss", "effects.add": "health"})
    form.change({"effects.add": "die"})
    page = form.change({"effects.1.die": "green", "effects.1.weapons.rifle": "1", "effects.1.reach": "aura"})
    assert page.text("effects-1-sentence") == "Aura: +1 green die with rifles"
    form.change(do="raise effects.1")
    form.press("effects-1-remove")
    form.save()
    bonus = {"do": "die", "by": 1, "die": "green", "weapons": ["rifle"], "reach": "aura"}
    assert cards.entry("leaders", "boss")["effects"] == [bonus]


def test_faces_are_added_and_removed(cards):
    form = cards.form("dice/armor/edit")
    form.press("faces-0-remove")
    form.press("faces-add")
    assert list(errors(form.save())) == ["faces.3.number"]
    form.save({"faces.3.number": "5"})
    assert [face["number"] for face in cards.entry("dice", "armor")["faces"]] == [2, 3, 4, 5]


@pytest.mark.parametrize(
    ("path", "typed", "field", "words"),
    [
        ("new/units", SCOUT | {"health": "lots"}, "health", "whole number"),
        ("new/units", SCOUT | {"kind": "turret"}, "reactions", "required"),
        ("new/units", SCOUT | {"faction": "nobody"}, "faction", "nobody"),
        ("new/weapons", CARBINE | {"skill": "melee", "long.dice.blue": "1"}, "long.dice.blue", "melee"),
        ("new/weapons", CARBINE | {"critical.damage": "3"}, "critical.meter", "required"),
        ("new/weapons", CARBINE | {"specials.0.do": "damage", "specials.0.stars": "9"}, "specials.0.stars", "8"),
        ("new/mods", {"name": "Kit"}, "fits", "required"),
        ("new/mods", {"name": "Kit", "fits.rifle": "1", "effects.0.do": "health"}, "effects.0.do", "only adds"),
        ("dice/skill/edit", {"faces.2.x": "1"}, "faces.2.number", "beside an X"),
        ("dice/green/edit", {"faces.0.count": "many"}, "faces.0.count", "whole number"),
        ("settings", {"heroic_cost": "10000"}, "heroic_cost", "9"),
    ],
)
def test_a_fault_sits_beside_its_field_and_keeps_what_was_typed(cards, path, typed, field, words):
    revision, page = cards.revision, cards.form(path).save(typed)
    assert list(errors(page)) == [field]
    assert words in page.text(f"{field.replace('.', '-')}-remark")
    assert (typed.items() <= page.fields.items(), cards.revision) == (True, revision)


def test_the_cost_of_a_heroic_model_is_set_and_cleared(cards):
    cards.save("settings", {"heroic_cost": "40"})
    assert cards.catalogue.pack.heroic_cost == 40
    cards.save("settings", {"heroic_cost": ""})
    assert cards.catalogue.pack.heroic_cost == 0


def test_a_card_is_duplicated(cards):
    cards.save("new/units", SCOUT)
    form = cards.form("new/units")
    form.page = cards.author.see(cards.see("/units/scout").attributes["duplicate"]["href"])
    form.save()
    assert cards.entry("units", "scout-copy") == cards.entry("units", "scout") | {
        "slug": "scout-copy",
        "name": "Scout (copy)",
    }


def test_deleting_what_others_refer_to(cards):
    cards.save("new/factions", {"name": "Rovers"})
    cards.save("new/weapons", CARBINE)
    cards.save("new/units", SCOUT | {"faction": "rovers", "weapons.add": "carbine"})
    assert "Scout still uses it" in cards.delete("factions", "rovers").text("messages")
    cards.delete("weapons", "carbine")
    assert (cards.slugs("factions"), cards.slugs("weapons"), cards.catalogue.units["scout"].weapons) == (
        ["rovers"],
        [],
        (),
    )
    assert [cards.post(path).status_code for path in ("dice/green/delete", "new/dice", "chart")] == [404] * 3


def test_two_editors(cards):
    cards.save("new/units", SCOUT)
    first, second, third = (cards.form("units/scout/edit") for _ in range(3))
    first.save({"armor.physical": "2"})
    second.save({"armor.energy": "1"})
    assert "Armor: physical" in third.save({"armor.physical": "3"}).text("conflict")
    assert cards.entry("units", "scout")["armor"] == {"physical": 2, "energy": 1}
    third.press("overrule")
    assert cards.entry("units", "scout")["armor"] == {"physical": 3, "energy": 1}


def test_an_outsider_reads_and_changes_nothing(cards, outsider):
    cards.post("share", {"shared": "yes"})
    cards.save("new/units", SCOUT)
    before = all_packs()
    for path in (
        "new/units",
        "units/scout/edit",
        "units/scout/delete",
        "dice/green/edit",
        "settings",
        "delete",
        "go-back",
    ):
        assert outsider.post(f"{cards.path}/{path}", SCOUT | {"do": "save"}).status_code == 403
    assert (outsider.get(f"{cards.path}/units/scout").status_code, all_packs()) == (200, before)
    assert (
        cards.slug in outsider.get("/skirmish/packs").text,
        cards.slug in cards.author.get("/skirmish/packs").text,
    ) == (False, True)


def test_a_pack_is_copied_deleted_and_restored(cards, author):
    copy = author.opened(author.post(f"{cards.path}/copy")["Location"])
    assert pack_as_dict(copy.catalogue.pack)["dice"] == cards.document["dice"]
    assert author.post(f"{copy.path}/delete")["Location"] == "/skirmish/packs"
    copy.post("restore")
    copy.save("new/units", SCOUT)
    assert author.post("/skirmish/new-pack", {"source": "starter"}).status_code == 422


def test_the_operator_removes_it(cards, client):
    client.force_login(User.objects.create_superuser("operator"))
    Operator(client).act("remove", [Pack.objects.get(slug=cards.slug)])
    assert cards.author.get(f"{cards.path}/dice").status_code == 410


@pytest.mark.parametrize("typed", ["3+", "thick", "2.5"])
def test_a_bad_armor_is_told_how_to_write_one(author, typed):
    page = author.start(outpost()).form("units/hound/edit").save({"armor.physical": typed})
    assert page.remark("armor.physical").startswith(f"“{typed}” is not an armor. Write 3, or 3+1")
