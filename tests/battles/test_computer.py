"""The computer player, on positions with one sound choice, from either side and for any tie break."""

import pytest

from rules.engine.battle.computer import Computer
from rules.engine.battle.series import DRAW, Score, Series
from tests.battles.ground import Lineups, hero, pack_and_teams
from tests.battles.random_battles import random_lineups, random_pairs, seeds
from tests.rules.arena import effect_skill, hazard, hit, immune, modifier, on

TIE_BREAKS = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 0.999999)
SHORT_SEARCH = 20_000
MORE = {
    "skills": {
        "jab": hit(power=50, priority=1),  # 21
        "ram": hit(on("use", "recoil", percent=100), power=240),  # 100
        "punch": hit(type="plain", power=80),  # 49, with STAB
        "sharpen": effect_skill(on("use", "stage", stat="attack", by=2)),
        "venom": effect_skill(on("use", "status", status="poison", target="foe")),
        "scorch": effect_skill(on("use", "status", status="burn", target="foe")),
        "long-shot": effect_skill(on("use", "hurt", percent=100, target="foe", chance=20)),
        "mend": effect_skill(on("use", "heal", percent=50)),
        "lay": effect_skill(on("use", "hazard", hazard="mines")),
        "sweep": effect_skill(on("use", "clear_hazards")),
    },
    "hazards": {"mines": hazard(on("enter", "hurt", percent=25), max_layers=1)},
}
LAYS = on("enter", "hazard", hazard="mines")


def at(hp, most=200):
    """A passive that brings its hero in at this HP."""
    return on("enter", "hurt", amount=most - hp, once=True)


def knows(*skills, passive=(), **more):
    return hero(*passive, skills=skills, **more)


def choices(ours, theirs, *pairs):
    """All that it may choose for our team."""
    found = set()
    for side, way in ((0, 1), (1, -1)):
        lineups = Lineups(*pack_and_teams(*(ours, theirs)[::way], **MORE))
        match = lineups.start().play(*(pair[::way] for pair in pairs))
        computer = Computer(SHORT_SEARCH)
        for tie_break in TIE_BREAKS:
            found.add(
                match.choice(side, computer.choose(match.position, match.battle.choices, [tie_break, tie_break])[side])
            )
    return found


@pytest.mark.parametrize("bench", [[], [hero()]], ids=["alone", "with benches"])
class TestKnockouts:
    def test_it_takes_a_ko(self, bench):
        ours = knows("wait", "tap", "sharpen", "hit", speed=101)
        assert choices([ours, *bench], [hero(at(50)), *bench]) == {"hit"}

    def test_it_takes_a_ko_when_slower(self, bench):
        ours = knows("wait", "tap", "hit", speed=99)
        assert choices([ours, *bench], [hero(at(50)), *bench]) == {"hit"}

    def test_it_uses_priority_to_ko_a_faster_foe_that_would_ko_it(self, bench):
        ours = knows("hit", "jab", passive=[at(30)])
        assert choices([ours, *bench], [hero(at(20), speed=101), *bench]) == {"jab"}

    def test_it_does_not_use_low_priority_and_lose_the_race(self, bench):
        ours = knows("lag", "hit", passive=[at(30)], speed=101)
        assert choices([ours, *bench], [hero(at(50)), *bench]) == {"hit"}


def test_it_takes_the_ko_that_its_own_recoil_does_not_follow():
    assert choices(knows("ram", "hit", passive=[at(40)], speed=101), [hero(at(50)), hero(hp=10, speed=1)]) == {"hit"}


@pytest.mark.parametrize(("foe_type", "best"), [("ice", "hit"), ("ghost", "punch")])
def test_it_reads_the_type_chart(foe_type, best):
    assert choices(knows("hit", "punch"), hero(type=foe_type)) == {best}


def test_it_switches_out_of_a_lost_matchup_to_the_hero_that_wins_it():
    ours = [knows("tap", type="ice"), knows("tap", type="ice"), knows("hit", type="ghost")]
    assert choices(ours, knows("hit", speed=101)) == {2}


def test_it_switches_to_a_hero_that_only_resists():
    ours = [knows("hit", type="ice"), knows("hit", type="rock")]
    assert choices(ours, [knows("hit", speed=101), knows("punch")]) == {1}


def test_it_switches_when_locked_into_a_skill_with_no_effect():
    ours = [knows("hit", "punch", item=[modifier("restrict", to="one_skill")]), knows("punch")]
    assert choices(ours, [hero(hp=50), hero(type="ghost")], ("hit", "wait"), (None, 1)) == {1}


def test_it_switches_rather_than_pass():
    assert choices([knows(), hero(type="ghost")], hero()) == {1}


def test_it_stays_in_a_matchup_that_it_wins():
    assert choices([knows("hit", type="rock"), knows("hit", type="ice"), knows("hit")], [hero(), hero()]) == {"hit"}


def test_it_replaces_with_the_hero_that_beats_the_foe():
    ours = [hero(hp=50), hero(type="ice"), hero(type="rock"), hero(type="ice")]
    assert choices(ours, hero(speed=101), ("wait", "hit")) == {2}


