import pytest
from playwright.sync_api import expect

from tests.browser.visitor import RECRUITS


@pytest.mark.parametrize(
    ("locale", "searches"),
    [
        ("en-GB", [("a-hero", "ondee", "Ondée"), ("a-skill1", "deferlante", "Torrent")]),
        (
            "fr-FR",
            [("a-hero", "coeur", "Cœur-de-Lion"), ("a-item", "ELIXIR", "Élixir"), ("a-skill1", "sword", "Coup d’épée")],
        ),
    ],
)
def test_search_ignores_accents_and_knows_both_languages(visit, locale, searches):
    visitor = visit(locale=locale)
    for field, search, found in searches:
        picker = visitor.picker(field).open()
        visitor.keyboard.type(search)
        expect(picker.names).to_have_text([found])
        visitor.keyboard.press("Escape")


def test_options_show_what_matters_for_the_choice(visit):
    visitor = visit()
    for field, value, facts in [
        ("a-hero", "braise", ["Fire", "153", "119"]),
        ("a-skill1", "flame-jet", ["Fire", "Special", "90", "10 uses", "30%"]),
        ("a-skill2", "jab", ["Plain", "Physical", "40", "+1"]),
        ("a-item", "rations", ["6%"]),
    ]:
        option = visitor.picker(field).open().option(value)
        for fact in facts:
            expect(option).to_contain_text(fact, ignore_case=True)
        visitor.keyboard.press("Escape")


def test_picking_a_hero_refills_its_skills_and_lists_them_first(visit):
    visitor = visit()
    skills = visitor.picker("a-skill1").open()
    expect(skills.headings).to_have_text(["Its own skills", "Other skills"])
    visitor.picker("a-hero").choose("ondee")
    visitor.sees_in_address("a.skill1=torrent")
    expect(skills.chosen).to_have_text("Torrent")
    assert {visitor.state[f"a.skill{slot}"] for slot in range(1, 5)} < {"torrent", "acid-rain", "mend", "venom", "jab"}
    own = skills.open().list.locator("[data-group=own] b")
    expect(own).to_have_text(["Jab", "Torrent", "Acid Rain", "Venom", "Mend"])
    assert skills.names.all_text_contents()[:3] == ["No skill", "Custom skill", "Jab"]


def test_a_choice_set_by_the_server_keeps_its_facts(visit):
    visitor = visit()
    picker = visitor.picker("a-skill1").open()
    expect(picker.option("arc")).to_contain_text("Volt")
    visitor("#swap").click()
    expect(picker.chosen).to_have_text("Arc")
    expect(picker.open().option("arc")).to_contain_text("Volt")
    ids = picker.options.evaluate_all("(options) => options.map((option) => option.id)")
    assert len(set(ids)) == len(ids)


def test_an_open_picker_survives_an_update(visit):
    visitor = visit()
    release = visitor.hold_answer_to(lambda: visitor("#a-points-attack").fill("30"))
    picker = visitor.picker("a-item").open()
    visitor.keyboard.type("war")
    release()
    visitor.sees_damage(54)
    expect(picker.list).to_be_visible()
    visitor.keyboard.type(" b")
    expect(picker.search).to_have_value("war b")
    visitor.keyboard.press("Enter")
    visitor.sees_damage(81)  # 130 × 1.5 = 195 Atk


def test_an_open_picker_survives_an_update_of_its_own_value(visit):
    visitor = visit()
    release = visitor.hold_answer_to(lambda: visitor.picker("a-hero").choose("ondee"))
    picker = visitor.picker("a-skill1").open()
    visitor.keyboard.type("acid")
    release()
    expect(picker.chosen).to_have_text("Torrent")
    expect(picker.list).to_be_visible()
    expect(picker.search).to_have_value("acid")
    visitor.keyboard.press("Enter")
    visitor.sees_in_address("a.skill1=acid-rain")


def test_no_item_can_be_chosen(visit):
    visitor = visit(f"{RECRUITS}&a.item=war-band")
    picker = visitor.picker("a-item")
    for value, name, damage in [("", "No item", 42), ("life-gem", "Life Gem", 54), ("", "No item", 42)]:
        picker.choose(value)
        visitor.sees_damage(damage)
        expect(picker.chosen).to_have_text(name)


