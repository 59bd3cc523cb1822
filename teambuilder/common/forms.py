"""An editor's form, read into a team or a warband.

The form carries all of it: the open member in fields, and every member as JSON. So a request that is sent twice, or
given up on, does no harm, and a save that fails loses nothing.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, Self, TypeVar

from django.core.exceptions import BadRequest
from pydantic import Field, NonNegativeInt, TypeAdapter, ValidationError

from core.faults import InvalidInput, faults_of
from core.pages.fields import Fields
from core.schemas import Schema
from core.wording.faults import fault_message
from teambuilder.common.schemas import Notes, OptionalName
from teambuilder.common.store import L
from teambuilder.common.views.team_list import changed

M = TypeVar("M")


UNDO_STEPS = 10

Change = Literal["removed", "replaced", "spread", "goal"]


class UndoStep(NamedTuple, Generic[M]):
    """A change that lost something of one member."""

    change: Change
    place: int
    member: M  # as it was before


# The member is JSON text, as `BaseDraft._write_members` gives it.
_STEPS: TypeAdapter[list[tuple[Change, int, str]]] = TypeAdapter(
    Annotated[list[tuple[Change, NonNegativeInt, str]], Field(max_length=UNDO_STEPS)]
)


class _Texts(Schema):
    name: OptionalName = None
    notes: Notes = None


class BaseEditorForm(ABC, Generic[L, M]):
    """`lineup` is the last state that could be saved; `fields` hold what was typed since."""

    members_field: ClassVar[str]  # of the lineup
    places: ClassVar[int]

    def __init__(self, lineup: L, index: int, typed: Mapping[str, str] | None = None) -> None:
        self.lineup = lineup
        self.undo: list[UndoStep[M]] = []  # the latest last
        self._head = self._head_state()
        self.fields = Fields(self._head | dict(typed or {}))
        self.index = self._within(index)
        if typed is None:
            self.open(index)

    @classmethod
    @abstractmethod
    def _blank(cls, typed: Mapping[str, str], catalogue: Any) -> L:
        """With no member, name or notes. Raises `KeyError` or `ValueError`."""

    @classmethod
    @abstractmethod
    def _read_members(cls, text: str, catalogue: Any) -> tuple[M, ...]:
        """From what `_write_members` gave. Raises `ValueError` or `InvalidInput`."""

    @abstractmethod
    def _write_members(self, members: Sequence[M]) -> str:
        """As JSON."""

    @abstractmethod
    def _state_of(self, member: M) -> dict[str, str]:
        """Its fields."""

    @abstractmethod
    def _read_member(self) -> bool:
        """Puts what the fields say in the open place, and tells whether it could."""

    @abstractmethod
    def _describe(self, step: UndoStep[M]) -> str:
        """The latest change, in words."""

    @classmethod
    def posted(cls, typed: Mapping[str, str], catalogue: Any) -> Self:
        try:
            members = {cls.members_field: cls._read_members(typed.get("members", ""), catalogue)}
            draft = cls(changed(cls._blank(typed, catalogue), **members), int(typed.get("editing", "")), typed)
            wanted = int(typed.get("open", draft.index))
            draft.offer_undo(typed.get("undo_steps", ""))
        except (KeyError, ValueError, InvalidInput):
            raise BadRequest from None  # these fields are hidden, so no player made this mistake
        draft._read_head()
        members_before, undo_before = draft.members, draft.undo
        if typed.get("do") == "undo":
            draft._take_back()
        elif typed.get("do") == "remove":
            draft._remove()
        elif draft._read_member():
            draft._arrange(typed.get("do", ""), wanted)
        if typed.get("do") == "dismiss_undo":
            draft.undo = []
        elif draft.members != members_before and draft.undo is undo_before:
            # Bringing a removed member back overwrites nothing. Any other step could overwrite this edit.
            draft.undo = [step for step in draft.undo if step.change == "removed"]
        return draft

    def offer_undo(self, steps: str) -> None:
        """From `undo_json`. A step that the pack no longer allows is left out, with those before it."""
        self.undo = []
        for change, place, member in _STEPS.validate_json(steps or "[]"):
            try:
                (before,) = self._read_members(member, self.lineup.catalogue)
                self.undo.append(UndoStep(change, place, before))
            except InvalidInput:
                self.undo = []

    @property
    def undo_json(self) -> str:
        steps = [(change, place, self._write_members([member])) for change, place, member in self.undo]
        return _STEPS.dump_json(steps).decode() if steps else ""

    @property
    def undo_text(self) -> str | None:
        """What Undo would take back, if anything."""
        return self._describe(self.undo[-1]) if self._can_undo() else None

    @property
    def members_json(self) -> str:
        return self._write_members(self.members)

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
        fields.messages = {name: remark for name, remark in fields.messages.items() if name in fields.state}
        if member := self.member:
            fields.state |= self._state_of(member)

    def put(self, *members: M) -> None:
        """Puts these, or nobody, in the open place."""
        self._set((*self.members[: self.index], *members, *self.members[self.index + 1 :]))

    def _set(self, members: Sequence[M]) -> None:
        self.lineup = changed(self.lineup, **{self.members_field: tuple(members)})

    def _within(self, index: int) -> int:
        return max(0, min(index, len(self.members), self.places - 1))

    def _remember(self, change: Change, member: M) -> None:
        self.undo = [*self.undo, UndoStep(change, self.index, member)][-UNDO_STEPS:]

    def _can_undo(self) -> bool:
        if not self.undo:
            return False
        change, place, _member = self.undo[-1]
        return len(self.members) < self.places if change == "removed" else place < len(self.members)

    def _take_back(self) -> None:
        if self._can_undo():
            *self.undo, (change, place, member) = self.undo
            following = self.members[place:] if change == "removed" else self.members[place + 1 :]
            self._set((*self.members[:place], member, *following))
            self.open(min(place, len(self.members) - 1))

    def _remove(self) -> None:
        if member := self.member:
            self._remember("removed", member)
            self.put()
        self.open(len(self.members))  # the free place, so that pressing Remove again finds nobody to remove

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
