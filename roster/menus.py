"""The menus about an uploaded table, and their answers: from the page, from `loadpack`'s flags, or remembered."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from packs.cells import refuse, squeezed

LEAVE_OUT, ADD = "-", "+"

_ROW_SPAN = re.compile(r"([0-9]{1,9})(?:[-–]([0-9]{1,9}))?")


def menu_key(topic: str, scope: str = "", subject: str = "") -> str:
    """Name a menu by what it asks, so that its answer also fits another file, and lapses if the question changes."""
    words = " ".join(f"{scope}!{subject[:100]}".casefold().split())
    return f"{topic}-{hashlib.sha256(words.encode(errors='replace')).hexdigest()[:12]}"


@dataclass
class Menu:
    """One thing that a table's author may decide, such as what a column is."""

    topic: str  # also the name of its flag in `loadpack`
    scope: str  # the kind of table or of value that it is about
    subject: str  # a sheet's name, a header or a value
    options: Mapping[str, str]  # labels by value; empty if the answer is typed
    default: str = ""  # our guess, or the last upload's answer
    value: str = ""  # empty until the author or a default decides
    is_remembered: bool = False
    where: str = ""
    question: str = ""  # while it must be answered

    @property
    def key(self) -> str:
        return menu_key(self.topic, self.scope, self.subject)

    @property
    def choices(self) -> list[tuple[str, str]]:
        """For templates, where `options.items` would find the option of that name."""
        return list(self.options.items())

    def option(self, answer: str) -> str:
        """Return the option that an answer names by its value or its label, or nothing."""
        if not answer or not self.options or answer in self.options:
            return answer
        label = squeezed(answer[:100])
        return next((value for value, other in self.options.items() if squeezed(other) == label), "")

    def require(self, where: object, question: str) -> None:
        if not self.value and not self.question:
            self.where, self.question = str(where), question

    def row_numbers(self, among: Iterable[int]) -> set[int]:
        """Return those of the ascending numbers that an answer such as “3, 10-12” names. Raises `InvalidInput`."""
        spans, numbers = [], set()
        for part in re.findall(r"[^\s,;]+", self.value):
            if not (span := _ROW_SPAN.fullmatch(part)) or int(span[1]) > int(span[2] or span[1]):
                raise refuse("row_numbers", given=part)
            spans.append((int(span[1]), int(span[2] or span[1])))
        spans.sort(reverse=True)
        for number in among:
            while spans and spans[-1][1] < number:
                spans.pop()
            if spans and spans[-1][0] <= number:
                numbers.add(number)
        return numbers


class Menus(dict[str, Menu]):
    """The menus offered so far. They, the `answers` and the `remembered` ones are all by `menu_key`."""

    def __init__(self, answers: Mapping[str, str], remembered: Mapping[str, str]) -> None:
        self.answers, self.remembered = answers, remembered

    def answer(self, topic: str, scope: str, subject: str = "") -> str:
        """Return the answer as it was given. One with no scope, as from a flag, holds for every scope."""
        return self.answers.get(menu_key(topic, scope, subject)) or self.answers.get(menu_key(topic, "", subject), "")

    def ask(self, topic: str, scope: str, subject: str, options: Mapping[str, str], guess: str = "") -> Menu:
        """Offer a menu, once. Its value is the author's answer, or else the last upload's, or else the guess."""
        menu = Menu(topic, scope, subject[:100], options)
        if self.setdefault(menu.key, menu) is menu:
            menu.default = menu.option(self.remembered.get(menu.key, "")) or guess
            menu.value = menu.option(answer) if (answer := self.answer(topic, scope, subject)) else menu.default
            menu.is_remembered = menu.value == menu.default != guess
        return self[menu.key]
