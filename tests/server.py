"""Running the real command, in a home of its own, on a free loopback port."""

import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Lock

ESCOUADE = Path(sys.executable).with_name("escouade")
_PREPARED = tempfile.TemporaryDirectory(prefix="escouade-prepared-")
_PREPARING = Lock()
NO_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@dataclass
class Site:
    url: str
    home: Path
    process: subprocess.Popen

    @property
    def log(self):
        return (self.home / "server.log").read_text()

    @property
    def workers(self):
        """Their process ids."""
        threads = Path(f"/proc/{self.process.pid}/task").iterdir()
        return [int(pid) for thread in threads for pid in (thread / "children").read_text().split()]


def environment(home, **variables):
    inherited = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    return inherited | {"ESCOUADE_HOME": str(home)} | variables


def escouade(home, *arguments, **variables):
    command = [ESCOUADE, *map(str, arguments)]
    return subprocess.run(command, env=environment(home, **variables), capture_output=True, text=True, timeout=120)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running_site(home, packs=(), workers=2, is_cold=False, cwd=None, **variables):
    """Unless it `is_cold`, it finds its static files collected and a new SQLite file migrated, which saves seconds."""
    if not is_cold:
        if not (home / "static" / ".sources").exists():
            shutil.copytree(_prepared_home() / "static", home / "static", dirs_exist_ok=True)
        if not (variables.get("DATABASE_URL") or (home / "escouade.sqlite3").exists()):
            shutil.copy(_prepared_home() / "escouade.sqlite3", home)
    for pack in packs:
        escouade(home, "loadpack", pack).check_returncode()
    port = free_port()
    with (home / "server.log").open("w") as log:
        command = [ESCOUADE, "serve", "--port", str(port), "--workers", str(workers)]
        process = subprocess.Popen(command, env=environment(home, **variables), cwd=cwd, stdout=log, stderr=log)
    try:
        site = Site(f"http://127.0.0.1:{port}", home, process)
        _wait_until_ready(site)
        yield site
    finally:
        process.terminate()
        process.wait(30)


def _prepared_home():
    with _PREPARING:
        if not any((home := Path(_PREPARED.name)).iterdir()):
            with (
                running_site(home, workers=1, is_cold=True),
                closing(sqlite3.connect(home / "escouade.sqlite3")) as file,
            ):
                file.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # so that the one file holds it all
    return home


def _wait_until_ready(site):
    deadline = time.monotonic() + 90
    while site.process.poll() is None and time.monotonic() < deadline:
        if "Escouade is at" in site.log:
            NO_PROXY.open(f"{site.url}/healthz", timeout=30).close()  # the address is printed only once it answers
            return
        time.sleep(0.02)
    raise RuntimeError(f"The server did not start:\n{site.log}")
