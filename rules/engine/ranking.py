"""Ranking a hero's skills by the harm that they do to one foe."""

from collections.abc import Mapping, Sequence

from rules.engine.count import KoCount
from rules.engine.effects.base import Trigger
from rules.engine.entries import Hero, PackSkill, Skill
from rules.engine.scenario import Ruleset, Side
from rules.engine.suggest import strength
from rules.engine.terms import DEFENDER

MAX_COUNTED_SKILLS = 12
_NEVER = 1000  # more hits than any skill has uses


def danger_order(count: KoCount | None) -> tuple[float, ...]:
    """A sort key, least for the count that is the worst news for the defender."""
    if count is None:
        return _NEVER, _NEVER, 1
    return _or_never(count.guaranteed), _or_never(count.possible), -hp_fraction(count)


def hp_fraction(count: KoCount | None) -> float:
    """The share of the defender's HP that a middling use takes."""
    return (count.damage[0][0] + count.damage[-1][0]) / (2 * count.setup.max_hp[DEFENDER]) if count else -1


def harmful_skills(ruleset: Ruleset, hero: Hero, skills: Mapping[str, PackSkill], foe: Side) -> Sequence[Skill]:
    """Of all that it learns. If they are very many, those that promise most on this foe."""
    harmful = [skill for slug in hero.skills or () if _may_harm(skill := skills[slug])]
    if len(harmful) > MAX_COUNTED_SKILLS:
        harmful.sort(key=lambda skill: -_promise(ruleset, hero, skill, foe))
    return harmful[:MAX_COUNTED_SKILLS]


def _may_harm(skill: Skill) -> bool:
    changes = [effect.change for effect in skill.effects if isinstance(effect, Trigger)]
    return bool(skill.power) or any(
        part == "terrain" or (whose == "foe" and (part == "hp_loss" or (part == "status" and subject)))
        for part, whose, subject, _amount in changes
    )


def _promise(ruleset: Ruleset, hero: Hero, skill: Skill, foe: Side) -> float:
    """In proportion to a use's damage, effects aside. For choosing what to count first."""
    chart = ruleset.types[foe.hero.type].takes.get(skill.type, 1)
    return strength(hero, skill) * chart / foe.stats[skill.stats[DEFENDER]]


def _or_never(hits: int | None) -> int:
    return _NEVER if hits is None else hits
