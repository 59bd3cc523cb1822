"""“My teams”, and the page of a shared team."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from django.http import HttpRequest
from django.utils.translation import gettext_noop, ngettext

from core.faults import Fault, InvalidInput
from core.pages.links import encode
from core.pages.responses import submitted_fields
from core.pages.tabs import open_tabs
from core.wording.names import name_of
from packs.repository import PackRepository
from rules.catalogue import Catalogue
from rules.display.colours import colours_of
from rules.display.icons import emblem
from rules.sets import find_set
from teambuilder.common.picture import Badge, Name, Tile
from teambuilder.common.views.shared import BaseShareViews
from teambuilder.common.views.team_list import BaseListViews
from teambuilder.display import full_cards, sample_rows, small_cards, team_row
from teambuilder.lineup import Lineup, Member
from teambuilder.models import Team
from teambuilder.repair import broken_by_patch, repair
from teambuilder.samples import is_sample, sample_teams
from teambuilder.store import shares, store
from teambuilder.text.write import write_team
from teambuilder.views.against_form import AgainstForm
from teambuilder.views.analysis_panel import AnalysisPanel
from teambuilder.views.tabs import TABS
from teambuilder.views.threats import ThreatsPanel


class TeamListViews(BaseListViews[Lineup]):
    store, shares = store, shares
    noun, template, prefetch = "team", "teambuilder/list.html", "members"
    restored_text = gettext_noop("The team is back.")
    extra_context: ClassVar = {"samples": lambda: sample_rows(sample_teams())}  # the template calls it

    def text_of(self, lineup: Lineup) -> str:
        return write_team(lineup.name, lineup.members, lineup.catalogue)

    def _row(self, team: Team, catalogue: Catalogue | None) -> dict[str, Any]:
        return team_row(team, catalogue)

    def _new_lineup(self, pack: str, typed: Mapping[str, Any]) -> Lineup:
        """A hero's page sends `hero` and `set`, to start the team from that set. With no `set`, its first."""
        catalogue, name = PackRepository().require(Catalogue, pack), typed.get("hero")
        if not name:
            return Lineup(catalogue, None, None, ())
        if name not in catalogue.heroes:
            raise InvalidInput([Fault("unknown", details={"kind": "heroes", "given": name})])
        if (named := find_set(catalogue, catalogue.heroes[name], typed.get("set", ""))) is None:
            raise InvalidInput([Fault("unknown", details={"kind": "sets", "given": typed["set"]})])
        return Lineup(catalogue, None, None, (Member.of(named.build),))


my_teams = TeamListViews()


class TeamShareViews(BaseShareViews[Lineup]):
    list_views = my_teams
    view, template = "share", "teambuilder/shared.html"
    untitled = gettext_noop("Shared team")

    def _context(self, request: HttpRequest, lineup: Lineup) -> dict[str, Any]:
        form = AgainstForm(request, lineup.catalogue, submitted_fields(request.GET))
        code = request.resolver_match.kwargs["code"].lower() if request.resolver_match else ""
        threats = ThreatsPanel(lineup, form.against, share_code=code)
        cards, tabs = full_cards(lineup.members, lineup.catalogue), open_tabs(TABS, request.GET)
        return {
            "is_sample": is_sample(code),
            "cards": [card | {"address": threats.calculator_address(index)} for index, card in enumerate(cards)],
            "analysis": AnalysisPanel(lineup, form.against).context(threats.origins),
            "threats": threats.context(),
            "tabs": tabs.by_row,
            "against": form.context(),
            "query": [encode([pair]) for pair in (*form.against.pairs, *tabs.params.items())],
        }

    def _summary(self, lineup: Lineup) -> str:
        cards = small_cards(lineup.members, lineup.catalogue)
        return " · ".join(card["hero"] + f" @ {card['item']}" * bool(card["item"]) for card in cards)

    def _picture_details(self, lineup: Lineup) -> list[str]:
        return [ngettext("%(count)s hero", "%(count)s heroes", len(lineup.members)) % {"count": len(lineup.members)}]

    def _tiles(self, lineup: Lineup) -> Iterator[Tile]:
        colours = colours_of(lineup.catalogue)
        for member in lineup.members:
            hero, name = member.hero, name_of(member.hero)
            yield Tile(
                Name(member.nickname or name, name if member.nickname else hero.slug),
                right_text=name_of(lineup.catalogue.types[hero.type]),
                badge=Badge(emblem(hero).icon, colours[hero.type]),
                details=(name, name_of(member.item) if member.item else ""),
                lines=tuple(map(name_of, member.skills)),
            )

    def _move_to(self, lineup: Lineup, current: Catalogue) -> tuple[Lineup, list[str]]:
        repaired = lineup._replace(catalogue=current, members=repair(lineup.members, current).members)
        return repaired, broken_by_patch(lineup.members, current)


shared_teams = TeamShareViews()
