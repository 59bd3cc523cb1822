"""What a hero team and a warband have in common, as they are given and as they are stored."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol, Self

from core.schemas import JsonDict
from packs.catalogue import AnyCatalogue


class AnyLineup(Protocol):
    """A team or a warband whose names are found on one revision."""

    @property
    def catalogue(self) -> AnyCatalogue: ...
    @property
    def name(self) -> str | None: ...
    @property
    def notes(self) -> str | None: ...


@dataclass(frozen=True)
class BaseSnapshot:
    """Slugs and text, taken as they are.

    Shares and downloads keep this form for ever, so each game writes it out, and it owes nothing to the API's schemas.
    Reading it checks nothing: a later release may refuse new input that an earlier one stored.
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
        """The same for equal teams."""
        return json.dumps(self.document | {"format": 1}, ensure_ascii=False, sort_keys=True)

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:32]


def without_empty(fields: Mapping[str, Any]) -> JsonDict:
    return {key: value for key, value in fields.items() if value}
