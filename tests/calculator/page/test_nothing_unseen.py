"""Only what the player chose changes a figure, and it is shown beside the result."""

import pytest

from tests.calculator.page.conftest import Page, parameters

TYPED = {"a.hero.attack": "143", "a.skill1.power": "85", "d.hero.defense": "117", "d.hero.hp": "310"}


def build_of(page):
    return {key: value for key, value in page.state.items() if key[2:].startswith(("points", "trait", "item"))}


def chips(page, place="chip"):
    return [page.text(name) for name in page.attributes if name.startswith(f"{place}-")]


def test_custom_heroes_keep_nothing_of_the_example(visit, submit):
    page = submit(submit(visit(base={}), {"a.hero": "_custom"}), {"d.hero": "_custom"})
    page = submit(page, TYPED)
    assert (page.text("damage"), page.text("ko"), build_of(page)) == ("43", "KO in 8 hits", {})


def test_a_custom_hero_is_only_its_typed_figures(visit, submit):
    page = submit(visit({"a.points.attack": "30", "a.trait": "fierce", "a.item": "life-gem"}), {"a.hero": "_custom"})
    assert build_of(page) == {}


@pytest.mark.parametrize(
    ("setting", "chip"),
    [
        ({"a.points.attack": "30", "a.points.speed": "2"}, "30 Atk / 2 Spe"),
        ({"a.trait": "fierce"}, "Fierce"),
        ({"a.item": "life-gem", "a.spent.item": "1"}, "Life Gem"),
        ({"a.stages.attack": "2"}, "Atk +2"),
        ({"a.status": "burn"}, "Burn"),
        ({"d.hp": "50%"}, "100/200 HP"),
        ({"d.exhausted": "1"}, "No use left"),
        ({"d.entering": "1"}, "Is entering"),
        ({"d.hazards.mines": "2"}, "Mines ×2"),
        ({"terrain": "bloom", "terrain_turns": "2"}, "Bloom (2 turns left)"),
        ({"a.skill1.uses_left": "2"}, "2 uses left"),
        ({"a.skill1.stab": "1"}, "STAB"),
        ({"a.skill1.effectiveness": "2"}, "Effectiveness ×2"),
        ({"a.skill1.multipliers": "1.3 0.75"}, "×1.3 ×0.75"),
    ],
)
def test_each_setting_is_a_chip_that_one_tap_clears(visit, submit, setting, chip):
    page = visit(setting)
    assert chips(page) == [chip]
    cleared = submit(page, button=next(name for name in page.attributes if name.startswith("chip-")))
    assert (chips(cleared), cleared.state) == ([], visit().state)


def test_the_short_form_shows_what_it_has_no_field_for(visit, submit):
    page = submit(submit(visit({"terrain": "bloom"}), button="go-custom"), {"a.skill1.strikes": "2-3"})
    assert chips(submit(page, button="quick-a-skill1-stab-2"), "quick-chip") == ["2–3 strikes", "Bloom"]


def test_a_row_says_that_its_uses_left_are_set(visit):
    assert "adjusted by hand" in visit({"a.skill2": "jab", "a.skill2.uses_left": "1"}).text("row-a2")


@pytest.fixture
def weak_skill(visit, submit):
    return submit(submit(visit(base={}), button="go-custom"), {"a.skill1.power": "40"})


def test_a_typed_skill_has_no_limit_of_uses_until_one_is_given(weak_skill, visit, submit):
    for page in (weak_skill, visit(base=weak_skill.state)):
        assert (page.text("damage"), page.text("ko")) == ("16", "KO in 13 hits")
        assert "uses" not in page.text("skill-facts")
    assert submit(weak_skill, {"a.skill1.uses": "12"}).text("ko") == "No KO in 12 uses"
    assert submit(weak_skill, {"a.skill1.uses_left": "12"}).text("ko") == "No KO in 12 uses"
    assert "1 to 64" in submit(weak_skill, {"a.skill1.uses_left": "65"}).remark("a.skill1.uses_left")


def test_every_way_to_a_typed_skill_leaves_its_uses_open(weak_skill, visit, submit):
    added = submit(submit(weak_skill, button="add-skill-1"), {"a.skill2.power": "40"})
    picked = submit(submit(visit(), {"a.skill1": "_custom"}), {"a.skill1.power": "40"})
    assert added.text("ko") == picked.text("ko") == "KO in 13 hits"


def test_a_typed_skill_that_is_too_weak_does_not_blame_its_uses(weak_skill, submit):
    page = submit(weak_skill, {"a.skill1.power": "3", "d.hero.hp": "300"})
    assert page.text("ko") == "No KO in 200 hits"
    assert page.text("row-a1").endswith("no KO in 200 hits")


def test_one_against_all_leaves_the_uses_open_too(visit):
    typed = {"a.skill1": "_custom", "a.skill1.power": "40", "a.skill1.uses": "", "with": "a1"}
    page = visit(typed, "/roster")
    assert ("13 hits" in page.html, "uses run out" in page.html) == (True, False)


def test_a_skill_with_open_uses_can_be_saved_into_a_pack(weak_skill):
    entry = parameters(weak_skill.attributes["a-skill1-keep"]["href"])["entry"]
    assert entry == '{"type":"_none","category":"physical","power":40}'


def test_the_ten_uses_of_a_link_and_of_the_api_stay_and_are_shown(client, post, submit):
    skill = {"type": "_none", "category": "physical", "power": 40}
    sides = {"attacker": {"hero": "recrue"}, "defender": {"hero": "recrue"}}
    answer = post("/calc", {"pack": "proving-ground", "skill": skill, **sides}).json()
    page = Page(client.get("/", parameters(answer["url"])))
    assert (answer["ko"]["stopped"], page.text("ko"), chips(page)) == ("out_of_uses", "No KO in 10 uses", ["10 uses"])
    assert submit(page, button="chip-a-skill1-uses").text("ko") == "KO in 13 hits"
