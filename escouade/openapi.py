"""The part of the OpenAPI document that middleware is responsible for, and so no route declares."""

from typing import Any

from core.api import PROBLEM_JSON, Problem

_SCHEMAS = "#/components/schemas/"
_LANGUAGE = {
    "name": "lang",
    "in": "query",
    "required": False,
    "description": "`en` or `fr`. Otherwise `Accept-Language` decides, and failing that the text is English.",
    "schema": {"type": "string"},
}
_PROBLEMS = {
    400: "The request cannot be read: its JSON is broken, say.",
    404: "What the path names does not exist.",
    410: "The site’s operator has removed it.",
    413: "The body is larger than 1 MB.",
    422: "Something is wrong in the request: every fault of shape is listed, or else every broken rule.",
    429: "Too many requests came from this address.",
    503: "The site cannot use its database just now.",
    507: "The site has no room left to store it.",
}
_RETRY = {"headers": {"Retry-After": {"description": "The seconds to wait.", "schema": {"type": "integer"}}}}


def add_what_every_route_shares(document: dict[str, Any]) -> None:
    problem = Problem.model_json_schema(ref_template=_SCHEMAS + "{model}", mode="serialization")
    document["components"]["schemas"] |= problem.pop("$defs") | {"Problem": problem}
    # pydantic spells out a model whose validation is put off, and a client would get two types for one.
    batch = document["components"]["schemas"]["BatchRequest"]["properties"]["requests"]
    batch["items"] = {"$ref": f"{_SCHEMAS}CalcRequest"}
    content = {PROBLEM_JSON: {"schema": {"$ref": f"{_SCHEMAS}Problem"}}}
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            operation["parameters"].append(_LANGUAGE)
            statuses = [400, 422, 429, 503] + [404, 410] * ("{" in path) + [413] * (method == "post")
            statuses += [507] * (method == "post" and path.endswith("/shares"))
            for status in sorted(statuses):
                answer = {"description": _PROBLEMS[status], "content": content}
                operation["responses"][status] = answer | _RETRY if status in (429, 503, 507) else answer
