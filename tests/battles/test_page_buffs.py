"""Buffs, shields, lost items and switches by a skill, on the battle's pages and route. The pack is `arsenal`."""

from io import StringIO

import pytest
from django.core.management import call_command

from battles.record import MAX_PAIRS, BattleRecord, PlayedBattle
from core.odds import Budget
from packs.publish import publish
from rules.engine.battle.battle import Battle
from rules.engine.battle.computer import Computer
from rules.engine.terms import MAX_TURNS, PASS, SWITCH
from teambuilder.battle_token import BattleStart
from tests.battles.table import choosers, hp, pressed
from tests.calculator.page.conftest import parameters
from tests.conftest import read_pack
from tests.teambuilder.player import Player, lineup


@pytest.fixture(autouse=True)
def arsenal(db):
    publish(read_pack("arsenal.yaml"))


def recruit(nickname, *skills, speed=0, **more):
    return {"hero": "recruit", "nickname": nickname, "skills": skills, "points": {"speed": speed}, **more}


RUNNERS = [
    recruit("Runner", "hit-and-run", speed=9),
    recruit("Relay", "strike"),
    {"hero": "sponge", "skills": ["strike"]},
]
FOES = [recruit("Foe", "strike", "splash", "sharpen")]
RUN, RELAY = 0, SWITCH + 1


def record(ours, theirs, *choices):
    teams = (lineup(*team, pack="arsenal") for team in (ours, theirs))
    return BattleRecord.between(*teams, seed=1)._replace(choices=choices)


def opened(battle, path="/battle", **query):
    return Player().see(path, {"b": battle.token, **query})


def test_a_side_shows_its_buffs_shield_and_lost_item_and_the_buttons_count_them():
    ours = [recruit("Ours", "disarm", "strike")]
    theirs = [recruit("Foe", "screen", "barrier", speed=1, item="rations")]
    page = opened(record(ours, theirs, (0, 0), (1, 1)))
    assert page.text("marks-1").endswith("Shield 39 Screened 1 turn left Item lost")
    assert "Screened (whole side) Takes ×0.5 damage" in page.text("more-1")
    assert "Rations Item lost" in page.text("more-1")
    assert page.text("choice-0-1").endswith("21 10.5% 6 hits")  # 21, then 42 a turn, on 169 HP behind 39
    link = parameters(page.attributes["to-calculator"]["href"])
    assert (link["d.shield"], link["d.buffs.screened"], "d.item" in link) == ("39", "1", False)


def test_a_charge_warns_of_its_lost_turn_and_then_says_what_it_bars():
    page = opened(record([recruit("Ours", "beam", "strike"), recruit("Spare")], FOES))
    assert "4 turns Not used this turn" in page.text("choice-0-0")
    assert page.text("no-switch-0") is None
    page = pressed(page, "choice-0-0")
    assert "Not used this turn" not in page.text("choice-0-0")
    assert "Restricted by Charging" in page.text("choice-0-1")
    assert page.text("no-switch-0") == "It cannot switch out, because of Charging."


def test_a_switch_by_a_skill_asks_who_comes_in_and_each_choice_can_be_undone():
    start = opened(record(RUNNERS, [recruit("Foe", "strike")]))
    paused = pressed(start, "choice-0-0")
    assert (paused.text("turn"), hp(paused), paused.text("moves-0")) == ("During turn 1", [200, 179], None)
    assert paused.text("replace-0") == "Who comes in? The turn then goes on."
    done = pressed(paused, "choice-0-5")
    assert (done.text("turn"), hp(done)) == ("Turn 2", [158, 179])
    assert pressed(done, "undo").fields == paused.fields
    assert pressed(done, "undo", "undo").fields == start.fields


def test_the_computer_switches_by_its_skill_within_one_press():
    trapped = [recruit("Runner", "hit-and-run", speed=9), recruit("Relay", "strike")]
    page = opened(record([recruit("Ours", "strike")], trapped, (0, RUN)))
    assert (page.text("turn"), hp(page)) == ("Turn 2", [179, 158])
    assert pressed(page, "undo").text("turn") == "Turn 1"


def test_with_both_sides_in_hand_only_the_one_that_switches_is_asked():
    page = pressed(opened(record(FOES, RUNNERS), both="1"), "choice-0-0", "choice-1-0")
    assert (choosers(page), page.text("replace-0")) == (["Team 1", "Team 2 Has to choose"], None)
    assert hp(pressed(page, "choice-1-5")) == [179, 158]


def test_a_foe_that_the_skill_has_downed_is_replaced_after_the_switch():
    battle = record(RUNNERS, [*FOES, recruit("Next")], (RUN, 0))
    page = opened(battle._replace(start=BattleStart(sides=[{}, {"members": [{"hp": 1}]}])), both="1")
    assert (page.text("replace-0") is None, page.text("replace-1") is None) == (False, True)
    page = pressed(page, "choice-0-5")
    assert (page.text("turn"), page.text("replace-1")) == ("After turn 1", "Who comes in? It costs no turn.")


def test_a_replays_step_is_a_whole_turn():
    battle = record(RUNNERS, FOES, (RUN, 0), (RELAY, PASS), (0, 0))
    page = opened(battle, "/replay", turn=1)
    assert (page.text("step"), hp(page)) == ("Turn 1 of 2", [158, 179])
    assert "Runner uses Hit and Run." in page.text("latest")


