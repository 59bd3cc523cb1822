import hashlib
import os
import signal
import socket
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connections
from django.db.backends.signals import connection_created
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from escouade import environment
from escouade.management.patience import limit_waits
from rules.packs.prepare import home_lock, prepare_database

# Counting holds the interpreter, so more threads only serve to let short requests pass a long one.
THREADS_PER_WORKER = 4
# Bundled with our dependencies, and never used: several megabytes that would be compressed at each upgrade.
UNUSED_STATIC = ["redoc*", "htmax-*", "htmx-4*", "select2", "jquery.js", "xregexp.js"]


class Command(BaseCommand):
    help = "Migrate the database, load the bundled packs, and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.usage = "%(prog)s [--host HOST] [--port PORT] [--workers N]"  # Django's own options would bury ours
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens the site to your network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=min(os.cpu_count() or 1, 2), help="processes")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1 or not 0 < port < 65536:
            raise CommandError("--workers must be at least 1, and --port from 1 to 65535.")
        address = _free_address(host, port)
        for warning in environment.warnings():
            self.stderr.write(warning)
        prepare_database()
        _collect_static()
        get_internal_wsgi_application()  # now, so that forked workers answer as soon as the address is shown
        connections.close_all()  # a connection must not be shared with the workers
        connection_created.connect(limit_waits)
        server = Granian(
            "escouade.wsgi:application",
            address=address,
            port=port,
            interface=Interfaces.WSGI,
            workers=workers,
            blocking_threads=THREADS_PER_WORKER,
            websockets=False,
            log_level=LogLevels.error,
            respawn_failed_workers=True,
            workers_kill_timeout=5,
        )
        _stop_with_the_terminal(server)
        self.stdout.write(f"Escouade is at http://{f'[{host}]' if ':' in host else host}:{port}/ (Ctrl+C stops it)")
        self.stdout.flush()
        server.serve()


def _free_address(host: str, port: int) -> str:
    """granian shares a port with another granian in silence, and takes no host name."""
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


def _stop_with_the_terminal(server: Any) -> None:
    if sys.platform == "win32":
        return
    # granian takes a hang-up for "reload": closing the terminal would leave the port held by an unseen server.
    under_nohup = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
    handler = signal.SIG_IGN if under_nohup else server.signal_handler_interrupt
    server.on_startup(lambda: signal.signal(signal.SIGHUP, handler))
    # A terminal signals the workers too. One that gets this and its parent's SIGTERM at once hangs until it is killed.
    os.register_at_fork(after_in_child=lambda: signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGHUP}))


def _collect_static() -> None:
    """Hashing and compressing take seconds, so they are skipped when no file has changed."""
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
