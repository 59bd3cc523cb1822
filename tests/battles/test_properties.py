"""What holds of any battle, on random packs and teams."""

from collections import Counter

from tests.battles.random_battles import random_lineups, random_pairs, seeds
from tests.oracle.brute_force import built_stats


def played(seed):
    match = random_lineups(seed).start(seed)
    for pair in random_pairs(match, seed):
        match.play(pair)
    return match


def test_every_battle_ends_within_bounds_and_always_offers_a_choice():
    seen = Counter()
    for seed in seeds(200):
        lineups = random_lineups(seed)
        match = lineups.start(seed)
        most = [[built_stats(lineups.pack, member)["hp"] for member in team] for team in lineups.teams]
        before, pauses = match.state, 0
        for pair in random_pairs(match, seed):
            pauses += match.position.is_paused
            after = match.play(pair).state
            assert len(match.pairs) - pauses <= 500 + 10, seed
            assert pauses <= 2 * match.position.turn, seed
            assert all(after["legal"]) or (after["over"] and after["legal"] == [[], []]), seed
            for side in (0, 1):
                heroes = before["sides"][side]["heroes"], after["sides"][side]["heroes"]
                for was, now, max_hp in zip(*heroes, most[side], strict=True):
                    assert 0 <= now["hp"] <= max_hp, seed
                    assert was["hp"] or (now["hp"], now["status"]) == (0, was["status"]), seed
                    assert all(-6 <= stage <= 6 for stage in now["stages"].values()), seed
                    assert all(0 <= left <= was["uses"][skill] for skill, left in now["uses"].items()), seed
            before = after
        winner = match.position.winner
        if winner is None:
            assert match.position.turn == 500, seed
        assert [any(team) for team in match.hp] == [winner != 1, winner != 0], seed
        seen.update({winner: 1, "pairs": len(match.pairs)})
    print(dict(seen))
    assert min(seen[0], seen[1]) >= 0.35 * len(seeds(200))


def test_a_replay_is_identical_with_or_without_a_log():
    for seed in seeds(60):
        match, lineups = played(seed), random_lineups(seed)
        again = lineups.start(seed).play(*match.pairs)
        assert (again.state, again.log) == (match.state, match.log), seed
        assert lineups.start(seed, logged=False).play(*match.pairs).state == match.state, seed


def test_the_log_tells_each_fall_once_and_ends_on_the_final_hp():
    for seed in seeds(60):
        match = played(seed)
        told = sorted((row.side, row.members[row.side]) for row in match.log if row.kind == "down")
        assert told == [(side, n) for side in (0, 1) for n, hp in enumerate(match.hp[side]) if not hp], seed
        assert list(match.log[-1].hp) == [match.hero(side)["hp"] for side in (0, 1)], seed
