"""Geometry for inline SVG. A strict CSP forbids inline styles, so sizes are attributes, and never localised."""

import zlib
from typing import NamedTuple

# Outlines in a 48 × 48 box.
_EMBLEM_SHAPES = (
    "24,1 44,12 44,36 24,47 4,36 4,12",
    "5,4 43,4 43,28 24,47 5,28",
    "15,2 33,2 46,15 46,33 33,46 15,46 2,33 2,15",
    "24,1 47,18 38,45 10,45 1,18",
    "24,0 31,7 41,7 41,17 48,24 41,31 41,41 31,41 24,48 17,41 7,41 7,31 0,24 7,17 7,7 17,7",
    "4,3 14,8 24,2 34,8 44,3 44,34 24,47 4,34",
)


class HpBar(NamedTuple):
    """Widths from the left edge: the HP before a use, after its least damage, and after its most."""

    before: str
    at_best: str
    at_worst: str


def width(part: int, whole: int) -> str:
    return f"{100 * max(0, min(part, whole)) / whole:.1f}%"


def hp_bar(hp: int, max_hp: int, low: int, high: int) -> HpBar:
    return HpBar(width(hp, max_hp), width(hp - low, max_hp), width(hp - high, max_hp))


def emblem_outline(seed: str) -> str:
    return _EMBLEM_SHAPES[zlib.crc32(seed.encode()) % len(_EMBLEM_SHAPES)]
