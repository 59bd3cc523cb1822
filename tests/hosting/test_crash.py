"""Nothing that was acknowledged is lost."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from itertools import count
from threading import Event

from tests.hosting.guest import HEROES, Guest
from tests.server import running_site
from tests.services import wait_until

WRITERS, WRITES_BEFORE_THE_KILL = 16, 160


def test_sixteen_writers_lose_nothing_to_a_kill(database):
    teams, shares, killed = [], {}, Event()

    def write(number, guest):
        try:
            for name in (f"Team {number}-{turn}" for turn in count()):
                assert guest.save_team(name).status == 302
                teams.append((guest, name))
                shared = guest.share(name)
                assert shared.status == 201
                shares[shared.json["code"]] = name
        except (OSError, HTTPException):
            assert killed.is_set()

    with running_site(database.home, **database.variables) as site, ThreadPoolExecutor(WRITERS) as pool:
        guests = [Guest(site) for _ in range(WRITERS // 2)]  # two writers each, from their very first write
        writers = [pool.submit(write, number, guest) for number, guest in enumerate(guests * 2)]
        try:
            wait_until(lambda: len(shares) >= WRITES_BEFORE_THE_KILL or any(writer.done() for writer in writers))
        finally:
            killed.set()
            for pid in (site.process.pid, *site.workers):
                os.kill(pid, signal.SIGKILL)
        for writer in writers:
            writer.result()
        assert len(site.log.splitlines()) == 1

    with running_site(database.home, workers=1, **database.variables) as site:
        found = {guest: guest.on(site).teams for guest in guests}
        assert [name for guest, name in teams if name not in found[guest]] == []
        assert all(heroes == HEROES for kept in found.values() for heroes in kept.values())  # none is half written
        assert {code: Guest(site).name_of_share(code) for code in shares} == shares
        assert Guest(site).save_team("Afterwards").status == 302
