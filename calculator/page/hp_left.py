"""HP left that is typed as the site prints it: “64.3%”, “64,3 %” or “148/230 HP”."""

import re
from fractions import Fraction
from math import ceil

from core.wording.numbers import tenths_of

_DECIMAL_PERCENT = re.compile(r"([0-9]{1,3}[.,][0-9]{1,6})\s*%")
_OUT_OF = re.compile(r"([0-9]{1,9})\s*/\s*([1-9][0-9]{0,8})\s*(?:hp|pv)?", re.IGNORECASE)


def typed_share(text: str) -> Fraction | None:
    """The share of max HP, or `None` for any other text, such as the whole numbers that the API takes."""
    if found := _DECIMAL_PERCENT.fullmatch(text):
        return Fraction(found[1].replace(",", ".")) / 100
    found = _OUT_OF.fullmatch(text)
    return Fraction(int(found[1]), int(found[2])) if found else None


def hp_of_share(share: Fraction, max_hp: int) -> int:
    """Shares are printed rounded down, so prefer the HP that prints as this one. Failing that, round down."""
    above = ceil(share * max_hp)
    return above if tenths_of(above, max_hp) == share * 1000 else max(1, int(share * max_hp))
