"""The rules of recruiting. docs/skirmish.md lists them, with our rulings."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from core.faults import Fault, Path
from skirmish.engine.profile import belongs_to_faction
from skirmish.engine.warband import Squad, Warband

# The codes that only warn: these things are allowed, but seldom meant.
_WARNINGS = frozenset(("no_leader", "neutral_leader", "other_faction", "no_skill_for", "unarmed", "unmodelled_card"))


class RecruitingFaults(NamedTuple):
    errors: list[Fault]
    warnings: list[Fault]


class _UnitFault(NamedTuple):
    """A fault whose path is relative to its unit."""

    code: str
    path: Path
    details: dict[str, Any] = {}  # noqa: RUF012  (never changed)


def warband_faults(warband: Warband) -> RecruitingFaults:
    """Check every rule. A unit's fault has its path in a request, its `number` from 1, and its name as `unit`."""
    faults = []
    if (over := warband.cost - warband.budget) > 0:
        faults.append(Fault("over_budget", ("budget",), {"cost": warband.cost, "budget": warband.budget, "over": over}))
    if warband.squads and not warband.leader:
        faults.append(Fault("no_leader", ("units",)))
    seen: dict[tuple[str, str], int] = {}
    for index, squad in enumerate(warband.squads):
        named = {"number": index + 1, "unit": squad.nickname or squad.model.unit}
        breaches = (
            *_size_faults(squad),
            *_role_faults(squad, warband),
            *_gear_faults(squad),
            *_uniqueness_faults(squad, index + 1, seen),
        )
        faults += [Fault(code, ("units", index, *path), named | details) for code, path, details in breaches]
    return RecruitingFaults([f for f in faults if f.code not in _WARNINGS], [f for f in faults if f.code in _WARNINGS])


def _size_faults(squad: Squad) -> Iterator[_UnitFault]:
    model = squad.model
    if squad.models > model.unit.models:
        yield _UnitFault("unit_size", ("models",), {"cap": model.unit.models})
    if squad.models > 1:
        yield from (
            _UnitFault(f"{name}_single", (name,))
            for name in ("leader", "heroic", "power_armor")
            if getattr(model, name)
        )
        for place, each in enumerate(squad.weapons):
            if each.weapon.unique:
                yield _UnitFault("unique_weapon_single", _weapon_path(squad, place), {"entry": each.weapon})


def _role_faults(squad: Squad, warband: Warband) -> Iterator[_UnitFault]:
    model, unit, faction = squad.model, squad.model.unit, warband.faction
    if unit.kind in ("dog", "turret"):
        yield from (_UnitFault(f"{name}_{unit.kind}", (name,)) for name in ("leader", "heroic") if getattr(model, name))
    if model.power_armor and unit.kind != "person":
        yield _UnitFault("power_armor_kind", ("power_armor",))
    if model.leader and model.leader.faction not in (None, unit.faction):
        its = warband.factions[model.leader.faction or ""]
        yield _UnitFault("leader_faction", ("leader",), {"entry": model.leader, "faction": its})
    if squad is warband.leader and not faction and any(other.model.unit.faction for other in warband.squads):
        yield _UnitFault("neutral_leader", ("leader",))
    if faction and unit.faction and unit.kind != "turret" and not belongs_to_faction(unit, faction):
        yield _UnitFault("other_faction", ("unit",), {"faction": faction})


def _gear_faults(squad: Squad) -> Iterator[_UnitFault]:
    model = squad.model
    for place, (weapon, mod, is_own) in enumerate(squad.weapons):
        path = _weapon_path(squad, place)
        if weapon.natural and not is_own:
            yield _UnitFault("natural_weapon", path, {"entry": weapon})
        elif not weapon.mine and getattr(model.unit.skills, weapon.skill) is None:
            yield _UnitFault("no_skill_for", path, {"entry": weapon})
        if mod and weapon.skill not in mod.fits:
            yield _UnitFault("mod_fit", (*path, "mod"), {"entry": mod, "host": weapon})
    worn = (("armor_mod", "armor", model.armor), ("suit_mod", "power_armor", model.power_armor))
    for name, kind, host in worn:
        if (mod := getattr(model, name)) and not host:
            yield _UnitFault(f"{name}_alone", (name,), {"entry": mod})
        elif mod and kind not in mod.fits:
            yield _UnitFault("mod_fit", (name,), {"entry": mod, "host": host})
    if not squad.weapons:
        yield _UnitFault("unarmed", ("weapons",))
    cards = (*squad.cards, *(card for each in squad.weapons for card in each[:2]))
    unmodelled = {id(card): card for card in cards if card and card.is_unmodelled}
    yield from (_UnitFault("unmodelled_card", (), {"entry": card}) for card in unmodelled.values())


def _uniqueness_faults(squad: Squad, number: int, seen: dict[tuple[str, str], int]) -> Iterator[_UnitFault]:
    """Check the leader, unique units and unique weapons. `seen` holds the first unit's number for each."""
    unit = squad.model.unit
    held: list[tuple[str, str, Path, Any]] = [("leader_twice", "", ("leader",), None)] * bool(squad.model.leader)
    if unit.unique:
        held.append(("unique_unit", unit.slug, ("unit",), unit))
        seen |= {("unique_unit", unit.slug): number} if squad.models > 1 else {}
    for place, each in enumerate(squad.weapons):
        if each.weapon.unique:
            held.append(("unique_weapon", each.weapon.slug, _weapon_path(squad, place), each.weapon))
    for code, slug, path, entry in held:
        if (code, slug) in seen:
            yield _UnitFault(code, path, {"entry": entry, "other": seen[code, slug]})
        seen.setdefault((code, slug), number)


def _weapon_path(squad: Squad, place: int) -> Path:
    """Return a weapon's path in a request, or the unit's if its card gives the weapon and it has no mod."""
    each = squad.weapons[place]
    return ("unit",) if each.is_own and not each.mod else ("weapons", place)
