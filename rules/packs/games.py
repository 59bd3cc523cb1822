"""The games that a pack can be for. Each is described by its catalogue's class."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from rules.faults import Fault, Refusal, faults_of
from rules.packs.base import AnyCatalogue
from rules.packs.heroes.catalogue import Catalogue
from rules.packs.skirmish.catalogue import SkirmishCatalogue

Game = Literal["heroes", "skirmish"]
GAMES: Mapping[str, type[AnyCatalogue]] = {each.game: each for each in (Catalogue, SkirmishCatalogue)}


class _OfAGame(BaseModel):
    game: Game


def game_of(document: Any, wanted: str | None = None) -> type[AnyCatalogue]:
    """Raises a `Refusal` with one fault: until the game is known, nothing else in a document can be judged."""
    if isinstance(document, dict) and document.get("game") is None:
        raise Refusal([Fault("missing", ("game",), {"expected": wanted or ", ".join(GAMES)})])
    try:
        game = _OfAGame.model_validate({"game": document["game"]} if isinstance(document, dict) else document).game
    except ValidationError as error:
        raise Refusal(faults_of(error)) from None
    if wanted not in (None, game):
        raise Refusal([other_game(game).under("game")])
    return GAMES[game]


def other_game(found: str) -> Fault:
    return Fault("other_game", details={"game": found})
