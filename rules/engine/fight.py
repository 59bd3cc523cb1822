"""What stays fixed in a fight: the pack's rules and both teams."""

from collections.abc import Mapping
from typing import Final

from core.odds import Budget
from rules.engine.bound import once_bits
from rules.engine.matchup import Matchup
from rules.engine.scenario import Adjust, Loadout, Ruleset, Side, Teams
from rules.engine.state import USE_BITS, HeroState, SideState, State, full_bench
from rules.engine.terms import Stat

_NO_ADJUSTMENT: Final = Adjust()
_NO_BENCH: Final = full_bench([])


class Fight:
    """The fixed part of a fight, which makes its first state and its matchups.

    In a battle, a side loses the moment its last hero is down, and a hero with no use left is exhausted.
    A KO count and a sequence are not battles: they stop by their own rules, and a hero is exhausted only if so marked.
    """

    def __init__(self, ruleset: Ruleset, teams: Teams, is_battle: bool, adjust: Adjust = _NO_ADJUSTMENT) -> None:
        self.ruleset = ruleset
        self.teams = teams
        self.is_battle = is_battle
        self._adjust = adjust
        self._matchups: dict[tuple[int, int], Matchup] = {}
        self._marked_exhausted = (teams[0][0].side.exhausted, teams[1][0].side.exhausted)

    def matchup(self, first: int, second: int, budget: Budget) -> Matchup:
        """The matchup between two members, one of each team."""
        matchup = self._matchups.get((first, second))
        if matchup is None:
            matchup = Matchup(self.ruleset, self.teams[0][first], self.teams[1][second], self._adjust, budget)
            self._matchups[first, second] = matchup
        return matchup

    def stats(self, side: int, member: int) -> dict[Stat, int]:
        return _as_dict(self.teams[side][member].side.stats)

    def is_exhausted(self, state: State, side: int) -> bool:
        if self.is_battle:
            return not state.side(side).uses
        return self._marked_exhausted[1] if side else self._marked_exhausted[0]

    def start(self, budget: Budget, terrain: str | None, turns: int, leads: tuple[Side, Side] | None = None) -> State:
        """The state as the teams give it, before anybody enters. A solver may try other figures as `leads`."""
        first, second = leads or (self.teams[0][0].side, self.teams[1][0].side)
        matchup = self.matchup(0, 0, budget)
        sides = self._side(matchup, 0, first, terrain, budget), self._side(matchup, 1, second, terrain, budget)
        state = State(self, matchup, sides[0], sides[1])
        state.terrain, state.terrain_turns = terrain, turns
        return state

    def _side(self, matchup: Matchup, number: int, lead: Side, terrain: str | None, budget: Budget) -> SideState:
        team, stats = self.teams[number], _as_dict(lead.stats)
        bench = full_bench([_benched(member) for member in team[1:]]) if len(team) > 1 else _NO_BENCH
        buffs, has_item = tuple(sorted(lead.buffs.items())) if lead.buffs else (), matchup.has_item[number]
        side = SideState(0, stats, stats["hp"], matchup.table(number, has_item, buffs, terrain, budget), bench)
        side.buffs, side.has_item, side.shield = buffs, has_item, lead.shield
        side.hp, side.status, side.spent, side.uses = lead.hp, lead.status, _spent(lead), _uses(team[0])
        side.first_skill, side.last_skill = lead.first_skill, lead.last_skill
        if lead.hazards:
            side.hazards = tuple(sorted(lead.hazards.items()))
        if lead.stages:
            for stat, stage in lead.stages.items():
                side.move_stage(stat, stage)
        return side


def _benched(member: Loadout) -> HeroState:
    return HeroState(
        member.side.hp, member.side.status, _spent(member.side), _uses(member), member.side.item is not None
    )


def _spent(side: Side) -> int:
    bits = side.spent_bits
    if side.spent:
        for kind in side.spent:
            bits |= once_bits(kind)
    return bits


def _uses(member: Loadout) -> int:
    packed = 0
    for place, left in enumerate([skill.uses for skill in member.skills] if member.uses is None else member.uses):
        packed |= left << USE_BITS * place
    return packed


def _as_dict(stats: Mapping[Stat, int]) -> dict[Stat, int]:
    return stats if isinstance(stats, dict) else dict(stats)
