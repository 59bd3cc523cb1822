from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from rules.faults import Fault, Refusal
from rules.models import Access, Pack, Publication
from rules.packs.canonical import plain_of
from rules.packs.files import MAX_BYTES
from rules.packs.layouts import LAYOUTS
from rules.packs.prepare import prepare_database
from rules.packs.publish import publish
from rules.packs.revise import Conflict, revise
from rules.packs.shelf import Shelf
from rules.packs.tables.grid import Finding
from rules.packs.tables.headers import Content, table_contents
from rules.packs.tables.read import Options
from rules.packs.upload import Upload, read_upload
from rules.wording.faults import fault_advice


class Command(BaseCommand):
    help = "Check a pack file (YAML, JSON or a workbook) and make it that pack's current revision."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--into", metavar="SLUG", help="the pack to change; needed for a lone table, such as a CSV")
        parser.add_argument(
            "--table",
            choices=table_contents(*LAYOUTS.values()),
            help="what a lone table holds, if its headers do not tell",
        )

    def handle(self, *args: Any, file: Path, into: str | None, table: Content | None, **options: Any) -> None:
        try:
            with file.open("rb") as stream:
                content = stream.read(MAX_BYTES + 1)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        prepare_database()
        try:
            base = Shelf().find_any(into) if into else None
            if isinstance(base, Fault):
                raise Refusal([base])
            if base and table and table not in table_contents(LAYOUTS[base.game]):
                raise CommandError(f"{base.slug} is a pack of the other game, which has no table of {table}.")
            upload = read_upload(str(file), content, plain_of(base.pack) if base else None, Options(table))
            if upload.candidate is None:
                raise CommandError(_report(file, upload))
            origin = Publication.Origin.FILE
            catalogue, changed = (
                revise(base, upload.candidate, origin)
                if base
                else publish(upload.candidate, origin, guard=_spare_players_pack)
            )
        except Refusal as refusal:
            raise CommandError(" ".join(fault_advice(f) for f in refusal.faults)) from None
        except Conflict:
            raise CommandError("The pack was edited meanwhile, so nothing was changed. Run this again.") from None
        for note in upload.notes:
            self.stderr.write(_line(file, note))
        self.stdout.write(f"{'Loaded' if changed else 'Unchanged:'} {catalogue.pinned}")


def _spare_players_pack(pack: Pack) -> None:
    """A file that a player sent to the operator still holds their slug."""
    if Access.objects.filter(pack=pack, owner__isnull=False).exists():
        raise CommandError(
            f"{pack.slug} is a player’s own pack, so nothing was changed. To change it, add --into {pack.slug}. "
            "To make another pack, change the slug in the file."
        )


def _report(file: Path, upload: Upload) -> str:
    count = upload.fault_count
    lines = [f"{file} is refused, and nothing was changed. It has {count} fault{'s' * (count > 1)}:"]
    lines += [_line(file, fault) for fault in upload.faults]
    if count > len(upload.faults):
        lines.append(f"… and {count - len(upload.faults)} more.")
    return "\n".join(lines)


def _line(file: Path, finding: Finding) -> str:
    return ": ".join(
        filter(None, (f"{file}:{finding.line}" if finding.line else str(file), finding.where, finding.message))
    )
