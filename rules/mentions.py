"""Which buffs an entry's effects give, end or read."""

from collections.abc import Iterable, Iterator
from typing import Literal

from rules.catalogue import Catalogue, Kind
from rules.engine.effects.base import Effect, Trigger, changes_of
from rules.engine.effects.conditions import CONDITIONS
from rules.engine.effects.inputs import input_of
from rules.engine.entries import Buff, Hazard, PackHero, PackItem, PackSkill, Terrain

Role = Literal["gives", "ends", "reads"]
WithEffects = PackSkill | PackHero | PackItem | Terrain | Hazard | Buff

_BUFF_CONDITIONS = [key for key, condition in CONDITIONS.items() if condition.kind == "buffs"]


def effects_by_entry(catalogue: Catalogue) -> Iterator[tuple[Kind, WithEffects, tuple[Effect, ...]]]:
    """Yield each entry that may have effects, with its kind. A hero's are those of its passive."""
    yield from (("skills", skill, skill.effects) for skill in catalogue.skills.values())
    yield from (("heroes", hero, hero.passive.effects) for hero in catalogue.heroes.values())
    yield from (("items", item, item.effects) for item in catalogue.items.values())
    yield from (("terrains", terrain, terrain.effects) for terrain in catalogue.terrains.values())
    yield from (("hazards", hazard, hazard.effects) for hazard in catalogue.hazards.values())
    yield from (("buffs", buff, buff.effects) for buff in catalogue.buffs.values())


def buffs_given(effects: Iterable[Effect]) -> list[str]:
    changes = changes_of(effects)
    return list(dict.fromkeys(change.subject for change in changes if change.part == "buff" and change.subject))


def roles_for(effect: Effect, buff: str) -> set[Role]:
    """What the effect has to do with that buff. One that ends every buff ends this one too."""
    conditions = (getattr(effect.only_if, key, None) or () for key in _BUFF_CONDITIONS)
    roles: set[Role] = {"reads"} if any(buff in listed for listed in conditions) else set()
    if buff in buffs_given([effect]):
        roles.add("gives")
    for name, field in type(effect).model_fields.items():
        if (asked := input_of(field)) and asked.kind == "buffs" and asked.is_list:
            listed = getattr(effect, name)
            if asked.if_empty if listed is None else buff in listed:
                roles.add("ends" if isinstance(effect, Trigger) else "reads")
    return roles
