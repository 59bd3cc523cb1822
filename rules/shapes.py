"""The field types that packs and requests are made of."""

import re
import unicodedata
from abc import ABC, abstractmethod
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
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)

from rules.faults import BY_NAME, INLINE, Fault

T = TypeVar("T")

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def _allow_null(schema: dict[str, Any]) -> None:
    for name, field in schema.get("properties", {}).items():
        if name not in schema.get("required", ()) and {"type": "null"} not in field.get("anyOf", ()):
            notes = {key: field.pop(key) for key in ("title", "description", "default") if key in field}
            schema["properties"][name] = {"anyOf": [field, {"type": "null"}], **notes}


class Shape(BaseModel):
    """Immutable. An unknown field is a fault, and `null` stands for a missing one."""

    model_config = ConfigDict(frozen=True, extra="forbid", json_schema_extra=_allow_null)

    @model_validator(mode="before")
    @classmethod
    def _drop_nulls(cls, data: Any) -> Any:
        if type(data) is dict and None in data.values():
            return {key: value for key, value in data.items() if value is not None or key not in cls.model_fields}
        return data


class Resolver(ABC):
    """As the context of a validation, turns each reference into a slug."""

    @abstractmethod
    def slug(self, kind: str, text: str) -> str | Fault: ...


def names_a(kind: str) -> AfterValidator:
    """Marks a `Reference` as naming an entry of this kind. Without a `Resolver`, only its shape is checked."""

    def resolve(text: str, info: ValidationInfo) -> str:
        if not isinstance(info.context, Resolver):
            return text
        found = info.context.slug(kind, text)
        if isinstance(found, Fault):
            raise found.as_error()
        return found

    return AfterValidator(resolve)


def between(low: int, high: int) -> Any:
    return Field(strict=True, ge=low, le=high)


def matching(pattern: str, code: str) -> AfterValidator:
    """Like a `pattern` constraint, with a fault that can say what was expected."""
    compiled = re.compile(pattern)

    def check(text: str) -> str:
        if not compiled.fullmatch(text):
            raise Fault(code, details={"given": text}).as_error()
        return text

    return AfterValidator(check)


def _prose(text: str) -> str:
    text = text.replace("\r\n", "\n")
    if _CONTROL.search(text):
        raise Fault("control_character").as_error()
    return text


def _one_line(text: str) -> str:
    if "\n" in text or "\t" in text:
        raise Fault("one_line").as_error()
    return _prose(text)


def _tidy(value: Any) -> Any:
    # Before the length is checked: a decomposed accent is still one character.
    return unicodedata.normalize("NFC", value).strip() if isinstance(value, str) else value


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _allow_one(schema: dict[str, Any]) -> None:
    many = {key: schema.pop(key) for key in ("type", "items", "maxItems") if key in schema}
    schema["anyOf"] = [many["items"], many]


def _form(value: Any) -> str:
    return INLINE if isinstance(value, dict | BaseModel) else BY_NAME


SLUG_PATTERN = "[a-z0-9]+(?:-[a-z0-9]+)*"
Slug = Annotated[
    StrictStr,
    StringConstraints(max_length=60),
    matching(SLUG_PATTERN, "slug"),
    WithJsonSchema({"type": "string", "maxLength": 60, "pattern": f"^{SLUG_PATTERN}$"}),
]
Reference = Annotated[StrictStr, StringConstraints(max_length=200)]
Line = Annotated[
    StrictStr, StringConstraints(min_length=1, max_length=60), BeforeValidator(_tidy), AfterValidator(_one_line)
]
Prose = Annotated[StrictStr, StringConstraints(max_length=5000), BeforeValidator(_tidy), AfterValidator(_prose)]
OneOrMore = Annotated[tuple[T, ...], Field(max_length=1000, json_schema_extra=_allow_one), BeforeValidator(_as_list)]

# Text or an object, told apart by form, so that a fault is reported for the one that was meant.
TEXT_OR_OBJECT = Discriminator(_form)
AS_TEXT, AS_OBJECT = Tag(BY_NAME), Tag(INLINE)


class Names(Shape):
    en: Line
    fr: Line


class Descriptions(Shape):
    en: Prose
    fr: Prose


def _one_if_same(text: Any) -> Any:
    return text.en if not isinstance(text, str) and text.en == text.fr else text


Name = Annotated[Annotated[Line, AS_TEXT] | Annotated[Names, AS_OBJECT], TEXT_OR_OBJECT, AfterValidator(_one_if_same)]
Description = Annotated[
    Annotated[Prose, AS_TEXT] | Annotated[Descriptions, AS_OBJECT], TEXT_OR_OBJECT, AfterValidator(_one_if_same)
]


def in_language(text: str | Names | Descriptions | None, language: str) -> str:
    if text is None or isinstance(text, str):
        return text or ""
    return text.fr if language == "fr" else text.en
