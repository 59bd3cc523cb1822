"""How often each hero's team wins, in battles of the computer between random teams.

python -m scripts.balance_report [PACK_FILE] [--battles N] [--seed N]
"""

import argparse
import os
from collections import Counter
from pathlib import Path
from random import Random

import django

STARTER = Path(__file__).parent.parent / "rules" / "starter.yaml"


def report(file: Path, battles: int, seed: int) -> None:
    from core.odds import REQUEST_STEPS
    from packs.files import PackFile
    from packs.publish import candidate_of
    from rules.engine.battle.series import DRAW, Score, Series, confidence_interval, seat
    from teambuilder.random_team import random_lineup

    catalogue, random = candidate_of(PackFile(file.name, file.read_bytes()).read()).catalogue, Random(seed)
    played, won, kos = Counter[str](), Counter[str](), Counter[str]()
    draws = turns = 0
    for number in range(battles):
        teams = [random_lineup(catalogue, random).members for _side in range(2)]
        series = Series(catalogue, [[member.loadout for member in team] for team in teams], number, score := Score())
        while not score.battles:
            series.advance(1, REQUEST_STEPS)
        draws, turns = draws + score.outcomes[DRAW], turns + score.turns
        for side, team in enumerate(teams):
            for index, member in enumerate(team):
                # A hero on both sides wins and loses at once, which would only pull its rate towards a half.
                if all(foe.hero is not member.hero for foe in teams[1 - side]):
                    played[member.hero.slug] += 1
                    won[member.hero.slug] += score.outcomes[side]
                    kos[member.hero.slug] += score.kos[seat(side, index)]
    print(f"{catalogue.pinned}: {battles} battles, {draws} drawn, {turns / battles:.0f} turns on average")
    for slug in sorted(played, key=lambda slug: -won[slug] / played[slug]):
        low, high = confidence_interval(won[slug], played[slug])
        print(f"{slug:24} {won[slug] / played[slug]:.1%} ({low:.0%} to {high:.0%})  {kos[slug] / played[slug]:.2f} KOs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=STARTER)
    parser.add_argument("--battles", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=0)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "escouade.settings")
    django.setup()
    report(**vars(parser.parse_args()))


if __name__ == "__main__":
    main()
