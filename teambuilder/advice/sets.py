"""Suggesting a set for a hero: a few different builds, each improved one part at a time to win more duels."""

from collections.abc import Container, Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from rules.engine.duel.solve import Bounds
from rules.sets import Build, NamedBuild
from teambuilder.advice.foes import CLOSE, MAX_FOES, QUICK, Foes, Progress, is_favourite
from teambuilder.advice.variations import NO_LOCKS, Locks, Part, Variations, differences

SHOWN = 3
_PARTS: tuple[Part, ...] = ("item", "skills", "spread", "skills", "item", "spread")  # one for each round
_CUTS = ((12, 8), (48, 2))  # at each cut, the builds duel at most so many foes, and so many builds are kept


class Flipped(NamedTuple):
    """A foe against which the favourite changes."""

    foe: NamedBuild
    before: Bounds
    after: Bounds


class SetSuggestion(NamedTuple):
    build: Build
    win_rate: float  # an estimate of its mean chance against all the foes
    newly_beats: list[Flipped]
    newly_loses_to: list[Flipped]


class SetSearch:
    """The last round changes nothing, and plays longer duels for the figures that are shown."""

    rounds = len(_PARTS) + 1

    def __init__(self, foes: Foes, start: Build, locks: Locks = NO_LOCKS, taken: Container[str] = ()) -> None:
        """`taken` names the items that other members hold, which are not suggested."""
        self._foes, self._start = foes, start
        self._variations = Variations(foes.catalogue, start, locks, taken)
        self.is_narrowed = self._variations.is_narrowed  # whether some skills or items are not tried

    def advance(self, progress: Progress) -> Progress:
        if progress.rounds >= len(_PARTS):
            return Progress(self.rounds, self._ranked(progress.builds[:SHOWN], CLOSE, MAX_FOES))
        lines = list(progress.builds[:SHOWN])
        if len(lines) < SHOWN:
            lines += self._ranked(self._variations.starts(), QUICK, _CUTS[-1][0])
        chosen: list[Build] = []
        for build in lines:
            tried = [build, *self._variations.of(build, _PARTS[progress.rounds])]
            # Each suggestion must differ from the better ones, or all would become the same build.
            tried = [each for each in tried if all(differences(each, other) >= 2 for other in chosen)]
            if tried and len(chosen) < SHOWN:
                chosen.append(self._best(tried))
        return Progress(progress.rounds + 1, self._ranked(chosen, QUICK, MAX_FOES))

    def finish(self) -> Progress:
        progress = Progress()
        while progress.rounds < self.rounds:
            progress = self.advance(progress)
        return progress

    def present_win_rate(self, progress: Progress) -> float:
        """Return that of the player's own build, measured as the suggestions are."""
        return _win_rate(self._foes.duels(self._start, self._steps(progress)))

    def suggestions(self, progress: Progress) -> list[SetSuggestion]:
        """Return the best so far, each compared with the player's own build."""
        steps, found = self._steps(progress), []
        before = self._foes.duels(self._start, steps)
        for build in progress.builds[:SHOWN]:
            after = self._foes.duels(build, steps)
            duels = list(map(Flipped, self._foes.all, before, after))
            duels.sort(key=lambda each: -abs(each.after.estimate - each.before.estimate))
            gained = [each for each in duels if is_favourite(each.after) and not is_favourite(each.before)]
            lost = [each for each in duels if is_favourite(each.before) and not is_favourite(each.after)]
            found.append(SetSuggestion(build, _win_rate(after), gained, lost))
        return found

    def _steps(self, progress: Progress) -> int:
        return CLOSE if progress.rounds >= self.rounds else QUICK

    def _best(self, builds: Sequence[Build]) -> Build:
        """The first build is never cut, so a worse one cannot replace it by doing well against a few foes."""
        rivals = builds
        for most_foes, kept in _CUTS:
            rivals = self._ranked(rivals, QUICK, most_foes)[:kept]
        return self._ranked([builds[0], *rivals], QUICK, MAX_FOES)[0]

    def _ranked(self, builds: Iterable[Build], steps: int, most_foes: int) -> list[Build]:
        places, unique = self._foes.sample(most_foes), {build.key: build for build in builds}
        return sorted(unique.values(), key=lambda build: -_win_rate(self._foes.duels(build, steps, places)))


def _win_rate(duels: Sequence[Bounds]) -> float:
    return fmean(duel.estimate for duel in duels)
