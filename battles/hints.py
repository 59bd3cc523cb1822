"""A hint, as the battle page shows it."""

from django.utils.translation import gettext as _

from battles.record import BattleRecord
from battles.wording import Narrator
from core.odds import WorkLimit
from core.pages.responses import Context
from core.wording.numbers import estimate_text
from rules.engine.battle.hint import hint
from rules.engine.duel.solve import Bounds
from rules.engine.state import State
from rules.engine.terms import PASS, SWITCH
from rules.wording.duel import choice_name, win_chance_text


def hint_context(record: BattleRecord, state: State, side: int) -> Context:
    """The state must await that side's choice."""
    try:
        found = hint(state, side)
    except WorkLimit:
        return {"is_too_complex": True}
    members = Narrator(record).members

    def label(choice: int, chooser: int) -> Context:
        if SWITCH <= choice < PASS:
            return {"name": members[chooser][choice - SWITCH], "is_switch": True}
        return {"name": choice_name(choice, record.teams[chooser][state.side(chooser).member].skills)}

    context: Context = {
        "choices": [
            label(each.choice, side) | {"choice": each.choice} | _chance(each.chance) for each in found.choices
        ],
        "is_exact": record.is_exact,
    }
    if found.replies:
        reply, share = found.replies[0]
        context["reply"] = label(reply, 1 - side) | {"share": estimate_text(share) if len(found.replies) > 1 else ""}
    return context


def _chance(bounds: Bounds) -> Context:
    if bounds.outcome in ("win", "loss"):
        is_win = bounds.outcome == "win"
        return {"outcome": bounds.outcome, "chance": f"✓ {_('Sure win')}" if is_win else f"✕ {_('Sure loss')}"}
    if bounds.outcome == "odds":
        return {"outcome": "odds", "chance": win_chance_text(bounds)}
    return {"outcome": "open", "chance": estimate_text(bounds.estimate)}
