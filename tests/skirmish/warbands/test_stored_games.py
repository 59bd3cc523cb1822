"""A game that one release stores, the next must play to the same end. And no lock is held while it is played."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection

from core.owners.device import Device
from packs.repository import PackRepository, revision_id
from skirmish.engine.table_state import TABLE_EVENT_KINDS
from skirmish.models.warbands import TableGame
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.table import games
from skirmish.warbands.store import WarbandSnapshot, store
from teambuilder.models import Team
from tests.skirmish.warbands.bands import CHIEF, CREW, DOG
from tests.skirmish.warbands.every_event import EVENTS, TEXT
from tests.skirmish.warbands.table_page import Seat, sit
from tests.teambuilder.player import Player


@pytest.fixture
def player(db):
    return Player("a" * 40)


def stored(player, events, text=TEXT):
    """As format 1 stored it, then migrated."""
    catalogue = PackRepository().require(SkirmishCatalogue, "frontier")
    team = store.create_team(
        Device(player.token).get_or_create_owner(), WarbandSnapshot.from_text(text).on(catalogue), once=""
    )
    TableGame.objects.create(warband_id=team.pk, revision_id=revision_id(catalogue), text=text, events=events)
    old_apps = SimpleNamespace(get_model=lambda app, name: TableGame)
    import_module("teambuilder.migrations.0007_table_taps").mark_format_1(old_apps, None)
    return Seat(player, team)


def test_the_text_of_a_warband_is_fixed(player):
    assert store.stored(stored(player, []).team).snapshot.text == TEXT


def test_a_stored_game_with_every_event_ends_as_it_always_has(player):
    seat = stored(player, EVENTS)
    table = games.open_game(seat.team).table
    assert (table.skipped_events, table.round, table.active) == (0, 2, 0)
    assert 'id="passed-over"' not in seat.html
    assert [(f.wounds, f.suit_damage, f.conditions, f.near, f.used_items, f.is_removed) for f in table.miniatures] == [
        (1, 3, set(), set(), set(), False),
        (2, 0, set(), set(), set(), False),
        (1, 0, {"poisoned"}, {0}, set(), False),
        (1, 0, set(), set(), {0}, False),
        (0, 0, set(), set(), set(), False),
        (0, 0, set(), set(), set(), False),
        (5, 0, set(), set(), set(), True),
    ]
    chief, gunner, *_, buoy = table.miniatures[:5]
    assert (chief.luck, chief.weapons[0].meter, buoy.reactions) == (2, 1, 0)
    assert [(each.meter, each.tokens, each.is_empty, each.mine) for each in gunner.weapons] == [
        (0, 0, True, "carried"),
        (0, 1, False, "carried"),
        (0, 0, False, "spent"),
    ]
    assert [each.weapon.slug for each in table.warband.squads[4].weapons] == ["gull-gun", "rivet-repeater"]


def test_a_stored_game_of_today_with_every_event_ends_as_it_always_has(player):
    events = [*EVENTS, ["radiation", 1, 0, 3], ["heal_radiation", 1, 0, 1], ["round", 0, 0, 3], ["activate", 2, 0, 0]]
    team = stored(player, events).team
    TableGame.objects.update(events_in_format_1=0)
    table = games.open_game(team).table
    assert ({event[0] for event in events}, table.skipped_events, table.round) == (set(TABLE_EVENT_KINDS), 0, 3)
    # The gunner's 2 wounds are turned and 1 is added, then 1 is turned back. The dog's second is from poison.
    assert [(f.wounds, f.radiation) for f in table.miniatures] == [
        (1, 0),
        (1, 2),
        (2, 0),
        (1, 0),
        (0, 0),
        (0, 0),
        (5, 0),
    ]


def test_a_game_of_format_1_opens_as_it_was_and_goes_on_under_todays_rules(player):
    # Fire and poison both fell on the suit, though its strong armor now blocks the one and the other goes past it.
    burns = [["gain", 0, "on_fire", 0], ["gain", 0, "poisoned", 0], ["activate", 0, 0, 0], ["flip", 0, 0, 0]]
    seat = stored(player, burns)
    assert "Health 7/7 Suit 2/4" in seat.row(1)
    assert "Health 6/7 Suit 2/4" in seat.tap("next-round", "turn-0").row(1)
    assert "Health 7/7 Suit 4/4" in seat.tap(*["undo"] * 4).row(1)
    assert "Health 6/7 Suit 4/4" in seat.tap("turn-0").row(1)


def test_a_dog_that_fell_with_its_handler_in_format_1_stays_removed(player):
    seat = stored(player, [["aura", 2, 0, 1], ["damage", 2, 0, 5], ["damage", 0, 0, 30]])
    assert seat.row(3).startswith("Ship’s Dog Health 0/5")


def test_events_that_the_rules_now_refuse_are_counted_and_marked(player):
    refused = ["damage", 2, 0, 31]
    seat = stored(player, [refused, *[["round", 0, 0, 0]] * 10, ["damage", 2, 0, 1], refused])
    assert "2 of this game’s events no longer count" in seat.text("passed-over", "p")
    assert "Not counted: Ship’s Dog: takes 31 damage R11 Ship’s Dog: takes 1 damage" in seat.text("log", "section")
    assert "4/5" in seat.row(3)
    assert "1 of this game’s events no longer counts" in seat.tap("undo").text("passed-over", "p")


def during_the_next_replay(monkeypatch, act):
    def table(*arguments):
        monkeypatch.undo()
        act()
        return games.Table(*arguments)

    monkeypatch.setattr(games, "Table", table)


def test_a_game_is_played_again_outside_any_transaction(player, monkeypatch):
    seat, depths = sit(player, DOG).tap("turn-0"), []
    during_the_next_replay(monkeypatch, lambda: depths.append(len(connection.atomic_blocks)))
    seat.tap("damage-0-0-1")
    assert depths == [len(connection.atomic_blocks)]  # the test's own


@pytest.mark.parametrize("before", [[], ["turn-0"]])
@pytest.mark.parametrize(
    ("other", "damage"),
    [("damage-0-0-2", [2, 1]), ("damage-0-0-1", [1])],
    ids=["another tap", "the same tap"],
)
def test_a_tap_that_lands_during_a_replay_is_kept(player, monkeypatch, before, other, damage):
    seat = sit(player, DOG).tap(*before)
    form = seat.form(other)
    during_the_next_replay(monkeypatch, lambda: Player(player.token).post(seat.path, form))
    assert seat.tap("damage-0-0-1").news.endswith("takes 1 damage.")
    assert [by for do, *_, by, _tap in TableGame.objects.get().events if do == "damage"] == damage


def test_a_warband_that_is_erased_during_a_replay_gets_no_game(player, monkeypatch):
    seat = sit(player, DOG)
    during_the_next_replay(monkeypatch, Team.objects.all().delete)
    assert player.post(seat.path, seat.form("turn-0")).status_code == 404
    assert not TableGame.objects.exists()


def test_only_a_dog_is_told_when_to_set_its_handlers_switch(player):
    seat = sit(player, CHIEF, DOG, CREW, model=2)
    assert "as the dog’s activation starts" in seat.text("auras-2", "fieldset")
    assert "handler’s switch" not in seat.open(3).html
