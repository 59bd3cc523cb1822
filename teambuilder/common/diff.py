"""The differences between two versions of a team, shown to a player who must choose one."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple


class DiffLine(NamedTuple):
    text: str
    differs: bool  # the other version does not have this line here


class Difference(NamedTuple):
    own: list[DiffLine]
    other: list[DiffLine]


def diff_paragraphs(own: Sequence[str], other: Sequence[str]) -> list[Difference]:
    """Compare two texts that are given as paragraphs, such as one for each member. Equal paragraphs are left out."""
    return [
        _compare_lines(_lines(own[own_start:own_end]), _lines(other[other_start:other_end]))
        for tag, own_start, own_end, other_start, other_end in SequenceMatcher(None, own, other).get_opcodes()
        if tag != "equal"
    ]


def _lines(paragraphs: Sequence[str]) -> list[str]:
    return "\n\n".join(paragraph.strip() for paragraph in paragraphs).strip().splitlines()


def _compare_lines(own: list[str], other: list[str]) -> Difference:
    difference = Difference([], [])
    for tag, own_start, own_end, other_start, other_end in SequenceMatcher(None, own, other).get_opcodes():
        difference.own.extend(DiffLine(text, tag != "equal") for text in own[own_start:own_end])
        difference.other.extend(DiffLine(text, tag != "equal") for text in other[other_start:other_end])
    return difference
