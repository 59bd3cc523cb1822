"""The calculator's two rows of tabs."""

from calculator.forms.calculator import ParsedForm
from core.pages.tabs import OpenTabs, open_tabs

TABS = {
    "tab": ("results", "attacker", "defender", "field"),  # a wide screen shows them all at once
    "panel": ("how", "turns", "duel", "sequence", "builds", "adjust"),  # under the chosen result
}


def calculator_tabs(form: ParsedForm) -> OpenTabs:
    return open_tabs(TABS, form.params, panel=_usual_panel(form))


def _usual_panel(form: ParsedForm) -> str:
    """Return the panel that a link is about."""
    state, slot = form.state, form.shown
    if form.sequence.steps:
        return "sequence"
    if state.get("heat"):
        return "builds"
    if slot and any(name.startswith(f"{slot.name}.") for name in form.fields.errors()):
        return "adjust"
    return "how"
