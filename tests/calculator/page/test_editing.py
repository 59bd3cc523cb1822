import pytest

from packs.publish import publish
from tests.calculator.page.conftest import RECRUITS, Page, parameters
from tests.conftest import read_pack


def test_the_front_page_opens_on_an_example_with_eight_skills(visit):
    page = visit(base={})
    assert (page.fields["a.hero"], page.fields["d.hero"]) == ("tisonne", "grondin")
    assert all(page.text(f"row-{side}{slot}") for side in "ad" for slot in "1234")
    assert "this one is our own" in page.html


def test_points_change_the_figure_and_the_address(visit, submit):
    page = submit(visit(), {"a.points.attack": "30"})
    assert (page.text("damage"), page.text("ko"), page.text("a-budget")) == ("54", "KO in 4 hits", "30 / 61 points")
    assert parameters(page.response.redirect_chain[-1][0]) == page.state
    assert {key for key in page.state if "points" in key or "was" in key} == {"a.points.attack"}


def test_an_update_steps_the_history_unless_it_goes_on_with_one_field(client, db):
    assert "a.hero=recrue" in client.get("/", RECRUITS, headers={"HX-Request": "true"})["HX-Push-Url"]
    again = client.get("/", RECRUITS, headers={"HX-Request": "true", "Same-Field": "1"})
    assert ("HX-Replace-Url" in again, "HX-Push-Url" in again) == (True, False)


def test_another_hero_brings_its_own_skills_and_build(visit, submit):
    before = visit({"a.points.speed": "12", "a.hp": "190", "a.skill1.uses_left": "14"})
    state = submit(before, {"a.hero": "braise"}).state
    assert [state[f"a.skill{slot}"] for slot in "1234"] == ["blaze-out", "hex", "sword-blow", "flame-jet"]
    assert (state["a.points.speed"], state.get("a.hp"), state.get("a.skill1.uses_left")) == ("30", None, None)


def test_an_emptied_slot_stays_empty(visit, submit):
    page = submit(visit(), {"a.skill1": ""})
    assert (page.text("row-a1"), page.state["a.skill1"], page.state["show"]) == (None, "", "a2")


def test_with_no_skill_at_all_the_page_asks_for_one(visit):
    page = visit({f"{side}.skill{slot}": "" for side in "ad" for slot in "1234"})
    assert page.text("headline") == "Choose a skill to see its damage."


def test_swapping_moves_everything_of_a_side(visit, submit):
    page = visit({"a.hero": "braise", "a.skill1": "jab", "a.hazards.mines": "2", "d.status": "burn"})
    state = submit(page, button="swap").state
    assert (state["d.hero"], state["d.skill1"], state["d.hazards.mines"]) == ("braise", "jab", "2")
    assert (state["a.hero"], state["a.status"]) == ("recrue", "burn")


@pytest.mark.parametrize(
    ("spread", "points", "trait"),
    [
        ("fast_attacker", {"speed": "30", "sp_attack": "30", "hp": "1"}, "swift"),
        ("bulky_attacker", {"sp_attack": "30", "hp": "30", "speed": "1"}, "keen"),
        ("physical_wall", {"defense": "30", "hp": "30", "sp_defense": "1"}, "stout"),
        ("special_wall", {"sp_defense": "30", "hp": "30", "defense": "1"}, "serene"),
        ("none", {}, None),
    ],
)
def test_a_spread_replaces_the_points_and_the_trait(visit, submit, spread, points, trait):
    page = submit(visit({"a.hero": "braise", "a.points.attack": "9", "a.trait": "hardy"}), button=f"a-{spread}")
    assert {key[9:]: value for key, value in page.state.items() if key.startswith("a.points.")} == points
    assert (page.state.get("a.trait"), page.attributes[f"a-{spread}"]["aria-pressed"]) == (trait, "true")


@pytest.mark.parametrize(("show", "foe"), [("a1", "d"), ("d1", "a")])
def test_a_reference_build_is_one_click_away(visit, submit, show, foe):
    page = visit({"d.skill1": "strike", f"{foe}.hp": "100", "show": show})
    assert page.text("extremes") == "Extremes · 29–46, 3–4 hits"
    bulky = submit(page, button="build-3")
    assert (bulky.text("damage"), bulky.state[f"{foe}.trait"], bulky.state[f"{foe}.hp"]) == ("29", "stout", "115")


def test_who_moves_first_counts_priority(visit):
    slow = {"a.hero": "galet", "a.skill2": "jab", "d.skill1": "jab", "d.skill2": "boulder"}
    assert visit(slow).text("order") == "Recruit moves first (Spe 100 against 41), unless Recruit uses Boulder."
    assert visit(slow | {"show": "a2"}).text("order") == "Galet moves first (priority +1), unless Recruit uses Jab."
    assert "Moves second (−1)" in visit(slow).text("row-d2")


