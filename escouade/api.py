"""The root of the JSON API: its routers, its error handlers, and what all routes share in the OpenAPI document."""

from functools import cached_property
from typing import Any

from django.apps import apps
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI, Swagger
from ninja.errors import HttpError, ValidationError, ValidationErrorContext
from ninja.openapi.schema import OpenAPISchema
from ninja.parser import Parser

from battles.api import router as battles_router
from calculator.api import router as calculator_router
from calculator.api import solvers_router
from calculator.duel.api import router as duel_router
from calculator.roster.api import router as roster_router
from calculator.sequence.api import router as sequence_router
from core.api import PROBLEM_JSON, Problem, problem_response
from core.faults import Fault, InvalidInput, faults_of
from core.json_text import has_more_values, parse_json
from roster.api import router as packs_router
from roster.history_api import router as history_router
from teambuilder.advice.api import router as advice_router
from teambuilder.analysis_api import router as analysis_router
from teambuilder.api import router as teams_router

DESCRIPTION = """\
The JSON API of [Escouade](/), a team builder and exact damage calculator for two games. The skirmish game’s routes are
under `/skirmish`. No key or cookie is needed, and any site may call it. Open a route to try its example.

Wherever a slug is asked for, a name in either language works too. An unknown field is an error. Errors are
`application/problem+json`, and list every malformed field or, if there is none, every broken rule.
"""

# A megabyte of real requests has fewer values. A megabyte of `[0,0,…]` has 500,000 faults, which take seconds to list.
MAX_VALUES = 125_000
_UNREADABLE_BODY_CODES = ("json", "not_json_number", "encoding", "empty_body")

_SCHEMAS = "#/components/schemas/"
_LANGUAGE_PARAMETER = {
    "name": "lang",
    "in": "query",
    "required": False,
    "description": "`en` or `fr`. Otherwise `Accept-Language` decides, and failing that the text is English.",
    "schema": {"type": "string"},
}
_ERROR_DESCRIPTIONS = {
    400: "The request cannot be read, as when its JSON is broken.",
    404: "What the path names does not exist.",
    410: "The site’s operator has removed it.",
    413: "The body is larger than 1 MB.",
    422: "The request is invalid. Every malformed field is listed or, if there is none, every broken rule.",
    429: "Too many requests came from this address.",
    503: "The site cannot use its database just now.",
    507: "The site has no room left to store it.",
}
_RETRY_HEADER = {"headers": {"Retry-After": {"description": "The seconds to wait.", "schema": {"type": "integer"}}}}


class StrictJsonParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        try:
            text = request.body.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise InvalidInput([Fault("encoding")]) from None
        if has_more_values(text, MAX_VALUES):
            raise InvalidInput([Fault("too_many_values", details={"limit": MAX_VALUES})])
        return parse_json(text)


class DocsPage(Swagger):
    template = "api/docs.html"


class Api(NinjaAPI):
    def validation_error_from_error_contexts(
        self, error_contexts: list[ValidationErrorContext[Any]]
    ) -> ValidationError:
        faults = []
        for context in error_contexts:
            # ninja wraps a body, or a model of query parameters, in a field named after the view's argument.
            found = [fault.without_root() for fault in faults_of(context.pydantic_validation_error)]
            faults += [Fault("empty_body") if (f.code, f.path) == ("missing", ()) else f for f in found]
        raise InvalidInput(faults)

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        """Return the cached document: it takes half a second to build, and never changes."""
        return self._document

    @cached_property
    def _document(self) -> OpenAPISchema:
        schema = super().get_openapi_schema()
        _add_common_parts(schema)
        return schema


api = Api(
    title="Escouade API",
    version="1",
    description=DESCRIPTION,
    urls_namespace="api",
    parser=StrictJsonParser(),
    docs=DocsPage(settings={"validatorUrl": None, "tryItOutEnabled": True, "defaultModelsExpandDepth": 0}),
)
api.add_router("", calculator_router)
api.add_router("", sequence_router)
api.add_router("", roster_router)
api.add_router("", duel_router)
api.add_router("", solvers_router)
api.add_router("", battles_router)
api.add_router("", teams_router)
api.add_router("", analysis_router)
api.add_router("", advice_router)
if apps.is_installed("skirmish"):
    api.add_router("", "skirmish.calculator.api.router")
    api.add_router("", "skirmish.matchups.api.router")
    api.add_router("/skirmish/warbands", "skirmish.warbands.api.router")
api.add_router("", packs_router)
api.add_router("", history_router)


@api.exception_handler(InvalidInput)
def handle_invalid_input(request: HttpRequest, error: InvalidInput) -> HttpResponse:
    return problem_response(400 if error.faults[0].code in _UNREADABLE_BODY_CODES else 422, error.faults)


@api.exception_handler(HttpError)
def handle_http_error(request: HttpRequest, error: HttpError) -> HttpResponse:
    """Unwrap the parser's `InvalidInput`, which ninja hides behind an `HttpError`."""
    if isinstance(error.__cause__, InvalidInput):
        return handle_invalid_input(request, error.__cause__)
    return problem_response(error.status_code, [Fault("bad_request")])


def _add_common_parts(document: dict[str, Any]) -> None:
    """Add `?lang=` and the error responses to each route. Middleware provides them, so no route declares them."""
    problem = Problem.model_json_schema(ref_template=_SCHEMAS + "{model}", mode="serialization")
    document["components"]["schemas"] |= problem.pop("$defs") | {"Problem": problem}
    # pydantic inlines the schema of a batch's requests, so a generated client would get two types for `CalcRequest`.
    batch = document["components"]["schemas"]["BatchRequest"]["properties"]["requests"]
    batch["items"] = {"$ref": f"{_SCHEMAS}CalcRequest"}
    content = {PROBLEM_JSON: {"schema": {"$ref": f"{_SCHEMAS}Problem"}}}
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            operation["parameters"].append(_LANGUAGE_PARAMETER)
            statuses = [400, 422, 429, 503] + [404, 410] * ("{" in path) + [413] * (method == "post")
            statuses += [507] * (method == "post" and path.endswith("/shares"))
            for status in sorted(statuses):
                answer = {"description": _ERROR_DESCRIPTIONS[status], "content": content}
                operation["responses"][status] = answer | _RETRY_HEADER if status in (429, 503, 507) else answer
