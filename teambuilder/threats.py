"""The foes that do best in duels with a team's members."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.engine.duel.solve import UNKNOWN, Bounds
from rules.rival_duels import RivalDuels, SolvedDuel
from rules.sets import NamedBuild
from teambuilder.lineup import Lineup

_ALL_SEARCHED = 48  # up to so many foes, each gets a full search
# With more, short duels choose that many. For ten teams on `starter`, they held the true five worst every time.
_SHORTLIST, _SHORT_STEPS = 24, 6_000


class Threat(NamedTuple):
    foe: NamedBuild
    duels: list[SolvedDuel | None]  # by member; None for one that is not worked out yet

    @property
    def bounds(self) -> list[Bounds]:
        return [duel.verdict.bounds if duel else UNKNOWN for duel in self.duels]

    @property
    def beats(self) -> int:
        """How many members it is proven to beat."""
        return sum(each.outcome == "loss" for each in self.bounds)


class Threats(NamedTuple):
    ranked: list[Threat]  # the foes that get a full search, most dangerous first
    done: int  # duels, short ones included
    total: int


def find_threats(lineup: Lineup, foes: Sequence[NamedBuild], seconds: float) -> Threats:
    """Rank the foes by the members' chances, after working for that long on the duels that are not cached."""
    work, ours = RivalDuels(lineup.catalogue, seconds), [member.build for member in lineup.members]

    def searched(foes: Sequence[NamedBuild], steps: int = 0) -> list[Threat]:
        return list(map(Threat, foes, work.table(ours, [foe.build for foe in foes], steps)))

    if len(foes) > _ALL_SEARCHED:
        # The proven bound counts too: a short search often underrates a foe that wins slowly.
        rough = sorted(searched(foes, _SHORT_STEPS), key=lambda t: sum(b.estimate + b.low for b in t.bounds))
        foes = [threat.foe for threat in rough[:_SHORTLIST]]
    ranked = sorted(searched(foes), key=lambda threat: sum(each.estimate for each in threat.bounds))
    return Threats(ranked, work.done, work.total)
