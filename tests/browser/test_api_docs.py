import re

from playwright.sync_api import expect

from tests.browser.visitor import PHONE, SEARCH_MS


def open_docs(visit, **options):
    """The server takes seconds to write its schema, and Swagger UI to read it."""
    visitor = visit("/api/v1/docs", **options)
    expect(visitor(".opblock").first).to_be_visible(timeout=SEARCH_MS)
    return visitor


def test_the_docs_page_runs_its_calc_example(visit):
    visitor = open_docs(visit)
    operation = visitor(".opblock-post:has([data-path='/api/v1/calc'])")
    operation.locator(".opblock-summary-control").click()
    execute, try_it = (operation.get_by_role("button", name=name) for name in ("Execute", "Try it out"))
    expect(execute.or_(try_it)).to_be_visible(timeout=SEARCH_MS)
    if try_it.is_visible():
        try_it.click()
    expect(operation.locator("textarea")).to_have_value(re.compile("attacker"), timeout=SEARCH_MS)
    execute.click()
    answer = operation.locator(".live-responses-table .response")
    expect(answer.locator(".response-col_status")).to_have_text("200")
    expect(answer).to_contain_text("damage")


def test_the_docs_page_shows_an_effects_conditions_once_at_its_foot(visit):
    visitor = open_docs(visit)
    visitor(".models-control").click()
    for name, shown in (("Endure", "See Conditions, under Schemas"), ("Conditions", "hp_at_most")):
        schema = visitor(".models article").filter(has=visitor.page.get_by_role("button", name=name, exact=True)).first
        schema.get_by_role("button", name="Expand all").click()
        expect(schema).to_contain_text(shown)


def test_the_docs_page_fits_a_phone(visit):
    visitor = open_docs(visit, width=PHONE, is_mobile=True)
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == PHONE
