"""A hint, as the battle page shows it."""

from battles.record import BattleRecord
from battles.wording import Narrator, chance_label
from core.odds import WorkLimit
from core.pages.responses import Context
from core.pages.svg import bar_width
from core.wording.numbers import estimate_text
from rules.engine.battle.hint import hint
from rules.engine.state import State
from rules.engine.terms import PASS, SWITCH
from rules.wording.duel import choice_name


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

    best = found.choices[0]
    context: Context = {
        "chances": {each.choice: chance_label(each.chance) for each in found.choices},
        "best": label(best.choice, side) | {"choice": best.choice, "chance": chance_label(best.chance)},
        "bar": bar_width(round(1000 * best.chance.estimate), 1000),
        "is_exact": record.is_exact,
    }
    if found.replies:
        reply, share = found.replies[0]
        context["reply"] = label(reply, 1 - side) | {"share": estimate_text(share) if len(found.replies) > 1 else ""}
    return context


def show_on_buttons(found: Context, panel: Context) -> None:
    """Give each button of a side's panel its chance to win, from `hint_context`."""
    for button in filter(None, (*panel["skills"], *panel["heroes"], panel["pass"])):
        if chance := found.get("chances", {}).get(button["choice"]):
            button.update(chance=chance, is_best=button["choice"] == found["best"]["choice"])
