"""The types of an effect's fields, each with what a form needs to ask for it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Literal, Protocol

from pydantic import AfterValidator, Field, PlainSerializer, StrictFloat, WithJsonSchema
from pydantic.fields import FieldInfo

from core.faults import Fault
from core.schemas import Reference, between, names_a
from rules.engine.terms import StagedStat

Whose = Literal["self", "foe"]
Owner = Literal[Whose, "subject"]  # in a description: “this hero’s”, “the foe’s” or “its”
# Something to type, such as a `multiplier` (×1.5), or a menu of the game's terms or of the pack's entries.
InputKind = Literal[
    "number",
    "percent",
    "yes_no",
    "buffs",
    "multiplier",
    "tags",
    "choice",
    "stat",
    "status",
    "category",
    "effectiveness",
    "types",
    "terrains",
    "hazards",
]


def gettext_noop(text: str) -> str:
    """Mark a text for `make messages`, as Django's function does. The engine cannot import Django."""
    return text


@dataclass(frozen=True, eq=False)
class Input:
    """How a form asks for a field. The texts are not yet translated."""

    label: str
    kind: InputKind = "number"
    choices: Mapping[str, str] | None = None  # for a `choice`: the label of each value
    is_list: bool = False
    if_empty: str = ""  # for a field that may be left out: what that means
    only_with: tuple[str, str] | None = None  # another field of the form, and the value with which this one applies


def input_of(field: FieldInfo) -> Input | None:
    return next((note for note in field.metadata if isinstance(note, Input)), None)


class Words(Protocol):
    """The reader's language, which an effect uses to describe itself."""

    def gettext(self, text: str) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int) -> str: ...
    def percent(self, figure: float) -> str: ...
    def times(self, percent: float) -> str: ...
    def signed(self, figure: int) -> str: ...
    def name(self, kind: InputKind, value: object) -> str: ...
    def adjective(self, kind: InputKind, value: object) -> str: ...  # for skills: "physical", "super-effective"
    def stat_of(self, owner: Owner, stat: str) -> str: ...
    def all_of(self, names: Iterable[str]) -> str: ...
    def one_of(self, names: Iterable[str]) -> str: ...


def _one_of(*choices: float) -> AfterValidator:
    def check(value: float) -> float:
        if value not in choices:
            details = {"expected": ", ".join(map(str, choices)), "given": str(value).removesuffix(".0")}
            raise Fault("not_a_choice", details=details).as_error()
        return choices[choices.index(value)]

    return AfterValidator(check)


def _in_hundredths(percent: float) -> float:
    if round(percent * 100) / 100 != percent:
        raise Fault("two_decimals").as_error()
    return percent if percent % 1 else int(percent)


# 2 and not 2.0: a revision is named after its text, which must not depend on how a library writes a float.
_Figure = Annotated[StrictFloat, PlainSerializer(lambda value: value if value % 1 else int(value))]

Multiplier = Annotated[_Figure, _one_of(2, 1, 0.5, 0), WithJsonSchema({"type": "number", "enum": [2, 1, 0.5, 0]})]
HitMultiplier = Annotated[_Figure, _one_of(2, 1, 0.5), WithJsonSchema({"type": "number", "enum": [2, 1, 0.5]})]
TypeName = Annotated[Reference, names_a("types")]
TerrainName = Annotated[Reference, names_a("terrains")]
HazardName = Annotated[Reference, names_a("hazards")]
BuffName = Annotated[Reference, names_a("buffs")]
WholePercent = Annotated[int, between(0, 1000)]
Percent = Annotated[_Figure, Field(ge=0, le=1000), AfterValidator(_in_hundredths)]

PercentField = Annotated[Percent, Input(gettext_noop("Percent"), "percent")]
MultiplierField = Annotated[Percent, Input(gettext_noop("Percent"), "multiplier")]
StatField = Annotated[StagedStat, Input(gettext_noop("Stat"), "stat")]
TargetField = Annotated[
    Whose, Input(gettext_noop("To whom"), "choice", {"self": gettext_noop("Itself"), "foe": gettext_noop("The foe")})
]