@pytest.mark.parametrize(("path", "query"), [("/battle", {}), ("/battle", {"both": "1"}), ("/replay", {"turn": "1"})])
def test_a_paused_page_is_the_same_whatever_the_foe_chose(path, query):
    battles = [record(RUNNERS, FOES, (RUN, secret)) for secret in range(3)]
    assert len({opened(battle, path, **query).html.replace(battle.token, "") for battle in battles}) == 1


def test_the_route_tells_of_a_pause_and_not_of_the_choice_to_come(post):
    def play(*choices):
        return post("/battles/play", {"pack": "arsenal", "teams": [RUNNERS, FOES], "choices": choices}).json()

    first_turns = [[{"skill": "hit-and-run"}, {"skill": skill}] for skill in FOES[0]["skills"]]
    paused, *others = (play(pair) | {"url": None} for pair in first_turns)
    assert others == [paused, paused]
    assert (paused["paused"], paused["legal"]) == (True, [[{"switch": 1}, {"switch": 2}], [None]])
    assert play(first_turns[0], first_turns[0])["errors"][0]["message"].startswith("Turn 1 waits for a switch")
    done = play(first_turns[0], [{"switch": 1}, None])
    assert (done["paused"], done["turn"], done["sides"][0]["heroes"][1]["hp"]) == (False, 1, 158)


@pytest.mark.parametrize("side", [0, 1])
def test_the_computer_sends_in_the_same_hero_whatever_the_foe_chose(side):
    """Knowing of Splash, it would send in the Sponge, which is otherwise no better than the Relay."""
    order = 1 if side == 0 else -1
    for tie_break in (0.0, 0.5, 0.99):
        chosen = set()
        for secret in range(3):
            battle = record(*(RUNNERS, FOES)[::order], (RUN, secret)[::order])
            played = PlayedBattle(battle, battle.choices).battle
            chosen.add(Computer(5000).choose(played.state, played.choices, [tie_break] * 2))
        assert len(chosen) == 1


def test_the_route_gives_buffs_shields_items_and_their_events(post):
    teams = [[recruit("Ours", "disarm", "seed", "barrier", item="herb")], [recruit("Foe", "screen", item="rations")]]
    choices = [[{"skill": skill}, {"skill": "screen"}] for skill in ("disarm", "seed", "barrier", "seed")]
    answer = post("/battles/play", {"pack": "arsenal", "teams": teams, "choices": choices}).json()
    assert [side["buffs"] for side in answer["sides"]] == [{}, {"screened": 2, "seeded": None}]
    assert [(s["heroes"][0]["shield"], s["heroes"][0]["item"]) for s in answer["sides"]] == [(60, "herb"), (0, None)]
    assert {"buff", "buff_end", "shield", "remove_item"} <= {event["kind"] for event in answer["events"]}


@pytest.mark.parametrize(
    "side",
    [{"buffs": {"nothing": 1}}, {"buffs": {"screened": 0}}, {"buffs": {"screened": 4}}, {"buffs": {"seeded": 1}}],
)
def test_a_link_with_an_impossible_buff_is_damaged(side):
    battle = record(FOES, FOES)._replace(start=BattleStart(sides=[side, {}]))
    assert Player().get("/battle", {"b": battle.token}).status_code == 400


def test_a_link_holds_a_battle_where_both_sides_switch_by_a_skill_on_most_turns():
    pack = read_pack("arsenal.yaml")
    skills = [f"skip-{n}" for n in range(4)]
    skip = {"type": "plain", "category": "effect", "uses": 64, "effects": [{"when": "use", "do": "switch"}]}
    pack["skills"] += [skip | {"slug": slug, "name": slug} for slug in skills]
    pack["heroes"][0]["skills"] += skills
    publish(pack)
    team = [recruit("One", *skills), recruit("Two", *skills)]
    begun = record(team, team)
    battle = Battle(begun.catalogue, begun.loadouts, begun.seed, Budget())
    while not battle.state.over:
        battle.play((battle.legal[0][0], battle.legal[1][0]))
    assert len(battle.choices) == 3 * MAX_TURNS <= MAX_PAIRS
    page = opened(begun._replace(choices=battle.choices), "/replay", turn=MAX_TURNS)
    assert (page.text("step"), page.text("ending")) == ("Turn 500 of 500", "Draw")


def test_simulations_play_switches_by_a_skill(tmp_path):
    runners = [recruit("One", "hit-and-run"), recruit("Two", "hit-and-run")]
    page = opened(record(runners, FOES), "/simulate", run="1")
    replay = opened(BattleRecord.read(parameters(page["samples"][0][2])["b"]), "/replay", turn=500)
    assert any(pair[1] == PASS for pair in BattleRecord.read(replay.fields["b"]).choices)
    assert replay.text("ending")
    team, output = tmp_path / "team.txt", StringIO()
    team.write_text("Recruit\n- Hit and Run\n- Shove\n\nRecruit\n- Hit and Run\n")
    call_command("simulate", team, team, "--battles=2", "--pack=arsenal", stdout=output)
    assert "/replay?b=" in output.getvalue()
