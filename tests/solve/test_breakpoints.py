"""Breakpoints and the heat map, against plain scans and as the calculator's page applies them."""

import re
from contextlib import suppress
from itertools import product

import pytest

from rules.heroes.solve.breakpoints import breakpoints, heat_map
from rules.odds import Budget, WorkLimit
from rules.wording.verdict import hits_text
from tests.conftest import read_pack
from tests.heroes.arena import arena_pack, on, side
from tests.oracle.brute_force import STATS
from tests.solve.games import Game, counted, seeds, speeds


def hits(scenario):
    count = counted(scenario)
    return count.possible, count.guaranteed


def order(scenario):
    own, other = speeds(scenario)
    return "first" if own > other else "second" if own < other else "tie"


def with_points(scenario, index, **points):
    given = scenario.sides[index]
    return scenario.replacing(index, given.rebuilt({**given.points, **points}, given.trait))


def scanned(scenario):
    """By side, stat, kind and way: the nearest change, whatever the cap."""
    found = {}
    for index, stat, result_of in product((0, 1), STATS, (hits, order)):
        if result_of is order and (stat != "speed" or scenario.skill.priority):
            continue
        spent, now = scenario.sides[index].points.get(stat, 0), result_of(scenario)
        for changes in (range(1, 31 - spent), range(-1, -1 - spent, -1)):
            differing = (by for by in changes if result_of(with_points(scenario, index, **{stat: spent + by})) != now)
            if by := next(differing, None):
                found[index, stat, result_of, by > 0] = by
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
                assert expected.pop((index, stat, result_of, by > 0)) == by, seed
                assert changed.points[stat] == scenario.sides[index].points.get(stat, 0) + by
                assert sum(changed.points.values()) <= 61
                assert all(0 <= spent <= 30 for spent in changed.points.values())
                assert result_of(scenario.replacing(index, changed)) == result != result_of(scenario), seed
                total += 1
            for (index, stat, _, _), by in expected.items():  # left out only if the stats with no say cannot pay
                points = scenario.sides[index].points
                assert sum(points.get(kept, 0) for kept in {stat, "hp", scenario.skill.stats[index]}) + by > 61, seed
    assert total > 25


def test_the_nearest_is_found_where_more_defence_is_worse():
    """Hits of 50 meet the heal, and so take 6. Hits of 49 skip it and take 5, and hits of 38 take 6 again."""
    heal = on("turn_end", "heal", percent=100, once=True, only_if={"hp_at_least": 45, "hp_at_most": 50})
    game = Game(arena_pack(defender=side(heal)))
    count = counted(game.scenario({"attacker": {"hero": "ann"}, "defender": {"hero": "bob"}, "skill": "hit"}))
    assert [(one.by, one.result) for one in breakpoints(count, Budget()) if one.stat == "defense"] == [(1, (5, 5))]


def test_points_past_the_cap_come_from_stats_with_no_say(visit, submit):
    """Five Strikes of 42 down 200 HP, and 106 Def makes them 39."""
    page = visit({"d.points.attack": "30", "d.points.speed": "30"})
    assert page.text("break-d-defense-more") == "+6 Def Recruit, taken from Atk 5 hits → 6 hits"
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
        shown = after.response.context["verdict"]["answer"].ko
        assert promise == hits_text(shown.possible, shown.guaranteed), name


def test_a_breakpoint_of_speed_changes_who_moves_first(visit, submit):
    page = visit({"d.points.speed": "7"})
    assert "+7 Spe" in page.text("break-a-order-more")
    tied = submit(page, button="break-a-order-more")
    assert tied.response.context["verdict"]["answer"].faster == "tie"
    assert submit(tied, button="break-a-order-more").response.context["verdict"]["answer"].faster == "attacker"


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
