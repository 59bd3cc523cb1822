"""Choosing the two builds that the calculator shows when the address names no hero, and the skill to show."""

from functools import cache
from itertools import islice

from rules.catalogue import Catalogue
from rules.engine.effects.modifiers import Immune
from rules.engine.entries import PackHero, Skill
from rules.sets import Build, sets_of

_HEROES_TRIED = 20  # on each side: a pack may have thousands, and each may learn thousands of skills


def example_builds(catalogue: Catalogue) -> list[Build]:
    """Return an attacker and a defender: the first pair whose skill to show deals damage, and exactly if any does.

    Each has its first set. A pack's only hero meets itself, and a pack with no hero gives none.
    """
    heroes = list(catalogue.heroes.values())

    @cache
    def first_set(slug: str) -> Build:
        return sets_of(catalogue, catalogue.heroes[slug])[0].build

    pairs = []
    for attacker in (first_set(hero.slug) for hero in islice((hero for hero in heroes if hero.skills), _HEROES_TRIED)):
        for skill in attacker.skills[skill_to_show(attacker) :][:1]:
            others = (hero for hero in heroes[:_HEROES_TRIED] if hero is not attacker.hero)
            for defender in (first_set(hero.slug) for hero in others if _is_hurt_by(hero, skill, catalogue)):
                parts = (skill, attacker.hero.passive, attacker.item, defender.hero.passive, defender.item)
                if not any(part and part.is_unmodelled for part in parts):
                    return [attacker, defender]
                pairs.append([attacker, defender])
    return pairs[0] if pairs else [first_set(hero.slug) for hero in (heroes[:2] * 2)[:2]]


def skill_to_show(build: Build, wanted: str = "") -> int:
    """Return the index of the `wanted` skill if the build has it, or else of its first attack."""
    skills = build.skills
    return min(range(len(skills)), key=lambda i: (skills[i].slug != wanted, not skills[i].is_attack), default=0)


def _is_hurt_by(hero: PackHero, skill: Skill, catalogue: Catalogue) -> bool:
    may_be_immune = any(isinstance(effect, Immune) and effect.to == "attacks" for effect in hero.passive.effects)
    return skill.is_attack and catalogue.types[hero.type].takes.get(skill.type) != 0 and not may_be_immune
