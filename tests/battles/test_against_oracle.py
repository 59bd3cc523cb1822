"""The engine, followed pair by pair by the oracle on random packs and teams."""

from collections import Counter

from tests.battles.following import followed
from tests.battles.random_battles import seeds
from tests.oracle.brute_force import find
from tests.rules.arena import ask

BATTLES = seeds(100)


def test_each_pair_has_the_oracles_outcomes_with_the_oracles_chances():
    seen = Counter()
    for seed in BATTLES:
        for match, _game, _states in followed(seed):
            now = match.position
            seen.update(states=1, ended=now.over, replacements=now.awaits_replacement, pauses=now.is_paused)
    print(dict(seen))
    assert seen["ended"] >= 0.7 * len(BATTLES)
    assert seen["replacements"] >= 2 * len(BATTLES)
    assert seen["pauses"] >= len(BATTLES) / 2


def test_the_calculators_outcomes_include_what_the_battle_then_deals():
    seen = Counter()
    for seed in BATTLES:
        before, read = None, 0
        for match, game, states in followed(seed):
            news, read = match.log[read:], len(match.log)
            news = [row for row in news if row.kind != "coin"]
            # Only the turn's first action starts from a state that the test knows.
            if before and news and news[0].kind == "use" and is_like_a_count(game, before, news[0].subject):
                side, skill = news[0].side, news[0].subject
                dealt = sum(row.amount for row in news if row.kind == "strike" and row.side != side)
                outcomes = ask(match.lineups.catalogue, calc_request(game, before, side, skill)).outcomes
                assert dealt in outcomes, (seed, match.pairs)
                seen.update(uses=1, dealt=dealt > 0, uncertain=len(outcomes) > 1)
            before = states[0] if len(states) == 1 else None
    print(dict(seen))
    assert seen["dealt"] >= 1.8 * len(BATTLES)
    assert seen["uncertain"] >= len(BATTLES) / 5


def is_like_a_count(game, state, skill):
    """A count starts with no last skill, and takes the foe to be attacking."""
    game.load(state)
    held = [effect for hero in game.active for _, effect in game.held(hero)]
    held += find(game.pack["skills"], skill).get("effects", [])
    return not game.pause and not any("foe_action" in e.get("only_if", {}) or e["do"] == "lose_uses" for e in held)


def calc_request(game, state, side, skill):
    game.load(state)
    request = {"attacker": calc_side(game, side) | {"uses_left": 1}, "defender": calc_side(game, 1 - side)}
    if game.terrain:
        request["field"] = {"terrain": game.terrain, "terrain_turns": game.terrain_turns}
    return request | {"skill": skill}


def calc_side(game, side):
    """`spent` is for a whole passive or item, so these go inline, less each effect that is spent."""
    hero, left = game.active[side], {"passive": [], "item": []}
    for place, effect in hero.own_effects():
        if place not in hero.spent:
            left[place[0]].append(effect)
    entry = find(game.pack["heroes"], hero.side["hero"]) | {"passive": {"name": "Gift", "effects": left["passive"]}}
    state = {"hp": hero.hp, "status": hero.status, "stages": hero.stages, "buffs": hero.buffs, "shield": hero.shield}
    return hero.side | state | {"hero": entry, "item": {"effects": left["item"]} if hero.has_item else None}
