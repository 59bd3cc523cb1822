"""Turning the names in one request or one file into slugs."""

from collections.abc import Mapping

from core.faults import Fault
from core.schemas import Resolver
from packs.names import NameIndex


class Suggester:
    """Suggestions cost a scan of every name, so one request gets a bounded number of them."""

    def __init__(self, scans: int = 40) -> None:
        self._scans_left = scans
        self._known: dict[tuple[int, str], tuple[str, ...]] = {}

    def unknown(self, index: NameIndex, kind: str, text: str) -> Fault:
        key = (id(index), text)
        if key not in self._known and self._scans_left:
            self._scans_left -= 1
            self._known[key] = index.suggest(text)
        return Fault("unknown", (), {"kind": kind, "given": text}, self._known.get(key, ()))


class Lookup(Resolver):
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
