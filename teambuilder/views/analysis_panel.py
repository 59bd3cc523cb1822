"""The panel that shows a team's analysis, in the editor and on a shared team's page."""

from collections.abc import Container, Iterator, Mapping, Sequence
from math import ceil

from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from core.pages.links import Pair
from core.pages.responses import Context
from core.wording.names import name_of
from core.wording.numbers import decimal
from rules.display.icons import ROLE_ICONS
from rules.display.labels import MULTIPLIER_CELLS, ROLE_NAMES, effects_text, type_chip
from rules.engine.entries import Item, Passive
from rules.engine.scenario import Side
from rules.engine.unmodelled import unmodelled_warnings
from teambuilder.against import Against
from teambuilder.analysis import (
    TeamWarning,
    TypeRow,
    conditional_cells,
    coverage,
    defence,
    team_warnings,
)
from teambuilder.checklist import RoleRow, checklist
from teambuilder.display import set_cards
from teambuilder.goal_wording import goal_warnings
from teambuilder.lineup import Lineup
from teambuilder.views.speed_panel import speed_context


class AnalysisPanel:
    """The parts of the analysis that need no duel. `ThreatsPanel` has the rest."""

    def __init__(self, lineup: Lineup, against: Against) -> None:
        self._lineup, self._against = lineup, against
        self.cards = set_cards(lineup.members, lineup.catalogue)

    def context(self, origins: Sequence[Sequence[Pair]]) -> Context | None:
        """`origins` has what each member's links to the calculator add."""
        lineup = self._lineup
        if not lineup.members:
            return None
        taken, dealt, roles = defence(lineup), coverage(lineup), checklist(lineup)
        advice: dict[int | None, list[str]] = {}
        for member, text in [*self._goal_warnings(), *team_warnings(lineup, taken)]:
            advice.setdefault(member, []).append(text)
        for index, card in enumerate(self.cards):
            card["advice"] = " ".join(advice.get(index, ()))
            card["is_inexact"] = self._is_inexact(lineup.members[index].loadout.side)
        conditional = conditional_cells(lineup)
        return {
            "cards": self.cards,
            "team_advice": advice.get(None, []),
            "advice": [(card, card["advice"]) for card in self.cards if card["advice"]],
            "advice_count": len(advice.keys() - {None}) + len(advice.get(None, ())),
            "defence": [self._type_row(row, row.above > row.below, conditional) for row in taken],
            "conditions": self._conditions(conditional),
            "has_inexact": any(card["is_inexact"] for card in self.cards),
            "gap_count": sum(row.above > row.below for row in taken) + sum(not row.above for row in dealt),
            "coverage": [self._type_row(row, not row.above) for row in dealt],
            "exposed": self._type_names([row for row in taken if row.above > row.below]),
            "uncovered": self._type_names([row for row in dealt if not row.above]),
            "roles": [self._role_row(row) for row in roles],
            "roles_filled": sum(bool(row.givers) for row in roles),
            **speed_context(lineup, self._against, self.cards, origins),
        }

    def _role_row(self, row: RoleRow) -> Context:
        givers = [(self.cards[index], name_of(entry)) for index, entry in row.givers]
        return {"id": row.role, "name": _(ROLE_NAMES[row.role]), "icon": ROLE_ICONS[row.role], "givers": givers}

    def _conditions(self, cells: Mapping[tuple[str, int], Sequence[Passive | Item]]) -> list[tuple[str, str, str]]:
        """Return the member, the name and the description of each passive or item that is behind a †."""
        rows = (
            (self.cards[index]["name"], name_of(source), effects_text(source, self._lineup.catalogue))
            for (_type, index), sources in cells.items()
            for source in sources
        )
        return [*dict.fromkeys(rows)]

    def _goal_warnings(self) -> Iterator[TeamWarning]:
        catalogue = self._lineup.catalogue
        for index, member in enumerate(self._lineup.members):
            yield from (TeamWarning(index, text) for text in goal_warnings(member, catalogue))

    def _is_inexact(self, side: Side) -> bool:
        return any(unmodelled_warnings([((), side.hero.passive), ((), side.item)], self._lineup.catalogue))

    def _type_row(self, row: TypeRow, is_gap: bool, conditional: Container[tuple[str, int]] = ()) -> Context:
        cells = mark_safe(
            "".join(_multiplier_cell(times, (row.type, n) in conditional) for n, times in enumerate(row.multipliers))
        )
        chip = type_chip(row.type, self._lineup.catalogue)
        return {"type": chip, "cells": cells, "above": row.above, "is_gap": is_gap}

    def _type_names(self, rows: Sequence[TypeRow]) -> str:
        return ", ".join(name_of(self._lineup.catalogue.types[row.type]) for row in rows)


def _multiplier_cell(multiplier: float | None, is_conditional: bool) -> str:
    if multiplier is None or (multiplier in MULTIPLIER_CELLS and not is_conditional):
        return MULTIPLIER_CELLS[multiplier]
    style = "double" if multiplier > 1 else "half" if multiplier < 1 else ""
    return f'<td class="net {style}">{decimal(ceil(round(100 * multiplier, 6)), 100)}{"†" * is_conditional}</td>'
