"""The hero game's entries, as rows of a list and on their own pages."""

from collections import defaultdict
from fractions import Fraction
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.entry import PackEntry
from core.pages.links import Pair, encode
from core.pages.responses import Context
from core.wording.names import localized, name_of
from core.wording.numbers import decimal, signed
from packs.descriptions import described_part
from roster.browse.hero_cards import HeroCards, stat_total
from roster.browse.listing import ListColumn, ListFilter, RelatedEntries
from roster.browse.matchups import best_and_worst
from roster.browse.opened import OpenedPack
from roster.browse.sets import set_cards, sets_that_use
from rules.catalogue import Catalogue, Kind
from rules.columns import KIND_LABELS, NO_PASSIVE, SCOPE
from rules.display import icons
from rules.display.icons import Emblem, emblem
from rules.display.labels import ROLE_NAMES, TypeChip, effects_text, is_name_only, type_chip
from rules.display.links import CUSTOM
from rules.engine.builds import may_hold
from rules.engine.entries import Buff, Hazard, Item, PackHero, PackItem, PackSkill, Terrain, Trait, Type
from rules.engine.resistances import Resistance, resistances
from rules.engine.roles import ROLES, roles_given_by
from rules.engine.suggest import strength
from rules.engine.terms import STATS
from rules.mentions import Role, buffs_given, effects_by_entry, roles_for
from rules.wording.effects import describe, effect_text
from rules.wording.terms import STAT_LABELS, category_name, stat_name

_ROLES: dict[Role, str] = {
    "gives": gettext_noop("Given by"),
    "ends": gettext_noop("Ended by"),
    "reads": gettext_noop("Matters to"),
}
_IN_SETS: dict[type, str] = {PackItem: "items", PackSkill: "skills", Trait: "traits"}
_UNKNOWN_ICON, _TYPE_ICON = "magnifying-glass", "beveled-star"
_ENDLESS = 1000  # sorts a buff with no countdown after the others


def _power_text(figures: tuple[int, int]) -> str:
    power, damage = figures
    return f"{damage}\u00a0{stat_name('hp')}" if damage else str(power or "–")


def _turns_text(turns: int) -> str:
    return "∞" if turns == _ENDLESS else str(turns)


LIST_COLUMNS: dict[str, tuple[ListColumn, ...]] = {
    "heroes": (
        *(ListColumn(stat, STAT_LABELS[stat], lambda hero, stat=stat: getattr(hero.stats, stat)) for stat in STATS),  # type: ignore[misc]
        ListColumn("total", gettext_noop("Sum"), stat_total),
    ),
    "skills": (
        ListColumn("category", gettext_noop("Category"), lambda skill: skill.category, category_name),
        ListColumn("power", gettext_noop("Power"), lambda skill: (skill.power or 0, skill.damage or 0), _power_text),
        ListColumn("uses", gettext_noop("Uses"), lambda skill: skill.uses),
        ListColumn(
            "priority", gettext_noop("Priority"), lambda skill: skill.priority, lambda by: signed(by) if by else "0"
        ),
    ),
    "traits": (
        ListColumn("up", gettext_noop("Raises"), lambda trait: trait.up, stat_name),
        ListColumn("down", gettext_noop("Lowers"), lambda trait: trait.down, stat_name),
    ),
    "terrains": (ListColumn("turns", gettext_noop("Turns"), lambda terrain: terrain.turns),),
    "hazards": (ListColumn("layers", gettext_noop("Layers at most"), lambda hazard: hazard.max_layers),),
    "buffs": (
        ListColumn("turns", gettext_noop("Turns"), lambda buff: buff.turns or _ENDLESS, _turns_text),
        ListColumn("scope", gettext_noop("Applies to"), lambda buff: buff.scope, SCOPE.name),
    ),
    "items": (),
    "types": (),
}


class MultiplierGroup(NamedTuple):
    """The types that share one damage multiplier."""

    times: str
    types: list[TypeChip | None]
    level: str  # "more" or "less" than ×1, or empty
    sources: str  # each factor, when the type chart is not the only one


class ConditionalMultiplier(NamedTuple):
    source: str
    rule: str
    groups: list[MultiplierGroup]  # while the condition holds; empty if it applies to every type alike


