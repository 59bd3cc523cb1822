"""History, differences and going back."""

import pytest

from tests.page.conftest import RECRUITS
from tests.teams.player import entry, faster_recruit, no_braise, no_jab_for_recruit, patch


def rounding_once(pack):
    pack["rounding"] = "once"


def weak_to_fire(pack):
    entry(pack, "types", "plain")["takes"]["fire"] = 2


def better_rations(pack):
    entry(pack, "items", "rations")["effects"][0]["percent"] = 9


def slow_jab(pack):
    del entry(pack, "skills", "jab")["priority"]


@pytest.mark.parametrize(
    ("change", "texts"),
    [
        (faster_recruit, ["Changed Hero Recruit Spe100 → 150"]),
        (no_jab_for_recruit, ["Skills− Jab"]),
        (no_braise, ["Gone · 1 Gone Hero Braise"]),
        (rounding_once, ["After each multiplier → Once, at the end"]),
        (weak_to_fire, ["Changed Type Plain Takes from Fire×1 → ×2"]),
        (better_rations, ["6%", "→", "9%"]),
        (slow_jab, ["Priority1 → 0"]),
    ],
)
def test_a_difference_in_words(ground, change, texts):
    first = ground.revision
    patch(change)
    shown = ground.see("/changes", {"from": first}).text("difference")
    assert [text for text in texts if text not in shown] == [], shown


def test_going_back_adds_to_the_history_and_keeps_every_link(author, ground, calc):
    first = ground.revision
    ground.save("skills/strike/edit", {"power": "50"})
    second = ground.revision
    page = ground.see("/changes", {"to": first})
    assert "Power50 → 100" in page.text("difference")
    for _ in range(2):
        history = ground.post("go-back", page.fields | {"revision": first}).context["rows"]
    assert [(row["revision"], row["previous"]) for row in history] == [(first, second), (second, first), (first, None)]
    assert [(row["origin"], row["first"][0]["name"]) for row in history[:2]] == [
        ("went back to an earlier revision", "Strike"),
        ("edited", "Strike"),
    ]
    assert calc()["damage"]["max"] == 42
    assert author.see("/", RECRUITS | {"pack": f"{ground.slug}@{second}"}).text("damage") == "21"


def test_an_earlier_revision_keeps_its_figures_and_its_links(author, ground):
    pinned = f"{ground.path}@{ground.revision}"
    patch(faster_recruit)
    page = author.see(f"{pinned}/heroes", {"q": "recruit"})
    assert (page["rows"][0]["figures"][5], page["rows"][0]["address"]) == (("Spe", "100"), f"{pinned}/heroes/recrue")
    assert page.text("earlier-revision")


def test_a_revision_of_another_pack_is_not_found(ground, empty):
    assert ground.author.get(f"{ground.path}/changes", {"from": empty.revision}).status_code == 404
    assert ground.post("go-back", {"revision": empty.revision}).status_code == 404


def test_the_last_row_of_a_page_compares_with_the_next_page(ground, monkeypatch):
    monkeypatch.setattr("encyclopedia.history.PER_PAGE", 1)
    first, second, third = ground.revision, patch(slow_jab).revision, patch(no_braise).revision
    rows = [row for page in (1, 2, 3) for row in ground.see("/history", {"page": page})["rows"]]
    assert [(row["revision"], row["previous"]) for row in rows] == [(third, second), (second, first), (first, None)]
