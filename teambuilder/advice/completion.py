"""Filling a team's empty places one by one, each with the best suggestion, a short round at a time."""

from collections.abc import Sequence

from rules.engine.terms import TEAM_SIZE
from rules.sets import Build
from teambuilder.advice.foes import Foes, Progress
from teambuilder.advice.heroes import HeroSearch, HeroSuggestion


class Completion:
    """The search for a whole team. Its progress lists the heroes chosen, then the candidates for the next place."""

    def __init__(self, foes: Foes, team: Sequence[Build]) -> None:
        self._foes, self._team = foes, team
        self.rounds = HeroSearch.rounds * (TEAM_SIZE - len(team))

    def advance(self, progress: Progress) -> Progress:
        chosen = self.chosen(progress)
        within = Progress(progress.rounds % HeroSearch.rounds, progress.builds[len(chosen) :])
        rounds, best = HeroSearch(self._foes, [*self._team, *chosen]).advance(within)
        if not best:  # the pack has no other hero
            return Progress(self.rounds, chosen)
        return Progress(progress.rounds + 1, [*chosen, *(best[:1] if rounds == HeroSearch.rounds else best)])

    def finish(self) -> list[Build]:
        """Return the whole team."""
        progress = Progress()
        while progress.rounds < self.rounds:
            progress = self.advance(progress)
        return [*self._team, *self.chosen(progress)]

    def chosen(self, progress: Progress) -> Sequence[Build]:
        return progress.builds[: progress.rounds // HeroSearch.rounds]

    def suggestions(self, progress: Progress) -> list[HeroSuggestion]:
        """Return the heroes chosen so far, each with what it adds to those before it."""
        chosen = self.chosen(progress)
        return [
            suggestion
            for place, build in enumerate(chosen)
            for suggestion in HeroSearch(self._foes, [*self._team, *chosen[:place]]).suggestions(Progress(0, [build]))
        ]
