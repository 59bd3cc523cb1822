from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from rules.faults import Refusal
from rules.packs.files import MAX_BYTES, PackFile
from rules.packs.prepare import prepare_database
from rules.packs.publish import publish
from rules.wording.faults import MAX_LISTED, fault_message, with_suggestions


class Command(BaseCommand):
    help = "Check a pack file (YAML or JSON) and make it that pack's current revision."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as stream:
                source = PackFile(str(file), stream.read(MAX_BYTES + 1))
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        prepare_database()
        try:
            catalogue, changed = publish(source.read())
        except Refusal as refusal:
            raise CommandError(_report(source, refusal)) from None
        self.stdout.write(f"{'Loaded' if changed else 'Unchanged:'} {catalogue.pinned}")


def _report(source: PackFile, refusal: Refusal) -> str:
    count = len(refusal.faults)
    lines = [f"{source.name} is refused, and nothing was changed. It has {count} fault{'s' * (count > 1)}:"]
    for line, entry, fault in source.place(refusal.faults[:MAX_LISTED]):
        where = fault.dotted_path + (f" ({entry[:60]})" if entry else "")
        message = with_suggestions(fault_message(fault), fault.suggestions)
        lines.append(": ".join(filter(None, (f"{source.name}:{line}", where, message))))
    if count > MAX_LISTED:
        lines.append(f"… and {count - MAX_LISTED} more.")
    return "\n".join(lines)
