"""Effects, from recipes and from the menus."""

import pytest

from packs.models import Publication
from packs.repository import PackRepository
from rules.catalogue import Catalogue
from rules.engine.effects.base import EFFECTS
from rules.engine.effects.conditions import CONDITIONS
from rules.engine.effects.schema import effects_allowed_on
from rules.forms.entry import HeroForm
from rules.forms.recipes import RECIPES
from tests.roster.edit.author import HERO_STATS

HOLDERS = {
    "hero": ("items", {}),
    "skill": ("skills", {"type": "fire", "category": "physical", "power": "50", "uses": "5"}),
    "terrain": ("terrains", {"turns": "3"}),
    "hazard": ("hazards", {"max_layers": "2"}),
}


def filled(holder, *steps):
    """The form after these updates, each of which sends back what the last one left."""
    (kind, state), catalogue = HOLDERS[holder], PackRepository().require(Catalogue, "proving-ground")
    for step in steps:
        form = HeroForm(catalogue, kind, None, {}, {"name": "Novelty"} | state | step)
        state = form.data
    assert form.fields_in_error() == []
    return form


@pytest.mark.parametrize("holder", HOLDERS)
def test_every_recipe_and_every_action_saves_a_legal_effect(ground, holder):
    effects = [filled(holder, {"effects.add": key}).entry["effects"][0] for key in RECIPES[holder]]
    for do in effects_allowed_on(holder):
        form = filled(holder, {"effects.add": "menus"}, {"effects.0.was": "heal", "effects.0.do": do})
        assert [effect["do"] for effect in form.entry["effects"]] == [do]
        effects += form.entry["effects"]
    for start in range(0, len(effects), 8):
        form.entry = form.entry | {"slug": None, "name": f"Novelty {start}", "effects": effects[start : start + 8]}
        form.catalogue = ground.catalogue
        saved = form.save(ground.catalogue, Publication.Origin.EDITOR)
        assert ground.entry(form.kind, saved["slug"])["effects"] == effects[start : start + 8]


def test_the_menus_offer_the_whole_vocabulary(client):
    shapes = client.get("/api/v1/schemas/pack").json()["$defs"].values()
    verbs = [shape["properties"]["do"] for shape in shapes if "do" in shape.get("properties", ())]
    assert {do for verb in verbs for do in verb.get("enum") or [verb["const"]]} == set(EFFECTS)
    assert next(set(s["properties"]) for s in shapes if "foe_hp_at_most" in s.get("properties", ())) == set(CONDITIONS)


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        *((key, "40 %", 40) for key in CONDITIONS if "_at_" in key),
        *((key, "fire", ["fire"]) for key in CONDITIONS if key.endswith("type")),
        ("status", "burn", ["burn"]),
        ("foe_status", "none", ["none"]),
        ("terrain", "bloom", ["bloom"]),
        ("category", "special", ["special"]),
        ("tag", "blade, sound", ["blade", "sound"]),
        ("effectiveness", "0.5", [0.5]),
    ],
)
def test_each_condition(db, key, typed, value):
    field = f"effects.0.if.{key}" + ".add" * (isinstance(value, list) and key != "tag")
    steps = [{"effects.add": "desperate"}, {"do": "clear effects.0.if.hp_at_most"}, {"do": "", "effects.0.if.add": key}]
    assert filled("hero", *steps, {field: typed}).entry["effects"][0]["only_if"] == {key: value}


def test_an_effect_is_described_as_it_is_built_and_counts_once_saved(ground, calc):
    form, before = ground.form("new/items"), ground.revision
    form.change({"name": "Torch", "effects.add": "desperate"})
    sentence = form.change({"effects.0.percent": "200", "effects.0.if.hp_at_most": "50"}).text("effects-0-sentence")
    assert ("×2" in sentence, "50%" in sentence, ground.revision) == (True, True, before)
    assert form.save().text("effects") == sentence
    assert [calc(attacker={"item": "torch", "hp": hp})["damage"]["max"] for hp in (100, 101)] == [84, 42]


def test_effects_are_reordered_and_removed(ground):
    form = ground.form("items/war-band/edit")
    form.change({"effects.add": "regenerate"})
    form.change(do="raise effects.2")
    form.press("effects-0-remove")
    form.save()
    assert [effect["do"] for effect in ground.entry("items", "war-band")["effects"]] == ["heal", "restrict"]


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"effects.0.figure": ""}, "effects.0.figure"),
        ({"effects.0.figure": "-1"}, "effects.0.figure"),
        ({"effects.0.chance": "often"}, "effects.0.chance"),
        ({"effects.0.if.add": "type"}, "effects.0.if.type"),
        ({"effects.0.if.skill_type": "fire"}, "effects.0.if.skill_type"),
    ],
)
def test_a_faulty_effect_is_not_saved_and_says_where(ground, changes, field):
    before = ground.revision
    page = ground.form("items/rations/edit").save(changes)
    assert page.remark(field)
    assert (page.text("refusal"), ground.revision) == ("Not saved: 1 field to mend", before)


def test_a_recipe_that_needs_what_the_pack_lacks_is_not_saved(empty):
    for recipe in ("specialist", "herald"):
        assert empty.form("new/items").save({"name": "Torch", "effects.add": recipe}).text("refusal")
    assert empty.slugs("items") == []


def test_unmodelled_text_is_shown_and_results_warn_of_it(ground, calc):
    passive = {"passive.name": "Mimic", "passive.unmodelled": "1", "passive.description": "Copies the foe."}
    page = ground.save("new/heroes", {"name": "Echo", "type": "volt"} | HERO_STATS | passive)
    assert "Copies the foe." in page.text("facts")
    assert [note["code"] for note in calc(defender={"hero": "echo"})["warnings"]] == ["unmodelled"]


def test_a_recipe_is_added_whole_or_not_at_all(db):
    seven = [{"effects.add": "regenerate"}] * 7
    assert "reckless" not in dict(filled("hero", *seven).fields["effects.add"].widget.choices)
    assert len(filled("hero", *seven, {"effects.add": "reckless"}).entry["effects"]) == 7
    assert len(filled("hero", *seven[1:], {"effects.add": "reckless"}).entry["effects"]) == 8
