"""Print how well a pack is balanced: each hero's share of duels won, and the hits that a KO takes.

Usage: python scripts/roster_report.py [PACK_FILE]
"""

import argparse
import os
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, permutations
from pathlib import Path
from statistics import median
from typing import NamedTuple

import django

from rules.engine.matchup import chart_effectiveness, has_stab

# The modules below import the site's models, so Django has to be set up first.
# ruff: noqa: E402
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "escouade.settings")
django.setup()

from core.faults import InvalidInput
from core.odds import Budget
from packs.check import check_pack
from packs.files import PackFile
from rules.catalogue import Catalogue
from rules.engine.count import KoCount
from rules.engine.duel.solve import Outcome, solve_duel
from rules.engine.scenario import Loadout, Scenario, Side
from rules.engine.terms import ATTACKER, MAX_SKILLS, MAX_STAT_POINTS, Stat

STARTER = Path(__file__).parent.parent / "rules" / "starter.yaml"
DUEL_STEPS = 300_000
MOST_HITS = 8


class Report(NamedTuple):
    shares: dict[str, float]  # of duels won, by hero
    outcomes: Counter[Outcome]  # how many duels are sure, known as a chance, or only estimated
    hits: dict[int, float]  # the share of neutral STAB attacks by hits to KO; `MOST_HITS + 1` stands for any more


def load(path: Path) -> Catalogue:
    return Catalogue(check_pack(PackFile(path.name, path.read_bytes()).read()), revision="")


def report(catalogue: Catalogue) -> Report:
    fighters = {fighter.side.hero.slug or "": fighter for fighter in typical_builds(catalogue)}
    shares, outcomes = dict.fromkeys(fighters, 0.0), Counter[Outcome]()
    for one, other in combinations(fighters, 2):
        bounds = solve_duel(catalogue, (fighters[one], fighters[other]), DUEL_STEPS).bounds
        outcomes[bounds.outcome] += 1
        shares[one] += bounds.estimate / (len(fighters) - 1)
        shares[other] += (1 - bounds.estimate) / (len(fighters) - 1)
    hits = Counter(
        number for one, other in permutations(fighters.values(), 2) for number in neutral_hits(catalogue, one, other)
    )
    return Report(shares, outcomes, {number: count / hits.total() for number, count in sorted(hits.items())})


def typical_builds(catalogue: Catalogue) -> Iterator[Loadout]:
    """Give each hero full points and a trait in its first attack's stat, and full points in speed if fast, else HP."""
    middling_speed = median(hero.stats.speed for hero in catalogue.heroes.values())
    for hero in catalogue.heroes.values():
        skills = [catalogue.skills[slug] for slug in hero.skills[:MAX_SKILLS]]
        attacks = [skill for skill in skills if skill.is_attack]
        if not attacks:
            continue
        main = attacks[0].stats[ATTACKER]
        second: Stat = "speed" if hero.stats.speed > middling_speed and main != "speed" else "hp"
        spare = "sp_attack" if attacks[0].category == "physical" else "attack"
        trait = next((trait for trait in catalogue.trait_pairs if (trait.up, trait.down) == (main, spare)), None)
        side = Side.fresh(hero, {main: MAX_STAT_POINTS, second: MAX_STAT_POINTS}, trait)
        yield Loadout(side._replace(entering=True), skills)


def neutral_hits(catalogue: Catalogue, attacker: Loadout, defender: Loadout) -> Iterator[int]:
    """Yield the likeliest number of hits to KO for each STAB attack that the defender's type takes at ×1."""
    for skill in attacker.skills:
        scenario = Scenario(catalogue, (attacker.side, defender.side), skill, min(skill.uses, MOST_HITS))
        is_neutral = chart_effectiveness(catalogue, skill.type, defender.side.hero.type) == 1
        if skill.is_attack and is_neutral and has_stab(skill.type, attacker.side.hero.type):
            count = KoCount(scenario, Budget()).finish()
            chances = {0: count.on_entry}
            for odds in count.odds:
                chances[odds.hits] = odds.by_turn_end - sum(chances.values())
            chances[MOST_HITS + 1] = 1 - sum(chances.values(), Fraction())
            yield max(chances, key=chances.__getitem__)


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
    shares, outcomes, hits = report(catalogue)
    print(f"Share of duels won ({outcomes['open']} of the {outcomes.total()} duels are estimates)")
    for slug in sorted(shares, key=shares.__getitem__, reverse=True):
        print(f"  {slug:<14} {catalogue.heroes[slug].type:<9} {shares[slug]:4.0%}")
    print("\nHits to KO, neutral STAB attacks")
    for number, share in hits.items():
        print(f"  {f'{number}+' if number > MOST_HITS else number:<3} {share:6.1%}")


if __name__ == "__main__":
    main()
