"""A build as one short text, for addresses and caches: `hero~item~trait~points~skills`.

The points and the skills have dots between them, as in `tisonne~~scholarly~1.0.0.30.0.30~ember.mend`.
"""

from collections.abc import Iterable
from typing import NamedTuple

from rules.engine.builds import Points
from rules.engine.terms import MAX_SKILLS, STATS, Stat


class KeyParts(NamedTuple):
    """Slugs and points as they were written. Nothing is checked, and a missing part is empty."""

    hero: str
    item: str
    trait: str
    points: dict[Stat, str]
    skills: list[str]
    suffix: str  # whatever follows the key and a `~`, such as a nickname


def write_key(hero: str, item: str, trait: str, points: Points, skills: Iterable[str]) -> str:
    return "~".join((hero, item, trait, ".".join([str(points.get(stat, 0)) for stat in STATS]), ".".join(skills)))


def read_key(text: str) -> KeyParts:
    """Surplus points or skills stay in one last piece, which fails its check. So a long text is cheap to refuse."""
    hero, item, trait, points, skills, suffix = [*text.split("~", 5), *[""] * 5][:6]
    spent = dict.fromkeys(STATS, "") | dict(zip(STATS, points.split(".", len(STATS) - 1), strict=False))
    return KeyParts(hero, item, trait, spent, [slug for slug in skills.split(".", MAX_SKILLS) if slug], suffix)
