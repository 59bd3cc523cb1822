"""Driving the pages as a visitor would.

Figures come from `proving-ground`. A Recruit has 200 HP and 100 in every other stat, a point adds 1, and Strike has
100 power and no STAB for it, so the damage is 21 × Atk × 100 // (Def × 50): 42 with no points.
"""

import re
from contextlib import suppress
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

PATIENCE_MS = 20_000
SEARCH_MS = 120_000  # many duels or a whole search, on a busy machine
# A test's clicks come faster than a person's, and scrolling puts many at one place, so `taps.js` would take some for
# double taps. Typing tells it that the next press is meant. Real double clicks and held keys are left to it.
_EVERY_PRESS_IS_MEANT = """
for (const type of ["mousedown", "keydown"]) {
  addEventListener(type, (event) => event.detail > 1 || event.repeat || dispatchEvent(new Event("beforeinput")), true);
}
"""
PHONE, DESK = 360, 1280

RECRUITS = "/?pack=proving-ground&a.hero=recrue&a.skill1=strike&a.skill2=jab&d.hero=recrue&d.skill1=arc"
CUSTOM = "/?pack=proving-ground&a.hero=_custom&d.hero=_custom"
ROSTER = RECRUITS.replace("/?", "/roster?") + "&with=a1"

_PROBE = re.compile(r"/healthz\?probe$")
_SHOWS_DAMAGE = "(damage) => document.getElementById('damage')?.textContent === damage"
_OPEN_EVERY_SECTION = """() => {
  document.querySelectorAll("details").forEach((section) => (section.open = true));
  document.querySelectorAll("[data-tabs]").forEach((part) => part.removeAttribute("data-tabs"));
  document.querySelectorAll(".panels > .panel").forEach((panel) => (panel.style.display = "block"));
}"""
_REPORT_VIOLATIONS = """document.addEventListener("securitypolicyviolation", (event) =>
    console.error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI}`))"""


class Visitor:
    def __init__(self, browser, origin, width=DESK, height=740, double_taps=False, **options):
        self.origin = origin
        self._has_scripts = options.get("java_script_enabled", True)
        self.context = browser.new_context(
            base_url=origin, viewport={"width": width, "height": height}, **{"locale": "en-GB"} | options
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(_REPORT_VIOLATIONS)
        if not double_taps:
            self.context.add_init_script(_EVERY_PRESS_IS_MEANT)
        self._complaints, self._tolerated = [], []
        self._open_tab()

    def replace_tab(self):
        """Closes the tab with no `beforeunload`, as a phone does, and opens another."""
        self.page.close()
        self._open_tab()

    def _open_tab(self):
        self.page = self.context.new_page()
        self.keyboard = self.page.keyboard
        self.page.on("console", self._hear)
        self.page.on("pageerror", lambda error: self._complaints.append(f"page error: {error}"))
        self.page.on("request", self._check_host)

    def _hear(self, message):
        if message.type == "error" or "duplicate ids" in message.text:
            self._complaints.append(f"console: {message.text}")

    def _check_host(self, request):
        if not request.url.removeprefix("blob:").startswith((f"{self.origin}/", "data:")):
            self._complaints.append(f"another host: {request.url}")

    def tolerate(self, pattern):
        """For a console error that the test causes on purpose."""
        self._tolerated.append(f"console: .*(?:{pattern})")

    def leave(self):
        self.context.close()
        return [text for text in self._complaints if not any(re.match(known, text) for known in self._tolerated)]

    def __call__(self, selector):
        return self.page.locator(selector)

    def go(self, address=RECRUITS):
        self.page.goto(address)

    @property
    def state(self):
        return dict(parse_qsl(urlsplit(self.page.url).query, keep_blank_values=True))

    @property
    def history_length(self):
        return self.page.evaluate("history.length")

    def pack_address(self):
        """Waits for a pack's own page, as after making one."""
        self.page.wait_for_url(re.compile(r"/packs/[^/]+$"))
        return self.page.url

    def sees_damage(self, damage):
        if self._has_scripts:  # `expect` looks ever less often, which adds up over the suite
            with suppress(PlaywrightTimeout):
                self.page.wait_for_function(_SHOWS_DAMAGE, arg=str(damage))
        expect(self("#damage")).to_have_text(str(damage))

    def sees_in_address(self, text):
        expect(self.page).to_have_url(re.compile(f"[?&]{re.escape(text)}(&|$)"))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def centre_of(self, selector):
        self(selector).scroll_into_view_if_needed()
        box = self(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def picker(self, field):
        return Picker(self, field)

    def open_tab(self, name):
        """Opens one of a calculator's tabs on a phone. A wide screen shows them all."""
        if self("#dock").is_visible():
            self(f"#tab-{name}-label").click()

    def open_panel(self, name):
        self.open_tab("results")
        self(f"#panel-{name}-label").click()

    def open_every_section(self):
        """Shows all of a calculator's tabs and panels too, until the next update."""
        self.page.evaluate(_OPEN_EVERY_SECTION)

    def sees_all_duels(self):
        self.page.wait_for_load_state()
        expect(self("[data-later]")).to_have_count(0, timeout=SEARCH_MS)

    def intercept(self, address, handler, times=None):
        self.page.route(address, handler, times=times)
        # Interception starts a moment after it is asked for, and a request sent before then would go straight through.
        self.page.route(_PROBE, lambda route: route.fulfill(status=204))
        while self.page.evaluate("fetch('/healthz?probe').then((response) => response.status)") != 204:
            pass
        self.page.unroute(_PROBE)

    def intercept_updates(self, handler):
        self.intercept(_is_page, lambda route: handler(route) if _is_update(route.request) else route.fallback())

    def stop_intercepting(self):
        self.page.unroute(_is_page)

    def hold_answer_to(self, action):
        """Does something, and keeps back the answer to it until the returned function is called."""
        held = []

        def hold_the_first(route):
            if held:
                route.fallback()
            else:
                held.append(route)
                self.page.evaluate("window.answerIsHeld = true")

        self.page.evaluate("window.answerIsHeld = false")
        self.intercept_updates(hold_the_first)
        action()
        self.page.wait_for_function("() => window.answerIsHeld")

        def release(leaves=False):
            held[0].fulfill(response=held[0].fetch())
            if not leaves:
                self.page.evaluate("fetch('/healthz').then((response) => response.text())")  # lets the answer land

        return release


class Picker:
    def __init__(self, visitor, field):
        box = visitor(f"#{field}-picker")
        self.search = box.locator("input[role=combobox]")
        self.chosen = box.locator(".item")
        self.list = box.locator(".ts-dropdown")
        self.options = box.locator(".ts-dropdown .option")
        self.names = self.options.locator("b")
        self.headings = box.locator(".optgroup-header:not(:empty)")

    def open(self):
        self.search.click()
        expect(self.list).to_be_visible()
        return self

    def option(self, value):
        return self.list.locator(f".option[data-value='{value}']")

    def choose(self, value):
        self.open()
        expect(self.list.locator("[aria-busy=true]")).to_have_count(0)  # rows that arrive move the others
        self.option(value).click()


def _is_page(url):
    return re.fullmatch(r"/|/roster|/battle|/teams/\w+", urlsplit(url).path) is not None


def _is_update(request):
    return "hx-request" in request.headers
