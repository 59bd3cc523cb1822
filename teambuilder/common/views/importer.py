"""What the import pages share: their form, a paste's faults, and the buttons that fix a mistyped name."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.faults import Fault
from core.pages.codes import code_for, random_code
from core.pages.controls import Control, FieldMessage
from core.pages.responses import render_live
from core.wording.faults import fault_message, with_suggestions
from core.wording.names import localized, name_of
from packs.catalogue import C
from packs.repository import PackRepository
from teambuilder.common.snapshots import AnyLineup
from teambuilder.common.text import LineFault, raw_lines

_FAULTS_SHOWN = 100
_FIXABLE = ("unknown", "unknown_label", "stat_ambiguous")
_FIX = re.compile(r"fix ([0-9]{1,3}) ([0-9])")  # a button's value: the index of a fault, then of its suggestion
# The full names that replace an ambiguous short one. The text reader accepts each, in both languages.
_STAT_NAMES = {
    "speed": gettext_noop("Speed"),
    "sp_attack": gettext_noop("Special attack"),
    "sp_defense": gettext_noop("Special defense"),
}


class Paste(Protocol):
    """What a game has read from the import box."""

    @property
    def lineup(self) -> AnyLineup: ...
    @property
    def errors(self) -> list[LineFault]: ...
    @property
    def warnings(self) -> list[LineFault]: ...


P = TypeVar("P", bound=Paste)


class ImportForm:
    """The import page's live form: a menu of packs, and a box of text."""

    def __init__(self, request: HttpRequest, default_pack: str = "") -> None:
        params = request.POST if request.method == "POST" else request.GET
        self.pack = Control("pack", params.get("pack", default_pack)[:200])
        self.text = Control("text", params.get("text", ""))
        self.is_saving = request.POST.get("do") == "save"
        self._request, self._button, self._once = request, params.get("do", ""), params.get("once") or random_code()
        self.sender = code_for(self._once, self.text.value)  # the same if the form is sent twice, so it is saved once

    def find_pack(self, wanted: type[C]) -> C | None:
        """Return the chosen pack, or mark the menu with an error."""
        if isinstance(found := PackRepository().find(wanted, self.pack.value), Fault):
            self.pack.message = FieldMessage("error", fault_message(found))
            return None
        return found

    def read(self, parse: Callable[[str], P]) -> P:
        """Parse the text, after applying the suggested name whose button was pressed, if any."""
        paste = parse(self.text.value)
        if fix := _FIX.fullmatch(self._button):
            self.text.value = _PasteFaults(self.text.value, paste).fixed_text(int(fix[1]), int(fix[2]))
            return parse(self.text.value)
        return paste

    def render(self, template: str, paste: Paste, context: dict[str, Any], address: str) -> HttpResponse:
        lineup = paste.lineup
        common = _PasteFaults(self.text.value, paste).context
        common |= {"section": "teams", "pack": self.pack, "text": self.text, "once": self._once}
        common |= {"name": lineup.name, "notes": lineup.notes, "pack_name": localized(lineup.catalogue.pack.name)}
        return render_live(self._request, template, common | context, address, adds_history=False)


class _PasteFaults:
    """A paste's errors and warnings in the order of their lines, with the names that could fix them."""

    def __init__(self, text: str, paste: Paste) -> None:
        found = [("error", fault) for fault in paste.errors] + [("note", fault) for fault in paste.warnings]
        self._faults = sorted(found, key=lambda pair: pair[1].line) if text.strip() else []
        self._lines, self._catalogue = raw_lines(unicodedata.normalize("NFC", text)), paste.lineup.catalogue

    @property
    def context(self) -> dict[str, Any]:
        rows = [self._row(level, *placed) for level, placed in self._faults[:_FAULTS_SHOWN]]
        errors = sum(level == "error" for level, _placed in self._faults)
        counts = {"error_count": errors, "warning_count": len(self._faults) - errors}
        return {"faults": rows, "more_faults": len(self._faults) - len(rows), **counts}

    def fixed_text(self, fault_index: int, suggestion_index: int) -> str:
        """Return the text with one mistyped name replaced. An index that is out of range changes nothing."""
        lines = list(self._lines)
        for _level, (line, fault) in self._faults[fault_index:][:1]:
            for name in self._fixes(line, fault)[suggestion_index:][:1]:
                lines[line - 1] = _replace_name(lines[line - 1], fault, name)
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


def _replace_name(line: str, fault: Fault, name: str) -> str:
    given: str = fault.details["given"]
    if fault.code == "unknown_label":
        return line.replace(given, name, 1)
    if fault.code == "stat_ambiguous":  # replace the first lone occurrence: “Spé” also ends “Atq. Spé”
        letter = r"[^\W\d_]"
        alone = rf"(?<!{letter})(?<!{letter}[\s.])(?<!{letter}\.\s){re.escape(given)}(?!{letter})"
        found = re.search(alone, line) or re.search(re.escape(given), line)
        return line[: found.start()] + name + line[found.end() :] if found else line
    return name.join(line.rsplit(given, 1))
