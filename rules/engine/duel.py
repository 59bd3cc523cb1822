"""Two heroes face to face around one skill."""

from collections.abc import Hashable
from typing import Final

from core.odds import Budget, Dice, EveryOutcome
from rules.engine.branch import Branch, opening_branch
from rules.engine.builds import hp_at
from rules.engine.events import Event, EventKind, Source
from rules.engine.held import Held, MaxHp, once_bits
from rules.engine.index import Index
from rules.engine.scenario import Scenario, Side
from rules.engine.terms import ATTACKER, DEFENDER, SIDES, StagedStat

_TWIN_STEPS: Final = 40
_SETUP_STEPS: Final = (
    70  # with the heroes' own effects, which are few; a pack may have any number of terrains and hazards
)


class Decided(Exception):
    """A side's last hero is down, which stops a battle at that very moment."""

    def __init__(self, loser: int) -> None:
        self.loser = loser


class Duel:
    """All that stays fixed while branches change.

    Without `dice` it serves a KO count: it follows every outcome, and leaves out effects whose result the count never
    reads, since they would only keep equal branches apart. With `dice` every effect runs, and a `log` records it.
    """

    def __init__(
        self,
        scenario: Scenario,
        budget: Budget,
        dice: Dice | None = None,
        log: list[Event] | None = None,
        like: "Duel | None" = None,
    ) -> None:
        """It borrows the index of `like`, whose scenario may differ in the sides' builds and HP alone."""
        self.scenario = scenario
        self.ruleset = scenario.ruleset
        self.sides = scenario.sides
        self.max_hp: MaxHp = (scenario.sides[ATTACKER].stats["hp"], scenario.sides[DEFENDER].stats["hp"])
        self.skill = scenario.skill
        self.budget = budget
        self.dice = dice or EveryOutcome(budget)
        self.log = log
        self.is_last: tuple[bool, ...] = (False, False)  # in a battle: whether each hero is the last of its side
        self.spent_at_first: int | None = None  # in a battle, which knows each spent effect and not just its entry
        self.acted: set[Held] = set()  # what has had a say on any branch
        self.strike_cache: dict[Hashable, tuple[int, int]] = {}
        self.tallies_hp_lost: bool = like is not None and like.tallies_hp_lost  # in place of damage
        if like is None:
            budget.spend(_SETUP_STEPS)
        self.index: Index = Index(scenario, budget, prunes=dice is None) if like is None else like.index

    def opening(self) -> Branch:
        """The state as the scenario gives it."""
        branch = opening_branch(self.sides, self.scenario.terrain, self.scenario.terrain_turns)
        for side in SIDES:
            for kind in self.sides[side].spent:
                branch.spent |= once_bits(side, kind)
        if self.spent_at_first is not None:
            branch.spent = self.spent_at_first
        return branch

    def on_budget(self, budget: Budget) -> "Duel":
        """A twin for a count, which leaves no trace on this duel or its budget."""
        return Duel(self.scenario, budget, like=self)

    def with_side(self, index: int, side: Side) -> "Duel":
        """A twin where that side differs in its build and its HP alone."""
        self.budget.spend(_TWIN_STEPS)
        return Duel(self.scenario.replacing(index, side), self.budget, like=self)

    def with_figures(self, index: int, max_hp: int, hp_percent: int, stat: StagedStat | None, figure: int) -> "Duel":
        """For a solver, which tries figures whatever the points that give them."""
        side = self.sides[index]
        stats = {**side.stats, "hp": max_hp, stat: figure} if stat else {**side.stats, "hp": max_hp}
        return self.with_side(index, Side(*side[:3], stats, hp_at(max_hp, hp_percent), *side[5:]))  # type: ignore[arg-type]

    def held(self, branch: Branch, side: int, moment: str) -> list[Held]:
        """In order: the skill's effects, the passive's, the item's, the terrain's."""
        if branch.terrain and (by_terrain := self.index.with_terrain[side].get(moment)):
            effects = by_terrain.get(branch.terrain)
            if effects and not ("terrain" in self.index.own[side] and self.first_that_holds(branch, side, "terrain")):
                return effects
        return self.index.own[side].get(moment) or []

    def first_that_holds(self, branch: Branch, side: int, moment: str) -> Held | None:
        """For `endure`, or for an immunity, whose moment is its `to`."""
        if moment not in self.index.own[side]:
            return None
        candidates = self.held(branch, side, moment)
        self.budget.spend(1 + len(candidates))
        for held in candidates:
            if held.holds(branch, self.max_hp):
                self.acted.add(held)
                return held
        return None

    def fall(self, branch: Branch, side: int) -> None:
        self.note("down", branch, side)
        if self.is_last[side]:
            raise Decided(side)

    def note(
        self,
        kind: EventKind,
        branch: Branch,
        side: int | None,
        source: Source | None = None,
        amount: int | None = None,
        subject: str | None = None,
    ) -> None:
        if self.log is not None:
            self.log.append(Event(kind, side, tuple(branch.hp), source, amount, subject))
