"""The buffs that recipes need. A form calls one by a key such as `_guarded` until its entry is saved with it."""

from collections.abc import Iterable
from copy import copy
from itertools import count
from typing import NamedTuple

from django.utils.translation import gettext_noop

from core.schemas import JsonDict
from packs.cells import in_every_language
from packs.names import NameIndex, fold, slug_from, spellings
from rules.catalogue import Catalogue
from rules.cells import Effects
from rules.engine.effects.hero import GiveBuff
from rules.engine.entries import Buff


class RecipeBuff(NamedTuple):
    name: str  # not yet translated
    turns: int | None
    effects: str = ""  # as a spreadsheet writes them. {self} stands for this buff
    scope: str = "hero"
    cooldown_of: str = ""  # the key of a buff that cannot be gained while this one lasts

    def as_entry(self, slug: str, name: JsonDict | str) -> Buff:
        effects = Effects().read(self.effects.replace("{self}", f'"{slug}"'))
        return Buff.model_validate(
            {"slug": slug, "name": name, "turns": self.turns, "scope": self.scope, "effects": effects}
        )

    def is_same_as(self, other: Buff) -> bool:
        """A buff with no effects is only a mark for conditions to read, so its name is what tells it apart."""
        if (other.turns, other.scope, other.is_unmodelled) != (self.turns, self.scope, False):
            return False
        if len(other.effects) != self.effects.count(";") + bool(self.effects):
            return False
        return (
            other.effects == self.as_entry(other.slug, self.name).effects if self.effects else self.is_named_like(other)
        )

    def is_named_like(self, other: Buff) -> bool:
        """Whether that buff has this one's name, with or without a number after it."""
        own = set(map(fold, in_every_language(self.name)))
        return any(fold(name).rstrip("0123456789 ") in own for name in spellings(other.name))


# No slug has the form of these keys.
RECIPE_BUFFS = {
    "_guarded": RecipeBuff(gettext_noop("Guarded"), 1, "do: immune, to: attacks; do: immune, to: effect_skills"),
    "_winded": RecipeBuff(gettext_noop("Winded"), 2, cooldown_of="_guarded"),
    "_screened": RecipeBuff(
        gettext_noop("Screened"), 5, "do: scale_taken, percent: 50, only_if: {category: physical}", "side"
    ),
    "_veiled": RecipeBuff(
        gettext_noop("Veiled"), 5, "do: scale_taken, percent: 50, only_if: {category: special}", "side"
    ),
    "_hastened": RecipeBuff(gettext_noop("Hastened"), 4, "do: scale_stat, stat: speed, percent: 200", "side"),
    "_flinching": RecipeBuff(gettext_noop("Flinching"), 1, "when: before_use, do: cancel"),
    "_stunned": RecipeBuff(
        gettext_noop("Stunned"), 2, "when: before_use, do: cancel; when: before_use, do: dispel, buff: {self}"
    ),
    "_charging": RecipeBuff(gettext_noop("Charging"), 2, "do: restrict, to: last_skill; do: restrict, to: no_switch"),
    "_recharging": RecipeBuff(
        gettext_noop("Recharging"), 2, "when: before_use, do: cancel; do: restrict, to: no_switch"
    ),
    "_seeded": RecipeBuff(
        gettext_noop("Seeded"),
        None,
        "when: turn_end, do: heal, percent: 12.5, of: max_hp, target: foe; when: turn_end, do: hurt, percent: 12.5",
    ),
    "_blessed": RecipeBuff(gettext_noop("Blessed"), 2, "when: expire, do: heal, percent: 50", "side"),
    "_taunted": RecipeBuff(
        gettext_noop("Taunted"),
        3,
        "do: restrict, to: attacks; when: before_use, do: cancel, only_if: {category: effect}",
    ),
    "_encored": RecipeBuff(gettext_noop("Encored"), 3, "do: restrict, to: last_skill"),
    "_tormented": RecipeBuff(gettext_noop("Tormented"), 4, "do: restrict, to: other_skills"),
    "_trapped": RecipeBuff(gettext_noop("Trapped"), 4, "do: restrict, to: no_switch"),
    "_festering": RecipeBuff(gettext_noop("Festering"), 3, "do: immune, to: healing"),
}


class NeededBuffs:
    """The buff that each key stands for in a pack: an equal one that the pack has, or else a new one."""

    def __init__(self, catalogue: Catalogue, keys: Iterable[str]) -> None:
        self.catalogue = catalogue  # as it will be with the new buffs
        self.slugs: dict[str, str] = {}  # by key
        self.new: list[Buff] = []
        for key in dict.fromkeys(key for key in keys if key in RECIPE_BUFFS):
            wanted = RECIPE_BUFFS[key]
            equal = self._cooldowns(wanted) or [buff for buff in catalogue.buffs.values() if wanted.is_same_as(buff)]
            self.slugs[key] = (max(equal, key=wanted.is_named_like) if equal else self._add(wanted)).slug

    def _cooldowns(self, wanted: RecipeBuff) -> list[Buff]:
        """The cooldowns that the pack's skills already use. With one of its own, two guards could take turns."""
        if (limited := self.slugs.get(wanted.cooldown_of)) is None:
            return []
        effects = (effect for skill in self.catalogue.skills.values() for effect in skill.effects)
        giving = (effect for effect in effects if isinstance(effect, GiveBuff) and effect.buff == limited)
        marks = (self.catalogue.buffs[slug] for each in giving if each.only_if for slug in each.only_if.not_buff or ())
        return [buff for buff in marks if (buff.turns, buff.scope, buff.effects) == (wanted.turns, wanted.scope, ())]

    def _add(self, wanted: RecipeBuff) -> Buff:
        """It takes a number if a different buff has its name."""
        english, french = in_every_language(wanted.name)
        suffixes = (f" {number}" if number > 1 else "" for number in count(1))
        find = self.catalogue.indexes["buffs"].find
        suffix = next(each for each in suffixes if not find(english + each) and not find(french + each))
        buff = wanted.as_entry(slug_from(english + suffix, "buff"), {"en": english + suffix, "fr": french + suffix})
        self.new.append(buff)
        self.catalogue = catalogue = copy(self.catalogue)
        catalogue.buffs = {**catalogue.buffs, buff.slug: buff}
        index = NameIndex((slug, spellings(each.name)) for slug, each in catalogue.buffs.items())
        catalogue.indexes = {**catalogue.indexes, "buffs": index}
        return buff
