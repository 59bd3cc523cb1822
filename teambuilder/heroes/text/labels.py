"""The labels that start a line, in either language whatever the visitor's."""

import re
from typing import Literal

from rules.packs.names import fold
from teambuilder.text.labels import cut_label, nearest_word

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


def split_label(text: str) -> tuple[Part | None, str]:
    """The part that “Label: value” gives, and the value. `foreign` is a label of Showdown's that has no use here."""
    label, value = cut_label(text)
    if label is None:
        return None, ""
    return "foreign" if _FOREIGN.fullmatch(fold(label)) else _PART_OF.get(fold(label)), value


def nearest_label(text: str) -> tuple[str, ...]:
    """The label that a line's first word probably stands for, if any."""
    near = nearest_word(fold(text).partition(" ")[0], _PART_OF)
    return (f"{near}:",) if near else ()
