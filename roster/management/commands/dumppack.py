from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.utils import translation

from core.commands import EscouadeCommand
from core.faults import Fault
from core.wording.faults import fault_with_suggestions
from packs.prepare import prepare_database
from packs.repository import PackRepository
from roster.download import MEDIA_TYPES, pack_file


class Command(EscouadeCommand):
    help = "Write a pack as YAML, JSON or a workbook, which loads back as the same revision."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the pack, or slug@revision for an earlier revision")
        parser.add_argument("file", type=Path, help="ends in .yaml, .yml, .json or .xlsx")
        parser.add_argument("--lang", choices=dict(settings.LANGUAGES), default="en", help="of a workbook’s headers")
        parser.add_argument("--force", action="store_true", help="overwrite the file if it exists")

    def handle(self, *args: Any, slug: str, file: Path, lang: str, force: bool, **options: Any) -> None:
        if file.suffix.lower() not in MEDIA_TYPES:
            raise CommandError(f"Cannot tell which format {file} is to have: end its name in {', '.join(MEDIA_TYPES)}.")
        prepare_database()
        catalogue = PackRepository().find_any(slug)
        if isinstance(catalogue, Fault):
            raise CommandError(fault_with_suggestions(catalogue))
        # Loading a dump of the released revision back would undo the held changes.
        if "@" not in slug and (draft := PackRepository().edited(catalogue)).revision != catalogue.revision:
            self.stderr.write(f"This includes unreleased changes. Players get {catalogue.pinned}.")
            catalogue = draft
        with translation.override(lang):
            content = pack_file(catalogue, file.suffix.lower())
        try:
            with file.open("wb" if force else "xb") as stream:
                stream.write(content)
        except FileExistsError:
            raise CommandError(f"{file} exists, and was left as it is. To overwrite it, add --force.") from None
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {catalogue.pinned} to {file}")
