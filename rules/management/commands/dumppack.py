from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from rules.faults import Fault
from rules.packs.canonical import document_of
from rules.packs.files import SUFFIXES, file_text
from rules.packs.prepare import prepare_database
from rules.packs.shelf import Shelf
from rules.wording.faults import fault_message, with_suggestions


class Command(BaseCommand):
    help = "Write a pack to a YAML or JSON file, which loads back as the same revision."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the pack, or slug@revision for an earlier revision")
        parser.add_argument("file", type=Path, help="ends in .yaml, .yml or .json")

    def handle(self, *args: Any, slug: str, file: Path, **options: Any) -> None:
        if file.suffix.lower() not in SUFFIXES:
            raise CommandError(f"Cannot tell which format {file} is to have: end its name in {', '.join(SUFFIXES)}.")
        prepare_database()
        catalogue = Shelf().find(slug)
        if isinstance(catalogue, Fault):
            raise CommandError(with_suggestions(fault_message(catalogue), catalogue.suggestions))
        try:
            file.write_text(file_text(document_of(catalogue.pack), file.name), encoding="utf-8")
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {catalogue.pinned} to {file}")
