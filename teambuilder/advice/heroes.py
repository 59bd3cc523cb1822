"""Suggesting a team's next hero: the set that adds most to it.

A set adds by beating foes that the team has no answer to, by lasting through a gauntlet, and by supporting the others.
Duels alone do not tell who wins whole battles against unknown foes: see docs/advice.md.
"""

from collections.abc import Sequence
from functools import cached_property
from math import prod
from statistics import fmean
from typing import NamedTuple

from rules.engine.duel.solve import Bounds
from rules.engine.roles import Role, roles_of
from rules.sets import Build, NamedBuild, our_set, set_pool
from teambuilder.advice.foes import CLOSE, QUICK, ROUGH, Foes, Progress, is_favourite

SHOWN = 5
_SHORTLIST = 16
_THREATS = 24  # the foes that a candidate duels: those that the team has fewest answers to
_REASONS, _CHECKED_REASONS = 3, 5
_ANSWER = 0.5  # each member that beats a foe leaves this share of the need for another that does

# Roughly what each part adds to a team's log-odds of winning, from a fit to 5,000 simulated battles on `starter`.
_FOR_KNOWN_FOES, _FOR_MANY_FOES = 3.5, 1.2  # for each unit by which the threats' mean need falls
_FOR_GAUNTLET = 0.55  # for each foe's worth of HP
_FOR_NEW_ROLE: dict[Role, float] = {"hazards": 0.28, "removal": 0.19, "healing": 0.14, "pivot": 0.14}
_FOR_REPEATED_ROLE = 0.14


class _Effort(NamedTuple):
    """The work that a round spends on each candidate."""

    steps: int  # of a duel
    gauntlets: int


_FIRST_ROUND, _SECOND_ROUND = _Effort(ROUGH, 16), _Effort(QUICK, 48)


class Covered(NamedTuple):
    """A foe that the suggested hero is the favourite against."""

    foe: NamedBuild
    duel: Bounds
    answers: int  # the members that are already favourites against it


class HeroSuggestion(NamedTuple):
    candidate: NamedBuild
    win_rate: float  # an estimate of its mean chance against all the foes
    gauntlet: float  # an estimate of the HP that it takes from foes in a row, in whole heroes
    covers: list[Covered]  # those that the team has fewest answers to come first


class HeroSearch:
    """Round 1 tries every candidate roughly, and round 2 tries the best with more care."""

    rounds = 2

    def __init__(self, foes: Foes, team: Sequence[Build], left_out: Sequence[str] = ()) -> None:
        """`left_out` names heroes not to suggest, such as the one being replaced."""
        self._foes, self._team = foes, team
        self._candidates = {each.build.key: each for each in _candidates(foes, team, left_out)}

    def advance(self, progress: Progress) -> Progress:
        if progress.rounds == 0:
            builds = [each.build for each in self._candidates.values()]
            return Progress(1, self._ranked(builds, _FIRST_ROUND)[:_SHORTLIST])
        return Progress(2, self._ranked(progress.builds[:_SHORTLIST], _SECOND_ROUND))

    def finish(self) -> Progress:
        return self.advance(self.advance(Progress()))

    def suggestions(self, progress: Progress) -> list[HeroSuggestion]:
        """Return the best so far, with one set for each hero. There is none if the pack has no other hero."""
        best: dict[str, NamedBuild] = {}
        for build in progress.builds:
            if build.key in self._candidates:
                best.setdefault(build.hero.slug, self._candidates[build.key])
        return [self._explained(candidate) for candidate in list(best.values())[:SHOWN]]

    @cached_property
    def _needs(self) -> list[float]:
        """By foe: 1 if it beats the whole team, and less for each member that beats it."""
        rows = [self._foes.duels(member, QUICK) for member in self._team]
        return [prod(1 - _ANSWER * row[place].estimate for row in rows) for place in range(len(self._foes.all))]

    def _ranked(self, builds: Sequence[Build], effort: _Effort) -> list[Build]:
        foes = self._foes
        places = sorted(foes.sample(len(foes.all)), key=lambda place: -self._needs[place])[:_THREATS]
        for_cover = _FOR_KNOWN_FOES if len(foes.all) <= _THREATS else _FOR_MANY_FOES
        held = {role for member in self._team for role in roles_of(foes.catalogue, member.loadout)}

        def score(build: Build) -> float:
            duels = zip(places, foes.duels(build, effort.steps, places), strict=True)
            cover = fmean(self._needs[place] * _ANSWER * duel.estimate for place, duel in duels)
            roles = [role for role in roles_of(foes.catalogue, build.loadout) if role in _FOR_NEW_ROLE]
            support = sum(_FOR_REPEATED_ROLE if role in held else _FOR_NEW_ROLE[role] for role in sorted(roles))
            return for_cover * cover + _FOR_GAUNTLET * foes.gauntlets(build, effort.gauntlets) + support

        return sorted(builds, key=score, reverse=True)

    def _explained(self, candidate: NamedBuild) -> HeroSuggestion:
        duels = self._foes.duels(candidate.build, QUICK)
        beaten = [place for place, duel in enumerate(duels) if is_favourite(duel)]
        neediest = sorted(beaten, key=lambda place: -self._needs[place] * duels[place].estimate)[:_CHECKED_REASONS]
        checked = (self._covered(candidate.build, place) for place in neediest)
        covers = sorted((each for each in checked if is_favourite(each.duel)), key=lambda each: each.answers)
        win_rate, gauntlet = (
            fmean(duel.estimate for duel in duels),
            self._foes.gauntlets(candidate.build, _SECOND_ROUND.gauntlets),
        )
        return HeroSuggestion(candidate, win_rate, gauntlet, covers[:_REASONS])

    def _covered(self, build: Build, place: int) -> Covered:
        own, *others = (self._foes.duels(each, CLOSE, [place])[0] for each in (build, *self._team))
        return Covered(self._foes.all[place], own, sum(map(is_favourite, others)))


def _candidates(foes: Foes, team: Sequence[Build], left_out: Sequence[str]) -> list[NamedBuild]:
    """Return the sets of heroes that the team lacks. Avoid an item that it holds, since the editor warns of that."""
    heroes = {*left_out, *(member.hero.slug for member in team)}
    items = {member.item.slug for member in team if member.item}
    sets = [
        each if each.source else NamedBuild(our_set(foes.catalogue, each.build.hero, items))
        for each in set_pool(foes.catalogue).sets
        if each.build.hero.slug not in heroes
    ]
    return [each for each in sets if not each.build.item or each.build.item.slug not in items] or sets
