"""One field of a live form: what it holds, and what is wrong with it.

Django's own forms would do, but their widgets take longer to render than the eight calculations on the page.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Literal, NamedTuple

from django.utils.safestring import SafeString, mark_safe

Options = Sequence[tuple[str, str]]


class FieldMessage(NamedTuple):
    level: Literal["error", "note"]  # an error withholds the figures; a note does not
    text: str


@dataclass(slots=True)
class Control:
    name: str
    value: str
    message: FieldMessage | None = None
    options: Options = ()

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
        """Text, because a number field would drop what it cannot read, and leave nothing to correct."""
        return mark_safe(f'{self.text_attrs} inputmode="numeric" class="number"')

    @property
    def checkbox_attrs(self) -> SafeString:
        return mark_safe(f'type="checkbox" {self.attrs} value="1"{" checked" if self.value == "1" else ""}')

    @property
    def area_html(self) -> SafeString:
        """For inside a <textarea>, which drops a first line break."""
        return mark_safe(f"\n{escape(self.value)}")

    @property
    def options_html(self) -> SafeString:
        """A value that is not among the options is shown as it came, so that it can be seen and corrected."""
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
