"""Fitting users' text into a picture, with the one font that comes with the site."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from PIL.ImageFont import FreeTypeFont, Layout

from teambuilder.common.picture import Name

_FONTS = Path(__file__).parent / "fonts"
_NOT_A_CHARACTER = "\uffff"  # in no font, so it shows what a missing one looks like
_CUT, _BETWEEN = "…", " · "


def font(size: float, bold: bool = False) -> FreeTypeFont:
    # The other layout engine needs a library of the machine's, so its pictures would differ between machines.
    return FreeTypeFont(_FONTS / f"Inter-{'Bold' if bold else 'Regular'}.otf", round(size), layout_engine=Layout.BASIC)


def drawable(text: str) -> str:
    """Return the text without what the font lacks: an emoji is dropped, and a run of letters becomes “…”.

    Nothing is returned if only signs would be left.
    """
    text = " ".join(unicodedata.normalize("NFC", text).split())
    # A ligature or a decorated letter has a plain form, which the font may have.
    text = "".join(char if _is_in_font(char) else unicodedata.normalize("NFKC", char) for char in text)
    kept = "".join(char if _is_in_font(char) else _CUT * char.isalnum() for char in text)
    if kept == text:
        return text
    return re.sub(f"{_CUT}[{_CUT} ]*{_CUT}", _CUT, " ".join(kept.split())) if any(map(str.isalnum, kept)) else ""


def drawable_name(name: Name) -> str:
    return drawable(name.text) or drawable(name.fallback)


def joined(parts: Iterable[str]) -> str:
    return _BETWEEN.join(filter(None, map(drawable, parts)))


def shortened(text: str, face: FreeTypeFont, width: float) -> str:
    """Cut the text to that width, ending it with “…”."""
    if face.getlength(text) <= width:
        return text

    def cut(length: int) -> str:
        return text[:length].rstrip(" ·") + _CUT

    # Measuring is slow, so only a few lengths are tried.
    return cut(bisect_right(range(1, len(text)), width, key=lambda length: face.getlength(cut(length))))


def in_rows(parts: Iterable[str], face: FreeTypeFont, width: float, count: int) -> list[str]:
    """Give each part a row if there are enough. Otherwise fill the rows, and cut the last."""
    rows, index = [*filter(None, map(drawable, parts))], 0
    while len(rows) > count > 0:
        both = _BETWEEN.join(rows[index : index + 2])
        if index == count - 1 or face.getlength(both) <= width:
            rows[index : index + 2] = [both]
        else:
            index += 1
    return [shortened(row, face, width) for row in rows[:count]]


@lru_cache(2048)
def _is_in_font(char: str) -> bool:
    if not char.isprintable():
        return False
    face = font(16)
    return bytes(face.getmask(char)) != bytes(face.getmask(_NOT_A_CHARACTER))
