"""The spread solver against searches that try every build."""

from collections import Counter
from itertools import combinations, combinations_with_replacement, product

import pytest

from calculator.solve.schemas import SpreadRequest
from calculator.solve.spread import find_spreads
from core.odds import Budget, WorkLimit
from rules.engine.setup import Setup
from tests.calculator.solve.games import Game, counted, rebuilt, seeds, speeds, without
from tests.oracle.brute_force import STATS
from tests.rules.arena import arena_pack, hit, on, side


def judge(game, hero, goal):
    """Tells whether some points and a trait meet the goal."""
    index = int(goal["goal"] == "survive")
    attacker, defender = (goal["foe"], hero) if index else (hero, goal["foe"])
    sides = {"attacker": without(attacker, "exhausted"), "defender": without(defender, "uses_left")}
    skill = goal.get("skill", game.pack["skills"][0]["slug"])
    given = game.scenario(sides | {"skill": skill, "field": goal.get("field")})

    def is_met(points, trait):
        scenario = rebuilt(given, index, points, game.catalogue.traits.get(trait), hero.get("hp_percent") or 100)
        if goal["goal"] == "outspeed":
            own, other = speeds(scenario)
            return own > other
        count = counted(scenario, goal["hits"])
        within = range(goal["hits"] + 1)  # a count goes on to the first use, however late
        return count.possible not in within if index else count.guaranteed in within

    return is_met


def exhaustive(game, hero, goals, spreads):
    judges = [judge(game, hero, goal) for goal in goals]
    traits = [hero["trait"]] if "trait" in hero else [None, *game.catalogue.traits]
    builds, seen = [], set()
    for trait in traits:
        good = []
        for points in spreads:
            met = frozenset(n for n, is_met in enumerate(judges) if is_met(points, trait))
            seen.add(met)
            good += [points] * (len(met) == len(goals))
        if good:
            best = min(good, key=lambda points: (sum(points.values()), points["hp"]))
            builds.append({"points": best, "trait": trait, "spent": sum(best.values())})
    subsets = (list(s) for size in range(1, len(goals) + 1) for s in combinations(range(len(goals)), size))
    conflict = next((subset for subset in subsets if not any(met.issuperset(subset) for met in seen)), None)
    return sorted(builds, key=lambda build: build["spent"]), conflict


def expect_the_cheapest(game, hero, goals, spreads, note=None):
    """Where goals tie stats together, several spreads may be as cheap and have as few points in HP."""
    (builds, conflict), (found, found_conflict) = exhaustive(game, hero, goals, spreads), solved(game, hero, goals)
    prices = [[(one["trait"], one["spent"], one["points"]["hp"]) for one in each] for each in (builds, found)]
    assert (prices[1], found_conflict) == (prices[0], conflict), note
    for build, goal in product(found, goals):
        assert build["points"] in spreads, note
        assert judge(game, hero, goal)(build["points"], build["trait"]), note
    return builds, conflict


def solved(game, hero, goals):
    hero = hero if any(goal["goal"] == "survive" for goal in goals) else without(hero, "exhausted")
    goals = [goal if goal["goal"] == "ko" else goal | {"foe": without(goal["foe"], "exhausted")} for goal in goals]
    answer = find_spreads(SpreadRequest.model_validate({"hero": hero, "goals": goals}), game).model_dump()
    assert answer["feasible"] == bool(answer["builds"])
    return [without(build, "stats") for build in answer["builds"]], answer["conflict"]


def random_hero(game, floors):
    return without(game.request()["defender"], "hp", "trait") | {"points": floors}


def close_goal(game, hero, spreads, wanted=lambda goal: True):
    """If possible, one that some of a few builds meet and others do not."""
    rng, goal = game.rng, None
    for _ in range(30):
        request, aim = game.request(), rng.choice(("survive", "ko") * 2 + ("outspeed",))
        drawn = {"goal": aim, "foe": request["defender"], "field": request.get("field")}
        if aim != "outspeed":
            drawn |= {"skill": request["skill"], "hits": rng.randint(1, 4)}
        if wanted(drawn):
            goal, is_met = drawn, judge(game, hero, drawn)
            if len({is_met(rng.choice(spreads), hero.get("trait")) for _ in range(5)}) == 2:
                break
    return goal


