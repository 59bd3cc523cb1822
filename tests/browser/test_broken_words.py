"""On a phone, in French, no ordinary word is split between two lines."""

import re

from tests.browser.builder import edit_team, share
from tests.browser.test_skirmish import CROWDED
from tests.browser.visitor import CUSTOM, PHONE, RECRUITS

# Addresses, codes, numbers and words longer than any French one in use here may have to break.
BROKEN_WORDS = r"""() => {
    const [broken, range] = [new Set(), document.createRange()];
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode;
        if (text.parentElement.closest(".visually-hidden, code, textarea") || text.data.includes("://")) continue;
        if (text.parentElement.getBoundingClientRect().width <= 1) continue; // for screen readers only
        for (const { 0: word, index } of text.data.matchAll(/\p{L}{2,}/gu)) {
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const lines = new Set([...range.getClientRects()].filter((box) => box.width).map((box) => box.top));
            const place = `${text.parentElement.localName} in #${text.parentElement.closest("[id]")?.id}`;
            if (lines.size > 1 && word.length <= 20) broken.add(`${word}: ${place}`);
        }
    }
    return [...broken];
}"""

PUBLIC_PAGES = [
    "/",
    f"{RECRUITS.replace('strike', 'flurry')}&terrain=toxic-gas&d.hazards.minefield=1&d.item=tonic",
    CUSTOM,
    "/roster",
    "/roster?all=attackers",
    "/reveal",
    "/skirmish",
    CROWDED,
    "/packs",
    *(f"/packs/starter{page}" for page in ("", "/heroes", "/skills", "/items", "/types", "/heroes/vigie", "/rules")),
    *(f"/packs/frontier{page}" for page in ("", "/units", "/weapons", "/units/bosun", "/weapons/tar-pump")),
]


def hero_pages(visitor):
    for pane in ("team", "set", "analysis"):
        visitor(f"#pane-{pane}").check()
        yield f"team editor: {pane}"
        visitor.keyboard.press("Escape")  # the share menu was opened with every other section
    heroes = visitor.context.request.get("/api/v1/packs/starter/heroes").json()["items"][:6]
    link = share(visitor, [{"hero": hero["slug"], "skills": hero["skills"][:4]} for hero in heroes])
    code = link.rpartition("/")[2]
    yield from visit_each(visitor, ["/teams", link, f"/versus?ours={code}&theirs={code}"])
    visitor.go(visitor("#to-simulation").get_attribute("href") + "&battles=10")
    visitor("#sample-0").wait_for()
    yield "simulation"
    yield from visit_each(visitor, [visitor("#sample-0").get_attribute("href") + "&turn=3"])
    yield from visit_each(visitor, [visitor("#play-on").get_attribute("href")])


def warband_pages(visitor):
    units = [{"unit": "bosun", "heroic": True, "weapons": ["boarding-axe"]}, {"unit": "ships-dog"}]
    answer = visitor.context.request.post("/api/v1/skirmish/warbands/shares", data={"units": units})
    assert answer.status == 201, answer.text()
    link = answer.json()["url"]
    code = link.rpartition("/")[2]
    yield from visit_each(visitor, [f"/skirmish/versus?a={code}&b={code}", link])
    visitor("#copy-and-edit").click()
    visitor.page.wait_for_url(re.compile(r"/warbands/\w+"))
    others = [visitor(f"#to-{page}").get_attribute("href") for page in ("print", "table")]
    yield "warband editor"
    yield from visit_each(visitor, ["/warbands", *others])
    visitor("#turn-0").click()
    visitor(".panel").wait_for()
    yield "a model at the table"


def visit_each(visitor, addresses):
    for address in addresses:
        assert visitor.page.goto(address).status == 200, address
        yield address


def test_no_word_is_broken(visit):
    visitor, broken = edit_team(visit, width=PHONE, locale="fr-FR"), {}
    for pages in (hero_pages(visitor), warband_pages(visitor), visit_each(visitor, PUBLIC_PAGES)):
        for name in pages:
            visitor.page.wait_for_load_state()
            visitor.open_every_section()
            broken[name[:60]] = visitor.page.evaluate(BROKEN_WORDS)
            assert visitor.page.evaluate("document.documentElement.scrollWidth") == PHONE, name
    assert [f"{name}: {word}" for name, words in broken.items() for word in words] == []
