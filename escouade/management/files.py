"""What `backup` and `restore` share: failing well."""

import getpass
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError


@contextmanager
def working_on(file: Path, verb: str) -> Iterator[Path]:
    """A fault of the disk names the file, and SIGTERM leaves no scratch copy of the database behind."""
    path = Path(os.path.expanduser(file)).absolute()
    earlier = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        yield path
    except OSError as error:
        advice = ""
        if isinstance(error, PermissionError):  # root's commands run as the service's user
            advice = f" as the user {getpass.getuser()}: use a file of that user’s, in {settings.ESCOUADE_HOME} say"
        raise CommandError(f"Cannot {verb} {path} ({error.strerror or error}){advice}.") from error
    finally:
        signal.signal(signal.SIGTERM, earlier)
