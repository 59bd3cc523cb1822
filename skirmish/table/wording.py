"""The table's events and notes, in words."""

from collections import Counter
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from core.wording.names import name_of
from core.wording.numbers import signed
from skirmish.engine.table_state import MineState, TableEvent, TableNote
from skirmish.engine.terms import CONDITIONS
from skirmish.engine.warband import Warband
from skirmish.warbands.profiles import unit_name
from skirmish.wording.terms import condition_name


def number_duplicates(names: Sequence[str]) -> list[str]:
    """Number the names that come more than once, so that no two read alike."""
    total, met, found = Counter(names), Counter[str](), []
    for name in names:
        met[name] += 1
        found.append(f"{name}\u00a0{met[name]}" if total[name] > 1 else name)
    return found


class TableWording:
    def __init__(self, warband: Warband) -> None:
        self._squads = warband.squads
        named = [unit_name(squad) for squad in warband.squads]
        self._units = [index for index, squad in enumerate(warband.squads) for _model in range(squad.models)]
        self.names = number_duplicates([named[unit] for unit in self._units])
        self._texts = _event_texts()

    def unit(self, index: int) -> str:
        """Return a unit's name, which is that of its first model."""
        return self.names[self._units.index(index)]

    def event(self, event: TableEvent) -> str:
        return _("Next round") if event.do == "round" else self._of(event.who, self.action_text(event))

    def notes(self, notes: Iterable[TableNote]) -> list[str]:
        return [self._of(note.who, _note_text(note)) for note in dict.fromkeys(notes)]

    def _of(self, who: int, text: str) -> str:
        return pgettext("table", "%(model)s: %(event)s") % {"model": self.names[who], "event": text}

    def action_text(self, event: TableEvent) -> str:
        """Word an event, without the model's name."""
        do, who, what, by = event
        squad, facts = self._squads[self._units[who]], {"count": str(by), "change": signed(by)}
        text = self._texts[f"{do}_{bool(by):d}" if do in ("flip", "aura") else do]
        if do in ("gain", "lose"):
            facts["condition"] = next(condition_name(name) for name in CONDITIONS if name == what)
        elif do == "aura":
            facts["unit"] = self.unit(int(what))
        elif do == "use":
            facts |= {"item": name_of(squad.model.items[int(what)]), "patient": self.names[by]}
        elif "%(weapon)s" in text:
            facts["weapon"] = name_of(squad.weapons[int(what)].weapon)
        return text % facts


def _event_texts() -> dict[str, str]:
    return {
        "activate": _("activation"),
        "flip_0": _("the fire burns on"),
        "flip_1": _("the fire goes out"),
        "finish": _("end of activation"),
        "damage": _("takes %(count)s damage"),
        "radiation": _("takes %(count)s radiation"),
        "heal": _("regains %(count)s health"),
        "heal_radiation": _("is healed of %(count)s radiation"),
        "repair": _("power armor repaired by %(count)s"),
        "gain": _("now %(condition)s"),
        "lose": _("no longer %(condition)s"),
        "luck": _("luck %(change)s"),
        "reactions": _("reactions %(change)s"),
        "meter": _("%(weapon)s, meter %(change)s"),
        "tokens": _("%(weapon)s, tokens %(change)s"),
        "aura_0": _("leaves the aura of %(unit)s"),
        "aura_1": _("enters the aura of %(unit)s"),
        "miss": _("%(weapon)s, miss"),
        "hit": _("%(weapon)s, hit"),
        "critical_face": _("%(weapon)s, critical face"),
        "critical": _("%(weapon)s, critical attack"),
        "lay": _("%(weapon)s laid"),
        "explode": _("%(weapon)s goes off"),
        "use": _("uses %(item)s on %(patient)s"),
    }


def _note_text(note: TableNote) -> str:
    return {
        "burned": _("burns for 1 damage"),
        "fire_blocked": _("its armor blocks the fire’s damage"),
        "poisoned": _("takes 1 damage from poison"),
        "reloaded": _("reloads"),
        "thawed": _("thaws"),
        "degraded": _("its power armor is degraded"),
        "removed": _("removed from the game"),
        "mine_armed": _("its mine is armed"),
        "luck_renewed": _("its luck is renewed"),
        "condition_ended": _("no longer %(condition)s"),
    }[note.outcome] % {"condition": note.condition and condition_name(note.condition)}


def mine_name(state: MineState) -> str:
    return {
        "carried": pgettext("mine", "carried"),
        "laid": pgettext("mine", "laid, not yet armed"),
        "armed": pgettext("mine", "armed"),
        "spent": pgettext("mine", "spent"),
    }[state]
