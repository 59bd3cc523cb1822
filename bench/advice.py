"""Advice on `starter`, checked in whole battles between computer players, which it was not computed from."""

import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from multiprocessing import get_context
from random import Random
from statistics import fmean, median, stdev

from bench.targets import target_note
from core.odds import REQUEST_STEPS, Budget
from escouade.cli import tune_garbage_collector
from packs.repository import PackRepository
from rules.catalogue import DEFAULT_PACK, Catalogue
from rules.engine.battle.battle import Battle
from rules.engine.battle.computer import Computer
from rules.engine.battle.hint import hint
from rules.engine.battle.series import DRAW, Score, Series
from rules.engine.suggest import USUAL_SPREAD, spread_build
from rules.engine.terms import TEAM_SIZE
from rules.sets import Build, our_set, set_pool, sets_of
from teambuilder.advice.completion import Completion
from teambuilder.advice.foes import Foes, Progress, forget_advice
from teambuilder.advice.heroes import HeroSearch
from teambuilder.advice.sets import SetSearch

TRIALS, BATTLES_A_TRIAL = 150, 8
FIRST_SEED = 1_000_000  # the searches and the hint were tuned on lower seeds
TIMED = 10
SUGGESTION_SECONDS, HINT_SECONDS = 3, 1

Teams = tuple[list[Build], list[Build]]  # the advised team, and the other

_catalogue: Catalogue  # set before the workers are forked
_suggested_sets: dict[str, Build] = {}


def run(trials: int = TRIALS) -> None:
    global _catalogue
    _catalogue = PackRepository().require(Catalogue, DEFAULT_PACK)
    tune_garbage_collector()  # as a server does
    _time_suggestions()
    seeds = range(FIRST_SEED, FIRST_SEED + trials)
    with _workers() as pool:
        _suggested_sets.update(zip(_catalogue.heroes, pool.map(_suggested_set, _catalogue.heroes), strict=True))
    for name, draw, target in (
        ("the suggested sixth hero, against the same five and a random one", _with_sixth, 0.55),
        ("a team completed from one hero, against random teams of sets", _completed, 0.70),
        ("suggested sets, against the generic spread on the same heroes", _with_sets, 0.60),
        ("  the same, with the suggested item on both sides", _with_sets_and_same_items, None),
    ):
        with _workers() as pool:
            rates = list(pool.map(_win_rate, [draw] * trials, seeds))
        # A trial's battles share their teams, so the interval is over trials.
        rate, margin = fmean(rates), 1.96 * stdev(rates) / sqrt(trials)
        note = target_note(rate >= target, f"{target:.0%}") if target else ""
        print(f"{name}: {rate:.1%} ± {margin:.1%} of {trials * BATTLES_A_TRIAL} battles {note}")
    _check_hints(seeds[::4])  # these battles search on every move, so they are slow


def _workers() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(os.cpu_count(), get_context("fork"))


def _foes() -> Foes:
    return Foes(_catalogue, set_pool(_catalogue).sets)


def _random_team(random: Random, size: int = TEAM_SIZE) -> list[Build]:
    heroes = random.sample(list(_catalogue.heroes.values()), size)
    return [random.choice(sets_of(_catalogue, hero)).build for hero in heroes]


def _suggested_set(slug: str) -> Build:
    return SetSearch(_foes(), our_set(_catalogue, _catalogue.heroes[slug])).finish().builds[0]