def list_filter(kind: str, catalogue: Catalogue) -> ListFilter | None:
    if kind not in ("heroes", "skills"):
        return None
    names = {slug: name_of(entry) for slug, entry in catalogue.types.items()}
    return ListFilter("type", _("Type"), _("Any type"), names, lambda each: "" if is_name_only(each) else each.type)


def row_extras(entry: PackEntry) -> dict[str, Any]:
    if is_name_only(entry):
        blanks = [(_(column.label), "–") for column in LIST_COLUMNS["skills"]]
        return {"emblem": Emblem("", _UNKNOWN_ICON), "figures": blanks, "is_name_only": True}
    return {"emblem": _emblem(entry)}


def _emblem(entry: PackEntry) -> Emblem | None:
    match entry:
        case PackHero():
            return emblem(entry)
        case PackSkill():
            return Emblem(entry.type, icons.CATEGORY_ICONS[entry.category])
        case Type():
            return Emblem(entry.slug, icons.type_icon(entry) or _TYPE_ICON)
        case Item():
            return Emblem("", icons.item_icon(entry))
        case Buff():
            return Emblem("", icons.buff_icon(entry))
        case Terrain():
            return Emblem("", icons.TERRAIN_ICON)
        case Hazard():
            return Emblem("", icons.HAZARD_ICON)
    return None


def summary(entry: PackEntry, catalogue: Catalogue) -> str:
    if isinstance(entry, PackHero):
        return name_of(entry.passive)
    if isinstance(entry, PackSkill | Item | Terrain | Hazard | Buff):
        return " ".join(describe(entry, catalogue))
    return localized(entry.description) if isinstance(entry, Trait) else ""


def entry_context(entry: PackEntry, pack: OpenedPack) -> Context:
    catalogue, description = pack.of_game(Catalogue), localized(entry.description)
    query = encode([("pack", catalogue.pinned), *_calculator_params(entry, catalogue)])
    details = _kind_context(entry, catalogue)
    if kind := _IN_SETS.get(type(entry)):
        details |= sets_that_use(kind, entry, pack)
    effects = getattr(described_part(entry), "effects", ())
    if given := [catalogue.buffs[slug] for slug in buffs_given(effects) if catalogue.buffs[slug] is not entry]:
        details["related"] = [RelatedEntries(_("Buffs that it gives"), "buffs", given), *details.get("related", ())]
    return {
        "description": "" if description in summary(entry, catalogue) else description,
        "calculator": f"{reverse('calculator')}?{query}",
        **details,
    }


def _kind_context(entry: PackEntry, catalogue: Catalogue) -> Context:
    heroes = catalogue.heroes.values()
    match entry:
        case PackHero():
            groups, conditionals = _damage_taken(entry, catalogue)
            skills = [catalogue.skills[slug] for slug in entry.skills]
            roles = roles_given_by(catalogue, entry.passive).union(*(roles_given_by(catalogue, s) for s in skills))
            return {
                "template": "roster/heroes/hero.html",
                "stats": HeroCards(catalogue, {}).stat_bars(entry),
                "total": stat_total(entry),
                "roles": [(role, _(ROLE_NAMES[role])) for role in ROLES if role in roles],
                "has_passive": localized(entry.passive.name) not in NO_PASSIVE.values(),
                "passive_text": effects_text(entry.passive, catalogue),
                "charts": [(_("Damage taken"), groups, "taken")],
                "conditionals": conditionals,
                "sets": set_cards(entry, catalogue),
                "matchups": best_and_worst(entry, catalogue),
                "related": [RelatedEntries(_("Skills"), "skills", skills)],
            }
        case PackSkill():
            return {
                "tags": entry.tags,
                "charts": [(_("Damage dealt"), _damage_dealt(entry.type, catalogue), "dealt")] * entry.is_attack,
                "related": [
                    RelatedEntries(_("Heroes that learn it"), "heroes", [h for h in heroes if entry.slug in h.skills])
                ],
            }
        case PackItem() if entry.only_for:
            return {
                "related": [
                    RelatedEntries(_("Heroes that may hold it"), "heroes", [h for h in heroes if may_hold(h, entry)])
                ],
            }
        case Buff():
            return {"related": _entries_that_mention(entry, catalogue)}
        case Type():
            taken = _chart_groups(entry.takes, catalogue)
            return {
                "charts": [
                    (_("Damage taken"), taken, "taken"),
                    (_("Damage dealt"), _damage_dealt(entry.slug, catalogue), "dealt"),
                ],
                "related": [
                    RelatedEntries(_("Heroes"), "heroes", [hero for hero in heroes if hero.type == entry.slug])
                ],
            }
    return {}


