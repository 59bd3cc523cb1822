"""The labels that start a line."""

import re
from collections.abc import Collection

from rapidfuzz import fuzz, process

from packs.names import fold
from teambuilder.common.text.lines import DASHES

# Too wordy for a name, “Something: something”, or a comment.
REMARK = re.compile(r"(\S+\s+){4}.*|(\S+\s+){2}.*[.!?:…]|[^:]+:\s*\S.*|//.*")

_NOTHING = re.compile(
    "none|nothing|n a|aucune?|rien|neant"
    "|(no|aucune?|sans|pas d|pas de) (item|objet|trait|nature|move|skill|competence|attaque"
    "|armou?r|power armou?r|armure|armure assistee|weapon|arme|mod|leader|chef)s?"
)
_SEPARATOR = re.compile("[:：\t=]")


def cut_label(text: str) -> tuple[str | None, str]:
    """The two sides of “Label: value”."""
    label, *value = _SEPARATOR.split(text, maxsplit=1)
    return (label.strip(), value[0].strip()) if value else (None, "")


def means_nothing(value: str) -> bool:
    """Whether it is what people and other tools write in an empty place: “(No Item)”, “aucun”, a dash."""
    return bool(_NOTHING.fullmatch(fold(value))) or not value.strip(f"{DASHES} ")


def nearest_word(typed: str, words: Collection[str]) -> str | None:
    best = process.extractOne(fold(typed), tuple(words), scorer=fuzz.ratio, score_cutoff=75)
    return best[0] if best else None
