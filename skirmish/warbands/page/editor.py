"""The warband editor."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext

from core.pages.live import is_update
from core.wording.faults import fault_message
from core.wording.names import name_of
from skirmish.engine.warband import MAX_UNITS, USUAL_BUDGETS
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.warbands.page.cards import unit_card
from skirmish.warbands.page.collection import my_warbands, total
from skirmish.warbands.page.draft import Draft
from skirmish.warbands.page.findings import Finding, findings
from skirmish.warbands.page.sheet import Sheet
from skirmish.warbands.patches import Gift, Loss, moved_to
from skirmish.warbands.profiles import unit_name
from skirmish.warbands.shares import shares
from skirmish.warbands.team import Lineup
from skirmish.warbands.text.write import write_warband
from teambuilder.common.views.editor import BaseEditorView, Context


class WarbandEditor(BaseEditorView[Lineup, Draft]):
    collection, shares, draft_class = my_warbands, shares, Draft
    template, share_view, place = "skirmish/warbands/editor.html", "warband_share", "unit"
    caught_up = gettext_noop("This warband was changed elsewhere, and this page now shows that.")

    def _text(self, lineup: Lineup) -> str:
        return write_warband(lineup)

    def _paragraphs(self, lineup: Lineup) -> list[str]:
        return write_warband(lineup).split("\n\n")

    def _repaired(self, lineup: Lineup, current: SkirmishCatalogue) -> Lineup:
        return moved_to(lineup, current).lineup

    def _patch(self, lineup: Lineup, current: SkirmishCatalogue) -> Context:
        move = moved_to(lineup, current)
        return {
            "faults": [*map(_loss_text, move.losses), *map(_gift_text, move.gifts), *map(fault_message, move.faults)],
            "cost": lineup.warband.cost,
            "new_cost": move.lineup.warband.cost,
        }

    def _context(self, draft: Draft) -> Context:
        lineup, found = draft.lineup, findings(draft.lineup)
        sheet, warband = Sheet(draft, found, with_all_options=not is_update(self.request)), lineup.warband
        return {
            "budget": sheet.control("budget"),
            "budgets": USUAL_BUDGETS,
            "total": total(warband.cost, lineup.budget),
            "faction": warband.faction and name_of(warband.faction),
            "model_count": sum(squad.models for squad in lineup.units),
            "tiles": [_tile(lineup, index, found) for index in range(len(lineup.units))],
            "has_room": len(lineup.units) < MAX_UNITS,
            "findings": found,
            "fault_count": sum(finding.level == "error" for finding in found),
            "member_name": draft.member and unit_name(draft.member),
            "sheet": sheet.context(),
            "card": draft.member and unit_card(lineup, draft.index),
        }


def _tile(lineup: Lineup, index: int, found: Sequence[Finding]) -> Context:
    squad = lineup.units[index]
    model = squad.model
    cards = (squad.nickname and model.unit, model.power_armor, model.armor, *(each.weapon for each in squad.weapons))
    return {
        "name": unit_name(squad),
        "models": squad.models,
        "leads": bool(model.leader),
        "cost": lineup.warband.cost_of(squad),
        "gear": [pgettext("a model's card", "Heroic")] * model.heroic
        + [name_of(card) for card in (*cards, *model.items) if card],
        # The want of a leader is no unit's own.
        "findings": [finding for finding in found if finding.unit == index and finding.short != finding.text],
    }


def _gift_text(gift: Gift) -> str:
    names = {"number": gift.number, "unit": unit_name(gift.squad), "card": name_of(gift.card)}
    return _("Unit %(number)s, %(unit)s, would no longer pay for %(card)s: its card now gives it.") % names


def _loss_text(loss: Loss) -> str:
    names = {"number": loss.number, "unit": unit_name(loss.squad), "card": name_of(loss.card)}
    if loss.card is loss.squad.model.unit:
        return _("Unit %(number)s, %(unit)s, is no longer in the pack, and would be removed.") % names
    if loss.was_given:
        return (
            _("Unit %(number)s, %(unit)s, would lose %(card)s and any mod on it: its card no longer gives it.") % names
        )
    return _("Unit %(number)s, %(unit)s, would lose %(card)s, which is no longer in the pack.") % names
