"""Reads with 100,000 stored teams and as many shares, against 1,000. Target: within 1.5 times."""

import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from typing import Any

from django.db.models import Model

from bench.sites import databases
from core.owners.device import digest_of
from core.owners.models import Key, Owner
from teambuilder.models import Member, Share, Team
from tests.hosting.conftest import Database
from tests.hosting.guest import Guest
from tests.server import Site, running_site

SIZES, TEAMS_AN_OWNER, READS, TARGET = (1_000, 100_000), 10, 150, 1.5
HEROES = "Tisonne\n\nGrondin\n\nTaupin\n\nTisonne\n\nGrondin\n\nTaupin"
PAGES = {
    "my teams": "/teams",
    "a search": "/teams?q=tisonne",
    "a team": "/teams/{code}",
    "a share": "/t/{code}",
    "its JSON": "/api/v1/shares/{code}",
}

_AS_LETTERS = str.maketrans("0123456789", "abcdefghij")


def run() -> None:
    rng = random.Random(0)
    for name, new_database in databases():
        with _filled_site(new_database(), SIZES[0]) as small, _filled_site(new_database(), SIZES[1]) as large:
            for page, path in PAGES.items():
                sites = list(zip((small, large), SIZES, strict=True))
                turns = [[_read(site, path, rng.randrange(2, size)) for site, size in sites] for _ in range(READS)]
                few, many = map(median, zip(*turns, strict=True))
                verdict = "met" if many <= TARGET * few else "MISSED"
                print(f"{name:10} {page:9} {few:5.1f} ms, then {many:5.1f}: {many / few:.2f} times ({verdict})")


def _read(site: Site, path: str, team: int) -> float:
    start = time.perf_counter()
    answer = Guest(site, _token(_owner_of(team))).ask(path.format(code=_code(team)))
    assert (answer.status, "tisonne" in answer.text.lower()) == (200, True), path
    return (time.perf_counter() - start) * 1000


@contextmanager
def _filled_site(database: Database, size: int) -> Iterator[Site]:
    """Start a site with `size` teams and shares: one of each is made as a player would, and its rows are copied."""
    with running_site(database.home, workers=1, **database.variables) as site:
        guest = Guest(site)
        assert guest.post("/teams/import", text=HEROES, do="save").status == 302
        assert guest.share("Shared").status == 201
        rows = [(n, _owner_of(n), _code(n), digest_of(_token(n))) for n in range(2, size + 1)]
        with database.connect() as connection:
            connection.execute("BEGIN")
            connection.execute("CREATE TEMPORARY TABLE new (n integer, owner integer, code text, digest text)")
            marks = ", ".join(["?" if database.kind == "sqlite" else "%s"] * 4)
            connection.cursor().executemany(f"INSERT INTO new VALUES ({marks})", rows)
            owners = f"new.n <= {_owner_of(size)}"
            _copy(connection, Owner, owners, id="n")
            _copy(connection, Key, owners, id="n", owner_id="n", digest="new.digest")
            _copy(connection, Team, "TRUE", id="n", key="new.code", owner_id="new.owner")
            _copy(connection, Member, "TRUE", id="n * 10 + old.id", team_id="n")
            _copy(connection, Share, "TRUE", id="n", code="new.code", digest="new.digest")
            connection.execute("COMMIT")
            if database.kind == "postgresql":
                connection.execute("VACUUM ANALYZE")  # or autovacuum would run in the middle of the timing
        yield site


def _copy(connection: Any, model: type[Model], condition: str, **changed: str) -> None:
    table, columns = model._meta.db_table, [str(field.column) for field in model._meta.concrete_fields]
    names = ", ".join(f'"{column}"' for column in columns)
    values = ", ".join(changed.get(column, f'old."{column}"') for column in columns)
    connection.execute(f"INSERT INTO {table} ({names}) SELECT {values} FROM {table} old, new WHERE {condition}")


def _owner_of(team: int) -> int:
    return team // TEAMS_AN_OWNER + 2


def _token(owner: int) -> str:
    return f"{owner:040x}"


def _code(team: int) -> str:
    return f"{team:014}"[::-1].translate(_AS_LETTERS)
