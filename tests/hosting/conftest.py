import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import psycopg
import pytest

from tests.services import PostgreSQL, Redis

KINDS = ["sqlite", "postgresql"]


@dataclass
class Database:
    """An empty one, and a home to go with it."""

    kind: str
    home: Path
    variables: dict

    def connect(self):
        if self.kind == "sqlite":
            return closing(sqlite3.connect(self.home / "escouade.sqlite3", isolation_level=None, timeout=30))
        return closing(psycopg.connect(self.variables["DATABASE_URL"], autocommit=True))


@pytest.fixture(scope="session")
def postgresql():
    yield (server := PostgreSQL())
    server.remove()


@pytest.fixture
def redis():
    yield (server := Redis())
    server.stop()


@pytest.fixture
def new_database(request, tmp_path_factory):
    def make(kind):
        url = request.getfixturevalue("postgresql").new_database() if kind == "postgresql" else ""
        return Database(kind, tmp_path_factory.mktemp("home"), {"DATABASE_URL": url})

    return make


@pytest.fixture(params=KINDS)
def database(request, new_database):
    return new_database(request.param)
