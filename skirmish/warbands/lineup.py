"""Resolve a warband's request: find its cards on one revision of a pack."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from core.faults import Fault, InvalidInput, Path
from packs.names import Lookup, Suggester
from skirmish.engine.entries import Kind, Mod, Weapon
from skirmish.engine.profile import Model
from skirmish.engine.recruiting import RecruitingFaults, warband_faults
from skirmish.engine.warband import (
    Squad,
    Warband,
    carried_weapons,
)
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.warbands.schemas import CarriedRequest, UnitRequest, WarbandRequest

# A unit's fields that name one card each, with that card's kind.
CARD_FIELDS: dict[str, Kind] = {
    "leader": "leaders",
    "armor": "armors",
    "armor_mod": "mods",
    "power_armor": "power_armors",
    "suit_mod": "mods",
}


class WarbandLineup(NamedTuple):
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
    def faults(self) -> RecruitingFaults:
        return warband_faults(self.warband)


class CheckedWarband(NamedTuple):
    """A request checked against the pack and the rules. Every fault has its path in the request."""

    lineup: WarbandLineup  # without the unknown cards
    places: list[int]  # each unit's index in the request
    unknown: list[Fault]
    errors: list[Fault]  # the broken rules, after the faults of `unknown`
    warnings: list[Fault]


def resolve_warband(
    given: WarbandRequest, catalogue: SkirmishCatalogue, suggester: Suggester | None = None
) -> WarbandLineup:
    """Find a request's cards. Raise `InvalidInput` with every unknown name."""
    resolver = _NameResolver(catalogue, suggester)
    squads = [resolver.squad(unit, ("units", place))[0] for place, unit in enumerate(given.units)]
    if resolver.faults:
        raise InvalidInput(resolver.faults)
    return WarbandLineup(catalogue, given.name, given.notes, given.budget, tuple(filter(None, squads)))


def check_warband(
    given: WarbandRequest, catalogue: SkirmishCatalogue, suggester: Suggester | None = None
) -> CheckedWarband:
    resolver = _NameResolver(catalogue, suggester)
    read = [(place, *resolver.squad(unit, ("units", place))) for place, unit in enumerate(given.units)]
    kept = [(place, squad, weapons) for place, squad, weapons in read if squad]
    lineup = WarbandLineup(catalogue, given.name, given.notes, given.budget, tuple(squad for _, squad, _ in kept))

    def placed(fault: Fault) -> Fault:
        if len(fault.path) < 2:
            return fault
        (place, _, weapons), rest = kept[int(fault.path[1])], list(fault.path[2:])
        if rest[:1] == ["weapons"] and rest[1:]:
            rest[1] = weapons[int(rest[1])]
        numbers = {key: kept[fault.details[key] - 1][0] + 1 for key in ("number", "other") if key in fault.details}
        return Fault(fault.code, ("units", place, *rest), {**fault.details, **numbers})

    errors, warnings = ([placed(fault) for fault in faults] for faults in lineup.faults)
    return CheckedWarband(lineup, [place for place, *_ in kept], resolver.faults, resolver.faults + errors, warnings)


class _NameResolver:
    """Finds the cards of units. It collects the unknown names, so that all are reported at once."""

    def __init__(self, catalogue: SkirmishCatalogue, suggester: Suggester | None) -> None:
        self._catalogue, self._lookup = catalogue, Lookup(catalogue.indexes, suggester)
        self.faults: list[Fault] = []

    def squad(self, given: UnitRequest, path: Path) -> tuple[Squad | None, list[int]]:
        """Return a unit, or `None` if it is unknown, and the index in the request of each known weapon."""
        unit = self._card("units", given.unit, (*path, "unit"))
        cards = {name: self._card(kind, getattr(given, name), (*path, name)) for name, kind in CARD_FIELDS.items()}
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
    return Squad(
        model, models, carried_weapons([catalogue.weapons[slug] for slug in model.unit.weapons], weapons), nickname
    )
