"""Packs of 500 and 5,000 heroes: loading one, editing a hero, and the calculator. Costs must grow as the pack does."""

import json
import random
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from django.db import transaction
from django.test import Client

from bench.page import milliseconds, random_state, weigh
from core.owners.device import COOKIE, Device
from core.schemas import JsonDict
from escouade.cli import tune_garbage_collector
from packs.publish import candidate_of, publish
from packs.repository import PackRepository
from roster.download import pack_file
from roster.tables.read import Options
from roster.upload import read_upload
from rules.catalogue import Catalogue
from rules.forms.entry import HeroForm
from tests.packs.large import large
from tests.server import running_site

SIZES, PASSES, REQUESTS = (500, 5000), 3, 100
_numbers = count()


def run() -> None:
    tune_garbage_collector()  # as a server does
    documents = [large(heroes) for heroes in SIZES]
    small, big = (candidate_of(document).catalogue for document in documents)
    growth = big.size / small.size
    print(f"the pack    {small.size / 1e6:.2f} MB and {big.size / 1e6:.2f} MB of canonical text: ×{growth:.1f}")
    for suffix in (".json", ".yaml", ".xlsx"):
        _compare(f"load {suffix}", growth, _loading(small, suffix), _loading(big, suffix))
    _compare("edit a hero", growth, *map(_editing, documents))
    _serve(big, documents[1])


def _loading(catalogue: Catalogue, suffix: str) -> Callable[[], None]:
    """Return a job that does what `loadpack` does, from the file's bytes to the rows of a new pack."""
    content = pack_file(catalogue, suffix)

    def load() -> None:
        candidate = read_upload(f"pack{suffix}", content, None, Options(None)).candidate
        assert candidate
        assert candidate.catalogue.revision == catalogue.revision
        with transaction.atomic():
            assert publish(candidate).changed
            transaction.set_rollback(True)  # so that each pass makes a new pack

    return load


def _editing(document: JsonDict) -> Callable[[], None]:
    """Return a job that posts a hero's form, through every middleware."""
    device, client, slug = Device(""), Client(), f"large-{len(document['heroes'])}"
    publish(document | {"slug": slug}, owner=device.get_or_create_owner())
    client.cookies[COOKIE] = device.token or ""

    def edit() -> None:
        base, hp = PackRepository().require(Catalogue, slug), 1000 + next(_numbers)
        fields = HeroForm(base, "heroes", "hero-0250", HeroForm.stored_values(base, "heroes", "hero-0250")).data
        fields |= {"base": base.revision, "stats.hp": str(hp), "do": "save"}
        client.post(f"/packs/{slug}/heroes/hero-0250/edit", fields)
        assert PackRepository().require(Catalogue, slug).heroes["hero-0250"].stats.hp == hp

    return edit


def _compare(name: str, growth: float, *jobs: Callable[[], None]) -> None:
    # Alternate the jobs, and run each for about as long, so that both meet the same noise.
    repeats = [max(SIZES) // size for size in SIZES]
    passes = [list(map(_seconds, jobs, repeats)) for _ in range(PASSES)]
    times = [min(column) for column in zip(*passes, strict=True)]
    for label, unit, (small, big) in ((name, "s ", times), ("", "MB", [_megabytes(job) for job in jobs])):
        verdict = "met" if big / small <= growth else "MISSED"
        print(f"{label:11} {small:6.2f} {unit} and {big:6.2f} {unit}: ×{big / small:.1f} ({verdict})", flush=True)


def _seconds(job: Callable[[], None], repeats: int) -> float:
    start = time.perf_counter()
    for _ in range(repeats):
        job()
    return (time.perf_counter() - start) / repeats


def _megabytes(job: Callable[[], None]) -> float:
    """Return a job's peak memory. It is measured apart from its time, since tracing is slow."""
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def _serve(catalogue: Catalogue, document: JsonDict) -> None:
    rng, page = random.Random(0), f"/?pack={catalogue.slug}"
    with tempfile.TemporaryDirectory() as home:
        (file := Path(home) / "large.json").write_text(json.dumps(document))
        with running_site(Path(home), [file]) as site:
            connection = HTTPConnection(urlsplit(site.url).netloc)
            print(f"with {len(catalogue.heroes):,} heroes, over HTTP:")
            print(f"first view  {milliseconds(connection, page):5.0f} ms, as the worker loads the revision")
            weigh(site.url + page)
            search = f"/assets/{catalogue.pinned}/search.en.json?kind=skills&hero=hero-0250&q=skill+"
            for name, paths in {
                "an update": [f"/?{random_state(rng, catalogue)}" for _ in range(REQUESTS)],
                "a search": [f"{search}{rng.randrange(1000):03}" for _ in range(REQUESTS)],
                "/healthz": ["/healthz"] * REQUESTS,
            }.items():
                print(f"{name:11} {median(milliseconds(connection, path) for path in paths):5.1f} ms median")
