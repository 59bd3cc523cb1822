"""Effects, from recipes and from the menus."""

import pytest

from packs.repository import PackRepository
from rules.catalogue import Catalogue
from rules.engine.effects.base import EFFECTS
from rules.engine.effects.conditions import CONDITIONS
from rules.engine.effects.schema import effects_allowed_on
from rules.forms.entry import HeroForm
from tests.conftest import read_pack
from tests.roster.edit.author import HERO_STATS
from tests.rules.arena import catalogue_of

HOLDERS = {
    "hero": ("items", {}),
    "skill": ("skills", {"type": "fire", "category": "physical", "power": "50", "uses": "5"}),
    "terrain": ("terrains", {"turns": "3"}),
    "hazard": ("hazards", {"max_layers": "2"}),
    "buff": ("buffs", {"turns": "2"}),
}


def filled(holder, *steps, catalogue=None):
    """The form after these updates, each of which sends back what the last one left."""
    (kind, state), catalogue = HOLDERS[holder], catalogue or PackRepository().require(Catalogue, "proving-ground")
    for step in steps:
        form = HeroForm(catalogue, kind, None, {}, {"name": "Novelty"} | state | step)
        state = form.data
    assert form.fields_in_error() == []
    return form


@pytest.mark.parametrize("holder", HOLDERS)
def test_every_action_starts_as_a_legal_effect_at_every_moment_that_it_offers(holder):
    catalogue = catalogue_of(read_pack("arsenal.yaml"))
    for do in effects_allowed_on(holder):
        form = filled(holder, {"type": "plain", "effects.0.was": "", "effects.0.do": do}, catalogue=catalogue)
        assert [effect["do"] for effect in form.entry["effects"]] == [do]
        menu = form.formsets["effects"][0].fields.get("when")
        for when, _label in menu.widget.choices if menu else ():
            row = {"type": "plain", "effects.0.do": do, "effects.0.when": when, "effects.0.target": "self"}
            assert filled(holder, row, catalogue=catalogue).entry["effects"][0]["when"] == when


@pytest.mark.parametrize(
    ("holder", "do", "moments"),
    [
        ("skill", "heal", "use before_use"),
        ("hero", "hurt", "turn_end enter use struck before_use absorb stage_dropped status_gained"),
        (
            "buff",
            "cure",
            "turn_end enter use struck hp_lost before_use absorb stage_dropped status_gained leave expire",
        ),
    ],
)
def test_the_moments_offered(db, holder, do, moments):
    menu = filled(holder, {"effects.0.do": do}).formsets["effects"][0].fields["when"]
    assert [when for when, _label in menu.widget.choices] == moments.split()


@pytest.mark.parametrize("do", ["hurt", "status", "stage", "remove_item", "dispel", "lose_uses", "reset_stages"])
def test_a_hostile_action_starts_aimed_at_the_foe(db, do):
    form = filled("skill", {"effects.add": "heal"}, {"effects.0.was": "heal", "effects.0.do": do})
    assert form.entry["effects"][0]["target"] == "foe"


def test_a_field_shows_only_where_it_applies_and_is_forgotten_when_hidden(arsenal):
    form = arsenal.form("skills/halve/edit")
    assert form.page.fields["effects.0.of"] == "foe_hp"
    assert "effects.0.of" not in form.change({"effects.0.unit": "amount"}).fields
    form.save()
    assert arsenal.entry("skills", "halve")["effects"] == [{"when": "use", "do": "hurt", "amount": 50, "target": "foe"}]

    form = arsenal.form("heroes/stoic/edit")
    assert form.change({"effects.1.buff.add": "seeded"}).fields["effects.1.buff"] == "flinching seeded"
    assert form.change(do="drop effects.1.buff flinching").fields["effects.1.buff"] == "seeded"
    assert form.change(do="drop effects.1.buff seeded").remark("effects.1.buff")
    assert "effects.1.buff" not in form.change({"effects.1.to": "healing"}).fields
    form.save()
    assert arsenal.entry("heroes", "stoic")["passive"]["effects"][1] == {"do": "immune", "to": "healing"}


@pytest.mark.parametrize(("typed", "percent"), [("6,25", 6.25), ("12.5 %", 12.5), ("12,50\u202f%", 12.5), ("6.0", 6)])
def test_a_percent_takes_two_decimals(db, typed, percent):
    form = filled("hero", {"effects.add": "regenerate"}, {"effects.0.figure": typed})
    assert form.entry["effects"][0]["percent"] == percent


def test_a_multiplier_takes_four_decimals(db):
    form = filled("hero", {"effects.add": "strong"}, {"effects.0.percent": "×1,3333"})
    assert form.entry["effects"][0]["percent"] == 133.33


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
        ("has_item", "false", False),
        ("foe_action", "switched", ["switched"]),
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
        ({"effects.0.figure": "6.255"}, "effects.0.figure"),
        ({"effects.0.figure": "1,000"}, "effects.0.figure"),
        ({"effects.0.figure": "half"}, "effects.0.figure"),
        ({"effects.0.figure": "6.5", "effects.0.unit": "amount"}, "effects.0.figure"),
        ({"effects.0.if.buff": "nothing"}, "effects.0.if.buff"),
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


def test_an_effect_is_folded_unless_it_is_being_worked_on(ground):
    def opened(page):
        return ["open" in page.attributes[f"effects-{number}-fold"] for number in (0, 1)]

    form = ground.form("items/tonic/edit")
    assert opened(form.change({"effects.add": "menus"})) == [False, True]
    assert opened(form.change({"effects.0.if.add": "hp_at_least"}))[0]
    assert not opened(form.change({}))[0]
    assert opened(form.change({"effects.0.figure": "many"}))[0]


def test_unmodelled_text_is_shown_and_results_warn_of_it(ground, calc):
    passive = {"passive.name": "Mimic", "passive.unmodelled": "1", "passive.description": "Copies the foe."}
    page = ground.save("new/heroes", {"name": "Echo", "type": "volt"} | HERO_STATS | passive)
    assert "Copies the foe." in page.text("passive")
    assert [note["code"] for note in calc(defender={"hero": "echo"})["warnings"]] == ["unmodelled"]


def test_a_recipe_is_added_whole_or_not_at_all(db):
    seven = [{"effects.add": "regenerate"}] * 7
    assert "reckless" not in dict(filled("hero", *seven).fields["effects.add"].widget.choices)
    assert len(filled("hero", *seven, {"effects.add": "reckless"}).entry["effects"]) == 7
    assert len(filled("hero", *seven[1:], {"effects.add": "reckless"}).entry["effects"]) == 8
