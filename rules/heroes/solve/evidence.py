"""Something that was seen of a foe, and the builds that could have shown it."""

from collections.abc import Hashable
from typing import Literal, NamedTuple

from rules.heroes.builds import every_figure
from rules.heroes.count import play_entries
from rules.heroes.damage import stat_in_play
from rules.heroes.duel import Duel
from rules.heroes.entries import Item
from rules.heroes.order import place
from rules.heroes.scenario import Scenario
from rules.heroes.solve.dependence import all_held, hp_readers
from rules.heroes.terms import ATTACKER, DEFENDER, StagedStat
from rules.heroes.turn import use_skill
from rules.odds import Budget

PercentRounding = Literal["nearest", "down", "up", "any"]
Results = frozenset[int]

# These can change what the strikes of one use deal, or whether they land.
_BEFORE_THE_LAST_STRIKE = (
    "enter",
    "hazards",
    "poison",
    "burn",
    "burn_penalty",
    "terrain",
    "attacks",
    "stage_drops",
    "indirect",
)
_ON_A_STRIKE, _BETWEEN_STRIKES = ("scale_dealt", "scale_taken", "endure"), ("struck", "hp_lost")


class Figure(NamedTuple):
    """What one use of a skill did to its target."""

    amount: int
    is_hp_lost: bool = False  # which stops at the HP that it had; else the damage, which does not
    rounding: PercentRounding | None = None  # if it is a percent of the target's max HP

    def bounds(self, max_hp: int) -> tuple[int, int]:
        """The least and the greatest figure that would be shown so."""
        if self.rounding is None:
            return self.amount, self.amount
        # In halves of a percent: the lower end, and whether it is included; the upper one likewise.
        below, from_it, above, up_to_it = {
            "nearest": (-1, 1, 1, 0),
            "down": (0, 1, 2, 0),
            "up": (-2, 0, 0, 1),
            "any": (-2, 0, 2, 0),
        }[self.rounding]
        low, high = ((2 * self.amount + halves) * max_hp for halves in (below, above))
        return (low - from_it) // 200 + 1, (high - 1 + up_to_it) // 200


class Order(NamedTuple):
    foe_was_first: bool
    priorities: tuple[int, int] = (0, 0)  # by side


class Observation(NamedTuple):
    scenario: Scenario
    side: int  # the foe's
    hp_percent: int  # the foe's
    seen: Figure | Order

    @property
    def stat(self) -> StagedStat:
        """The one of the foe's that it tells of, beside max HP."""
        return "speed" if isinstance(self.seen, Order) else self.scenario.skill.stats[self.side]


class Evidence:
    """One observation, supposing one item."""

    def __init__(self, observation: Observation, item: Item | None, budget: Budget) -> None:
        self._observation, self._seen, self._side, self._stat = (
            observation,
            observation.seen,
            observation.side,
            observation.stat,
        )
        self._duel = duel = Duel(observation.scenario.with_side(self._side, item=item), budget)
        duel.tallies_hp_lost = isinstance(self._seen, Figure) and self._seen.is_hp_lost
        self._figures = every_figure(duel.sides[self._side].hero, self._stat)
        self._readers = hp_readers(duel, self._side)
        self._rows: dict[Hashable, tuple[list[Results], int]] = {}
        self._fitting: dict[int, set[int]] = {}
        self._is_entered = any(side.entering for side in duel.sides) and isinstance(self._seen, Figure)
        self._has_one_strike = max(duel.index.strikes) == 1
        # Nothing that the foe's HP could sway happens between the start and the last strike.
        self._is_settled = isinstance(self._seen, Order) or (
            not self._is_entered
            and (
                self._has_one_strike
                or not (self._readers or any(held.moment in _BETWEEN_STRIKES for held in all_held(duel)))
            )
        )

    @property
    def key(self) -> Hashable:
        """Equal for two items that make no difference to this observation."""
        # Each once, or an effect that a terrain lists again would pass for two.
        own = dict.fromkeys(h for h in all_held(self._duel) if h.source.kind == "item" and h.side == self._side)
        moments = (
            _BEFORE_THE_LAST_STRIKE + _ON_A_STRIKE + _BETWEEN_STRIKES * (self._is_entered or not self._has_one_strike)
        )
        if isinstance(self._seen, Order):
            moments = ("terrain",)
        return tuple(
            h.effect for h in own if h.moment in moments or (h.do == "scale_stat" and h.effect.stat == self._stat)
        )

    def fitting(self, max_hp: int) -> set[int]:
        """The figures of its stat with which the foe could have shown this."""
        if max_hp not in self._fitting:
            low, high = self._wanted(max_hp)
            self._duel.budget.spend(2 * len(self._figures))
            rows = zip(self._figures, self._row(max_hp), strict=True)
            self._fitting[max_hp] = {figure for figure, results in rows for result in results if low <= result <= high}
        return self._fitting[max_hp]

    def _wanted(self, max_hp: int) -> tuple[int, int]:
        if isinstance(self._seen, Order):
            return 1, 1
        return self._seen.bounds(max_hp if self._side == DEFENDER else self._duel.max_hp[DEFENDER])

    def _row(self, max_hp: int) -> list[Results]:
        """By figure. Where HP acts only through conditions, it is shared among the max HP that meet the same ones."""
        if not self._is_settled:
            return [self._try(max_hp, figure) for figure in self._figures]
        duel = self._with(max_hp, self._figures.start)
        branch, hp = duel.opening(), duel.sides[self._side].hp
        key = tuple(held.holds(branch, duel.max_hp) for held in self._readers)
        if key not in self._rows:
            self._rows[key] = [self._try(max_hp, figure) for figure in self._figures], hp
        row, hp_then = self._rows[key]
        if (
            isinstance(self._seen, Order)
            or self._side == ATTACKER
            or hp == hp_then
            or (self._has_one_strike and not duel.tallies_hp_lost)
        ):
            return row
        safe = min(hp, hp_then) - 1  # from there on, the foe may have fallen or endured
        return [
            results if max(results) < safe else self._try(max_hp, figure)
            for figure, results in zip(self._figures, row, strict=True)
        ]

    def _with(self, max_hp: int, figure: int) -> Duel:
        return self._duel.with_figures(self._side, max_hp, self._observation.hp_percent, self._stat, figure)

    def _try(self, max_hp: int, figure: int) -> Results:
        """All that might have been seen. For an order of play: 1 if it fits, else 0."""
        duel, seen = self._with(max_hp, figure), self._seen
        branches = [duel.opening()]
        if isinstance(seen, Order):
            first = self._side if seen.foe_was_first else 1 - self._side
            ranks = [
                (seen.priorities[side], stat_in_play(duel, branches[0], side, "speed")) for side in (first, 1 - first)
            ]
            return frozenset((int(place(*ranks[0], *ranks[1]) != "second"),))
        if self._is_entered:
            branches = [branch for branch in play_entries(duel, branches) if 0 not in branch.hp]
        return frozenset([branch.dealt for branch in use_skill(duel, branches, tally=True)] if branches else ())
