"""A database that cannot be used gives a 503, and the same server recovers with it."""

import resource
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from tests.hosting.guest import Guest
from tests.hosting.test_disk import health
from tests.server import running_site


def assert_writes_fail_then_work(guest, outage, name):
    before = guest.teams
    with outage, ThreadPoolExecutor() as pool:
        page, api = pool.map(lambda write: write(name), (guest.save_team, guest.share))
    assert {(answer.status, answer.headers["Retry-After"]) for answer in (page, api)} == {(503, "10")}
    assert "cannot use its database just now" in page.text
    assert (api.headers["Content-Type"], api.json["errors"][0]["code"]) == (
        "application/problem+json",
        "database_unavailable",
    )
    assert guest.teams == before
    assert (guest.save_team(name).status, guest.share(name).status) == (302, 201)
    assert guest.teams.keys() == {*before, name}


@contextmanager
def locked(database, guest):
    with database.connect() as connection:
        lock = "BEGIN; LOCK teambuilder_team, teambuilder_share IN EXCLUSIVE MODE"
        connection.execute("BEGIN IMMEDIATE" if database.kind == "sqlite" else lock)
        assert (guest.ask("/").status, guest.ask("/teams").status) == (200, 200)
        yield


@contextmanager
def no_room_for(site):
    """No file of theirs may grow past a few pages, which leaves room for the log."""
    for pid in site.workers:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (8192, resource.RLIM_INFINITY))
    assert health(site) == (503, "cannot write")
    yield
    for pid in site.workers:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    assert health(site) == (200, "ok")


@contextmanager
def answering_disk_full(database):
    with database.connect() as connection:
        connection.execute("CREATE FUNCTION fail() RETURNS trigger AS 'BEGIN RAISE disk_full; END' LANGUAGE plpgsql")
        for table in ("teambuilder_member", "teambuilder_share"):  # the team's own row is in by then
            connection.execute(f"CREATE TRIGGER fail BEFORE INSERT ON {table} EXECUTE FUNCTION fail()")
        yield
        connection.execute("DROP FUNCTION fail CASCADE")


@contextmanager
def down(postgresql, guest):
    postgresql.stop()
    try:
        assert [guest.ask(path).status for path in ("/", "/teams", "/api/v1/packs", "/healthz")] == [503] * 4
        assert "ne peut pas utiliser sa base" in guest.ask("/?lang=fr").text
        yield
    finally:
        postgresql.start()
    assert guest.ask("/healthz").status == 200


def test_a_database_that_is_locked_full_or_down(database, request):
    with running_site(database.home, workers=1, **database.variables) as site:
        guest = Guest(site)
        assert guest.save_team("Before").status == 302
        assert_writes_fail_then_work(guest, locked(database, guest), "Locked")
        if database.kind == "sqlite":
            assert_writes_fail_then_work(guest, no_room_for(site), "Full")
        else:
            assert_writes_fail_then_work(guest, answering_disk_full(database), "Full")
            assert_writes_fail_then_work(guest, down(request.getfixturevalue("postgresql"), guest), "Down")
        assert "The database cannot be used: " in site.log
        assert "Traceback" not in site.log
