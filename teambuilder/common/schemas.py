"""The API schemas and field types that teams and warbands share."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from core.api import Answer, FaultRow
from core.schemas import Line, Prose, is_invisible
from packs.catalogue import AnyCatalogue


def _none_if_blank(text: Any) -> Any:
    return None if isinstance(text, str) and (not text.strip() or is_invisible(text)) else text


OptionalName = Annotated[Line | None, BeforeValidator(_none_if_blank)]
Notes = Annotated[Prose | None, BeforeValidator(_none_if_blank)]


class ShareMade(Answer):
    code: str
    url: str = Field(description="Its page; add `.txt` for its text.")
    pack: str
    revision: str


class Exported(Answer):
    pack: str
    revision: str
    text: str
    left_out: list[Literal["notes"]] = Field(description="What was given and has no place in the text.")

    @classmethod
    def of(cls, catalogue: AnyCatalogue, text: str, notes: str | None) -> "Exported":
        return cls(pack=catalogue.slug, revision=catalogue.revision, text=text, left_out=["notes"] if notes else [])


class LineFaultRow(FaultRow):
    line: int = Field(description="From 1.")
