"""When an update gets no answer, or the wrong one."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

LOST = "ERR_INTERNET_DISCONNECTED|htmx:afterRequest|htmx:sendError"


def lose(route):
    route.abort("internetdisconnected")


def answer(status):
    return lambda route: route.fulfill(status=status, content_type="text/html", body="<p>Not the calculator</p>")


@pytest.mark.parametrize(
    ("failure", "logged", "notice"),
    [
        (lose, LOST, "The connection is lost"),
        (answer(429), "status of 429", "Too many requests"),
        (answer(500), "status of 500", "The server could not answer"),
        (answer(200), None, "The server could not answer"),
    ],
    ids=["lost", "429", "500", "a network's sign-in page"],
)
def test_figures_are_marked_stale_until_trying_again_works(visit, failure, logged, notice):
    visitor = visit()
    if logged:
        visitor.tolerate(logged)
    visitor.intercept_updates(failure)
    visitor("#a-points-attack").fill("30")
    expect(visitor.page.get_by_role("alert")).to_contain_text(notice)
    for figure in ("#damage", "#dock-reply > b"):
        expect(visitor(figure)).to_have_css("text-decoration-line", "line-through")
    expect(visitor("#copy-sentence")).to_be_hidden()
    visitor.stop_intercepting()
    visitor.button("Try again").click()
    visitor.sees_damage(54)
    expect(visitor("#damage")).to_have_css("text-decoration-line", "none")
    expect(visitor.button("Try again")).to_be_hidden()


def test_trying_again_repeats_the_button_that_failed(visit):
    visitor = visit()
    visitor("#d-spreads-summary").click()
    visitor.tolerate(LOST)
    visitor.intercept_updates(lose)
    visitor("#d-physical_wall").click()
    expect(visitor.button("Try again")).to_be_visible()
    visitor.stop_intercepting()
    visitor.button("Try again").click()
    visitor.sees_damage(29)


def test_the_page_catches_up_when_the_connection_is_back(visit):
    visitor = visit()
    visitor.tolerate(LOST)
    visitor.context.set_offline(True)
    visitor("#a-points-attack").fill("30")
    expect(visitor.button("Try again")).to_be_visible()
    visitor.context.set_offline(False)
    visitor.sees_damage(54)


def test_a_page_tries_again_by_itself_when_the_server_says_when(visit):
    visitor = visit()
    visitor.tolerate("status of 429")
    answers = [lambda route: route.fulfill(status=429, headers={"Retry-After": "1"})]
    visitor.intercept_updates(lambda route: answers.pop()(route) if answers else route.fallback())
    visitor("#a-points-attack").fill("30")
    visitor.sees_damage(54)
    assert not answers
    expect(visitor.button("Try again")).to_be_hidden()


def test_a_full_site_gives_its_own_reason(visit):
    visitor = visit()
    visitor.tolerate("status of 507")
    visitor.intercept_updates(
        lambda route: route.fulfill(status=507, headers={"No-Room": quote("Le site est saturé.")})
    )
    visitor("#a-points-attack").fill("30")
    expect(visitor("#trouble-text")).to_have_text("Le site est saturé.")
    expect(visitor("#a-points-attack")).to_have_value("30")
