"""A team's threats: their part of the analysis, and the view that works out their duels after the page is shown.

That view's address holds the builds themselves. So its answer is always about the team that the page shows, even if
another tab has saved a different one.
"""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from core.faults import Fault, InvalidInput
from core.owners.device import personal
from core.pages.links import Pair, encode
from core.pages.responses import (
    Context,
    error_page,
    int_or_zero,
    is_update,
    not_found_page,
    render_live,
    seconds_to_work,
    submitted_fields,
)
from core.wording.faults import fault_message
from core.wording.names import name_of
from packs.repository import PackRepository
from rules.catalogue import Catalogue
from rules.display.duels import duel_cell
from rules.display.icons import emblem
from rules.display.labels import build_summary
from rules.display.links import calculator_link
from rules.engine.duel.solve import entering
from teambuilder.against import Against, origin_pair
from teambuilder.display import small_cards
from teambuilder.lineup import Lineup
from teambuilder.member_params import member_param, read_member_params
from teambuilder.threats import Threat, find_threats
from teambuilder.views.against_form import AgainstForm
from teambuilder.views.goal_panel import aim_options

_SHOWN = 5


class ThreatsPanel:
    def __init__(
        self,
        lineup: Lineup,
        against: Against,
        team_key: str = "",
        goals_for: int | None = None,
        seconds: float = 0,
        share_code: str = "",
    ) -> None:
        """With no `seconds` to work, it shows only the duels that are cached.

        Links pass the `team_key` or the `share_code` on to the calculator. `goals_for` is the index of the member that
        a threat's buttons add a goal to.
        """
        self._lineup, self._against, self._team_key, self._goals_for = lineup, against, team_key, goals_for
        self._share_code = share_code
        self.origins = [self._origin(index) for index in range(len(lineup.members))]
        self._threats = find_threats(lineup, against.distinct_foes if lineup.members else (), seconds)
        self._cards = small_cards(lineup.members, lineup.catalogue)

    def calculator_address(self, index: int) -> str:
        """Return the calculator's link for this member against the worst threat found so far."""
        builds = self._lineup.members[index].build, self._threats.ranked[0].foe.build
        own, foe = (entering(build.loadout) for build in builds)
        return calculator_link(self._lineup.catalogue, own, foe, *self.origins[index])

    def context(self) -> Context:
        ranked, done, total = self._threats
        return {
            "cards": self._cards,
            "rows": [self._row(threat) for threat in ranked[:_SHOWN]],
            "counted": len(ranked),
            "foe_count": len(self._against.distinct_foes),
            "done": done,
            "total": total,
            "later": self.address() if done < total else "",
            "goals_for": None if self._goals_for is None else self._cards[self._goals_for]["hero"],
            "aims": aim_options(),
        }

    def _row(self, threat: Threat) -> Context:
        catalogue, hero = self._lineup.catalogue, threat.foe.build.hero
        return {
            "id": f"{hero.slug}-{self._against.distinct_foes.index(threat.foe)}",
            "origin": self._against.origin(threat.foe),
            "pick": threat.foe.build.key,
            "summary": build_summary(threat.foe.build.loadout.side),
            "name": name_of(hero),
            "emblem": emblem(hero),
            "beats": threat.beats,
            "is_complete": all(threat.duels),
            "cells": [
                {"name": card["name"]} | (duel_cell(catalogue, duel, *self.origins[index]) if duel else {})
                for index, (card, duel) in enumerate(zip(self._cards, threat.duels, strict=True))
            ],
        }

    def _origin(self, index: int) -> list[Pair]:
        """Return what gives the calculator a member's team and its foes, for the strips and for saving back."""
        foes = [(f"a.{name}", value) for name, value in self._against.pairs]
        if self._team_key:
            return [origin_pair("a", self._team_key, self._lineup.members, index), *foes]
        return [("a.team", self._share_code), *foes] if self._share_code else foes

    def team_params(self) -> list[Pair]:
        pairs: list[Pair] = [("pack", self._lineup.catalogue.pinned)]
        pairs += [("member", member_param(member)) for member in self._lineup.members]
        return pairs + [pair for pair in (("team", self._team_key), ("share", self._share_code)) if pair[1]]

    def address(self) -> str:
        goals = [] if self._goals_for is None else [("goals", self._goals_for + 1)]
        return f"{reverse('threats')}?{encode([*self.team_params(), *self._against.pairs, *goals])}"


@require_safe
@gzip_page
@personal
def threats_page(request: HttpRequest) -> HttpResponse:
    """Work on a team's duels for a short time. `later.js` gets the panel alone, and a visitor gets a page."""
    given = request.GET
    catalogue = PackRepository().find(Catalogue, given.get("pack", "")[:200])
    if isinstance(catalogue, Fault):
        return not_found_page(request, catalogue)
    try:
        lineup = read_member_params(given.getlist("member"), catalogue)
    except InvalidInput as error:
        return error_page(request, 400, fault_message(error.faults[0]))
    if not lineup.members:
        raise BadRequest
    is_panel = is_update(request) and not request.htmx.target  # type: ignore[attr-defined]
    index = int_or_zero(given.get("goals")) - 1
    goals_for = index if is_panel and 0 <= index < len(lineup.members) else None
    team_key = given.get("team", "")[:100]
    form = AgainstForm(request, catalogue, submitted_fields(given), team_key)
    share_code = given.get("share", "")[:100]
    panel = ThreatsPanel(lineup, form.against, team_key, goals_for, seconds_to_work(request), share_code)
    context = {"threats": panel.context(), "catalogue": catalogue, "section": "teams"}
    if not is_panel:
        context |= {"against": form.context(), "team_fields": panel.team_params()}
        return render_live(request, "teambuilder/threats_page.html", context, panel.address())
    context["links"] = [panel.calculator_address(index) for index in range(len(lineup.members))]
    return render(request, "teambuilder/threats.html", context)
