"""The hero game's entries in a list."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.entry import PackEntry
from core.wording.names import localized, name_of
from core.wording.numbers import signed
from roster.browse.figures import Family, Figure
from rules.catalogue import Catalogue
from rules.display.labels import emblem
from rules.engine.entries import Hazard, Item, PackHero, PackSkill, Terrain, Trait
from rules.engine.terms import STATS
from rules.wording.effects import describe
from rules.wording.terms import STAT_LABELS, category_name, stat_name

FIGURES: dict[str, tuple[Figure, ...]] = {
    "heroes": (
        *(Figure(stat, STAT_LABELS[stat], lambda hero, stat=stat: getattr(hero.stats, stat)) for stat in STATS),  # type: ignore[misc]
        Figure("total", gettext_noop("Sum"), lambda hero: sum(vars(hero.stats).values())),
    ),
    "skills": (
        Figure("category", gettext_noop("Category"), lambda skill: skill.category, category_name),
        Figure("power", gettext_noop("Power"), lambda skill: skill.power or 0, lambda power: str(power or "–")),
        Figure("uses", gettext_noop("Uses"), lambda skill: skill.uses),
        Figure(
            "priority", gettext_noop("Priority"), lambda skill: skill.priority, lambda by: signed(by) if by else "0"
        ),
    ),
    "traits": (
        Figure("up", gettext_noop("Raises"), lambda trait: trait.up, stat_name),
        Figure("down", gettext_noop("Lowers"), lambda trait: trait.down, stat_name),
    ),
    "terrains": (Figure("turns", gettext_noop("Turns"), lambda terrain: terrain.turns),),
    "hazards": (Figure("layers", gettext_noop("Layers at most"), lambda hazard: hazard.max_layers),),
    "items": (),
    "types": (),
}


def family(kind: str, catalogue: Catalogue) -> Family | None:
    if kind not in ("heroes", "skills"):
        return None
    names = {slug: name_of(entry) for slug, entry in catalogue.types.items()}
    return Family("type", _("Type"), _("Any type"), names, lambda entry: entry.type)


def marks(entry: PackEntry) -> dict[str, Any]:
    return {"emblem": emblem(entry, name_of(entry))} if isinstance(entry, PackHero) else {}


def in_brief(entry: PackEntry, catalogue: Catalogue) -> str:
    if isinstance(entry, PackHero):
        return name_of(entry.passive)
    if isinstance(entry, PackSkill | Item | Terrain | Hazard):
        return " ".join(describe(entry, catalogue))
    return localized(entry.description) if isinstance(entry, Trait) else ""
