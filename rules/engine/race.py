"""Two heroes, each repeating one skill on the other: who is sure to KO first.

The counts are made apart, so none sees the damage that the other hero deals.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from core.odds import Budget, WorkLimit
from rules.engine.count import KoCount
from rules.engine.entries import Skill
from rules.engine.explain import speeds
from rules.engine.order import Place, place
from rules.engine.ranking import _may_harm, _or_never, _promise, hp_fraction
from rules.engine.scenario import Loadout, Ruleset, Scenario, Side
from rules.engine.unmodelled import unmodelled_in

Outcome = Literal["win", "loss", "open"]

_NEVER = 1000  # more hits than any skill has uses


class Blow(NamedTuple):
    """What one skill does to one foe."""

    skill: Skill
    fewest: int | None  # hits to a possible KO
    most: int | None  # and to a sure one
    fraction: float  # of the foe's HP that a use takes, for ranking only

    @classmethod
    def of(cls, count: KoCount) -> "Blow":
        return cls(count.setup.skill, count.possible, count.guaranteed, hp_fraction(count))

    @property
    def pace(self) -> float:
        """For ranking: greater for fewer hits to a sure KO."""
        return 1 / (self.most or _NEVER) + self.fraction / _NEVER


class Race(NamedTuple):
    """The two blows are those that explain the outcome."""

    ours: Blow | None
    theirs: Blow | None
    place: Place  # ours
    outcome: Outcome
    is_exact: bool

    def skill(self, side: int) -> Skill | None:
        blow = self.theirs if side else self.ours
        return blow.skill if blow else None


def race(ruleset: Ruleset, ours: Loadout, theirs: Loadout, budget: Budget) -> Race:
    own, other = list(_counts(ruleset, ours, theirs.side, budget)), list(_counts(ruleset, theirs, ours.side, budget))
    is_exact = all(map(_is_exact, own + other)) and not any(map(_is_unmodelled, (ours, theirs)))
    blows = ([Blow.of(count) for count in counts if count] for counts in (own, other))
    return judge(next(blows), next(blows), speeds(ruleset, (ours.side, theirs.side)), is_exact)


def judge(ours: Sequence[Blow], theirs: Sequence[Blow], speed: tuple[int, int], is_exact: bool) -> Race:
    """A side wins if one of its skills KOs before any of the other's can, however the chances fall."""
    blows = (_ranked(ours), _ranked(theirs))
    shown = [side[0] if side else None for side in blows]
    outcome: Outcome = "open"
    for side in (0, 1):
        speeds_met = (speed[side], speed[1 - side])
        for blow in (blow for blow in blows[side] if blow.most is not None):
            spoilers = [reply for reply in blows[1 - side] if not _lands_first(blow, reply, *speeds_met)]
            if not spoilers:
                outcome, shown[side] = "loss" if side else "win", blow
                return _race(shown[0], shown[1], speed, outcome, is_exact)
            if blow is blows[side][0]:
                shown[1 - side] = spoilers[0]
    return _race(shown[0], shown[1], speed, outcome, is_exact)


def _counts(ruleset: Ruleset, user: Loadout, foe: Side, budget: Budget) -> Iterator[KoCount | None]:
    """A skill that has not KOed by the time another surely has can change no outcome, and is counted no further."""
    until, sides = _NEVER, (user.side, foe)
    for skill in sorted(
        filter(_may_harm, user.skills), key=lambda skill: -_promise(ruleset, user.side.hero, skill, foe)
    ):
        try:
            with budget.lend(budget.left // 2) as loan:
                count = KoCount(Scenario(ruleset, sides, skill, skill.uses), loan).advance(until)
                if count.possible is not None and (count.possible < until or skill.priority):
                    count.finish()  # it may be the one that is shown
        except WorkLimit:
            yield None
        else:
            until = min(until, count.guaranteed or _NEVER)
            yield count


def _is_exact(count: KoCount | None) -> bool:
    return count is not None and not count.cut_short and not unmodelled_in(count.setup)


def _is_unmodelled(loadout: Loadout) -> bool:
    return any(
        entry and entry.is_unmodelled for entry in (loadout.side.hero.passive, loadout.side.item, *loadout.skills)
    )


def _ranked(blows: Sequence[Blow]) -> list[Blow]:
    """Those that do any harm, best first. Of two that need as many hits, the one that goes earlier."""
    return sorted(
        (blow for blow in blows if blow.fewest is not None or blow.fraction),
        key=lambda b: (_or_never(b.most), _or_never(b.fewest), -b.skill.priority * (b.fewest is not None), -b.fraction),
    )


def _lands_first(blow: Blow, reply: Blow, speed: int, foe_speed: int) -> bool:
    moves_first = place(blow.skill.priority, speed, reply.skill.priority, foe_speed) == "first"
    return _or_never(blow.most) < _or_never(reply.fewest) + moves_first


def _race(ours: Blow | None, theirs: Blow | None, speed: tuple[int, int], outcome: Outcome, is_exact: bool) -> Race:
    own, other = (blow.skill.priority if blow else 0 for blow in (ours, theirs))
    return Race(ours, theirs, place(own, speed[0], other, speed[1]), outcome, is_exact)
