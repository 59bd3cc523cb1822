"""My warbands."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.utils.translation import gettext_noop

from core.faults import Fault, InvalidInput
from core.pages.geometry import width
from core.wording.names import local, name_of
from packs.repository import PackRepository
from skirmish.engine.warband import USUAL_BUDGETS
from skirmish.packs.catalogue import DEFAULT_SKIRMISH_PACK, SkirmishCatalogue
from skirmish.warbands.page.draft import read_budget
from skirmish.warbands.store import store
from skirmish.warbands.team import Lineup
from teambuilder.common.store import followed_revision, with_catalogues
from teambuilder.common.views.team_list import BaseListViews
from teambuilder.models import Team


class Warbands(BaseListViews[Lineup]):
    store = store
    noun, template, default_pack = "warband", "skirmish/warbands/list.html", DEFAULT_SKIRMISH_PACK
    related = "warband__units"
    untitled, restored = gettext_noop("Untitled warband"), gettext_noop("The warband is back.")

    def _listing(self, teams: Iterable[Team]) -> dict[str, Any]:
        teams = list(teams)
        rows = {team: _row(team, catalogue) for team, catalogue in with_catalogues(teams)}
        return {"rows": [rows[team] for team in teams], "budgets": USUAL_BUDGETS}

    def _blank(self, pack: str, typed: Mapping[str, Any]) -> Lineup:
        budget = read_budget(typed.get("budget", str(USUAL_BUDGETS[0])))
        if isinstance(budget, Fault):
            raise InvalidInput([budget])
        return Lineup(PackRepository().require(SkirmishCatalogue, pack), None, None, budget, ())


def total(cost: int, budget: int) -> dict[str, Any]:
    """For the budget bar."""
    bar = width(cost, max(budget, 1))
    return {"cost": cost, "budget": budget, "left": budget - cost, "over": max(0, cost - budget), "bar": bar}


def _row(team: Team, catalogue: SkirmishCatalogue | None) -> dict[str, Any]:
    band, units = team.warband, []
    for unit in band.units.all():
        card = catalogue.units.get(unit.unit) if catalogue else None  # a patch may have removed it
        name = unit.nickname or (name_of(card) if card else unit.unit)
        units.append({"name": name, "models": unit.size, "leads": unit.leader})
    return {
        "team": team,
        "pack": local(catalogue.pack.name) if catalogue else team.revision.pack.slug,
        "total": total(band.cost, band.budget),
        "is_draft": band.is_draft,
        "is_behind": followed_revision(team) != team.revision,
        "units": units,
    }


my_warbands = Warbands()
