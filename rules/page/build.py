"""What the calculator and the team builder both show of a build: its stats, its budget and its descriptions."""

from collections.abc import Mapping
from typing import Any

from core.pages.geometry import width
from core.wording.names import local
from rules.catalogue import Catalogue
from rules.engine.builds import Points, built_stats
from rules.engine.entries import Hazard, Hero, Item, Passive, Skill, Terrain, Trait
from rules.engine.terms import MAX_POINTS, MAX_STAT_POINTS, STATS, Stat
from rules.wording.effects import describe
from rules.wording.terms import stat_name

# A stat bar is full at this figure, unless one of the hero's stats is greater.
_FULL_BAR = 250


def stat_rows(hero: Hero | None, typed: Points, trait: Trait | None) -> dict[Stat, dict[str, Any]]:
    """`typed` may break the caps."""
    points = {stat: max(0, min(MAX_STAT_POINTS, typed.get(stat, 0))) for stat in STATS}
    built: Mapping[Stat, int] = built_stats(hero, points, trait) if hero else {}
    full_bar = max(_FULL_BAR, *built.values(), 0)
    return {
        stat: {
            "label": stat_name(stat),
            "base": getattr(hero.stats, stat) if hero else "–",
            "spent": points[stat],
            "trait": trait and {trait.up: "up", trait.down: "down"}.get(stat),
            "final": built.get(stat, "–"),
            "bar": width(built.get(stat, 0), full_bar),
        }
        for stat in STATS
    }


def budget(typed: Points) -> dict[str, Any]:
    spent = sum(typed.values())
    return {"spent": spent, "cap": MAX_POINTS, "stat_cap": MAX_STAT_POINTS, "left": MAX_POINTS - spent}


def build_changes(prefix: str, points: Points, trait: Trait | None) -> dict[str, str]:
    """The fields that give a hero this build."""
    changes = {f"{prefix}.points.{stat}": str(points.get(stat, 0)) for stat in STATS}
    return changes | {f"{prefix}.trait": trait.slug if trait else ""}


def what_it_does(entry: Passive | Item | Skill | Terrain | Hazard, catalogue: Catalogue) -> str:
    return " ".join(describe(entry, catalogue)) or local(entry.description)
