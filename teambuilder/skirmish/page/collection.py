"""My warbands."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.utils.translation import gettext_noop

from pages.geometry import width
from rules.faults import Fault, Refusal
from rules.models import Unit
from rules.packs.shelf import Shelf
from rules.packs.skirmish.catalogue import DEFAULT_SKIRMISH_PACK
from rules.page.packs import pack_name
from rules.shapes import Names
from rules.skirmish.warband import USUAL_BUDGETS
from rules.wording.names import local
from teambuilder.models import Team
from teambuilder.page.collection import Collection
from teambuilder.skirmish.page.draft import read_budget
from teambuilder.skirmish.store import store
from teambuilder.skirmish.team import Lineup


class Warbands(Collection[Lineup]):
    store = store
    noun, template, default_pack = "warband", "teambuilder/skirmish/list.html", DEFAULT_SKIRMISH_PACK
    related = "warband__units"
    untitled, restored = gettext_noop("Untitled warband"), gettext_noop("The warband is back.")

    def _listing(self, teams: Iterable[Team]) -> dict[str, Any]:
        """In a fixed number of queries. No revision is loaded: a list may name many."""
        teams = list(teams)
        slugs = {unit.unit for team in teams for unit in team.warband.units.all()}
        cards = Unit.objects.filter(pack__in={team.revision.pack_id for team in teams}, slug__in=slugs)
        names = {
            (pack, slug): local(Names.model_construct(en=en, fr=fr))
            for pack, slug, en, fr in cards.values_list("pack_id", "slug", "name_en", "name_fr")
        }
        return {"rows": [_row(team, names) for team in teams], "budgets": USUAL_BUDGETS}

    def _blank(self, pack: str, typed: Mapping[str, Any]) -> Lineup:
        budget = read_budget(typed.get("budget", str(USUAL_BUDGETS[0])))
        if isinstance(budget, Fault):
            raise Refusal([budget])
        return Lineup(Shelf().require_skirmish(pack), None, None, budget, ())


def total(cost: int, budget: int) -> dict[str, Any]:
    """For the budget bar."""
    bar = width(cost, max(budget, 1))
    return {"cost": cost, "budget": budget, "left": budget - cost, "over": max(0, cost - budget), "bar": bar}


def _row(team: Team, names: Mapping[tuple[int, str], str]) -> dict[str, Any]:
    pack, band = team.revision.pack, team.warband
    units = [
        # A patch may have removed its card.
        {"name": unit.nickname or names.get((pack.pk, unit.unit), unit.unit), "models": unit.size, "leads": unit.leader}
        for unit in band.units.all()
    ]
    return {
        "team": team,
        "pack": pack_name(pack),
        "total": total(band.cost, band.budget),
        "is_draft": band.is_draft,
        "is_behind": team.revision_id != pack.current_id,
        "units": units,
    }


my_warbands = Warbands()
