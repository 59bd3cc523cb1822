"""The base class and the widgets of the site's Django forms. Their templates are in `templates/forms/`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting

from core.faults import Fault
from core.wording.faults import fault_with_suggestions

Options = Sequence[tuple[str, str]]  # the value and the label of each choice


class Renderer(TemplatesSetting):
    field_template_name = "forms/field.html"


class SiteBoundField(forms.BoundField):
    @property
    def auto_id(self) -> str:
        return self.html_name.replace(".", "-")

    @property
    def aria_describedby(self) -> str | None:
        return f"{self.auto_id}-remark" if self.errors else None


class SiteForm(forms.Form):
    """A field's name is its path in the document that the form edits, such as `effects.0.percent`."""

    bound_field_class: type[forms.BoundField] = SiteBoundField
    use_required_attribute = False

    def add_prefix(self, field_name: str) -> str:
        return f"{self.prefix}.{field_name}" if self.prefix else field_name

    def add_fault(self, name: str, fault: Fault) -> None:
        """Show a fault beside a field, unless the field already has an error."""
        if not self.has_error(name):
            self.add_error(name, validation_error(fault))


def validation_error(fault: Fault) -> forms.ValidationError:
    return forms.ValidationError(fault_with_suggestions(fault), code=fault.code)


class NumberInput(forms.TextInput):
    """A text box, because a browser's number box drops what it cannot read and leaves nothing to correct."""

    def __init__(self, inputmode: str = "numeric") -> None:
        super().__init__({"inputmode": inputmode, "class": "number"})


class Select(forms.Select):
    """A menu that also shows a value outside its choices, so that the value can be seen and corrected."""

    def optgroups(self, name: str, value: list[str], attrs: Any = None) -> Any:
        known = [str(choice) for choice, _label in self.choices]
        self.choices = [*((each, each) for each in value if each not in known), *self.choices]
        return super().optgroups(name, value, attrs)


class Checkbox(forms.CheckboxInput):
    def __init__(self) -> None:
        super().__init__({"value": "1"})

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> bool:
        return data.get(name) == "1"


class Checkboxes(forms.Widget):
    """A box for each of a few choices. Each has a name of its own, so that a form's data stays a plain dict."""

    template_name = "forms/checkboxes.html"

    def __init__(self, options: Options) -> None:
        super().__init__()
        self.options = options

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> list[str]:
        return [value for value, _label in self.options if data.get(f"{name}.{value}") == "1"]

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        return super().get_context(name, value, attrs) | {"options": self.options, "chosen": value}


class Chips(forms.Widget):
    """Several of many choices: each has a button that removes it, and a menu adds one more.

    With `picker_kind`, static/js/pickers.js turns the menu into a search among that kind of entry.
    """

    template_name = "forms/chips.html"

    def __init__(self, label: str, options: Options, label_of: Callable[[str], str], picker_kind: str = "") -> None:
        super().__init__()
        self.label, self.options, self.label_of, self.picker_kind = label, options, label_of, picker_kind

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> list[str]:
        values = dict.fromkeys(f"{data.get(name, '')} {data.get(f'{name}.add', '')}".split())
        return [value for value in values if data.get("do") != f"drop {name} {value}"]

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        return super().get_context(name, value, attrs) | {
            "label": self.label,
            "picker_kind": self.picker_kind,
            "values": " ".join(value),
            "chosen": [(each, self.label_of(each)) for each in value],
            "others": [option for option in self.options if option[0] not in value],
        }
