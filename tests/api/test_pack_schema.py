"""The JSON Schema of the pack format, as an editor would use it."""

import pytest
import yaml
from jsonschema_rs import Draft202012Validator

from tests.conftest import CONFORMANCE, ROOT, read_pack

FILES = [ROOT / "rules/starter.yaml", CONFORMANCE / "pack.yaml", CONFORMANCE / "oddities.yaml"]


@pytest.fixture
def faults(client):
    validator = Draft202012Validator(client.get("/api/v1/schemas/pack").json())
    return lambda document: [list(error.instance_path) for error in validator.iter_errors(document)]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_it_accepts_a_pack_as_its_file_has_it(faults, path):
    assert faults(yaml.load(path.read_bytes(), yaml.CSafeLoader)) == []


def test_it_finds_each_fault_of_a_bad_pack(faults):
    pack = read_pack("pack.yaml")
    pack["types"][0]["takes"]["shade"] = 3
    pack["skills"][0]["power"] = 1000
    pack["skills"][1]["pwoer"] = 1
    del pack["heroes"][0]["stats"]["hp"]
    pack["skills"][4]["effects"][0]["do"] = "dance"
    expected = {("types", 0), ("skills", 0), ("skills", 1), ("heroes", 0), ("skills", 4)}
    assert {tuple(path[:2]) for path in faults(pack)} == expected
