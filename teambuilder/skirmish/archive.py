"""A warband of the download file."""

from contextlib import suppress
from typing import Any

from rules.faults import Fault, Refusal
from rules.packs.shelf import Shelf
from rules.packs.skirmish.catalogue import SkirmishCatalogue
from teambuilder.skirmish.store import store
from teambuilder.skirmish.team import Lineup, WarbandRequest, find_warband


def read_row(row: Any, shelf: Shelf) -> Lineup:
    """On the revision that a stored warband would open on. The file may come from another server."""
    given = WarbandRequest.model_validate(row)
    current, pinned = shelf.require_latest(SkirmishCatalogue, given.pack), shelf.find_skirmish(given.pack)
    if not isinstance(pinned, Fault):
        with suppress(Refusal):
            return store.carried_over(find_warband(given, pinned, shelf.suggester), current)
    return find_warband(given, current, shelf.suggester)
