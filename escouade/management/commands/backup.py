from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from core.commands import EscouadeCommand
from escouade.backup import back_up, command_file


class Command(EscouadeCommand):
    help = "Write the whole site to one file. It may go on serving meanwhile."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="an earlier backup of this site is replaced")
        parser.add_argument("--force", action="store_true", help="also replace another site’s backup, or a damaged one")

    def handle(self, *args: Any, file: Path, force: bool, **options: Any) -> None:
        with command_file(file, "write") as path:
            summary = back_up(path, force)
        self.stdout.write(f"Wrote {file} ({summary or 'no users’ data'}).")
