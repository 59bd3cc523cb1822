"""How a game is kept: each tap counts once, and only its owner's."""

import pytest
from django.utils import timezone

from packs.canonical import pack_as_dict
from packs.models import Access
from packs.publish import publish
from skirmish.models.warbands import TableGame
from skirmish.table import games, taps
from skirmish.warbands.store import store
from teambuilder.common.store import EditOrigin
from teambuilder.models import Team
from tests.skirmish.warbands.bands import CREW, DOG, lineup
from tests.skirmish.warbands.table_page import Seat, sit
from tests.teambuilder.player import Player


@pytest.fixture
def seat(db):
    return sit(Player("a" * 40), DOG, CREW)


def second_device(seat):
    return Seat(Player(seat.player.token), seat.team, model=1)


def edit(seat, *units):
    store.save_edit(seat.team, lineup(*units), EditOrigin(store.stored(seat.team).snapshot.digest))


def events():
    return [event[:-1] for event in TableGame.objects.get().events]


def test_looking_writes_nothing_and_a_refused_tap_is_no_event(seat):
    seat.open(2)
    assert not TableGame.objects.exists()
    assert seat.tap("undo").news == "There is nothing to undo."
    assert seat.tap("heal-1-0-1").news == "There is nothing for this to heal or cure."
    assert events() == []


def test_taps_from_one_page_each_count_and_a_repeat_does_not(seat):
    first, second = (seat.form("damage-0-0-1") | {"tap": code} for code in ("page-1", "page-2"))
    for form in (first, second, first, second):
        answer = seat.player.post(seat.path, form, headers={"HX-Request": "true"})
    assert "3/5" in seat.show(answer).row(1)
    second_device(seat).tap("turn-0")
    seat.send(second)
    assert events() == [["damage", 0, 0, 1], ["damage", 0, 0, 1], ["activate", 0, 0, 0]]


def test_a_repeat_neither_undoes_twice_nor_brings_back_what_was_undone(seat):
    hurt = seat.tap("turn-0").form("damage-0-0-1")
    undo = seat.send(hurt).form("undo")
    seat.send(undo).send(undo).send(hurt)
    assert events() == [["activate", 0, 0, 0]]


@pytest.mark.parametrize("button", ["undo", "confirm-afresh"])
def test_a_stale_page_takes_back_nothing_unseen(seat, button):
    seat.tap("damage-0-0-1")
    second_device(seat).tap("damage-0-0-2")
    assert seat.tap(button).news.startswith("Nothing was taken back")
    assert "2/5" in seat.row(1)
    assert ("4/5" if button == "undo" else "5/5") in seat.tap(button).row(1)


def test_a_game_keeps_its_warband_until_it_starts_afresh(seat):
    seat.tap("damage-0-0-1")
    edit(seat, CREW)
    assert seat.tap("damage-0-0-1").row(1).startswith("Ship’s Dog Health 3/5")
    assert "has been edited" in seat.text("edited", "p")
    other = second_device(seat)
    assert seat.tap("confirm-afresh").row(1).startswith("Rope Hand 1 Health 5/5")
    assert 'id="edited"' not in seat.html
    assert other.tap("damage-0-0-1").news.startswith("It was meant for another game")
    assert events() == []


def test_a_first_tap_does_not_land_on_another_model_after_an_edit(seat):
    edit(seat, CREW, DOG)
    assert seat.tap("damage-0-0-1").news.startswith("It was meant for another game")
    assert seat.tap("damage-0-0-1").news == "Rope Hand 1: takes 1 damage."


def test_a_game_keeps_its_revision(seat):
    seat.tap("damage-0-0-1")
    document = pack_as_dict(store.current_catalogue(seat.team).pack)
    next(unit for unit in document["units"] if unit["slug"] == "ships-dog")["health"] = 9
    publish(document)
    assert "4/5" in seat.open(1).row(1)
    assert "The pack has changed" in seat.text("edited", "p")
    assert "9/9" in seat.tap("confirm-afresh").row(1)


def test_a_full_game_says_so_and_can_be_undone(seat, monkeypatch):
    monkeypatch.setattr(games, "MAX_EVENTS", 2)
    monkeypatch.setattr(taps, "MAX_EVENTS", 2)
    assert seat.tap(*["next-round"] * 3).news == "A game holds 2 events at most. Undo some, or start afresh."
    assert seat.tap("undo").text("round", "p").startswith("Round 2")


def test_junk_is_refused_in_words(seat):
    junk = ["", "\0", "damage", "fly:0:0:0", "damage:99:0:1", "damage:0:0:-1", "damage:0:0:9999", "damage:٠:0:1"]
    junk += ["gain:0:3:0", "hit:0:slow:0", "hit:0:7:0", "aura:0:slow:1", "use:0:0:-1", f"luck:0:0:{'9' * 5000}"]
    for do in junk:
        assert seat.send(seat.fields | {"do": do, "model": do}).news.startswith("This is not something"), do
    assert seat.player.post(seat.path, {"do": "round:0:0:0"}).status_code == 400
    assert seat.player.post(seat.path, seat.form("turn-0") | {"id": "\0"}).status_code == 400
    assert seat.send({"do": "undo:", "tap": "\0", "game": "\0", "model": "999"}).news.startswith("It was meant for")
    assert events() == []


def test_outsiders_and_forged_posts_are_kept_out(seat):
    form, outsider = seat.form("turn-0"), sit(Player("b" * 40), DOG).player
    for visitor in (outsider, Player()):
        assert (visitor.get(seat.path).status_code, visitor.post(seat.path, form).status_code) == (404, 404)
    assert Player(seat.player.token, enforce_csrf_checks=True).post(seat.path, form).status_code == 403
    assert not TableGame.objects.exists()


def test_a_removed_pack_is_gone(seat):
    form = seat.tap("turn-0").form("turn-0")
    Access.objects.filter(pack__slug="frontier").update(removed_at=timezone.now())
    assert (seat.player.get(seat.path).status_code, seat.player.post(seat.path, form).status_code) == (410, 410)


def test_a_game_lasts_as_long_as_its_warband(seat):
    seat.tap("turn-0")
    store.delete_team(seat.team)
    assert "recently deleted" in seat.open(1).text("binned", "p")
    Team.objects.update(deleted_at=timezone.now().replace(year=2000, day=1))
    store.delete_team(sit(seat.player, DOG).team)  # which empties the bin of what is old
    assert not TableGame.objects.exists()
