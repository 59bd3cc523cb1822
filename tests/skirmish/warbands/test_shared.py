"""A shared warband's page, and the print sheet."""

import pytest
from django.utils import timezone

from core.owners.device import Device
from packs.publish import publish
from skirmish.warbands.store import shares, store
from skirmish.warbands.text.write import write_warband
from teambuilder.models import Share
from tests.packs.skirmish_samples import outpost
from tests.skirmish.warbands.bands import HAULERS, lineup
from tests.teambuilder.player import Player

pytestmark = pytest.mark.django_db


def test_the_page_is_for_anybody_and_text_stays_text():
    band = lineup(*HAULERS, name="<b>Tide</b>", notes="<i>Dog first</i>")
    code = shares.make(band)
    page = Player().see(f"/w/{code.upper()}")
    assert page.meta["og:title"] == "<b>Tide</b>"
    assert page.meta["og:url"].endswith(f"/w/{code}")
    assert page.meta["og:description"].startswith("488 of 500 caps · 5 models · The Haulers · Bosun")
    assert (page.text("notes"), page.text("draft")) == ("<i>Dog first</i>", None)
    assert "shared too" in page.text("notes-are-shared")
    assert "Rope Hand ×3" in page.text("card-2")
    assert Player().get(f"/w/{code}.txt").text == page.attributes["copy-text"]["data-copy"] == write_warband(band)


def test_a_draft_shows_its_faults_on_the_page_and_on_paper():
    code = shares.make(lineup(*HAULERS, budget=400))
    for path in (f"/w/{code}", f"/w/{code}/print"):
        assert "88 more than its budget" in Player().see(path).text("draft")


def test_a_copy_is_the_visitors_own():
    visitor, band = Player("c" * 40), lineup(*HAULERS, name="Tide")
    response = visitor.post(f"/w/{shares.make(band)}/copy")
    team = store.teams_of(Device(visitor.token).owner).get()
    assert response.url == f"/warbands/{team.key}"
    assert store.open_team(team) == band


@pytest.mark.parametrize("end", ["", ".txt", "/print"])
def test_an_unknown_or_removed_share(end):
    code = shares.make(lineup(*HAULERS))
    assert Player().get(f"/w/{code[:-1]}{end}").status_code == 404
    Share.objects.update(removed_at=timezone.now())
    assert Player().get(f"/w/{code}{end}").status_code == 410


def test_a_link_keeps_its_revision_and_offers_the_current_one():
    publish(outpost())
    code = shares.make(lineup({"unit": "scout", "items": ["salve"]}, pack="outpost"))
    publish(outpost() | {"items": []})
    page = Player().see(f"/w/{code}")
    assert "has changed since" in page.text("earlier-revision")
    assert "Salve" in page.text("card-0")
    page = Player().see(f"/w/{code}", {"revision": "current"})
    assert "left out: Scout: Salve." in page.text("earlier-revision")
    assert "Salve" not in page.text("card-0")
    assert "Salve" not in Player().see(page.attributes["to-print"]["href"]).text("sheet")


def test_the_sheet_has_boxes_for_every_model_and_is_its_owners_alone():
    owner = Player("a" * 40)
    team = store.create_team(Device(owner.token).get_or_create_owner(), lineup(*HAULERS), once="")
    page = owner.see(f"/warbands/{team.key}/print")
    chief, dog, _crew = ({label: (sum(boxes), len(boxes)) for label, boxes in c["tracks"]} for c in page["cards"])
    assert chief == {"Wounds": (7, 7), "Suit": (4, 4), "Luck": (3, 3), "Boarding Axe, critical": (3, 3)}
    assert dog == {"Wounds": (5, 6), "Luck": (0, 3), "Jaws, critical": (0, 2)}
    assert page.text("card-2").count("Wounds") == 3
    assert Player("b" * 40).get(f"/warbands/{team.key}/print").status_code == 404
