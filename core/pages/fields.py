"""The fields of a live form: typed text parsed into values, with a message beside each field that needs one."""

import re

from django.utils.translation import gettext as _

from core.faults import Fault
from core.forms import Options
from core.pages.controls import Control, FieldMessage
from core.wording.faults import fault_message

# A space may group thousands, but “3 1” is two figures and must not be read as 31.
_INTEGER = re.compile(r"[-+]?\s*([0-9]{1,9}|[0-9]{1,3}(\s[0-9]{3}){1,2})")
_FLAGS = {"1": True, "true": True, "on": True, "0": False, "false": False, "": None}


class Fields:
    """A form's text by field name. Each parser returns `None` for a field that is empty or has an error.

    `known` collects the names that were read, so that a page can tell which parameters it has ignored.
    """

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
        """Parse a stat's points, with a note if the field was emptied."""
        if name in self.state and not self.state[name].strip():
            self.note(name, _("Empty, so counted as 0."))
        return self.integer(name)

    def flag(self, name: str) -> bool | None:
        """Parse a yes or no, and rewrite it in the state as 1 or 0."""
        text = (self.text(name) or "").lower()
        if text not in _FLAGS:
            self.error(name, fault_message(Fault("not_a_choice", details={"given": text, "expected": "1, 0"})))
        elif text:
            self.state[name] = str(int(bool(_FLAGS[text])))
        return _FLAGS.get(text)
