"""The cells that only the hero game has: see `packs.cells`."""

import re
from decimal import Decimal
from typing import Any

from packs.catalogue import AnyCatalogue
from packs.cells import FULL_WIDTH, NUMBER, SEPARATOR, SIGNED, Cell, Choice, Integer, Lines, ValueCell, refuse
from packs.names import fold
from rules.engine.terms import MAX_EFFECTS

# Not in 1,000 or 1,500, where it may group thousands.
_DECIMAL_COMMA = re.compile(r"(percent\"?\s*:\s*[0-9]+),(?=[0-9])(?![0-9]{2}0(?![0-9]))", re.IGNORECASE)


class Multiplier(Choice):
    def is_blank(self, text: str) -> bool:
        return not text.strip("-‐–—―−·")  # “n/a” could as well mean 0 as 1

    def read(self, text: str) -> float:
        figure = re.sub(r"^[x×*]|[x×]$", "", "".join(text.translate(FULL_WIDTH).lower().split()))
        figure, whole = re.sub("^(½|1[/⁄]2)$", "0.5", figure.removesuffix("%")), 100 if figure.endswith("%") else 1
        is_plain = NUMBER.fullmatch(figure) and figure[0] not in "+-"  # some charts write +1 for a weakness
        if is_plain and (times := float(figure.replace(",", ".")) / whole) in (2, 1, 0.5, 0):
            return times
        raise refuse("not_a_choice", given=text, expected="2, 1, ½, 0")


MULTIPLIER = Multiplier({2: "×2", 1: "×1", 0.5: "×½", 0: "×0"})


class Percent(ValueCell):
    """A percent with two decimals at most, after a point or a comma."""

    def read(self, text: str) -> float:
        figure = "".join(text.translate(FULL_WIDTH).replace("−", "-").split()).removesuffix("%")
        if re.fullmatch("[0-9][.,]000", figure):
            raise refuse("cell_thousands", given=text)
        if not NUMBER.fullmatch(figure):
            raise refuse("cell_percent", given=text)
        return _percent_of(Decimal(figure.replace(",", ".")))


def _percent_of(number: Decimal) -> float:
    if number * 100 != int(number * 100):
        raise refuse("two_decimals", given=f"{number.normalize():f}")
    return int(number) if number == int(number) else float(number)


class Scale(Percent):
    """A percent, which may also be written as the site prints it: ×1.5 is 150."""

    def read(self, text: str) -> float:
        if times := re.fullmatch(r"[x×]\s*([0-9]{1,3}(?:[.,][0-9]{1,9})?)", text.lower()):
            return _percent_of(100 * Decimal(times[1].replace(",", ".")))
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

    def read_line(self, line: str) -> Any:
        """A comma separates fields, but in “percent: 6,25” it can only be a decimal one."""
        return super().read_line(_DECIMAL_COMMA.sub(r"\1.", line))

    def is_prose(self, text: str) -> bool:
        return not re.search(r"\b(do|when)\"?\s*:", text, re.IGNORECASE)
