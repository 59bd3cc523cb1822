"""The team builder: a save, the analysis that follows it, a first view, and the queries of the list."""

import gzip
import random
import re
import tempfile
import time
from html import unescape
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from statistics import median
from urllib.parse import urlencode, urlsplit

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from core.owners.device import COOKIE, Device
from packs.repository import PackRepository
from rules.catalogue import DEFAULT_PACK, Catalogue
from rules.display.labels import build_fields
from rules.display.links import SLOTS
from rules.engine.builds import Points, may_hold
from rules.engine.terms import MAX_POINTS, MAX_SKILLS, MAX_STAT_POINTS, STATS, TEAM_SIZE
from teambuilder.forms import PREFIX
from teambuilder.lineup import Lineup, Member
from teambuilder.store import store
from teambuilder.text.write import write_team
from tests.server import running_site

TEAMS, EDITS_A_TEAM = 10, 6
SAVE_TARGET_MS, WHOLE_TARGET_MS, AGAIN_TARGET_MS = 100, 3000, 1000


class Player:
    """One connection and its cookies."""

    def __init__(self, url: str) -> None:
        self._connection = HTTPConnection(urlsplit(url).netloc, timeout=60)
        self._cookies = SimpleCookie()
        self.html, self.redirect = "", ""

    def ask(self, path: str, fields: dict[str, str] | None = None) -> float:
        """Time a request, in milliseconds. `fields` are posted as htmx would, with the last page's hidden fields."""
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in self._cookies.items())
        headers, body = {"Accept-Encoding": "gzip", "Cookie": cookies}, None
        if path.startswith("/threats"):
            headers["HX-Request"] = "true"
        if fields is not None:
            hidden = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', self.html)
            body = urlencode({name: unescape(value) for name, value in hidden} | fields)
            headers |= {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}
        start = time.perf_counter()
        self._connection.request("POST" if body else "GET", path, body, headers)
        response = self._connection.getresponse()
        content = response.read()
        milliseconds = (time.perf_counter() - start) * 1000
        assert response.status == 200, (path, response.status)
        for cookie in response.headers.get_all("Set-Cookie", []):
            self._cookies.load(cookie)
        if path != "/healthz":
            self.html = (gzip.decompress(content) if response.getheader("Content-Encoding") else content).decode()
            self.redirect = response.getheader("HX-Redirect", "")
        return milliseconds

    def finish_analysis(self) -> float:
        """Ask for the last page's threats until all are known, as its script does. Return the milliseconds taken."""
        page, milliseconds = self.html, 0.0
        while later := re.search(r'data-later="([^"]*)"', self.html):
            milliseconds += self.ask(unescape(later[1]))
        assert 'class="duel-card ' in self.html, "the page has no duel"
        self.html = page
        return milliseconds


def run() -> None:
    catalogue, rng = PackRepository().require(Catalogue, DEFAULT_PACK), random.Random(0)
    views, wholes, saves, agains, baseline = [], [], [], [], []
    with tempfile.TemporaryDirectory() as home, running_site(Path(home)) as site:
        player = Player(site.url)
        for _ in range(TEAMS):
            members = _members(rng, catalogue)
            player.ask("/teams/import")
            player.ask("/teams/import", {"text": write_team(None, members, catalogue), "do": "save"})
            editor = player.redirect
            views.append(player.ask(editor))
            wholes.append(views[-1] + player.finish_analysis())
            for number in range(EDITS_A_TEAM):
                index = number % TEAM_SIZE
                saves.append(_save(player, editor, _fields(members[index]._replace(points=_points(rng)), index)))
                agains.append(saves[-1] + player.finish_analysis())
                baseline.append(player.ask("/healthz"))
    _print_times("the save alone", saves, SAVE_TARGET_MS)
    _print_times("a whole analysis", wholes, WHOLE_TARGET_MS)
    _print_times("again after an edit", agains, AGAIN_TARGET_MS)
    print(f"/healthz           {median(baseline):6.1f} ms median")
    print(f"a first view       {median(views[1:]):6.1f} ms median; {views[0]:.0f} ms for the server's very first")
    few, many = (_list_queries(rng, catalogue, count) for count in (5, 500))
    verdict = "met" if few == many else "MISSED"
    print(f"my teams           {few} queries with 5 teams, {many} with 500 (target: as many; {verdict})")


def _print_times(label: str, times: list[float], target: int) -> None:
    verdict = "met" if median(times) <= target else "MISSED"
    print(f"{label:19}{median(times):6.1f} ms median, {max(times):.0f} at worst (target: at most {target}; {verdict})")


def _save(player: Player, editor: str, fields: dict[str, str]) -> float:
    milliseconds = player.ask(editor, fields)
    assert "data-unsaved" not in player.html, "the edit was refused"
    return milliseconds


def _members(rng: random.Random, catalogue: Catalogue) -> tuple[Member, ...]:
    return tuple(
        Member(
            hero,
            None,
            rng.choice([item for item in catalogue.items.values() if may_hold(hero, item)]),
            rng.choice(list(catalogue.traits.values())),
            _points(rng),
            tuple(catalogue.skills[slug] for slug in rng.sample(hero.skills, MAX_SKILLS)),
        )
        for hero in rng.sample(catalogue.pack.heroes, TEAM_SIZE)
    )


def _points(rng: random.Random) -> Points:
    """Spread all the points at random over six stats, since a repeated build would find its duels cached."""
    spent = rng.sample([stat for stat in STATS for _ in range(MAX_STAT_POINTS)], MAX_POINTS)
    return {stat: spent.count(stat) for stat in STATS}


def _fields(member: Member, index: int) -> dict[str, str]:
    slugs = {"hero": member.hero.slug, "item": member.item.slug if member.item else ""}
    slugs |= zip(SLOTS, (skill.slug for skill in member.skills), strict=True)
    fields = {f"{PREFIX}.{name}": slug for name, slug in slugs.items()}
    return fields | build_fields(PREFIX, member.points, member.trait) | {"editing": str(index)}


@transaction.atomic
def _list_queries(rng: random.Random, catalogue: Catalogue, count: int) -> int:
    device, client = Device(""), Client()
    lineups = [Lineup(catalogue, None, None, _members(rng, catalogue)) for _ in range(count)]
    store.create_teams(device.get_or_create_owner(), lineups)
    client.cookies[COOKIE] = device.token or ""
    assert f"{count} teams" in client.get("/teams").content.decode()  # and the pack is now loaded
    with CaptureQueriesContext(connection) as queries:
        client.get("/teams")
    transaction.set_rollback(True)
    return len(queries)
