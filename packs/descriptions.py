"""Entries that have a description but no effects. Their author is asked whether the description is a rule.

The answer is the entry's `unmodelled` field. If it is true, results that involve the entry are marked as not exact.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from core.entry import MayBeUnmodelled, PackEntry
from core.schemas import JsonDict
from packs.catalogue import AnyCatalogue


class Description(NamedTuple):
    kind: str
    entry: PackEntry
    part: MayBeUnmodelled  # the entry, or a hero's passive

    @property
    def key(self) -> str:
        return f"{self.kind}.{self.entry.slug}"


def described_part(entry: object) -> MayBeUnmodelled | None:
    """Return the part of an entry that may be unmodelled: a hero's passive, or else the entry itself."""
    part = getattr(entry, "passive", entry)
    return part if isinstance(part, MayBeUnmodelled) else None


def unanswered_descriptions(old: AnyCatalogue | None, new: AnyCatalogue) -> Iterator[Description]:
    """Yield each description that `new` adds or changes, and that has no answer or only an outdated one."""
    for kind in new.kinds:
        for slug, entry in new.entries(kind).items():
            part = described_part(entry)
            if part is None or not part.is_only_described or part.unmodelled:
                continue
            was = described_part(old.entries(kind).get(slug)) if old else None
            if was and was.is_only_described and was.description == part.description:
                continue
            if part.unmodelled is None or (was and was.unmodelled is False):
                yield Description(kind, entry, part)


def record_answers(document: JsonDict, are_rules: Mapping[tuple[str, str], bool]) -> None:
    """Write the author's answers, which are keyed by kind and slug, into the document."""
    for kind in {kind for kind, _slug in are_rules}:
        for entry in document.get(kind, ()):
            if (kind, entry["slug"]) in are_rules:
                entry.get("passive", entry)["unmodelled"] = are_rules[kind, entry["slug"]]
