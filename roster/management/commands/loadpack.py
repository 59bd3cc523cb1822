import re
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from core.commands import EscouadeCommand
from core.faults import Fault, InvalidInput
from core.schemas import SLUG_PATTERN, JsonDict
from core.wording.faults import MAX_LISTED, fault_with_suggestions
from packs.canonical import pack_as_dict
from packs.catalogue import AnyCatalogue
from packs.descriptions import unanswered_descriptions
from packs.edits import empty_pack
from packs.files import MAX_BYTES
from packs.games import LAYOUTS
from packs.loading import load_catalogue
from packs.models import Access, Pack, Publication
from packs.prepare import prepare_database
from packs.publish import edited_revision, publish
from packs.repository import PackRepository
from packs.revise import Conflict, revise
from roster.management.table_flags import (
    add_table_flags,
    answers_of,
    faulty_rows_hints,
    finding_hint,
    question_hint,
    refuse_unused_flags,
)
from roster.tables.headers import table_contents
from roster.tables.read import Options
from roster.tables.report import Finding
from roster.tables.sheet import some_of
from roster.upload import Upload, read_into_one_of
from rules.catalogue import Catalogue
from rules.set_repair import repairs
from rules.wording.sets import set_title


class Command(EscouadeCommand):
    help = "Check a pack file (YAML, JSON, a workbook or a table) and make it that pack's current revision."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        target = parser.add_mutually_exclusive_group()
        target.add_argument("--into", metavar="SLUG", help="the pack to change")
        target.add_argument("--new", dest="new_slug", metavar="SLUG", help="the pack to start from the file")
        parser.add_argument(
            "--table",
            choices=table_contents(*LAYOUTS.values()),
            help="what a lone table holds, if its headers do not tell",
        )
        parser.add_argument("--force", action="store_true", help="replace a pack that comes with Escouade")
        add_table_flags(parser)

    def handle(
        self,
        *args: Any,
        file: Path,
        into: str | None,
        new_slug: str | None,
        table: str | None,
        force: bool,
        **options: Any,
    ) -> None:
        try:
            with file.open("rb") as stream:
                content = stream.read(MAX_BYTES + 1)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        prepare_database()
        try:
            base = PackRepository().find_any(into) if into else None
            if isinstance(base, Fault):
                raise InvalidInput([base])
            if base and "@" not in str(into):
                base = PackRepository().edited(base)
            if base and table and table not in table_contents(LAYOUTS[base.game]):
                raise CommandError(f"{base.slug} is a pack of the other game, which has no table of {table}.")
            starts = {base.game: pack_as_dict(base.pack)} if base else _empty_packs(new_slug) if new_slug else {}
            table_options = Options(
                table, makes_types=bool(new_slug), answers=answers_of(options), base=base, find_pack=_stored_pack
            )
            upload = read_into_one_of(str(file), content, starts, table_options)
            refuse_unused_flags(options, upload)
            if upload.candidate is None:
                raise CommandError(_refusal_text(file, upload))
            new, origin = upload.candidate.catalogue, Publication.Origin.FILE
            old = base or _stored_pack(new.slug, new.game)
            if old and not force:
                _protect_bundled_pack(old, new, is_named=base is not None)
            catalogue, changed = (
                revise(base, upload.candidate, origin)
                if base
                else publish(upload.candidate, origin, guard=_protect_players_pack)
            )
        except InvalidInput as error:
            raise CommandError(" ".join(fault_with_suggestions(f) for f in error.faults)) from None
        except Conflict:
            raise CommandError("The pack was edited meanwhile, so nothing was changed. Run this again.") from None
        for note in (*upload.notes, *_description_notes(old, new), *_set_notes(old, new)):
            self.stderr.write(_finding_text(file, note))
        self.stdout.write(f"{'Loaded' if changed else 'Unchanged:'} {catalogue.pinned}")
        if changed and Pack.objects.filter(slug=catalogue.slug, holds_changes=True).exists():
            self.stdout.write("This pack holds its changes back: players get them with its next version.")


def _empty_packs(slug: str) -> dict[str, JsonDict]:
    """Return an empty pack of each game, since only the file tells which is meant."""
    if Pack.objects.filter(slug=slug).exists():
        raise CommandError(f"{slug} exists already, so nothing was changed. To change it, use --into {slug}.")
    return {game: empty_pack(slug, game) | {"slug": slug} for game in LAYOUTS}


