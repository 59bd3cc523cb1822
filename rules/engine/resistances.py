"""What a hero takes from each type of attack: the type chart, then its passive and its item."""

from collections.abc import Iterator
from fractions import Fraction
from math import prod
from typing import NamedTuple

from rules.engine.effects.base import Effect
from rules.engine.effects.conditions import Conditions
from rules.engine.effects.hero import RemoveItem
from rules.engine.effects.modifiers import ScaleTaken
from rules.engine.entries import Hero, Item, Passive
from rules.engine.scenario import Ruleset

# The conditions that the two types settle. Any other depends on the skill, the foe or the moment.
_TYPE_CONDITIONS = {"type", "not_type", "skill_type", "effectiveness"}


class ResistanceModifier(NamedTuple):
    source: Passive | Item
    effect: Effect
    multiplier: Fraction

    @property
    def is_by_type(self) -> bool:
        """Whether it singles out some types of attack."""
        only_if = self.effect.only_if or Conditions()
        return only_if.skill_type is not None or only_if.effectiveness is not None

    @property
    def always_acts(self) -> bool:
        """Whether it acts on every attack that it suits. An item that removes itself does not."""
        is_used_up = isinstance(self.source, Item) and any(
            isinstance(effect, RemoveItem) and effect.target == "self" for effect in self.source.effects
        )
        return _is_unconditional(self.effect) and not is_used_up


class Resistance(NamedTuple):
    chart: Fraction
    always: list[ResistanceModifier]
    conditional: list[ResistanceModifier]  # these act only once, or under a further condition

    @property
    def net(self) -> Fraction:
        return prod((modifier.multiplier for modifier in self.always), start=self.chart)


def resistances(ruleset: Ruleset, hero: Hero, item: Item | None = None) -> dict[str, Resistance]:
    """What the hero takes from each attacking type, in the pack's order."""
    modifiers, found = list(_modifiers(hero, item)), {}
    for attacking in ruleset.types:
        chart = ruleset.types[hero.type].takes.get(attacking, 1)
        acting = [one for one in modifiers if chart and _suits(one.effect, hero.type, attacking, chart)]
        always = [one for one in acting if one.always_acts]
        conditional = [one for one in acting if not one.always_acts]
        is_immune = any(not one.multiplier for one in always)
        found[attacking] = Resistance(Fraction(chart), always, [] if is_immune else conditional)
    return found


def _modifiers(hero: Hero, item: Item | None) -> Iterator[ResistanceModifier]:
    sources: list[Passive | Item] = [hero.passive, item] if item else [hero.passive]
    for source in sources:
        for effect in source.effects:
            if isinstance(effect, ScaleTaken):
                yield ResistanceModifier(source, effect, Fraction(round(100 * effect.percent), 10_000))
            elif effect.moment == "attacks":
                yield ResistanceModifier(source, effect, Fraction(0))


def _suits(effect: Effect, defending: str, attacking: str, chart: float) -> bool:
    only_if = effect.only_if or Conditions()
    return (
        (only_if.type is None or defending in only_if.type)
        and (only_if.not_type is None or defending not in only_if.not_type)
        and (only_if.skill_type is None or attacking in only_if.skill_type)
        and (only_if.effectiveness is None or chart in only_if.effectiveness)
    )


def _is_unconditional(effect: Effect) -> bool:
    only_if = effect.only_if or Conditions()
    others = {name for name, value in vars(only_if).items() if value is not None} - _TYPE_CONDITIONS
    if {"physical", "special"} <= set(only_if.category or ()):
        others.remove("category")
    return not (effect.once or others)
