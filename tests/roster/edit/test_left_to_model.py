"""“What is left to model”, and working down that list."""

import pytest

from tests.packs.skirmish_samples import outpost
from tests.roster.edit.author import Form, crowd
from tests.teambuilder.player import Screen

VAGUE = {"name": "Vague", "description": "Heals <b>a bit</b>."}
HEAL = {"when": "turn_end", "do": "heal", "percent": 6}


@pytest.fixture
def prose(author):
    """Of four heroes, all learn Skill 2, three share a passive, two raise a terrain, and one learns Skill 0."""
    document = crowd(4, skills=3)
    document["skills"][0] |= {"description": "Stuns.", "unmodelled": True}
    document["skills"][1] |= {"description": "Flavour.", "unmodelled": False}
    document["skills"][1]["effects"] = [{"when": "use", "do": "terrain", "terrain": "fog"}]
    document["skills"][2] |= {"description": "Burns.", "unmodelled": True}
    for hero in document["heroes"][:3]:
        hero["passive"] = VAGUE
    document["heroes"][0]["skills"] += ["skill-0", "skill-1"]
    document["heroes"][1]["skills"] += ["skill-1"]
    document["items"] = [{"slug": "charm", "name": "Charm", "effects": [HEAL], "unmodelled": True}]
    document["terrains"] = [{"slug": "fog", "name": "Fog", "turns": 3, "description": "Hides."}]
    return author.start(document)


def listed(pack):
    return [(row["name"], row["usage"]) for row in pack.see("/to-model")["rows"]]


def add_effect(form):
    return form.change({"effects.add": "heal" if form.page["kind"] == "skills" else "regenerate"})


def test_the_most_used_come_first_and_passives_count(prose):
    assert listed(prose) == [
        ("Skill 2", "4 heroes learn it"),
        *[("Vague", "3 heroes have it")] * 3,
        ("Fog", "2 heroes bring it into play"),
        ("Skill 0", "1 hero learns it"),
        ("Charm", "Any hero may hold it"),
    ]
    assert prose.see().text("left-to-model") == "7 entries are left to model"
    text = prose.see("/to-model").text("left")
    assert "Vague Passive · Hero 1 3 heroes have it Heals <b>a bit</b>." in text
    assert "Charm Item · partly modelled" in text


def test_a_reserved_item_counts_each_of_its_holders_once(author):
    document = crowd(3)
    document["heroes"][0]["type"] = "odd"
    holders = {"types": ["odd"], "heroes": ["hero-0", "hero-1"]}
    document["items"] = [{"slug": "crown", "name": "Crown", "description": "Rules.", "only_for": holders}]
    assert listed(author.start(document)) == [("Crown", "Only for 2 heroes")]


def test_cards_are_ordered_by_the_units_that_have_them(author):
    marked = {f"{card}.unmodelled": True for card in ("factions.1", "units.1", "weapons.0", "items.0")}
    pack = author.start(outpost(marked | {"units.1.weapons": ["knife"]}))
    assert listed(pack) == [
        ("Knife", "2 units come with it"),
        ("Hound", "This unit’s own rule"),
        ("Drifters", "On no unit’s card"),
        ("Salve", "On no unit’s card"),
    ]
    form = pack.form("units/hound/edit")
    assert "whole rule?" in form.change({"effects.add": "luck"}).text("unmodelled-field")
    assert form.save({"unmodelled": ""}, do="save_and_next")["slug"] == "drifters"
    assert "Hound" not in dict(listed(pack))


def test_save_and_next_and_skip_go_down_the_list_to_its_end(prose):
    form = Form(prose.author, prose.see("/to-model").attributes["start"]["href"])
    assert form.page.text("to-model") == "Left to model: 1 of 7 · 4 heroes learn it Skip Burns."
    for _tap in range(2):  # a second tap leads to the same entry
        page = Screen(form.send(unmodelled="0", do="save_and_next"))
        assert (page["slug"], page["left"]["number"], page["left"]["total"]) == ("hero-0", 1, 6)
    revision, seen = prose.revision, []
    while "skip" in page.attributes:
        seen.append(page["slug"])
        page = prose.author.see(page.attributes["skip"]["href"])
    assert seen == ["hero-0", "hero-1", "hero-2", "fog", "skill-0", "charm"]
    assert "end of the list" in page.text("end")
    assert prose.revision == revision


def test_a_form_at_fault_stays_and_the_last_save_says_that_all_is_done(author):
    document = crowd(1)
    document["skills"][0]["unmodelled"] = True
    pack = author.start(document)
    form = pack.form("skills/skill-0/edit")
    assert form.save({"power": "lots", "unmodelled": ""}, do="save_and_next").fields["power"] == "lots"
    assert form.save({"power": "5"}, do="save_and_next").text("all-modelled")
    assert pack.see().text("left-to-model") is None
    assert "save-and-next" not in pack.form("skills/skill-0/edit").page.attributes


@pytest.mark.parametrize(("kind", "slug"), [("skills", "skill-0"), ("items", "charm")])
@pytest.mark.parametrize("clears", [True, False])
def test_adding_an_effect_offers_to_clear_the_mark(prose, kind, slug, clears):
    form = prose.form(f"{kind}/{slug}/edit")
    assert "whole rule?" not in form.page.text("unmodelled-field")
    assert "whole rule?" in add_effect(form).text("unmodelled-field")
    page = form.save({"unmodelled": ""} if clears else {})
    assert prose.catalogue.entries(kind)[slug].is_unmodelled != clears
    assert ("still marked" in page.text("messages")) != clears


@pytest.mark.parametrize(("box", "following"), [("1", "fog"), ("", "hero-1")])
def test_a_shared_passive_may_be_modelled_for_all_at_once(prose, box, following):
    form = prose.form("heroes/hero-0/edit")
    assert "2 other heroes" in add_effect(form).text("passive_for_all-field")
    assert form.save({"passive_for_all": box}, do="save_and_next")["slug"] == following
    assert [len(hero.passive.effects) for hero in prose.catalogue.heroes.values()] == [1, bool(box), bool(box), 0]


def test_an_outsider_reads_the_list_of_a_shared_pack_and_no_more(prose, outsider):
    for path in ("to-model", "to-model/next"):
        assert outsider.get(f"{prose.path}/{path}").status_code == 404
    prose.post("share", {"shared": "yes"})
    page = outsider.see(f"{prose.path}/to-model")
    assert (page["rows"][0]["address"], page.text("start")) == (f"{prose.path}/skills/skill-2", None)
    assert outsider.get(f"{prose.path}/to-model/next").status_code == 403


def test_a_damaged_link_to_the_next_starts_from_the_top(prose):
    assert prose.see("/to-model/next", {"after": "\0", "base": "\0@x"})["slug"] == "skill-2"
