"""A rule that is only in a description makes results inexact, unless its author says that it is no rule."""

import pytest

from rules import models
from tests.admin.conftest import operator  # noqa: F401
from tests.admin.visitor import stored
from tests.packs.skirmish_samples import outpost
from tests.roster.edit.author import HERO_STATS, code_of, file

RULE = "Doubles all damage."
ATTACK = f"Name,Type,Category,Power,Uses,Description\nSmite,Fire,Physical,50,5,{RULE}"


def warnings(answer):
    return [(warning["path"], warning["code"]) for warning in answer["warnings"] if warning["code"] == "unmodelled"]


@pytest.fixture
def cards(author):
    return author.start(outpost())


@pytest.fixture
def shoot(post, cards):
    def ask(weapon="revolver", **attacker):
        sides = {"attacker": {"unit": "scout", "skill": 6, **attacker}, "target": {"unit": "scout"}}
        response = post("/skirmish/attack", {"pack": f"{cards.slug}@{cards.revision}", "weapon": weapon, **sides})
        assert response.status_code == 200, response.content
        return response.json()

    return ask


@pytest.mark.parametrize(("answer", "is_inexact"), [({}, True), ({"unmodelled": False}, False)])
def test_an_entry_given_inline(calc, answer, is_inexact):
    described = {"name": "Odd", "description": RULE, **answer}
    hero = {"type": "fire", "stats": {key.removeprefix("stats."): 100 for key in HERO_STATS}, "passive": described}
    skill = {"type": "fire", "category": "effect", "uses": 5, **described}
    answers = calc(attacker={"item": described}), calc(defender={"hero": hero}), calc(skill)
    assert [len(warnings(answer)) for answer in answers] == [is_inexact] * 3


def test_an_item_by_form_is_a_rule_until_its_author_says_that_it_does_nothing(ground, calc):
    ground.save("new/items", {"name": "Charm", "description": RULE})
    assert warnings(calc(attacker={"item": "charm"})) == [("attacker.item", "unmodelled")]
    assert "Not fully modelled." in ground.see("/items/charm").html
    before = ground.revision
    assert "Not a rule: it does nothing" in ground.form("items/charm/edit").page.text("unmodelled")
    ground.save("items/charm/edit", {})
    assert ground.revision == before

    ground.save("items/charm/edit", {"unmodelled": "0"})
    ground.save("items/charm/edit", {"name": "Trinket"})
    assert warnings(calc(attacker={"item": "charm"})) == []
    assert "Not modelled– → Not a rule" in ground.see("/history").text("history")


@pytest.mark.parametrize(
    ("cell", "is_inexact"), [("", True), ("FALSE", True), ("Yes", True), ("No", False), ("Not a rule", False)]
)
def test_a_pasted_passive(ground, calc, cell, is_inexact):
    table = f"Name,Passive effects,Passive description,Passive not modelled\nRecruit,,{RULE},{cell}"
    ground.post("upload", code_of(ground.preview(table)))
    assert bool(warnings(calc())) == is_inexact


@pytest.mark.parametrize(
    ("answer", "is_rule"),
    [({}, True), ({"rule.skills.smite": "1"}, True), ({"rule.skills.smite": "0"}, False), ({"no_rules": "1"}, False)],
)
def test_the_preview_asks_about_an_attack_once(ground, calc, answer, is_rule):
    preview = ground.preview(ATTACK)
    assert f"Smite {RULE}" in preview.text("questions")
    assert "still differs" not in ground.post("upload", code_of(preview) | answer).text
    assert bool(warnings(calc("smite"))) == is_rule
    assert ground.preview(ATTACK.replace("50", "60")).text("questions") is None


def test_the_preview_asks_again_when_the_description_changes(ground):
    ground.post("upload", code_of(ground.preview(ATTACK)) | {"rule.skills.smite": "0"})
    assert "Smite Never misses." in ground.preview(ATTACK.replace(RULE, "Never misses.")).text("questions")


@pytest.mark.parametrize("answer", ["0", "1"])
def test_the_form_asks_about_an_attack(ground, calc, answer):
    form = ground.form("new/skills")
    page = form.save({"name": "Smite", "type": "fire", "power": "50", "description": RULE})
    assert (page.remark("unmodelled"), "smite" in ground.slugs("skills")) == (
        "Say whether the description is a rule.",
        False,
    )
    form.save({"unmodelled": answer})
    assert ground.form("skills/smite/edit").page.fields["unmodelled"] == answer
    assert len(warnings(calc("smite"))) == int(answer)


def test_an_answer_outlives_a_fault_in_another_field(ground):
    ground.save("new/items", {"name": "Charm", "description": RULE, "unmodelled": "0"})
    form = ground.form("items/charm/edit")
    form.save({"name": ""})
    form.save({"name": "Charm"})
    assert ground.entry("items", "charm")["unmodelled"] is False


def test_the_admin_asks_about_an_attack(request, db):
    admin = request.getfixturevalue("operator")
    send = admin.open(models.Skill.objects.get(pack__slug="small", slug="flame-jet"))
    assert send(description=RULE) == {"unmodelled": "Say whether the description is a rule."}
    assert send(description=RULE, unmodelled="0") == {}
    assert stored()["skills"][0]["unmodelled"] is False


def test_a_card_by_form_and_by_paste(cards, shoot):
    cards.save("new/items", {"name": "Charm", "description": RULE})
    table = f"Name,Description\nLocket,A keepsake.\nFlare,{RULE}"
    cards.post("upload", code_of(cards.preview(table, table="items")) | {"rule.items.locket": "0"})
    assert [len(warnings(shoot(items=[slug]))) for slug in ("charm", "locket", "flare")] == [1, 0, 1]


def test_the_form_and_the_preview_ask_about_a_card_with_figures(cards):
    page = cards.form("new/armors").save({"name": "Cloak", "description": RULE})
    assert page.remark("unmodelled") == "Say whether the description is a rule."
    preview = cards.preview(f"Weapon,Class,Damage,Damage type,Description\nClub,melee,1,physical,{RULE}")
    assert f"Club {RULE}" in preview.text("questions")
    cards.post("upload", code_of(preview))
    assert cards.entry("weapons", "club")["unmodelled"] is True


@pytest.mark.parametrize("suffix", ["xlsx", "yaml", "json"])
@pytest.mark.parametrize("game", ["ground", "cards"])
def test_each_answer_survives_a_download(request, author, game, suffix):
    pack = request.getfixturevalue(game)
    table = f"Name,Description,Not modelled\nOne,{RULE},\nTwo,{RULE},Yes\nThree,{RULE},Not a rule"
    pack.post("upload", code_of(pack.preview(table, table="items")))
    assert [item.get("unmodelled") for item in pack.document["items"][-3:]] == [None, True, False]
    download = author.get(f"{pack.path}/download.{suffix}?lang=fr").content
    assert pack.preview(**file(f"mine.{suffix}", download))["is_same"]
