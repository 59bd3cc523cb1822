"""A team against each type: what it takes, and what it deals."""

from typing import NamedTuple

from rules.engine.resistances import resistances
from teambuilder.team import Lineup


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
    """By attacking type: the chart, and what passives and items always do."""
    columns = [resistances(lineup.catalogue, member.hero, member.item) for member in lineup.members]
    return [TypeRow(slug, [float(column[slug].net) for column in columns]) for slug in lineup.catalogue.types]


def conditional_cells(lineup: Lineup) -> set[tuple[str, int]]:
    """Each attacking type and member where a passive or an item singles that type out, but only under a condition."""
    return {
        (slug, index)
        for index, member in enumerate(lineup.members)
        for slug, taken in resistances(lineup.catalogue, member.hero, member.item).items()
        if any(modifier.is_by_type for modifier in taken.conditional)
    }


def coverage(lineup: Lineup) -> list[TypeRow]:
    """By defending type: each member's most effective attack."""
    attacks = [{skill.type for skill in member.skills if skill.power} for member in lineup.members]
    return [
        TypeRow(slug, [max((entry.takes.get(kind, 1) for kind in kinds), default=None) for kinds in attacks])
        for slug, entry in lineup.catalogue.types.items()
    ]
