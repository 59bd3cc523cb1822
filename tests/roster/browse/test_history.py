"""History, differences and going back."""

import re
from unittest.mock import Mock

import pytest

from rules.catalogue import catalogue_at
from tests.calculator.page.conftest import RECRUITS
from tests.roster.edit.author import HERO_STATS
from tests.teambuilder.player import entry, faster_recruit, no_braise, no_jab_for_recruit, patch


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
    monkeypatch.setattr("roster.browse.history.PER_PAGE", 1)
    first, second, third = ground.revision, patch(slow_jab).revision, patch(no_braise).revision
    rows = [row for page in (1, 2, 3) for row in ground.see("/history", {"page": page})["rows"]]
    assert [(row["revision"], row["previous"]) for row in rows] == [(third, second), (second, first), (first, None)]


def test_a_row_gives_the_figures_of_its_own_patch(ground):
    for power in ("90", "80"):
        ground.save("skills/strike/edit", {"power": power})
    shown = ground.see("/history").text("history")
    assert re.findall(r"Strike Power(\d+ → \d+)", shown) == ["90 → 80", "100 → 90"]


def test_a_row_gives_three_figures_of_an_entry(ground):
    ground.save("heroes/recrue/edit", dict.fromkeys(HERO_STATS, "7"))
    assert "Recruit HP200 → 7Atk100 → 7Def100 → 7 … See" in ground.see("/history").text("history")


@pytest.mark.parametrize(("room", "figures", "loads"), [(1.5, [], 0), (3.5, ["80 → 70", "90 → 80"], 3)])
def test_a_history_loads_only_the_revisions_that_it_has_room_for(ground, monkeypatch, room, figures, loads):
    for power in ("95", "90", "80", "70"):
        ground.save("skills/strike/edit", {"power": power})
    load = Mock(wraps=catalogue_at)
    monkeypatch.setattr("roster.browse.history.load_catalogue", load)
    monkeypatch.setattr("roster.browse.history.MAX_LOADED", room * ground.catalogue.size)
    shown = ground.see("/history").text("history")
    assert (re.findall(r"\d+ → \d+", shown), shown.count("Changed Skill Strike")) == (figures, 4)
    assert len({call.args for call in load.call_args_list}) == loads


@pytest.mark.parametrize(
    ("language", "own", "other"), [("en", "No passive", "Aucune aptitude"), ("fr", "Aucune aptitude", "No passive")]
)
def test_no_passive_is_said_in_the_readers_language(ground, language, own, other):
    first = ground.revision
    ground.save("new/heroes", {"name": "Zed", "type": "fire", **HERO_STATS})
    shown = ground.see("/changes", {"from": first, "lang": language}).text("difference")
    assert (own in shown, other in shown) == (True, False)