def test_two_stats_a_power_and_the_hp_are_enough(visit, submit):
    page = submit(visit(base={}), button="go-custom")
    page = submit(page, {"a.hero.attack": "86", "d.hero.defense": "84", "a.skill1.power": "100", "d.hero.hp": "129"})
    assert (page.text("damage"), page.text("ko")) == ("43", "KO in 3 hits")
    page = submit(submit(page, button="quick-a-skill1-stab-2"), button="quick-a-skill1-effectiveness-4")
    assert page.text("damage") == "128"


@pytest.mark.parametrize("typed", ["1.3 0.75", "×1,3 ×0,75", "130% 75 %", "x 1.3; .75", "1.3, 0.75", "1.3*0.75"])
def test_multipliers_are_read_as_people_type_them(visit, typed):
    assert visit({"a.skill1.multipliers": typed}).text("damage") == "40"  # 42, 54, 40


@pytest.mark.parametrize(
    ("typed", "hp"), [("50%", "100/200"), (" 50 % ", "100/200"), ("84", "84/200"), ("084", "84/200")]
)
def test_hp_is_a_figure_or_a_percent(visit, typed, hp):
    assert f"({hp} HP)" in visit({"d.hp": typed}).text("sentence")


def test_another_pack_keeps_what_it_has_a_name_for(visit, submit):
    page = submit(visit({"a.points.attack": "7", "a.item": "vest", "d.hazards.mines": "1"}), {"pack": "starter"})
    assert (page.state["a.hero"], page.state["d.hazards.mines"]) == ("tisonne", "1")
    assert (page.attributes["a-set-1"]["aria-pressed"], page.remark("a.hero")) == ("true", None)


def test_a_pack_with_no_hero_yet_starts_on_custom_ones(visit):
    publish({"format": 1, "game": "heroes", "slug": "bare", "name": "Bare", "types": [], "skills": [], "heroes": []})
    assert visit(base={"pack": "bare"}).text("damage") == "37"


def test_a_link_keeps_its_revision_and_offers_the_current_one(visit, client):
    link = visit().state
    patched = read_pack("pack.yaml")
    patched["skills"][0]["power"] = 200
    revision = publish(patched).catalogue.pinned
    old = Page(client.get("/", link))
    assert (old.text("damage"), old.state) == ("42", link)
    assert f'href="?pack={revision}&amp;' in old.html
    assert (visit().text("damage"), visit().text("earlier-revision")) == ("84", None)


def test_a_new_hero_starts_afresh(visit, submit):
    worn = {"a.points.attack": "30", "a.trait": "fierce", "a.status": "burn", "a.stages.speed": "2"}
    state = submit(visit(worn | {"d.skill1": "jab", "d.skill1.effectiveness": "2"}), {"a.hero": "braise"}).state
    assert (state["a.points.sp_attack"], state["a.trait"]) == ("30", "swift")
    assert not state.keys() & {"a.points.attack", "a.status", "a.stages.speed", "d.skill1.effectiveness"}


def test_a_row_says_when_it_is_adjusted_by_hand(visit):
    page = visit({"a.skill1.effectiveness": "2"})
    assert ("by hand" in page.text("row-a1"), "by hand" in page.text("row-a2")) == (True, False)


def test_the_dock_holds_the_most_dangerous_reply(visit):
    replies = {"d.skill1": "jab", "d.skill2": "strike", "d.skill3": "mend", "d.skill4": ""}
    assert visit(replies).text("dock-reply") == "Strike → Recruit 42 21% 5 hits"


def test_a_spread_does_not_leave_more_hp_than_the_maximum(visit, submit):
    assert submit(visit({"d.points.hp": "30", "d.hp": "220"}), button="d-none").text("damage") == "42"


def test_changing_the_category_keeps_the_figures_just_typed(visit, submit):
    typed = submit(submit(visit(), button="go-custom"), {"a.hero.attack": "140", "d.hero.defense": "70"})
    special = submit(typed, button="quick-a-skill1-category-2")
    assert (special.state["a.skill1.category"], special.text("damage")) == ("special", "75")


def test_asking_for_custom_heroes_keeps_one_that_is_already_typed(visit, submit):
    page = submit(visit({"a.hero": "_custom", "a.hero.name": "Zed", "a.hero.attack": "140"}), button="go-custom")
    assert (page.state["a.hero.name"], page.state["a.hero.attack"], page.state["d.hero"]) == ("Zed", "140", "_custom")


def test_the_short_form_names_the_right_hero_on_a_skill_that_comes_back(visit, submit):
    page = submit(submit(visit(), button="go-custom"), {"show": "d1"})
    assert page.attributes["quick-1"]["data-mirror"] == "d-hero-attack"
    assert "Hero B · Atk" in page.text("quick")
    assert page.text("sentence").startswith("Hero B (base Atk 100), Physical 90 vs Hero A")


def test_a_custom_hero_gets_another_skill_in_one_tap(visit, submit):
    page = submit(submit(submit(visit(), button="go-custom"), button="add-skill-1"), {"a.skill2.power": "120"})
    assert (page.text("row-a2").startswith("Physical 120"), page.text("damage")) == (True, "50")
