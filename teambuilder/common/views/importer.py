"""A paste's faults as the import pages list them, and the buttons that mend a mistyped name."""

import re
import unicodedata
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.faults import Fault
from core.wording.faults import fault_message, with_suggestions
from core.wording.names import name_of
from packs.catalogue import AnyCatalogue
from teambuilder.common.text import LineFault, raw_lines

_SHOWN = 100
_FIXABLE = ("unknown", "unknown_label", "stat_ambiguous")
_FIX = re.compile(r"fix ([0-9]{1,3}) ([0-9])")
# In full, since it is a short name that was unclear. The reader knows each of these, in both languages.
_STAT_NAMES = {
    "speed": gettext_noop("Speed"),
    "sp_attack": gettext_noop("Special attack"),
    "sp_defense": gettext_noop("Special defense"),
}


class PasteFaults:
    def __init__(self, text: str, catalogue: AnyCatalogue, errors: list[LineFault], warnings: list[LineFault]) -> None:
        found = [("error", fault) for fault in errors] + [("note", fault) for fault in warnings]
        self._faults = sorted(found, key=lambda pair: pair[1].line) if text.strip() else []
        self._lines, self._catalogue = raw_lines(unicodedata.normalize("NFC", text)), catalogue

    @property
    def context(self) -> dict[str, Any]:
        rows = [self._row(level, *placed) for level, placed in self._faults[:_SHOWN]]
        errors = sum(level == "error" for level, _placed in self._faults)
        counts = {"error_count": errors, "warning_count": len(self._faults) - errors}
        return {"faults": rows, "more_faults": len(self._faults) - len(rows), **counts}

    def fixed(self, button: str) -> str | None:
        """The text, with a mistyped name replaced by the suggestion that was pressed, if one was."""
        if not (fix := _FIX.fullmatch(button)):
            return None
        lines = list(self._lines)
        for _level, (line, fault) in self._faults[int(fix[1]) :][:1]:
            for name in self._fixes(line, fault)[int(fix[2]) :][:1]:
                lines[line - 1] = _replaced(lines[line - 1], fault, name)
        return "\n".join(lines)

    def _row(self, level: str, line: int, fault: Fault) -> dict[str, Any]:
        return {
            "level": level,
            "line": line,
            "typed": self._lines[line - 1].strip()[:80],
            "message": with_suggestions(fault_message(fault), self._suggested(fault)),
            "fixes": self._fixes(line, fault),
        }

    def _fixes(self, line: int, fault: Fault) -> list[str]:
        given = fault.details.get("given")
        is_mistyped = fault.code in _FIXABLE and fault.details.get("kind") != "revisions"
        return self._suggested(fault) if is_mistyped and given and given in self._lines[line - 1] else []

    def _suggested(self, fault: Fault) -> list[str]:
        if fault.code == "stat_ambiguous":
            return [_(_STAT_NAMES[stat]) for stat in fault.suggestions]
        if (kind := fault.details.get("kind", "")) not in self._catalogue.kinds:
            return list(fault.suggestions)
        return [name_of(self._catalogue.entries(kind)[slug]) for slug in fault.suggestions]


def _replaced(line: str, fault: Fault, name: str) -> str:
    given: str = fault.details["given"]
    if fault.code == "unknown_label":
        return line.replace(given, name, 1)
    if fault.code == "stat_ambiguous":  # the first that stands alone: “Spé” also ends “Atq. Spé”
        letter = r"[^\W\d_]"
        alone = rf"(?<!{letter})(?<!{letter}[\s.])(?<!{letter}\.\s){re.escape(given)}(?!{letter})"
        found = re.search(alone, line) or re.search(re.escape(given), line)
        return line[: found.start()] + name + line[found.end() :] if found else line
    return name.join(line.rsplit(given, 1))
