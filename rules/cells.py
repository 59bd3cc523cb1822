"""The cells that only the hero game has: see `packs.cells`."""

import re
from typing import Any

from packs.catalogue import AnyCatalogue
from packs.cells import FULL_WIDTH, NUMBER, SEPARATOR, SIGNED, Cell, Choice, Integer, Lines, ValueCell, refuse
from packs.names import fold
from rules.engine.terms import MAX_EFFECTS


class Multiplier(Cell):
    def is_blank(self, text: str) -> bool:
        return not text.strip("-‐–—―−·")  # “n/a” could as well mean 0 as 1

    def read(self, text: str) -> float:
        figure = re.sub(r"^[x×*]|[x×]$", "", "".join(text.translate(FULL_WIDTH).lower().split()))
        figure, whole = re.sub("^(½|1[/⁄]2)$", "0.5", figure.removesuffix("%")), 100 if figure.endswith("%") else 1
        is_plain = NUMBER.fullmatch(figure) and figure[0] not in "+-"  # some charts write +1 for a weakness
        if is_plain and (times := float(figure.replace(",", ".")) / whole) in (2, 1, 0.5, 0):
            return times
        raise refuse("not_a_choice", given=text, expected="2, 1, ½, 0")


class Scale(Integer):
    """A percent, which may also be written as the site prints it: ×1.5 is 150."""

    def __init__(self) -> None:
        super().__init__("%")

    def read(self, text: str) -> int:
        if times := re.fullmatch(r"[x×]\s*([0-9]{1,3})(?:[.,]([0-9]{1,2}))?", text.lower()):
            return int(times[1] + (times[2] or "").ljust(2, "0"))
        return super().read(text)


class StatChoice(Choice):
    def read(self, text: str) -> Any:
        if (word := text.lstrip("+−- ")) == "Spd" or word.lower() == "spé":
            raise refuse("stat_unclear", given=text)
        return super().read(word)


class Tags(Cell):
    is_list = True

    def is_blank(self, text: str) -> bool:
        return not text.strip("-–—/")

    def read(self, text: str) -> list[str]:
        return ["-".join(fold(part).split()) for part in SEPARATOR.split(text) if part.strip()]

    def write(self, value: Any, catalogue: AnyCatalogue) -> str:
        return ", ".join(value)


class Strikes(ValueCell):
    def read(self, text: str) -> list[int]:
        """“3”, or “2 2 3” for equally likely counts, or “2-5” for each of those."""
        figures = text.translate(FULL_WIDTH).lower().strip("x× ")
        if SIGNED.match(figures):
            raise refuse("cell_signed", given=text)
        # Refuse 02-05 and 5-2: a spreadsheet probably turned the span into a date.
        span = re.fullmatch(r"([1-9][0-9]?)\s*(?:[-–−]|à|to)\s*([1-9][0-9]?)", figures)
        if span and (counts := list(range(int(span[1]), int(span[2]) + 1))):
            return counts
        if re.fullmatch(r"[0-9]{1,9}[.,]0+", figures):
            return [Integer().read(figures)]
        parts = re.split(r"[\s,;]+", figures.strip(",;"))
        could_be_a_mean = re.fullmatch("[0-9]+,[0-9]+", figures)
        if could_be_a_mean or not all(re.fullmatch(r"[0-9]{1,9}", part) for part in parts):
            raise refuse("cell_strikes", given=text)
        return [int(part) for part in parts]

    def write(self, value: Any, catalogue: AnyCatalogue) -> str | int:
        # Never as a span: a spreadsheet takes 2-5 for a date.
        return int(value[0]) if len(value) == 1 else " ".join(map(str, value))


class Effects(Lines):
    most = MAX_EFFECTS

    def is_prose(self, text: str) -> bool:
        return not re.search(r"\b(do|when)\"?\s*:", text, re.IGNORECASE)
