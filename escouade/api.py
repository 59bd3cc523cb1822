"""The root of the JSON API."""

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
from calculator.solve.api import router as solvers_router
from core.api import problem_response
from core.faults import Fault, InvalidInput, faults_of
from core.json_text import has_more_values, parse_json
from escouade.openapi import add_what_every_route_shares
from roster.api import router as packs_router
from teambuilder.api import router as teams_router

DESCRIPTION = """\
Exact odds and list building for two games. For the hero game: damage, hits to KO, solvers, battles and teams. For the
skirmish game, under `/skirmish`: the odds of an attack, and warbands. No key and no cookie are needed,
and CORS is open.

Wherever a slug is asked for, a name in either language works too. An unknown field is an error. Errors are
`application/problem+json`, and list every fault of shape, or else every broken rule.
"""

# More than a megabyte of real requests holds. One of `[0,0,…]` could hold 500,000 faults, and take seconds to list.
MAX_VALUES = 125_000
_UNREADABLE = ("json", "not_json_number", "encoding", "empty_body")


class StrictJson(Parser):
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
        """It takes half a second to build, and never changes."""
        return self._document

    @cached_property
    def _document(self) -> OpenAPISchema:
        schema = super().get_openapi_schema()
        add_what_every_route_shares(schema)
        return schema


api = Api(
    title="Escouade API",
    version="1",
    description=DESCRIPTION,
    urls_namespace="api",
    parser=StrictJson(),
    docs=DocsPage(settings={"validatorUrl": None, "tryItOutEnabled": True, "defaultModelsExpandDepth": 0}),
)
api.add_router("", calculator_router)
api.add_router("", solvers_router)
api.add_router("", battles_router)
api.add_router("", teams_router)
if apps.is_installed("skirmish"):
    api.add_router("", "skirmish.calculator.api.router")
    api.add_router("", "skirmish.matchups.api.router")
    api.add_router("/skirmish/warbands", "skirmish.warbands.api.router")
api.add_router("", packs_router)


@api.exception_handler(InvalidInput)
def refused(request: HttpRequest, error: InvalidInput) -> HttpResponse:
    return problem_response(400 if error.faults[0].code in _UNREADABLE else 422, error.faults)


@api.exception_handler(HttpError)
def unparsed(request: HttpRequest, error: HttpError) -> HttpResponse:
    """ninja hides the parser's own error behind one of its own."""
    if isinstance(error.__cause__, InvalidInput):
        return refused(request, error.__cause__)
    return problem_response(error.status_code, [Fault("bad_request")])
