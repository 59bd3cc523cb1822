"""The API over HTTP, on fresh random inputs: team against team, requests a second, and batches."""

import json
import random
import tempfile
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from statistics import mean
from urllib.parse import urlsplit

from django.test import Client

from bench.attacks import Json, draw, draw_teams
from bench.count import ask_peer, install_peer
from bench.targets import target_note
from tests.conftest import CONFORMANCE
from tests.server import running_site

ROUNDS, MATCHUPS, REQUESTS, CONNECTIONS = 5, 8, 600, 2
MATCHUPS_TARGET, RATE_TARGET, BATCH_TARGET = 0.5, 0.3, 10


def run() -> None:
    install_peer()
    rng, packs = random.Random(0), [CONFORMANCE / "pack.yaml"]
    with (
        tempfile.TemporaryDirectory() as home,
        running_site(Path(home), packs, workers=1, DJANGO_SETTINGS_MODULE="bench.settings") as site,
    ):
        host = urlsplit(site.url).netloc
        _seconds(host, "/calc", [draw(rng)[0] for _ in range(100)])  # loads the pack
        _matchups(host, rng)
        _rate(host, rng)
        _batches(host, rng)


def _matchups(host: str, rng: random.Random) -> None:
    ours, theirs = [], []
    for _ in range(ROUNDS):
        drawn = [draw_teams(rng) for _ in range(MATCHUPS)]
        ours.append(_seconds(host, "/matchups", [request for request, _ in drawn]) * 1000 / MATCHUPS)
        attacks = [attack for _, attacks in drawn for attack in attacks]
        warm = ask_peer("time", attacks)[-3:]  # a mean, like ours: each request is new, so it runs once
        theirs.append(mean(warm) * len(attacks) / 1000 / MATCHUPS)
    ratio = mean(ours) / mean(theirs)
    print(f"/matchups     {mean(ours):6.1f} ms over HTTP; the peer {mean(theirs):.1f} ms for its 288, in process")
    print(f"ratio         {ratio:6.2f} {target_note(ratio <= MATCHUPS_TARGET, f'at most {MATCHUPS_TARGET}')}")


def _rate(host: str, rng: random.Random) -> None:
    def seconds(route: str, bodies: list[Json]) -> float:
        with ThreadPoolExecutor(CONNECTIONS) as pool:
            return max(pool.map(lambda n: _seconds(host, route, bodies[n::CONNECTIONS]), range(CONNECTIONS)))

    calc = empty = 0.0
    for _ in range(ROUNDS):  # alternate, so that both routes meet the same noise
        bodies = [draw(rng)[0] for _ in range(REQUESTS)]
        calc, empty = calc + seconds("/calc", bodies), empty + seconds("/empty", bodies)
    sent, ratio = ROUNDS * REQUESTS, empty / calc
    print(f"/calc         {sent / calc:6.0f} requests a second on one worker; an empty route {sent / empty:.0f}")
    print(f"ratio         {ratio:6.2f} {target_note(ratio >= RATE_TARGET, f'at least {RATE_TARGET}')}")


def _batches(host: str, rng: random.Random) -> None:
    """Time a large batch against its ten parts, so that both sizes hold equally hard requests."""
    seconds, peaks = [0.0, 0.0], [0.0, 0.0]
    for number in range(ROUNDS):
        requests = [draw(rng)[0] for _ in range(1000)]
        sizes = [{"requests": requests[at : at + 100]} for at in range(0, 1000, 100)], [{"requests": requests}]
        for index, batches in enumerate(sizes):
            seconds[index] += _seconds(host, "/calc/batch", batches) / len(batches) / ROUNDS
            if not number:
                peaks[index] = mean(map(_peak_megabytes, batches))
    for what, (small, large), unit in (("time", [s * 1000 for s in seconds], "ms"), ("memory", peaks, "MB")):
        note = target_note(large <= BATCH_TARGET * small, f"at most {BATCH_TARGET}")
        print(f"batch {what:7} {small:6.1f} {unit} for 100, {large:.1f} for 1,000: {large / small:.1f} times {note}")


def _peak_megabytes(batch: Json) -> float:
    client, body = Client(), json.dumps(batch)
    client.post("/api/v1/calc/batch", {"requests": batch["requests"][:1]}, "application/json")
    tracemalloc.start()
    assert client.post("/api/v1/calc/batch", body, "application/json").status_code == 200
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def _seconds(host: str, route: str, bodies: list[Json]) -> float:
    connection, encoded = HTTPConnection(host, timeout=60), [json.dumps(body).encode() for body in bodies]
    start = time.perf_counter()
    for body in encoded:
        connection.request("POST", f"/api/v1{route}", body, {"Content-Type": "application/json"})
        response = connection.getresponse()
        content = response.read()
        assert response.status == 200, content
    return time.perf_counter() - start
