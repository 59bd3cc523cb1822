"""A team's members among its foes, by speed on the first turn."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.catalogue import Catalogue
from rules.engine.scenario import Side
from rules.engine.unmodelled import unmodelled_warnings
from rules.rivals import speeds_in_play
from rules.sets import NamedBuild
from teambuilder.lineup import Lineup


class Speed(NamedTuple):
    """A build's speed after its own effects, as it enters against a neutral foe."""

    side: Side
    value: int  # the built speed, if the work limit was met
    is_counted: bool  # within the work limit
    is_exact: bool  # counted, with a modelled passive and item

    @classmethod
    def of(cls, side: Side, catalogue: Catalogue) -> "Speed":
        side = side._replace(entering=True)
        if (found := speeds_in_play(catalogue, side)) is None:
            return cls(side, side.stats["speed"], False, False)
        unmodelled = unmodelled_warnings([((), side.hero.passive), ((), side.item)], catalogue)
        return cls(side, found[0], True, not any(unmodelled))


class Rival(NamedTuple):
    foe: NamedBuild
    speed: Speed


class Meeting(NamedTuple):
    """The speeds of a member and a foe once both have entered, since either's effects may reach the other."""

    rival: Rival
    own: int
    theirs: int


class Rung(NamedTuple):
    """One member's place in the speed order."""

    member: int
    speed: int
    is_exact: bool
    faster: list[Rival]  # the rivals between this member and the next faster member
    tied: list[Rival]
    outspeeds: int  # how many rivals are slower when they meet
    exceptions: list[Meeting]  # those that go otherwise than their places say


class Ladder(NamedTuple):
    rungs: list[Rung]
    slower: list[Rival]  # the rivals that are slower than every member


def speed_ladder(lineup: Lineup, foes: Sequence[NamedBuild]) -> Ladder:
    """Place the members, fastest first, among the foes."""
    catalogue, rungs = lineup.catalogue, list[Rung]()
    speeds = [Speed.of(member.loadout.side, catalogue) for member in lineup.members]
    rivals = [Rival(foe, Speed.of(foe.build.loadout.side, catalogue)) for foe in foes]
    below = rivals = sorted(rivals, key=lambda rival: -rival.speed.value)
    for index, own in sorted(enumerate(speeds), key=lambda pair: -pair[1].value):
        faster = [rival for rival in below if rival.speed.value > own.value]
        below = [rival for rival in below if rival.speed.value < own.value]
        tied = [rival for rival in rivals if rival.speed.value == own.value]
        meetings, are_counted = _meetings(catalogue, own, rivals)
        outspeeds = sum(each.own > each.theirs for each in meetings)
        exceptions = [m for m in meetings if _order(m.own, m.theirs) != _order(own.value, m.rival.speed.value)]
        rungs.append(Rung(index, own.value, own.is_exact and are_counted, faster, tied, outspeeds, exceptions))
    return Ladder(rungs, below)


def _meetings(catalogue: Catalogue, own: Speed, rivals: Sequence[Rival]) -> tuple[list[Meeting], bool]:
    """Return the member's meeting with each rival, and whether all were counted where both heroes alone could be."""
    meetings, are_counted = [], True
    for rival in rivals:
        found = None
        if own.is_counted and rival.speed.is_counted:
            found = speeds_in_play(catalogue, own.side, rival.speed.side)
            are_counted &= found is not None
        meetings.append(Meeting(rival, *(found or (own.value, rival.speed.value))))
    return meetings, are_counted


def _order(own: int, theirs: int) -> int:
    return (own > theirs) - (own < theirs)
