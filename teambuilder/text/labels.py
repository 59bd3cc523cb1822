"""The labels that start a line, in either language whatever the visitor's."""

import re
from typing import Literal

from packs.names import fold
from teambuilder.common.text.labels import cut_label, nearest_word

Part = Literal["trait", "points", "item", "nickname", "passive", "skill", "foreign"]

_LABELS: dict[Part, str] = {
    "trait": "Trait Nature",
    "points": "Points EVs EV",
    "item": "Item Objet",
    "nickname": "Nickname Surnom",
    "passive": "Ability Passive Aptitude Talent Passif",
}
_READ = {fold(label): (part, label) for part, labels in _LABELS.items() for label in labels.split()}
_FOREIGN = re.compile(
    "level|niveau|ivs?|tera type|type tera|shiny|chromatique|happiness|bonheur|gender|sexe"
    "|dynamax level|gigantamax|pokeball|hidden power"
)


def split_label(text: str) -> tuple[Part | None, str]:
    """The part that “Label: value” gives, and the value. `foreign` is a label of Showdown's that has no use here."""
    label, value = cut_label(text)
    if label is None:
        return None, ""
    return "foreign" if _FOREIGN.fullmatch(fold(label)) else part_called(label), value


def part_called(label: str) -> Part | None:
    found = _READ.get(fold(label))
    return found[0] if found else None


def nearest_label(text: str) -> str | None:
    """The label that a line's first word probably stands for, if any."""
    near = nearest_word(fold(text).partition(" ")[0], _READ)
    return _READ[near][1] if near else None
