"""Which entries make a figure inexact, because they have a rule that the engine does not apply."""

from collections.abc import Iterable, Iterator

from core.faults import Fault, Path
from rules.engine.effects.base import changes_of
from rules.engine.entries import Carrier
from rules.engine.scenario import Ruleset
from rules.engine.setup import Setup


def unmodelled_in(setup: Setup) -> list[Carrier]:
    """The unmodelled ones among a setup's skill, passives, items, and possible buffs, terrains and hazards."""
    ruleset = setup.scenario.ruleset
    entries: list[Carrier | None] = [setup.skill]
    entries += [entry for side in setup.sides for entry in (side.hero.passive, side.item)]
    entries += [ruleset.terrains[slug] for slug in setup.possible.terrains]
    entries += [ruleset.hazards[slug] for _side, slug in setup.possible.hazards]
    entries += [ruleset.buffs[slug] for _side, slug in setup.possible.buffs]
    return [entry for entry in entries if entry and entry.is_unmodelled]


def unmodelled_warnings(entries: Iterable[tuple[Path, Carrier | None]], ruleset: Ruleset) -> Iterator[Fault]:
    """Warn once of each unmodelled entry among these, and among the buffs, terrains and hazards that they bring."""
    seen, waiting = set(), list(entries)
    for path, entry in waiting:  # which grows
        if entry is None or id(entry) in seen:
            continue
        seen.add(id(entry))
        if entry.is_unmodelled:
            yield Fault("unmodelled", path, {"entry": entry})
        waiting += [(path, brought) for brought in entries_brought(entry, ruleset)]


def entries_brought(entry: Carrier, ruleset: Ruleset) -> Iterator[Carrier]:
    """The buffs, terrains and hazards that its effects may bring."""
    for change in changes_of(entry.effects):
        if change.subject and change.part == "terrain":
            yield ruleset.terrains[change.subject]
        elif change.subject and change.part == "hazards":
            yield ruleset.hazards[change.subject]
        elif change.subject and change.part == "buff":
            yield ruleset.buffs[change.subject]
