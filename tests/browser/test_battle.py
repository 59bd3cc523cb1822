"""On `proving-ground`, where Strike between two Recruits is 42 damage of 200 HP, and Jab is 16."""

import pytest
from playwright.sync_api import expect

from core.pages.links import pack_token
from rules.engine.terms import STATS
from tests.browser.builder import edit_team, share
from tests.browser.test_accessibility import LOOKS, expect_no_violation
from tests.browser.test_phone import LONG_NAME
from tests.browser.visitor import PHONE, SEARCH_MS

FAST = {"hero": "recrue", "nickname": "Fast", "skills": ["strike", "jab"], "points": {"speed": 1}}


def start(visit, members=(FAST,), foe="Slow (Recruit)\n- Strike", **options):
    visitor = edit_team(visit, {"pack": "proving-ground", "members": list(members)}, **options)
    visitor("#to-battle").click()
    visitor("#paste-theirs summary").click()
    visitor("#text").fill(foe)
    visitor("#start").click()
    if len(members) > 1:
        visitor.page.wait_for_url("**/lead?*")
        visitor.sees_all_duels()
        visitor("#lead-0-0").click()
    visitor.page.wait_for_url("**/battle?*")
    return visitor


def battle_address(ours, theirs, pack="starter", choices="", state=()):
    def packed(member):
        points = [member.get("points", {}).get(stat, 0) for stat in STATS]
        return [member["hero"], *map(member.get, ("nickname", "item", "trait")), points, member["skills"]]

    teams = [[None, list(map(packed, team))] for team in (ours, theirs)]
    return f"/battle?b={pack_token([pack, 1, teams, choices, *state])}"


def press(visitor, button, heading):
    visitor(button).click()
    expect(visitor("#turn")).to_have_text(heading)


def test_a_battle_to_its_end_with_an_undo_and_its_replay(visit):
    visitor = start(visit, width=PHONE)
    press(visitor, "#choice-0-1", "Turn 2")
    expect(visitor("#hp-1")).to_have_text("184/200 HP")
    press(visitor, "#undo", "Turn 1")
    for turn in range(2, 6):
        press(visitor, "#choice-0-0", f"Turn {turn}")
    visitor.page.reload()
    expect(visitor("#choice-0-0")).to_contain_text("1 hit")
    press(visitor, "#choice-0-0", "After turn 5")
    expect(visitor("#ending")).to_have_text("You win")

    friend = visit(visitor("#copy-replay").get_attribute("href"), locale="fr-FR")
    friend("#next").click()
    expect(friend("#latest")).to_contain_text("Fast utilise Frappe.")
    expect(friend("#hp-1")).to_have_text("158/200 PV")
    friend("#turn").press("End")
    expect(friend("#ending")).to_contain_text("Evening")


def test_a_double_click_plays_one_turn_even_if_the_answer_comes_between(visit):
    visitor = start(visit)
    visitor("#choice-0-0").click()
    expect(visitor("#turn")).to_have_text("Turn 2")
    visitor("#choice-0-0").hover()
    visitor.page.mouse.down(click_count=2)
    visitor.page.mouse.up(click_count=2)
    press(visitor, "#choice-0-1", "Turn 3")
    expect(visitor("#hp-1")).to_have_text("142/200 HP")


def test_undo_can_be_pressed_twice_in_a_row(visit):
    visitor = start(visit)
    press(visitor, "#choice-0-0", "Turn 2")
    press(visitor, "#choice-0-0", "Turn 3")
    press(visitor, "#undo", "Turn 2")
    visitor.page.mouse.down(click_count=2)
    visitor.page.mouse.up(click_count=2)
    expect(visitor("#turn")).to_have_text("Turn 1")


def test_the_keyboard_keeps_its_place_and_a_held_enter_plays_one_turn(visit):
    visitor = start(visit, [FAST | {"skills": ["jab"]}] * 2)
    keyboard = visitor.page.keyboard
    visitor("#choice-0-5").focus()
    keyboard.down("Enter")
    expect(visitor("#choice-0-0")).to_be_focused()
    keyboard.down("Enter")  # a repeat
    keyboard.up("Enter")
    for heading in ("Turn 3", "Turn 4", "Turn 5", "After turn 5"):
        keyboard.press("Enter")
        expect(visitor("#turn")).to_have_text(heading)
    expect(visitor("#choice-0-4")).to_be_focused()