def _entries_that_mention(buff: Buff, catalogue: Catalogue) -> list[RelatedEntries]:
    found: dict[Role, dict[Kind, list[PackEntry]]] = {role: defaultdict(list) for role in _ROLES}
    for kind, entry, effects in effects_by_entry(catalogue):
        for role in {role for effect in effects for role in roles_for(effect, buff.slug)} if entry is not buff else ():
            found[role][kind].append(entry)
    found["gives"] = found["gives"] or {"skills": []}  # so that the page says that nothing does
    return [
        RelatedEntries(f"{_(_ROLES[role])} · {_(KIND_LABELS[kind])}", kind, entries, f"{role}-{kind}")
        for role, by_kind in found.items()
        for kind, entries in by_kind.items()
    ]


def _damage_dealt(attacker: str, catalogue: Catalogue) -> list[MultiplierGroup]:
    return _chart_groups({slug: entry.takes.get(attacker, 1) for slug, entry in catalogue.types.items()}, catalogue)


def _calculator_params(entry: PackEntry, catalogue: Catalogue) -> list[Pair]:
    """Return the calculator's parameters for trying an entry, with a hero that suits it if the pack has one."""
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
        case Buff():
            suited, fields = [], {f"d.buffs.{entry.slug}": str(entry.turns or 1)}
        case Terrain():
            suited, fields = [], {"terrain": entry.slug}
        case _:
            suited, fields = [], {f"d.hazards.{entry.slug}": "1"} if isinstance(entry, Hazard) else {}
    attacker = next(iter(suited or heroes), None)
    defender = next((hero for hero in heroes if hero is not attacker), attacker)
    sides = (("a.hero", attacker), ("d.hero", defender))
    return [*((name, hero.slug if hero else CUSTOM) for name, hero in sides), *fields.items()]


def _chart_groups(multipliers: dict[str, float], catalogue: Catalogue) -> list[MultiplierGroup]:
    return _group_by_multiplier(
        {slug: Resistance(Fraction(multipliers.get(slug, 1)), [], []) for slug in catalogue.types}, catalogue
    )


def _damage_taken(hero: PackHero, catalogue: Catalogue) -> tuple[list[MultiplierGroup], list[ConditionalMultiplier]]:
    """Return the multipliers that a hero always takes, and those that need a condition."""
    by_type, conditionals = resistances(catalogue, hero), []
    for modifier in {id(one): one for taken in by_type.values() for one in taken.conditional}.values():
        changed = {
            slug: taken._replace(always=[*taken.always, modifier])
            for slug, taken in by_type.items()
            if modifier.is_by_type and modifier in taken.conditional
        }
        rule = effect_text(modifier.effect, catalogue, on_skill=False)
        conditionals.append(
            ConditionalMultiplier(name_of(modifier.source), rule, _group_by_multiplier(changed, catalogue))
        )
    return _group_by_multiplier(by_type, catalogue), conditionals


def _group_by_multiplier(by_type: dict[str, Resistance], catalogue: Catalogue) -> list[MultiplierGroup]:
    """Group types by net multiplier, greatest first. Types that nothing changes are left out."""
    grouped = defaultdict(list)
    for slug, taken in by_type.items():
        if taken.always or taken.chart != 1:
            grouped[taken.net, _sources_text(taken)].append(type_chip(slug, catalogue))
    return [
        MultiplierGroup(
            _multiplier_text(net), grouped[net, sources], "more" if net > 1 else "less" * (net < 1), sources
        )
        for net, sources in sorted(grouped, reverse=True)
    ]


def _sources_text(taken: Resistance) -> str:
    parts = [f"{name_of(modifier.source)} {_multiplier_text(modifier.multiplier)}" for modifier in taken.always]
    return " · ".join([f"{_('Type chart')} {_multiplier_text(taken.chart)}", *parts]) if parts else ""


def _multiplier_text(multiplier: Fraction) -> str:
    return f"×{decimal(multiplier.numerator, multiplier.denominator)}"
