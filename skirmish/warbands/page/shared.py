"""A shared warband's page and print sheet."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from core.wording.names import name_of
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.warbands.page.collection import my_warbands
from skirmish.warbands.page.overview import overview
from skirmish.warbands.page.printing import print_sheet
from skirmish.warbands.patches import moved_to
from skirmish.warbands.profiles import unit_name
from skirmish.warbands.shares import shares
from skirmish.warbands.team import Lineup
from skirmish.warbands.text.write import write_warband
from skirmish.wording.sources import sourced
from teambuilder.common.views.shared import BaseShareViews


class SharedWarbands(BaseShareViews[Lineup]):
    collection, shares = my_warbands, shares
    view, template = "warband_share", "skirmish/warbands/shared.html"

    @method_decorator([require_safe, gzip_page])
    def print_sheet(self, request: HttpRequest, code: str) -> HttpResponse:
        def sheet(shared: Lineup) -> HttpResponse:
            lineup = self._as_asked(request.GET.get("revision"), shared)
            back = reverse(self.view, args=[code]) + "?revision=current" * (lineup is not shared)
            return print_sheet(request, lineup, back)

        return self._with(request, code, sheet)

    def _context(self, request: HttpRequest, lineup: Lineup) -> dict[str, Any]:
        context = overview(lineup)
        names = (name_of(each.model.unit) + f" ×{each.models}" * (each.models > 1) for each in lineup.units)
        return context | {"summary": " · ".join([context["totals"], *names])}

    def _text(self, lineup: Lineup) -> str:
        return write_warband(lineup)

    def _on(self, current: SkirmishCatalogue, lineup: Lineup) -> tuple[Lineup, list[str]]:
        move = moved_to(lineup, current)
        return move.lineup, [
            f"{name_of(card) if card is squad.model.unit else sourced(unit_name(squad), name_of(card))}."
            for _number, squad, card, _was_given in move.losses
        ]


shared_warbands = SharedWarbands()
