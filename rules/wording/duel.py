"""A duel's result in words. What is proven and what is estimated never read alike."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor

from core.wording.cached_gettext import gettext as _
from core.wording.names import name_of
from core.wording.numbers import chance_percent, one_of, percent, span, whole_percent
from rules.engine.duel.solve import Bounds, Mix
from rules.engine.entries import Skill
from rules.engine.terms import PASS


def for_side(bounds: Bounds, side: int) -> Bounds:
    """Return that side's chance to win. A duel's own bounds are the first side's."""
    return Bounds(1 - bounds.high, 1 - bounds.low, 1 - bounds.estimate) if side else bounds


def win_chance_text(bounds: Bounds) -> str:
    """Return “37.5%” for a value, “36–38%” for near bounds, and “≈ 40%” for an estimate, which is never 0 or 100."""
    if bounds.low == bounds.high:
        return chance_percent(Fraction(bounds.low))
    if bounds.outcome == "odds":
        return proven_range_text(bounds)
    return f"≈\xa0{percent(_rounded_estimate(bounds))}"


def short_chance_text(bounds: Bounds) -> str:
    """Return a whole percentage without its sign, for a narrow cell: “37”, “>99”, or “≈40” for an estimate."""
    if bounds.outcome == "open":
        return f"≈{_rounded_estimate(bounds)}"
    middle = (bounds.low + bounds.high) / 2
    return "<1" if bounds.high < 0.01 else ">99" if bounds.low > 0.99 else str(whole_percent(middle))


def _rounded_estimate(bounds: Bounds) -> int:
    """To the nearest 5, unless that leaves the proven range."""
    rounded = min(95, max(5, 5 * round(20 * bounds.estimate)))
    return max(floor(100 * bounds.low), min(rounded, ceil(100 * bounds.high)))


def proven_range_text(bounds: Bounds) -> str:
    """Return the bounds, rounded outwards so that they stay true."""
    return percent(span(floor(100 * bounds.low), ceil(100 * bounds.high)))


def choice_name(choice: int, skills: Sequence[Skill]) -> str:
    return _("Pass") if choice == PASS else name_of(skills[choice])


def mix_text(mix: Mix, skills: Sequence[Skill]) -> str:
    """Return “Jab”, or “Jab (75%) or Mend (25%)” where guessing matters."""
    if len(mix) == 1:
        return choice_name(mix[0][0], skills)
    return one_of([f"{choice_name(choice, skills)} ({chance_percent(Fraction(share))})" for choice, share in mix])
