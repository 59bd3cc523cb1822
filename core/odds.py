"""Exact chances, and the limit on the work spent finding them."""

from collections.abc import Hashable
from fractions import Fraction
from math import gcd
from time import sleep
from typing import Any, Final, Self, TypeAlias, TypeVar

from mypy_extensions import mypyc_attr

# One request's allowance. Work is priced so that all steps take about as long as one branch meeting one strike.
REQUEST_STEPS = 3_200_000
DENOMINATOR_LIMIT: Final = 10**1000
# Bounds memory, which steps alone would not: a few of them are enough to make a branch.
MAX_BRANCHES: Final = 30_000
# Up to this many, looking for equal branches costs more than it saves.
FEW_BRANCHES: Final = 8
_STEPS_BETWEEN_PAUSES: Final = 16_000
NEVER: Final = Fraction(0)
ALWAYS: Final = Fraction(1)

# The draws that led to a branch, latest first: (what was drawn for, whether it came up, the earlier draws), or None.
# mypyc crashes on the recursive type that would say so.
Draws: TypeAlias = Any


class WorkLimit(Exception):
    """The budget is spent, or a fraction has grown too long to print."""


class _Pause:
    """Compiled loops never let go of the interpreter, and one long count would hold up a worker's other requests."""

    def __init__(self) -> None:
        self._due = _STEPS_BETWEEN_PAUSES

    def after(self, steps: int) -> None:
        self._due -= steps
        if self._due < 0:
            self._due = _STEPS_BETWEEN_PAUSES
            sleep(0)


_pause: Final = _Pause()


class Budget:
    """The steps that a piece of work may still take. Steps, unlike seconds, give the same answer on any machine."""

    def __init__(self, steps: int = REQUEST_STEPS) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        """Pays before the work is done."""
        if steps > self.left:
            raise WorkLimit
        self.left -= steps
        _pause.after(steps)

    def lend(self, steps: int) -> "Loan":
        """A budget of at most `steps` for a `with` block, so that one task cannot starve the next."""
        return Loan(self, max(0, min(steps, self.left)))


class Loan(Budget):
    def __init__(self, lender: Budget, steps: int) -> None:
        super().__init__(steps)
        self.lender = lender

    def __enter__(self) -> Self:
        self.lender.left -= self.left
        return self

    def __exit__(self, *_: object) -> None:
        self.lender.left += self.left


@mypyc_attr(allow_interpreted_subclasses=True)
class Weighted:
    """A state that comes about with the chance `weight / scale`. Plain integers are far quicker than Fractions."""

    weight: int
    scale: int
    draws: Draws

    def copy(self) -> Self:
        raise NotImplementedError

    def key(self) -> Hashable:
        """Equal for states with the same future."""
        raise NotImplementedError


W = TypeVar("W", bound=Weighted)


class Dice:
    """Settles a chance. The rules are the same whether every outcome is followed or only one."""

    def split(self, branches: list[W], ways: int, out_of: int, label: Hashable) -> tuple[list[W], list[W]]:
        """The branches where a chance of `ways / out_of` comes up, and those where it does not."""
        raise NotImplementedError

    def begin(self, step: str, side: int) -> None:
        """Hear which step of a turn draws next, and for which side. Only dice that draw from a seed care."""


class EveryOutcome(Dice):
    """Follows both outcomes of each chance."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget

    def split(self, branches: list[W], ways: int, out_of: int, label: Hashable) -> tuple[list[W], list[W]]:
        if len(branches) > MAX_BRANCHES:
            raise WorkLimit
        self.budget.spend(_effort(branches))
        common = gcd(ways, out_of)
        ways, out_of = ways // common, out_of // common
        hits = []
        for miss in branches:
            if miss.weight % out_of:
                refine(miss, out_of)
            hit = miss.copy()
            hit.weight = miss.weight // out_of * ways
            miss.weight -= hit.weight
            hit.draws = (label, True, miss.draws)
            miss.draws = (label, False, miss.draws)
            hits.append(hit)
        return hits, branches


class Recorded(Dice):
    """Follows one branch again from its draws. A chance that they do not mention goes its likelier way."""

    def __init__(self, draws: Draws) -> None:
        self.coming: list[tuple[Hashable, bool]] = []
        while draws is not None:
            label, came_up, draws = draws
            self.coming.append((label, came_up))

    def split(self, branches: list[W], ways: int, out_of: int, label: Hashable) -> tuple[list[W], list[W]]:
        recorded = self.coming and self.coming[-1][0] == label
        came_up = self.coming.pop()[1] if recorded else 2 * ways > out_of
        return (branches, []) if came_up else ([], branches)


def merge(branches: list[W], budget: Budget) -> list[W]:
    """Join the branches that are in the same state. Each keeps the draws of its likeliest part."""
    if len(branches) < 2:
        return branches
    budget.spend(_effort(branches))
    merged: dict[Hashable, W] = {}
    for branch in branches:
        kept = merged.setdefault(branch.key(), branch)
        if kept is branch:
            continue
        weight = branch.weight
        if kept.scale != branch.scale:
            common = gcd(kept.scale, branch.scale)
            weight *= kept.scale // common
            factor = branch.scale // common
            kept.weight *= factor
            kept.scale *= factor
        if weight > kept.weight:
            kept.draws = branch.draws
        kept.weight += weight
    return list(merged.values())


class Tally:
    """A running sum of the chances of branches."""

    def __init__(self) -> None:
        self.weight, self.scale = 0, 1

    def add(self, branches: list[W]) -> Self:
        for branch in branches:
            if branch.scale == self.scale:
                self.weight += branch.weight
            else:
                common = gcd(self.scale, branch.scale)
                self.weight = self.weight * (branch.scale // common) + branch.weight * (self.scale // common)
                self.scale *= branch.scale // common
        return self

    @property
    def certain(self) -> bool:
        return self.weight == self.scale

    def report(self, budget: Budget) -> Fraction:
        """The sum so far, paid for as a fraction that an answer will spell out in digits."""
        if self.weight == self.scale or not self.weight:
            return ALWAYS if self.weight else NEVER
        budget.spend(40 + self.scale.bit_length() // 6)
        chance = Fraction(self.weight, self.scale)
        if chance.denominator >= DENOMINATOR_LIMIT:
            raise WorkLimit
        return chance


def likeliest(branches: list[W]) -> W:
    """The likeliest branch. It compares floats, so use it to choose what to show, never for a result."""
    best, its_chance = branches[0], -1.0
    for branch in branches:
        if (chance := branch.weight / branch.scale) > its_chance:
            best, its_chance = branch, chance
    return best


def refine(branch: Weighted, parts: int) -> None:
    """Make the weight divisible into `parts`."""
    if branch.scale >= DENOMINATOR_LIMIT:
        common = gcd(branch.weight, branch.scale)
        branch.weight //= common
        branch.scale //= common
        if branch.scale >= DENOMINATOR_LIMIT:
            raise WorkLimit
    branch.weight *= parts
    branch.scale *= parts


def _effort(branches: list[W]) -> int:
    """Steps for one pass of arithmetic over the branches: long integers and long lists are slower."""
    bits = (branches[0].scale | branches[-1].scale).bit_length()
    count = len(branches)
    return 2 + count * (1000 + bits + count // 16) // 500
