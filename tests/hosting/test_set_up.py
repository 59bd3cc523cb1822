"""What an operator may get wrong, and the files of deploy/. No test here starts a site."""

import json
import os
import signal
import subprocess
import sys
import traceback
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import Mock

import psycopg
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from escouade import BASE_DIR, backup
from escouade.backup import command_file
from escouade.environment import Environment, database_settings, misspelt_variables, read_environment
from escouade.server import processes
from tests.hosting.test_command import only_line
from tests.server import escouade


def test_roots_command_reads_the_settings_as_systemd_does(tmp_path):
    wanted = {
        "DATABASE_URL": "postgres://me:a$b;c@db/site?sslmode=require&application_name=`x`",
        "ESCOUADE_RATE_LIMIT": "login=5/15 minutes",
        "ESCOUADE_PROXIES": "127.0.0.1 ::1",
        "ESCOUADE_SECRET_KEY": "it's#==",
        "REDIS_URL": "",
    }
    lines = '{}={}\n\n# REDIS_URL=no\n {} = {} \r\n{}="{}"\n{}={}\n{}={}'
    (file := tmp_path / "env").write_text(lines.format(*(text for pair in wanted.items() for text in pair)))
    script = (BASE_DIR / "deploy/escouade").read_text().replace("/etc/escouade.env", str(file))
    script = script.replace("/usr/sbin/runuser -u escouade -- /opt/escouade/.venv/bin/escouade", sys.executable)
    show = "import json, os; print(json.dumps(dict(os.environ) | {'typed': input()}))"
    run = subprocess.run(["/bin/sh", "-c", script, "sh", "-c", show], input="op", capture_output=True, text=True)
    seen = json.loads(run.stdout)
    assert {name: seen[name] for name in [*wanted, "typed"]} == wanted | {"typed": "op"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("DATABASE_URL", "postgres://me:p@hush/w#rd@127.0.0.1/site"),
        ("DATABASE_URL", "postgres://me:12/hush@127.0.0.1/site"),
        ("REDIS_URL", "redis://:p@hush/word@127.0.0.1/0"),
        ("REDIS_URL", "redis://:hush@127.0.0.1/0?colour=red"),
    ],
)
def test_a_bad_secret_is_named_and_not_shown(monkeypatch, name, text):
    monkeypatch.setenv(name, text)
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        read_environment()
    assert "hush" not in "".join(traceback.format_exception(refusal.value))


def test_a_password_may_be_escaped(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgres://me:%40%2F%23%3F%25@127.0.0.1/site")
    assert database_settings(read_environment().DATABASE_URL, tmp_path)["PASSWORD"] == "@/#?%"


def test_a_blank_variable_is_as_good_as_none(monkeypatch):
    for name in Environment.model_fields:
        monkeypatch.delenv(name, raising=False)
    defaults = read_environment()
    for name in Environment.model_fields:
        monkeypatch.setenv(name, " ")
    assert dict(read_environment()) == dict(defaults)
    assert (defaults.ESCOUADE_PROXIES, len(defaults.ESCOUADE_RATE_LIMIT), defaults.ESCOUADE_HSTS_DAYS) == ([], 4, 30)


def test_a_misspelt_setting_is_noticed(monkeypatch):
    for name in ("PROXY", "RATE_LIMITS", "REDIS_URL", "URL", "PORT", "SERVICE_HOST"):
        monkeypatch.setenv(f"ESCOUADE_{name}", "1")
    assert misspelt_variables() == {
        "ESCOUADE_PROXY": "ESCOUADE_PROXIES",
        "ESCOUADE_RATE_LIMITS": "ESCOUADE_RATE_LIMIT",
        "ESCOUADE_REDIS_URL": "REDIS_URL",
    }


def test_a_database_in_another_encoding_is_refused_and_left_empty(postgresql, tmp_path):
    with psycopg.connect(postgresql.url(), autocommit=True) as connection:
        connection.execute("CREATE DATABASE ascii TEMPLATE template0 ENCODING 'SQL_ASCII' LOCALE 'C'")
    line = only_line(escouade(tmp_path, "createsuperuser", DATABASE_URL=postgresql.url("ascii")))
    assert "The database ascii is in SQL_ASCII" in line
    with psycopg.connect(postgresql.url("ascii")) as connection:
        assert connection.execute("SELECT COUNT(*) FROM pg_stat_user_tables").fetchone() == (0,)


def test_a_database_that_hangs_is_given_up_and_then_used_again(postgresql, monkeypatch, tmp_path, django_db_blocker):
    monkeypatch.setenv("DATABASE_URL", postgresql.url())
    database = ConnectionHandler({"default": database_settings(read_environment().DATABASE_URL, tmp_path)})["default"]

    def ask(query):
        return database.cursor().execute(query).fetchone()[0]

    with django_db_blocker.unblock(), closing(database):
        database.connect()
        processes.add_query_timeout(database)
        backend = ask("SELECT pg_backend_pid() FROM pg_sleep(0.15)")
        monkeypatch.setattr(processes, "QUERY_SECONDS", 0)
        os.kill(backend, signal.SIGSTOP)
        try:
            with pytest.raises(OperationalError, match="no answer"):
                ask("SELECT 1")
        finally:
            os.kill(backend, signal.SIGCONT)
        database.close_if_unusable_or_obsolete()  # as between two requests
        assert ask("SELECT 2") == 2


def test_a_file_that_cannot_be_used_is_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(CommandError, match=rf"Cannot restore {tmp_path}/absent.zip \(No such file or directory\)\.$"):
        call_command("restore", "absent.zip")
    monkeypatch.setenv("LOGNAME", "service")
    denied = pytest.raises(CommandError, match=r"b.zip \(Permission denied\) as the user service: use a file")
    with denied, command_file("b.zip", "write"):
        raise PermissionError(13, "Permission denied")


def test_a_command_that_is_stopped_leaves_no_copy(settings, tmp_path, monkeypatch):
    settings.ESCOUADE_HOME = tmp_path
    monkeypatch.setattr(
        backup, "extract_archive", lambda path, copy: (copy.touch(), signal.raise_signal(signal.SIGTERM))
    )
    with pytest.raises(SystemExit, match="143"):
        call_command("restore", "any.zip")
    assert list(tmp_path.iterdir()) == []


def test_a_site_whose_disk_is_full_is_backed_up_to_another(db, tmp_path, monkeypatch):
    monkeypatch.setattr(backup.shutil, "disk_usage", lambda folder: SimpleNamespace(free=4096))
    monkeypatch.setattr(backup, "_scratch_file", scratch_file := Mock(side_effect=InterruptedError))
    with pytest.raises(InterruptedError):  # the copy itself cannot run within a test's transaction
        backup.back_up(tmp_path / "b.zip")
    scratch_file.assert_called_once_with(tmp_path)