def test_erasing_a_search_keeps_the_choice(visit):
    visitor = visit()
    picker = visitor.picker("a-hero").open()
    visitor.keyboard.type("zq")
    expect(picker.list).to_have_text("Nothing matches.")
    for _ in range(3):
        visitor.keyboard.press("Backspace")
    expect(picker.search).to_have_value("")
    expect(picker.chosen).to_have_text("Recruit")


def test_enter_takes_the_best_match_over_the_present_choice(visit):
    visitor = visit(f"{RECRUITS}&a.skill3=body-blow")
    picker = visitor.picker("a-skill3").open()
    visitor.keyboard.type("blow")
    expect(picker.names).to_have_text(["Sword Blow", "Body Blow"])
    visitor.keyboard.press("Enter")
    visitor.sees_in_address("a.skill3=sword-blow")


def test_a_picker_works_when_its_details_cannot_be_fetched(visit):
    visitor = visit("/healthz")
    visitor.tolerate("ERR_FAILED")
    visitor.page.route("**/choices.*.json", lambda route: route.abort())
    visitor.go()
    visitor.picker("a-item").choose("war-band")
    visitor.sees_damage(63)


def test_an_empty_slot_opens_its_picker(visit):
    visitor = visit(f"{RECRUITS}&a.skill4=")
    visitor("#a-skill4-slot .add-skill").click()
    visitor.picker("a-skill4").option("torrent").click()
    expect(visitor("#row-a4")).to_contain_text("Torrent")


def test_search_reads_the_facts_too_but_a_name_comes_first(visit):
    visitor = visit()
    picker = visitor.picker("a-skill1").open()
    expect(picker.headings).to_have_count(2)
    visitor.keyboard.type("priority")
    expect(picker.names).to_have_text(["Jab", "Boulder"])
    visitor.keyboard.press("Escape")
    visitor.picker("a-item").open()
    visitor.keyboard.type("mask")
    visitor.keyboard.press("Tab")
    visitor.sees_in_address("a.item=mask")
    visitor.picker("a-skill2").open()
    visitor.keyboard.type("mines")
    visitor.keyboard.press("Enter")
    visitor.sees_in_address("a.skill2=lay-mines")


def test_the_result_follows_the_skill_that_is_being_adjusted(visit):
    visitor = visit(f"{RECRUITS}&d.skill2.multipliers=x&panel=adjust")
    visitor("#d-skill2-multipliers").fill("2")
    visitor.sees_in_address("show=d2")


def test_one_search_finds_a_hero_with_its_sets_and_my_builds(visit):
    visitor = visit("/teams")
    visitor("form[action*='/teams/new'] button").first.click()
    visitor.picker("m-hero").choose("tisonne~sprinter")
    expect(visitor("#m-sets [aria-pressed=true]")).to_have_text("Sprinter")
    expect(visitor.picker("m-hero").chosen).to_have_text("Tisonne")
    visitor.go("/")
    picker = visitor.picker("d-hero").open()
    visitor.keyboard.type("tison")
    builds = ["All-Out", "Set-Up", "Sprinter", "Untitled team"]
    expect(picker.names).to_have_text(["Tisonne", *(f"Tisonne · {name}" for name in builds)])
    picker.options.last.click()
    expect(visitor("#d-sets [aria-pressed=true]")).to_have_text(["Sprinter"])
    visitor("#d-set-2").click()
    expect(visitor("#d-sets [aria-pressed=true]")).to_have_text(["Set-Up"])


def test_a_picker_shows_no_row_that_its_details_would_move(visit):
    visitor, held = visit("/healthz"), []
    visitor.intercept("**/choices.*.json", lambda route: held.append(route))
    visitor.go()
    # Stops the clock of the wait, after which the plain rows would show.
    visitor.page.context.new_cdp_session(visitor.page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    picker = visitor.picker("a-item").open()
    expect(picker.option("war-band")).to_have_css("visibility", "hidden")
    while not held:
        visitor.page.evaluate("0")  # lets the request be heard
    held[0].continue_()
    expect(picker.option("war-band").locator("small").first).to_be_visible()
