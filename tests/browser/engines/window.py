"""One way to drive Firefox and WebKit, whose clients have nearly the same methods."""

import json
import time

from tests.browser.visitor import PATIENCE_MS

_IS_SETTLED = "document.readyState === 'complete' && !document.body.matches('.pending')"


class Window:
    def __init__(self, driver, navigate, origin):
        self.driver, self._navigate, self.origin = driver, navigate, origin

    def go(self, address):
        self._navigate(self.origin + address)

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def waits_for(self, expression, expected=True):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while (found := self.evaluate(expression)) != expected and time.monotonic() < deadline:
            time.sleep(0.05)
        assert found == expected, expression

    def sees(self, selector, text):
        self.waits_for(f"{_element(selector)}?.textContent.trim()", text)

    def holds(self, selector, value):
        self.waits_for(f"{_element(selector)}?.value", value)

    def settles(self):
        self.waits_for(_IS_SETTLED)

    def click(self, selector):
        self.waits_for(f"document.readyState === 'complete' && {_element(selector)} !== null")
        self.evaluate(f"{_element(selector)}.scrollIntoView({{ block: 'center' }})")
        self.driver.find_element("css selector", selector).click()

    def type(self, selector, text):
        """Clicks the field first, as a visitor would."""
        self.click(selector)
        self.driver.find_element("css selector", selector).send_keys(text)

    def choose(self, picker, value):
        self.click(f"#{picker}-picker .ts-control")
        self.waits_for(f"{_element(f'#{picker}-picker .option small')} !== null")  # the pack's choices have come
        self.waits_for(f"{_element(f'#{picker}-picker [aria-busy=true]')} === null")
        self.click(f"#{picker}-picker .option[data-value='{value}']")
        self.settles()


def _element(selector):
    return f"document.querySelector({json.dumps(selector)})"
