"""Going through a paste line by line: its limits, its title, and a line for each fault."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar, Generic, NamedTuple, TypeVar

from pydantic import TypeAdapter, ValidationError

from core.faults import Fault, faults_of
from teambuilder.common.snapshots import Label
from teambuilder.common.text.lines import MAX_LINE, Line, split_lines

D = TypeVar("D")  # a member, as far as its lines have been read

MAX_TEXT, MAX_LINES = 50_000, 2000

_A_LABEL: TypeAdapter[str | None] = TypeAdapter(Label)


class LineFault(NamedTuple):
    line: int
    fault: Fault


def by_line(*lists: Iterable[LineFault]) -> list[LineFault]:
    return sorted((fault for faults in lists for fault in faults), key=lambda fault: fault.line)


class LineReader(ABC, Generic[D]):
    second_title: ClassVar[str]  # a fault's code

    def __init__(self) -> None:
        self.name: str | None = None
        self.errors: list[LineFault] = []
        self.warnings: list[LineFault] = []
        self.drafts: list[D] = []
        self._draft: D | None = None  # None before the first member, and under one that is unknown
        self._number = 0

    @abstractmethod
    def _read_line(self, line: Line) -> None: ...

    def read(self, text: str) -> None:
        for line in split_lines(text):
            self._number = line.number
            if line.number > MAX_LINES:
                return self._error(Fault("too_many", details={"max_length": MAX_LINES}))
            if len(line.typed) > MAX_LINE:
                self._draft = None  # it may have named another
                self._error(Fault("too_long", details={"max_length": MAX_LINE}))
            elif line.title is None:
                self._read_line(line)
            elif self.name or self.drafts:
                return self._error(Fault(self.second_title))
            else:
                self.name = self._label(line.title)
        return None

    def _label(self, text: str) -> str | None:
        try:
            return _A_LABEL.validate_python(text)
        except ValidationError as error:
            self._error(faults_of(error)[0])
            return None

    def _error(self, fault: Fault) -> None:
        self.errors.append(LineFault(self._number, fault))

    def _warn(self, fault: Fault) -> None:
        self.warnings.append(LineFault(self._number, fault))
