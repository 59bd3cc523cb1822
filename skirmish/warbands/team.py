"""A warband as it is given, and as it stands once its names are found."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import Field, StrictBool

from core.faults import Fault, InvalidInput, Path
from core.schemas import AS_OBJECT, AS_TEXT, TEXT_OR_OBJECT, Reference, Schema, between
from packs.names import Lookup, Suggester
from skirmish.engine.entries import MAX_MODELS, Kind, Mod, Weapon
from skirmish.engine.profile import Model
from skirmish.engine.recruiting import Verdict, warband_faults
from skirmish.engine.warband import MAX_BUDGET, MAX_ITEMS, MAX_UNITS, MAX_WEAPONS, USUAL_BUDGETS, Squad, Warband, armed
from skirmish.packs.catalogue import DEFAULT_SKIRMISH_PACK, SkirmishCatalogue
from teambuilder.common.schemas import Notes, OptionalName

# A unit's fields that name one card each, with that card's kind.
CARDS: dict[str, Kind] = {
    "leader": "leaders",
    "armor": "armors",
    "armor_mod": "mods",
    "power_armor": "power_armors",
    "suit_mod": "mods",
}


class CarriedRequest(Schema):
    card: Reference
    mod: Reference | None = None


class UnitRequest(Schema):
    """Each of its models has these cards, and pays for them."""

    unit: Reference
    nickname: OptionalName = None
    models: Annotated[int, between(1, MAX_MODELS)] = 1
    heroic: StrictBool = False
    leader: Reference | None = Field(None, description="A leader card, which makes this model the leader.")
    armor: Reference | None = None
    armor_mod: Reference | None = None
    power_armor: Reference | None = None
    suit_mod: Reference | None = Field(None, description="The power armor’s mod.")
    weapons: tuple[
        Annotated[Annotated[Reference, AS_TEXT] | Annotated[CarriedRequest, AS_OBJECT], TEXT_OR_OBJECT], ...
    ] = Field((), max_length=MAX_WEAPONS, description="The unit’s own come free, and are listed only to take a mod.")
    items: tuple[Reference, ...] = Field((), max_length=MAX_ITEMS)


class WarbandRequest(Schema):
    pack: Reference = Field(DEFAULT_SKIRMISH_PACK, description="A slug; `slug@revision` pins a revision.")
    name: OptionalName = None
    notes: Notes = None
    budget: Annotated[int, between(0, MAX_BUDGET)] = Field(USUAL_BUDGETS[0], description="In caps.")
    units: tuple[UnitRequest, ...] = Field((), max_length=MAX_UNITS)


class Lineup(NamedTuple):
    """A warband whose names are found on one revision. It may break rules of recruiting, and is then a draft."""

    catalogue: SkirmishCatalogue
    name: str | None
    notes: str | None
    budget: int
    units: tuple[Squad, ...]

    @property
    def warband(self) -> Warband:
        return Warband(self.budget, self.units, self.catalogue.pack.heroic_cost, self.catalogue.factions)

    @property
    def verdict(self) -> Verdict:
        return warband_faults(self.warband)


class Checked(NamedTuple):
    """Every fault has its path in the request."""

    lineup: Lineup  # without what is unknown
    places: list[int]  # of the lineup's units in the request
    unknown: list[Fault]
    errors: list[Fault]  # those of `unknown` too
    warnings: list[Fault]


def find_warband(given: WarbandRequest, catalogue: SkirmishCatalogue, suggester: Suggester | None = None) -> Lineup:
    """Raises `InvalidInput` with every unknown name."""
    reader = _Reader(catalogue, suggester)
    squads = [reader.squad(unit, ("units", place))[0] for place, unit in enumerate(given.units)]
    if reader.faults:
        raise InvalidInput(reader.faults)
    return Lineup(catalogue, given.name, given.notes, given.budget, tuple(filter(None, squads)))


def check_warband(given: WarbandRequest, catalogue: SkirmishCatalogue, suggester: Suggester | None = None) -> Checked:
    reader = _Reader(catalogue, suggester)
    read = [(place, *reader.squad(unit, ("units", place))) for place, unit in enumerate(given.units)]
    kept = [(place, squad, weapons) for place, squad, weapons in read if squad]
    lineup = Lineup(catalogue, given.name, given.notes, given.budget, tuple(squad for _, squad, _ in kept))

    def placed(fault: Fault) -> Fault:
        if len(fault.path) < 2:
            return fault
        (place, _, weapons), rest = kept[int(fault.path[1])], list(fault.path[2:])
        if rest[:1] == ["weapons"] and rest[1:]:
            rest[1] = weapons[int(rest[1])]
        numbers = {key: kept[fault.details[key] - 1][0] + 1 for key in ("number", "other") if key in fault.details}
        return Fault(fault.code, ("units", place, *rest), {**fault.details, **numbers})

    errors, warnings = ([placed(fault) for fault in faults] for faults in lineup.verdict)
    return Checked(lineup, [place for place, *_ in kept], reader.faults, reader.faults + errors, warnings)


class _Reader:
    """Reads on past each unknown name, so that all are reported at once."""

    def __init__(self, catalogue: SkirmishCatalogue, suggester: Suggester | None) -> None:
        self._catalogue, self._lookup = catalogue, Lookup(catalogue.indexes, suggester)
        self.faults: list[Fault] = []

    def squad(self, given: UnitRequest, path: Path) -> tuple[Squad | None, list[int]]:
        """With the places of its known weapons in the request."""
        unit = self._card("units", given.unit, (*path, "unit"))
        cards = {name: self._card(kind, getattr(given, name), (*path, name)) for name, kind in CARDS.items()}
        weapons = [self._weapon(each, (*path, "weapons", place)) for place, each in enumerate(given.weapons)]
        items = [self._card("items", name, (*path, "items", place)) for place, name in enumerate(given.items)]
        if unit is None:
            return None, []
        model = Model(unit, given.heroic, items=tuple(filter(None, items)), **cards)
        squad = squad_of(self._catalogue, model, given.models, [w for w in weapons if w[0]], given.nickname)
        return squad, [place for place, (weapon, _mod) in enumerate(weapons) if weapon]

    def _weapon(self, given: str | CarriedRequest, path: Path) -> tuple[Any, Any]:
        if isinstance(given, str):
            return self._card("weapons", given, path), None
        return self._card("weapons", given.card, (*path, "card")), self._card("mods", given.mod, (*path, "mod"))

    def _card(self, kind: Kind, name: str | None, path: Path) -> Any:
        slug = None if name is None else self._lookup.slug(kind, name)
        if isinstance(slug, Fault):
            self.faults.append(slug.under(*path))
        return self._catalogue.entries(kind)[slug] if isinstance(slug, str) else None


def squad_of(
    catalogue: SkirmishCatalogue,
    model: Model,
    models: int = 1,
    weapons: Sequence[tuple[Weapon, Mod | None]] = (),
    nickname: str | None = None,
) -> Squad:
    return Squad(model, models, armed([catalogue.weapons[slug] for slug in model.unit.weapons], weapons), nickname)
