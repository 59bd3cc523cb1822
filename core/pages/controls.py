"""One field of a live form: what it holds, and what is wrong with it.

Django's widgets would take longer to render than the calculator's page takes to calculate.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from typing import Literal, NamedTuple

from django.utils.safestring import SafeString, mark_safe

from core.forms import Options


class FieldMessage(NamedTuple):
    level: Literal["error", "note"]  # an error hides the page's results; a note does not
    text: str


@dataclass(slots=True)
class Control:
    name: str
    value: str
    message: FieldMessage | None = None
    options: Options = ()
    is_cut_short: bool = False  # whether there are more options than a page can list

    @property
    def id(self) -> str:
        return self.name.replace(".", "-")

    @property
    def attrs(self) -> SafeString:
        html = f'id="{escape(self.id)}" name="{escape(self.name)}"'
        if self.message:
            html += f' aria-describedby="{escape(self.id)}-remark"'
            html += ' aria-invalid="true"' if self.message.level == "error" else ""
        return mark_safe(html)

    @property
    def text_attrs(self) -> SafeString:
        return mark_safe(f'type="text" {self.attrs} value="{escape(self.value)}"')

    @property
    def number_attrs(self) -> SafeString:
        """Attributes for a number. With `type="number"`, a browser would drop a typo, leaving nothing to correct."""
        return mark_safe(f'{self.text_attrs} inputmode="numeric" class="number"')

    @property
    def checkbox_attrs(self) -> SafeString:
        return mark_safe(f'type="checkbox" {self.attrs} value="1"{" checked" if self.value == "1" else ""}')

    @property
    def area_html(self) -> SafeString:
        """The content of a <textarea>, after the leading line break that browsers drop."""
        return mark_safe(f"\n{escape(self.value)}")

    @property
    def options_html(self) -> SafeString:
        """The <option> tags. An unknown value is added as an option, so that the user can see and correct it."""
        options: Iterable[tuple[str, str]] = self.options
        if all(value != self.value for value, _ in self.options):
            options = [(self.value, self.value), *self.options]
        return mark_safe(
            "".join(
                f'<option value="{escape(value)}"{" selected" if value == self.value else ""}>{escape(label)}</option>'
                for value, label in options
            )
        )

    @property
    def message_html(self) -> SafeString:
        if not self.message:
            return mark_safe("")
        level, text = self.message
        return mark_safe(f'<p class="remark {level}" id="{escape(self.id)}-remark">{escape(text)}</p>')