@pytest.mark.parametrize(
    ("ours", "theirs", "best"),
    [
        # Hit alone needs 8 turns, and the foe 7. After Sharpen it needs 4 more.
        (knows("hit", "sharpen", hp=350, speed=101), knows("hit", hp=400), "sharpen"),
        # Tap alone needs 20 turns, and the foe 10. With poison it needs 7.
        (knows("tap", "venom", hp=500), knows("hit"), "venom"),
        # Hit alone needs 6 turns, and the foe 4. Burnt, the foe needs 8 and falls in 6.
        (knows("hit", "scorch", speed=101), knows("hit", hp=300), "scorch"),
        # It falls to the next Punch, of 24, and the foe only to a second Hit.
        (knows("hit", "mend", passive=[at(20)], speed=101), knows("punch", passive=[at(100)], attack=50), "mend"),
        # Five heroes will each lose a quarter.
        ([knows("tap", "lay")] + [knows("hit")] * 5, [knows("hit")] * 6, "lay"),
        (
            [knows("tap", "sweep")] + [knows("hit")] * 5,
            [knows("hit", passive=[LAYS], speed=1)] + [knows("hit")] * 5,
            "sweep",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_uses_an_effect_skill_that_pays(ours, theirs, best):
    assert choices(ours, theirs) == {best}


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (knows("wait", "hit"), hero()),
        (knows("mend", "hit", speed=101), hero()),
        (knows("venom", "hit"), hero(immune("poison"))),
        (knows("venom", "hit"), hero(on("enter", "status", status="poison"))),
        (knows("sharpen", "hit", passive=[on("enter", "stage", stat="attack", by=6)]), hero(hp=900)),
        ([knows("sharpen", "hit", passive=[at(50)], speed=101), hero(type="ice")], [hero(), hero()]),
        (knows("lay", "hit"), hero()),
        (knows("lay", "hit"), [hero(immune("hazards"))] * 3),
        (knows("lay", "hit", passive=[LAYS]), [hero()] * 3),
        ([knows("sweep", "hit"), hero(type="ice")], hero()),
    ],
    ids=[
        "no effect",
        "healing at full HP",
        "poison on the immune",
        "poison on the poisoned",
        "a boost at +6",
        "a boost when about to fall",
        "a hazard with nobody to come",
        "a hazard on the immune",
        "a hazard at its most",
        "clearing nothing",
    ],
)
def test_it_attacks_when_an_effect_skill_does_not_pay(ours, theirs):
    assert choices(ours, theirs) == {"hit"}


def test_it_takes_a_small_chance_that_is_the_only_way_to_win():
    """It falls in 4 turns, and Tap needs 20."""
    assert choices(knows("tap", "long-shot"), knows("hit", speed=99)) == {"long-shot"}


@pytest.mark.parametrize("power", [20, 30, 50])
def test_it_does_not_switch_for_ever_to_lower_the_foes_attack(power):
    team = [
        hero(on("enter", "stage", stat="attack", by=-1, target="foe"), skills=["m"], speed=90 + n) for n in range(3)
    ]
    lineups, score = Lineups(*pack_and_teams(team, team, skills={"m": hit(power=power, uses=30)})), Score()
    Series(lineups.catalogue, lineups.loadouts, 0, score).advance(10, 10**9)
    assert (score.battles, score.outcomes[DRAW]) == (10, 0)


def test_it_always_chooses_legally_and_leaves_the_position_alone():
    moves = 0
    for seed in seeds(15):
        lineups = random_lineups(seed)
        match, computer = lineups.start(seed), Computer(SHORT_SEARCH)
        for _, pair in zip(range(25), random_pairs(match, seed), strict=False):
            before, tie_break = match.position.copy(), TIE_BREAKS[moves % len(TIE_BREAKS)]
            chosen = computer.choose(match.position, match.battle.choices, [tie_break, tie_break])
            assert all(chosen[side] in match.battle.legal[side] for side in (0, 1)), seed
            assert match.position == before, seed
            match.play(pair)
            moves += 1
    print({"moves": moves})
    assert moves >= 10 * len(seeds(15))


def test_its_choice_rests_on_the_position_and_its_own_tie_break_only():
    """Not on what it has pondered before, nor on the other side's tie_break; and pondering moves none of the draws."""
    for seed in seeds(8):
        lineups = random_lineups(seed)
        match, veteran = lineups.start(seed), Computer(0)
        for _, pair in zip(range(8), random_pairs(match, seed), strict=False):
            asked = match.position, match.battle.choices
            first, second = Computer(0).choose(*asked, [0.3, 0.6])
            assert (veteran.choose(*asked, [0.3, 0])[0], veteran.choose(*asked, [0.9, 0.6])[1]) == (first, second), seed
            match.play(pair)
        assert lineups.start(seed).play(*match.pairs).log == match.log, seed


def test_it_does_not_see_whether_a_gamble_will_come_off():
    gamble = effect_skill(on("use", "hurt", percent=100, target="foe", chance=50))
    lineups = Lineups(*pack_and_teams(knows("hit", "gamble", speed=101), hero(), skills={"gamble": gamble}))
    chosen, lucky_tie_breaks = {True: set(), False: set()}, []
    for seed in range(200):
        match = lineups.start(seed)
        choice = Computer(SHORT_SEARCH).choose(match.position, match.battle.choices, [0.5, 0.5])
        tie_break = match.battle.tie_breaks()[0]
        lucky = match.play(("gamble", "wait")).position.over
        chosen[lucky].add(choice)
        lucky_tie_breaks += [tie_break] * lucky
    assert chosen[True] == chosen[False]
    assert len(chosen[True]) == 1
    assert sum(lucky_tie_breaks) / len(lucky_tie_breaks) == pytest.approx(0.5, abs=0.12)


def test_it_never_wastes_a_turn_on_a_skill_that_does_nothing():
    assert choices(knows("hit", "punch"), knows("tap", type="ghost")) == {"punch"}
    assert choices(knows("wait", "hit"), knows("tap")) == {"hit"}
    assert choices(knows("venom", "hit"), hero(on("enter", "status", status="burn"))) == {"hit"}
