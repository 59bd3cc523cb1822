"""The two forms of a team in any game: a lineup holds a pack's entries, and a snapshot holds their slugs."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol, Self, TypeVar

from core.schemas import JsonDict
from packs.catalogue import AnyCatalogue


class AnyLineup(Protocol):
    """A team or a warband whose names have been resolved on one revision of a pack."""

    @property
    def catalogue(self) -> AnyCatalogue: ...
    @property
    def name(self) -> str | None: ...
    @property
    def notes(self) -> str | None: ...


L = TypeVar("L", bound=AnyLineup)


def lineup_with(lineup: L, **fields: Any) -> L:
    """Call `_replace` on a lineup. Every lineup is a named tuple, but a protocol cannot say so."""
    return lineup._replace(**fields)  # type: ignore[attr-defined, no-any-return]


@dataclass(frozen=True)
class BaseSnapshot:
    """A team as plain JSON values: slugs and text.

    Shares and downloads keep this format for ever, so it is independent of the API's schemas.
    Reading a snapshot validates nothing: a later release may refuse input that an earlier one stored.
    """

    pack: str
    name: str | None
    notes: str | None

    @classmethod
    def from_text(cls, text: str) -> Self:
        fields = {"name": None, "notes": None} | json.loads(text)
        return cls(**{name: value for name, value in fields.items() if name != "format"})

    @property
    def document(self) -> JsonDict:
        return {name: value for name, value in vars(self).items() if value is not None}

    @property
    def text(self) -> str:
        """The canonical JSON: equal teams have equal texts."""
        return json.dumps(self.document | {"format": 1}, ensure_ascii=False, sort_keys=True)

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:32]


def without_empty(fields: Mapping[str, Any]) -> JsonDict:
    return {key: value for key, value in fields.items() if value}
