"""The names that people and other tools give to stats."""

import re
from collections.abc import Collection
from typing import NamedTuple

from packs.names import fold
from rules.engine.terms import Stat
from rules.wording.terms import STAT_SPELLINGS

# Folded, and without spaces.
_SHORT_FORMS: dict[Stat, str] = {
    "hp": "health hitpoints pdv vie",
    "attack": "atck attk attq physatk atqphys attaquephysique",
    "defense": "physdef defphys defensephysique",
    "sp_attack": "satk satt spat spatt spatq specatk specialatk atksp atqsp attsp attqspe atqspec atqspeciale",
    "sp_defense": "sdef spdf spdefence specdef specialdef specialdefence defsp defspec defspeciale",
    "speed": "vts",
}
_STATS = {word: stat for stat, words in STAT_SPELLINGS.items() for word in f"{words} {_SHORT_FORMS[stat]}".split()}


class StatName(NamedTuple):
    typed: str
    readings: tuple[Stat, ...]  # the likeliest first; none if it names no stat

    def without(self, taken: Collection[Stat]) -> "StatName":
        """Its readings other than these, unless that would leave none."""
        return self._replace(readings=tuple(stat for stat in self.readings if stat not in taken) or self.readings)


def read_stat(text: str) -> StatName:
    typed = re.sub(r"^[\W_]+|[\W_]+$", "", text)
    word = fold(text).replace(" ", "").replace("=", "")
    if word == "spd" and typed == "Spd":  # Showdown's old name for speed
        return StatName(typed, ("speed", "sp_defense"))
    if word == "spd" and typed in ("spd", "SPD"):
        return StatName(typed, ("sp_defense", "speed"))
    if word == "spe" and typed.lower() == "spé":  # in French, short for “spécial”
        return StatName(typed, ("speed", "sp_attack", "sp_defense"))
    return StatName(typed, (_STATS[word],) if word in _STATS else ())


def narrow_down(names: list[StatName]) -> list[StatName]:
    """A line names each stat once, so the “Spd” of “30 Spd / 30 Spe” is not speed."""
    certain = {name.readings[0] for name in names if len(name.readings) == 1}
    return [name.without(certain) for name in names]
