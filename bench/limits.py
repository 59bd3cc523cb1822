"""The hardest requests, over HTTP, beside an ordinary one. Target: each within 2 s, and the worker within 200 MB."""

import json
import random
import tempfile
import time
import urllib.error
import urllib.request
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bench.attacks import draw
from bench.sites import worker_megabytes
from tests import hard_requests as hard
from tests.conftest import CONFORMANCE
from tests.server import NO_PROXY, running_site


def run() -> None:
    with tempfile.TemporaryDirectory() as home, running_site(Path(home), _packs(Path(home))) as site:
        for name, route, body in _requests():
            start = time.perf_counter()
            status, text = _post(f"{site.url}/api/v1{route}", body)
            seconds, peak = time.perf_counter() - start, worker_megabytes(site, "VmHWM")
            print(f"{name:34} {seconds:5.2f} s  {peak:>3} MB  {status} {_outcome(json.loads(text))}")


def _packs(home: Path) -> list[Path]:
    buffs = home / "buffs.json"
    buffs.write_text(json.dumps(hard.buff_pack()))
    return [CONFORMANCE / "pack.yaml", buffs]


def _requests() -> Iterator[tuple[str, str, bytes]]:
    def encoded(body: Any) -> bytes:
        return json.dumps(body, separators=(",", ":")).encode()

    rng = random.Random(0)
    yield "an ordinary request", "/calc", encoded(draw(rng)[0])
    yield "2,048 states, 64 turns", "/calc", encoded(hard.two_thousand_states())
    yield "the same, 2 to 5 strikes", "/calc", encoded(hard.two_thousand_states(strikes=(2, 2, 3, 3, 4, 5)))
    for make in (hard.unread_state, hard.many_events, *hard.ENDLESS, *hard.WITH_BUFFS):
        yield make.__name__.replace("_", " "), "/calc", encoded(make())
    for make in hard.DUELS:
        yield make.__name__.replace("_", " "), "/duel", encoded(make())
    yield "branching sequence", "/calc/sequence", encoded(hard.branching_sequence())
    for make in hard.SKIRMISHES:
        yield make.__name__.replace("_", " "), "/skirmish/attack", encoded(make())
    yield "1,000 ordinary requests", "/calc/batch", encoded({"requests": [draw(rng)[0] for _ in range(1000)]})
    for make in (hard.endless_turns, hard.long_fractions, hard.wide_then_busy):
        copies = min(1000, 1_000_000 // len(encoded(make())))
        yield f"{copies:,} × {make.__name__.replace('_', ' ')}", "/calc/batch", encoded({"requests": [make()] * copies})
    yield "100,000 unknown fields", "/calc", encoded({f"{n:x}": 0 for n in range(100_000)})
    yield "1,000 × 130 unknown fields", "/calc/batch", encoded({"requests": [{f"{n:x}": 0 for n in range(130)}] * 1000})
    yield (
        "1,000 unknown packs",
        "/calc/batch",
        encoded({"requests": [draw(rng)[0] | {"pack": f"p{n}"} for n in range(1000)]}),
    )
    yield "nested 500,000 deep", "/calc", b"[" * 500_000 + b"]" * 500_000
    yield "a 20 MB body", "/calc", b" " * 20_000_000


def _post(url: str, body: bytes) -> tuple[int, bytes]:
    try:
        response = NO_PROXY.open(urllib.request.Request(url, body, {"Content-Type": "application/json"}), timeout=60)
    except urllib.error.HTTPError as error:
        response = error
    return response.status, response.read()


def _outcome(answer: dict[str, Any]) -> str:
    if "results" in answer:
        return ", ".join(f"{count} {what}" for what, count in Counter(map(_outcome, answer["results"])).items())
    if "errors" in answer:
        return str(answer["errors"][0]["code"])
    if "low" in answer:
        return f"between {answer['low']:.2f} and {answer['high']:.2f}"
    if "quickest_order" in answer:
        return f"{len(answer['steps'])} steps"
    return "partial" if answer["ko"]["stopped"] == "work_limit" else "finished"
