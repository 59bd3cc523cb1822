"""Parsers for the kinds of field that only the calculator has."""

import re
from decimal import Decimal
from fractions import Fraction
from math import ceil
from typing import Any

from django.utils.translation import gettext as _

from core.faults import Fault, InvalidInput
from core.json_text import parse_json
from core.pages.fields import Fields
from core.wording.faults import fault_message
from core.wording.numbers import tenths_of
from rules.cells import Strikes

_DECIMAL_PERCENT = re.compile(r"([0-9]{1,3}[.,][0-9]{1,6})\s*%")
_OUT_OF = re.compile(r"([0-9]{1,9})\s*/\s*([1-9][0-9]{0,8})\s*(?:hp|pv)?", re.IGNORECASE)
_MULTIPLIER = re.compile(r"([0-9]{1,6}(?:[.,][0-9]{1,6})?|[.,][0-9]{1,6})(%?)")
_EFFECTIVENESS = {"2": 2, "1": 1, "0.5": 0.5, "0": 0}


class CalculatorFields(Fields):
    def effectiveness(self, name: str) -> float | str | None:
        """Parse “2”, “×0,5” or “½”. Any other text is returned as it is, for the schema to refuse."""
        if (text := self.text(name)) is None:
            return None
        figure = text.lstrip("×x ").replace(",", ".").replace("½", "0.5")
        if figure not in _EFFECTIVENESS:
            return text
        self.state[name] = figure
        return _EFFECTIVENESS[figure]

    def multipliers(self, name: str) -> list[int] | None:
        """Parse a list such as “1.3”, “×1,3” or “130%” into percents."""
        if (text := self.text(name)) is None:
            return None
        parts = re.split(r",? |;|[x×*]", " ".join(text.lower().split()).replace(" %", "%"))
        found = [_MULTIPLIER.fullmatch(part) for part in parts if part]
        percents = [Decimal(match[1].replace(",", ".")) * (1 if match[2] else 100) for match in found if match]
        if found and len(percents) == len(found) and all(percent % 1 == 0 and percent <= 1000 for percent in percents):
            return [int(percent) for percent in percents]
        self.error(name, _("Enter multipliers up to 10, such as 1.3 0.75, or percents such as 130%% 75%%.") % {})
        return None

    def strikes(self, name: str) -> list[int] | None:
        text, cell = self.text(name) or "", Strikes()
        try:
            return None if cell.is_blank(text) else cell.read(text)
        except InvalidInput as error:
            self.error(name, fault_message(error.faults[0]))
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

    def hp_share(self, name: str) -> Fraction | None:
        """Parse HP as the site prints it, such as “64.3%” or “148/230 HP”. Any other text gives `None`."""
        text = self.text(name) or ""
        if found := _DECIMAL_PERCENT.fullmatch(text):
            return Fraction(found[1].replace(",", ".")) / 100
        found = _OUT_OF.fullmatch(text)
        return Fraction(int(found[1]), int(found[2])) if found else None


def hp_of_share(share: Fraction, max_hp: int) -> int:
    """Return the HP that the site would print as this share (it rounds down), or else the nearest HP below."""
    above = ceil(share * max_hp)
    return above if tenths_of(above, max_hp) == share * 1000 else max(1, int(share * max_hp))
