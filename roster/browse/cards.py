"""The cards that a pack opens on: its heroes, or its units."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from core.entry import PackEntry
from core.pages.controls import Control
from rules.display.icons import Emblem


class CardFilter(NamedTuple):
    """A menu above the cards, or a text box if its control has no options."""

    label: str
    control: Control
    suggestions: tuple[str, ...] = ()  # for a text box


class Cards:
    """One request's cards. A game subclasses this, and names the subclass in its `GameRoster`.

    A card's template extends `roster/browse/card.html`. It gets the entry's `row`, as in a table, with its `details`.
    """

    template = "roster/browse/card.html"

    def __init__(self, catalogue: Any, given: Mapping[str, str]) -> None:
        self.filters: list[CardFilter] = []  # beside the search and the game's `ListFilter`

    def keeps(self, entry: Any) -> bool:
        """Tell whether the entry passes `filters`."""
        return True

    def details(self, entry: Any) -> dict[str, Any]:
        return {}

    def next_step(self) -> tuple[str, str] | None:
        """Return what the pack's author has plainly yet to do, and the route of the page for it."""
        return None

    @classmethod
    def faces(cls, catalogue: Any, entries: list[PackEntry]) -> list[Emblem]:
        """Return the faces that stand for a pack in the list of packs, where no pack's stylesheet applies."""
        return []
