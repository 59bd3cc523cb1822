"""The `escouade` command, as an operator meets it."""

import json
import re
import signal
import socket
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from runpy import run_path

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from escouade import BASE_DIR, environment
from tests.conftest import CONFORMANCE
from tests.server import escouade, free_port, running_site

CALCULATION = json.dumps({"attacker": {"hero": "tisonne"}, "defender": {"hero": "grondin"}, "skill": "cinder-lance"})


def ask(site, path, body=None, **headers):
    with closing(HTTPConnection(site.url.removeprefix("http://"), timeout=60)) as connection:
        connection.request("POST" if body else "GET", path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


def assert_stops_cleanly(site, stop):
    site.process.send_signal(stop)
    assert site.process.wait(30) == 0
    assert site.log == f"Escouade is at {site.url}/ (Ctrl+C stops it)\n"
    with pytest.raises(ConnectionRefusedError):  # no worker is left listening
        ask(site, "/healthz")


def only_line(run):
    assert (run.returncode, run.stdout) == (1, "")
    [line] = run.stderr.splitlines()
    return line


def test_a_site_starts_from_an_empty_home_and_keeps_its_data_when_it_goes_public(tmp_path):
    with running_site(tmp_path, is_cold=True) as site:
        assert ask(site, "/")[0] == 200
        assert json.loads(ask(site, "/api/v1/calc", CALCULATION)[1])["url"].startswith(f"{site.url}/?")
        assert ask(site, "/admin/login/")[0] == 200  # so its static files were collected
        assert "DEBUG" not in ask(site, "/nowhere")[1]
        escouade(tmp_path, "loadpack", CONFORMANCE / "pack.yaml").check_returncode()
        packs, key = ask(site, "/api/v1/packs"), (tmp_path / "secret-key").read_text()
        assert "proving-ground" in packs[1]
        assert_stops_cleanly(site, signal.SIGINT)

    with running_site(tmp_path, ESCOUADE_URL="https://escouade.test:8443/") as site:
        assert (ask(site, "/api/v1/packs"), (tmp_path / "secret-key").read_text()) == (packs, key)
        assert json.loads(ask(site, "/api/v1/calc", CALCULATION)[1])["url"].startswith("https://escouade.test:8443/?")
        assert [ask(site, "/", Host=host)[0] for host in ("escouade.test:8443", "other.test")] == [200, 400]
        assert {ask(site, "/healthz", Host=host) for host in ("other.test", "pod_7", "")} == {(200, "ok\n")}
        under_nohup = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
        assert_stops_cleanly(site, signal.SIGTERM if under_nohup else signal.SIGHUP)


def test_an_operator_is_made_in_an_empty_home(tmp_path):
    assert "createsuperuser" in escouade(tmp_path).stdout
    run = escouade(tmp_path, "createsuperuser", "--noinput", "--username=op", "--email=op@example.test")
    assert (run.returncode, run.stdout, run.stderr) == (0, "Superuser created successfully.\n", "")


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Cannot listen on 127.0.0.1:{port}" in only_line(escouade(tmp_path, "serve", "--port", port))


@pytest.mark.parametrize(
    ("flag", "words"),
    [
        ("--port=0", "--port from 1 to 65535"),
        ("--port=65536", "--port from 1 to 65535"),
        ("--port=http", "--port: invalid int value"),
        ("--workers=0", "--workers must be at least 1"),
        ("--host=a..b", "--host must be a name or an address"),
    ],
)
def test_a_bad_flag(flag, words):
    with pytest.raises(CommandError, match=words):
        call_command("serve", flag)


def test_an_unknown_flag_gets_the_usage(tmp_path):
    run = escouade(tmp_path, "serve", "--prot", "80")
    assert run.returncode == 2
    usage, _, error = run.stderr.partition("escouade serve: error: ")
    assert re.findall(r"--[\w-]+", usage) == ["--host", "--port", "--workers", "--skip-checks"]
    assert error == "unrecognized arguments: --prot 80\n"


def test_help_starts_with_our_commands_and_says_how_to_list_djangos(tmp_path):
    assert "backup FILE" in (ours := escouade(tmp_path, "help").stdout)
    assert "`escouade help --commands`" in ours
    assert "dbshell" in escouade(tmp_path, "help", "--commands").stdout


@pytest.mark.parametrize(
    ("name", "value"),
    [("ESCOUADE_URL", "example.org"), ("DATABASE_URL", "nonsense"), ("ESCOUADE_HOME", __file__)],
    ids=["url", "database", "home"],
)
def test_a_bad_setting_is_named_in_one_line(tmp_path, name, value):
    assert name in only_line(escouade(tmp_path, "serve", "--port", free_port(), **{name: value}))


def test_a_corrupt_database_is_named_and_left_alone(tmp_path):
    file = tmp_path / "escouade.sqlite3"
    file.write_bytes(content := b"not SQLite" * 500)
    line = only_line(escouade(tmp_path, "serve", "--port", free_port()))
    assert line == f"escouade: Cannot use the database {file}: file is not a database"
    assert file.read_bytes() == content


@pytest.mark.parametrize(
    "url",
    [
        "ftp://a.test",
        "https://",
        "https://a.test/b",
        "https://a.test?b",
        "https://a.test#b",
        "https://me@a.test",
        "https://a test",
        "http://[::1",
        "http://a.test:port",
        "http://a.test:65536",
    ],
)
def test_a_public_address_is_a_scheme_and_a_host_only(monkeypatch, url):
    monkeypatch.setenv("ESCOUADE_URL", url)
    with pytest.raises(ImproperlyConfigured, match="ESCOUADE_URL must be like"):
        environment.read_environment()


@pytest.mark.parametrize(
    ("url", "read"),
    [(" HTTPS://A.test/ ", ("https://a.test", "a.test")), ("http://[::1]:81", ("http://[::1]:81", "[::1]"))],
)
def test_a_public_address_gives_the_host_as_django_compares_it(monkeypatch, url, read):
    monkeypatch.setenv("ESCOUADE_URL", url)
    settings = run_path(BASE_DIR / "escouade/settings.py")
    assert (settings["ESCOUADE_URL"], settings["ALLOWED_HOSTS"][0]) == read


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("sqlite://", "must be like"),
        ("sqlite://:memory:", "must be like"),
        ("mysql://me:hush@localhost/a", "must be like"),
        ("postgres://me:hush@localhost:port/a", "must be like"),
        ("postgres://me:hush@localhost/a", 'pip install "psycopg'),
    ],
)
def test_a_database_that_cannot_serve_is_refused_without_showing_its_password(monkeypatch, url, words):
    monkeypatch.setenv("DATABASE_URL", url)
    monkeypatch.setattr(environment, "find_spec", lambda driver: None)
    with pytest.raises(ImproperlyConfigured, match=words) as refusal:
        environment.read_environment()
    assert "hush" not in str(refusal.value)


def test_a_new_home_and_its_key_are_private(monkeypatch, tmp_path):
    monkeypatch.setenv("ESCOUADE_HOME", str(tmp_path / "new" / "home"))
    monkeypatch.delenv("ESCOUADE_SECRET_KEY", raising=False)
    home = environment.make_home(environment.read_environment().ESCOUADE_HOME)
    with ThreadPoolExecutor() as pool:
        [key] = set(pool.map(environment.stored_secret_key, [home] * 8))
    assert len(key) >= 50
    assert [stat.S_IMODE(path.stat().st_mode) for path in (home, home / "secret-key")] == [0o700, 0o600]


def test_a_key_from_the_environment_is_not_written(monkeypatch, tmp_path):
    monkeypatch.setenv("ESCOUADE_SECRET_KEY", "shared")
    monkeypatch.setenv("ESCOUADE_HOME", str(tmp_path))
    assert (run_path(BASE_DIR / "escouade/settings.py")["SECRET_KEY"], list(tmp_path.iterdir())) == ("shared", [])


def test_a_site_without_its_default_pack_is_not_ready(client, db, monkeypatch):
    monkeypatch.setattr("escouade.health.DEFAULT_PACK", "absent")
    assert client.get("/healthz").status_code == 503
