"""The parts common to the API's responses: chances, faults and RFC 9457 problems."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import to_json

from core.faults import Fault
from core.wording.faults import MAX_LISTED, fault_message

PROBLEM_JSON = "application/problem+json"

_TITLES = {
    400: gettext_noop("Unreadable request"),
    404: gettext_noop("Not found"),
    405: gettext_noop("Method not allowed"),
    410: gettext_noop("Removed"),
    413: gettext_noop("Request too large"),
    422: gettext_noop("Invalid request"),
    429: gettext_noop("Too many requests"),
    503: gettext_noop("Unavailable"),
}


class Answer(BaseModel):
    """The base of response schemas. Every field is always sent, so OpenAPI marks each as required."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=True)


class Chance(Answer):
    exact: str = Field(description="A fraction in lowest terms, or 0 or 1.", examples=["3/8"])
    value: float = Field(examples=[0.375])


class FaultRow(Answer):
    path: str = Field(description="The field at fault, with dots; empty for the whole request.")
    code: str
    message: str
    suggestions: list[str] = Field([], description="For a mistyped name: the nearest ones, nearest first.")


class Problem(Answer):
    title: str
    status: int
    errors: list[FaultRow]


def chance_fields(chance: Fraction) -> dict[str, Any]:
    """Return the fields of a `Chance`, as a plain dictionary."""
    numerator, denominator = chance.as_integer_ratio()
    return {
        "exact": f"{numerator}/{denominator}" if denominator > 1 else str(numerator),
        "value": numerator / denominator,
    }


def fault_rows(faults: Sequence[Fault], limit: int = MAX_LISTED) -> list[FaultRow]:
    if len(faults) > limit:
        faults = [*faults[:limit], Fault("more_faults", details={"count": len(faults) - limit})]
    return [
        FaultRow(
            path=fault.dotted_path, code=fault.code, message=fault_message(fault), suggestions=list(fault.suggestions)
        )
        for fault in faults
    ]


def json_response(
    answer: BaseModel | dict[str, Any], status: int = 200, content_type: str = "application/json"
) -> HttpResponse:
    """Serialise a response directly: ninja's own validation of it would cost more than the calculation."""
    return HttpResponse(to_json(answer), status=status, content_type=content_type)


def problem_response(status: int, faults: Sequence[Fault]) -> HttpResponse:
    title = _(_TITLES[status]) if status in _TITLES else _("Request failed")
    return json_response(Problem(title=title, status=status, errors=fault_rows(faults)), status, PROBLEM_JSON)


def examples(**bodies: Any) -> dict[str, Any]:
    """Return an `openapi_extra` that gives named examples of a route's body."""
    named = {name: {"summary": name.replace("_", " ").capitalize(), "value": body} for name, body in bodies.items()}
    return {"requestBody": {"content": {"application/json": {"examples": named}}}}


def one_example(body: Any) -> dict[str, Any]:
    """Return an `openapi_extra` with a single example. OpenAPI forbids using it together with `examples`."""
    return {"requestBody": {"content": {"application/json": {"example": body}}}}
