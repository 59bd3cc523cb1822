"""Finding the entries that cells name, and suggesting names for misspelt ones."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property

from core.faults import Fault, InvalidInput
from core.schemas import JsonDict
from packs.edits import folded_names, names_in, plain_name
from packs.names import NameIndex, Suggester, fold

_MAX_COMPARISONS = 5_000_000  # of a new name with an entry: every pair would take quadratic time


def display_name(entry: JsonDict) -> str:
    return plain_name(entry.get("name") or entry.get("slug") or "")


class NameSuggester:
    def __init__(self, kind: str, entries: list[JsonDict]) -> None:
        self._kind, self._entries = kind, {entry["slug"]: entry for entry in entries}
        self._suggester = Suggester()
        self._scans_left = _MAX_COMPARISONS // len(entries) if entries else 0

    def unknown(self, text: str) -> Fault:
        fault = self._suggester.unknown(self._index, self._kind, text)
        return replace(fault, suggestions=tuple(display_name(self._entries[slug]) for slug in fault.suggestions))

    def near_miss(self, entry: JsonDict) -> JsonDict | None:
        """Return an existing entry whose name is within a typo of this new entry's."""
        if not self._scans_left:
            return None
        self._scans_left -= 1
        near = (self._entries[slug] for slug in map(self._index.near_miss, names_in(entry)) if slug)
        # A renamed entry's old name is not a typo.
        return next((other for other in near if fold(other["slug"]) not in folded_names(entry)), None)

    @cached_property
    def _index(self) -> NameIndex:
        return NameIndex((slug, folded_names(entry)) for slug, entry in self._entries.items())


class ReferenceFinder:
    """Finds the entries that cells name, such as a hero's skills. A name is tried before a slug."""

    def __init__(self, kind: str, entries: list[JsonDict], takes_old_names: bool) -> None:
        self._kind = kind
        self._by_name = {name: entry["slug"] for entry in entries for name in folded_names(entry)}
        self._by_slug = {} if takes_old_names else {fold(entry["slug"]): entry for entry in entries}

    def slug(self, text: str) -> str:
        """Return the entry's slug, or unknown text as it is. Raises `InvalidInput` for a renamed entry's old name."""
        key = fold(text)
        if key in self._by_name:
            return str(self._by_name[key])
        if (entry := self._by_slug.get(key)) and text.removesuffix(".") != entry["slug"]:
            raise InvalidInput([Fault("unknown", (), {"kind": self._kind, "given": text}, (display_name(entry),))])
        return text


def with_entry_names(faults: Iterable[Fault], document: JsonDict) -> Iterator[Fault]:
    """Replace slugs by names in faults, since the author of a table may never have seen the slugs."""

    @cache
    def names(kind: str) -> dict[str, str]:
        return {entry["slug"]: display_name(entry) for entry in reversed(document.get(kind) or ())}

    for fault in faults:
        if fault.code == "unknown":
            known = names(fault.details["kind"])
            yield replace(fault, suggestions=tuple(known.get(slug, slug) for slug in fault.suggestions))
        elif fault.code == "name_clash":
            other = fault.details["other"]
            yield replace(fault, details={**fault.details, "other": names(str(fault.path[0])).get(other, other)})
        else:
            yield fault
