"""`escouade serve` where workers are spawned and not forked, as on macOS and from Python 3.14."""

import os
import signal
from pathlib import Path

import pytest

from tests.hosting.guest import Guest
from tests.server import running_site

# Python runs this at the start of each process. A worker records whether its connections get a limit on waits.
SITECUSTOMIZE = """
import multiprocessing, os
from django.db.backends.signals import connection_created

multiprocessing.set_start_method("spawn")

def record(**signal):
    if multiprocessing.parent_process():
        from escouade.server.processes import add_query_timeout
        with open(os.environ["ESCOUADE_HOME"] + "/limits", "a") as file:
            print(connection_created.disconnect(add_query_timeout), file=file)
        connection_created.connect(add_query_timeout)

connection_created.connect(record)
"""


def blocked_signals(pid):
    mask = int(Path(f"/proc/{pid}/status").read_text().partition("SigBlk:")[2].split()[0], 16)
    return {number for number in (signal.SIGINT, signal.SIGHUP, signal.SIGTERM) if mask >> (number - 1) & 1}


@pytest.fixture
def spawning_site(tmp_path):
    for name in ("home", "python", "current"):
        (tmp_path / name).mkdir()
    (tmp_path / "python" / "sitecustomize.py").write_text(SITECUSTOMIZE)
    for module in ("rules", "escouade", "pages", "multiprocessing", "signal", "pickle"):
        (tmp_path / "current" / f"{module}.py").write_text("raise SystemExit(f'{__file__} was run')")
    with running_site(tmp_path / "home", cwd=tmp_path / "current", PYTHONPATH=str(tmp_path / "python")) as site:
        yield site


def test_spawned_workers_are_set_up_ignore_the_current_folder_and_stop_with_their_parent(spawning_site):
    site = spawning_site
    assert Guest(site).ask("/").status == 200
    assert (site.home / "limits").read_text().split()[0] == "True"
    workers = [pid for pid in site.workers if "spawn_main" in Path(f"/proc/{pid}/cmdline").read_text()]
    assert [blocked_signals(pid) for pid in workers] == [{signal.SIGINT, signal.SIGHUP}] * 2

    for pid in (*site.workers, site.process.pid):  # as a terminal does on Ctrl+C
        os.kill(pid, signal.SIGINT)
    assert site.process.wait(30) == 0
    assert site.log == f"Escouade is at {site.url}/ (Ctrl+C stops it)\n"
    with pytest.raises(ConnectionRefusedError):
        Guest(site).ask("/healthz")
