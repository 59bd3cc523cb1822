"""Keeping the entry models equal to a pack's current revision. An entry keeps its row for as long as its slug lasts."""

from collections.abc import Callable
from typing import Any

from rules.models import Pack
from rules.packs.base import C
from rules.packs.heroes.rows import sync_heroes
from rules.packs.rows import Rows
from rules.packs.skirmish.rows import sync_skirmish

# Apart from `GAMES`, so that checking a pack needs no models.
_SYNCS: dict[str, Callable[[Rows[Any]], None]] = {"heroes": sync_heroes, "skirmish": sync_skirmish}


def sync_rows(pack: Pack, catalogue: C, before: C | None) -> None:
    _SYNCS[catalogue.game](Rows(pack, catalogue, before))
