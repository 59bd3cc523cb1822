"""Numbers and lists as each language writes them. Exact figures use only integers, so no float rounding shows."""

from collections.abc import Sequence
from fractions import Fraction

from core.wording.cached_gettext import gettext as _
from core.wording.cached_gettext import pgettext


def decimal(numerator: int, divisor: int) -> str:
    """Write a fraction whose divisor divides a power of ten: 1235 over 100 is “12.35”, and 1200 over 100 is “12”."""
    whole, rest = divmod(numerator, divisor)
    if not rest:
        return str(whole)
    places = divisor.bit_length()  # enough: at least the divisor's number of factors of 2, or of 5
    return str(whole) + pgettext("decimal separator", ".") + str(rest * 10**places // divisor).zfill(places).rstrip("0")


def times(percent: float) -> str:
    """Write a percentage as a multiplier: 150 is “×1.5”."""
    return f"×{decimal(round(100 * percent), 10_000)}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def percent(figure: int | str) -> str:
    return _("%(figure)s%%") % {"figure": figure}


def span(low: int | str, high: int | str) -> str:
    return str(low) if low == high else f"{low}–{high}"


def tenths_of(part: int, whole: int) -> int:
    """Return `part / whole` in tenths of a percent, rounded down."""
    return part * 1000 // whole


def share_span(low: int, high: int, whole: int) -> str:
    """Write a range as percentages of `whole`, such as “21–24.5%”."""
    return percent(span(decimal(tenths_of(low, whole), 10), decimal(tenths_of(high, whole), 10)))


def chance_percent(chance: Fraction) -> str:
    """Write a chance to the nearest 0.1%, but never round it to 0% or 100%."""
    tenths = round(chance * 1000)
    if tenths == 0 and chance:
        return percent(f"<{decimal(1, 10)}")
    if tenths == 1000 and chance != 1:
        return percent(f">{decimal(999, 10)}")
    return percent(decimal(tenths, 10))


def whole_percent(chance: float) -> int:
    """Round a chance that is not certain, so never to 0 or 100."""
    return min(99, max(1, round(100 * chance)))


def estimate_text(chance: float) -> str:
    return f"≈\xa0{percent(whole_percent(chance))}"


def all_of(parts: Sequence[str]) -> str:
    if len(parts) < 2:
        return "".join(parts)
    return _("%(first)s and %(last)s") % {"first": ", ".join(parts[:-1]), "last": parts[-1]}


def one_of(parts: Sequence[str]) -> str:
    if len(parts) < 2:
        return "".join(parts)
    return _("%(first)s or %(last)s") % {"first": ", ".join(parts[:-1]), "last": parts[-1]}
