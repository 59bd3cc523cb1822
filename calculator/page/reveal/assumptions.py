"""What the search assumed, or left open, where the player gave nothing. It is shown beside the result."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from calculator.page.reveal.form import RevealForm


class Assumption(NamedTuple):
    text: str
    field_id: str  # where to say otherwise


def assumptions(form: RevealForm) -> list[tuple[str, list[Assumption]]]:
    """With the number of each observation that has any."""
    found = ((name.removeprefix("o"), list(_of_observation(form, name))) for name in form.counted)
    return [(number, these) for number, these in found if these]


def _of_observation(form: RevealForm, name: str) -> Iterator[Assumption]:
    def about(field: str, text: str) -> Assumption:
        return Assumption(text, form.fields.control(f"{name}.{field}").id)

    lacks_own_hp, lacks_foe_hp = (not form.fields.text(f"{name}.{field}") for field in ("hp", "foe_hp"))
    if not form.is_first(name):
        if lacks_foe_hp:
            yield about("foe_hp", _("its HP unknown: give its bar"))
        if lacks_own_hp:
            yield about("hp", _("my HP unknown"))
        if form.asks_about_ko(name) and not form.fields.flag(f"{name}.ko"):
            yield about("ko", _("no KO"))
        return
    if lacks_foe_hp:
        yield about("foe_hp", _("both heroes at full HP") if lacks_own_hp else _("the foe at full HP"))
    elif lacks_own_hp:
        yield about("hp", _("my hero at full HP"))
    if not form.fields.text(f"{name}.foe_spent"):
        yield about("foe_spent", _("nothing spent"))
