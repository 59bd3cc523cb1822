"""The range: the same count on four reference builds of the defender."""

from dataclasses import dataclass
from typing import Literal

from core.odds import Budget
from rules.engine.builds import Points
from rules.engine.count import KoCount
from rules.engine.entries import Trait
from rules.engine.scenario import Scenario
from rules.engine.setup import Setup
from rules.engine.terms import DEFENDER, MAX_STAT_POINTS, Stat

Bulk = Literal["frail", "bulky"]


@dataclass(slots=True)
class ReferenceBuild:
    bulk: Bulk
    stat: Stat  # the one that its trait is chosen to lower or raise
    count: KoCount


def reference_builds(scenario: Scenario, budget: Budget) -> list[ReferenceBuild]:
    """Count an attack on each build. Raises `WorkLimit` unless each build gets through its first use."""
    met = scenario.skill.stats[DEFENDER]
    pairs: tuple[tuple[Stat, Stat], ...] = ((met, "hp"), ("hp", met))
    bulks: tuple[Bulk, ...] = ("frail", "bulky")
    counts: dict[tuple[Bulk, str | None], KoCount] = {}
    setup, builds = Setup(scenario, budget), []
    for bulk in bulks:
        points: Points = {} if bulk == "frail" else {"hp": MAX_STAT_POINTS, met: MAX_STAT_POINTS}
        for stat, other in pairs:
            trait = _first_trait(scenario, bulk, stat, other)
            key = (bulk, trait.slug if trait else None)
            if key not in counts:
                counts[key] = KoCount.of(setup.with_side(DEFENDER, scenario.sides[DEFENDER].rebuilt(points, trait)))
            builds.append(ReferenceBuild(bulk, stat, counts[key]))
    _finish_together(list(counts.values()))
    return builds


def fewest_hits(builds: list[ReferenceBuild]) -> int | None:
    """The least `possible`, unless a build that met the work limit sooner might have needed fewer."""
    fewest = min((build.count.possible for build in builds if build.count.possible is not None), default=None)
    unknown = (build.count for build in builds if build.count.cut_short and build.count.possible is None)
    return None if fewest is None or any(count.turn + 1 < fewest for count in unknown) else fewest


def most_hits(builds: list[ReferenceBuild]) -> int | None:
    guaranteed = [build.count.guaranteed for build in builds]
    return None if None in guaranteed else max(hits or 0 for hits in guaranteed)


def _first_trait(scenario: Scenario, bulk: Bulk, stat: Stat, other: Stat) -> Trait | None:
    for trait in scenario.ruleset.trait_pairs:
        wanted, opposite = (trait.down, trait.up) if bulk == "frail" else (trait.up, trait.down)
        if wanted == stat and opposite != other:
            return trait
    return None


def _finish_together(counts: list[KoCount]) -> None:
    """Turn by turn, so that the work limit leaves the same number of turns known for each."""
    while counts := [count for count in counts if not count.over]:
        for count in counts:
            count.advance(until=count.turn + 1)
