"""The parts of a build that the schemas of teams and calculations share, and the resolver of their names."""

from typing import Annotated, Any, TypeVar

from pydantic import Field

from core.api import Answer
from core.faults import Fault, Path
from core.schemas import AS_OBJECT, AS_TEXT, TEXT_OR_OBJECT, Reference, Schema, between
from packs.names import Lookup, NameIndex, Suggester, spellings
from rules.catalogue import Catalogue, Kind
from rules.engine.builds import find_trait
from rules.engine.entries import Hero, StatPoints, Trait, TraitPair

ShieldPoints = Annotated[int, between(0, 1_000_000)]


class PointsRequest(StatPoints):
    """0 to 30 a stat, and 61 in all at most."""


TraitRequest = Annotated[Annotated[Reference, AS_TEXT] | Annotated[TraitPair, AS_OBJECT], TEXT_OR_OBJECT]
SetName = Annotated[
    Reference | None,
    Field(description="One of the hero’s sets. It fills in any `item`, `trait`, `points` or `skills` left out."),
]
S = TypeVar("S", bound=Schema)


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

    def with_set(self, request: S, path: Path) -> S:
        """Return a side or a member with what it leaves out filled in from its `set`, if it names one."""
        name, hero = request.__dict__["set"], request.__dict__["hero"]
        if name is None:
            return request
        if isinstance(hero, str):
            hero = self.catalogue.heroes.get(self._lookup.find("heroes", hero) or "")
        # An unknown hero is the caller's to report.
        found = self._set_parts(hero, name, (*path, "set")) if hero else {}
        filled = {key: value for key, value in found.items() if value and key not in request.model_fields_set}
        return request.model_copy(update=filled | {"set": None})

    def _set_parts(self, hero: Hero, name: str, path: Path) -> dict[str, Any]:
        sets = {each.slug: each for each in hero.sets}
        index = NameIndex((slug, spellings(each.name)) for slug, each in sets.items())
        if (found := sets.get(index.find(name) or "")) is None:
            suggestions = index.suggest(name) or tuple(sets)[:3]
            self.faults.append(Fault("unknown", path, {"kind": "sets", "given": name}, suggestions))
            return {}
        points = PointsRequest.model_validate(found.points.by_stat())
        return {"item": found.item, "trait": found.trait, "points": points, "skills": found.skills}

    def trait(self, given: str | TraitPair | None, path: Path) -> Trait | None:
        if not isinstance(given, TraitPair):
            return self.catalogue.traits.get(self.slug("traits", given, path) or "")
        found = find_trait(self.catalogue.trait_pairs, given.up, given.down)
        if isinstance(found, Fault):
            self.faults.append(found.under(*path))
            return None
        return found
