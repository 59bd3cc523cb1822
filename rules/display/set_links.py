"""The link that carries a build to the form of a set."""

from collections.abc import Iterable

from django.urls import reverse

from core.entry import Entry, PackEntry
from core.pages.links import encode
from core.schemas import JsonDict
from rules.catalogue import Catalogue
from rules.display.links import CUSTOM
from rules.engine.entries import PackHero, Skill
from rules.engine.scenario import Side
from rules.engine.terms import STATS


def save_set_link(catalogue: Catalogue, side: Side, skills: Iterable[Skill]) -> str:
    """Return the address of “Save as a set”, or nothing for a custom hero. Its `build` is written as `Build.key`."""
    if not isinstance(side.hero, PackHero):
        return ""
    points = ".".join([str(side.points.get(stat, 0)) for stat in STATS])
    build = "~".join((side.hero.slug, _slug(side.item), _slug(side.trait), points, ".".join(map(_slug, skills))))
    return f"{reverse('save_set')}?{encode([('pack', catalogue.pinned), ('build', build)])}"


def linked_set(build: str) -> tuple[str, JsonDict]:
    """Return the hero's slug and the values of a set's form, which checks them. Custom entries are left out."""
    hero, item, trait, points, skills, *_rest = [*build[:1000].split("~"), "", "", "", ""]
    values = {
        "item": "" if item == CUSTOM else item,
        "trait": trait,
        "points": dict(zip(STATS, points.split("."), strict=False)),
        "skills": [slug for slug in skills.split(".") if slug not in ("", CUSTOM)],
    }
    return hero, values


def _slug(entry: Entry | None) -> str:
    return entry.slug if isinstance(entry, PackEntry) else CUSTOM if entry else ""
