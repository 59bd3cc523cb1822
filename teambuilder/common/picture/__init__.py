"""The picture that a chat shows for a shared team or warband: what it holds, and a cache of its PNG files."""

from threading import Condition
from typing import NamedTuple

from cachetools import LRUCache, cached

_CACHE_BYTES = 4 << 20  # about fifty pictures


class Name(NamedTuple):
    """A text that a user typed, and what to draw instead if the font has none of its letters."""

    text: str
    fallback: str = ""


class Badge(NamedTuple):
    """The face of a hero or a unit: an icon of `core.icons` on a colour."""

    icon: str
    colour: str = "#7d8399"  # as `--type` in static/css/base.css


class Tile(NamedTuple):
    """One hero or unit. In a crowded picture, the last fields are left out."""

    name: Name
    suffix: str = ""  # after the name, which is cut first
    right_text: str = ""  # on the right: a cost, or a type
    badge: Badge | None = None
    details: tuple[str, ...] = ()  # one line under the name
    lines: tuple[str, ...] = ()


class Picture(NamedTuple):
    title: Name
    details: tuple[str, ...]
    tiles: tuple[Tile, ...]


@cached(LRUCache(_CACHE_BYTES, len), condition=Condition())
def png_of(picture: Picture) -> bytes:
    """Return the picture's file. The cache's key is all that is drawn, so it is never stale."""
    from teambuilder.common.picture.drawing import draw_png  # here, so that only a worker that draws loads Pillow

    return draw_png(picture)
