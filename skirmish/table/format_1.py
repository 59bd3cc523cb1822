"""The table's rules in the first release (format 1), so that a game stored then opens as its player last saw it.

Fire and poison both fell on a power armor, and nothing blocked them. A turret had no flip, a dog stopped being heroic
as its handler fell, and a mod counted even if it did not fit.
"""

from collections.abc import Iterable

from skirmish.engine.entries import Armor, Mod, PowerArmor
from skirmish.engine.profile import Model
from skirmish.engine.table import Table
from skirmish.engine.table_state import TableEvent, TableNote
from skirmish.engine.warband import Warband

_NO_ARMOR = Armor.model_construct(slug="", name="")
_NO_SUIT = PowerArmor.model_construct(slug="", name="", endurance=0)


class Format1Table(Table):
    def __init__(self, warband: Warband, late_flips: Iterable[TableEvent]) -> None:
        self._listed = warband
        squads = tuple(squad._replace(model=_with_every_mod_fitting(squad.model)) for squad in warband.squads)
        super().__init__(warband._replace(squads=squads), late_flips)

    def upgraded(self) -> Table:
        """Return a table in the same state, under today's rules."""
        table = Table(self._listed)
        for name in ("miniatures", "round", "active", "notes", "skipped_events", "_turn", "_late_flips"):
            setattr(table, name, getattr(self, name))
        table._refresh()
        for who, miniature in enumerate(table.miniatures):
            miniature.near -= table.fallen_handlers(who).keys()
            miniature.near &= set(table.auras[miniature.unit])
            if not miniature.is_removed:
                miniature.cap_wounds(table.profile(who).health - 1)
        return table

    def fallen_handlers(self, who: int) -> dict[int, Model]:
        return {}

    def _suffer_conditions(self, who: int) -> None:
        for note, condition in ((TableNote("burned", who), "on_fire"), (TableNote("poisoned", who), "poisoned")):
            if condition in self.miniatures[who].conditions:
                self.notes.append(note)
                self._deal_damage(who, (("physical", 1),))

    def _ask_for_flip(self, who: int) -> None:
        if not self._is_kind(who, "turret"):
            super()._ask_for_flip(who)


def _with_every_mod_fitting(model: Model) -> Model:
    def fitting(mod: Mod) -> Mod:
        return mod.model_copy(update={"fits": ("armor", "power_armor")})

    if model.armor_mod:
        model = model._replace(armor=model.armor or _NO_ARMOR, armor_mod=fitting(model.armor_mod))
    if model.suit_mod:
        model = model._replace(power_armor=model.power_armor or _NO_SUIT, suit_mod=fitting(model.suit_mod))
    return model