def _stored_pack(slug: str, game: str) -> AnyCatalogue | None:
    """Return the pack that a file of this slug and game replaces, if there is one. The slug may not be checked yet."""
    stored = edited_revision(slug) if re.fullmatch(SLUG_PATTERN, slug) else None
    return load_catalogue(slug, stored.digest) if stored and stored.pack.game == game else None


def _protect_bundled_pack(old: AnyCatalogue, new: AnyCatalogue, is_named: bool) -> None:
    """Refuse to replace a bundled pack, whose slug an edited dump still holds. `--into` may patch it, not shrink it."""
    bundled = Publication.objects.filter(pack__slug=old.slug, origin=Publication.Origin.BUNDLED)
    if old.revision == new.revision or not bundled.exists():
        return
    removed = sum(len(old.entries(kind).keys() - new.entries(kind).keys()) for kind in old.kinds)
    if removed or not is_named:
        loss = f" and remove {removed} of its entries" if removed else ""
        raise CommandError(
            f"{old.slug} comes with Escouade, and this file would replace it{loss}, so nothing was changed. "
            f"To replace it, add --force. To make another pack, change the slug in the file"
            f"{' and leave out --into' if is_named else ''}."
        )


def _protect_players_pack(pack: Pack) -> None:
    """Refuse to replace a player's pack, whose slug is still in the file that they sent to the operator."""
    if Access.objects.filter(pack=pack, owner__isnull=False).exists():
        raise CommandError(
            f"{pack.slug} is a player’s own pack, so nothing was changed. To change it, add --into {pack.slug}. "
            "To make another pack, change the slug in the file."
        )


def _description_notes(old: AnyCatalogue | None, new: AnyCatalogue) -> Iterator[Finding]:
    """Yield a note for each description that may be a rule, where the upload page would ask."""
    for each in unanswered_descriptions(old, new):
        hint = (
            "so results that involve it say that they are not exact. If the description is not a rule, set "
            "unmodelled to false (in a table, write “Not a rule” under Not modelled)."
            if each.part.is_unmodelled
            else "and results leave the description out. If it is a rule, set unmodelled to true (in a table, write "
            "Yes under Not modelled)."
        )
        yield Finding(each.key, f"It has a description and no effects, {hint}")


def _set_notes(old: AnyCatalogue | None, new: AnyCatalogue) -> Iterator[Finding]:
    """Yield a note for each set that was repaired, and one for those that were removed from a hero that stays."""
    if not (isinstance(old, Catalogue) and isinstance(new, Catalogue)):
        return
    yield from (Finding("A set was repaired", line) for line in repairs(old, new))
    kept = {(hero.slug, each.slug) for hero in new.pack.heroes for each in hero.sets}
    heroes = (hero for hero in old.pack.heroes if hero.slug in new.heroes)
    if gone := [set_title(hero, each) for hero in heroes for each in hero.sets if (hero.slug, each.slug) not in kept]:
        yield Finding(f"Sets that the file lacks were removed ({len(gone)})", some_of(gone))


def _refusal_text(file: Path, upload: Upload) -> str:
    count = upload.fault_count + len(upload.questions)
    asked = [
        Finding(menu.where, f"{menu.question} {question_hint(menu, upload)}") for menu in upload.questions[:MAX_LISTED]
    ]
    lines = [f"{file} is refused, and nothing was changed. It has {count} fault{'s' * (count > 1)}:"]
    lines += [_finding_text(file, finding) for finding in (*asked, *upload.faults)]
    if more := count - len(asked) - len(upload.faults):
        lines.append(f"… and {more} more.")
    # A column that is left out may be the one that is missing.
    lines += [_finding_text(file, note) for note in upload.notes if note.topic == "column"]
    return "\n".join([*lines, *faulty_rows_hints(upload)])


def _finding_text(file: Path, finding: Finding) -> str:
    parts = (f"{file}:{finding.line}" if finding.line else str(file), finding.where, finding.message)
    return ": ".join(filter(None, parts)) + finding_hint(finding.topic)
