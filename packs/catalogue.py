"""A catalogue is one revision of a pack, loaded, with its entries indexed by slug and by name."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from core.entry import PackDocument, PackEntry
from core.schemas import JsonDict
from packs.names import NameIndex, spellings

P = TypeVar("P", bound=PackDocument)
E = TypeVar("E", bound=PackEntry)


class BaseCatalogue(Generic[P]):
    """Each game has a subclass, which describes the game and has a dict of entries for each kind."""

    game: ClassVar[str]
    schema: ClassVar[type[PackDocument]]
    kinds: ClassVar[Mapping[str, type[PackEntry]]]
    default_pack: ClassVar[str]  # the slug of the pack that comes with the site
    default_pack_file: ClassVar[Path]
    always_written: ClassVar[tuple[str, ...]] = ()  # fields that a pack's file shows even at their default

    def __init__(self, pack: P, revision: str, size: int = 0) -> None:
        self.pack = pack
        self.slug: str = pack.slug
        self.revision = revision
        self.size = size  # the length of its canonical text
        self._read(pack)
        self.indexes: Mapping[str, NameIndex] = {
            kind: NameIndex((slug, spellings(entry.name)) for slug, entry in self.entries(kind).items())
            for kind in self.kinds
        }

    def _read(self, pack: P) -> None:
        raise NotImplementedError

    @classmethod
    def required_lists(cls) -> JsonDict:
        """Return the lists of entries that even an empty pack must have."""
        raise NotImplementedError

    @classmethod
    def default_entries(cls, kind: str) -> Iterable[PackEntry]:
        """Return the entries that a pack gets if it leaves this kind out."""
        return ()

    @classmethod
    def checked(cls, pack: P) -> P:
        """Check the rules that span several entries, once each is valid. Raises `InvalidInput`."""
        return pack

    @property
    def pinned(self) -> str:
        """`slug@revision`, which names this revision for ever."""
        return f"{self.slug}@{self.revision}"

    def entries(self, kind: str) -> Mapping[str, PackEntry]:
        entries: Mapping[str, PackEntry] = getattr(self, kind)
        return entries


AnyCatalogue = BaseCatalogue[Any]
C = TypeVar("C", bound=AnyCatalogue)


def by_slug(entries: Iterable[E]) -> dict[str, E]:
    return {entry.slug: entry for entry in entries}
