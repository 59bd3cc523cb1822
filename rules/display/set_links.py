"""The link that carries a build to the form of a set."""

from collections.abc import Iterable

from django.urls import reverse

from core.entry import Entry, PackEntry
from core.pages.links import encode
from core.schemas import JsonDict
from rules.build_keys import read_key, write_key
from rules.catalogue import Catalogue
from rules.display.links import CUSTOM
from rules.engine.entries import PackHero, Skill
from rules.engine.scenario import Side


def save_set_link(catalogue: Catalogue, side: Side, skills: Iterable[Skill]) -> str:
    """Return the address of “Save as a set”, or nothing for a custom hero."""
    if not isinstance(side.hero, PackHero):
        return ""
    build = write_key(side.hero.slug, _slug(side.item), _slug(side.trait), side.points, map(_slug, skills))
    return f"{reverse('save_set')}?{encode([('pack', catalogue.pinned), ('build', build)])}"


def linked_set(build: str) -> tuple[str, JsonDict]:
    """Return the hero's slug and the values of a set's form, which checks them. Custom entries are left out."""
    parts = read_key(build[:1000])
    values = {
        "item": "" if parts.item == CUSTOM else parts.item,
        "trait": parts.trait,
        "points": parts.points,
        "skills": [slug for slug in parts.skills if slug != CUSTOM],
    }
    return parts.hero, values


def _slug(entry: Entry | None) -> str:
    return entry.slug if isinstance(entry, PackEntry) else CUSTOM if entry else ""
