"""One revision of a hero pack, as the frozen values that the engine and the pages read."""

from collections.abc import Mapping
from itertools import permutations
from pathlib import Path
from typing import Any, ClassVar, Literal, cast, get_args

from django.utils import translation

from core.schemas import JsonDict, Names
from packs.catalogue import BaseCatalogue, by_slug
from packs.loading import load_catalogue
from rules.engine.entries import Buff, Hazard, HeroPack, PackHero, PackItem, PackSkill, Terrain, Trait, Type
from rules.engine.terms import STATS, Stat
from rules.set_rules import checked_sets
from rules.wording.terms import stat_change

DEFAULT_PACK = "starter"

Kind = Literal["types", "traits", "skills", "heroes", "items", "terrains", "hazards", "buffs"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class Catalogue(BaseCatalogue[HeroPack]):
    game = "heroes"
    schema = HeroPack
    kinds: ClassVar = {
        "types": Type,
        "traits": Trait,
        "skills": PackSkill,
        "heroes": PackHero,
        "items": PackItem,
        "terrains": Terrain,
        "hazards": Hazard,
        "buffs": Buff,
    }
    default_pack = DEFAULT_PACK
    default_pack_file = Path(__file__).with_name("starter.yaml")
    always_written = ("rounding",)

    @classmethod
    def required_lists(cls) -> JsonDict:
        return {"types": [], "skills": [], "heroes": []}

    @classmethod
    def default_entries(cls, kind: str) -> list[Trait]:
        return default_traits() if kind == "traits" else []

    @classmethod
    def checked(cls, pack: HeroPack) -> HeroPack:
        return checked_sets(pack, default_traits() if pack.traits is None else pack.traits)

    def _read(self, pack: HeroPack) -> None:
        self.rounding = pack.rounding
        self.types = by_slug(pack.types)
        self.traits = by_slug(default_traits() if pack.traits is None else pack.traits)
        self.skills = by_slug(pack.skills)
        self.heroes = by_slug(pack.heroes)
        self.items = by_slug(pack.items)
        self.terrains = by_slug(pack.terrains)
        self.hazards = by_slug(pack.hazards)
        self.buffs = by_slug(pack.buffs)
        first_of_pair: dict[tuple[Stat, Stat], Trait] = {}
        for trait in self.traits.values():
            first_of_pair.setdefault((trait.up, trait.down), trait)
        self.trait_pairs = tuple(first_of_pair.values())
        carriers = (
            *pack.skills,
            *(hero.passive for hero in pack.heroes),
            *pack.items,
            *pack.terrains,
            *pack.hazards,
            *pack.buffs,
        )
        self.prepared: Mapping[int, dict[int, Any]] = {id(entry): {} for entry in carriers}


def catalogue_at(slug: str, digest: str) -> Catalogue:
    """Load a stored revision that is known to be of a hero pack."""
    return cast(Catalogue, load_catalogue(slug, digest))


def default_traits() -> list[Trait]:
    """Return a trait for each of the 30 pairs of stats, for a pack that lists none."""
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
