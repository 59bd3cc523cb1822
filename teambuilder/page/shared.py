"""A shared team's page."""

from typing import Any

from django.http import HttpRequest

from rules.catalogue import Catalogue
from teambuilder.common.page.shared import SharedPages
from teambuilder.page.cards import full_cards
from teambuilder.page.collection import my_teams
from teambuilder.page.report import Report, spread_of
from teambuilder.repair import broken_by_patch, repair
from teambuilder.shares import shares
from teambuilder.team import Lineup
from teambuilder.text.write import write_team


class SharedTeams(SharedPages[Lineup]):
    collection, shares = my_teams, shares
    view, template = "share", "teambuilder/shared.html"

    def _context(self, request: HttpRequest, lineup: Lineup) -> dict[str, Any]:
        spread = spread_of(request.GET.get("spread"))
        report, cards = Report(lineup, spread), full_cards(lineup.members, lineup.catalogue)
        return {
            "cards": [card | {"address": report.calculator_address(index)} for index, card in enumerate(cards)],
            "summary": " · ".join(card["hero"] + f" @ {card['item']}" * bool(card["item"]) for card in cards),
            "report": report.context(),
            "query": [f"spread={spread}"] * ("spread" in request.GET),
        }

    def _text(self, lineup: Lineup) -> str:
        return write_team(lineup.name, lineup.members, lineup.catalogue)

    def _on(self, current: Catalogue, lineup: Lineup) -> tuple[Lineup, list[str]]:
        repaired = lineup._replace(catalogue=current, members=repair(lineup.members, current).members)
        return repaired, broken_by_patch(lineup.members, current)


shared_teams = SharedTeams()
