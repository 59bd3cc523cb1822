import json
import os
from pathlib import Path

import pytest

from escouade.cli import tune_garbage_collector
from packs.files import PackFile
from packs.prepare import load_bundled_packs
from packs.publish import publish
from tests.server import running_site

ROOT = Path(__file__).parent.parent
PACKAGES = ("escouade", "skirmish", "battles", "calculator", "teambuilder", "roster", "rules", "packs", "core")
CONFORMANCE = ROOT / "tests" / "conformance"


def read_pack(name):
    """A fresh copy of a conformance pack's document."""
    return PackFile(name, (CONFORMANCE / name).read_bytes()).read()


def load_test_packs():
    load_bundled_packs()
    for name in ("pack.yaml", "oddities.yaml"):
        publish(read_pack(name))


def pytest_collection_finish():
    tune_garbage_collector()


def pytest_collection_modifyitems(config, items):
    """With `TEST_DATABASE=postgresql`, only the tests that use this process's database are worth running again."""
    if os.environ.get("TEST_DATABASE") == "postgresql":
        items[:] = [item for item in items if "db" in item.fixturenames or item.get_closest_marker("django_db")]


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Every database test starts with `starter`, `frontier`, `proving-ground` and `oddities`.

    So none may be transactional, which would empty the tables: a test that needs a real server uses `site`.
    """
    with django_db_blocker.unblock():
        load_test_packs()


@pytest.fixture
def post(client, db):
    def send(route, body, **options):
        return client.post(f"/api/v1{route}", json.dumps(body), content_type="application/json", **options)

    return send


@pytest.fixture
def calc(post):
    """The answer to `/calc` on `proving-ground`: by default, Strike between two Recruits, for 42 damage of 200 HP."""

    def ask(skill="strike", attacker=None, defender=None, lang="en", status=200, **more):
        sides = {"attacker": {"hero": "recrue"} | (attacker or {}), "defender": {"hero": "recrue"} | (defender or {})}
        response = post(f"/calc?lang={lang}", {"pack": "proving-ground", "skill": skill, **sides, **more})
        assert response.status_code == status, response.content
        return response.json()

    return ask


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A real `escouade serve` that holds the test packs."""
    with running_site(tmp_path_factory.mktemp("site"), sorted(CONFORMANCE.glob("*.yaml"))) as s:
        yield s
