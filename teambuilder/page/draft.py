"""An editor's form, read into a team or a warband.

The form carries all of it: the open member in fields, and every member as JSON. So a request that is sent twice, or
given up on, does no harm, and a save that fails loses nothing.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from django.core.exceptions import BadRequest
from pydantic import ValidationError

from rules.faults import Refusal, faults_of
from rules.page.fields import Fields
from rules.shapes import Shape
from rules.wording.faults import fault_message
from teambuilder.kept import Label, Notes
from teambuilder.page.collection import changed
from teambuilder.store import L

M = TypeVar("M")


class Undo(NamedTuple):
    what: str  # was lost
    members: str  # before that
    place: int


class _Texts(Shape):
    name: Label = None
    notes: Notes = None


class BaseDraft(ABC, Generic[L, M]):
    """`lineup` is the last state that could be saved; `fields` hold what was typed since."""

    members_field: ClassVar[str]  # of the lineup
    places: ClassVar[int]

    def __init__(self, lineup: L, index: int, typed: Mapping[str, str] | None = None) -> None:
        self.lineup = lineup
        self.undo: Undo | None = None
        self._head = self._head_state()
        self.fields = Fields(self._head | dict(typed or {}))
        self.index = self._within(index)
        if typed is None:
            self.open(index)

    @classmethod
    @abstractmethod
    def _carried(cls, members: str, typed: Mapping[str, str], catalogue: Any) -> L:
        """From `members_json`. Raises `KeyError`, `ValueError` or a `Refusal`."""

    @property
    @abstractmethod
    def members_json(self) -> str: ...

    @abstractmethod
    def _state_of(self, member: M) -> dict[str, str]:
        """Its fields."""

    @abstractmethod
    def _read_member(self) -> bool:
        """Puts what the fields say in the open place, and tells whether it could."""

    @abstractmethod
    def _removal_of(self, member: M) -> str:
        """In words."""

    @classmethod
    def posted(cls, typed: Mapping[str, str], catalogue: Any) -> Self:
        is_undone = typed.get("do") == "undo" and "undo" in typed
        try:
            lineup = cls._carried(typed.get("undo" if is_undone else "members", ""), typed, catalogue)
            draft = cls(lineup, int(typed.get("editing", "")), typed)
            wanted = int(typed.get("undo_index" if is_undone else "open", draft.index))
            offered = (
                Undo(typed["undo_what"], typed["undo"], int(typed["undo_index"])) if "undo_index" in typed else None
            )
        except (KeyError, ValueError, Refusal):
            raise BadRequest from None  # these fields are hidden, so no player made this mistake
        draft._read_head()
        before = draft.members
        if is_undone:
            draft.open(wanted)
        elif typed.get("do") == "remove":
            draft._remove()
        elif draft._read_member():
            draft._arrange(typed.get("do", ""), wanted)
        if not is_undone and draft.members == before:  # the offer stands until the next edit of a member
            draft.undo = offered
        return draft

    @property
    def members(self) -> tuple[M, ...]:
        members: tuple[M, ...] = getattr(self.lineup, self.members_field)
        return members

    @property
    def member(self) -> M | None:
        """`None` on the first free place."""
        return self.members[self.index] if self.index < len(self.members) else None

    def open(self, index: int) -> None:
        self.index, fields = self._within(index), self.fields
        fields.state = {name: fields.state.get(name, "") for name in self._head}
        fields.remarks = {name: remark for name, remark in fields.remarks.items() if name in fields.state}
        if member := self.member:
            fields.state |= self._state_of(member)

    def put(self, *members: M) -> None:
        """Puts these, or nobody, in the open place."""
        self._set((*self.members[: self.index], *members, *self.members[self.index + 1 :]))

    def _set(self, members: Sequence[M]) -> None:
        self.lineup = changed(self.lineup, **{self.members_field: tuple(members)})

    def _within(self, index: int) -> int:
        return max(0, min(index, len(self.members), self.places - 1))

    def _undo(self, what: str) -> Undo:
        return Undo(what, self.members_json, self.index)

    def _remove(self) -> None:
        if member := self.member:
            self.undo = self._undo(self._removal_of(member))
            self.put()
        self.open(self.index)

    def _arrange(self, action: str, wanted: int) -> None:
        if step := {"earlier": -1, "later": 1}.get(action):
            self._move(step)
        elif wanted != self.index:
            self.open(wanted)

    def _move(self, step: int) -> None:
        members, other = list(self.members), self.index + step
        if self.member and 0 <= other < len(members):
            members[self.index], members[other] = members[other], members[self.index]
            self._set(members)
            self.open(other)

    def _head_state(self) -> dict[str, str]:
        """The fields that belong to no member."""
        return {"name": self.lineup.name or "", "notes": self.lineup.notes or ""}

    def _read_head(self) -> None:
        for name in _Texts.model_fields:
            try:
                given = _Texts.model_validate({name: self.fields.text(name)})
                self.lineup = changed(self.lineup, **{name: getattr(given, name)})
            except ValidationError as error:
                self.fields.error(name, fault_message(faults_of(error)[0]))
