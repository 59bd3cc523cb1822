import hashlib
import os
import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import DatabaseError, connections

from core.commands import EscouadeCommand
from escouade.cleanup import clean_up
from escouade.environment import misspelt_variables
from escouade.server.processes import Server
from packs.prepare import home_lock, prepare_database

# Bundled with our dependencies, and never used: several megabytes that would be compressed at each upgrade.
UNUSED_STATIC = ["redoc*", "htmax-*", "htmx-4*", "select2", "jquery.js", "xregexp.js"]


class Command(EscouadeCommand):
    help = "Migrate the database, load the bundled packs, and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens the site to your network")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument(
            "--workers",
            type=int,
            default=min(os.cpu_count() or 1, 2),
            metavar="N",
            help="how many processes serve (default: %(default)s)",
        )

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1 or not 0 < port < 65536:
            raise CommandError("--workers must be at least 1, and --port from 1 to 65535.")
        address = _free_address(host, port)
        for name, meant in misspelt_variables().items():
            self.stderr.write(f"{name} is not a setting, and is ignored. Did you mean {meant}?")
        prepare_database()
        try:
            clean_up()
        except (DatabaseError, OSError) as error:  # a full disk, say: the site can still be read
            self.stderr.write(f"The clean-up failed, and will be tried again in an hour: {error}")
        _collect_static()
        connections.close_all()  # a connection must not be shared with the workers
        url = f"http://{f'[{host}]' if ':' in host else host}:{port}/"
        Server(address, port, workers, on_ready=lambda: self._announce(url)).run()

    def _announce(self, url: str) -> None:
        self.stdout.write(f"Escouade is at {url} (Ctrl+C stops it)")
        self.stdout.flush()


def _free_address(host: str, port: int) -> str:
    """Resolve the host, and check that the port is free. granian takes no host name, and would share a busy port."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda option: option[0] != socket.AF_INET)
        socket.create_server((str(address[0]), port), family=family).close()
    except UnicodeError:
        raise CommandError(f"--host must be a name or an address, not {host!r}.") from None
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise CommandError(f"Cannot listen on {host}:{port} ({reason}): try another --host or --port.") from None
    return str(address[0])


def _collect_static() -> None:
    """Run `collectstatic`, which takes seconds, only if a static file has changed."""
    digest = hashlib.sha256()
    for finder in get_finders():
        for path, storage in sorted(finder.list(UNUSED_STATIC), key=lambda found: found[0]):
            with storage.open(path) as file:
                digest.update(path.encode() + file.read())
    stamp = settings.STATIC_ROOT / ".sources"
    with home_lock():
        if not stamp.exists() or stamp.read_text() != digest.hexdigest():
            call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=UNUSED_STATIC)
            stamp.write_text(digest.hexdigest())
