"""Which entries make a figure inexact, because they have a rule that the engine does not apply."""

from collections.abc import Iterable, Iterator

from core.faults import Fault, Path
from rules.engine.duel import Duel
from rules.engine.effects import LayHazard, StartTerrain
from rules.engine.index import Carrier
from rules.engine.scenario import Ruleset


def unmodelled_in(duel: Duel) -> list[Carrier]:
    """Among its skill, passives and items, and the terrains and hazards that may act in it."""
    entries: list[Carrier | None] = [duel.skill]
    entries += [entry for side in duel.sides for entry in (side.hero.passive, side.item)]
    entries += [duel.ruleset.terrains[slug] for slug in duel.index.terrains]
    entries += [duel.ruleset.hazards[slug] for _side, slug in duel.index.of_hazard]
    return [entry for entry in entries if entry and entry.is_unmodelled]


def unmodelled_warnings(entries: Iterable[tuple[Path, Carrier | None]], ruleset: Ruleset) -> Iterator[Fault]:
    """For these entries, and the terrains and hazards that they may bring in turn. Each is named once."""
    seen, waiting = set(), list(entries)
    for path, entry in waiting:  # which grows
        if entry is None or id(entry) in seen:
            continue
        seen.add(id(entry))
        if entry.is_unmodelled:
            yield Fault("unmodelled", path, {"entry": entry})
        waiting += [(path, ruleset.terrains[e.terrain]) for e in entry.effects if isinstance(e, StartTerrain)]
        waiting += [(path, ruleset.hazards[e.hazard]) for e in entry.effects if isinstance(e, LayHazard)]
