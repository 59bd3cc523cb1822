"""The calculator page: its weight, and the server's time for an update of all eight skills."""

import random
import tempfile
import time
from http.client import HTTPConnection
from itertools import product
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import sync_playwright

from packs.repository import PackRepository
from rules.catalogue import DEFAULT_PACK, Catalogue
from rules.engine.terms import STATS
from tests.server import running_site
from tests.services import find_chromium

UPDATES = 300
WEIGHT_TARGET_KB, TIME_TARGET_MS = 100, 30


def run() -> None:
    catalogue = PackRepository().find(Catalogue, DEFAULT_PACK)
    assert isinstance(catalogue, Catalogue)
    with tempfile.TemporaryDirectory() as home, running_site(Path(home)) as site:
        connection = HTTPConnection(urlsplit(site.url).netloc)
        weigh(site.url)
        rng = random.Random(0)
        updates = [milliseconds(connection, f"/?{random_state(rng, catalogue)}") for _ in range(UPDATES)]
        baseline = [milliseconds(connection, "/healthz") for _ in range(UPDATES)]
    verdict = "met" if median(updates) <= TIME_TARGET_MS else "MISSED"
    print(f"an update   {median(updates):5.1f} ms median (target: at most {TIME_TARGET_MS}; {verdict})")
    print(f"            {quantiles(updates, n=20)[-1]:5.1f} ms at the 95th percentile")
    print(f"/healthz    {median(baseline):5.1f} ms median")


def weigh(url: str) -> None:
    """Print the size of all that Chromium downloads on a first visit, at a desk and on a phone, in each language."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        for width, language in product((1280, 360), ("en", "fr")):
            page = browser.new_page(viewport={"width": width, "height": 800}, locale=language)
            page.goto(url, wait_until="networkidle")
            sizes = {request.url: request.sizes() for request in page.requests()}
            kilobytes = sum(size["responseBodySize"] for size in sizes.values()) / 1000
            headers = sum(size["responseHeadersSize"] for size in sizes.values()) / 1000
            icons = [size["responseBodySize"] for address, size in sizes.items() if "game-icons" in address]
            verdict = "met" if kilobytes <= WEIGHT_TARGET_KB else "MISSED"
            print(
                f"first visit, {language}, {width:4} px  {kilobytes:5.1f} kB (target: at most {WEIGHT_TARGET_KB}; "
                f"{verdict}), with {len(icons)} icons of {sum(icons) / 1000:.1f} kB; {headers:.1f} kB of HTTP headers"
            )


def random_state(rng: random.Random, catalogue: Catalogue) -> str:
    state: dict[str, object] = {"pack": catalogue.pinned, "terrain": rng.choice(["", "", *catalogue.terrains])}
    for side in "ad":
        hero = rng.choice(catalogue.pack.heroes)
        state |= {f"{side}.hero": hero.slug, f"{side}.item": rng.choice(list(catalogue.items))}
        state |= {f"{side}.trait": rng.choice(list(catalogue.traits))}
        state |= {f"{side}.points.{stat}": rng.randint(0, 30) for stat in rng.sample(STATS, 2)}
        state |= {f"{side}.skill{slot}": skill for slot, skill in enumerate(rng.sample(hero.skills, 4), 1)}
    return urlencode(state)


def milliseconds(connection: HTTPConnection, path: str) -> float:
    start = time.perf_counter()
    _get(connection, path, {"HX-Request": "true"})
    return (time.perf_counter() - start) * 1000


def _get(connection: HTTPConnection, path: str, headers: dict[str, str]) -> bytes:
    connection.request("GET", path, headers={"Accept-Encoding": "gzip", **headers})
    response = connection.getresponse()
    assert response.status == 200, path
    return response.read()
