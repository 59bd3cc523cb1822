"""The base schemas of packs and their entries, for every game."""

from typing import TYPE_CHECKING, Annotated, Self

from pydantic import AfterValidator, PlainSerializer, StrictBool, StrictInt, WithJsonSchema, model_validator

from core.faults import Fault
from core.schemas import Description, Name, Schema, Slug


class Entry(Schema):
    slug: Slug | None = None
    name: Name | None = None
    description: Description | None = None


class PackEntry(Entry):
    slug: Slug
    name: Name


# An author writes true, false ("the description is not a rule") or nothing. Responses always give true or false.
Unmodelled = Annotated[StrictBool | None, PlainSerializer(bool, return_type=bool)]


class MayBeUnmodelled(Schema):
    """An entry that can have a rule which the engine does not apply."""

    if TYPE_CHECKING:  # each subclass declares these fields itself, to choose their order in a document
        name: Name | None = None
        description: Description | None = None
        unmodelled: Unmodelled = None

    @property
    def has_effects(self) -> bool:
        return bool(getattr(self, "effects", ()))

    @property
    def has_figures(self) -> bool:
        """Whether the entry does something even with no effects, as an attack does."""
        return False

    @property
    def is_only_described(self) -> bool:
        return bool(self.description) and not self.has_effects

    @property
    def is_unmodelled(self) -> bool:
        """Whether the engine misses a rule of this entry. By default it does if the entry has only a description."""
        if self.unmodelled is None:
            return self.is_only_described and not self.has_figures
        return self.unmodelled

    @model_validator(mode="after")
    def _drop_redundant_unmodelled_false(self) -> Self:
        """Drop an `unmodelled: false` that has no effect, so that it does not change the revision's name."""
        if self.unmodelled is False and not self.is_only_described:
            self.__dict__["unmodelled"] = None  # the model is frozen
        return self


def _known_format(version: int) -> int:
    if version != 1:
        raise Fault("format", details={"given": version}).as_error()
    return version


Format = Annotated[StrictInt, AfterValidator(_known_format), WithJsonSchema({"type": "integer", "const": 1})]


class PackDocument(Schema):
    """The base of each game's whole pack."""

    if TYPE_CHECKING:  # each subclass declares these fields itself, to choose their order in a document
        game: str
        slug: Slug
        name: Name
        description: Description | None = None
