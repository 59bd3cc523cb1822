"""The answers that teams and warbands have in common."""

from typing import Literal

from pydantic import Field

from core.api import Answer, FaultRow, fault_rows
from packs.catalogue import AnyCatalogue
from teambuilder.common.text.reader import LineFault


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


def line_rows(faults: list[LineFault]) -> list[LineFaultRow]:
    """A list that is cut ends with a row that says so, which takes the line of the first fault left out."""
    rows = fault_rows([placed.fault for placed in faults])
    return [LineFaultRow(**dict(row), line=placed.line) for row, placed in zip(rows, faults, strict=False)]
