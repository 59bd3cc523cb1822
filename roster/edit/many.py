"""A field that holds several choices: each shows with a button that removes it, and a menu adds one more."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _

from core.pages.controls import Control, Options
from core.pages.fields import Fields


def read_many(fields: Fields, name: str) -> list[str]:
    """After what was just added or removed."""
    state = fields.state
    values = dict.fromkeys([*state.get(name, "").split(), *state.pop(f"{name}.add", "").split()])
    kept = [value for value in values if state.get("do") != f"drop {name} {value}"]
    state[name] = " ".join(kept)
    return kept


def many(fields: Fields, name: str, label: str, options: Options, name_of: Callable[[str], str]) -> dict[str, Any]:
    chosen = fields.state.get(name, "").split()
    others = [("", _("Add…")), *(option for option in options if option[0] not in chosen)]
    return {
        "sort": "many",
        "label": label,
        "control": fields.control(name),
        "chosen": [(value, name_of(value)) for value in chosen],
        "add": Control(f"{name}.add", "", fields.messages.get(name), others),
    }


def read_ticks(fields: Fields, name: str, options: Options) -> list[str]:
    """Of a few choices, each with a tick box."""
    return [value for value, _label in options if fields.flag(f"{name}.{value}")]


def ticks(fields: Fields, name: str, label: str, options: Options) -> dict[str, Any]:
    boxes = [(fields.control(f"{name}.{value}"), text) for value, text in options]
    return {"sort": "ticks", "label": label, "control": fields.control(name), "boxes": boxes}
