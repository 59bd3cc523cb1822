from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from escouade.backup.site import restore
from escouade.management.files import working_on


class Command(BaseCommand):
    help = "Fill a site that holds no users’ data from a backup, on either kind of database."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.usage = "%(prog)s FILE"
        parser.add_argument("file", type=Path, metavar="FILE", help="made by `escouade backup`")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with working_on(file, "restore") as path:
            held = restore(path)
        self.stdout.write(f"Restored {file} ({held or 'no users’ data'}).")
