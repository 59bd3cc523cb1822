"""How often a team wins with each hero, item and skill, in battles of the computer between random teams.

python -m scripts.balance_report [PACK_FILE] [--battles N] [--seed N]
"""

import argparse
import os
from collections import Counter
from pathlib import Path
from random import Random
from statistics import mean
from typing import TYPE_CHECKING

import django

if TYPE_CHECKING:
    from teambuilder.lineup import Member

Entry = tuple[str, str]  # a table's title, and a slug

STARTER = Path(__file__).parent.parent / "rules" / "starter.yaml"


def report(file: Path, battles: int, seed: int) -> None:
    from bench.varied_teams import varied_lineup
    from core.odds import REQUEST_STEPS
    from packs.files import PackFile
    from packs.publish import candidate_of
    from rules.engine.battle.series import DRAW, Score, Series, confidence_interval, seat

    catalogue, random = candidate_of(PackFile(file.name, file.read_bytes()).read()).catalogue, Random(seed)
    played, won, kos = Counter[Entry](), Counter[Entry](), Counter[Entry]()
    draws, turns = 0, []
    for number in range(battles):
        teams = [varied_lineup(catalogue, random).members for _side in range(2)]
        series = Series(catalogue, [[member.loadout for member in team] for team in teams], number, score := Score())
        while not score.battles:
            series.advance(1, REQUEST_STEPS)
        draws += score.outcomes[DRAW]
        turns.append(score.turns)
        brought = [{entry for member in team for entry in entries_of(member)} for team in teams]
        for side, team in enumerate(teams):
            # What both sides bring wins and loses at once, which would only pull its rate towards a half.
            for entry in brought[side] - brought[1 - side]:
                played[entry] += 1
                won[entry] += score.outcomes[side]
                kos[entry] += sum(score.kos[seat(side, n)] for n, each in enumerate(team) if entry in entries_of(each))
    print(f"{catalogue.pinned}: {battles} battles, {draws} drawn")
    print(f"{mean(turns):.0f} turns on average, {max(turns)} at most")
    for kind in ("Heroes", "Items", "Skills"):
        print(f"\n{kind}")
        for entry in sorted((e for e in played if e[0] == kind), key=lambda e: (-won[e] / played[e], e)):
            low, high = confidence_interval(won[entry], count := played[entry])
            rate = f"{won[entry] / count:.1%} ({low:.0%} to {high:.0%})"
            print(f"{entry[1]:24} {rate}  {kos[entry] / count:.2f} KOs  {count} battles")


def entries_of(member: "Member") -> list[Entry]:
    items = [("Items", member.item.slug)] if member.item else []
    return [("Heroes", member.hero.slug), *items, *(("Skills", skill.slug) for skill in member.skills)]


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
