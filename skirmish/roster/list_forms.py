"""A card's lists as fields, such as `effects.0.do` or `faces.2.count`: bonuses, special effects and a die's faces."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from django.utils.translation import gettext as _
from pydantic import ValidationError

from core.faults import Fault
from core.pages.controls import Control, Options
from core.pages.fields import Fields
from core.schemas import JsonDict, Schema
from core.wording.faults import fault_message
from core.wording.names import capitalized
from packs.cells import Integer
from roster.edit.many import read_ticks, ticks
from skirmish.engine.effects import BONUS_FIELDS, MAX_EFFECTS, SPECIAL_FIELDS, Bonus, Special
from skirmish.engine.entries import FACE_FIELDS, FACE_ICONS, Face
from skirmish.roster import menus
from skirmish.wording.effects import bonus_text, face_text, special_text

Context = dict[str, Any]
Typed = dict[str, str]  # one row's fields


def list_state(key: str, items: Sequence[JsonDict]) -> Typed:
    state: Typed = {}
    for number, item in enumerate(items):
        for name, value in ({"do": "face"} | item).items():
            if isinstance(value, list):
                state |= {f"{key}.{number}.{name}.{each}": "1" for each in value}
            else:
                state[f"{key}.{number}.{name}"] = "1" if value is True else str(value)
    return state


class ListForm:
    """`holder` is the kind of the entry, or the slug of a die."""

    schema: ClassVar[type[Schema]]
    most: ClassVar[int] = MAX_EFFECTS

    def __init__(self, fields: Fields, key: str, holder: str) -> None:
        self._fields, self._key, self._holder = fields, key, holder
        self._names = [f"{key}.{number}" for number in range(self._rearrange())]
        self._sentences: dict[str, str] = {}
        self.items = [self._read(name) for name in self._names]

    def context(self) -> Context:
        options = [("", _("Add…")), *self._actions()]
        add = Control(f"{self._key}.add", "", self._fields.messages.get(self._key), options)
        rows = [self._row(name) for name in self._names]
        return {"sort": "rows", "id": Control(self._key, "").id, "rows": rows, "add": add, "is_full": self._is_full}

    def report(self, fault: Fault) -> None:
        """Its path is within the list."""
        number, name = (*fault.path, None, None)[:2]
        field = self._key
        if isinstance(number, int):
            shown = self._field_names(self._fields.state[f"{field}.{number}.do"])
            field += f".{number}.{name if name in shown else 'do'}"
        self._fields.error(field, fault_message(fault))

    def _actions(self) -> Options:
        raise NotImplementedError

    def _field_names(self, do: str) -> Sequence[str]:
        raise NotImplementedError

    def _sentence(self, item: Any) -> str:
        raise NotImplementedError

    def _options(self, name: str) -> Options:
        return menus.options(name)

    @property
    def _is_full(self) -> bool:
        return len(self._names) >= self.most

    def _rearrange(self) -> int:
        """Applies the button or the menu that was just used, and numbers the rows afresh. Gives their count."""
        state, prefix, actions = self._fields.state, f"{self._key}.", dict(self._actions())
        pressed = state.get("do", "")
        rows: list[Typed] = []
        for name in (f"{prefix}{number}" for number in range(self.most)):
            typed = {key.removeprefix(f"{name}."): value for key, value in state.items() if key.startswith(f"{name}.")}
            if typed.get("do") in actions and pressed != f"remove {name}":
                rows.insert(max(0, len(rows) - (pressed == f"raise {name}")), typed)
        if (added := state.get(f"{prefix}add", "")) in actions:
            rows.append({"do": added})
        del rows[self.most :]
        self._fields.state = {key: value for key, value in state.items() if not key.startswith(prefix)}
        for number, typed in enumerate(rows):
            own = self._field_names(typed["do"])
            first = {name: options[0][0] for name in own if (options := self._options(name))} | menus.FIRST_VALUES
            kept = {key: value for key, value in (first | typed).items() if key.partition(".")[0] in ("do", *own)}
            self._fields.state |= {f"{prefix}{number}.{key}": value for key, value in kept.items()}
        return len(rows)

    def _read(self, row: str) -> JsonDict:
        do = self._fields.state[f"{row}.do"]
        item = {"do": do} if "do" in self.schema.model_fields else {}
        item |= {name: value for name in self._field_names(do) if (value := self._value(row, name)) is not None}
        try:
            checked = self.schema.model_validate(item)
        except ValidationError:
            return item  # the entry's own check reports it
        if not any(field.startswith(f"{row}.") for field in self._fields.errors()):
            self._sentences[row] = capitalized(self._sentence(checked))
        return item

    def _value(self, row: str, name: str) -> Any:
        fields, field = self._fields, f"{row}.{name}"
        if name in menus.TICKED:
            return read_ticks(fields, field, self._options(name)) or None
        if name in menus.FLAGS:
            return fields.flag(field)
        if name != "by" and self._options(name):
            return fields.text(field)
        figure = fields.cell(field, Integer())
        return abs(figure) if figure and name == "minus" else figure  # the die itself says −2

    def _row(self, row: str) -> Context:
        do = self._fields.control(f"{row}.do", self._actions())
        return {"name": row, "do": do, "sentence": self._sentences.get(row), "widgets": list(self._widgets(row, do))}

    def _widgets(self, row: str, do: Control) -> Iterator[Context]:
        for name in self._field_names(do.value):
            field, label, options = f"{row}.{name}", _(menus.FIELD_LABELS[name]), self._options(name)
            if name == "reach" and self._holder == "factions" and self._fields.state[field] == "bearer":
                continue  # a faction's rule reaches all its models
            if name in menus.TICKED:
                yield ticks(self._fields, field, label, options)
            else:
                sort = "tick" if name in menus.FLAGS else "field" if options else "number"
                yield {"sort": sort, "label": label, "control": self._fields.control(field, options)}


def _labelled(labels: Mapping[str, str]) -> Options:
    return [(value, _(label)) for value, label in labels.items()]


class BonusesForm(ListForm):
    schema = Bonus

    def _actions(self) -> Options:
        return _labelled(menus.BONUSES)

    def _field_names(self, do: str) -> Sequence[str]:
        needed, allowed = BONUS_FIELDS[do]
        return (*needed, *allowed, "reach")

    def _sentence(self, item: Bonus) -> str:
        return bonus_text(item, with_reach=self._holder != "factions")


class SpecialsForm(ListForm):
    schema = Special

    def _actions(self) -> Options:
        return _labelled(menus.SPECIALS)

    def _field_names(self, do: str) -> Sequence[str]:
        return (*SPECIAL_FIELDS[do][0], "bottles", "stars", "blasts")

    def _options(self, name: str) -> Options:
        return [option for option in menus.options(name) if name != "by" or int(option[0]) > 0]

    def _sentence(self, item: Special) -> str:
        return special_text(item)


class FacesForm(ListForm):
    schema = Face
    most = 20

    def context(self) -> Context:
        total = sum(item.get("count", 1) for item in self.items)
        return super().context() | {"is_faces": True, "total": total}

    def _actions(self) -> Options:
        return [("face", _("Add a face"))]

    def _field_names(self, do: str) -> Sequence[str]:
        return ("count", *FACE_FIELDS.get(self._holder, FACE_ICONS))

    def _sentence(self, item: Face) -> str:
        return f"{face_text(item)} (×{item.count})"
