"""“Set up a position”. A Recruit has 200 HP."""

from random import Random

import pytest

from battles.position import PositionForm, fields_of
from battles.record import BattleRecord
from core.odds import Budget
from rules.engine.battle.series import Score, Series
from rules.engine.bound import once_bits
from rules.engine.terms import SIDES
from teambuilder.battle_token import BattleStart
from teambuilder.samples import sample_teams
from tests.battles.table import FAST, SLOW, SPARE, hp, record
from tests.teambuilder.player import PACK, Player, Screen

pytestmark = pytest.mark.django_db
TEAMS = {"ours": [SLOW | {"item": "rations"}, SPARE], "theirs": [FAST, SLOW]}


def send(changes, battle=None):
    path = (battle or record(**TEAMS)).address("position")
    return Player().post(path, Player().see(path).fields | changes, follow=True)


def test_it_opens_as_a_battle_with_its_hint_and_can_be_edited_again():
    typed = {"s0.active": "1", "s0.m1.hp": "45,5 %", "s0.m0.item": "gone", "s0.m0.uses1": "2", "s0.speed": "-2"}
    typed |= {"s1.m0.hp": "17", "s1.m0.status": "burn", "s1.m1.down": "1", "terrain": "bloom", "terrain_turns": "2"}
    page = Screen(send(typed | {"s0.hazards0": "mines", "s0.hazards0.count": "2", "s1.shield": "9"}))
    assert (hp(page), page.text("latest"), "data-later" in page.attributes["arena"]) == (
        [91, 17],
        "No turn has been played yet.",
        True,
    )
    shown = [page.text(each) for each in ("marks-0", "hazards-0", "weather")]
    assert shown == ["Volt Spe −2", "Mines ×2", "Bloom 2 turns left"]
    again = Player().see(page.attributes["to-position"]["href"])
    kept = ("s0.m0.hp", "s0.m1.item", "s0.m1.uses1", "s1.m0.status", "s1.m1.down", "s1.shield", "s0.hazards0.count")
    assert [again.fields[name] for name in kept] == ["91", "gone", "2", "burn", "1", "9", "2"]
    assert "open" in again.attributes["s0-m1-hp-more"]


@pytest.mark.parametrize(
    ("typed", "field", "error"),
    [
        ({"s0.m0.hp": "201"}, "s0.m0.hp", "from 0 to 200 HP"),
        ({"s0.m0.hp": "100.1%"}, "s0.m0.hp", "from 0 to 200 HP"),
        ({"s0.m0.hp": "<half>"}, "s0.m0.hp", "Slow: Enter HP as a whole number"),
        ({"s0.m0.hp": "5/0"}, "s0.m0.hp", "such as 45%"),
        ({"s0.m0.hp": "201/200"}, "s0.m0.hp", "from 0 to 200 HP"),
        ({"s1.m0.hp": "0"}, "s1.active", "Fast is down"),
        ({"s1.m0.hp": "0%", "s1.m1.down": "1"}, "s1.active", "At least one must be standing"),
        ({"s0.m0.uses0": "16"}, "s0.m0.uses0", "from 0 to 15"),
        ({"s0.attack": "7"}, "s0.attack", "to 6"),
        ({"s0.m0.last": "3"}, "s0.m0.last", "from the list"),
        ({"s0.hazards0": "mines", "s0.hazards0.count": "4"}, "s0.hazards0.count", "from 1 to 3"),
        ({"s0.hazards0": "mines", "s0.hazards1": "mines"}, "s0.hazards1", "already"),
        ({"terrain": "bloom", "terrain_turns": "99"}, "terrain_turns", "from 1 to"),
    ],
)
def test_an_impossible_position_has_its_error_beside_the_field_and_keeps_what_was_typed(typed, field, error):
    typed = typed | {"s0.m1.hp": "12%"}
    response = send(typed)
    assert response.status_code == 422
    response.status_code = 200
    page = Screen(response)
    assert (error in page.remark(field), {name: page.fields[name] for name in typed}) == (True, typed)


@pytest.mark.parametrize("typed", ["57/200", "114 / 400"])
def test_hp_may_be_typed_as_a_battle_shows_it(typed):
    assert hp(Screen(send({"s0.m0.hp": typed})))[0] == 57


def test_after_a_ko_the_form_asks_who_is_in_play():
    page = Player().see(record(**TEAMS | {"ours": [SLOW, SPARE]}, choices=[(0, 0)] * 5).address("position"))
    assert ("Slow is down" in page.remark("s0.active"), page.fields["s1.m0.hp"]) == (True, "32")


def test_it_starts_from_two_pasted_teams_with_nobody_entering():
    fields = {"pack": PACK, "our_text": "Mine (Recruit)\n- Strike", "text": "Yours (Recruit)\n- Jab", "do": "position"}
    page = Screen(Player().post("/new-battle", fields, follow=True))
    assert ("Mine" in page.text("s0-active"), "Yours" in page.text("s1-active")) == (True, True)


def test_a_locked_hero_keeps_to_its_skill():
    pivots = sample_teams()["sample_pivots"]
    battle = BattleRecord.between(pivots, pivots, 1)
    page = Screen(send({"s0.active": "5", "s0.m5.last": "2"}, battle))
    assert ["aria-disabled" in page.attributes[f"choice-0-{n}"] for n in range(4)] == [True, True, False, True]


def spent(hero):
    """An item that is gone can no longer fire, spent or not."""
    return bool(hero.spent & once_bits("passive")), hero.has_item and bool(hero.spent & once_bits("item"))


def described(state, side):
    now, team = state.side(side), state.fight.teams[side]
    heroes = {team[n].side.hero.slug: now.hero(n) for n in range(len(team)) if now.hero(n).hp}
    kept = {slug: (hero.hp, hero.status, hero.uses, hero.has_item, spent(hero)) for slug, hero in heroes.items()}
    active = (team[now.member].side.hero.slug, now.stages, now.shield, now.first_skill, now.last_skill)
    return kept, active, now.buffs, now.hazards, state.terrain, state.terrain_turns


@pytest.mark.parametrize("seed", range(6))
def test_any_turn_of_a_battle_comes_back_the_same_through_the_form_and_its_link(seed):
    random, teams = Random(seed), list(sample_teams().values())
    whole = BattleRecord.between(teams[seed], teams[seed - 1], seed)
    battle = whole.begin(None)
    while not battle.state.over and battle.state.turn < 25:
        if not battle.state.awaits_replacement:
            position = PositionForm(whole, fields_of(whole, battle.state)).record()
            state = BattleRecord.read(position.token).begin(None).state
            assert [described(state, side) for side in SIDES] == [described(battle.state, side) for side in SIDES]
        battle.play(tuple(random.choice(legal[:5]) for legal in battle.legal))


def test_a_simulation_does_not_count_heroes_that_were_already_down():
    start = BattleStart.model_validate({"sides": [{"members": [{}, {"hp": 0}]}, {}]})
    battle, score = record(ours=[FAST, SLOW], theirs=[SLOW])._replace(start=start), Score()
    Series(battle.catalogue, battle.loadouts, 1, score).advance(1, Budget().left)
    assert (score.battles, score.falls[1]) == (1, 0)
