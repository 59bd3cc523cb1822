"""What a warband would become on its pack's current revision."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from core.entry import PackEntry
from core.faults import Fault
from skirmish.engine.entries import Weapon
from skirmish.engine.warband import CarriedWeapon, Squad
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.warbands.lineup import CARD_FIELDS, WarbandLineup, squad_of


class LostCard(NamedTuple):
    number: int  # its unit's number, from 1
    squad: Squad
    card: PackEntry  # the unit's card, if the whole unit goes
    was_given: bool = False  # a weapon that is still in the pack, but no longer on the unit's card


class NowFreeWeapon(NamedTuple):
    """A weapon that a unit bought, and that its card now gives."""

    number: int
    squad: Squad
    card: Weapon


class PatchResult(NamedTuple):
    lineup: WarbandLineup
    losses: list[LostCard]
    now_free: list[NowFreeWeapon]
    faults: list[Fault]  # the errors that the patch adds


def apply_patch(lineup: WarbandLineup, current: SkirmishCatalogue) -> PatchResult:
    """Move a warband to `current`, dropping the cards that it lacks.

    A weapon that a unit's card no longer gives is dropped, not charged for.
    """
    losses, now_free, before, after = [], [], [], []
    for number, squad in enumerate(lineup.units, 1):
        if squad.model.unit.slug in current.units:
            before.append(squad)
            kept, withdrawn = _split_listed_weapons(squad, current)
            after.append(_patched_squad(squad, kept, current))
            losses += [LostCard(number, squad, card) for card in _missing_cards(squad, current)]
            losses += [LostCard(number, squad, weapon, was_given=True) for weapon in withdrawn]
            unpaid = Counter(each.weapon.slug for each in kept if not each.is_own) - Counter(after[-1].bought)
            now_free += [NowFreeWeapon(number, squad, current.weapons[slug]) for slug in unpaid]
        else:
            losses.append(LostCard(number, squad, squad.model.unit))
    moved = lineup._replace(catalogue=current, units=tuple(after))
    # Compare errors on the surviving units, so that paths match. Only the budget is judged with every unit.
    known = {(fault.code, fault.path) for fault in lineup._replace(units=tuple(before)).faults.errors}
    known |= {(fault.code, fault.path) for fault in lineup.faults.errors if fault.code == "over_budget"}
    return PatchResult(
        moved, losses, now_free, [fault for fault in moved.faults.errors if (fault.code, fault.path) not in known]
    )


def _missing_cards(squad: Squad, current: SkirmishCatalogue) -> Iterator[PackEntry]:
    held: list[tuple[str, Any]] = [(kind, getattr(squad.model, name)) for name, kind in CARD_FIELDS.items()]
    for weapon, mod, _is_own in squad.listed:
        held += [("weapons", weapon), ("mods", mod)]
    held += [("items", item) for item in squad.model.items]
    return (card for kind, card in held if card and card.slug not in current.entries(kind))


def _split_listed_weapons(squad: Squad, current: SkirmishCatalogue) -> tuple[list[CarriedWeapon], list[Weapon]]:
    """Split a unit's listed weapons that the pack still has: those kept, and those its card no longer gives."""
    given, kept, withdrawn = list(current.units[squad.model.unit.slug].weapons), [], []
    for each in squad.listed:
        if each.weapon.slug not in current.weapons:
            continue
        if not each.is_own:
            kept.append(each)
        elif each.weapon.slug in given:
            given.remove(each.weapon.slug)
            kept.append(each)
        else:
            withdrawn.append(each.weapon)
    return kept, withdrawn


def _patched_squad(squad: Squad, listed: list[CarriedWeapon], current: SkirmishCatalogue) -> Squad:
    def now(kind: str, card: PackEntry | None) -> Any:
        return card and current.entries(kind).get(card.slug)

    model = squad.model
    cards = {name: now(kind, getattr(model, name)) for name, kind in CARD_FIELDS.items()}
    items = tuple(filter(None, (now("items", item) for item in model.items)))
    weapons = [(now("weapons", weapon), now("mods", mod)) for weapon, mod, _is_own in listed]
    model = model._replace(unit=now("units", model.unit), items=items, **cards)
    return squad_of(current, model, squad.models, weapons, squad.nickname)
