"""Finding an entry from its slug or from a name as people type it, and suggesting near names."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Any

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from core.faults import Fault
from core.schemas import Names, ReferenceLookup

_ACCENTS = re.compile("[\u0300-\u036f]")
# Letters that do not decompose, and signs that people type for an apostrophe or a hyphen.
_SPELLED_OUT = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ʼ": " ", "`": " ", "−": " "})
_MAX_SUGGESTIONS = 3


def fold(text: str) -> str:
    """Remove case, accents and punctuation: “Cœur-de-Lion” becomes “coeur de lion”."""
    return " ".join("".join(map(_fold_letter, text)).split()) or text.strip()


@lru_cache(maxsize=4096)
def _fold_letter(letter: str) -> str:
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", letter).casefold()).translate(_SPELLED_OUT)
    kinds = ((part, unicodedata.category(part)) for part in plain)
    return "".join(" " if kind[0] == "P" else part for part, kind in kinds if kind != "Cf")


def slug_from(name: Any, fallback: str) -> str:
    """Make a slug from a name. A name that ASCII cannot spell gets a hash, so “火” and “水” never share a slug."""
    text = (name.get("en") or name.get("fr")) if isinstance(name, dict) else name
    folded = fold(text) if isinstance(text, str) else ""
    stem = "-".join(re.findall("[a-z0-9]+", folded))[:50].rstrip("-")
    if not folded or (stem and folded.isascii()):
        return stem or fallback
    digest = hashlib.sha256(folded.encode(errors="replace")).hexdigest()[:6]
    return f"{stem[:43].rstrip('-') or fallback}-{digest}"


def spellings(name: str | Names) -> tuple[str, ...]:
    return (name,) if isinstance(name, str) else (name.en, name.fr)


class NameIndex:
    """Looks up the entries of one kind, which are given as (slug, names) pairs."""

    def __init__(self, entries: Iterable[tuple[str, Iterable[str]]]) -> None:
        self._names: dict[str, list[str]] = {}
        for slug, names in entries:  # a pack that is being checked may use a slug twice
            self._names.setdefault(slug, []).extend(names)

    def __len__(self) -> int:
        return len(self._names)

    def find(self, text: str) -> str | None:
        """Return the slug that `text` names: an exact slug first, then a name, then a loosely typed slug."""
        if text in self._names:
            return text
        folded = fold(text)
        return self._folded.get(folded) or self._spaceless.get(folded.replace(" ", ""))

    def find_name(self, text: str) -> str | None:
        """Like `find`, but by name only: a renamed entry keeps its slug, which must not match its old name."""
        return self._by_name.get(fold(text))

    def suggest(self, text: str) -> tuple[str, ...]:
        """Return the slugs of the nearest names, nearest first."""
        matches = process.extract(fold(text)[:60], list(self._folded), scorer=fuzz.ratio, score_cutoff=60, limit=12)
        near = [self._folded[name] for name, _, _ in matches]
        if len(start := fold(text)) >= 3:
            near += [slug for name, slug in self._folded.items() if start in name]
        return tuple(dict.fromkeys(near))[:_MAX_SUGGESTIONS]

    def near_miss(self, text: str) -> str | None:
        """Return the slug of a name that is only a typo or two away. A different number is not a typo."""
        word = fold(text).replace(" ", "")
        max_typos = (len(word) >= 4) + (len(word) >= 9)
        matches = process.extract(word, self._spaceless_names, scorer=OSA.distance, score_cutoff=max_typos)
        figures = re.findall(r"\d+", word)
        return next((self._spaceless[name] for name, _, _ in matches if re.findall(r"\d+", name) == figures), None)

    def search(self, text: str) -> list[str]:
        """Return the slugs of the names that hold every word of `text`, first those that start with it."""
        start = fold(text)
        words = start.split()
        found = [(name, slug) for name, slug in self._folded.items() if all(word in name for word in words)]
        found.sort(key=lambda pair: (pair[0] != start, not pair[0].startswith(start)))
        return list(dict.fromkeys(slug for _name, slug in found))

    @cached_property
    def _by_name(self) -> dict[str, str]:
        """Slugs by folded name. If two share a name, as packs may, the first wins."""
        by_name = {fold(name): slug for slug, names in reversed(self._names.items()) for name in names}
        return dict(reversed(by_name.items()))

    @cached_property
    def _folded(self) -> dict[str, str]:
        return self._by_name | {key: slug for slug in self._names if (key := fold(slug)) not in self._by_name}

    @cached_property
    def _spaceless_names(self) -> list[str]:
        return list(self._spaceless)

    @cached_property
    def _spaceless(self) -> dict[str, str | None]:
        """Slugs by folded name without spaces, to match “coup depee”. An ambiguous key maps to `None`."""
        found: dict[str, str | None] = {}
        for name, slug in self._folded.items():
            key = name.replace(" ", "")
            found[key] = slug if found.get(key, slug) == slug else None
        return found


class Suggester:
    """Builds “unknown name” faults with suggestions. Each costs a scan of every name, so only `scans` get them."""

    def __init__(self, scans: int = 40) -> None:
        self._scans_left = scans
        self._known: dict[tuple[int, str], tuple[str, ...]] = {}

    def unknown(self, index: NameIndex, kind: str, text: str) -> Fault:
        key = (id(index), text)
        if key not in self._known and self._scans_left:
            self._scans_left -= 1
            self._known[key] = index.suggest(text)
        return Fault("unknown", (), {"kind": kind, "given": text}, self._known.get(key, ()))


class Lookup(ReferenceLookup):
    """Resolves the names of one request or one file to slugs, and remembers the results."""

    def __init__(self, indexes: Mapping[str, NameIndex], suggester: Suggester | None = None) -> None:
        self._indexes = indexes
        self._suggester = suggester or Suggester()
        self._found: dict[tuple[str, str], str | None] = {}

    def find(self, kind: str, text: str) -> str | None:
        if (kind, text) not in self._found:
            self._found[kind, text] = self._indexes[kind].find(text)
        return self._found[kind, text]

    def slug(self, kind: str, text: str) -> str | Fault:
        return self.find(kind, text) or self._suggester.unknown(self._indexes[kind], kind, text)
