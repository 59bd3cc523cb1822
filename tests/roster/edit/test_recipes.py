"""Finding a recipe, and the buffs that it makes."""

import pytest

from rules.forms.recipes import RECIPES, search_recipes
from tests.roster.edit.author import all_packs

SKILL = {"name": "Novelty", "type": "fire"}


@pytest.mark.parametrize(
    ("kind", "key", "searches"),
    [
        ("skills", "guard", "guard, Protect, gar, abri"),
        ("skills", "screen", "screen, screens, écran, ECRAN"),
        ("skills", "shield", "shield, bouclier"),
        ("skills", "flinch", "flinch, flinching, peur"),
        ("skills", "stun", "stun, étourdir"),
        ("skills", "charge", "charge"),
        ("skills", "seed", "leech seed, graine"),
        ("skills", "wish", "delayed heal, soin différé"),
        ("skills", "taunt", "taunt, provoc"),
        ("skills", "hit-and-run", "hit and run, U-turn, repli"),
        ("skills", "force-out", "force out, expulsion"),
        ("skills", "knock-off", "knock off an item, sabotage"),
        ("skills", "fixed", "fixed damage, dégâts fixes"),
        ("skills", "eruption", "power that follows HP, puissance selon les PV"),
        ("skills", "pierce", "ignore stages"),
        ("skills", "ambush", "ambush, embuscade"),
        ("skills", "encore", "encore"),
        ("skills", "trap", "trap"),
        ("skills", "heal-block", "heal block, anti-soin"),
        ("heroes", "absorb", "absorb a type, absorber"),
        ("heroes", "retreat", "heal on leaving"),
        ("heroes", "snowball", "boost on a KO, bonus après un KO"),
        ("items", "berry", "berry, baie"),
    ],
)
def test_a_players_word_finds_its_recipe_first(kind, key, searches):
    for text in searches.split(", "):
        assert search_recipes(RECIPES[kind], text)[0] == key, text


def test_the_search_says_where_else_to_look_and_enter_does_not_save(ground):
    form, before = ground.form("skills/strike/edit"), all_packs()
    assert "Heroes, Items" in form.change({"power": "7", "effects.search": "sturdy"}, do="enter").text("recipe-count")
    assert "another word" in form.change({"effects.search": '"><b>zzz'}).text("recipe-count")
    assert (form.page.fields["effects.search"], all_packs()) == ('"><b>zzz', before)


def test_a_recipe_makes_its_buffs_in_the_same_save_and_only_then(ground):
    form, before = ground.form("new/skills"), all_packs()
    form.change({"effects.search": "protect"})
    page = form.press("recipe-guard")
    assert (page.fields["effects.search"], page.fields["category"], page.fields["priority"]) == ("", "effect", "1")
    assert "Guarded (1 turn) — Immune to attacks." in page.text("effects-0-notes")
    assert "Saving adds" in page.text("effects-0-notes")
    assert form.save().text("refusal")  # it has no name
    assert all_packs() == before
    sent = form.page.fields | SKILL | {"do": "save"}
    for _tap in range(2):
        assert ground.author.post(form.path, sent).status_code == 302
    assert (ground.slugs("buffs"), all_packs()[1]) == (["guarded", "winded"], before[1] + 1)
    assert ground.entry("buffs", "winded") == {
        "slug": "winded",
        "name": {"en": "Winded", "fr": "Essoufflé"},
        "turns": 2,
    }


def test_a_removed_effect_takes_its_buff_with_it(ground):
    form = ground.form("skills/strike/edit")
    form.change({"effects.add": "flinch"})
    form.change({"effects.add": "trap"})
    form.press("effects-0-remove")
    form.save()
    assert (ground.slugs("buffs"), ground.entry("skills", "strike")["category"]) == (["trapped"], "physical")


def test_an_equal_buff_is_used_again_whatever_its_name(arsenal):
    arsenal.save("buffs/guarded/edit", {"name": "Safe"})
    buffs = arsenal.document["buffs"]
    arsenal.save("new/skills", {"name": "Novelty", "type": "plain", "effects.add": "guard"})
    assert arsenal.document["buffs"] == buffs
    assert arsenal.entry("skills", "novelty")["effects"] == arsenal.entry("skills", "guard")["effects"]


def test_a_second_guard_shares_the_first_ones_cooldown_whatever_its_name(arsenal):
    arsenal.save("buffs/winded/edit", {"name": "Short of breath"})
    arsenal.save("new/skills", {"name": "Novelty", "type": "plain", "effects.add": "guard"})
    assert arsenal.entry("skills", "novelty")["effects"] == arsenal.entry("skills", "guard")["effects"]


def test_a_different_buff_of_that_name_is_left_alone(ground):
    ground.save("new/buffs", {"name": "Étourdi", "turns": "2"})
    ground.save("new/buffs", {"name": "Stunned 2", "turns": "2"})
    own = ground.document["buffs"]
    for name in ("One", "Two"):
        ground.save("new/skills", SKILL | {"name": name, "power": "10", "effects.add": "stun"})
    *kept, made = ground.document["buffs"]
    assert (kept, made["name"]["en"], made["effects"][1]["buff"]) == (own, "Stunned 3", ["stunned-3"])
    assert ground.entry("skills", "two")["effects"][0]["buff"] == "stunned-3"


def test_another_mark_is_not_taken_for_the_one_that_a_guard_needs(ground):
    ground.save("new/buffs", {"name": "Focused", "turns": "2"})
    ground.save("new/skills", SKILL | {"effects.add": "guard"})
    assert ground.slugs("buffs") == ["focused", "guarded", "winded"]


def test_a_buff_made_elsewhere_meanwhile_is_not_overwritten(ground):
    form = ground.form("new/skills")
    form.change(SKILL | {"effects.add": "screen"})
    ground.save("new/buffs", {"name": "Screened", "turns": "9"})
    form.save()
    assert [(buff["slug"], buff["turns"]) for buff in ground.document["buffs"]] == [("screened", 9), ("screened-2", 5)]


def test_a_recipe_shows_the_folded_field_that_it_sets(ground):
    page = ground.form("skills/strike/edit").change({"effects.add": "eruption"})
    assert (page.fields["power_scales_with"], "open" in page.attributes["seldom"]) == ("hp", True)
