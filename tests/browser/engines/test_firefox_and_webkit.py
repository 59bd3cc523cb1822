"""Both calculators and both editors work in Firefox and WebKit, and WebKit's own ways do no harm."""

import json
from urllib.request import Request

from selenium.webdriver import ActionChains, Keys

from tests.browser.visitor import RECRUITS
from tests.server import NO_PROXY

FOE = f"Grondin{Keys.RETURN}- Anvil Drop"

# Presses Next and Previous in turn, 121 times, each as soon as the last is answered.
STEP_TO_AND_FRO = """(() => {
    Object.assign(window, { steps: 0, errors: [] });
    addEventListener("error", ({ message }) => errors.push(message));
    const press = () => steps < 121 && document.getElementById(steps % 2 ? "previous" : "next").click();
    document.addEventListener("htmx:afterRequest", () => (steps++, setTimeout(press)));
    press();
})()"""


def reload(window):
    window.go(window.evaluate("location.pathname + location.search"))


def share_a_recruit(origin):
    team = {"pack": "proving-ground", "members": [{"hero": "recrue", "skills": ["strike"]}]}
    request = Request(f"{origin}/api/v1/shares", json.dumps(team).encode(), {"Content-Type": "application/json"})
    with NO_PROXY.open(request) as answer:
        return json.load(answer)["url"].rpartition("/")[2]


def test_the_hero_calculator(window):
    window.go(RECRUITS)
    window.type("#a-points-attack", "30")
    window.sees("#damage", "54")
    window.choose("a-item", "war-band")
    window.sees("#damage", "81")
    window.click("#copy-link")
    window.sees("#aside", "Link copied")
    window.evaluate("setTimeout(() => history.back())")
    window.sees("#damage", "54")


def test_the_skirmish_calculator(window):
    window.go("/skirmish?attacker.skill=5&weapon.damage=2&weapon.damage_type=physical&target.health=4")
    window.sees("#hit", "45%")
    window.type("#attacker-skill", "7")
    window.sees("#hit", "65%")
    reload(window)
    window.sees("#hit", "65%")


def test_the_team_editor(window):
    window.go("/teams")
    window.click("#new-team")
    window.choose("m-hero", "tisonne")
    window.click("#m-spreads-summary")
    window.click("#m-none")  # its set spends every point
    window.sees("#m-points-speed-final", "110")
    window.settles()
    window.type("#m-points-speed", "30")
    window.sees("#m-points-speed-final", "140")
    window.settles()
    reload(window)
    window.sees("#m-points-speed-final", "140")


def test_the_warband_editor(window):
    window.go("/warbands")
    window.click("#new-warband")
    window.choose("u-unit", "bosun")
    window.type("#name", "Deck crew")
    window.settles()
    reload(window)
    window.holds("#name", "Deck crew")
    window.holds("#u-unit", "bosun")


def test_a_draft_comes_back_and_is_cleared_once_its_form_is_saved(window):
    window.go("/new-battle")
    window.click("#paste-theirs summary")
    window.type("#text", FOE)
    reload(window)
    window.holds("#text", "Grondin\n- Anvil Drop")
    window.click("#start")
    window.waits_for("['/battle', '/lead'].includes(location.pathname)")  # a team of several chooses its lead first
    window.waits_for("localStorage.length", 0)


def test_typing_replaces_the_number_in_a_clicked_field(webkit):
    webkit.go(f"{RECRUITS}&a.points.attack=7")
    webkit.click("#a-points-attack")
    ActionChains(webkit.driver).send_keys("3").perform()
    webkit.holds("#a-points-attack", "3")


def test_stepping_fast_through_a_replay_ends_on_the_right_address(webkit):
    """WebKit throws after 100 history calls in 10 seconds."""
    code = share_a_recruit(webkit.origin)
    webkit.go(f"/versus?ours={code}&theirs={code}")
    webkit.click("#to-battle")
    webkit.click("#start")
    webkit.click("#choice-0-0")
    webkit.sees("#turn", "Turn 2")
    webkit.click("#to-replay")
    webkit.sees("#step", "Turn 0 of 1")
    webkit.evaluate(STEP_TO_AND_FRO)
    for steps in range(20, 121, 20):
        webkit.waits_for(f"window.steps > {steps}")
    webkit.sees("#step", "Turn 1 of 1")
    webkit.waits_for("new URLSearchParams(location.search).get('turn')", "1")
    assert webkit.evaluate("window.errors") == []
