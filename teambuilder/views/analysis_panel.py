"""The panel that shows a team's analysis, in the editor and on a shared team's page."""

from collections.abc import Container, Iterator, Sequence
from math import ceil

from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from core.pages.controls import Control
from core.pages.responses import Context
from core.wording.names import name_of
from core.wording.numbers import decimal
from rules.display.labels import MULTIPLIER_CELLS, SPREAD_NAMES, type_chip
from rules.engine.scenario import Side
from rules.engine.suggest import SPREADS, Spread
from rules.engine.unmodelled import unmodelled_warnings
from rules.rivals import Rival
from teambuilder.analysis import (
    Advice,
    TypeRow,
    advise,
    conditional_cells,
    coverage,
    defence,
    speed_ladder,
)
from teambuilder.display import small_cards
from teambuilder.goals import goal_warnings
from teambuilder.lineup import Lineup

_RIVALS_SHOWN = 12


class AnalysisPanel:
    """The parts of the analysis that need no duel. `ThreatsPanel` has the rest."""

    def __init__(self, lineup: Lineup, spread: Spread) -> None:
        self._lineup, self._spread = lineup, spread
        self.cards = small_cards(lineup.members, lineup.catalogue)

    def context(self) -> Context | None:
        lineup = self._lineup
        if not lineup.members:
            return None
        taken, dealt, rungs = defence(lineup), coverage(lineup), speed_ladder(lineup, self._spread)
        advice: dict[int | None, list[str]] = {}
        for member, text in [*self._goal_advice(), *advise(lineup, taken)]:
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
            "has_conditional": bool(conditional),
            "has_inexact": any(card["is_inexact"] for card in self.cards),
            "coverage": [self._type_row(row, not row.above) for row in dealt],
            "exposed": self._type_names([row for row in taken if row.above > row.below]),
            "uncovered": self._type_names([row for row in dealt if not row.above]),
            "rungs": [
                rung._asdict()
                | {
                    "card": self.cards[rung.member],
                    "faster": _rivals_text(rung.faster),
                    "tied": _rivals_text(rung.tied),
                }
                for rung in rungs.rungs
            ],
            "slower": _rivals_text(rungs.slower),
            "roster_size": len(lineup.catalogue.heroes),
            "spread": Control("spread", self._spread, options=[(name, _(SPREAD_NAMES[name])) for name in SPREADS]),
        }

    def _goal_advice(self) -> Iterator[Advice]:
        catalogue = self._lineup.catalogue
        for index, member in enumerate(self._lineup.members):
            yield from (Advice(index, text) for text in goal_warnings(member, catalogue))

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


def _rivals_text(rivals: Sequence[Rival]) -> str:
    """List rivals with their speeds. Of a long list, show only both ends, which a few points could overtake."""

    def listed(part: Sequence[Rival]) -> list[str]:
        return [
            f"{name_of(rival.side.hero)}\xa0{rival.speed}{'*' * rival.side.hero.passive.is_unmodelled}"
            for rival in part
        ]

    if len(rivals) <= _RIVALS_SHOWN + 1:
        return " · ".join(listed(rivals))
    half, between = _RIVALS_SHOWN // 2, _("%(count)s more") % {"count": len(rivals) - _RIVALS_SHOWN}
    return " · ".join([*listed(rivals[:half]), f"({between})", *listed(rivals[-half:])])
