"""Where a battle stands between two steps."""

from collections.abc import Sequence
from typing import Final

from rules.engine.branch import STAGE_BITS, UNSTAGED, Branch, Layers
from rules.engine.held import SPENT_BITS
from rules.engine.scenario import Loadout
from rules.engine.terms import MAX_SKILLS, TEAM_SIZE, Status

Teams = Sequence[Sequence[Loadout]]

# A choice is a small number: the place of a skill, SWITCH plus the place of a member, or PASS. Links hold these.
SWITCH: Final = MAX_SKILLS
PASS: Final = SWITCH + TEAM_SIZE
NO_SKILL: Final = -1
MAX_TURNS: Final = 500


class Position:
    """Some lists go by side, and the others by seat: see `seat`. A seat that a small team leaves empty has no HP."""

    def __init__(
        self, hp: list[int], status: list[Status], spent: list[int], uses: list[tuple[int, ...]], active: list[int]
    ) -> None:
        self.hp = hp
        self.status = status
        self.spent = spent  # as one side's share of `Branch.spent`
        self.uses = uses
        self.active = active  # a seat for each side
        self.stages = [UNSTAGED, UNSTAGED]  # as one side's share of `Branch.stages`
        self.first_skill = [NO_SKILL, NO_SKILL]  # used since entering
        self.entries = [0, 0]  # since each side last used a skill. No rule reads this: the computer does
        self.layers: list[Layers] = [(), ()]
        self.terrain: str | None = None
        self.terrain_turns = 0
        self.turn = 0  # how many are played; a replacement is not one
        self.over = False
        self.winner: int | None = None

    @property
    def awaits_replacement(self) -> bool:
        return not (self.over or (self.hp[self.active[0]] and self.hp[self.active[1]]))

    def member(self, side: int) -> int:
        """The active hero's place in its team."""
        return self.active[side] - seat(side, 0)

    def bench(self, side: int) -> list[int]:
        """The seats of those that could come in."""
        return [each for each in range(seat(side, 0), seat(side + 1, 0)) if self.hp[each] and each != self.active[side]]

    def has_bench(self, side: int) -> bool:
        for each in range(seat(side, 0), seat(side + 1, 0)):  # noqa: SIM110
            if self.hp[each] and each != self.active[side]:
                return True
        return False

    def is_exhausted(self, side: int) -> bool:
        return not max(self.uses[self.active[side]], default=0)

    def send_in(self, side: int, member: int) -> None:
        self.active[side] = seat(side, member)
        self.stages[side] = UNSTAGED
        self.first_skill[side] = NO_SKILL
        self.entries[side] += 1

    def spend_use(self, side: int, skill: int) -> None:
        self.entries[side] = 0
        uses = self.uses[self.active[side]]
        self.uses[self.active[side]] = (*uses[:skill], uses[skill] - 1, *uses[skill + 1 :])
        if self.first_skill[side] == NO_SKILL:
            self.first_skill[side] = skill

    def copy(self) -> "Position":
        twin = Position(self.hp.copy(), self.status.copy(), self.spent.copy(), self.uses.copy(), self.active.copy())
        twin.stages = self.stages.copy()
        twin.first_skill = self.first_skill.copy()
        twin.entries = self.entries.copy()
        twin.layers = self.layers.copy()
        twin.terrain = self.terrain
        twin.terrain_turns = self.terrain_turns
        twin.turn = self.turn
        twin.over = self.over
        twin.winner = self.winner
        return twin

    def branch(self, lead: int = 0) -> Branch:
        """The two active heroes as the turn engine takes them, with the `lead` side as its attacker."""
        other = 1 - lead
        first, second = self.active[lead], self.active[other]
        branch = Branch(
            [self.hp[first], self.hp[second]],
            (self.status[first], self.status[second]),
            self.stages[other] << STAGE_BITS | self.stages[lead],
            (self.layers[lead], self.layers[other]),
            self.terrain,
            self.terrain_turns,
        )
        branch.spent = self.spent[second] << SPENT_BITS | self.spent[first]
        return branch

    def absorb(self, branch: Branch, lead: int) -> None:
        """The reverse of `branch`."""
        for role in range(2):
            side = role ^ lead
            active = self.active[side]
            self.hp[active] = branch.hp[role]
            self.status[active] = branch.status[role]
            self.spent[active] = branch.spent >> role * SPENT_BITS & (1 << SPENT_BITS) - 1
            self.stages[side] = branch.stages >> role * STAGE_BITS & (1 << STAGE_BITS) - 1
            self.layers[side] = branch.layers[role]
        self.terrain = branch.terrain
        self.terrain_turns = branch.terrain_turns


def seat(side: int, member: int) -> int:
    """One number for each of the twelve heroes."""
    return side * TEAM_SIZE + member


def seated(teams: Teams) -> dict[int, Loadout]:
    return {seat(side, member): hero for side, team in enumerate(teams) for member, hero in enumerate(team)}


def lined_up(teams: Teams) -> Position:
    """Before anybody enters."""
    seats = 2 * TEAM_SIZE
    position = Position([0] * seats, ["none"] * seats, [0] * seats, [()] * seats, [seat(0, 0), seat(1, 0)])
    for each, hero in seated(teams).items():
        position.hp[each] = hero.side.stats["hp"]
        position.uses[each] = tuple(skill.uses for skill in hero.skills)
    return position
