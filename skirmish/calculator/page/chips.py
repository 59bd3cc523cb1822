"""What is set in the editors, as chips beside the result. Pressing a chip clears it, or restores the card's figure."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from skirmish.calculator.page.editors import Section
from skirmish.calculator.page.paths import holds
from skirmish.calculator.page.sheet import Sheet
from skirmish.calculator.page.state import part
from skirmish.calculator.page.widgets import Widget, labelled


class Chip(NamedTuple):
    label: str
    path: str

    @property
    def id(self) -> str:
        return self.path.replace(".", "-")

    @property
    def clearing(self) -> str:
        """The value of its `do` button."""
        return f"clear:{self.path}"


def chip_groups(sections: Iterable[Section], sheet: Sheet) -> list[tuple[str, list[Chip]]]:
    """Under each section's title. Dice and armor are among them, since the opening example has some."""
    groups = []
    for section in sections:
        optional = [each for each in section.figures if each.kind == "group" or each.control.name in ("cover", "band")]
        chips = [chip for widget in optional for chip in _chips(widget, _short_title(widget), sheet)]
        chips += [chip for fold in section.folds for each in fold.parts for chip in _chips(each, fold.label, sheet)]
        if chips:
            groups.append((section.title, chips))
    return groups


def _short_title(widget: Widget) -> str:
    return _("Effect dice") if widget.style == "dice" else widget.label


def _chips(widget: Widget, title: str, sheet: Sheet) -> Iterator[Chip]:
    """`title` names a group of fields, which is cleared as one."""
    path = widget.control.name
    is_list_of_models = holds(path) == "objects" and not path.endswith(".specials")
    if is_list_of_models or not part(sheet.state, path):
        for each in widget.parts:
            yield from _chips(each, title, sheet)
    elif label := _label(widget, title, sheet):
        yield Chip(label, path)


def _label(widget: Widget, title: str, sheet: Sheet) -> str:
    """Empty for a setting that changes nothing."""
    path, value = widget.control.name, widget.control.value
    replaces_a_cards = any(part(sheet.printed, path).values())
    if widget.kind == "group" and widget.style != "boxed":
        return f"{title} ({widget.said})" if widget.said else _("%(rule)s: off") % {"rule": title} * replaces_a_cards
    if widget.kind == "text":
        return labelled(widget.label, value)
    if widget.said or not (replaces_a_cards and value):
        return widget.said
    return _("%(rule)s: off") % {"rule": widget.label} if widget.kind == "switch" else labelled(widget.label, value)
