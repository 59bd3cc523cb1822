"""A battle fits one screen, in French, with the wordiest skills of the bundled pack."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_battle import battle_address
from tests.browser.visitor import DESK, PHONE

WORDIEST = ["quickset-hedge", "shutters-down", "warning-shot", "gin-trap"]
_BUSY = {"hazards": {"mines": 2}, "buffs": {"earthen-bank": 3}, "shield": 40, "stages": {"attack": 2, "speed": -1}}
_CUT_TEXTS = """[...document.querySelectorAll("button.move, button.move > *")]
    .filter((part) => part.scrollHeight > part.clientHeight + 2 || part.scrollWidth > part.clientWidth + 1)
    .map((part) => part.textContent)"""


@pytest.mark.parametrize(("width", "height"), [(PHONE, 740), (DESK, 800)])
def test_the_stage_the_skills_and_the_bench_need_no_scrolling(visit, width, height):
    visitor = visit("/healthz", width=width, locale="fr-FR")
    visitor.page.set_viewport_size({"width": width, "height": height})
    ours, theirs = (
        visitor.context.request.get(f"/api/v1/shares/sample_{name}").json()["team"]["members"]
        for name in ("walls", "speed")
    )
    wordy = [ours[0] | {"item": None, "skills": WORDIEST}, *ours[1:]]
    busy = ["spring-tide", {"sides": [_BUSY, _BUSY]}]
    for address in (battle_address(ours, theirs, choices="00", state=busy), battle_address(wordy, theirs)):
        visitor.go(address)
        assert visitor.page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, width]
        for part in ("#stage", "#latest", "#moves-0", "#bench-0"):
            expect(visitor(part)).to_be_in_viewport(ratio=1)
        assert visitor.page.evaluate(_CUT_TEXTS) == []
    expect(visitor("#moves-0 :is(.move-text, .move-gist):visible")).to_have_count(4)
    visitor("#read-0-0").click()
    expect(visitor("#skill-0-0 p")).to_have_text(visitor("#choice-0-0 .move-text").text_content())
    expect(visitor("#skill-0-0 p")).to_be_in_viewport(ratio=1)
    expect(visitor("#turn")).to_have_text("Tour 1")
