"""A PostgreSQL and a Redis of the tests' own, on free loopback ports, which a test may stop and start."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from glob import glob
from itertools import count
from pathlib import Path

import psycopg
import pytest

from tests.server import free_port


def program(name, *other_folders):
    if path := shutil.which(name, path=os.pathsep.join([*other_folders, os.environ["PATH"]])):
        return path
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This test needs `{name}`, which is not installed.")


class PostgreSQL:
    def __init__(self, is_durable=False):
        self._is_durable = is_durable
        self._programs = Path(program("initdb", *sorted(glob("/usr/lib/postgresql/*/bin"), reverse=True))).parent
        self._folder, self._numbers = Path(tempfile.mkdtemp(prefix="escouade-postgresql-")), count()
        self._user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if self._user:
            shutil.chown(self._folder, self._user)
        self.port, self._is_running = free_port(), False
        self._run("initdb", "--auth=trust", "--username=escouade", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync")
        self.start()

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self._folder} -c fsync={self._is_durable}"
        self._run("pg_ctl", "start", "--wait", "--log", self._folder / "log", "-o", options)
        self._is_running = True

    def stop(self):
        """As in a crash."""
        if self._is_running:
            self._run("pg_ctl", "stop", "--wait", "--mode=immediate")
        self._is_running = False

    def remove(self):
        self.stop()
        shutil.rmtree(self._folder)

    def url(self, name="postgres"):
        return f"postgres://escouade@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {(name := f'site_{next(self._numbers)}')}")
        return self.url(name)

    def _run(self, name, *arguments):
        command = [self._programs / name, *arguments, "-D", self._folder / "data"]
        run = subprocess.run(command, user=self._user, cwd=self._folder, capture_output=True, text=True, timeout=120)
        assert run.returncode == 0, run.stderr


class Redis:
    def __init__(self):
        self._program, self.port = program("redis-server"), free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self):
        command = [self._program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(self._is_listening)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def wait_until(holds, seconds=60):
    deadline = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.05)


def find_chromium() -> str | None:
    """The headless shell is twice as fast."""
    return shutil.which("chromium-headless-shell") or shutil.which("chromium")
