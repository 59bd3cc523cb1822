"""The small forms of the pack editor. Those of an entry are in `packs/forms/`."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.forms import Checkbox, Options, Select, SiteForm


class TextField(forms.Field):
    """Its text is left as it was typed: the pack's own check, or a file's reader, says what is wrong with it."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)

    def to_python(self, value: Any) -> str:
        return value or ""


class NewPackForm(SiteForm):
    name = TextField(label=_("Name"))
    source = TextField(label=_("Start from"))

    def __init__(self, data: Any, default_name: str, sources: Options) -> None:
        super().__init__(data)
        self.fields["name"].widget.attrs["placeholder"] = default_name
        self.fields["source"].widget = Select(choices=sources)


class NewTypesForm(SiteForm):
    more = TextField(
        label=_("New types, with commas between them"), widget=forms.TextInput({"placeholder": _("Fire, Water, Leaf")})
    )


class UploadForm(SiteForm):
    text = TextField(
        label=_("Or cells copied from a spreadsheet, with their row of headers"),
        widget=forms.Textarea({"rows": 6, "wrap": "off", "autocapitalize": "off"}),
    )
    table = forms.ChoiceField(label=_("What a lone table holds"), required=False)
    drops_the_rest = forms.BooleanField(required=False, widget=Checkbox())
    undoes_later = forms.BooleanField(required=False, widget=Checkbox())

    def __init__(self, data: Any, tables: Options) -> None:
        super().__init__(data)
        self.fields["table"].choices = tables  # type: ignore[attr-defined]
