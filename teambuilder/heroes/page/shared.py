"""A shared team's page."""

from typing import Any

from django.http import HttpRequest

from rules.packs.heroes.catalogue import Catalogue
from teambuilder.heroes.page.cards import full_cards
from teambuilder.heroes.page.collection import my_teams
from teambuilder.heroes.page.report import Report, spread_of
from teambuilder.heroes.repair import broken_by_patch, repair
from teambuilder.heroes.shares import shares
from teambuilder.heroes.team import Lineup
from teambuilder.heroes.text.write import write_team
from teambuilder.page.shared import SharedPages


class SharedTeams(SharedPages[Lineup]):
    collection, shares = my_teams, shares
    view, template = "share", "teambuilder/heroes/shared.html"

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
