"""Print how well a pack is balanced: each hero's share of duels won, and the hits that a KO takes.

Usage: python scripts/roster_report.py [PACK_FILE]
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import combinations, permutations
from pathlib import Path
from statistics import median
from typing import NamedTuple

from django.conf import settings

# Packs import Django's translation, which wants settings. The site's own would set up its home folder.
if not settings.configured:
    settings.configure(USE_I18N=False)

from core.faults import InvalidInput
from core.odds import Budget
from packs.check import check_pack
from packs.files import PackFile
from rules.catalogue import Catalogue
from rules.engine.count import KoCount
from rules.engine.entries import PackHero, Skill
from rules.engine.scenario import Scenario, Side
from rules.engine.terms import ATTACKER, MAX_SKILLS, MAX_STAT_POINTS, Stat

STARTER = Path(__file__).parent.parent / "rules" / "starter.yaml"
HORIZON = 8  # turns: a duel that lasts longer is a draw


class Fighter(NamedTuple):
    hero: PackHero
    side: Side
    attacks: list[Skill]


class Plan(NamedTuple):
    """One attack, repeated on one foe."""

    pace: tuple[int, int]  # priority, then speed: the greater acts first
    # The chance that the foe falls at each (turn, at that turn's end rather than to the hit).
    falls: dict[tuple[int, bool], float]
    neutral_stab: bool

    @property
    def mean_turns(self) -> float:
        return HORIZON + 1 - sum((HORIZON + 1 - turn) * chance for (turn, _), chance in self.falls.items())


class Report(NamedTuple):
    shares: dict[str, float]  # of duels won, by hero
    hits: dict[int, float]  # the share of neutral STAB attacks by hits to KO; `HORIZON + 1` stands for any more


def load(path: Path) -> Catalogue:
    return Catalogue(check_pack(PackFile(path.name, path.read_bytes()).read()), revision="")


def report(catalogue: Catalogue) -> Report:
    fighters = list(typical_builds(catalogue))
    plans = {
        (one.hero.slug, other.hero.slug): [plan(catalogue, one.side, other.side, skill) for skill in one.attacks]
        for one, other in permutations(fighters, 2)
    }
    best = {pair: min(options, key=lambda option: option.mean_turns) for pair, options in plans.items()}
    shares = {fighter.hero.slug: 0.0 for fighter in fighters}
    for one, other in combinations(shares, 2):
        won = win_chance(best[one, other], best[other, one])
        shares[one] += won / (len(fighters) - 1)
        shares[other] += (1 - won) / (len(fighters) - 1)
    hits = Counter(likeliest_hits(option) for options in plans.values() for option in options if option.neutral_stab)
    return Report(shares, {number: count / hits.total() for number, count in sorted(hits.items())})


def typical_builds(catalogue: Catalogue) -> Iterator[Fighter]:
    """Give each hero full points and a trait in its first attack's stat, and full points in speed if fast, else HP."""
    middling_speed = median(hero.stats.speed for hero in catalogue.heroes.values())
    for hero in catalogue.heroes.values():
        skills = [catalogue.skills[slug] for slug in hero.skills[:MAX_SKILLS]]
        attacks: list[Skill] = [skill for skill in skills if skill.power]
        if not attacks:
            continue
        main = attacks[0].stats[ATTACKER]
        second: Stat = "speed" if hero.stats.speed > middling_speed and main != "speed" else "hp"
        spare = "sp_attack" if attacks[0].category == "physical" else "attack"
        trait = next((trait for trait in catalogue.trait_pairs if (trait.up, trait.down) == (main, spare)), None)
        side = Side.fresh(hero, {main: MAX_STAT_POINTS, second: MAX_STAT_POINTS}, trait)
        yield Fighter(hero, side._replace(entering=True), attacks)


def plan(catalogue: Catalogue, attacker: Side, defender: Side, skill: Skill) -> Plan:
    scenario = Scenario(catalogue, (attacker, defender), skill, min(skill.uses, HORIZON))
    count = KoCount(scenario, Budget()).finish()
    falls = {(0, True): float(count.on_entry)}
    for odds in count.odds:
        falls[odds.hits, False] = float(odds.on_hit) - sum(falls.values())
        falls[odds.hits, True] = float(odds.by_turn_end - odds.on_hit)
    start = count.before_first_use
    speed = count.setup.stats_in_play(start, "speed")[ATTACKER] if start else 0
    return Plan((skill.priority, speed), falls, scenario.has_natural_stab and scenario.chart_effectiveness == 1)


def win_chance(mine: Plan, theirs: Plan) -> float:
    """Return the chance that my plan knocks out first. A draw is half a win."""
    lead = (mine.pace > theirs.pace) - (mine.pace < theirs.pace)
    my_chance, their_chance = sum(mine.falls.values()), sum(theirs.falls.values())
    edge = my_chance * (1 - their_chance) - their_chance * (1 - my_chance)
    for my_moment, chance in mine.falls.items():
        for their_moment, other_chance in theirs.falls.items():
            if my_moment != their_moment:
                edge += chance * other_chance * (1 if my_moment < their_moment else -1)
            else:
                # The first to act strikes first, but its own end of turn comes first too.
                edge += chance * other_chance * (-lead if my_moment[1] else lead)
    return (1 + edge) / 2


def likeliest_hits(option: Plan) -> int:
    by_turn = {HORIZON + 1: 1 - sum(option.falls.values())}
    for (turn, _), chance in option.falls.items():
        by_turn[turn] = by_turn.get(turn, 0) + chance
    return max(by_turn, key=by_turn.__getitem__)


def main() -> None:
    parser = argparse.ArgumentParser(description="Print how well a pack is balanced.")
    parser.add_argument("pack", nargs="?", type=Path, default=STARTER, help="a pack file (default: the starter pack)")
    path = parser.parse_args().pack
    try:
        catalogue = load(path)
    except OSError as error:
        parser.error(f"cannot read {path}: {error.strerror}")
    except InvalidInput:
        parser.error(f"{path} is not a valid pack: `escouade loadpack` lists its faults")
    if not catalogue.heroes:
        parser.error(f"{path} has no heroes")
    shares, hits = report(catalogue)
    print("Share of duels won")
    for slug in sorted(shares, key=shares.__getitem__, reverse=True):
        print(f"  {slug:<14} {catalogue.heroes[slug].type:<9} {shares[slug]:4.0%}")
    print("\nHits to KO, neutral STAB attacks")
    for number, share in hits.items():
        print(f"  {f'{number}+' if number > HORIZON else number:<3} {share:6.1%}")


if __name__ == "__main__":
    main()
