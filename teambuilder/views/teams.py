"""My teams."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_safe

from core.owners.device import device_of, personal
from core.pages.responses import download
from packs.repository import PackRepository
from rules.catalogue import DEFAULT_PACK, Catalogue
from teambuilder.common.views.shared import BaseShareViews
from teambuilder.common.views.team_list import BaseListViews
from teambuilder.display import full_cards, team_rows
from teambuilder.lineup import Lineup
from teambuilder.models import Team
from teambuilder.repair import broken_by_patch, repair
from teambuilder.store import shares, store
from teambuilder.text.write import write_team
from teambuilder.views.report import Report, spread_of


class Teams(BaseListViews[Lineup]):
    store = store
    noun, template, default_pack, related = "team", "teambuilder/list.html", DEFAULT_PACK, "members"
    untitled, restored = gettext_noop("Untitled team"), gettext_noop("The team is back.")

    def _listing(self, teams: Iterable[Team]) -> dict[str, Any]:
        return {"rows": team_rows(teams)}

    def _blank(self, pack: str, typed: Mapping[str, Any]) -> Lineup:
        return Lineup(PackRepository().require(Catalogue, pack), None, None, ())


my_teams = Teams()


class SharedTeams(BaseShareViews[Lineup]):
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


@require_safe
@personal
def team_text(request: HttpRequest, key: str) -> HttpResponse:
    catalogue, name, _notes, members = store.open_team(store.team_or_404(device_of(request).owner, key))
    return download(write_team(name, members, catalogue), "text/plain; charset=utf-8", name or "", ".txt")