def every_spread(floors):
    extras = (
        Counter(stats)
        for count in range(62 - sum(floors.values()))
        for stats in combinations_with_replacement(STATS, count)
    )
    spreads = ({stat: floors[stat] + extra[stat] for stat in STATS} for extra in extras)
    return [points for points in spreads if max(points.values()) <= 30]


def test_every_legal_build_above_high_floors():
    """The floors leave few enough builds to count each one, whatever stats the goals seem to be about."""
    kinds = Counter()
    for seed in seeds(18):
        game = Game.random(seed)
        floors = game.points(58)
        hero, spreads = random_hero(game, floors), every_spread(floors)
        if seed % 3 == 0:
            hero["trait"] = game.rng.choice((None, "t0"))
        try:
            goals = [close_goal(game, hero, spreads) for _ in range(game.rng.randint(1, 4))]
            builds, conflict = expect_the_cheapest(game, hero, goals, spreads, seed)
        except WorkLimit:
            continue
        kinds[min(2, len(conflict or ())) or ("free" if builds[-1]["spent"] == 58 else "paid")] += 1
    assert kinds.keys() >= {"paid", 1}


PLANE = [dict.fromkeys(STATS, 0) | {"hp": hp, "defense": own} for hp, own in product(range(31), repeat=2)]


def test_every_spread_of_bulk():
    paid = 0
    for seed in seeds(4):
        game = Game.random(seed)
        hero = random_hero(game, {}) | {"trait": game.rng.choice((None, "t0"))}

        def is_on_defense(goal, skills=game.catalogue.skills, game=game, hero=hero):
            skill = skills.get(str(goal.get("skill")))
            if goal["goal"] != "survive" or not skill:
                return False
            request = {"attacker": without(goal["foe"], "exhausted"), "defender": hero, "field": goal["field"]}
            scenario = game.scenario(request | {"skill": goal["skill"]})
            return Setup(scenario, Budget()).possible.stats_read(1) == ["defense"]

        try:
            goals = list(filter(None, (close_goal(game, hero, PLANE, is_on_defense) for _ in range(2))))
            builds, conflict = exhaustive(game, hero, goals, PLANE)
        except WorkLimit:
            continue
        assert solved(game, hero, goals) == (builds, conflict), seed
        paid += bool(builds and builds[0]["spent"])
    assert paid


def bob_against(pack, *goals, **hero):
    game = Game(pack)
    goals = [{"goal": "survive", "foe": {"hero": "ann"}, "skill": "hit"} | goal for goal in goals]
    return game, {"hero": "bob", "trait": None} | hero, goals


def survivors(game, hero, goal, stat):
    is_met = judge(game, hero, goal)
    return [spent for spent in range(31) if is_met({stat: spent}, None)]


def test_more_hp_can_be_worse():
    """Three hits of 50 heal a Bob of 200 HP, left at exactly a quarter, and no bigger one. The fifth downs 230 HP."""
    heal = on("turn_end", "heal", percent=100, once=True, only_if={"hp_at_least": 20, "hp_at_most": 25})
    game, hero, goals = bob_against(arena_pack(defender=side(heal)), {"hits": 5})
    assert survivors(game, hero, goals[0], "hp") == [0]
    assert solved(game, hero, goals) == ([{"points": PLANE[0], "trait": None, "spent": 0}], None)
    floored = hero | {"points": {"hp": 1}}
    expected = exhaustive(game, floored, goals, [points for points in PLANE if points["hp"]])
    assert solved(game, floored, goals) == expected
    assert expected[0][0]["spent"] > 1


def test_more_defence_can_be_worse():
    """Two hits of 50 leave half, which heals. One point makes them 49, and the third then skips the heal's range."""
    heal = on("turn_end", "heal", percent=100, once=True, only_if={"hp_at_least": 45, "hp_at_most": 50})
    game, hero, goals = bob_against(arena_pack(defender=side(heal)), {"hits": 5})
    # From 27 points a hit deals 39, and five of them leave 5 HP.
    assert survivors(game, hero, goals[0], "defense") == [0, 27, 28, 29, 30]
    assert solved(game, hero, goals)[0][0]["spent"] == 0
    floored = hero | {"points": {"defense": 1}}
    assert solved(game, floored, goals) == exhaustive(game, floored, goals, [p for p in PLANE if p["defense"]])


