"""The menus about an uploaded table, and their answers: from the page, from `loadpack`'s flags, or remembered."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass

from packs.cells import squeezed

LEAVE_OUT, ADD, KEEP = "-", "+", "keep"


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
