"""The roster's heroes that this team should fear most."""

from typing import NamedTuple

from rules.engine.race import Race
from rules.engine.scenario import Side
from rules.engine.suggest import Spread
from rules.rivals import most_dangerous, race_against
from teambuilder.team import Lineup


class Threat(NamedTuple):
    foe: Side
    races: list[Race]  # by member

    @property
    def beats(self) -> int:
        return sum(race.outcome == "loss" for race in self.races)


def threats(lineup: Lineup, spread: Spread) -> list[Threat]:
    """Worst first: by the members that each beats, then by how few hits it needs on all of them."""
    catalogue, loadouts = lineup.catalogue, [member.arriving for member in lineup.members]
    found = [
        Threat(rival.side, [race_against(catalogue, loadout, rival.side) for loadout in loadouts])
        for rival in most_dangerous(catalogue, spread, [loadout.side for loadout in loadouts])
    ]
    return sorted(found, key=lambda threat: (-threat.beats, -_pace(threat)))


def _pace(threat: Threat) -> float:
    blows = [race.theirs for race in threat.races if race.theirs]
    return sum(blow.pace for blow in blows)
