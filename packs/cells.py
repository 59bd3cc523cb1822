"""Cells: how each kind of value is written as text in a form or a spreadsheet, and read back."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from functools import cached_property, partial
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.faults import Fault, InvalidInput
from core.icons.names import NAMES as ICON_NAMES
from core.schemas import MAX_LINE, is_invisible
from core.wording.names import name_of
from packs.canonical import in_reading_order
from packs.catalogue import AnyCatalogue
from packs.names import fold
from packs.yaml_text import parse_yaml

NOBODY = "∅"  # stands for an empty list, where an empty cell would mean no list at all

_NOTHING = re.compile(r"[-‐–—―−/]*|n/?a", re.IGNORECASE)
_DASH = re.compile(r"\\*(?:[-‐‑–—―−]+|/|n/a)", re.IGNORECASE)
SIGNED = re.compile(r"[-+−–‐＋－]\s*\d")
NUMBER = re.compile(r"[-+]?(?:[0-9]{1,12}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20})(?:[eE][-+]?[0-9]{1,2})?")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_GROUPING = re.compile(r"(?<=[0-9])[\s'’](?=[0-9]{3}(?![0-9]))|(?<=^[-+])\s+")
SEPARATOR = re.compile(r"[,;\n\t|•]|\s/\s")
_MINUS = str.maketrans(dict.fromkeys("−–‐", "-"))
# Not NFKC, which would make 102 of 10².
FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}


def refuse(code: str, **details: Any) -> InvalidInput:
    return InvalidInput([Fault(code, details=details)])


def squeezed(text: str) -> str:
    return fold(text).replace(" ", "")


def escaped(text: str) -> str:
    """In a table a lone dash is an empty cell, so a name or a description that is one takes a backslash."""
    return f"\\{text}" if _DASH.fullmatch(text) else text


def unescaped(text: str) -> str:
    if not _DASH.fullmatch(text):
        return text
    return text[1:] if text.startswith("\\") else ""


def in_every_language(message: str | Callable[[], str]) -> list[str]:
    """Translate a message, or call a function that translates one, in each of the site's languages."""
    spellings = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            spellings.append(_(message) if isinstance(message, str) else message())
    return spellings


class Cell:
    """Plain text, and the base class. `read` gets text that is stripped and not empty, and may raise `InvalidInput`."""

    is_list = False  # a long list may be spread over several columns

    def is_blank(self, text: str) -> bool:
        return not text

    def read(self, text: str) -> Any:
        return text

    def write(self, value: Any, catalogue: AnyCatalogue) -> str | int | float:
        return str(value)


class Words(Cell):
    """A name or a description, which may come in two languages."""

    def __init__(self, is_prose: bool = False) -> None:
        self.is_prose = is_prose

    def is_blank(self, text: str) -> bool:
        return is_invisible(text)

    def read(self, text: str) -> str:
        if self.is_prose:
            return text
        if len(text) > 4 * MAX_LINE:  # the pack's own check counts exactly, once accents are composed
            raise refuse("too_long", max_length=MAX_LINE)
        return re.sub(r"\s*[\n\t]\s*", " ", text)


class ValueCell(Cell):
    """A cell that is not free text, so that a dash or “n/a” means that it is empty."""

    def is_blank(self, text: str) -> bool:
        return _NOTHING.fullmatch(text) is not None


class Address(ValueCell):
    pass


class Slug(ValueCell):
    def is_blank(self, text: str) -> bool:
        return text.lower() != "na" and super().is_blank(text)

    def read(self, text: str) -> str:
        return text.lower()


class Colour(ValueCell):
    def read(self, text: str) -> str:
        return f"#{text}" if re.fullmatch("[0-9a-fA-F]{6}", text) else text


class IconName(ValueCell):
    """Case and spaces are free: “Wolf head” is wolf-head. The pack's own check refuses an unknown name."""

    def read(self, text: str) -> str:
        return "-".join(text.lower().split())

    def is_known(self, text: str) -> bool:
        return self.read(text[:100]) in ICON_NAMES


class Integer(ValueCell):
    def __init__(self, *units: str) -> None:
        self._units = units  # what the site prints after the figure

    def read(self, text: str) -> int:
        figure = text.translate(FULL_WIDTH).lower()
        figure = next((figure.removesuffix(unit) for unit in self._units if figure.endswith(unit)), figure)
        figure = _GROUPING.sub("", figure.strip().translate(_MINUS))
        if _THOUSANDS.fullmatch(figure):
            raise refuse("cell_thousands", given=text)
        if not NUMBER.fullmatch(figure) or (number := Decimal(figure.replace(",", "."))) != int(number):
            raise refuse("cell_integer", given=text)
        return int(number)

    def write(self, value: int, catalogue: AnyCatalogue) -> int:
        return value


class Amount(Integer):
    """A number with no sign. “+10” is refused, because a patch note means ten more by it."""

    def read(self, text: str) -> int:
        if SIGNED.match(text):
            raise refuse("cell_signed", given=text)
        return super().read(text)


class TwoFigures(Amount):
    """A figure that may be followed by a second one, which has a column of its own: 3+1."""

    def split(self, text: str) -> tuple[str, str]:
        both = re.fullmatch(r"(\d{1,9}|[-–—])\s*[+＋]\s*(\d{1,9})", text)
        return (both[1], both[2]) if both else (text, "")


