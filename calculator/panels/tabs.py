"""Which tabs of the calculator are open. Every tab is in the page, so changing tabs takes no request."""

from calculator.forms.calculator import ParsedForm
from calculator.forms.state import State

_TABS = ("results", "attacker", "defender", "field")  # a wide screen shows them all at once
_PANELS = ("how", "turns", "duel", "sequence", "builds", "adjust")  # under the chosen result


class Tabs:
    def __init__(self, form: ParsedForm) -> None:
        tab, panel, usual = form.params["tab"], form.params["panel"], _usual_panel(form)
        self.tab = tab if tab in _TABS else _TABS[0]
        self.panel = panel if panel in _PANELS else usual
        self.params: State = {"tab": self.tab * (self.tab != _TABS[0]), "panel": self.panel * (self.panel != usual)}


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
