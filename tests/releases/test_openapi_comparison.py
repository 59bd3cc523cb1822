"""The comparison tells each change that would break a client from those that would not."""

from copy import deepcopy

import pytest

from tests.releases.openapi import breaks

NUMBER, TEXT, NULL = {"type": "number"}, {"type": "string"}, {"type": "null"}


def named(name):
    return {"$ref": f"#/components/schemas/{name}"}


def body(name):
    return {"content": {"application/json": {"schema": named(name)}}}


def tagged(do, **fields):
    return {"type": "object", "properties": {"do": TEXT | {"const": do}, **fields}}


ASKED = {
    "hero": TEXT,
    "hp": {"anyOf": [NUMBER | {"minimum": 1, "maximum": 9}, TEXT]},
    "stats": {"type": "object", "propertyNames": {"enum": ["hp", "speed"]}, "additionalProperties": NUMBER},
    "effects": {"type": "array", "items": {"oneOf": [tagged("heal", by=NUMBER), tagged("burn", then=named("Asked"))]}},
}
GIVEN = {"damage": NUMBER, "first": TEXT | {"enum": ["us", "them"]}, "range": {"prefixItems": [NUMBER, NUMBER]}}
OPERATION = {
    "parameters": [{"name": "lang", "in": "query", "schema": TEXT}],
    "requestBody": body("Asked"),
    "responses": {"200": body("Given"), "404": {}},
}
DOCUMENT = {
    "paths": {"calc": {"post": OPERATION, "get": {"responses": {}}}, "packs": {"get": {"responses": {}}}},
    "components": {
        "schemas": {
            "Asked": {"type": "object", "properties": ASKED, "required": ["hero"]},
            "Given": {"type": "object", "properties": GIVEN, "required": ["damage"]},
        }
    },
}
POST, REQUEST, ANSWER = "paths calc post", "components schemas Asked", "components schemas Given"
GONE = object()


def after(place, value):
    document = holder = deepcopy(DOCUMENT)
    *parents, last = (int(key) if len(key) == 1 else key for key in place.split())
    for key in parents:
        holder[key] = deepcopy(holder[key])  # the schemas above share their parts
        holder = holder[key]
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value
    return breaks(DOCUMENT, document)


@pytest.mark.parametrize(
    ("place", "value", "fault"),
    [
        ("paths packs", GONE, "GET packs > removed"),
        ("paths calc get", GONE, "GET calc > removed"),
        (f"{POST} parameters 0", GONE, "lang in query > removed"),
        (f"{POST} parameters 0 required", True, "lang in query > now required"),
        (f"{POST} parameters 0 schema enum", ["en"], "lang in query > enum tightened"),
        (f"{POST} requestBody required", True, "request > now required"),
        (f"{POST} requestBody", GONE, "request > application/json > removed"),
        (f"{POST} responses 404", GONE, "404 > removed"),
        (f"{REQUEST} properties hp", GONE, "request > hp > removed"),
        (f"{REQUEST} required", ["hero", "hp"], "hp > now required"),
        (f"{REQUEST} required", ["hero", "new"], "new > now required"),
        (f"{REQUEST} additionalProperties", False, "other fields refused"),
        (f"{REQUEST} properties hero pattern", "^a", "hero > pattern tightened"),
        (f"{REQUEST} properties hero maxLength", 60, "hero > maxLength tightened"),
        (f"{REQUEST} properties hp anyOf 1", GONE, "hp > no longer string"),
        (f"{REQUEST} properties hp anyOf 0 type", "integer", "hp > no longer number"),
        (f"{REQUEST} properties hp anyOf 0 minimum", 2, "hp > minimum tightened"),
        (f"{REQUEST} properties hp anyOf 0 maximum", 8, "hp > maximum tightened"),
        (f"{REQUEST} properties stats propertyNames enum 1", GONE, "value 'speed' removed"),
        (f"{REQUEST} properties stats additionalProperties", TEXT, "no longer number"),
        (f"{REQUEST} properties effects items oneOf 0", GONE, "do > value 'heal' removed"),
        (f"{REQUEST} properties effects items oneOf 0 properties by", GONE, "by > removed"),
        (f"{ANSWER} properties damage", GONE, "200 > damage > removed"),
        (f"{ANSWER} required", [], "damage > may now be absent"),
        (f"{ANSWER} properties damage type", "integer", "damage > no longer number"),
        (f"{ANSWER} properties damage type", ["number", "null"], "damage > may now be null"),
        (f"{ANSWER} properties first enum 0", GONE, "first > value 'us' removed"),
        (f"{ANSWER} properties range prefixItems 1", GONE, "range > 1 > removed"),
    ],
)
def test_a_break_is_named(place, value, fault):
    assert any(found.endswith(fault) for found in after(place, value))


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("paths teams", {"post": OPERATION}),
        (f"{POST} responses 429", {}),
        (f"{POST} requestBody content application/json schema", {"allOf": [named("Asked")], "title": "Other"}),
        (f"{POST} responses 200 content application/json schema", DOCUMENT["components"]["schemas"]["Given"]),
        (f"{REQUEST} properties item", TEXT),
        (f"{REQUEST} required", []),
        (f"{REQUEST} properties hero", {"anyOf": [NULL, TEXT]}),
        (f"{REQUEST} properties hp anyOf 0 maximum", 99),
        (f"{REQUEST} properties stats propertyNames", GONE),
        (f"{ANSWER} properties hits", NUMBER),
        (f"{ANSWER} required", ["damage", "first"]),
        (f"{ANSWER} properties first", {"anyOf": [TEXT | {"const": side} for side in ("them", "tie", "us")]}),
    ],
)
def test_an_addition_or_a_rewording_is_no_break(place, value):
    assert after(place, value) == []
