"""The pack editor's icon picker."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from django import forms
from django.utils.translation import get_language, gettext_noop
from django.utils.translation import gettext as _

from core.icons.french import FRENCH_LABELS
from core.icons.names import GROUPS, NAMES
from packs.names import fold

_GROUP_LABELS = {
    "people": gettext_noop("People"),
    "masks": gettext_noop("Helmets"),
    "creatures": gettext_noop("Creatures"),
    "nature": gettext_noop("Elements"),
    "weapons": gettext_noop("Weapons"),
    "gear": gettext_noop("Clothing"),
    "objects": gettext_noop("Items"),
    "signs": gettext_noop("Symbols"),
}
_MOST_FOUND = 90  # each icon shown is a file to fetch


def icon_label(name: str) -> str:
    english = name.replace("-", " ")
    return FRENCH_LABELS.get(name, english) if get_language() == "fr" else english


def search_icons(text: str) -> list[str]:
    """Find the icons whose words, in either language, start with each word of the text."""
    starts = [f" {word}" for word in _words(text)]
    return [name for name, words in _words_by_icon().items() if all(start in words for start in starts)]


@cache
def _words_by_icon() -> dict[str, str]:
    return {name: " " + " ".join(_words(f"{name} {FRENCH_LABELS.get(name, '')}")) for name in sorted(NAMES)}


def _words(text: str) -> list[str]:
    return fold(text.replace("’", " ").replace("'", " ").replace("-", " ")).split()


class IconPicker(forms.Widget):
    """A button that shows the chosen icon, and opens a grid of one group, or of what a search finds.

    The server draws the grid, so that it works without JavaScript, and nothing is fetched until it is opened.
    Its buttons send `icons GROUP` or `icons close` as the field `do`.
    """

    template_name = "forms/icon_picker.html"
    # A game's form may set these.
    automatic: str | None = None  # the icon that the entry gets if none is chosen
    colour = ""  # behind the icon
    first_group = "objects"  # it opens on this one if no icon is chosen

    def __init__(self, name: str, data: Mapping[str, str]) -> None:
        super().__init__()
        command, _space, argument = data.get("do", "").partition(" ")
        self.group = argument if command == "icons" else data.get(f"{name}.group", "")
        self.search = "" if command == "icons" else data.get(f"{name}.search", "").strip()[:60]

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        """The grid may not list the chosen icon, so a hidden field holds it too."""
        return data.get(f"{name}.pick", data.get(name))

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        chosen = value if value in NAMES else ""
        names = search_icons(self.search) if self.search else GROUPS.get(self.group, ())
        return super().get_context(name, value, attrs) | {
            "picker": self,
            "is_open": self.group in GROUPS,
            "chosen": chosen,
            "chosen_label": icon_label(chosen) if chosen else _("automatic"),
            "own_group": next((group for group in GROUPS if chosen in GROUPS[group]), self.first_group),
            "groups": [(group, _(label)) for group, label in _GROUP_LABELS.items()],
            "icons": [(each, icon_label(each)) for each in (names[:_MOST_FOUND] if self.search else names)],
            "found": len(names),
        }
