"""The base of each game's editor form.

The form carries the whole team: the open member as fields, and every member as JSON in a hidden field. So a request
that is repeated or aborted does no harm, and a failed save loses nothing.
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
from teambuilder.common.snapshots import L, lineup_with

M = TypeVar("M")  # a member: a hero or a unit

UNDO_STEPS = 10

Change = Literal["removed", "replaced", "spread", "goal", "added"]


class UndoStep(NamedTuple, Generic[M]):
    """A change to one member that Undo can take back."""

    change: Change
    place: int
    member: M  # as it was before the change, or the first of those that were "added" at the end


# The member is JSON text, as `BaseEditorForm._write_members` gives it.
_STEPS: TypeAdapter[list[tuple[Change, int, str]]] = TypeAdapter(
    Annotated[list[tuple[Change, NonNegativeInt, str]], Field(max_length=UNDO_STEPS)]
)


class _NameAndNotes(Schema):
    name: OptionalName = None
    notes: Notes = None


class BaseEditorForm(ABC, Generic[L, M]):
    """`lineup` is the last valid team, `index` is its open member, and `fields` hold the typed text and errors."""

    members_field: ClassVar[str]  # the lineup's field that holds its members
    max_members: ClassVar[int]

    def __init__(self, lineup: L, index: int, typed: Mapping[str, str] | None = None) -> None:
        self.lineup = lineup
        self.undo: list[UndoStep[M]] = []  # the latest last
        self.fields = Fields(self._team_fields() | dict(typed or {}))
        self.index = self._clamp(index)
        if typed is None:
            self.open(index)

    @classmethod
    @abstractmethod
    def _empty_lineup(cls, typed: Mapping[str, str], catalogue: Any) -> L:
        """Return a lineup with no member, name or notes. Raises `KeyError` or `ValueError`."""

    @classmethod
    @abstractmethod
    def _read_members(cls, text: str, catalogue: Any) -> tuple[M, ...]:
        """Parse the JSON that `_write_members` wrote. Raises `ValueError` or `InvalidInput`."""

    @abstractmethod
    def _write_members(self, members: Sequence[M]) -> str:
        """Return the members as JSON, for the hidden field."""

    @abstractmethod
    def _member_fields(self, member: M) -> dict[str, str]:
        """Return the field values that show this member."""

    @abstractmethod
    def _read_member(self) -> bool:
        """Update the open member from its fields. Return whether the fields were valid."""

    @abstractmethod
    def _undo_label(self, step: UndoStep[M]) -> str:
        """Return the sentence that tells the player what this step changed."""

    @classmethod
    def from_post(cls, typed: Mapping[str, str], catalogue: Any) -> Self:
        """Read a posted form, and apply the action of its pressed button, `do`."""
        try:
            members = {cls.members_field: cls._read_members(typed.get("members", ""), catalogue)}
            form = cls(
                lineup_with(cls._empty_lineup(typed, catalogue), **members), int(typed.get("editing", "")), typed
            )
            wanted = int(typed.get("open", form.index))
            form.load_undo(typed.get("undo_steps", ""))
        except (KeyError, ValueError, InvalidInput):
            raise BadRequest from None  # these fields are hidden, so this is not a player's typing mistake
        form._read_team_fields()
        members_before, undo_before = form.members, form.undo
        if typed.get("do") == "undo":
            form._undo()
        elif typed.get("do") == "remove":
            form._remove()
        elif form._read_member():
            form._arrange(typed.get("do", ""), wanted)
        if typed.get("do") == "dismiss_undo":
            form.undo = []
        elif form.members != members_before and form.undo is undo_before:
            # Bringing a removed member back overwrites nothing. Any other step could overwrite this edit.
            form.undo = [step for step in form.undo if step.change == "removed"]
        return form

    def load_undo(self, steps: str) -> None:
        """Load steps that `undo_json` wrote. A step that the pack no longer allows is dropped, with earlier ones."""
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
        """The sentence beside the Undo button, or `None` if nothing can be undone."""
        return self._undo_label(self.undo[-1]) if self._can_undo() else None

    @property
    def members_json(self) -> str:
        return self._write_members(self.members)

    @property
    def members(self) -> tuple[M, ...]:
        members: tuple[M, ...] = getattr(self.lineup, self.members_field)
        return members

    @property
    def member(self) -> M | None:
        """The open member, or `None` if the free place after the last member is open."""
        return self.members[self.index] if self.index < len(self.members) else None

    def open(self, index: int) -> None:
        """Show the member at `index` in the fields."""
        self.index, fields = self._clamp(index), self.fields
        fields.state = {name: fields.state.get(name, "") for name in self._team_fields()}
        fields.messages = {name: message for name, message in fields.messages.items() if name in fields.state}
        if member := self.member:
            fields.state |= self._member_fields(member)

    def replace_member(self, *members: M) -> None:
        """Replace the open member with these members. With none, remove it."""
        self._set_members((*self.members[: self.index], *members, *self.members[self.index + 1 :]))

    def _set_members(self, members: Sequence[M]) -> None:
        self.lineup = lineup_with(self.lineup, **{self.members_field: tuple(members)})

    def _clamp(self, index: int) -> int:
        return max(0, min(index, len(self.members), self.max_members - 1))

    def _push_undo(self, change: Change, member: M) -> None:
        self.undo = [*self.undo, UndoStep(change, self.index, member)][-UNDO_STEPS:]

    def _can_undo(self) -> bool:
        if not self.undo:
            return False
        change, place, _member = self.undo[-1]
        return len(self.members) < self.max_members if change == "removed" else place < len(self.members)

    def _undo(self) -> None:
        if self._can_undo():
            *self.undo, (change, place, member) = self.undo
            if change == "added":
                self._set_members(self.members[:place])
                self.open(place)
                return
            following = self.members[place:] if change == "removed" else self.members[place + 1 :]
            self._set_members((*self.members[:place], member, *following))
            self.open(min(place, len(self.members) - 1))

    def _remove(self) -> None:
        if member := self.member:
            self._push_undo("removed", member)
            self.replace_member()
        self.open(len(self.members))  # open the free place, so that a second press removes nobody

    def _arrange(self, action: str, wanted: int) -> None:
        if step := {"earlier": -1, "later": 1}.get(action):
            self._move(step)
        elif wanted != self.index:
            self.open(wanted)

    def _move(self, step: int) -> None:
        members, other = list(self.members), self.index + step
        if self.member and 0 <= other < len(members):
            members[self.index], members[other] = members[other], members[self.index]
            self._set_members(members)
            self.open(other)

    def _team_fields(self) -> dict[str, str]:
        """Return the values of the fields that belong to the team, not to a member."""
        return {"name": self.lineup.name or "", "notes": self.lineup.notes or ""}

    def _read_team_fields(self) -> None:
        for name in _NameAndNotes.model_fields:
            try:
                given = _NameAndNotes.model_validate({name: self.fields.text(name)})
                self.lineup = lineup_with(self.lineup, **{name: getattr(given, name)})
            except ValidationError as error:
                self.fields.error(name, fault_message(faults_of(error)[0]))
