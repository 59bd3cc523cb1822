"""Making the database ready, so that a first start needs no set-up."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import connection

from packs.files import PackFile
from packs.games import GAMES
from packs.models import Publication
from packs.publish import publish

_SETUP_LOCK = 0x65_73_63_6F  # any number that no other program on the database locks


def prepare_database() -> None:
    with setup_lock():
        call_command("migrate", interactive=False, verbosity=0)
        load_bundled_packs()


def load_bundled_packs() -> None:
    """Publish each game's default pack, unless it has been edited on this server."""
    for path in sorted((game.default_pack_file for game in GAMES.values()), key=lambda path: path.name):
        publish(PackFile(path.name, path.read_text("utf-8")).read(), Publication.Origin.BUNDLED)


@contextmanager
def setup_lock() -> Iterator[None]:
    """Lock the database, so that servers that start together, perhaps on several machines, do not both migrate it."""
    with home_lock():
        if connection.vendor != "postgresql":
            yield
            return
        for tries in count(1):
            if _lock_query("SELECT pg_try_advisory_lock(%s)"):  # waiting in the database would meet its lock timeout
                break
            if tries == 50:
                logging.getLogger(__name__).warning("Waiting for another server’s migration, backup or restore.")
            time.sleep(0.2)
        try:
            yield
        finally:
            _lock_query("SELECT pg_advisory_unlock(%s)")


def _lock_query(query: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(query, [_SETUP_LOCK])
        return bool(cursor.fetchone()[0])


@contextmanager
def home_lock() -> Iterator[None]:
    """Lock the data folder, so that two commands that start together do not both set it up."""
    with (settings.ESCOUADE_HOME / "setup.lock").open("w") as file:
        locks.lock(file, locks.LOCK_EX)
        yield
