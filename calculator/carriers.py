"""The entries that may act in a sequence or a duel, each with its path in the request, for `unmodelled_warnings`."""

from collections.abc import Iterator

from core.faults import Path
from rules.catalogue import Catalogue
from rules.engine.entries import Carrier
from rules.engine.scenario import Side

Carriers = Iterator[tuple[Path, Carrier | None]]


def side_carriers(catalogue: Catalogue, side: Side, path: Path, enters: bool) -> Carriers:
    yield (*path, "hero"), side.hero.passive
    yield (*path, "item"), side.item
    for slug in side.buffs:
        yield (*path, "buffs", slug), catalogue.buffs[slug]
    for slug in side.hazards if enters else ():
        yield (*path, "hazards", slug), catalogue.hazards[slug]


def field_carriers(catalogue: Catalogue, terrain: str | None) -> Carriers:
    if terrain:
        yield ("field", "terrain"), catalogue.terrains[terrain]
