"""The base schema and the field types that packs and requests are made of."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    StrictStr,
    StringConstraints,
    Tag,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    WrapValidator,
    model_validator,
)

from core.faults import BY_NAME, INLINE, Fault, UnknownField, as_error, faults_of

T = TypeVar("T")

MAX_LINE = 60
# An object with more keys than this gets a single fault, instead of one for each unknown key.
_MAX_KEYS = 2000
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
# Spaces, Unicode's default ignorable code points, and the blank Braille pattern.
_INVISIBLE = re.compile(
    r"[\s\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u2800\u3164"
    r"\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]*+"
)


def _allow_null(schema: dict[str, Any]) -> None:
    for name, field in schema.get("properties", {}).items():
        if name not in schema.get("required", ()) and {"type": "null"} not in field.get("anyOf", ()):
            notes = {key: field.pop(key) for key in ("title", "description", "default") if key in field}
            schema["properties"][name] = {"anyOf": [field, {"type": "null"}], **notes}


JsonDict = dict[str, Any]


class Schema(BaseModel):
    """The base of every input schema: immutable, with unknown fields refused and `null` read as a missing field."""

    model_config = ConfigDict(frozen=True, extra="forbid", json_schema_extra=_allow_null)

    @model_validator(mode="before")
    @classmethod
    def _drop_nulls_and_mark_unknown_fields(cls, data: Any) -> Any:
        fields = cls.__pydantic_fields__
        if type(data) is not dict or (data.keys() <= fields.keys() and None not in data.values()):
            return data
        if len(data) > _MAX_KEYS:
            raise Fault("too_many", details={"max_length": len(fields)}).as_error()
        unknown = UnknownField(fields)
        given = ((key, value if key in fields else unknown) for key, value in data.items())
        return {key: value for key, value in given if value is not None}


class ReferenceLookup(ABC):
    """Passed as a validation's context, it turns each reference to an entry into that entry's slug."""

    @abstractmethod
    def find(self, kind: str, text: str) -> str | None: ...

    @abstractmethod
    def slug(self, kind: str, text: str) -> str | Fault:
        """Like `find`, but for an unknown name return a fault that suggests others."""


def names_a(kind: str) -> AfterValidator:
    """Mark a `Reference` as naming an entry of this kind. Without a `ReferenceLookup`, only its shape is checked."""

    def resolve(text: str, info: ValidationInfo) -> str:
        if not isinstance(info.context, ReferenceLookup):
            return text
        found = info.context.slug(kind, text)
        if isinstance(found, Fault):
            raise found.as_error()
        return found

    return AfterValidator(resolve)


def between(low: int, high: int) -> Any:
    return Field(strict=True, ge=low, le=high)


def validated(value: Any, validate: ValidatorFunctionWrapHandler, faults: Iterable[Fault], skip: int = 0) -> Any:
    """Validate inside a wrap validator, and raise the value's own faults together with `faults`.

    `skip` drops that many steps from the start of the paths of its own faults.
    """
    own: list[Fault] = []
    if not (faults := list(faults)) and not skip:
        return validate(value)
    try:
        value = validate(value)
    except ValidationError as error:
        own = [Fault(f.code, f.path[skip:], f.details, f.suggestions) for f in faults_of(error)]
    if found := [*own, *faults]:
        raise as_error(found)
    return value


def checking_the_first(limit: int) -> WrapValidator:
    """Check the first `limit` items of a list that is too long. With `max_length` alone, pydantic checks none."""

    def check(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        if isinstance(value, list) and len(value) > limit:
            return validated(value[:limit], validate, [Fault("too_many", details={"max_length": limit})])
        return validate(value)

    return WrapValidator(check)


def matching(pattern: str, code: str) -> AfterValidator:
    """Like a `pattern` constraint, with a fault that can say what was expected."""
    compiled = re.compile(pattern)

    def check(text: str) -> str:
        if not compiled.fullmatch(text):
            raise Fault(code, details={"given": text}).as_error()
        return text

    return AfterValidator(check)


def _not_empty(values: tuple[T, ...]) -> tuple[T, ...]:
    if not values:
        raise Fault("empty").as_error()
    return values


# `min_length` would also call a list empty when its only value is at fault.
NOT_EMPTY = AfterValidator(_not_empty)


def is_invisible(text: str) -> bool:
    return _INVISIBLE.fullmatch(text) is not None


def has_control_character(text: str) -> bool:
    return _CONTROL.search(text) is not None


def _check_no_control_character(text: str) -> str:
    if has_control_character(text):
        raise Fault("control_character").as_error()
    return text


def _check_one_line(text: str) -> str:
    if "\n" in text or "\t" in text:
        raise Fault("one_line").as_error()
    return _check_no_control_character(text)


def _normalize_text(value: Any) -> Any:
    if isinstance(value, str) and is_invisible(value):
        return ""
    # This runs before the length check, so that a decomposed accent or a form's CRLF counts as one character.
    return unicodedata.normalize("NFC", value).replace("\r\n", "\n").strip() if isinstance(value, str) else value


def _as_list(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    return validate(value) if isinstance(value, list | tuple) else validated([value], validate, (), skip=1)


def _allow_single_item(schema: dict[str, Any]) -> None:
    many = {key: schema.pop(key) for key in ("type", "items", "maxItems") if key in schema}
    schema["anyOf"] = [many["items"], many]


def _union_tag(value: Any) -> str:
    return INLINE if isinstance(value, dict | BaseModel) else BY_NAME


SLUG_PATTERN = "[a-z0-9]+(?:-[a-z0-9]+)*"
Slug = Annotated[
    StrictStr,
    StringConstraints(max_length=60),
    matching(SLUG_PATTERN, "slug"),
    WithJsonSchema({"type": "string", "maxLength": 60, "pattern": f"^{SLUG_PATTERN}$"}),
]
Reference = Annotated[StrictStr, StringConstraints(max_length=200)]
PackReference = Annotated[Reference, Field(description="A slug; `slug@revision` pins a revision.")]
Line = Annotated[
    StrictStr,
    StringConstraints(min_length=1, max_length=MAX_LINE),
    BeforeValidator(_normalize_text),
    AfterValidator(_check_one_line),
]
Prose = Annotated[
    StrictStr,
    StringConstraints(max_length=5000),
    BeforeValidator(_normalize_text),
    AfterValidator(_check_no_control_character),
]
OneOrMore = Annotated[
    tuple[T, ...], Field(max_length=64, json_schema_extra=_allow_single_item), WrapValidator(_as_list)
]

# Picks a union's branch by the value's type, so that faults are reported only for the branch that was meant.
TEXT_OR_OBJECT = Discriminator(_union_tag)
LIST_OR_OBJECT = TEXT_OR_OBJECT
AS_TEXT = AS_LIST = Tag(BY_NAME)
AS_OBJECT = Tag(INLINE)


class Names(Schema):
    en: Line
    fr: Line


class Descriptions(Schema):
    en: Prose
    fr: Prose


def _collapse_if_same(text: Any) -> Any:
    return text.en if not isinstance(text, str) and text.en == text.fr else text


Name = Annotated[
    Annotated[Line, AS_TEXT] | Annotated[Names, AS_OBJECT], TEXT_OR_OBJECT, AfterValidator(_collapse_if_same)
]
Description = Annotated[
    Annotated[Prose, AS_TEXT] | Annotated[Descriptions, AS_OBJECT],
    TEXT_OR_OBJECT,
    AfterValidator(lambda text: _collapse_if_same(text) or None),  # a form sends an empty description for none
]


def in_language(text: str | Names | Descriptions | None, language: str) -> str:
    if text is None or isinstance(text, str):
        return text or ""
    return text.fr if language == "fr" else text.en
