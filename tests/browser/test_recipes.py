"""From recipes to a battle, on a copy of `proving-ground`, where Strike between two Recruits is 42 damage of 200 HP."""

import pytest
from playwright.sync_api import expect

from core.pages.links import pack_token
from tests.browser.test_accessibility import LOOKS, expect_no_violation
from tests.browser.test_battle import press
from tests.browser.visitor import PHONE


def copy_of_the_ground(visit, **options):
    author = visit("/new-pack", **options)
    author("#source").select_option("proving-ground")
    author("#create").click()
    return author, author.pack_address()


def make_skill(author, pack, name, search, recipe, power=None):
    author.go(f"{pack}/new/skills")
    author("#name").fill(name)
    author("#type").select_option("fire")
    if power:
        author("#power").fill(power)
    author.picker("learners-add").choose("recrue")
    expect(author("#learners-chosen button")).to_have_count(1)
    author("#effects-search").fill(search)
    author(f"#recipe-{recipe}").click()
    expect(author("#effects-0-sentence")).to_be_visible()
    expect(author("#effects-search")).to_have_value("")
    author("#save").click()
    expect(author("#messages")).to_contain_text(f"{name} is saved")


def test_a_guard_a_screen_and_a_hit_and_run_from_recipes_to_a_battle(visit):
    author, pack = copy_of_the_ground(visit, width=PHONE)
    make_skill(author, pack, "Parry", "protect", "guard")
    make_skill(author, pack, "Wall", "screen", "screen")
    make_skill(author, pack, "Dash", "hit and run", "hit-and-run", power="50")

    author("#to-calculator").click()
    pinned = author.state["pack"]
    recruits = f"/?pack={pinned}&a.hero=recrue&d.hero=recrue"
    author.go(f"{recruits}&a.skill1=dash")
    author.sees_damage(21)
    author.go(f"{recruits}&a.skill1=strike")
    for buff, damage in (("screened", 21), ("guarded", 0)):
        author.open_every_section()
        author.picker("d-buff").choose(buff)
        author.sees_damage(damage)

    runner = ["recrue", "Runner", None, None, [0, 0, 0, 0, 0, 1], ["parry", "wall", "dash"]]
    relay, foe = (["recrue", name, None, None, [0] * 6, ["strike"]] for name in ("Relay", "Foe"))
    author.go(f"/battle?b={pack_token([pinned, 1, [[None, [runner, relay]], [None, [foe]]], ''])}")
    press(author, "#choice-0-0", "Turn 2")
    expect(author("#hp-0")).to_have_text("200/200 HP")
    press(author, "#choice-0-1", "Turn 3")
    expect(author("#hp-0")).to_have_text("179/200 HP")
    expect(author("#marks-0")).to_contain_text("Screened 4 turns left")
    press(author, "#choice-0-2", "During turn 3")
    press(author, "#choice-0-5", "Turn 4")
    expect(author("#latest")).to_contain_text("Relay")
    expect(author("#hp-0")).to_have_text("179/200 HP")  # the screen stays for the newcomer
    expect(author("#hp-1")).to_have_text("179/200 HP")


def test_a_recipe_is_found_and_saved_without_javascript(visit):
    author, pack = copy_of_the_ground(visit, java_script_enabled=False)
    author.go(f"{pack}/skills/strike/edit")
    author("#effects-search").fill("flinch")
    author("#effects-search").press("Enter")
    author("#recipe-flinch").click()
    expect(author("#effects-0-notes")).to_contain_text("Flinching (1 turn)")
    author("#save").click()
    expect(author("#related")).to_contain_text("Flinching")


@pytest.mark.parametrize(("scheme", "width"), LOOKS)
def test_the_looks_of_a_search_a_warning_and_a_buffs_page(visit, scheme, width):
    author, pack = copy_of_the_ground(visit, color_scheme=scheme, width=width, locale="fr-FR")
    author.go(f"{pack}/new/skills")
    author("#name").fill("Parade")
    author("#type").select_option("fire")
    for count, recipe in ((2, "guard"), (3, "drain")):
        author("#effects-add").select_option(recipe)
        expect(author(".effect")).to_have_count(count)
    author("#effects-search").fill("écran")
    expect(author("#recipes li")).to_have_count(2)
    expect(author("#effects-2-warning")).to_be_visible()
    expect_no_violation(author)
    assert author.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    author("#save").click()
    expect(author("#messages")).to_contain_text("ne fait rien")
    author("#related a").first.click()
    expect(author("#related")).to_contain_text("Parade")
    expect_no_violation(author)
