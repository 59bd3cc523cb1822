"""Taps that waited on a device and come together: each counts once, in order, and none holds up the next."""

import pytest

from skirmish.models.warbands import TableGame
from tests.skirmish.warbands.bands import CREW, DOG
from tests.skirmish.warbands.table_page import sit
from tests.teambuilder.player import Player


@pytest.fixture
def seat(db):
    return sit(Player("a" * 40), DOG, CREW)  # 5 health each


def event_kinds():
    return [event[0] for event in TableGame.objects.get().events]


def test_a_flip_that_is_due_holds_up_no_later_tap(seat):
    waiting = {"a": "gain:0:on_fire:0", "b": "gain:1:poisoned:0", "c": "activate:0:0:0", "d": "activate:1:0:0"}
    assert seat.send_waiting(**waiting, e="round:0:0:2") == {}
    assert ("4/5" in seat.row(1), "4/5" in seat.row(2)) == (True, True)
    assert "Ship’s Dog is on fire: the flip of round 1?" in seat.news
    assert "On fire" not in seat.tap("flip-0-1").row(1)


def burn_twice(seat, **first):
    seat.send_waiting(**first, a="gain:0:on_fire:0", b="activate:0:0:0", c="round:0:0:2", d="activate:0:0:0")
    return seat


def test_a_late_flip_takes_effect_when_it_was_due(seat):
    # It went out in round 1, so the burn of round 2 never happened.
    assert "3/5" in burn_twice(seat).row(1)
    assert seat.tap("flip-0-1").row(1) == "Ship’s Dog Health 4/5 Finish"
    assert "the flip of" not in seat.news
    assert "3/5" in seat.tap("undo").row(1)


def test_a_late_flip_that_fails_leads_to_the_next(seat):
    assert "the flip of round 2?" in burn_twice(seat).tap("flip-0-0").news
    assert seat.tap("flip-0-1").row(1) == "Ship’s Dog Health 3/5 Finish"


def test_a_late_flip_saves_a_model_that_the_second_burn_removed(seat):
    assert burn_twice(seat, hurt="damage:0:0:3").row(1).endswith("Removed")
    assert seat.tap("flip-0-1").row(1) == "Ship’s Dog Health 1/5 Finish"


def test_taps_on_a_model_that_a_late_flip_saves_count_after_all(seat):
    assert burn_twice(seat, hurt="damage:0:0:3").send_waiting(e="finish:0:0:0", f="gain:0:slow:0") == {}
    assert seat.tap("flip-0-1").row(1) == "Ship’s Dog Health 1/5 Slow ✓ Activated"


def test_a_refused_tap_has_its_reason_and_is_refused_again_if_it_is_sent_again(seat):
    waiting = {"a": "heal:0:0:1", "b": "damage:0:0:2"}
    for _attempt in range(2):  # by the second, there is a wound to heal
        assert seat.send_waiting(**waiting) == {"a": "There is nothing for this to heal or cure."}
    assert event_kinds() == ["damage"]


def test_a_round_is_started_once_and_never_skipped(seat):
    assert seat.send_waiting(a="round:0:0:2", b="round:0:0:2", c="round:0:0:4") == {
        "c": "The game is in another round by now."
    }
    assert event_kinds() == ["round"]


def test_an_undo_takes_back_the_tap_that_it_names_and_no_other(seat):
    seat.send_waiting(a="damage:0:0:1", b="heal:1:0:1", c="undo:b", d="gain:0:slow:0", e="undo:d")
    assert event_kinds() == ["damage"]
    seat.send_waiting(f="undo:a", g="damage:0:0:2")
    assert "3/5" in seat.row(1)


def test_too_many_taps_at_once_are_refused_whole(seat):
    form = {"id": [f"t{n}" for n in range(51)], "do": ["damage:0:0:1"] * 51, "game": [seat.fields["game"]] * 51}
    assert seat.player.post(seat.path, form).status_code == 400
    assert not TableGame.objects.exists()


def test_the_page_holds_every_models_keys(seat):
    page = seat.response.content.decode()
    assert all(f'value="damage:{who}:0:1"' in page for who in range(4))
