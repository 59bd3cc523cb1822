"""One against all: a hero as it stands, against every hero of its pack. The page and the API both use it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from calculator.calculate import AttackSearch, find_best_attacks
from calculator.resolve import Calculation, buffs_of
from core.odds import Budget
from core.wording.names import name_of
from packs.names import fold
from rules.catalogue import Catalogue
from rules.display.results import move_order
from rules.engine.count import KoCount
from rules.engine.entries import PackHero, Skill
from rules.engine.ranking import danger_order, hp_fraction
from rules.engine.scenario import Scenario, Side
from rules.engine.suggest import Spread, spread_build, strength
from rules.engine.terms import ATTACKER, DEFENDER
from rules.sets import NamedBuild, sets_of

HEROES_PER_PAGE = 100
FoeBuilds = Literal["sets"] | Spread

_SORT_KEYS: dict[str, Callable[[KoCount], Any]] = {
    "skill": lambda count: (fold(name_of(count.setup.skill)), danger_order(count)),
    "damage": hp_fraction,
    "hits": danger_order,
    "order": lambda count: (move_order(count), danger_order(count)),
}
SORT_COLUMNS = ("hero", *_SORT_KEYS)


class RosterHero(NamedTuple):
    """A hero of the pack with a set or the chosen spread, and the search for the best attack in its row."""

    hero: PackHero
    named: NamedBuild | None  # `None` with a spread
    side: Side
    search: AttackSearch


class OneAgainstAll(NamedTuple):
    catalogue: Catalogue
    fixed: int  # the side that stays
    sides: tuple[Side, Side]  # each foe replaces the other one, and takes over only what stays on that side
    terrain: tuple[str | None, int]
    attacks: Sequence[Calculation]  # those to compare, if the attacker stays

    def rows(self, builds: FoeBuilds, sort: str) -> list[RosterHero]:
        """Count every row on one work budget, and sort them. An attacker with no attack has no row."""
        everybody = (row for hero in self.catalogue.pack.heroes for row in self._rows_of(hero, builds))
        opponents = [opponent for opponent in everybody if opponent.search.size]
        find_best_attacks([opponent.search for opponent in opponents], Budget())
        return _sorted(opponents, sort)

    def _rows_of(self, hero: PackHero, builds: FoeBuilds) -> list[RosterHero]:
        catalogue = self.catalogue
        if builds == "sets":
            return [self._row(hero, each, each.build.loadout.side) for each in sets_of(catalogue, hero)]
        return [self._row(hero, None, Side.fresh(hero, *spread_build(builds, hero, catalogue.trait_pairs)))]

    def _row(self, hero: PackHero, named: NamedBuild | None, fresh: Side) -> RosterHero:
        catalogue, replaced = self.catalogue, self.sides[1 - self.fixed]
        newcomer = fresh._replace(
            entering=replaced.entering, hazards=replaced.hazards, buffs=buffs_of("side", replaced, catalogue)
        )
        brought = named.build.skills if named else ()
        if self.fixed == ATTACKER:
            own = (against(each, newcomer)._replace(skills=(each.skills[ATTACKER], brought)) for each in self.attacks)
            return RosterHero(hero, named, newcomer, AttackSearch(own, len(self.attacks)))
        skills = brought if named else (catalogue.skills[slug] for slug in hero.skills)
        attacks = [skill for skill in skills if skill.is_attack]
        return RosterHero(
            hero, named, newcomer, AttackSearch(self._attacks_of(newcomer, attacks, brought), len(attacks))
        )

    def _attacks_of(self, foe: Side, attacks: Sequence[Skill], brought: tuple[Skill, ...]) -> Iterator[Calculation]:
        for skill in sorted(attacks, key=lambda skill: -strength(foe.hero, skill)):
            scenario = Scenario(self.catalogue, (foe, self.sides[DEFENDER]), skill, skill.uses, *self.terrain)
            yield Calculation(self.catalogue, scenario, skills=(brought, ()))


def against(calculation: Calculation, defender: Side) -> Calculation:
    scenario = calculation.scenario
    adjust = scenario.adjust._replace(effectiveness=None)  # a typed effectiveness was meant for one foe
    return calculation._replace(scenario=scenario._replace(sides=(scenario.sides[ATTACKER], defender), adjust=adjust))


def _sorted(opponents: list[RosterHero], sort: str) -> list[RosterHero]:
    """Sort the rows. In a sort by figures, heroes that could not be counted come last in both directions."""
    column, is_reversed = sort.lstrip("-"), sort.startswith("-")
    if column == "hero":
        return sorted(opponents, key=lambda opponent: fold(name_of(opponent.hero)), reverse=is_reversed)
    counted = [(opponent, opponent.search.best.count) for opponent in opponents if opponent.search.best]
    counted.sort(key=lambda pair: _SORT_KEYS[column](pair[1]), reverse=is_reversed)
    return [opponent for opponent, _count in counted] + [opponent for opponent in opponents if not opponent.search.best]
