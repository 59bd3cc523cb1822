import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import PATIENCE_MS, Visitor
from tests.services import find_chromium

# Each new window would otherwise load the address bar's own pages, which cost more than ours. This list replaces
# Playwright's, so it repeats the entries that matter.
UNUSED_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding,Translate,MediaRouter,OptimizationHints"
ARGUMENTS = [
    f"--disable-features={UNUSED_FEATURES}",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="package")
def chromium():
    """Not for the whole session: while Playwright's event loop runs, Django refuses to use the database."""
    path = find_chromium()
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("The browser tests need Chromium on the PATH.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=ARGUMENTS)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium, site):
    """Opens an address in a fresh browser profile. The test fails if the browser complains of anything."""
    visitors = []

    def open_page(*address, origin=site.url, **options):
        visitors.append(visitor := Visitor(chromium, origin, **options))
        visitor.go(*address)
        return visitor

    yield open_page
    complaints = [complaint for visitor in visitors for complaint in visitor.leave()]
    assert complaints == []
