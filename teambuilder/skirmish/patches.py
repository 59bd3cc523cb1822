"""What a warband would become on its pack's current revision."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rules.entry import PackEntry
from rules.faults import Fault
from rules.packs.skirmish import SkirmishCatalogue
from rules.skirmish.warband import Squad
from teambuilder.skirmish.team import CARDS, Lineup, squad_of


class Loss(NamedTuple):
    number: int  # of its unit, from 1
    squad: Squad
    card: PackEntry  # the unit's own, if the whole unit goes


class Move(NamedTuple):
    lineup: Lineup
    losses: list[Loss]
    faults: list[Fault]  # that it did not have


def moved_to(lineup: Lineup, current: SkirmishCatalogue) -> Move:
    """Without the cards that this revision lacks."""
    losses, before, after = [], [], []
    for number, squad in enumerate(lineup.units, 1):
        if squad.model.unit.slug in current.units:
            before.append(squad)
            after.append(_moved(squad, current))
            losses += [Loss(number, squad, card) for card in _missing(squad, current)]
        else:
            losses.append(Loss(number, squad, squad.model.unit))
    moved = lineup._replace(catalogue=current, units=tuple(after))
    # The same units in the same places; but a warband was within its budget, or not, with all of them.
    known = {(fault.code, fault.path) for fault in lineup._replace(units=tuple(before)).verdict.errors}
    known |= {(fault.code, fault.path) for fault in lineup.verdict.errors if fault.code == "over_budget"}
    return Move(moved, losses, [fault for fault in moved.verdict.errors if (fault.code, fault.path) not in known])


def _missing(squad: Squad, current: SkirmishCatalogue) -> Iterator[PackEntry]:
    held: list[tuple[str, Any]] = [(kind, getattr(squad.model, name)) for name, kind in CARDS.items()]
    for weapon, mod, _is_own in squad.listed:
        held += [("weapons", weapon), ("mods", mod)]
    held += [("items", item) for item in squad.model.items]
    return (card for kind, card in held if card and card.slug not in current.entries(kind))


def _moved(squad: Squad, current: SkirmishCatalogue) -> Squad:
    def now(kind: str, card: PackEntry | None) -> Any:
        return card and current.entries(kind).get(card.slug)

    model = squad.model
    cards = {name: now(kind, getattr(model, name)) for name, kind in CARDS.items()}
    items = tuple(filter(None, (now("items", item) for item in model.items)))
    weapons = [(now("weapons", weapon), now("mods", mod)) for weapon, mod, _is_own in squad.listed]
    model = model._replace(unit=now("units", model.unit), items=items, **cards)
    return squad_of(current, model, squad.models, [each for each in weapons if each[0]], squad.nickname)
