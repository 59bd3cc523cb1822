"""The colour of each type of a pack, whether or not its author chose one."""

from collections.abc import Iterable
from math import dist

from rules.catalogue import Catalogue

# Each colour, with the type slugs that prefer it. Colours that no slug prefers come first.
_PALETTE = {
    "#7a4bc4": "",
    "#14a08f": "",
    "#f06fc0": "",
    "#f58a1f": "",
    "#8fd12a": "",
    "#a8204f": "",
    "#b79cf5": "",
    "#7d7f14": "",
    "#c224c9": "",
    "#7d8399": "normal neutral neutre steel acier metal",
    "#8f5a3c": "earth terre ground sol rock roche",
    "#4fc4e8": "ice glace",
    "#e6c817": "electric electrique electrik lightning foudre",
    "#2f9e44": "leaf plant plante grass herbe nature",
    "#2270d8": "water eau",
    "#e03a1e": "fire feu",
}
_USUAL = {slug: colour for colour, slugs in _PALETTE.items() for slug in slugs.split()}
# Colours closer than this distance in RGB look alike. No two of the palette are this close.
_ALIKE = 55


def colours_of(catalogue: Catalogue) -> dict[str, str]:
    return colours_in_order((slug, entry.color) for slug, entry in catalogue.types.items())


def colours_in_order(types: Iterable[tuple[str, str | None]]) -> dict[str, str]:
    """Colour each (slug, chosen colour). A colour depends only on earlier types, so a new type changes no other."""
    colours: dict[str, str] = {}
    for slug, chosen in types:
        colours[slug] = six_digits(chosen) if chosen else next_colour(list(colours.values()), slug)
    return colours


def next_colour(taken: list[str], slug: str = "") -> str:
    """Pick a colour unlike those taken. Starting at the type's position keeps one choice from shifting the rest."""
    palette, start = list(_PALETTE), len(taken) % len(_PALETTE)
    wanted = [*filter(None, [_USUAL.get(slug)]), *palette[start:], *palette[:start]]
    others = [_channels(colour) for colour in set(taken)]
    free = (colour for colour in wanted if all(dist(_channels(colour), other) >= _ALIKE for other in others))
    return next(free, None) or min(wanted, key=taken.count)


def six_digits(colour: str) -> str:
    """Expand a colour such as #f80 to #ff8800."""
    return colour if len(colour) == 7 else "#" + "".join(digit * 2 for digit in colour[1:])


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])
