"""The engine, followed pair by pair by the oracle on random packs and teams."""

from collections import Counter
from contextlib import suppress

from tests.battles.ground import spelled
from tests.battles.random_battles import random_lineups, random_pairs, seeds
from tests.oracle.battle import Game
from tests.oracle.brute_force import TooBig, find
from tests.rules.arena import ask

MAX_PATHS = 150


def followed(seed):
    """After the entries and each pair: the match, the oracle, and its states that fit all that was shown so far.

    There may be several, since a spent effect does not show. It gives up on a pair with too many paths.
    """
    lineups = random_lineups(seed)
    match, game = lineups.start(seed), Game(lineups.pack, lineups.teams)

    def fitting(states, pair):
        reached = {state for start in states for state in game.outcomes(start, pair, MAX_PATHS)}
        shown = match.state
        fit = [state for state in reached if game.shown(state) == shown]
        assert fit, f"seed {seed}, after {match.pairs}: {shown} is none of {[game.shown(s) for s in reached][:2]}"
        return fit

    with suppress(TooBig):
        states = fitting([game.save()], None)
        yield match, game, states
        for pair in random_pairs(match, seed):
            match.play(pair)
            states = fitting(states, [spelled(choice) for choice in pair])
            yield match, game, states


def test_each_state_and_its_legal_choices_are_among_the_oracles():
    seen = Counter()
    for seed in seeds(100):
        for match, _game, _states in followed(seed):
            seen.update(states=1, ended=match.position.over, replacements=match.position.awaits_replacement)
    print(dict(seen))
    assert seen["ended"] >= 0.8 * len(seeds(100))
    assert seen["replacements"] >= 2 * len(seeds(100))


def test_the_calculators_outcomes_include_what_the_battle_then_deals():
    seen = Counter()
    for seed in seeds(60):
        before, read = None, 0
        for match, game, states in followed(seed):
            news, read = match.log[read:], len(match.log)
            news = [row for row in news if row.kind != "coin"]
            # Only the turn's first action starts from a state that the test knows.
            if before and news[0].kind == "use":
                side, skill = news[0].side, news[0].subject
                dealt = sum(row.amount for row in news if row.kind == "strike" and row.side != side)
                outcomes = ask(match.lineups.catalogue, calc_request(game, before, side, skill)).outcomes
                assert dealt in outcomes, (seed, match.pairs)
                seen.update(uses=1, dealt=dealt > 0, uncertain=len(outcomes) > 1)
            before = states[0] if len(states) == 1 else None
    print(dict(seen))
    assert seen["dealt"] >= 3 * len(seeds(60))
    assert seen["uncertain"] >= len(seeds(60)) / 4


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
    state = {"hp": hero.hp, "status": hero.status, "stages": hero.stages}
    return hero.side | state | {"hero": entry, "item": {"effects": left["item"]}}
