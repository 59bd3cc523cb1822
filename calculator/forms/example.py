"""Choosing the two heroes that the calculator shows when the address names none."""

from itertools import islice

from rules.catalogue import Catalogue
from rules.engine.effects.modifiers import Immune
from rules.engine.entries import PackHero, Skill
from rules.engine.suggest import suggested_skills

_HEROES_TRIED = 20  # on each side: a pack may have thousands, and each may learn thousands of skills


def example_heroes(catalogue: Catalogue) -> list[str]:
    """Return an attacker and a defender: the first pair whose first skill deals damage, and exactly if any does.

    A pack's only hero meets itself, and a pack with no hero gives none.
    """
    heroes = list(catalogue.heroes.values())
    pairs = []
    for attacker in islice((hero for hero in heroes if hero.skills), _HEROES_TRIED):
        skill = suggested_skills(attacker, catalogue.skills)[0]
        targets = [
            hero for hero in heroes[:_HEROES_TRIED] if hero is not attacker and _is_hurt_by(hero, skill, catalogue)
        ]
        if targets:
            defender = next((hero for hero in targets if not hero.passive.is_unmodelled), targets[0])
            if not any(part.is_unmodelled for part in (skill, attacker.passive, defender.passive)):
                return [attacker.slug, defender.slug]
            pairs.append([attacker.slug, defender.slug])
    return pairs[0] if pairs else [hero.slug for hero in (heroes[:2] * 2)[:2]]


def _is_hurt_by(hero: PackHero, skill: Skill, catalogue: Catalogue) -> bool:
    may_be_immune = any(isinstance(effect, Immune) and effect.to == "attacks" for effect in hero.passive.effects)
    return skill.is_attack and catalogue.types[hero.type].takes.get(skill.type) != 0 and not may_be_immune