def test_a_battle_is_played_without_javascript(visit):
    visitor = visit("/new-battle", width=PHONE, java_script_enabled=False)
    visitor("#theirs").select_option("sample_speed")
    visitor("#start").click()
    visitor("#lead-0-1").click()
    visitor("#show-1").click()
    expect(visitor("#more-1 .move")).to_have_count(4)
    visitor("#more-1 .close").click()
    visitor("#ask-hint").click()
    visitor(".go-on").click()
    expect(visitor("#win-chance")).to_contain_text("≈")
    visitor("[data-plays]:has(.best)").click()
    expect(visitor("#log h2").first).to_have_text("Turn 1")
    press(visitor, "#undo", "Turn 1")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_the_heroes_and_their_bars_move_unless_the_visitor_asks_for_no_motion(visit, motion, moves):
    visitor = visit(battle_address([FAST], [FAST], pack="proving-ground"), reduced_motion=motion)
    visitor.page.evaluate("""() => {
      window.moved = new Set();
      addEventListener("animationstart", (event) => moved.add(event.animationName));
      addEventListener("transitionrun", (event) => moved.add(event.propertyName));
    }""")
    press(visitor, "#choice-0-0", "Turn 2")
    visitor.page.evaluate("Promise.allSettled(document.getAnimations().map((each) => each.finished))")
    moved = set(visitor.page.evaluate("[...moved]"))
    assert moved & {"lunge", "width"} == ({"lunge", "width"} if moves else set())
    assert moves or moved <= {"opacity"}  # figures fade while a slow answer is awaited


def test_on_a_phone_a_long_turn_shows_whole_and_the_buttons_stay_put(visit):
    wordy = {"hero": "recrue", "item": "rations", "skills": ["flurry", "strike", "jab"]}
    teams = ([wordy | {"nickname": f"{rank} of the Third Northern Regiment"}] * 2 for rank in ("Rookie", "Major"))
    visitor = visit(battle_address(*teams, pack="proving-ground"), width=PHONE)
    visitor.page.set_viewport_size({"width": PHONE, "height": 560})
    visitor.page.reload()
    box, button = visitor("#latest").bounding_box(), visitor("#choice-0-0").bounding_box()
    press(visitor, "#choice-0-0", "Turn 2")
    expect(visitor("body.pending")).to_have_count(0)
    assert visitor("#latest").bounding_box()["height"] > box["height"]
    assert visitor("#latest").evaluate("box => box.scrollHeight - box.clientHeight") == 0
    assert visitor("#choice-0-0").bounding_box()["y"] == pytest.approx(button["y"], abs=1)


@pytest.mark.parametrize(("scheme", "width"), LOOKS)
def test_a_simulation_stops_and_every_page_is_accessible(visit, scheme, width):
    visitor = visit("/healthz", color_scheme=scheme, width=width, locale="fr-FR")
    members = [
        {
            "hero": hero,
            "nickname": LONG_NAME,
            "skills": visitor.context.request.get(f"/api/v1/packs/starter/heroes/{hero}").json()["skills"][:4],
        }
        for hero in ("tisonne", "grondin", "ressac", "vigie")
    ]
    code = share(visitor, members, LONG_NAME).rpartition("/")[2]

    def check():
        visitor.open_every_section()
        expect_no_violation(visitor)
        assert visitor.page.evaluate("document.documentElement.scrollWidth") == width

    visitor.page.goto(f"/versus?ours={code}&theirs={code}&duels=1", timeout=SEARCH_MS)
    check()
    visitor.go(visitor("#to-simulation").get_attribute("href") + "&battles=1000")
    first = visitor("#done").inner_text()
    expect(visitor("#done")).not_to_have_text(first)
    visitor("#run").click()
    expect(visitor("#run")).to_contain_text("Continuer")
    check()
    visitor("#sample-0").click()
    visitor.go(f"{visitor.page.url}&turn=3")
    check()
    visitor("#play-on").click()
    check()
    visitor("#show-0").click()
    check()
    visitor.go("/new-battle")
    visitor("#theirs").select_option("sample_walls")
    expect(visitor("#faces-theirs")).to_contain_text("Sonnaille")
    assert "theirs=sample_walls" in visitor("#tool-versus").get_attribute("href")
    check()
