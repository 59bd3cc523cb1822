"""The parts of a build that the schemas of teams and calculations share, and the resolver of their names."""

from typing import Annotated, Any, cast

from pydantic import StrictInt

from core.api import Answer
from core.faults import Fault, Path
from core.schemas import AS_OBJECT, AS_TEXT, TEXT_OR_OBJECT, Reference, Schema, between
from packs.names import Lookup, Suggester
from rules.catalogue import Catalogue, Kind
from rules.engine.builds import Points, find_trait
from rules.engine.entries import Trait
from rules.engine.terms import Stat

ShieldPoints = Annotated[int, between(0, 1_000_000)]


class PointsRequest(Schema):
    """0 to 30 a stat, and 61 in all at most."""

    hp: StrictInt = 0
    attack: StrictInt = 0
    defense: StrictInt = 0
    sp_attack: StrictInt = 0
    sp_defense: StrictInt = 0
    speed: StrictInt = 0

    def by_stat(self) -> Points:
        return cast("Points", vars(self))


class TraitPair(Schema):
    up: Stat
    down: Stat


TraitRequest = Annotated[Annotated[Reference, AS_TEXT] | Annotated[TraitPair, AS_OBJECT], TEXT_OR_OBJECT]


def exactly_two(given: Any) -> Any:
    """Validate a list that has one value for each side."""
    if isinstance(given, list) and len(given) != 2:
        raise Fault("two_sides").as_error()
    return given


class Stats(Answer):
    hp: int
    attack: int
    defense: int
    sp_attack: int
    sp_defense: int
    speed: int


class NameResolver:
    """Finds names in a pack. One that is not found gives `None` and adds a fault, so that all are reported at once."""

    def __init__(self, catalogue: Catalogue, suggester: Suggester) -> None:
        self.catalogue = catalogue
        self.suggester = suggester
        self.faults: list[Fault] = []
        self.warnings: list[Fault] = []
        self._lookup = Lookup(catalogue.indexes, suggester)

    def slug(self, kind: Kind, name: str | None, path: Path) -> str | None:
        found = None if name is None else self._lookup.slug(kind, name)
        if isinstance(found, Fault):
            self.faults.append(found.under(*path))
            return None
        return found

    def trait(self, given: str | TraitPair | None, path: Path) -> Trait | None:
        if not isinstance(given, TraitPair):
            return self.catalogue.traits.get(self.slug("traits", given, path) or "")
        found = find_trait(self.catalogue.trait_pairs, given.up, given.down)
        if isinstance(found, Fault):
            self.faults.append(found.under(*path))
            return None
        return found