class Choice(ValueCell):
    def __init__(self, labels: Mapping[Any, str], also: Mapping[Any, str] | None = None) -> None:
        """`labels` gives each value's label, not yet translated, and `also` its other accepted spellings."""
        self.labels = labels
        self._also = also or {}

    def name(self, value: Any) -> str:
        return _(self.labels[value])

    def options(self) -> list[tuple[Any, str]]:
        return [(value, self.name(value)) for value in self.labels]

    @cached_property
    def _values(self) -> dict[str, Any]:
        return {
            squeezed(word): value
            for value in self.labels
            for word in (str(value), *in_every_language(partial(self.name, value)), *self._also.get(value, "").split())
        }

    def read(self, text: str) -> Any:
        if (word := squeezed(text[:100])) not in self._values:
            raise refuse("not_a_choice", given=text, expected=", ".join(map(self.name, self.labels)))
        return self._values[word]

    def write(self, value: Any, catalogue: AnyCatalogue) -> str:
        return self.name(value)


class Choices(ValueCell):
    """A list of values, each read by the cell `one`."""

    is_list = True

    def __init__(self, one: Choice) -> None:
        self.one = one

    def read(self, text: str) -> list[Any]:
        return [self.one.read(part.strip()) for part in SEPARATOR.split(text) if part.strip()]

    def write(self, value: Iterable[Any], catalogue: AnyCatalogue) -> str:
        return ", ".join(map(self.one.name, value))


FLAG = Choice({True: gettext_noop("Yes"), False: gettext_noop("No")}, {True: "1 x y o vrai ✓ ✔", False: "0 n faux"})


class Unmodelled(Choice):
    """Yes for a rule that results leave out, or the author's word that the description is not a rule."""

    def __init__(self) -> None:
        denials = "no non n doesnothing nefaitrien flavour flavor"
        super().__init__(
            {True: gettext_noop("Yes"), False: gettext_noop("Not a rule")}, {True: "1 x y o vrai ✓ ✔", False: denials}
        )

    def is_blank(self, text: str) -> bool:
        """A spreadsheet writes FALSE for a box that nobody has touched."""
        return super().is_blank(text) or text.lower() in ("false", "faux", "0")


class Reference(ValueCell):
    """The name or slug of another entry. The pack's check finds that entry later."""

    def __init__(self, kind: str) -> None:
        self.kind = kind

    def write(self, value: Any, catalogue: AnyCatalogue) -> str:
        name, index = name_of(catalogue.entries(self.kind)[value]), catalogue.indexes[self.kind]
        is_safe = not (self.is_blank(name) or name == NOBODY or SEPARATOR.search(name) or "/" in name[0] + name[-1])
        if is_safe and index.find(name) == value:
            return name
        if index.find_name(value) not in (None, value):  # its slug has become another entry's name
            return fold(name)
        return f"{value}." if self.is_blank(value) else str(value)


class References(Reference):
    is_list = True

    def read(self, text: str) -> list[str]:
        names = [] if text == NOBODY else SEPARATOR.split(text)
        return [name for part in names if not self.is_blank(name := part.strip())]

    def write(self, value: Any, catalogue: AnyCatalogue) -> str:
        return ", ".join(Reference.write(self, slug, catalogue) for slug in value)


class Lines(ValueCell):
    """A list with an item on each line, written as in a pack's YAML but without the outer braces."""

    is_list = True
    most: int
    unreadable = "cell_effect"  # the code of the fault for a line that cannot be read

    def is_blank(self, text: str) -> bool:
        return super().is_blank(text) or squeezed(text[:20]) in ("none", "noeffect", "aucun", "aucuneffet", "rien")

    def read(self, text: str) -> list[Any]:
        lines = [line.strip() for line in re.split("[\n;]", text) if line.strip()]
        if len(lines) > self.most:
            raise refuse("too_many", max_length=self.most)
        return [self.read_line(line) for line in lines]

    def write(self, value: Any, catalogue: AnyCatalogue) -> str:
        return "\n".join(map(self.write_line, value))

    def read_line(self, line: str) -> Any:
        # Every word of an effect is in lower case, or is a name whose case does not matter.
        tidy = re.sub(r"\s*:\s*", ": ", re.sub("[“”]", '"', " ".join(line.lower().translate(_MINUS).split())))
        tidy = re.sub(r"(?<=[0-9]) ?%", "", tidy).removeprefix("- ")
        try:
            return parse_yaml(tidy if tidy.startswith("{") else f"{{{tidy}}}")
        except InvalidInput:
            raise refuse(self.unreadable, given=line) from None

    def write_line(self, item: Any) -> str:
        return self._flow(in_reading_order(item))[1:-1]

    def _flow(self, value: Any) -> str:
        if isinstance(value, dict):
            return "{" + ", ".join(f"{key}: {self._flow(part)}" for key, part in value.items()) + "}"
        if isinstance(value, list):
            return self._flow(value[0]) if len(value) == 1 else f"[{', '.join(map(self._flow, value))}]"
        return value if isinstance(value, str) and value != "null" else json.dumps(value)
