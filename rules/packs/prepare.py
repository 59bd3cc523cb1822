"""Making the database ready, so that a first start needs no set-up."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.core.management import call_command

from rules.models import Publication
from rules.packs.files import PackFile
from rules.packs.publish import publish

BUNDLED = Path(__file__).parent / "bundled"


def prepare_database() -> None:
    with home_lock():
        call_command("migrate", interactive=False, verbosity=0)
        load_bundled_packs()


def load_bundled_packs() -> None:
    """A pack that somebody has edited on this server stays as it is."""
    for path in sorted(BUNDLED.glob("*.yaml")):
        publish(PackFile(path.name, path.read_bytes()).read(), Publication.Origin.BUNDLED)


@contextmanager
def home_lock() -> Iterator[None]:
    """Two commands started together must not both set up the same folder."""
    with (settings.ESCOUADE_HOME / "setup.lock").open("w") as file:
        locks.lock(file, locks.LOCK_EX)
        yield
