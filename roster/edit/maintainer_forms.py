"""The forms about a pack's maintainers and versions."""

import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.faults import Fault, InvalidInput
from core.forms import SiteForm, validation_error
from core.schemas import has_control_character, is_invisible
from core.wording.faults import fault_message

_MAX_NAME, _MAX_NOTES = 40, 10_000


class _Text(forms.CharField):
    def to_python(self, value: Any) -> str:
        text = unicodedata.normalize("NFC", value or "").replace("\r\n", "\n").strip()
        if has_control_character(text):
            raise validation_error(Fault("control_character"))
        return "" if is_invisible(text) else text

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}  # no `maxlength`: a browser would cut a pasted text without a word


class _Name(_Text):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=_MAX_NAME, **options)

    def to_python(self, value: Any) -> str:
        return " ".join(super().to_python(value).split())


class _MaintainerForm(SiteForm):
    def add_first_fault(self, error: InvalidInput) -> None:
        fault = error.faults[0]
        self.add_error(fault.dotted_path or None, fault_message(fault))


class NameForm(_MaintainerForm):
    name = _Name(label=_("Your name, shown in the pack’s history"))


class InvitationForm(NameForm):
    guest = _Name(label=_("Name of the person to invite (optional)"), required=False)


class VersionForm(_MaintainerForm):
    name = _Name(label=_("Name of the version"), widget=forms.TextInput({"placeholder": "1.2"}))
    notes = _Text(label=_("Patch notes"), required=False, max_length=_MAX_NOTES, widget=forms.Textarea({"rows": 8}))
