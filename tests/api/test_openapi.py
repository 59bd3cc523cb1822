import json
import re
from collections import Counter

import pytest
import schemathesis
from django.core import signals
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import checks

from core.api import Answer
from core.schemas import Schema
from packs.repository import PackRepository
from rules.catalogue import KINDS, Catalogue

SCHEMA = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", get_wsgi_application())
DOCUMENT = SCHEMA.raw_schema
ROUTES = [(path, method) for path, operations in DOCUMENT["paths"].items() for method in operations]
CHECKS = [
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
SEEDED = settings(
    derandomize=True, deadline=None, database=None, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
)


@pytest.fixture(autouse=True)
def _keep_the_connection(db):
    """As Django's own test client does: the end of a request would close the test's transaction."""
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


def example_bodies(path):
    media = DOCUMENT["paths"][path]["post"]["requestBody"]["content"]["application/json"]
    assert ("example" in media) != ("examples" in media)
    return [media["example"]] if "example" in media else [each["value"] for each in media["examples"].values()]


def path_example(path, method):
    if path.endswith("/shares/{code}"):  # codes are random, so no example can name one
        route = path.removesuffix("/{code}")
        made = SCHEMA[route]["post"].Case(body=example_bodies(route)[0]).call()
        return {"code": made.json()["code"]}
    parameters = DOCUMENT["paths"][path][method]["parameters"]
    return {parameter["name"]: parameter["example"] for parameter in parameters if parameter["in"] == "path"}


@pytest.mark.parametrize(("path", "method"), ROUTES)
def test_the_examples_of_each_route_work(path, method):
    operation, bodies = SCHEMA[path][method], [{}]
    if method == "post":
        bodies = [{"body": body, "media_type": "application/json"} for body in example_bodies(path)]
    assert bodies
    for body in bodies:
        response = operation.Case(path_parameters=path_example(path, method), **body).call_and_validate(checks=CHECKS)
        assert response.status_code == (201 if path.endswith("/shares") else 200)
        assert b'"errors":[{' not in response.content


def test_no_two_shapes_share_a_name():
    """ninja would keep one, and describe both with it."""
    shapes, waiting = set(), [Answer, Schema]
    while waiting:
        shapes.add(shape := waiting.pop())
        waiting += shape.__subclasses__()
    ours = {shape.__name__ for shape in shapes if shape.__module__.startswith("teambuilder.")}
    names = Counter(shape.__name__ for shape in shapes)
    assert not [name for name in ours & DOCUMENT["components"]["schemas"].keys() if names[name] > 1]


def test_every_field_is_typed():
    untyped = [
        f"{name}.{field}"
        for name, model in DOCUMENT["components"]["schemas"].items()
        for field, schema in model["properties"].items()
        for branch in schema.get("anyOf", [schema])
        for part in (branch, branch.get("items", branch))
        if not part.keys() & {"type", "$ref", "oneOf", "anyOf", "allOf"} or part.get("additionalProperties") is True
    ]
    assert not untyped
    references = set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(DOCUMENT)))
    assert references <= set(DOCUMENT["components"]["schemas"])


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode), ids=lambda mode: mode.value)
@pytest.mark.parametrize(("path", "method"), ROUTES)
def test_no_generated_request_crashes_or_breaks_the_schema(path, method, mode):
    @settings(SEEDED, max_examples=15 if method == "post" else 5)
    @given(SCHEMA[path][method].as_strategy(generation_mode=mode))
    def check(case):
        case.call_and_validate(checks=CHECKS)

    check()


@pytest.mark.parametrize("pack", ["proving-ground", "oddities"])
def test_every_entry_of_a_pack_fits_the_schema(pack):
    for route in ("", *(f"/{kind}" for kind in KINDS)):
        case = SCHEMA[f"/api/v1/packs/{{slug}}{route}"]["get"].Case(path_parameters={"slug": pack})
        assert case.call_and_validate(checks=CHECKS).status_code == 200


def test_generated_calculations_with_real_names_fit_the_schema():
    """Random text names nothing, so names are drawn from the pack, and figures brought within the rules."""
    catalogue, statuses = PackRepository().find(Catalogue, "proving-ground"), []
    kinds = dict.fromkeys(("type", "not_type", "foe_type", "skill_type", "types"), "types")
    kinds |= {"hero": "heroes", "heroes": "heroes", "skill": "skills", "skills": "skills", "item": "items"}
    kinds |= {"terrain": "terrains", "hazard": "hazards", "trait": "traits"}
    left_out = ("hp", "hazards", "uses_left", "exhausted", "trait")

    def named(value, rng, key=None):
        if isinstance(value, dict):
            return {name: named(part, rng, name) for name, part in value.items()}
        if isinstance(value, list):
            return [named(part, rng, key) for part in value]
        return rng.choice(list(catalogue.entries(kinds[key]))) if isinstance(value, str) and key in kinds else value

    @settings(SEEDED, max_examples=80)
    @given(SCHEMA["/api/v1/calc"]["post"].as_strategy(), st.randoms(use_true_random=False))
    def check(case, rng):
        body = named(case.body, rng) | {"pack": catalogue.slug, "field": None}
        for role in ("attacker", "defender"):
            body[role] |= dict.fromkeys(left_out) | {"points": {"hp": rng.randint(0, 30)}}
        case.body = body
        statuses.append(case.call_and_validate(checks=CHECKS).status_code)

    check()
    assert statuses.count(200) >= 10
