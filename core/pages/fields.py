"""From typed text to the values of a request, with a remark beside each field that needs one."""

import re
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from core.faults import Fault, InvalidInput
from core.json_text import parse_json
from core.pages.controls import Control, FieldMessage, Options
from core.wording.faults import fault_message

# A space may group thousands. Any other space parts two figures, as in “3 1”, which must not be read as 31.
_INTEGER = re.compile(r"[-+]?\s*([0-9]{1,9}|[0-9]{1,3}(\s[0-9]{3}){1,2})")
_MULTIPLIER = re.compile(r"([0-9]{1,6}(?:[.,][0-9]{1,6})?|[.,][0-9]{1,6})(%?)")
_EFFECTIVENESS = {"2": 2, "1": 1, "0.5": 0.5, "0": 0}
_FLAGS = {"1": True, "true": True, "on": True, "0": False, "false": False, "": None}


class Fields:
    """Each reader gives `None` for a field that is absent, or that it cannot read and has remarked on."""

    def __init__(self, state: dict[str, str]) -> None:
        self.state = state
        self.messages: dict[str, FieldMessage] = {}
        self.known: set[str] = set()

    def control(self, name: str, options: Options = (), default: str = "") -> Control:
        value = self.state.get(name, default)
        return Control(name, value if value or not options else default, self.messages.get(name), options)

    def error(self, name: str, text: str) -> None:
        if not self.has_error(name):
            self.messages[name] = FieldMessage("error", text)

    def note(self, name: str, text: str) -> None:
        earlier = self.messages.setdefault(name, FieldMessage("note", text))
        if earlier.level == "note" and text not in earlier.text:
            self.messages[name] = FieldMessage("note", f"{earlier.text} {text}")

    def has_error(self, name: str) -> bool:
        return name in self.messages and self.messages[name].level == "error"

    def errors(self) -> list[str]:
        return [name for name in self.messages if self.has_error(name)]

    def text(self, name: str) -> str | None:
        self.known.add(name)
        return None if self.has_error(name) else self.state.get(name, "").strip() or None

    def integer(self, name: str, suffix: str = "", error: str = "") -> int | None:
        if (text := self.text(name)) is None:
            return None
        digits = text.removesuffix(suffix).strip().replace("−", "-")
        if _INTEGER.fullmatch(digits):
            return int("".join(digits.split()))
        self.error(name, error or _("Enter a whole number, in digits."))
        return None

    def points(self, name: str) -> int | None:
        if name in self.state and not self.state[name].strip():
            self.note(name, _("Empty, so counted as 0."))
        return self.integer(name)

    def flag(self, name: str) -> bool | None:
        text = (self.text(name) or "").lower()
        if text not in _FLAGS:
            self.error(name, fault_message(Fault("not_a_choice", details={"given": text, "expected": "1, 0"})))
        elif text:
            self.state[name] = str(int(bool(_FLAGS[text])))
        return _FLAGS.get(text)

    def effectiveness(self, name: str) -> float | str | None:
        """Any other text is passed on, for the request's own check to refuse."""
        if (text := self.text(name)) is None:
            return None
        figure = text.lstrip("×x ").replace(",", ".").replace("½", "0.5")
        if figure not in _EFFECTIVENESS:
            return text
        self.state[name] = figure
        return _EFFECTIVENESS[figure]

    def cell(self, name: str, cell: Any) -> Any:
        text = self.text(name) or ""
        try:
            return None if cell.is_blank(text) else cell.read(text)
        except InvalidInput as error:
            self.error(name, fault_message(error.faults[0]))
            return None

    def multipliers(self, name: str) -> list[int] | None:
        """In percent, from “1.3”, “×1,3” or “130%”."""
        if (text := self.text(name)) is None:
            return None
        parts = re.split(r",? |;|[x×*]", " ".join(text.lower().split()).replace(" %", "%"))
        found = [_MULTIPLIER.fullmatch(part) for part in parts if part]
        percents = [Decimal(match[1].replace(",", ".")) * (1 if match[2] else 100) for match in found if match]
        if found and len(percents) == len(found) and all(percent % 1 == 0 and percent <= 1000 for percent in percents):
            return [int(percent) for percent in percents]
        self.error(name, _("Enter multipliers up to 10, such as 1.3 0.75, or percents such as 130%% 75%%.") % {})
        return None

    def json_object(self, name: str) -> dict[str, Any]:
        try:
            value = parse_json(self.text(name) or "{}")
        except InvalidInput as error:
            self.error(name, fault_message(error.faults[0]))
            return {}
        if not isinstance(value, dict):
            self.error(name, fault_message(Fault("not_object")))
            return {}
        return value
