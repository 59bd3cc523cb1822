"""One revision of a pack, as the frozen values that the engine and the pages read."""

from collections.abc import Iterable, Mapping
from itertools import permutations
from typing import Any, Literal, TypeVar, get_args

from django.utils import translation

from rules.entry import PackEntry
from rules.heroes.entries import HeroPack, Trait
from rules.heroes.terms import STATS, Stat
from rules.packs.names import NameIndex, spellings
from rules.shapes import Names
from rules.wording.terms import stat_change

Kind = Literal["types", "traits", "skills", "heroes", "items", "terrains", "hazards"]
KINDS: tuple[Kind, ...] = get_args(Kind)

E = TypeVar("E", bound=PackEntry)


class Catalogue:
    def __init__(self, pack: HeroPack, revision: str, size: int = 0) -> None:
        self.size = size  # of its canonical text
        self.pack = pack
        self.slug = pack.slug
        self.revision = revision
        self.rounding = pack.rounding
        self.types = _by_slug(pack.types)
        self.traits = _by_slug(default_traits() if pack.traits is None else pack.traits)
        self.skills = _by_slug(pack.skills)
        self.heroes = _by_slug(pack.heroes)
        self.items = _by_slug(pack.items)
        self.terrains = _by_slug(pack.terrains)
        self.hazards = _by_slug(pack.hazards)
        first_of_pair: dict[tuple[Stat, Stat], Trait] = {}
        for trait in self.traits.values():
            first_of_pair.setdefault((trait.up, trait.down), trait)
        self.trait_pairs = tuple(first_of_pair.values())
        carriers = (*pack.skills, *(hero.passive for hero in pack.heroes), *pack.items, *pack.terrains, *pack.hazards)
        self.prepared: Mapping[int, dict[int, Any]] = {id(entry): {} for entry in carriers}
        self.indexes: Mapping[str, NameIndex] = {
            kind: NameIndex((slug, spellings(entry.name)) for slug, entry in self.entries(kind).items())
            for kind in KINDS
        }

    @property
    def pinned(self) -> str:
        """The name that means this revision for ever."""
        return f"{self.slug}@{self.revision}"

    def entries(self, kind: Kind) -> Mapping[str, PackEntry]:
        entries: Mapping[str, PackEntry] = getattr(self, kind)
        return entries


def default_traits() -> list[Trait]:
    """All 30 pairs, for a pack that lists none."""
    return [
        Trait(slug=f"{up}-up-{down}-down".replace("_", "-"), name=_pair_name(up, down), up=up, down=down)
        for up, down in permutations(STATS, 2)
    ]


def _pair_name(up: Stat, down: Stat) -> Names:
    names = {}
    for language in Names.model_fields:
        with translation.override(language):
            names[language] = stat_change(up, down)
    return Names(**names)


def _by_slug(entries: Iterable[E]) -> dict[str, E]:
    return {entry.slug: entry for entry in entries}
