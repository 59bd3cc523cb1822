"""Breakpoints and the heat map, against plain scans and as the calculator's page applies them."""

import json
import re
from contextlib import suppress
from itertools import product
from urllib.parse import parse_qsl

import pytest
import yaml

from calculator.panels import tuning
from calculator.panels.tuning import Tuning
from core.odds import REQUEST_STEPS, Budget, WorkLimit
from rules.engine.setup import Setup
from rules.engine.solve.breakpoints import breakpoints, heat_map, heat_map_build, heat_map_stat
from rules.engine.solve.goals import Goal, is_met
from rules.engine.turn import priority_of
from rules.wording.damage import hits_text
from tests.calculator.solve.games import STARTER, Game, counted, seeds, speeds, without
from tests.conftest import read_pack
from tests.oracle.brute_force import STATS
from tests.rules.arena import arena_pack, hit, on, side


def hits(scenario):
    count = counted(scenario)
    return count.possible, count.guaranteed


def order(scenario):
    own, other = speeds(scenario)
    return "first" if own > other else "second" if own < other else "tie"


def priority(scenario):
    setup = Setup(scenario, Budget())
    return priority_of(setup.run, setup.start(), 0, 0)


def with_points(scenario, index, **points):
    given = scenario.sides[index]
    return scenario.replacing(index, given.rebuilt({**given.points, **points}, given.trait))


def scanned(scenario):
    """By side, stat, kind and way: the nearest change, and the next after a tie, whatever the cap."""
    found = {}
    for index, stat, result_of in product((0, 1), STATS, (hits, order)):
        if result_of is order and (stat != "speed" or priority(scenario)):
            continue
        spent, now = scenario.sides[index].points.get(stat, 0), result_of(scenario)
        for changes in (range(1, 31 - spent), range(-1, -1 - spent, -1)):
            last = now
            for by in changes:
                if (result := result_of(with_points(scenario, index, **{stat: spent + by}))) != last:
                    found[index, stat, result_of, by > 0, result == "tie"], last = by, result
                    if result != "tie":
                        break
    return found


def test_each_is_the_nearest_is_legal_and_gives_what_it_says():
    total = 0
    for seed in seeds(25):
        game = Game.random(seed)
        scenario = game.scenario(game.request())
        with suppress(WorkLimit):
            expected = scanned(scenario)
            for index, stat, by, changed, result in breakpoints(counted(scenario), Budget()):
                result_of = order if isinstance(result, str) else hits
                assert expected.pop((index, stat, result_of, by > 0, result == "tie")) == by, seed
                assert changed.points[stat] == scenario.sides[index].points.get(stat, 0) + by
                assert sum(changed.points.values()) <= 61
                assert all(0 <= spent <= 30 for spent in changed.points.values())
                assert result_of(scenario.replacing(index, changed)) == result != result_of(scenario), seed
                total += 1
            for (index, stat, *_), by in expected.items():  # left out only if the stats with no say cannot pay
                points, read = scenario.sides[index].points, Setup(scenario, Budget()).possible.stats_read(index)
                assert sum(points.get(kept, 0) for kept in {stat, "hp", *read}) + by > 61, seed
    assert total > 25


