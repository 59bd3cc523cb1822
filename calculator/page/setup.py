"""From a request's parameters to a state, its pack and its reading. Both pages start here."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from calculator.page import state as states
from calculator.page.example import MARKERS
from calculator.page.reading import Reading, SlotReading
from core.faults import Fault
from core.pages.fields import Fields
from core.wording.faults import fault_advice
from packs.repository import PackRepository
from rules.catalogue import DEFAULT_PACK, Catalogue
from rules.display.links import PREFIXES


@dataclass
class Setup:
    reading: Reading
    shown: SlotReading | None  # the chosen skill
    current: Catalogue  # the pack's current revision, which the link's may not be
    pack_changed: bool
    left_out: list[str]  # parameters that mean nothing here

    @property
    def query(self) -> str:
        return states.query(self.reading.fields.state)

    def query_with(self, changes: states.State) -> str:
        return states.query(self.reading.fields.state | changes)


def set_up(request: HttpRequest, also_known: tuple[str, ...] = ()) -> Setup:
    given, repository = {key: str(value) for key, value in request.GET.dict().items()}, PackRepository()
    state = states.edited(given)
    asked = state.get("pack", "").strip() or DEFAULT_PACK
    found = repository.find(Catalogue, asked)
    current = _current(asked, repository)
    catalogue = current if isinstance(found, Fault) else found
    pack_changed = states.submitted(given) and given["was.pack"] != asked
    if pack_changed:
        state = states.moved_to(state, catalogue)
    fields = Fields(states.completed(states.refitted(state, given, catalogue), catalogue))
    fields.known |= {"pack", "show", "heat", *states.ORIGINS, *MARKERS, *also_known}
    if isinstance(found, Fault):
        fields.error("pack", fault_advice(found))
    else:
        fields.state["pack"] = catalogue.pinned
    names_a_side = any(key.startswith(("a.", "d.")) for key in state)
    for prefix in PREFIXES:
        if names_a_side and not pack_changed and not state.get(f"{prefix}.hero"):
            fields.note(f"{prefix}.hero", _("The link names no hero here, so one was picked. Was it cut short?"))
    reading = Reading(fields, catalogue, repository)
    unknown = [key for key in fields.state if key not in fields.known]
    left_out = [] if states.submitted(given) else unknown
    for key in unknown:
        del fields.state[key]
    for read in reading.sides:
        # Clear `entering=0` once no hazard is left, or it would disable those that are added later.
        if read.side and not read.side.hazards and not read.side.entering:
            fields.state.pop(f"{read.prefix}.entering", None)
    return Setup(reading, _shown(reading), current, pack_changed, left_out)


def _current(asked: str, repository: PackRepository) -> Catalogue:
    """Failing that pack, the default one: the page needs some pack to show the rest of the state with."""
    for name in (asked, DEFAULT_PACK):
        if isinstance(found := repository.find_latest(Catalogue, name), Catalogue):
            return found
    raise Http404


def _shown(reading: Reading) -> SlotReading | None:
    state = reading.fields.state
    filled = [slot for slot in reading.slots if state[slot.name]]
    shown = next((slot for slot in filled if slot.code == state.get("show")), filled[0] if filled else None)
    state["show"] = shown.code if shown else states.FIRST_SHOWN
    return shown
