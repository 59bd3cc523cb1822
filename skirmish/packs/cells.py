"""The spreadsheet cells that only the skirmish game has. Those that hold lists are in `phrases.py`."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from core.faults import InvalidInput
from packs import cells
from packs.catalogue import AnyCatalogue
from packs.cells import NOBODY, refuse
from skirmish.engine.terms import IMMUNE, INCHES, RULERS
from skirmish.wording.terms import ruler_name


class Term(cells.Choice):
    """A cell that holds one of the game's terms, translated by `name`."""

    def __init__(self, values: Iterable[str], name: Callable[[Any], str], also: Mapping[Any, str] | None = None):
        super().__init__({value: value for value in values}, also)
        self._name = name

    def name(self, value: Any) -> str:
        return self._name(value)


class RulerCell(Term):
    """A cell that holds a ruler, by its colour or its inches."""

    def __init__(self) -> None:
        french = {"yellow": "jaune", "red": "rouge", "green": "vert verte", "blue": "bleu bleue", "black": "noir noire"}
        also = {ruler: f"{french.get(ruler, '')} {n} {n}in {n}inches {n}pouces" for ruler, n in INCHES.items()}
        super().__init__(RULERS, ruler_name, also)

    def read(self, text: str) -> Any:
        if re.search(r"^[-–.,]|[0-9]\W+[0-9]", text):  # without its punctuation, 1.2 would be 12
            raise refuse("not_a_choice", given=text, expected=", ".join(map(self.name, RULERS)))
        return super().read(text)


class LongRulerCell(RulerCell):
    def read(self, text: str) -> Any:
        return text if text == NOBODY else super().read(text)

    def write(self, value: Any, catalogue: AnyCatalogue) -> str:
        return NOBODY if value == NOBODY else super().write(value, catalogue)


class Rating(cells.TwoFigures):
    """An armor figure. It may be followed by its strong armor, as on a card, and X is immunity."""

    def read(self, text: str) -> Any:
        try:
            return IMMUNE if text.upper() in (IMMUNE, "×") else super().read(text)
        except InvalidInput as error:
            if error.faults[0].code == "cell_integer":
                raise refuse("cell_armor", given=text) from None
            raise
