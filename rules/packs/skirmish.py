"""One revision of a skirmish pack, as the frozen values that the engine and the pages read."""

from collections.abc import Mapping

from rules.entry import PackEntry
from rules.packs.names import NameIndex, spellings
from rules.skirmish.attack import Faces
from rules.skirmish.entries import KINDS, SkirmishPack

DEFAULT_SKIRMISH_PACK = "frontier"


class SkirmishCatalogue:
    def __init__(self, pack: SkirmishPack, revision: str, size: int = 0) -> None:
        self.pack, self.slug, self.revision, self.size = pack, pack.slug, revision, size
        self.dice = {str(entry.slug): entry for entry in pack.dice}
        self.factions = {entry.slug: entry for entry in pack.factions}
        self.units = {entry.slug: entry for entry in pack.units}
        self.weapons = {entry.slug: entry for entry in pack.weapons}
        self.armors = {entry.slug: entry for entry in pack.armors}
        self.power_armors = {entry.slug: entry for entry in pack.power_armors}
        self.mods = {entry.slug: entry for entry in pack.mods}
        self.items = {entry.slug: entry for entry in pack.items}
        self.leaders = {entry.slug: entry for entry in pack.leaders}
        self.faces: Faces = {slug: die.faces for slug, die in self.dice.items()}
        self.indexes: Mapping[str, NameIndex] = {
            kind: NameIndex((slug, spellings(entry.name)) for slug, entry in self.entries(kind).items())
            for kind in KINDS
        }

    @property
    def pinned(self) -> str:
        return f"{self.slug}@{self.revision}"

    def entries(self, kind: str) -> Mapping[str, PackEntry]:
        entries: Mapping[str, PackEntry] = getattr(self, kind)
        return entries
