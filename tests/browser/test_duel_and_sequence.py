"""The calculator's duel, which comes in afterwards, and its sequence."""

import re

from playwright.sync_api import expect

from tests.browser.visitor import PHONE

# With one Strike each, the faster Recruit wins.
EMPTY_SLOTS = "".join(f"&{side}.skill{slot}=" for side in "ad" for slot in (3, 4))
DUEL = (
    "/?pack=proving-ground&a.hero=recrue&a.points.speed=1&a.skill1=strike&a.skill2=sharpen"
    f"&d.hero=recrue&d.skill1=strike&d.skill2={EMPTY_SLOTS}"
)
DUEL_ADDRESS = re.compile(r"/duel\?")


def test_a_duel_never_shows_a_stale_verdict(visit):
    visitor = visit(DUEL)
    expect(visitor("#duel-line")).to_contain_text("Recruit (attacker) wins")
    held = []
    visitor.intercept(DUEL_ADDRESS, lambda route: held.append(route))
    with visitor.page.expect_request(DUEL_ADDRESS):
        visitor("#a-hp").fill("1")
    expect(visitor("#duel-line")).to_be_hidden()
    expect(visitor("#duel-summary")).to_contain_text("Working out who wins…", use_inner_text=True)
    held[0].continue_()
    expect(visitor("#duel-line")).to_contain_text("Recruit (defender) wins")


def test_showing_another_skill_asks_for_no_duel_and_the_line_opens_as_a_battle(visit):
    visitor, asked = visit(DUEL), []
    expect(visitor("#duel-line")).to_contain_text("wins")
    visitor("#duel-summary").click()
    visitor.page.on("request", lambda request: DUEL_ADDRESS.search(request.url) and asked.append(request.url))
    visitor("#row-d1").click()
    visitor.sees_in_address("show=d1")
    expect(visitor("#duel-table")).to_be_visible()
    visitor("#duel-replay").click()
    visitor.page.wait_for_url(re.compile("/replay"))
    assert asked == []


def test_the_line_cannot_be_opened_while_an_edit_is_on_its_way(visit):
    visitor = visit(DUEL)
    expect(visitor("#duel-line")).to_contain_text("wins")
    release = visitor.hold_answer_to(visitor("#row-d1").click)
    expect(visitor("#duel-body")).to_have_js_property("inert", True)
    release()
    expect(visitor("#duel-body")).to_have_js_property("inert", False)


def test_a_duel_that_fails_says_so_and_can_be_asked_again(visit):
    visitor = visit(DUEL)
    visitor.tolerate("500")
    expect(visitor("#duel-line")).to_contain_text("wins")
    visitor.intercept(DUEL_ADDRESS, lambda route: route.fulfill(status=500), times=1)
    visitor("#a-hp").fill("1")
    expect(visitor("#duel-summary")).to_contain_text("could not be worked out", use_inner_text=True)
    visitor("#duel-summary").click()
    expect(visitor("#duel-table")).to_be_hidden()
    visitor("#duel-retry").click()
    expect(visitor("#duel-line")).to_contain_text("Recruit (defender) wins")


def test_without_javascript_a_link_reaches_the_duel(visit):
    visitor = visit(DUEL, java_script_enabled=False)
    expect(visitor("#duel")).to_be_hidden()
    visitor("#to-duel").click()
    expect(visitor("#duel-line")).to_contain_text("Recruit (attacker) wins")


def test_a_double_tap_adds_or_removes_one_step(visit):
    visitor = visit(f"{DUEL}&s1.skill=jab&s2.skill=arc", width=PHONE, double_taps=True)
    visitor("#sequence-add-1").dblclick()
    visitor.sees_in_address("s3.skill=strike")
    visitor("#step-1-remove").dblclick()
    visitor.sees_in_address("s1.skill=arc")
    expect(visitor("#sequence-steps .step-skill")).to_have_text(["1 Arc", "2 Strike"])


def test_taps_on_a_slow_connection_all_count(visit):
    visitor = visit(f"{DUEL}&panel=sequence")
    visitor.hold_answer_to(visitor("#sequence-add-2").click)
    visitor("#sequence-add-1").click()
    expect(visitor("#sequence-steps .step-skill")).to_have_text(["1 Sharpen", "2 Strike"])


def test_one_hit_from_each_of_two_heroes(visit):
    visitor = visit(f"{DUEL}&panel=sequence", width=PHONE, locale="fr-FR")
    visitor("#sequence-add-1").click()
    visitor("#s1-reply").select_option("strike")
    expect(visitor("#step-1-heroes strong")).to_have_text(["158/200", "158/200"])
    visitor.open_tab("attacker")
    visitor.picker("a-hero").choose("braise")
    visitor.open_tab("results")
    expect(visitor("#sequence-hint")).to_contain_text("Braise")
    visitor("#sequence-add-1").click()
    expect(visitor("#step-2")).to_contain_text("Braise 1 PV / 30 ATQ SPÉ / 30 VIT Vif @ Charbon entre en jeu")
    sentence = visitor("#sequence-sentence").inner_text()
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == PHONE
    reopened = visit(visitor("#sequence-copy-link").get_attribute("href"), locale="fr-FR")
    expect(reopened("#sequence-sentence")).to_have_text(sentence)
