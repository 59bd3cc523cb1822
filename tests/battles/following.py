"""The oracle, following the engine through a random battle."""

import json
from collections import Counter
from contextlib import suppress

from tests.battles.ground import spelled
from tests.battles.random_battles import random_lineups, random_pairs
from tests.oracle.battle import Game
from tests.oracle.brute_force import TooBig

MAX_PATHS = 150
MAX_PAIRS = 60  # past this, a battle mostly goes round in circles


class Disagreement(AssertionError):
    pass


def followed(seed, pack=None):
    """After the entries and each pair: the match, the oracle, and its states that fit all that was shown so far.

    There may be several, since a spent effect does not show. Each pair must have the same outcomes with the same
    chances in both. It gives up on a pair with too many paths. Given a `pack`, the oracle plays by that one.
    """
    lineups = random_lineups(seed)
    match, game = lineups.start(seed), Game(pack or lineups.pack, lineups.teams)

    def fitting(reached):
        shown = engines_view(match)
        if not (fit := [state for state in reached if oracles_view(game, state) == shown]):
            raise Disagreement(f"seed {seed}, after {match.pairs}: the oracle has no state like {shown}")
        return fit

    with suppress(TooBig):
        states = fitting(game.outcomes(game.save(), None, MAX_PATHS))
        yield match, game, states
        for _, pair in zip(range(MAX_PAIRS), random_pairs(match, seed), strict=False):
            futures = [game.outcomes(state, [spelled(choice) for choice in pair], MAX_PATHS) for state in states]
            chances = summed((engines_view(outcome), chance) for outcome, chance in match.outcomes(pair))
            expected = [summed((oracles_view(game, s), chance) for s, chance in each.items()) for each in futures]
            if chances not in expected:
                raise Disagreement(f"seed {seed}, {pair} after {match.pairs}: {chances} is not {expected[0]}")
            match.play(pair)
            states = fitting({state for future in futures for state in future})
            yield match, game, states


def summed(outcomes):
    chances = Counter()
    for view, chance in outcomes:
        chances[view] += chance
    return chances


def engines_view(match):
    more = [(match.buffs(side), match.shield(side), match.position.side(side).has_item) for side in (0, 1)]
    return json.dumps([match.state, more], sort_keys=True)


def oracles_view(game, state):
    shown = game.shown(state)
    return json.dumps([shown, [(hero.buffs, hero.shield, hero.has_item) for hero in game.active]], sort_keys=True)
