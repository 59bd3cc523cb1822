import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.visitor import CUSTOM, DESK, PHONE, RECRUITS, SEARCH_MS

# Colours depend on the scheme and layout on the width, so two pairings meet each scheme and each width.
LOOKS = [("light", PHONE), ("dark", DESK)]
OTHER_LOOKS = [("dark", PHONE), ("light", DESK)]
looks = pytest.mark.parametrize(("scheme", "width"), LOOKS)

_ANIMATIONS_END = "Promise.allSettled(document.getAnimations().map((each) => each.finished)).then(() => null)"


def violations(visitor):
    """`Axe.run` would also carry back every check that passed, which takes as long as the checks."""
    visitor.page.wait_for_load_state()
    # Figures that await an answer, and text that is fading in, have too little contrast.
    expect(visitor(".htmx-request, [data-running]")).to_have_count(0, timeout=SEARCH_MS)
    visitor.page.evaluate(_ANIMATIONS_END)
    if not visitor.page.evaluate("'axe' in window"):
        visitor.page.evaluate(Axe().axe_script)
    rules = visitor.page.evaluate("axe.run({ resultTypes: ['violations'] }).then((found) => found.violations)")
    return [(rule["id"], node["target"], node["failureSummary"]) for rule in rules for node in rule["nodes"]]


def expect_no_violation(visitor):
    found = violations(visitor)
    assert not found, "\n".join(map(str, found))


def faults_on_a_phone(visitor, stops):
    """Checks the page, with every section open, each time that `stops` gives a name."""
    faults = []
    for name in stops:
        visitor.page.wait_for_load_state()
        visitor.open_every_section()
        if (width := visitor.page.evaluate("document.documentElement.scrollWidth")) > PHONE:
            faults.append((name, "width", width))
        faults += [(name, *violation) for violation in violations(visitor)]
        visitor.page.evaluate("document.getElementById('more-tabs')?.removeAttribute('open')")  # it covers the page
    return faults


@pytest.mark.parametrize(("scheme", "width"), LOOKS + OTHER_LOOKS)
def test_the_calculator_with_every_section_open(visit, scheme, width):
    visitor = visit("/?s1.skill=cinder-lance&s1.reply=anvil-drop", color_scheme=scheme, width=width)
    expect(visitor("#duel-line")).to_be_visible()
    visitor.open_every_section()
    expect_no_violation(visitor)


@looks
def test_an_open_picker(visit, scheme, width):
    visitor = visit(color_scheme=scheme, width=width)
    picker = visitor.picker("d-skill1")
    picker.search.evaluate("(search) => search.scrollIntoView({ block: 'center' })")
    expect(picker.open().headings).to_have_count(2)
    expect_no_violation(visitor)


@looks
def test_errors_and_notices(visit, scheme, width):
    visitor = visit(
        f"{RECRUITS}&a.points.attack=x&a.points.hp=&d.item=nothing&stray=1", color_scheme=scheme, width=width
    )
    visitor.tolerate("status of 500")
    visitor.intercept_updates(lambda route: route.fulfill(status=500))
    visitor("#swap").click()
    expect(visitor.button("Try again")).to_be_visible()
    expect_no_violation(visitor)


@looks
@pytest.mark.parametrize("address", [CUSTOM, "/roster"], ids=["custom", "roster"])
def test_other_views_in_french(visit, address, scheme, width):
    expect_no_violation(visit(address, color_scheme=scheme, width=width, locale="fr-FR"))


@looks
def test_the_404_page(visit, scheme, width):
    visitor = visit("/nowhere", color_scheme=scheme, width=width)
    visitor.tolerate("status of 404")
    expect(visitor.page.get_by_role("link", name="Open the calculator")).to_be_visible()
    expect_no_violation(visitor)