def test_of_equal_spreads_the_one_with_the_fewest_hp_points():
    """Four hits of 50 take exactly 200 HP: one point in HP is enough, and so is one in Def."""
    game, hero, goals = bob_against(arena_pack(), {"hits": 4})
    assert solved(game, hero, goals)[0] == [{"points": PLANE[0] | {"defense": 1}, "trait": None, "spent": 1}]


def test_builds_come_by_price_then_no_trait_then_in_pack_order():
    game, hero, goals = bob_against(arena_pack(), {"hits": 4})
    builds, _ = solved(game, without(hero, "trait"), goals)
    assert [build["trait"] for build in builds] == ["stout", "hardy", None, "fierce", "keen", "hasty", "slight"]


@pytest.mark.parametrize(("speed_floor", "conflict"), [(0, [0, 1, 3]), (30, [0, 1])])
def test_the_conflict_is_the_smallest_then_the_first(speed_floor, conflict):
    """Each of the first two takes 30 points, and the last two take 2 each."""
    pack = arena_pack(hit(power=101), defender=side(stats={"attack": 71, "sp_attack": 71}))
    pack["skills"].append(pack["skills"][0] | {"slug": "ray", "name": "Ray", "category": "special"})
    # 21 × 101 × 101 // (102 × 50) is 42, and with 100 for the attacking stat it is 41.
    foe = {"hero": "ann", "hp": 42, "points": {"defense": 2, "sp_defense": 2}}
    goals = [{"goal": "ko", "foe": foe, "skill": skill, "hits": 1} for skill in ("hit", "ray")]
    goals += [{"goal": "survive", "foe": {"hero": "ann"}, "skill": "hit", "hits": 1}]
    goals += [{"goal": "outspeed", "foe": {"hero": "ann", "points": {"speed": 1}}}] * 2
    assert solved(Game(pack), {"hero": "bob", "trait": None, "points": {"speed": speed_floor}}, goals) == ([], conflict)


def spreads_of(floors, *stats):
    spreads = (
        PLANE[0] | floors | dict(zip(stats, spent, strict=True)) for spent in product(range(31), repeat=len(stats))
    )
    return [one for one in spreads if sum(one.values()) <= 61 and all(one[stat] >= floors[stat] for stat in floors)]


def test_attack_that_a_ko_needs_is_paid_for_in_defence_against_a_skill_that_strikes_with_it():
    """To deal 55, Bob needs 110 Atk. Four hits of his own Atk then take 220 HP, unless he has more bulk."""
    pack = arena_pack(hit(attack_stat="foe_attack"))
    pack["skills"].append(without(pack["skills"][0], "attack_stat") | {"slug": "jab", "name": "Jab"})
    ko = {"goal": "ko", "foe": {"hero": "ann", "hp": 55}, "skill": "jab", "hits": 1}
    game, hero, goals = bob_against(pack, {"hits": 4}, ko)
    assert solved(game, hero, goals)[0][0]["points"] == PLANE[0] | {"hp": 1, "attack": 10, "defense": 9}
    assert solved(game, hero, goals[:1])[0][0]["points"] == PLANE[0] | {"defense": 1}


@pytest.mark.parametrize("percent", [20, 45])
def test_a_shield_of_one_stat_is_weighed_against_the_others(percent):
    pack = arena_pack(hit(power=170), defender=side(on("turn_end", "shield", percent=percent, of="sp_attack")))
    floors = {"speed": 30, "sp_defense": 19}
    game, hero, goals = bob_against(pack, {"hits": 4 if percent == 20 else 6}, points=floors)
    builds, _ = expect_the_cheapest(game, hero, goals, spreads_of(floors, "hp", "defense", "sp_attack"))
    assert builds[0]["spent"] > 49


def test_a_fixed_damage_asks_for_hp_alone():
    game, hero, goals = bob_against(arena_pack({"category": "physical", "damage": 52}), {"hits": 4})
    assert solved(game, hero, goals)[0] == [{"points": PLANE[0] | {"hp": 9}, "trait": None, "spent": 9}]


def test_a_ko_may_need_hp():
    """Each use costs 67 HP, and four are needed: with 201 HP or fewer, the third is the last."""
    game = Game(arena_pack(hit(on("use", "hurt", amount=67))))
    goal = {"goal": "ko", "foe": {"hero": "bob"}, "skill": "hit", "hits": 4}
    assert solved(game, {"hero": "ann", "trait": None}, [goal])[0] == [
        {"points": PLANE[0] | {"hp": 2}, "trait": None, "spent": 2}
    ]
