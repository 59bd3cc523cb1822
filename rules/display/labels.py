"""How heroes, skills, types and builds are shown on any page."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from core.pages.svg import bar_width
from core.wording.names import localized, name_of
from core.wording.numbers import signed, times
from rules.catalogue import Catalogue
from rules.columns import HERO_LAYOUT
from rules.engine.builds import Points, built_stats
from rules.engine.entries import Buff, Hazard, Hero, Item, Passive, Skill, Terrain, Trait
from rules.engine.order import Place
from rules.engine.roles import Role
from rules.engine.scenario import Side
from rules.engine.suggest import Spread
from rules.engine.terms import MAX_POINTS, MAX_STAT_POINTS, STAGED_STATS, STATS, Stat
from rules.wording.effects import describe
from rules.wording.terms import category_name, stat_name, status_name

SPREAD_NAMES: dict[Spread, str] = {
    "fast_attacker": gettext_noop("Fast attacker"),
    "bulky_attacker": gettext_noop("Bulky attacker"),
    "physical_wall": gettext_noop("Physical wall"),
    "special_wall": gettext_noop("Special wall"),
    "none": gettext_noop("No points"),
}
PLACE_NAMES: dict[Place, str] = {
    "first": gettext_noop("Moves first"),
    "second": gettext_noop("Moves second"),
    "tie": gettext_noop("Speed tie"),
}
ROLE_NAMES: dict[Role, str] = {
    "hazards": gettext_noop("Lays hazards"),
    "removal": gettext_noop("Clears hazards"),
    "priority": gettext_noop("Strikes first"),
    "healing": gettext_noop("Heals"),
    "status": gettext_noop("Gives a status"),
    "boosting": gettext_noop("Raises its stats"),
    "pivot": gettext_noop("Switches out"),
}
PRIORITIES = [("1", "+1"), ("0", "0"), ("-1", "−1")]
# A stat bar is full at this figure, unless one of the hero's stats is greater.
_STAT_BAR_SCALE = 250

# Ready-made HTML, as a template would take milliseconds over a type chart's cells.
MULTIPLIER_CELLS = {
    2: '<td class="double">×2</td>',
    1: '<td><span class="visually-hidden">×1</span></td>',
    0.5: '<td class="half">½</td>',
    0: '<td class="none">0</td>',
    None: "<td>–</td>",
}


class TypeChip(NamedTuple):
    slug: str
    name: str


def type_chip(slug: str, catalogue: Catalogue) -> TypeChip | None:
    return TypeChip(slug, name_of(catalogue.types[slug])) if slug in catalogue.types else None


def is_name_only(entry: object) -> bool:
    """Tell whether this is a skill that a table added by its name alone. Its type and figures are then made up."""
    if not (isinstance(entry, Skill) and entry.unmodelled):
        return False
    return HERO_LAYOUT.is_stand_in("skills", entry.model_dump(mode="json", exclude_defaults=True))


def effectiveness_options() -> list[tuple[str, str]]:
    return [(text, times(percent)) for text, percent in (("0", 0), ("0.5", 50), ("1", 100), ("2", 200))]


def hero_facts(hero: Hero) -> str:
    return " · ".join(f"{getattr(hero.stats, stat)}\xa0{stat_name(stat)}" for stat in STATS)


def skill_facts(skill: Skill, with_uses: bool = True) -> str:
    facts = [category_name(skill.category)]
    if skill.power:
        facts.append(_("power %(power)s") % {"power": skill.power})
    if skill.damage:
        facts.append(_("%(damage)s fixed damage") % {"damage": skill.damage})
    if with_uses:
        facts.append(ngettext("%(uses)s use", "%(uses)s uses", skill.uses) % {"uses": skill.uses})
    if skill.priority:
        facts.append(_("priority %(priority)s") % {"priority": signed(skill.priority)})
    return " · ".join(facts)


def points_text(points: Points) -> str:
    return " / ".join(f"{points[stat]} {stat_name(stat)}" for stat in STATS if points.get(stat)) or _("no points")


def buff_text(slug: str, turns: int, catalogue: Catalogue) -> str:
    """Name a buff, with its turns left if it has lost some."""
    buff = catalogue.buffs[slug]
    if turns == (buff.turns or 0):
        return name_of(buff)
    text = ngettext("%(buff)s for %(turns)s turn", "%(buff)s for %(turns)s turns", turns)
    return text % {"buff": name_of(buff), "turns": turns}


def shield_text(points: int) -> str:
    return _("shield %(points)s") % {"points": points}


def build_summary(side: Side) -> str:
    parts = [points_text(side.points)]
    parts += [name_of(entry) for entry in (side.trait, side.item) if entry]
    parts += [f"{stat_name(stat)} {signed(side.stages[stat])}" for stat in STAGED_STATS if side.stages.get(stat)]
    parts += [status_name(side.status)] * (side.status != "none")
    parts += [f"{side.hp}/{side.stats['hp']} {stat_name('hp')}"] * (side.hp < side.stats["hp"])
    parts += [shield_text(side.shield)] * bool(side.shield)
    return " · ".join(parts)


def stat_rows(hero: Hero | None, typed: Points, trait: Trait | None) -> dict[Stat, dict[str, Any]]:
    """Return a row for each stat of a build's table. The `typed` points may break the caps."""
    points = {stat: max(0, min(MAX_STAT_POINTS, typed.get(stat, 0))) for stat in STATS}
    built: Mapping[Stat, int] = built_stats(hero, points, trait) if hero else {}
    full_bar = max(_STAT_BAR_SCALE, *built.values(), 0)
    return {
        stat: {
            "label": stat_name(stat),
            "base": getattr(hero.stats, stat) if hero else "–",
            "spent": points[stat],
            "trait": trait and {trait.up: "up", trait.down: "down"}.get(stat),
            "final": built.get(stat, "–"),
            "bar": bar_width(built.get(stat, 0), full_bar),
        }
        for stat in STATS
    }


def points_budget(typed: Points) -> dict[str, Any]:
    spent = sum(typed.values())
    bar = bar_width(spent, MAX_POINTS)
    return {"spent": spent, "cap": MAX_POINTS, "stat_cap": MAX_STAT_POINTS, "left": MAX_POINTS - spent, "bar": bar}


def build_fields(prefix: str, points: Points, trait: Trait | None) -> dict[str, str]:
    """Return the form fields that give the hero at `prefix` these points and this trait."""
    changes = {f"{prefix}.points.{stat}": str(points.get(stat, 0)) for stat in STATS}
    return changes | {f"{prefix}.trait": trait.slug if trait else ""}


def effects_text(entry: Passive | Item | Skill | Terrain | Hazard | Buff, catalogue: Catalogue) -> str:
    """Describe an entry by its effects, or else by its author's description."""
    return " ".join(describe(entry, catalogue)) or localized(entry.description)


def hp_field(side: Side) -> str:
    """Return the value of a side's “HP left” field, which is empty at full HP."""
    return str(side.hp) if side.hp < side.stats["hp"] else ""
