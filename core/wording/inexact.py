"""Saying that a result leaves a rule out, in either game."""

from collections.abc import Iterable

from core.faults import Fault
from core.wording.active import ngettext
from core.wording.names import name_of
from core.wording.numbers import all_of


def unmodelled_names(warnings: Iterable[Fault]) -> list[str]:
    return list(dict.fromkeys(name_of(fault.details["entry"]) for fault in warnings if fault.code == "unmodelled"))


def with_inexact_note(sentence: str, warnings: Iterable[Fault]) -> str:
    """A pasted sentence travels without its warnings, so it names the unmodelled entries itself."""
    if not (names := unmodelled_names(warnings)):
        return sentence
    return ngettext(
        "%(result)s (not exact: %(entries)s is not modelled)",
        "%(result)s (not exact: %(entries)s are not modelled)",
        len(names),
    ) % {"result": sentence, "entries": all_of(names)}