def _with_sixth(random: Random) -> list[Teams]:
    five = _random_team(random, TEAM_SIZE - 1)
    sixth, present = HeroSearch(_foes(), five).finish().builds[0], {member.hero.slug for member in five}
    others = [each.build for each in set_pool(_catalogue).sets if each.build.hero.slug not in present]
    return [([*five, sixth], [*five, other]) for other in random.sample(others, BATTLES_A_TRIAL // 2)]


def _completed(random: Random) -> list[Teams]:
    team = Completion(_foes(), _random_team(random, 1)).finish()
    return [(team, _random_team(random)) for _ in range(BATTLES_A_TRIAL // 2)]


def _with_sets(random: Random, keeps_item: bool = False) -> list[Teams]:
    """The generic build has the usual spread, the four suggested skills and no item."""

    def generic(build: Build) -> Build:
        points, trait = spread_build(USUAL_SPREAD, build.hero, _catalogue.trait_pairs)
        item = build.item if keeps_item else None
        return our_set(_catalogue, build.hero)._replace(points=points, trait=trait, item=item)

    teams = [[_suggested_sets[each.hero.slug] for each in _random_team(random)] for _ in range(BATTLES_A_TRIAL // 2)]
    return [(team, [generic(build) for build in team]) for team in teams]


def _with_sets_and_same_items(random: Random) -> list[Teams]:
    return _with_sets(random, keeps_item=True)


def _win_rate(draw: Callable[[Random], list[Teams]], seed: int) -> float:
    """Each pair of teams plays twice, with the sides swapped and new leads. A draw counts half."""
    random, points = Random(seed), []
    for pair in draw(random):
        for side in range(2):
            teams = [[build.loadout for build in random.sample(team, len(team))] for team in pair]
            series = Series(_catalogue, teams[::-1] if side else teams, random.getrandbits(32), score := Score())
            while not score.battles:
                series.advance(1, REQUEST_STEPS)
            points.append(score.outcomes[side] + score.outcomes[DRAW] / 2)
    return fmean(points)


def _time_suggestions() -> None:
    random = Random(FIRST_SEED)
    for name, new_search in (
        ("hero", lambda team: HeroSearch(_foes(), team)),
        ("set", lambda team: SetSearch(_foes(), team[0])),
    ):
        first, whole = [], []
        for _ in range(TIMED):
            forget_advice()
            start, progress = time.process_time(), Progress()
            search = new_search(_random_team(random, TEAM_SIZE - 1))
            while progress.rounds < search.rounds:
                search.suggestions(progress := search.advance(progress))
                first += [time.process_time() - start] if progress.rounds == 1 else []
            whole.append(time.process_time() - start)
        note = target_note(max(first) <= SUGGESTION_SECONDS, f"{SUGGESTION_SECONDS} s")
        print(f"a first suggested {name}: {_spread(first)} {note}; the whole search: {_spread(whole)}")


def _check_hints(seeds: range) -> None:
    with _workers() as pool:
        battles = list(pool.map(_follow_hints, seeds))
    hints = [(chance, points, seconds) for points, given in battles for chance, seconds in given]
    seconds = [each[2] for each in hints]
    print(f"a hint: {_spread(seconds)} {target_note(max(seconds) <= HINT_SECONDS, f'{HINT_SECONDS} s')}")
    print(f"following the hints wins {fmean(points for points, _ in battles):.0%} of {len(battles)} battles")
    for fifth in range(5):
        if group := [each for each in hints if min(int(each[0] * 5), 4) == fifth]:
            said, won = fmean(each[0] for each in group), fmean(each[1] for each in group)
            print(f"  {len(group)} hints that said {said:.0%} on average were followed by {won:.0%} wins")


def _follow_hints(seed: int) -> tuple[float, list[tuple[float, float]]]:
    """Play the best hint against the battle page's computer. Return the result, and each hint's chance and time."""
    random, given = Random(seed), []
    teams = [[build.loadout for build in _random_team(random)] for _side in range(2)]
    battle = Battle(_catalogue, teams, seed, Budget())
    while not battle.state.over:
        own = battle.legal[0][0]
        if len(battle.legal[0]) > 1:
            start = time.process_time()
            own, chance = hint(battle.state, 0).choices[0]
            given.append((chance.estimate, time.process_time() - start))
        battle.play((own, Computer().choose(battle.state, battle.choices, battle.tie_breaks())[1]))
    return 0.5 if battle.state.winner is None else 1 - battle.state.winner, given


def _spread(seconds: Sequence[float]) -> str:
    return f"{median(seconds):.2f} s median, {max(seconds):.2f} at worst"
