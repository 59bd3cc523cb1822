"""What the page of a hero game's entry shows."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from core.entry import PackEntry
from core.pages.links import Pair, encode
from core.wording.names import localized
from roster.browse.hero_listing import in_brief
from roster.browse.listing import Related
from roster.browse.matchups import best_and_worst
from roster.browse.multipliers import Group, chart_groups, damage_taken
from roster.browse.opened import OpenedPack
from rules.catalogue import Catalogue
from rules.columns import NO_PASSIVE
from rules.display.labels import effects_text, stat_rows
from rules.display.links import CUSTOM
from rules.engine.builds import may_hold
from rules.engine.entries import Hazard, Item, PackHero, PackItem, PackSkill, Terrain, Trait, Type
from rules.engine.suggest import strength

Context = dict[str, Any]


def about(entry: PackEntry, pack: OpenedPack) -> Context:
    catalogue, description = pack.of_game(Catalogue), localized(entry.description)
    query = encode([("pack", catalogue.pinned), *_in_calculator(entry, catalogue)])
    return {
        "description": "" if description in in_brief(entry, catalogue) else description,
        "calculator": f"{reverse('calculator')}?{query}",
        **_facts(entry, catalogue),
    }


def _facts(entry: PackEntry, catalogue: Catalogue) -> Context:
    heroes = catalogue.heroes.values()
    match entry:
        case PackHero():
            groups, conditionals = damage_taken(entry, catalogue)
            return {
                "stats": stat_rows(entry, {}, None).values(),
                "has_passive": localized(entry.passive.name) not in NO_PASSIVE.values(),
                "passive_text": effects_text(entry.passive, catalogue),
                "charts": [(_("Damage taken"), groups)],
                "conditionals": conditionals,
                "matchups": best_and_worst(entry, catalogue),
                "related": [Related(_("Skills"), "skills", [catalogue.skills[slug] for slug in entry.skills])],
            }
        case PackSkill():
            return {
                "tags": entry.tags,
                "charts": [(_("Damage dealt"), _dealt(entry.type, catalogue))] * bool(entry.power),
                "related": [
                    Related(_("Heroes that learn it"), "heroes", [h for h in heroes if entry.slug in h.skills])
                ],
            }
        case PackItem() if entry.only_for:
            return {
                "related": [Related(_("Heroes that may hold it"), "heroes", [h for h in heroes if may_hold(h, entry)])],
            }
        case Type():
            taken = chart_groups(entry.takes, catalogue)
            return {
                "charts": [(_("Damage taken"), taken), (_("Damage dealt"), _dealt(entry.slug, catalogue))],
                "related": [Related(_("Heroes"), "heroes", [hero for hero in heroes if hero.type == entry.slug])],
            }
    return {}


def _dealt(attacker: str, catalogue: Catalogue) -> list[Group]:
    return chart_groups({slug: entry.takes.get(attacker, 1) for slug, entry in catalogue.types.items()}, catalogue)


def _in_calculator(entry: PackEntry, catalogue: Catalogue) -> list[Pair]:
    """With a hero that suits the entry, if the pack has one."""
    heroes, fields = list(catalogue.heroes.values()), {}
    match entry:
        case PackHero():
            suited = [entry]
        case PackSkill():
            suited = sorted(
                (hero for hero in heroes if entry.slug in hero.skills), key=lambda hero: -strength(hero, entry)
            )
            fields = {"a.skill1": entry.slug}
        case Item():
            suited, fields = [hero for hero in heroes if may_hold(hero, entry)], {"a.item": entry.slug}
        case Type():
            suited = [hero for hero in heroes if hero.type == entry.slug]
        case Trait():
            suited, fields = [], {"a.trait": entry.slug}
        case Terrain():
            suited, fields = [], {"terrain": entry.slug}
        case _:
            suited, fields = [], {f"d.hazards.{entry.slug}": "1"} if isinstance(entry, Hazard) else {}
    attacker = next(iter(suited or heroes), None)
    defender = next((hero for hero in heroes if hero is not attacker), attacker)
    sides = (("a.hero", attacker), ("d.hero", defender))
    return [*((name, hero.slug if hero else CUSTOM) for name, hero in sides), *fields.items()]
