"""What the catalogues of both games share."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Generic, TypeVar

from rules.entry import PackEntry
from rules.heroes.entries import HeroPack
from rules.packs.names import NameIndex, spellings
from rules.skirmish.entries import SkirmishPack

AnyPack = HeroPack | SkirmishPack
P = TypeVar("P", bound=AnyPack)
E = TypeVar("E", bound=PackEntry)


class BaseCatalogue(Generic[P]):
    """One revision of a pack. A subclass describes its game, and has an attribute for each kind of entry."""

    game: ClassVar[str]
    shape: ClassVar[type[AnyPack]]
    kinds: ClassVar[Mapping[str, type[PackEntry]]]

    def __init__(self, pack: P, revision: str, size: int = 0) -> None:
        self.pack = pack
        self.slug: str = pack.slug
        self.revision = revision
        self.size = size  # of its canonical text
        self._read(pack)
        self.indexes: Mapping[str, NameIndex] = {
            kind: NameIndex((slug, spellings(entry.name)) for slug, entry in self.entries(kind).items())
            for kind in self.kinds
        }

    def _read(self, pack: P) -> None:
        raise NotImplementedError

    @property
    def pinned(self) -> str:
        """The name that means this revision for ever."""
        return f"{self.slug}@{self.revision}"

    def entries(self, kind: str) -> Mapping[str, PackEntry]:
        entries: Mapping[str, PackEntry] = getattr(self, kind)
        return entries


AnyCatalogue = BaseCatalogue[Any]
C = TypeVar("C", bound=AnyCatalogue)


def by_slug(entries: Iterable[E]) -> dict[str, E]:
    return {entry.slug: entry for entry in entries}
