"""Types grouped by multiplier, as an entry's page lists them."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from django.utils.translation import gettext as _

from core.wording.names import name_of
from core.wording.numbers import decimal
from rules.catalogue import Catalogue
from rules.display.labels import TypeChip, type_chip
from rules.engine.entries import PackHero
from rules.engine.resistances import Resistance, resistances
from rules.wording.effects import effect_text


class Group(NamedTuple):
    times: str
    types: list[TypeChip | None]
    sources: str = ""  # if the type chart is not the only one


class Conditional(NamedTuple):
    source: str
    rule: str
    groups: list[Group]  # while it holds; none if it is for every type alike


def chart_groups(multipliers: dict[str, float], catalogue: Catalogue) -> list[Group]:
    return _groups(
        {slug: Resistance(Fraction(multipliers.get(slug, 1)), [], []) for slug in catalogue.types}, catalogue
    )


def damage_taken(hero: PackHero, catalogue: Catalogue) -> tuple[list[Group], list[Conditional]]:
    """The net multipliers that always hold, then those that need a condition."""
    by_type, conditionals = resistances(catalogue, hero), []
    for modifier in {id(one): one for taken in by_type.values() for one in taken.conditional}.values():
        changed = {
            slug: taken._replace(always=[*taken.always, modifier])
            for slug, taken in by_type.items()
            if modifier.is_by_type and modifier in taken.conditional
        }
        rule = effect_text(modifier.effect, catalogue, on_skill=False)
        conditionals.append(Conditional(name_of(modifier.source), rule, _groups(changed, catalogue)))
    return _groups(by_type, catalogue), conditionals


def _groups(by_type: dict[str, Resistance], catalogue: Catalogue) -> list[Group]:
    """The greatest first. A type that nothing changes is left out."""
    grouped = defaultdict(list)
    for slug, taken in by_type.items():
        if taken.always or taken.chart != 1:
            grouped[taken.net, _sources(taken)].append(type_chip(slug, catalogue))
    return [Group(_times(net), grouped[net, sources], sources) for net, sources in sorted(grouped, reverse=True)]


def _sources(taken: Resistance) -> str:
    parts = [f"{name_of(modifier.source)} {_times(modifier.multiplier)}" for modifier in taken.always]
    return " · ".join([f"{_('Type chart')} {_times(taken.chart)}", *parts]) if parts else ""


def _times(multiplier: Fraction) -> str:
    return f"×{decimal(multiplier.numerator, multiplier.denominator)}"
