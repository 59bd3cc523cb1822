"""A neutral foe to measure a hero against, and two heroes' speeds once both have entered."""

from core.odds import Budget, Recorded, WorkLimit
from rules.catalogue import Catalogue
from rules.engine.entries import BaseStats, Hero
from rules.engine.scenario import Scenario, Side
from rules.engine.setup import Setup
from rules.engine.terms import NO_TYPE, STATS

NOBODY = Side.fresh(Hero(type=NO_TYPE, stats=BaseStats(**dict.fromkeys(STATS, 100))))
_SPEED_STEPS = 5_000  # few, since an analysis asks for hundreds of speeds


def speeds_in_play(catalogue: Catalogue, side: Side, foe: Side = NOBODY) -> tuple[int, int] | None:
    """Return both speeds after the entries, or `None` at the work limit. A chance goes its likelier way."""
    try:
        setup = Setup(Scenario.of_speed(catalogue, (side, foe)), Budget(_SPEED_STEPS), Recorded(None))
        return setup.stats_in_play(setup.play_entries([setup.start()])[0], "speed")
    except WorkLimit:
        return None
