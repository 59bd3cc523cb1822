"""A team against each type: what it takes, and what it deals."""

from typing import NamedTuple

from rules.heroes.explain import immune_types
from rules.packs.heroes.rivals import NOBODY
from teambuilder.heroes.team import Lineup


class TypeRow(NamedTuple):
    type: str
    multipliers: list[float | None]  # by member; None for one with no attack

    @property
    def above(self) -> int:
        return sum(times is not None and times > 1 for times in self.multipliers)

    @property
    def below(self) -> int:
        return sum(times is not None and times < 1 for times in self.multipliers)


def defence(lineup: Lineup) -> list[TypeRow]:
    """By attacking type: the chart, and the immunities that passives and items give."""
    types = lineup.catalogue.types
    columns = []
    for member in lineup.members:
        harmless = immune_types(lineup.catalogue, (NOBODY, member.loadout.side))
        columns.append(types[member.hero.type].takes | dict.fromkeys(harmless, 0))
    return [TypeRow(slug, [takes.get(slug, 1) for takes in columns]) for slug in types]


def coverage(lineup: Lineup) -> list[TypeRow]:
    """By defending type: each member's most effective attack."""
    attacks = [{skill.type for skill in member.skills if skill.power} for member in lineup.members]
    return [
        TypeRow(slug, [max((entry.takes.get(kind, 1) for kind in kinds), default=None) for kinds in attacks])
        for slug, entry in lineup.catalogue.types.items()
    ]
