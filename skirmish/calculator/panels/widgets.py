"""The widgets that the form is made of. `templates/skirmish/calculator/widgets.html` draws them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from core.forms import Options
from core.pages.controls import Control
from core.pages.fields import Fields
from core.wording.names import capitalized, name_of
from skirmish.calculator.forms.state import field_type, names_in
from skirmish.calculator.forms.values import FormValues, default_value
from skirmish.engine.entries import Kind
from skirmish.engine.terms import COLOURS, DAMAGE_TYPES, MAX_DICE, MAX_FIGURE
from skirmish.wording.terms import colour_name, damage_type_name


@dataclass
class Widget:
    kind: str
    label: str
    control: Control
    style: str = ""  # CSS classes
    hint: str = ""  # a placeholder, the kind of card that a picker offers, or the field that a button gives focus to
    summary: str = ""  # the setting in words, for its fold's summary and its chip
    limits: tuple[int, int] = (0, MAX_FIGURE)
    parts: Sequence["Widget"] = field(default_factory=tuple)
    is_open: bool = False

    @property
    def choices(self) -> list[tuple[str, str, bool]]:
        """Each option's value, label and whether it is chosen. An invalid value is listed too, to be corrected."""
        chosen, labels = names_in(self.control.value), dict(self.control.options)
        if self.kind == "row" and not chosen and "" in labels:
            chosen = [""]
        return [(value, labels.get(value, value), value in chosen) for value in dict.fromkeys([*labels, *chosen])]

    @property
    def term(self) -> str:
        """The last step of its field's path, such as a damage type or a die's colour, which may have a glyph."""
        return self.control.name.rpartition(".")[2]

    def walk(self) -> Iterator["Widget"]:
        yield self
        for part in self.parts:
            yield from part.walk()


class FormBuilder:
    """Builds widgets, each with its field's current value and message."""

    def __init__(self, values: FormValues, fields: Fields, with_all_options: bool) -> None:
        """`with_all_options` is false for a live update, in which the browser keeps each picker's options."""
        self.values, self._fields, self._with_all_options = values, fields, with_all_options

    def control(self, name: str, options: Options = ()) -> Control:
        value = self.values.rating(name) if ".armor." in name else self.values.value(name)
        return Control(name, value, self._fields.messages.get(name), options)

    def number(
        self, name: str, label: str, hint: object = "", style: str = "", low: int = 0, high: int = MAX_FIGURE
    ) -> Widget:
        control = self.control(name)
        if self.values.state.get(name) == "":  # a blank over a card's figure stands for that figure
            hint = self.values.printed.get(name, hint)
        summary = labelled(label, control.value) if control.value not in ("", str(hint)) else ""
        return Widget("number", label, control, style, str(hint), summary, (low, high))

    def text(self, name: str, label: str) -> Widget:
        control = self.control(name)
        if field_type(name) != "names":
            return Widget("text", label, control, "wide", summary=label)
        lines = [Widget("line", label, Control(name, value)) for value in names_in(control.value)]
        return Widget("list", label, control, summary=label, parts=lines)

    def switch(self, name: str, label: str, style: str = "") -> Widget:
        control = self.control(name)
        summary = label if control.value == "1" else _("%(rule)s: off") % {"rule": label}
        return Widget("switch", label, control, style, summary=summary * (control.value != default_value(name)))

    def select(self, name: str, label: str, options: Options, style: str = "") -> Widget:
        control = self.control(name, options)
        summary = labelled(label, dict(options).get(control.value, control.value))
        return Widget("select", label, control, style, summary=summary * (control.value != default_value(name)))

    def row(self, name: str, label: str, options: Options, style: str = "") -> Widget:
        """Build a row of radio buttons."""
        widget = self.select(name, label, options, style)
        widget.kind = "row"
        return widget

    def ticks(self, name: str, label: str, options: Options) -> Widget:
        widget = Widget("ticks", label, self.control(name, options))
        widget.summary = ", ".join(text for _value, text, is_chosen in widget.choices if is_chosen)
        return widget

    def card(self, name: str, label: str, kind: Kind, blank: str = "—", style: str = "") -> Widget:
        widget = self.select(name, label, [("", blank), *self._cards(kind)], style)
        widget.summary = widget.summary and dict(widget.control.options).get(widget.control.value, widget.control.value)
        return widget

    def cards(self, name: str, label: str, kind: Kind, limit: int) -> Widget:
        """Build a list of menus: one for each chosen card, and an empty one while there is room."""
        control, options = self.control(name), [("", "—"), *self._cards(kind)]
        slugs = names_in(control.value)
        menus = [
            Widget("menu", label, Control(name, slug, None, options)) for slug in slugs + [""] * (len(slugs) < limit)
        ]
        summary = ", ".join(dict(options).get(slug, slug) for slug in slugs)
        return Widget("list", label, control, summary=summary, parts=menus)

    def picker(self, name: str, label: str, kind: Kind, blank: str = "") -> Widget:
        entry = self.values.catalogue.entries(kind).get(self.values.value(name))
        chosen = [(entry.slug, name_of(entry))] if entry else []
        options = [("", blank or _("Typed figures")), *(self._cards(kind) if self._with_all_options else chosen)]
        return Widget("picker", label, self.control(name, options), hint=kind, summary=chosen[0][1] if chosen else "")

    def dice(self, root: str, label: str) -> Widget:
        counts = [(str(count), str(count)) for count in range(MAX_DICE + 1)]
        rows = [self.row(f"{root}.{c}", capitalized(colour_name(c)), counts, f"die {c}") for c in COLOURS]
        return self.group(root, label, rows, "dice")

    def ratings(self, root: str, label: str) -> Widget:
        figures = [self.number(f"{root}.{each}", capitalized(damage_type_name(each)), 0) for each in DAMAGE_TYPES]
        if root.endswith(".armor"):
            for figure in figures:
                figure.kind = "rating"  # it may be typed as 3+1
        return self.group(root, label, figures, "thirds")

    def group(
        self, root: str, label: str, parts: Sequence[Widget], style: str = "", summary: str | None = None
    ) -> Widget:
        return Widget(
            "group",
            label,
            self.control(root),
            style,
            summary=_joined_summaries(parts) if summary is None else summary,
            parts=parts,
        )

    def fold(self, name: str, label: str, parts: Sequence[Widget], is_open: bool = False) -> Widget:
        remarks = [each.control.message for part in parts for each in part.walk()]
        is_open = is_open or any(remark and remark.level == "error" for remark in remarks)
        return Widget(
            "fold", label, Control(f"{name}.fold", ""), summary=_joined_summaries(parts), parts=parts, is_open=is_open
        )

    @staticmethod
    def button(action: str, path: str, label: str, then_focus: str = "") -> Widget:
        """Build a submit button. `then_focus` names the control to focus if pressing it removes the button."""
        control = Control(f"{action}.{path}", f"{action}:{path}")
        return Widget("button", label, control, hint=then_focus.replace(".", "-"))

    @staticmethod
    def about(text: str) -> Widget:
        return Widget("about", text, Control("", ""))

    def _cards(self, kind: Kind) -> Options:
        return [(slug, name_of(entry)) for slug, entry in self.values.catalogue.entries(kind).items()]


def labelled(label: str, value: str) -> str:
    return _("%(name)s: %(value)s") % {"name": label, "value": value}


def _joined_summaries(parts: Sequence[Widget]) -> str:
    return " · ".join(part.summary for part in parts if part.summary)
