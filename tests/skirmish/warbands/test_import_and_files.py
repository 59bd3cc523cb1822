import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from core.owners.device import Device
from packs.publish import publish
from packs.repository import PackRepository
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.warbands.store import WarbandSnapshot, shares, store
from skirmish.warbands.text.write import write_warband
from tests.skirmish.warbands.bands import DOG, HAULERS, lineup
from tests.teambuilder.player import Player, Screen, Tab
from tests.teambuilder.test_archive import GOOD, file_of

ROW = {"game": "skirmish", "pack": "frontier", "name": "Marée", "units": HAULERS}


@pytest.fixture
def player(db):
    return Player("c" * 40)


def keep(player, *lineups):
    return store.create_teams(Device(player.token).get_or_create_owner(), lineups)


def kept(player):
    return [each.snapshot for each in store.snapshots(store.teams_of(Device(player.token).owner))]


def load(player, content, page="/warbands/load"):
    return Screen(player.post(page, {"file": SimpleUploadedFile("all.json", content)})).text("loaded")


def test_a_text_file_is_its_owners_alone_and_imports_once(player):
    band = lineup(*HAULERS, name="<b>Marée</b>")
    address = f"/warbands/{keep(player, band)[0].key}.txt"
    text, other = player.get(address).text, Player("d" * 40)
    assert (text, other.get(address).status_code) == (write_warband(band), 404)
    tab = Tab(other, "/warbands/import")
    assert "<b>Marée</b> · The Salt Frontier · 488 / 500 caps" in tab.change(text=text).text("preview")
    assert kept(other) == []
    tab.send(do="save"), tab.send(do="save")
    assert kept(other) == [WarbandSnapshot.of(band)]


def test_mistyped_names_and_labels_are_mended_with_a_button(player):
    tab = Tab(player, "/warbands/import")
    page = tab.change(text="Budget: 9\nBosun\n- Leader: Old Slat\n- Wepon: Boathook")
    assert page.text("save") == "Save only what the preview shows"
    for name in ("Old Salt", "Weapon"):
        tab.change(do=f"fix {[row['fixes'][:1] for row in tab.page['faults']].index([name])} 0")
    assert tab.page.fields["text"] == "Budget: 9\nBosun\n- Leader: Old Salt\n- Weapon: Boathook"
    assert tab.page.text("save") == "Save as a draft"


def test_a_share_link_brings_its_warband_and_any_other_link_says_why_not(player):
    band, tab = lineup(*HAULERS, notes="Mine", budget=9), Tab(player, "/warbands/import")
    for link, reason in (
        ("https://elsewhere.test/w/abc", "never fetched"),
        ("http://testserver/warbands/abc", "warband’s editor"),
        ("http://testserver/w/abc", "No shared warband"),
        (f"Look: <http://testserver/w/{shares.make(band)}>", "more than its budget"),
    ):
        assert reason in tab.change(text=link).text("faults")
    tab.press("save")
    assert kept(player) == [WarbandSnapshot.of(band)]


def test_the_hero_page_lists_a_line_that_starts_with_a_mistyped_label(player):
    assert "trait:" in Tab(player, "/teams/import").change(text="Tisonne\nTriat swift").text("faults")


def test_warbands_come_back_the_same_drafts_too(player):
    keep(player, lineup(*HAULERS, name="水", notes="One\ntwo"), lineup(DOG, budget=0), lineup())
    content, other = player.get("/warbands/download").getvalue(), Player("d" * 40)
    assert "My warbands · 3 added" in load(other, content)
    assert kept(other) == kept(player)
    assert "My warbands · 0 added See the list 3 were already here." in load(other, content)


@pytest.mark.parametrize("page", ["/teams/load", "/warbands/load"])
def test_a_file_of_both_games_loads_whole_from_either_page(player, page):
    older = {key: value for key, value in GOOD.items() if key != "game"}
    told = load(
        player, file_of(older, ROW | {"units": [{"unit": "bosn"}]}, ROW | {"pack": f"frontier@{'0' * 12}"}), page
    )
    assert "My teams · 1 added See the list My warbands · 1 added See the list 1 could not be loaded No. 2 Mar" in told
    assert "units.0.unit No unit is called “bosn”." in told
    assert (player.names, [band.name for band in kept(player)]) == (["Équipe"], ["Marée"])


def test_a_warband_whose_card_a_patch_removed_comes_back_whole(player):
    keep(player, lineup(*HAULERS))
    document = json.loads(
        PackRepository().require(SkirmishCatalogue, "frontier").pack.model_dump_json(exclude_defaults=True)
    )
    publish(document | {"leaders": [card for card in document["leaders"] if card["slug"] != "shanty-caller"]})
    load(other := Player("d" * 40), player.get("/warbands/download").getvalue())
    assert kept(other) == kept(player)
