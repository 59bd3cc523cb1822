"""What editing a player's pack costs a real server: bytes stored, a worker's memory, and the write lock."""

import json
import random
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event, Thread

from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponse

from bench.sites import worker_megabytes
from core.schemas import JsonDict
from packs.publish import candidate_of
from tests.packs.large import large
from tests.releases.browser import Browser
from tests.roster.edit.author import code_of
from tests.server import Site, running_site
from tests.teambuilder.player import Screen

EDITS, LARGE_EDITS = 500, 7
MAX_BYTES, MAX_MEGABYTES, MAX_LOCK_SECONDS = 5000, 200, 1


def run() -> None:
    _edit_often(large(200))
    for name, document in (("5,000 heroes", large(5000)), ("100 heroes who learn 3,000 skills", _learned_by_all())):
        _edit_a_large_pack(name, document)


def _edit_often(document: JsonDict) -> None:
    rng, text_size = random.Random(0), candidate_of(document).catalogue.size
    with _server() as site:
        author = Browser(site)
        pack = _upload(author, document)
        megabytes, start = worker_megabytes(site, "VmRSS"), _database_bytes(site)
        for number in range(EDITS):
            hero = f"hero-{rng.randrange(len(document['heroes'])):04}"
            _edit(author, pack, hero, 1000 + number)
            author.get(f"/?pack={pack.split('/')[2]}&a.hero={hero}")
            if number % 50 == 49:
                author.get(f"{pack}/history")  # this page loads earlier revisions
        edited = _database_bytes(site)
        author.post(f"{pack}/copy", {})
        each, most = (edited - start) / EDITS, worker_megabytes(site, "VmHWM")
        print(f"a pack of 200 heroes has {text_size:,} bytes of text")
        print(f"one edit    {each:7,.0f} bytes stored, the mean of {EDITS} ({_verdict(each <= MAX_BYTES)})")
        print(f"a copy      {_database_bytes(site) - edited:7,} bytes, in whole pages of the database")
        print(
            f"a worker    {megabytes} MB before, {worker_megabytes(site, 'VmRSS')} MB after {EDITS} edits,"
            f" {most} MB at most ({_verdict(most < MAX_MEGABYTES)})"
        )


def _edit_a_large_pack(name: str, document: JsonDict) -> None:
    with _server() as site, _lock_waits(site) as waits:
        author = Browser(site)
        pack = _upload(author, document)
        for number in range(LARGE_EDITS):
            _edit(author, pack, "hero-0007", 1000 + number)
        for action in ("copy", "delete", "erase"):
            author.post(f"{pack}/{action}", {})
        author.post("/delete-my-data", {"sure": "on"})
        print(f"{name} ({candidate_of(document).catalogue.size / 1e6:.1f} MB): uploaded, edited, copied and erased")
        print(f"write lock  {max(waits):.2f} s waited at most ({_verdict(max(waits) < MAX_LOCK_SECONDS)})")
        print(f"a worker    {worker_megabytes(site, 'VmHWM')} MB at most, through {LARGE_EDITS} edits", flush=True)


def _learned_by_all() -> JsonDict:
    document = large(1500)
    skills = [skill["slug"] for skill in document["skills"]]
    return document | {"heroes": [hero | {"skills": skills} for hero in document["heroes"][:100]]}  # type: ignore[no-any-return]


@contextmanager
def _server() -> Iterator[Site]:
    with tempfile.TemporaryDirectory() as home, running_site(Path(home), workers=1) as site:
        yield site


@contextmanager
def _lock_waits(site: Site) -> Iterator[list[float]]:
    """Record how long another writer waits, asking for the lock fifty times a second."""
    waits, is_over = list[float](), Event()

    def ask() -> None:
        with closing(sqlite3.connect(site.home / "escouade.sqlite3", timeout=60, isolation_level=None)) as database:
            while not is_over.wait(0.02):
                start = time.perf_counter()
                database.executescript("BEGIN IMMEDIATE; ROLLBACK")
                waits.append(time.perf_counter() - start)

    (thread := Thread(target=ask)).start()
    try:
        yield waits
    finally:
        is_over.set()
        thread.join()


def _upload(author: Browser, document: JsonDict) -> str:
    file = SimpleUploadedFile("pack.json", json.dumps(document).encode())
    preview = Screen(HttpResponse(author.submit("/new-pack/upload", {"file": file}).content))
    return str(author.post("/new-pack/upload", code_of(preview)).path)


def _edit(author: Browser, pack: str, hero: str, hp: int) -> None:
    saved = author.submit(f"{pack}/heroes/{hero}/edit", {"stats.hp": str(hp), "do": "save"})
    assert "is saved" in saved.words, saved.words[:500]


def _database_bytes(site: Site) -> int:
    with closing(sqlite3.connect(site.home / "escouade.sqlite3")) as database:
        [size] = database.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()
    return int(size)


def _verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"
