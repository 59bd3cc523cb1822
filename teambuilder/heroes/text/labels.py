"""The labels that start a line, in either language whatever the visitor's."""

import re
from typing import Literal

from rapidfuzz import fuzz, process

from rules.packs.names import fold

Part = Literal["trait", "points", "item", "nickname", "passive", "skill", "foreign"]

_OURS: dict[Part, str] = {
    "trait": "trait nature",
    "points": "points evs ev",
    "item": "item objet",
    "nickname": "nickname surnom",
    "passive": "ability passive aptitude talent passif",
}
_PART_OF = {word: part for part, words in _OURS.items() for word in words.split()}
_FOREIGN = re.compile(
    "level|niveau|ivs?|tera type|type tera|shiny|chromatique|happiness|bonheur|gender|sexe"
    "|dynamax level|gigantamax|pokeball|hidden power"
)
_SEPARATOR = re.compile("[:：\t=]")


def split_label(text: str) -> tuple[Part | None, str]:
    """The part that “Label: value” gives, and the value. `foreign` is a label of Showdown's that has no use here."""
    label, *value = _SEPARATOR.split(text, maxsplit=1)
    if not value:
        return None, ""
    return "foreign" if _FOREIGN.fullmatch(fold(label)) else _PART_OF.get(fold(label)), value[0].strip()


def nearest_label(text: str) -> tuple[str, ...]:
    """The label that a line's first word probably stands for, if any."""
    first = fold(text).partition(" ")[0]
    best = process.extractOne(first, tuple(_PART_OF), scorer=fuzz.ratio, score_cutoff=75)
    return (f"{best[0]}:",) if best else ()
