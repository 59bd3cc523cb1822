"""As many warbands as a player may have, each of 30 units: loading, downloading, merging and erasing them."""

import json
import re
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import Any

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from skirmish.engine.warband import MAX_UNITS
from teambuilder.common.store import MAX_TEAMS
from tests.hosting.guest import CSRF, Guest
from tests.server import Site, running_site
from tests.skirmish.warbands.armed import well_armed

LOCK_MS, WORKER_MB = 1000, 200


def run() -> None:
    """Measure on a real server with one worker and SQLite."""
    content = _download(Random(0))
    print(f"the file holds {len(content) / 1e6:.0f} MB")
    with TemporaryDirectory() as home, running_site(Path(home), workers=1, ESCOUADE_RATE_LIMIT="off") as site:
        player, other = Guest(site, timeout=600), Guest(site, timeout=600)
        body = encode_multipart(BOUNDARY, {"csrfmiddlewaretoken": CSRF, "file": SimpleUploadedFile("w.json", content)})

        def load() -> Any:
            return player.ask("/warbands/load", body, {"Content-Type": MULTIPART_CONTENT})

        _measure("empty list", site, lambda: player.ask("/warbands"))
        assert f"{MAX_TEAMS} warbands were added" in _measure("load", site, load).text
        assert f"{MAX_TEAMS} were already here" in _measure("load again", site, load).text
        assert len(_measure("download", site, lambda: player.ask("/warbands/download")).json["teams"]) == MAX_TEAMS
        key = re.findall(r'id="team-(\w{14})"', _measure("list", site, lambda: player.ask("/warbands")).text)[0]
        assert _measure("delete one", site, lambda: player.post(f"/warbands/{key}/delete")).status == 302
        link = re.findall(r"/recover#\w+", other.post("/devices", do="link").text)[0]
        assert _measure("merge owners", site, lambda: player.post("/recover", link=link)).status == 302
        assert _measure("erase", site, lambda: other.post("/delete-my-data", sure="on")).status == 302


def _download(random: Random) -> bytes:
    """Return a “Download all” file, with one warband on each line as the site writes it."""
    rosters = [well_armed(random, 10) * (MAX_UNITS // 10) for _ in range(20)]
    rows = (
        {"game": "skirmish", "pack": "frontier", "name": f"Band {number}", "notes": "🎲 " * 1000, "units": units}
        for number in range(MAX_TEAMS)
        for units in [random.choice(rosters)]
    )
    lines = ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    return f'{{"kind": "escouade-teams", "format": 1, "teams": [\n{lines}\n]}}\n'.encode()


def _measure(label: str, site: Site, request: Callable[[], Any]) -> Any:
    is_done, waits = Event(), [0.0]
    watcher = Thread(target=_watch_lock, args=(site, is_done, waits))
    watcher.start()
    start = time.perf_counter()
    try:
        answer = request()
    finally:
        seconds = time.perf_counter() - start
        is_done.set()
        watcher.join()
    lock, memory = 1000 * max(waits), max(map(_peak_megabytes, site.workers))
    verdict = "met" if lock <= LOCK_MS and memory <= WORKER_MB else "MISSED"
    print(
        f"{label:14}{seconds:6.1f} s; another write waits {lock:4.0f} ms at most; the worker's peak so far is "
        f"{memory:.0f} MB (targets: {LOCK_MS} and {WORKER_MB}; {verdict})"
    )
    return answer


def _watch_lock(site: Site, is_done: Event, waits: list[float]) -> None:
    """Ask for the write lock again and again, as another visitor's saves would."""
    with closing(sqlite3.connect(site.home / "escouade.sqlite3", timeout=600, isolation_level=None)) as database:
        while not is_done.wait(0.02):
            start = time.perf_counter()
            database.execute("BEGIN IMMEDIATE")
            waits.append(time.perf_counter() - start)
            database.execute("ROLLBACK")


def _peak_megabytes(process: int) -> float:
    return int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{process}/status").read_text())[0]) / 1024
