"""At the table with no network, or a poor one."""

import pytest
from playwright.sync_api import expect

from tests.browser.relay import Relay
from tests.browser.test_warband_journey import is_sound, tap
from tests.browser.visitor import PHONE

WARBAND = """Bosun
- Power armor: Brass Lobster
- Weapon: Boarding Axe

Dowser
- Item: Kelp Poultice

3x Rope Hand
- Weapon: Gull Gun
"""
# Two rounds. Models count from 1 in `open-`, and from 0 in the other keys.
BEFORE_THE_RELOAD = [
    *("open-3", "condition-2-on_fire", "condition-2-slow", "condition-2-slow", "open-1", "condition-0-poisoned"),
    *("turn-2", "hit-2-0-0", "turn-0", "damage-0-0-3", "undo", "damage-0-0-2", "open-4", "damage-3-0-2"),
    *("radiation-3-0-1", "turn-1", "use-1-0-3", "next-round"),
]
AFTER_THE_RELOAD = ["turn-2", "turn-0", "turn-0", "turn-4", "undo", "next-round"]


@pytest.fixture
def relay(site):
    yield (relay := Relay(site.url))
    relay.close()


@pytest.fixture
def sit(visit, relay):
    def at_a_new_table(**options):
        player = visit("/warbands/import", origin=relay.url, width=PHONE, **options)
        player.tolerate("net::ERR_")
        player("#text").fill(WARBAND)
        player("[name=do][value=save]").click()
        player("#to-table").click()
        player.page.wait_for_url("**/table*")
        if options.get("service_workers") != "block":
            player.page.evaluate("navigator.serviceWorker.ready.then(() => null)")
        while not player.page.evaluate(
            "async () => Boolean(await caches.match(location.pathname, {ignoreVary: true}))"
        ):
            player.page.wait_for_timeout(20)
        return player

    return at_a_new_table


def reconnect(player, relay):
    relay.passes_requests = relay.passes_answers = True
    player.page.evaluate("dispatchEvent(new Event('online'))")
    expect(player("#connection")).to_be_hidden()


def state(player):
    return [*player(".model-row").all_text_contents(), player("#round").inner_text()]


def test_two_rounds_offline_end_as_the_same_taps_do_online(sit, relay):
    online = sit()
    tap(online, *BEFORE_THE_RELOAD[:7], "flip-2-1", *BEFORE_THE_RELOAD[7:], *AFTER_THE_RELOAD)

    player = sit()
    relay.passes_requests = False
    tap(player, *BEFORE_THE_RELOAD)
    player.page.reload()
    expect(player("#connection")).to_contain_text("No network. Taps kept here, and not yet in the figures: 15")
    expect(player("#round")).to_contain_text("Round 2")
    expect(player("#undo")).to_contain_text("Next round")
    tap(player, *AFTER_THE_RELOAD[:-1])
    expect(player("#undo")).to_contain_text("Bosun: end of activation")
    is_sound(player)
    tap(player, AFTER_THE_RELOAD[-1])

    reconnect(player, relay)
    expect(player("#health-3")).to_have_text("3/5")  # it has burned twice, as far as the server knows
    tap(player, "flip-2-1")
    assert state(player) == state(online)
    # Poison twice past the suit, one burn, and 2 wounds of which one was turned and the other healed.
    assert player(".gauge b").all_inner_texts() == ["4/6", "5/5", "4/5", "4/5", "5/5"]
    expect(player("#suit-1")).to_have_text("Suit 2/4")
    expect(player("#refused")).to_be_hidden()


@pytest.mark.parametrize("has_worker", [True, False])
def test_a_model_first_opened_offline_has_its_icons(sit, relay, has_worker):
    player = sit(service_workers="allow" if has_worker else "block")
    expect(player("body > svg use").first).to_be_attached()
    player.page.wait_for_function(
        "() => [...document.querySelectorAll('body > svg use')].every((use) => use.getBBox().width)"
    )
    relay.passes_requests = False
    if has_worker:
        player.page.reload()
    tap(player, "open-1")
    player.page.wait_for_function("() => document.querySelector('#weapon-0-0-name use').getBBox().width")