def test_each_cell_of_the_heat_map_is_the_count_of_the_legal_build_that_it_applies():
    varied = 0
    for seed in seeds(12):
        game = Game.random(seed, wide=True)
        request = game.request()
        request["defender"] = without(request["defender"], "hp") | {"points": game.points(61)}
        with suppress(WorkLimit):
            count = counted(scenario := game.scenario(request))
            if (stat := heat_map_stat(count.setup)) is None:
                continue
            grid = heat_map(count, Budget(REQUEST_STEPS // 4))
            for hp, own in product(range(0, 31, 6), range(0, 31, 5)):
                built = heat_map_build(count.setup, hp, own)
                assert (built.points["hp"], built.points[stat], sum(built.points.values()) <= 61) == (hp, own, True)
                assert grid[own][hp] == hits(scenario.replacing(1, built)), seed
            varied += grid[0][0] != grid[30][30]
    assert varied


def test_the_targets_attack_has_a_say_in_a_skill_that_strikes_with_it():
    """Bob takes 65 a hit, and 49 with 99 Atk. At 30 HP and 30 Def one point is left for Atk, and he takes 38."""
    game = Game(arena_pack(hit(attack_stat="foe_attack"), defender=side(stats={"attack": 99})))
    defender = {"hero": "bob", "points": {"attack": 30}}
    count = counted(game.scenario({"attacker": {"hero": "ann"}, "defender": defender, "skill": "hit"}))
    found = [(one.side, one.stat, one.by) for one in breakpoints(count, Budget()) if "attack" in one.stat]
    grid = heat_map(count, Budget())
    assert (found, grid[0][30], grid[30][30]) == ([(1, "attack", -30)], (4, 4), (7, 7))


def test_a_fixed_damage_has_breakpoints_of_hp_and_no_heat_map(arsenal, visit):
    page = visit(base={"pack": "arsenal", "a.hero": "recruit", "d.hero": "recruit", "a.skill1": "toss", "heat": "1"})
    assert page.text("break-d-hp-more").endswith("4 hits → 5 hits")
    assert page.attributes.keys().isdisjoint(("heat", "break-d-defense-more"))


@pytest.mark.parametrize("name", ["arsenal.yaml", "rarities.yaml"])
def test_the_panels_and_the_goals_take_every_skill(name):
    game = Game(read_pack(name))
    catalogue, heroes = game.catalogue, list(game.catalogue.heroes)
    for number, slug in enumerate(catalogue.skills):
        attacker = next((hero for hero in heroes if slug in catalogue.heroes[hero].skills), heroes[0])
        defender = {"hero": heroes[number % len(heroes)], "points": {"attack": 30, "speed": 30}}
        scenario = game.scenario({"attacker": {"hero": attacker}, "defender": defender, "skill": slug})
        count = counted(scenario, steps=REQUEST_STEPS)
        panel = Tuning(count, ("a", "d"), ("A", "D"))
        assert panel.breakpoints(Budget())["is_complete"], slug
        assert (panel.heat_map(Budget(200_000)) is None) == (scenario.skill.power is None), slug
        for aim, is_so in (("ko", count.guaranteed in (0, 1, 2, 3)), ("survive", count.possible not in (0, 1, 2, 3))):
            assert is_met(Goal(aim, scenario, 3), Setup(scenario, Budget())) == is_so, slug


def test_the_nearest_is_found_where_more_defence_is_worse():
    """Hits of 50 meet the heal, and so take 6. Hits of 49 skip it and take 5, and hits of 38 take 6 again."""
    heal = on("turn_end", "heal", percent=100, once=True, only_if={"hp_at_least": 45, "hp_at_most": 50})
    game = Game(arena_pack(defender=side(heal)))
    count = counted(game.scenario({"attacker": {"hero": "ann"}, "defender": {"hero": "bob"}, "skill": "hit"}))
    assert [(one.by, one.result) for one in breakpoints(count, Budget()) if one.stat == "defense"] == [(1, (5, 5))]


def test_points_past_the_cap_come_from_stats_with_no_say(visit, submit):
    """Five Strikes of 42 down 200 HP, and 106 Def makes them 39."""
    page = visit({"d.points.attack": "30", "d.points.speed": "30"})
    assert page.text("break-d-defense-more") == "+6 Def (6 points) Recruit (defender), taken from Atk 5 hits → 6 hits"
    after = submit(page, button="break-d-defense-more")
    assert [after.state[f"d.points.{stat}"] for stat in ("attack", "defense", "speed")] == ["25", "6", "30"]
    assert after.text("damage") == "39"


@pytest.mark.parametrize(
    "changes",
    [
        {"d.item": "tonic", "d.points.hp": "12", "d.points.speed": "30", "d.points.attack": "19"},
        {"d.hp": "77%", "d.trait": "hardy", "d.points.hp": "20", "d.status": "poison"},
        {"a.skill1": "ram", "a.hp": "64", "a.points.hp": "25", "a.points.attack": "9"},
        {"d.skill1": "flurry", "show": "d1", "a.hp": "150", "a.points.defense": "14"},
        {"a.skill1": "_custom", "a.skill1.more": '{"attack_stat": "speed"}', "a.points.speed": "15"},
    ],
)
def test_pressing_one_gives_the_promised_result(visit, submit, changes):
    page = visit(changes)
    buttons = [name for name in page.attributes if name.startswith("break-")]
    promises = {name: page.text(name).partition(" → ")[2] for name in buttons if " → " in page.text(name)}
    assert promises
    for name, promise in promises.items():
        after = submit(page, button=name)
        shown = after.response.context["verdict"]["answer"]["ko"]
        assert promise == hits_text(shown["possible"], shown["guaranteed"]), name


def test_a_breakpoint_of_speed_goes_past_the_tie(visit, submit):
    page = visit({"d.points.speed": "2"})
    promises = {
        "a-tie-more": ("+2 Spe (2 points) Recruit (attacker) Speed tie", "tie"),
        "a-order-more": ("+3 Spe (3 points) Recruit (attacker) Moves first", "attacker"),
        "d-tie-less": ("−2 Spe (0 points) Recruit (defender) Speed tie", "tie"),
    }
    for name, promise in promises.items():
        after = submit(page, button=f"break-{name}")
        assert (page.text(f"break-{name}"), after.response.context["verdict"]["answer"]["faster"]) == promise
    assert page.text("breakpoints-summary") == "Breakpoints Recruit (attacker) +3 Spe · Moves first"


def test_a_row_is_about_its_own_editor_whoever_strikes(visit):
    page = visit({"d.points.speed": "2", "a.points.speed": "1", "d.skill1": "strike", "show": "d1"})
    assert page.text("break-a-order-more") == "+2 Spe (3 points) Recruit (attacker) Moves first"
    assert page.text("break-d-order-less") == "−2 Spe (0 points) Recruit (defender) Moves second"


def test_a_search_that_was_stopped_does_not_say_none(visit, monkeypatch):
    monkeypatch.setattr(tuning, "_BREAKPOINT_STEPS", 10)
    assert visit().text("breakpoints-summary") == "Breakpoints not all counted"


@pytest.mark.parametrize(
    ("attacker", "skill", "defender"),
    [
        ("amadou", "firecrackers", {"hero": "mephitine"}),
        ("limaille", "rivet-volley", {"hero": "gabarre", "item": "hip-flask"}),
        ("serpette", "tailors-cut", {"hero": "bourdon"}),
    ],
)
def test_the_starters_skills_of_many_strikes_fit_the_limits(attacker, skill, defender):
    game = Game(yaml.safe_load(STARTER.read_text()))
    scenario = game.scenario({"attacker": {"hero": attacker}, "defender": defender, "skill": skill})
    count, stat = counted(scenario, steps=100_000), scenario.skill.stats[1]
    grid = heat_map(count, Budget(REQUEST_STEPS // 2))
    for hp, own in product(range(0, 31, 10), range(0, 31, 3)):
        plain = counted(with_points(scenario, 1, hp=hp, **{stat: own}), steps=1_000_000)
        assert grid[own][hp] == (plain.possible, plain.guaranteed)
    assert Tuning(count, ("a", "d"), ("A", "D")).breakpoints(Budget())["is_complete"]


def test_the_map_and_its_legend_name_what_they_take_and_keep_the_share_of_hp(visit):
    page = visit({"heat": "1", "d.hp": "100", "d.points.attack": "30", "d.points.speed": "14", "d.points.hp": "0"})
    presses = json.loads(page.attributes["heat-cells"]["data-presses"])
    assert dict(parse_qsl(presses["across"][20])) == {"d.points.hp": "20", "d.hp": "110"}
    for total, attack, speed, note in (
        (17, 30, 14, ""),
        (18, 29, 14, "Points were taken from Atk."),
        (60, 0, 1, "Points were taken from Atk and Spe."),
    ):
        fields = dict(parse_qsl(presses["bySum"][total][0]))
        assert (fields["d.points.attack"], fields["d.points.speed"]) == (str(attack), str(speed))
        assert presses["bySum"][total][1] == note
    assert "Points past the cap are taken from Atk and Spe." in page.text("heat")
    assert (page.text("band-1"), page.text("band-2").endswith("Def taken from Atk")) == ("3 hits 0 HP / 0 Def", True)


def test_the_heat_map_has_what_calc_gives(calc):
    game = Game(read_pack("pack.yaml"))
    defender = {"hero": "recrue", "item": "tonic", "trait": "hardy", "status": "poison"}
    scenario = game.scenario({"attacker": {"hero": "braise"}, "defender": defender, "skill": "fire-bolt"})
    grid = heat_map(counted(scenario), Budget())
    assert len({cell for row in grid for cell in row}) > 1
    for hp, own in product(range(0, 31, 6), range(0, 31, 5)):
        ko = calc("fire-bolt", {"hero": "braise"}, defender | {"points": {"hp": hp, "sp_defense": own}})["ko"]
        assert grid[own][hp] == (ko["possible"], ko["guaranteed"])


def test_the_page_draws_every_cell_and_offers_the_cheapest_of_each_band(visit, submit):
    assert "heat-cells" not in visit().attributes
    page = submit(visit(), button="draw-heat")
    drawn = {}
    for shade, x, y, width in re.findall(r'<rect class="s(\d)" x="(\d+)" y="(\d+)" width="(\d+)"', page.html):
        drawn |= {(hp, 30 - int(y)): int(shade) for hp in range(int(x), int(x) + int(width))}
    by_hand = {(hp, own): -(-(200 + hp) // (4200 // (100 + own))) for hp, own in product(range(31), repeat=2)}
    assert drawn == {cell: 2 * (count - 5) for cell, count in by_hand.items()}
    for band, count in enumerate((5, 6, 7, 8), 1):
        state = submit(page, button=f"band-{band}").state
        cell = tuple(int(state.get(f"d.points.{stat}", 0)) for stat in ("hp", "defense"))
        assert (by_hand[cell], sum(cell)) == (count, min(sum(c) for c in by_hand if by_hand[c] == count))


def test_at_the_work_limit_there_is_no_guess():
    game = Game(read_pack("pack.yaml"))
    count = counted(
        game.scenario({"attacker": {"hero": "recrue"}, "defender": {"hero": "ondee"}, "skill": "flurry"}), 1
    )
    whole, found = list(breakpoints(count, Budget())), []
    with pytest.raises(WorkLimit):
        found.extend(breakpoints(count, Budget(6_000)))
    assert found == whole[: len(found)] != whole
    with pytest.raises(WorkLimit):
        heat_map(count, Budget(6_000))
