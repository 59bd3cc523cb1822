"""The games that a pack can be for. Each game's app registers itself here when Django starts."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from core.faults import Fault, InvalidInput
from packs.catalogue import AnyCatalogue

if TYPE_CHECKING:
    from packs.admin_rows import RowWriter
    from packs.columns import Layout

# All three are keyed by the game's name.
GAMES: dict[str, type[AnyCatalogue]] = {}
LAYOUTS: dict[str, "Layout"] = {}
ADMIN_ROW_WRITERS: dict[str, Callable[["RowWriter"], None]] = {}


def register_game(
    catalogue: type[AnyCatalogue], layout: "Layout", write_admin_rows: Callable[["RowWriter"], None]
) -> None:
    game = catalogue.game
    GAMES[game], LAYOUTS[game], ADMIN_ROW_WRITERS[game] = catalogue, layout, write_admin_rows


def catalogue_class_of(document: Any, wanted: str | None = None) -> type[AnyCatalogue]:
    """Return the catalogue class of the document's `game`. Raises `InvalidInput` if it is unknown, or not `wanted`."""
    if not isinstance(document, dict):
        raise InvalidInput([Fault("not_object")])
    game = document.get("game")
    if game is None:
        raise InvalidInput([Fault("missing", ("game",), {"expected": wanted or ", ".join(GAMES)})])
    if game not in list(GAMES):  # a list, since the value may not be hashable
        raise InvalidInput([Fault("not_a_choice", ("game",), {"given": game, "expected": ", ".join(GAMES)})])
    if wanted not in (None, game):
        raise InvalidInput([other_game(game).under("game")])
    return GAMES[game]


def other_game(found: str) -> Fault:
    return Fault("other_game", details={"game": found})
