"""Where each member stands in the roster's order of speed."""

from typing import NamedTuple

from rules.engine.suggest import Spread
from rules.rivals import Rival, rivals, speed_of
from teambuilder.team import Lineup


class Rung(NamedTuple):
    member: int
    speed: int
    faster: list[Rival]  # those that are slower than the rung above
    tied: list[Rival]
    outspeeds: int


class Ladder(NamedTuple):
    rungs: list[Rung]
    slower: list[Rival]  # than every member


def ladder(lineup: Lineup, spread: Spread) -> Ladder:
    speeds = [speed_of(lineup.catalogue, member.arriving.side) for member in lineup.members]
    rungs: list[Rung] = []
    below = rivals(lineup.catalogue, spread)
    for index, speed in sorted(enumerate(speeds), key=lambda pair: -pair[1]):
        faster, tied = [r for r in below if r.speed > speed], [r for r in below if r.speed == speed]
        below = below[len(faster) + len(tied) :]
        rungs.append(
            Rung(index, speed, faster, rungs[-1].tied if rungs and rungs[-1].speed == speed else tied, len(below))
        )
    return Ladder(rungs, below)
