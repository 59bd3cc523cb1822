"""One against all: a hero as it stands, against every hero of its pack. The page and the API both use it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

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
from rules.engine.suggest import USUAL_SPREAD, Spread, spread_build, strength
from rules.engine.terms import ATTACKER, DEFENDER

HEROES_PER_PAGE = 100
DEFAULT_SPREADS: dict[int, Spread] = {ATTACKER: "none", DEFENDER: USUAL_SPREAD}  # the foes', by the fixed side

_SORT_KEYS: dict[str, Callable[[KoCount], Any]] = {
    "skill": lambda count: (fold(name_of(count.setup.skill)), danger_order(count)),
    "damage": hp_fraction,
    "hits": danger_order,
    "order": lambda count: (move_order(count), danger_order(count)),
}
SORT_COLUMNS = ("hero", *_SORT_KEYS)


class RosterHero(NamedTuple):
    """A hero of the pack with the chosen spread, and the search for the best attack in its row."""

    hero: PackHero
    side: Side
    search: AttackSearch


class OneAgainstAll(NamedTuple):
    catalogue: Catalogue
    fixed: int  # the side that stays
    sides: tuple[Side, Side]  # each foe replaces the other one, and takes over only what stays on that side
    terrain: tuple[str | None, int]
    attacks: Sequence[Calculation]  # those to compare, if the attacker stays

    def rows(self, spread: Spread, sort: str) -> list[RosterHero]:
        """Count every row on one work budget, and sort them. An attacker with no attack has no row."""
        everybody = (self._row(hero, spread) for hero in self.catalogue.pack.heroes)
        opponents = [opponent for opponent in everybody if opponent.search.size]
        find_best_attacks([opponent.search for opponent in opponents], Budget())
        return _sorted(opponents, sort)

    def _row(self, hero: PackHero, spread: Spread) -> RosterHero:
        catalogue, replaced = self.catalogue, self.sides[1 - self.fixed]
        newcomer = Side.fresh(hero, *spread_build(spread, hero, catalogue.trait_pairs))._replace(
            entering=replaced.entering, hazards=replaced.hazards, buffs=buffs_of("side", replaced, catalogue)
        )
        if self.fixed == ATTACKER:
            own = (against(each, newcomer) for each in self.attacks)
            return RosterHero(hero, newcomer, AttackSearch(own, len(self.attacks)))
        skills = [skill for slug in hero.skills if (skill := catalogue.skills[slug]).is_attack]
        return RosterHero(hero, newcomer, AttackSearch(self._attacks_of(newcomer, skills), len(skills)))

    def _attacks_of(self, foe: Side, skills: Sequence[Skill]) -> Iterator[Calculation]:
        for skill in sorted(skills, key=lambda skill: -strength(foe.hero, skill)):
            scenario = Scenario(self.catalogue, (foe, self.sides[DEFENDER]), skill, skill.uses, *self.terrain)
            yield Calculation(self.catalogue, scenario)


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
