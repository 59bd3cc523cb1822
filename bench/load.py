"""A mixed load on 64 connections for 30 s, on two workers. Target: no refusal, and steady memory within 150 MB."""

import json
import random
import secrets
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from statistics import median, quantiles
from urllib.parse import urlencode

from bench.sites import databases, worker_megabytes
from bench.varied_teams import varied_lineup
from packs.repository import PackRepository
from rules.catalogue import DEFAULT_PACK, Catalogue
from teambuilder.text.write import write_team
from tests.hosting.guest import CSRF
from tests.server import Site, running_site

CONNECTIONS, WARM_SECONDS, SECONDS, BASELINE_SECONDS, TARGET_MEGABYTES = 64, 10, 30, 5, 150
MAX_MEMORY_GROWTH = 1.1  # the most that memory may grow after the first third

_JSON, _FORM = "application/json", "application/x-www-form-urlencoded"


class Visitor:
    """One connection, from an address of its own behind a proxy, so that the rate limits do their work."""

    def __init__(self, site: Site, number: int) -> None:
        self._site, self._rng, self._catalogue = (
            site,
            random.Random(number),
            PackRepository().require(Catalogue, DEFAULT_PACK),
        )
        cookies = f"device={secrets.token_hex(20)}; csrftoken={CSRF}"
        self._headers = {"Cookie": cookies, "X-Forwarded-For": f"192.0.2.{number}", "Accept-Encoding": "gzip"}
        self._team = self._share = "/packs"  # a stand-in until the visitor has made a team and a share
        self.answers: list[tuple[int, float]] = []

    def keep_asking(self, ask: "Callable[[Visitor], object]", seconds: float) -> None:
        self.answers, deadline = [], time.monotonic() + seconds
        self._connection = HTTPConnection(self._site.url.removeprefix("http://"), timeout=60)
        while time.monotonic() < deadline:
            ask(self)
        self._connection.close()

    def probe(self) -> None:
        self._ask("/healthz")

    def do_anything(self) -> None:
        [action] = self._rng.choices(list(MIX), list(MIX.values()))
        action(self)

    def calculate(self) -> None:
        attacker, defender = self._rng.sample(self._catalogue.pack.heroes, 2)
        sides = {"attacker": {"hero": attacker.slug}, "defender": {"hero": defender.slug}}
        self._ask("/api/v1/calc", json.dumps(sides | {"skill": self._rng.choice(attacker.skills)}))

    def open_calculator(self) -> None:
        attacker, defender = self._rng.sample(self._catalogue.pack.heroes, 2)
        self._ask(f"/?a.hero={attacker.slug}&d.hero={defender.slug}")

    def open_skirmish(self) -> None:
        self._ask("/skirmish")

    def list_teams(self) -> None:
        self._ask("/teams")

    def open_team(self) -> None:
        self._ask(self._team)

    def open_share(self) -> None:
        self._ask(self._share)

    def save_team(self) -> None:
        text = write_team(None, varied_lineup(self._catalogue, self._rng).members, self._catalogue)
        form = urlencode({"text": text, "do": "save", "csrfmiddlewaretoken": CSRF})
        self._team = self._ask("/teams/import", form, _FORM)[0] or self._team

    def share(self) -> None:
        members = [{"hero": hero.slug} for hero in self._rng.sample(self._catalogue.pack.heroes, 6)]
        if code := json.loads(self._ask("/api/v1/shares", json.dumps({"members": members}))[1]).get("code"):
            self._share = f"/t/{code}"

    def _ask(self, path: str, body: str | None = None, kind: str = _JSON) -> tuple[str | None, bytes]:
        start = time.perf_counter()
        self._connection.request("POST" if body else "GET", path, body, self._headers | {"Content-Type": kind})
        response = self._connection.getresponse()
        content = response.read()
        self.answers.append((response.status, (time.perf_counter() - start) * 1000))
        return response.getheader("Location"), content


MIX = {
    Visitor.calculate: 40,
    Visitor.open_calculator: 20,
    Visitor.open_share: 10,
    Visitor.open_skirmish: 5,
    Visitor.list_teams: 5,
    Visitor.open_team: 5,
    Visitor.save_team: 10,
    Visitor.share: 5,
}


def run() -> None:
    for name, new_database in databases():
        database = new_database()
        variables = database.variables | {"ESCOUADE_RATE_LIMIT": "on", "ESCOUADE_PROXIES": "127.0.0.1"}
        with running_site(database.home, **variables) as site:
            visitors = [Visitor(site, number) for number in range(CONNECTIONS)]
            _apply_load(site, visitors, Visitor.do_anything, WARM_SECONDS)
            print(f"{name:10} mixed     {_apply_load(site, visitors, Visitor.do_anything, SECONDS)}")
            print(f"{name:10} /healthz  {_apply_load(site, visitors, Visitor.probe, BASELINE_SECONDS)}")


def _apply_load(site: Site, visitors: list[Visitor], ask: Callable[[Visitor], object], seconds: int) -> str:
    start, memory = time.perf_counter(), []
    with ThreadPoolExecutor(len(visitors)) as pool:
        running = [pool.submit(visitor.keep_asking, ask, seconds) for visitor in visitors]
        for _ in range(3):
            time.sleep(seconds / 3)
            memory.append(worker_megabytes(site, "VmRSS"))
        for each in running:
            each.result()
    statuses, times = zip(*(answer for visitor in visitors for answer in visitor.answers), strict=True)
    is_met = max(statuses) < 400 and max(memory) <= min(TARGET_MEGABYTES, MAX_MEMORY_GROWTH * memory[0])
    return (
        f"{len(times) / (time.perf_counter() - start):5.0f} requests a second; median {median(times):.0f} ms, "
        f"p99 {quantiles(times, n=100)[-1]:.0f} ms; a worker holds {', '.join(map(str, memory))} MB by thirds; "
        f"statuses {dict(sorted(Counter(statuses).items()))} ({'met' if is_met else 'MISSED'})"
    )