def test_taps_whose_answers_are_lost_count_once(sit, relay):
    player = sit()
    relay.passes_answers = False
    tap(player, "open-2", "damage-1-0-1", "damage-1-0-2", "undo", "damage-1-0-1")
    player.page.reload()
    expect(player("#waiting li")).to_have_count(4)
    assert relay.lost_answers >= 4
    reconnect(player, relay)
    expect(player("#health-2")).to_have_text("3/5")


def test_a_refused_tap_stays_with_its_reason_until_it_is_dismissed(sit, relay):
    player = sit()
    relay.passes_requests = False
    tap(player, "open-2", "damage-1-0-4", "damage-1-0-4", "turn-1", "turn-2")
    reconnect(player, relay)
    tap(player, "damage-2-0-1")
    player.page.reload()
    expect(player("#refused")).to_contain_text("Dowser: activation. This model has been removed.")
    is_sound(player)
    player("#refused button").click()
    expect(player("#refused")).to_be_hidden()


def test_a_second_game_can_be_started_offline(sit, relay):
    player = sit()
    tap(player, "open-2", "condition-1-slow", "damage-1-0-3", "next-round")
    relay.passes_requests = False
    tap(player, "restart-summary", "confirm-afresh", "open-2", "condition-1-slow", "damage-1-0-1")
    reconnect(player, relay)
    expect(player("#row-2")).to_contain_text("4/5 Slow")
    expect(player("#round")).to_contain_text("Round 1")


def test_a_restart_whose_answer_is_lost_is_not_counted_again(sit, relay):
    player = sit()
    tap(player, "next-round")
    relay.passes_answers = False
    tap(player, "restart-summary", "confirm-afresh")
    player.page.route("**/table", lambda route: route.abort())  # taps go to the address with no query
    relay.passes_answers = True
    player.page.reload()
    tap(player, "open-2", "damage-1-0-1")
    player.page.unroute("**/table")
    reconnect(player, relay)
    expect(player("#health-2")).to_have_text("4/5")


def test_undoing_a_saved_round_offline_brings_back_its_turns(sit, relay):
    player = sit()
    tap(player, "turn-0", "turn-1", "next-round")
    relay.passes_requests = False
    tap(player, "undo")
    expect(player(".model-row > button")).to_have_text(["✓ Activated", "Finish", "Activate", "Activate", "Activate"])


def test_undoing_a_saved_activation_offline_gives_the_turn_back(sit, relay):
    player = sit()
    tap(player, "turn-0", "turn-1")
    relay.passes_requests = False
    tap(player, "undo")
    expect(player(".model-row > button")).to_have_text(["Finish", "Activate", "Activate", "Activate", "Activate"])


def test_many_refusals_leave_a_flips_question_in_sight(sit, relay):
    player = sit()
    relay.passes_requests = False
    tap(player, "open-2", "damage-1-0-4", "damage-1-0-4", *["turn-1"] * 7, "open-3", "condition-2-on_fire", "turn-2")
    reconnect(player, relay)
    expect(player("#refused .notice")).to_have_count(7)
    expect(player("#flip-2-1")).to_be_in_viewport(ratio=1)


def test_the_error_of_an_opponents_link_stays(sit):
    player = sit()
    player("#link").fill("hello")
    with player.page.expect_response(lambda answer: "hx-request" in answer.request.headers):
        player("#face").click()
    tap(player, "open-1")
    player.page.wait_for_load_state("networkidle")
    expect(player("#opponent")).to_contain_text("not a link to a warband")


def test_next_round_twice_starts_one_round_and_a_key_stays_under_the_thumb(sit):
    player = sit()
    player("#next-round").evaluate("key => { key.click(); key.click(); }")
    for who in (0, 2, 1, 4):
        key = player(f"#turn-{who}")
        key.evaluate("key => key.scrollIntoView({block: 'center'})")
        before = key.bounding_box()["y"]
        tap(player, f"turn-{who}")
        assert key.bounding_box()["y"] == pytest.approx(before, abs=2)
    expect(player("#round")).to_contain_text("Round 2")


def test_deleting_ones_data_erases_the_copy_on_the_device(sit):
    player = sit()
    player.go("/delete-my-data")
    player("[name=sure]").check()
    player("main form button[type=submit]").click()
    expect(player("#messages")).to_contain_text("Your data is deleted.")
    assert player.page.evaluate("caches.keys()") == []
