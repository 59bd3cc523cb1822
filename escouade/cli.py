"""The `escouade` command: Django's management commands, with our settings."""

import gc
import os
import sys
from importlib.metadata import version

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

USAGE = """\
usage: escouade COMMAND [--help]

  serve [--host HOST] [--port PORT] [--workers N]   serve the site and the API
  loadpack FILE [--into SLUG] [--force]             check a pack file or a table, and publish it
  dumppack SLUG FILE [--force]                      write a pack as YAML, JSON or a workbook
  simulate TEAM_FILE TEAM_FILE [--battles N]        let the computer play two teams against each other
  backup FILE [--force]                             write the whole site to one file, while it serves
  restore FILE                                      fill an empty site from a backup
  createsuperuser                                   make an account for the admin, at /admin/
  changepassword NAME                               replace that account's password

Data lives in ESCOUADE_HOME. Django's commands work too, and `escouade help --commands` lists them.
"""


def tune_garbage_collector() -> None:
    """Collect less often: the engines make many small objects and no cycles, and the default doubles their time."""
    gc.freeze()
    gc.set_threshold(50_000)


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in ([], ["help"], ["-h"], ["--help"]):
        print(USAGE, end="")
        return
    if arguments == ["--version"]:
        print(version("escouade"))
        return
    tune_garbage_collector()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "escouade.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018  (Django would hide a bad setting behind "Unknown command")
        execute_from_command_line(["escouade", *arguments])
    except KeyboardInterrupt:
        sys.exit(130)
    except (ImproperlyConfigured, DatabaseError, OSError) as error:
        if "--traceback" in arguments:
            raise
        reason = " ".join(str(error).split())
        if isinstance(error, DatabaseError):
            reason = f"Cannot use the database {settings.DATABASES['default']['NAME']}: {reason}"
        sys.exit(f"escouade: {reason}")
