from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from core.commands import EscouadeCommand
from escouade.backup import command_file, restore


class Command(EscouadeCommand):
    help = "Fill a site that holds no users’ data from a backup, on either kind of database."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="made by `escouade backup`")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with command_file(file, "restore") as path:
            summary = restore(path)
        self.stdout.write(f"Restored {file} ({summary or 'no users’ data'}).")
