"""How heroes, skills and types are shown, wherever they appear."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from core.pages.geometry import emblem_outline
from core.wording.names import name_of
from core.wording.numbers import signed, times
from rules.catalogue import Catalogue
from rules.engine.builds import Points
from rules.engine.entries import Hero, PackHero, Skill
from rules.engine.order import Place
from rules.engine.scenario import Side
from rules.engine.suggest import Spread
from rules.engine.terms import STAGED_STATS, STATS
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
PRIORITIES = [("1", "+1"), ("0", "0"), ("-1", "−1")]


# Table cells are written in code, as a template would take milliseconds over so many.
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


class Emblem(NamedTuple):
    type: str
    outline: str
    initial: str
    image: str | None


def type_chip(slug: str, catalogue: Catalogue) -> TypeChip | None:
    return TypeChip(slug, name_of(catalogue.types[slug])) if slug in catalogue.types else None


def initials(name: str) -> str:
    """Two letters, since a team often has several heroes with the same first one."""
    return name[:2].capitalize()


def emblem(hero: Hero | None, name: str) -> Emblem:
    if hero is None:
        return Emblem("", emblem_outline(""), "?", None)
    image = hero.image if isinstance(hero, PackHero) else None  # a link must not make its readers call another host
    return Emblem(hero.type, emblem_outline(hero.slug or name), initials(name), image)


def effectiveness_options() -> list[tuple[str, str]]:
    return [(text, times(percent)) for text, percent in (("0", 0), ("0.5", 50), ("1", 100), ("2", 200))]


def hero_facts(hero: Hero) -> str:
    return " · ".join(f"{getattr(hero.stats, stat)}\xa0{stat_name(stat)}" for stat in STATS)


def skill_facts(skill: Skill, with_uses: bool = True) -> str:
    facts = [category_name(skill.category)]
    if skill.power:
        facts.append(_("power %(power)s") % {"power": skill.power})
    if with_uses:
        facts.append(ngettext("%(uses)s use", "%(uses)s uses", skill.uses) % {"uses": skill.uses})
    if skill.priority:
        facts.append(_("priority %(priority)s") % {"priority": signed(skill.priority)})
    return " · ".join(facts)


def points_text(points: Points) -> str:
    return " / ".join(f"{points[stat]} {stat_name(stat)}" for stat in STATS if points.get(stat)) or _("no points")


def build_summary(side: Side) -> str:
    parts = [points_text(side.points)]
    parts += [name_of(entry) for entry in (side.trait, side.item) if entry]
    parts += [f"{stat_name(stat)} {signed(side.stages[stat])}" for stat in STAGED_STATS if side.stages.get(stat)]
    parts += [status_name(side.status)] * (side.status != "none")
    parts += [f"{side.hp}/{side.stats['hp']} {stat_name('hp')}"] * (side.hp < side.stats["hp"])
    return " · ".join(parts)
