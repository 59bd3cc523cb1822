"""Two heroes, each repeating its best skill on the other: who needs fewer hits, and who moves first.

The two counts are made apart, so neither sees the damage that the other deals.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from rules.heroes.count import Count
from rules.heroes.entries import Hero, PackSkill, Skill
from rules.heroes.explain import speeds
from rules.heroes.order import Place, place
from rules.heroes.scenario import Loadout, Ruleset, Scenario, Side
from rules.heroes.suggest import strength
from rules.heroes.terms import DEFENDER, MAX_SKILLS
from rules.odds import Budget, WorkLimit

Outcome = Literal["win", "loss", "open"]

_NEVER = 1000  # more hits than any skill has uses


class Blow(NamedTuple):
    """A hero's best skill against one foe."""

    skill: Skill
    fewest: int | None  # hits to a possible KO
    most: int | None  # and to a sure one
    share: float  # of the foe's HP that a use takes, for ranking only

    @classmethod
    def of(cls, count: Count) -> "Blow":
        return cls(count.duel.skill, count.possible, count.guaranteed, share(count))


class Race(NamedTuple):
    ours: Blow | None
    theirs: Blow | None
    place: Place  # ours
    is_exact: bool

    @property
    def outcome(self) -> Outcome:
        """A win or a loss holds however the chances fall."""
        if _lands_first(self.ours, self.theirs, self.place == "first"):
            return "win"
        return "loss" if _lands_first(self.theirs, self.ours, self.place == "second") else "open"


def race(ruleset: Ruleset, ours: Loadout, theirs: Loadout, budget: Budget) -> Race:
    blows, is_exact = [], True
    for (user, skills), foe in ((ours, theirs.side), (theirs, ours.side)):
        counts: list[Count] = []
        for skill in sorted(skills, key=lambda skill: -promise(ruleset, user.hero, skill, foe)):
            # No skill can be better that is not sure by the time another is.
            until = min((count.guaranteed or _NEVER for count in counts), default=_NEVER)
            try:
                with budget.lend(budget.left // 2) as loan:
                    counts.append(Count(Scenario(ruleset, (user, foe), skill, skill.uses), loan).advance(until))
            except WorkLimit:
                is_exact = False
        is_exact = is_exact and not any(count.cut_short for count in counts)
        blows.append(best_blow(counts))
    return race_of(blows[0], blows[1], speeds(ruleset, (ours.side, theirs.side)), is_exact)


def race_of(ours: Blow | None, theirs: Blow | None, speed: tuple[int, int], is_exact: bool) -> Race:
    own, other = (blow.skill.priority if blow else 0 for blow in (ours, theirs))
    return Race(ours, theirs, place(own, speed[0], other, speed[1]), is_exact)


def best_blow(counts: Iterable[Count]) -> Blow | None:
    """Of two skills that need as many hits, the one that goes earlier. `None` if no skill does any harm."""
    best = min(
        counts,
        key=lambda c: (*threat(c)[:2], -c.duel.skill.priority * (c.possible is not None), -share(c)),
        default=None,
    )
    return Blow.of(best) if best and (best.possible is not None or share(best)) else None


def likely_attacks(ruleset: Ruleset, hero: Hero, skills: Mapping[str, PackSkill], foe: Side) -> Sequence[Skill]:
    """Those worth counting: its four most promising on this foe, less any with under half the promise of the best."""
    rated = [(promise(ruleset, hero, skills[slug], foe), skills[slug]) for slug in hero.skills or ()]
    rated.sort(key=lambda pair: -pair[0])
    return [skill for rating, skill in rated[:MAX_SKILLS] if rating and 2 * rating >= rated[0][0]]


def promise(ruleset: Ruleset, hero: Hero, skill: Skill, foe: Side) -> float:
    """In proportion to the share of the foe's HP that a use takes, effects aside. For choosing what to count."""
    chart = ruleset.types[foe.hero.type].takes.get(skill.type, 1)
    return strength(hero, skill) * chart / (foe.stats[skill.stats[DEFENDER]] * foe.stats["hp"])


def threat(count: Count | None) -> tuple[float, ...]:
    """Least for the worst news for the defender."""
    if count is None:
        return _NEVER, _NEVER, 1
    sure, possible = (_NEVER if hits is None else hits for hits in (count.guaranteed, count.possible))
    return sure, possible, -share(count)


def share(count: Count | None) -> float:
    return (count.damage[0][0] + count.damage[-1][0]) / (2 * count.duel.max_hp[DEFENDER]) if count else -1


def _lands_first(blow: Blow | None, reply: Blow | None, moves_first: bool) -> bool:
    if blow is None or blow.most is None:
        return False
    return reply is None or reply.fewest is None or blow.most < reply.fewest + moves_first
