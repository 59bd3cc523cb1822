from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.urls import reverse

from battles.record import MAX_SEED, BattleRecord, battle_warnings
from battles.wording import Narrator, starting_terrain_text, summarize
from calculator.calculate import too_complex
from core.commands import EscouadeCommand
from core.decoding import decode_text
from core.faults import Fault, InvalidInput
from core.odds import REQUEST_STEPS, WorkLimit
from core.wording.faults import fault_with_suggestions
from packs.prepare import prepare_database
from packs.repository import PackRepository
from rules.catalogue import DEFAULT_PACK, Catalogue
from rules.engine.battle.series import Score, Series
from teambuilder.common.text import MAX_TEXT
from teambuilder.lineup import Lineup
from teambuilder.text.read import read_pasted

_MAX_BATTLES = 1_000_000
_OUTCOMES = ("A win", "A loss", "A draw")


class Command(EscouadeCommand):
    help = "Let the computer play two teams against each other, and print how often the first one wins."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs=2, type=Path, metavar="TEAM_FILE", help="a team in its text form")
        parser.add_argument("--pack", default=DEFAULT_PACK, help="a slug, or slug@revision (default: %(default)s)")
        parser.add_argument("--battles", type=int, default=100, help="default: %(default)s")
        parser.add_argument("--seed", type=int, default=0, help="the first battle’s (default: %(default)s)")
        parser.add_argument("--terrain", help="the slug of one that each battle starts under")

    def handle(
        self, *args: Any, files: list[Path], pack: str, battles: int, seed: int, terrain: str | None, **options: Any
    ) -> None:
        if not 1 <= battles <= _MAX_BATTLES or abs(seed) > MAX_SEED:
            raise CommandError(f"--battles runs from 1 to {_MAX_BATTLES:,}, and --seed from -2^64 to 2^64.")
        prepare_database()
        if isinstance(catalogue := PackRepository().find(Catalogue, pack), Fault):
            raise CommandError(fault_with_suggestions(catalogue))
        if terrain is not None and terrain not in catalogue.terrains:
            known = ", ".join(catalogue.terrains) or "none"
            raise CommandError(f"{catalogue.pinned} has no terrain “{terrain}”. Its terrains: {known}.")
        first, second = (self._team(file, catalogue) for file in files)
        record = BattleRecord.between(first, second, seed, terrain)
        record = record._replace(warnings=battle_warnings(record.teams, catalogue, terrain))
        for warning in record.warnings:
            self.stderr.write(fault_with_suggestions(warning))
        series = Series(catalogue, record.loadouts, seed, Score(), record.opening)
        try:
            while series.score.battles < battles:
                series.advance(battles, REQUEST_STEPS)
                if self.stderr.isatty():
                    self.stderr.write(f"{series.score.battles} of {battles}", str, ending="\r")
        except WorkLimit:
            raise CommandError(fault_with_suggestions(too_complex("battle"))) from None
        except KeyboardInterrupt:
            if not series.score.battles:
                raise
        self._report(record, series.score)

    def _team(self, file: Path, catalogue: Catalogue) -> Lineup:
        try:
            with file.open("rb") as stream:
                text = decode_text(stream.read(4 * MAX_TEXT + 4))
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except InvalidInput as error:
            raise CommandError(f"{file}: {fault_with_suggestions(error.faults[0])}") from None
        pasted = read_pasted(text, catalogue, ())
        team = pasted.lineup
        faults = [
            f"{file}:{line}: {fault_with_suggestions(fault, pasted.lineup.catalogue)}" for line, fault in pasted.errors
        ]
        if not (faults or team.members):
            faults = [fault_with_suggestions(Fault("no_hero" if text.strip() else "empty_file"))]
        if pasted.lineup.catalogue.pinned != catalogue.pinned:
            faults.append(f"It links to a team of {pasted.lineup.catalogue.pinned}: give that as --pack.")
        if faults:
            raise CommandError("\n".join([f"{file} is not a team of {catalogue.pinned}.", *faults]))
        for line, fault in pasted.warnings:
            self.stderr.write(f"{file}:{line}: {fault_with_suggestions(fault, catalogue)}")
        name = team.name or "".join(filter(str.isprintable, file.stem))[:60].strip() or None
        return Lineup(catalogue, name, None, team.members)

    def _report(self, record: BattleRecord, score: Score) -> None:
        narrator = Narrator(record)
        found, (first, second) = summarize(score, narrator), narrator.teams
        lines = [
            f"{first} against {second} on {record.catalogue.pinned}. Battles: {score.battles}.",
            f"{first} wins {found.rate} (95% confidence interval: {found.interval}).",
            found.tally,
            "This measures the computer’s play with these teams, not a person’s.",
        ]
        if record.terrain:
            lines.append(starting_terrain_text(record))
        if not record.is_exact:
            lines.append("These figures are not exact: a rule is not modelled.")
        room = max(len(name) for name in (first, second, *narrator.members[0], *narrator.members[1]))
        for team, heroes in zip(narrator.teams, found.heroes, strict=True):
            lines += ["", f"{team:{room}}  KOs a battle  goes down"]
            lines += [f"{hero.name:{room}}  {hero.kos:>12}  {hero.falls:>9}" for hero in heroes]
        replay = f"{settings.ESCOUADE_URL or 'http://127.0.0.1:8000'}{reverse('replay')}"
        for outcome, (seed, choices) in sorted(score.samples.items()):
            lines += ["", f"{_OUTCOMES[outcome]}: {replay}?b={record._replace(seed=seed, choices=choices).token}"]
        self.stdout.write("\n".join(lines))
