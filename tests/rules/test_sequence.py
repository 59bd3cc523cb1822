"""Sequences, and the quickest sure order. Heroes and skills are those of `tests/battles/ground.py`."""

import random
from itertools import product

from core.odds import Budget
from rules.engine.sequence import SequenceStep, Start, play_sequence, quickest_order
from tests.battles.ground import Lineups, hero, pack_and_teams
from tests.battles.random_battles import seeds
from tests.oracle.brute_force import TooBig
from tests.oracle.random_games import random_fighter, random_pack, slugs
from tests.oracle.sequence import solve_sequence
from tests.rules.arena import catalogue_of, effect_skill, hit, loadout_of, modifier, on

SHARPEN = {"sharpen": effect_skill(on("use", "stage", stat="attack", by=6))}


def random_sequence(seed):
    rng = random.Random(seed)
    pack = random_pack(rng)
    for skill in pack["skills"]:
        skill["uses"] = rng.choice((1, 5))
    request = {"attacker": random_fighter(rng, pack), "defender": random_fighter(rng, pack), "steps": []}
    request["defender"]["exhausted"] = rng.random() < 0.1
    request["field"] = {"terrain": rng.choice(slugs(pack, "terrains"))} if rng.random() < 0.3 else {}
    for _ in range(rng.randint(1, 5)):
        newcomer = {
            k: v for k, v in random_fighter(rng, pack).items() if k not in ("stages", "hazards", "buffs", "shield")
        }
        more = [(0.6, "reply", rng.choice(slugs(pack, "skills"))), (0.2, "attacker", newcomer)]
        step = {"skill": rng.choice(slugs(pack, "skills"))}
        request["steps"].append(step | {key: value for chance, key, value in more if rng.random() < chance})
    return pack, request


def start_of(catalogue, request):
    terrain = request["field"].get("terrain")
    sides = tuple(loadout_of(catalogue, request[role]).side for role in ("attacker", "defender"))
    return Start(catalogue, sides, terrain, catalogue.terrains[terrain].turns if terrain else 0)


def test_the_engine_agrees_with_the_brute_force_on_random_sequences():
    checked = 0
    for seed in seeds(200):
        pack, request = random_sequence(seed)
        try:
            expected = solve_sequence(pack, request)
        except TooBig:
            continue
        catalogue = catalogue_of(pack)
        steps = [
            SequenceStep(
                catalogue.skills[step["skill"]],
                catalogue.skills.get(step.get("reply")),
                loadout_of(catalogue, step["attacker"]).side if "attacker" in step else None,
            )
            for step in request["steps"]
        ]
        rows = play_sequence(start_of(catalogue, request), steps, Budget())
        assert [(row.attacker_down, row.defender_down, row.defender_hp) for row in rows] == expected, seed
        checked += 1
    assert checked >= 0.8 * len(seeds(200))


def order(attacker, defender, **entries):
    lineups = Lineups(*pack_and_teams(attacker, defender, **entries))
    (own,), (foe,) = lineups.loadouts
    found = quickest_order(Start(lineups.catalogue, (own.side, foe.side)), own.skills, Budget())
    return found and ([skill.slug for skill in found.skills], found.repeating)


def test_a_boost_and_then_a_hit_beats_four_hits():
    assert order(hero(skills=["hit", "sharpen"]), hero(), skills=SHARPEN) == (["sharpen", "hit"], 4)


def test_no_order_is_offered_where_repeating_is_as_quick():
    assert order(hero(skills=["hit", "sharpen"]), hero(hp=100), skills=SHARPEN) is None


def test_an_order_is_offered_where_no_skill_has_the_uses_to_do_it_alone():
    few = {"hit": hit(uses=2), "dart": hit(uses=2)}
    assert order(hero(skills=["hit", "dart"]), hero(), skills=few) == (["hit", "hit", "dart", "dart"], None)


def test_an_order_keeps_to_a_restriction():
    locked = hero(modifier("restrict", to="one_skill"), skills=["hit", "sharpen"])
    assert order(locked, hero(), skills=SHARPEN) is None


def test_the_quickest_order_is_the_shortest_of_all_that_are_sure():
    offered = 0
    for seed in seeds(150):
        pack, request = random_sequence(seed)
        # An order is advice for a battle, so unlike a sequence it may not name a skill that cannot be chosen.
        passives = [each["passive"] for each in pack["heroes"]]
        for entry in (*pack["items"], *pack["terrains"], *pack["skills"], *pack.get("buffs", []), *passives):
            unbinding = [e for e in entry.get("effects", []) if e["do"] not in ("restrict", "lose_uses", "cancel")]
            entry["effects"] = unbinding
        catalogue = catalogue_of(pack)
        start, skills = start_of(catalogue, request), list(catalogue.skills.values())[:3]
        sure = [
            tried
            for length in (1, 2, 3)
            for tried in product(skills, repeat=length)
            if all(tried.count(skill) <= skill.uses for skill in tried)
            and play_sequence(start, [SequenceStep(skill) for skill in tried], Budget())[-1].defender_down == 1
        ]
        shortest = [tried for tried in sure if len(tried) == len(sure[0])]
        if shortest:
            found = quickest_order(start, skills, Budget())
            repeating_will_do = any(all(skill is tried[0] for skill in tried) for tried in shortest)
            assert found is None if repeating_will_do else tuple(found.skills) in shortest, seed
            offered += not repeating_will_do
    assert offered >= len(seeds(150)) / 15
