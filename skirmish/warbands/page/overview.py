"""What the shared page and the print sheet both say of a warband."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.wording.faults import fault_message
from core.wording.names import name_of
from skirmish.warbands.page.cards import unit_cards
from skirmish.warbands.team import Lineup


def overview(lineup: Lineup) -> dict[str, Any]:
    warband, verdict, models = lineup.warband, lineup.verdict, sum(squad.models for squad in lineup.units)
    totals = [
        _("%(cost)s of %(budget)s caps") % {"cost": warband.cost, "budget": warband.budget},
        ngettext("%(count)s model", "%(count)s models", models) % {"count": models},
        name_of(warband.faction) if warband.faction else "",
    ]
    return {
        "cards": unit_cards(lineup),
        "totals": " · ".join(filter(None, totals)),
        "errors": [*map(fault_message, verdict.errors)],
        "warnings": [*map(fault_message, verdict.warnings)],
    }
