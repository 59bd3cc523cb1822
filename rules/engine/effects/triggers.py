"""The effects that fire at a moment."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal

from core.faults import Fault
from core.schemas import between
from rules.engine.effects.base import Aimed, Change, Holder, Trigger
from rules.engine.effects.fields import (
    HazardName,
    Input,
    Percent,
    PercentField,
    StatField,
    TerrainName,
    Words,
    gettext_noop,
)
from rules.engine.terms import Ailment

if TYPE_CHECKING:
    from rules.engine.firing import Firing


class HpAmount(Aimed):
    """So many HP, or a share of the target's max HP. A form asks for a `figure` and its `unit`."""

    percent: Annotated[Percent | None, Input(gettext_noop("Percent of max HP"))] = None
    amount: Annotated[Annotated[int, between(0, 9999)] | None, Input(gettext_noop("HP"))] = None

    @classmethod
    def own_faults(cls, fields: Mapping[str, Any], holder: Holder) -> Iterator[Fault]:
        if (fields.get("percent") is None) == (fields.get("amount") is None):
            yield Fault("percent_or_amount")

    def hp_text(self, words: Words) -> str:
        if self.percent is None:
            return f"{self.amount} {words.name('stat', 'hp')}"
        return words.gettext("%(share)s of its max HP") % {"share": words.percent(self.percent)}


class Heal(HpAmount):
    do: Literal["heal"]

    label = gettext_noop("Heal")
    initial = {"when": "turn_end", "target": "self", "figure": "6", "unit": "percent"}
    also_allowed = ("hazard", "hp_lost")

    @property
    def change(self) -> Change:
        return Change("hp_gain", self.target, amount=self.percent or 0)

    def apply(self, firing: "Firing") -> None:
        firing.heal(self.amount, self.percent)

    def describe(self, words: Words) -> str:
        text = words.gettext("the foe regains %(hp)s") if self.target == "foe" else words.gettext("regains %(hp)s")
        return text % {"hp": self.hp_text(words)}


class Hurt(HpAmount):
    do: Literal["hurt"]

    label = gettext_noop("Take HP away")
    initial = {"when": "use", "target": "foe", "figure": "12", "unit": "percent"}
    also_allowed = ("hazard",)

    @property
    def change(self) -> Change:
        return Change("hp_loss", self.target, amount=self.percent or 0)

    def apply(self, firing: "Firing") -> None:
        firing.hurt(self.amount, self.percent)

    def describe(self, words: Words) -> str:
        text = words.gettext("the foe loses %(hp)s") if self.target == "foe" else words.gettext("loses %(hp)s")
        return text % {"hp": self.hp_text(words)}


class ChangeStage(Aimed):
    do: Literal["stage"]
    stat: StatField
    by: Annotated[int, between(-12, 12), Input(gettext_noop("Stages"))]

    label = gettext_noop("Raise or lower a stat by stages")
    initial = {"when": "use", "target": "foe", "stat": "attack", "by": "-1"}
    also_allowed = ("hazard", "hp_lost")

    @property
    def change(self) -> Change:
        return Change("stage", self.target, self.stat, self.by)

    def apply(self, firing: "Firing") -> None:
        firing.change_stage(self.stat, self.by)

    def describe(self, words: Words) -> str:
        text = words.gettext("the foe’s %(stat)s %(stages)s") if self.target == "foe" else "%(stat)s %(stages)s"
        return text % {"stat": words.name("stat", self.stat), "stages": words.signed(self.by)}


class GiveStatus(Aimed):
    do: Literal["status"]
    status: Annotated[Ailment, Input(gettext_noop("Status"), "status")]

    label = gettext_noop("Give a status")
    initial = {"when": "use", "target": "foe", "status": "poison"}
    also_allowed = ("hazard",)

    @property
    def change(self) -> Change:
        return Change("status", self.target, self.status)

    def apply(self, firing: "Firing") -> None:
        if firing.target.status == "none" and not firing.is_blocked(self.status):
            firing.target.status = self.status
            firing.note("status", None, self.status)

    def describe(self, words: Words) -> str:
        if self.status == "poison":
            return words.gettext("poisons the foe") if self.target == "foe" else words.gettext("is poisoned")
        return words.gettext("burns the foe") if self.target == "foe" else words.gettext("is burned")


class Cure(Aimed):
    do: Literal["cure"]

    label = gettext_noop("Cure a status")
    initial = {"when": "turn_end", "target": "self"}
    also_allowed = ("hazard", "hp_lost")

    @property
    def change(self) -> Change:
        return Change("status", self.target)

    def apply(self, firing: "Firing") -> None:
        if (status := firing.target.status) != "none":
            firing.target.status = "none"
            firing.note("cure", None, status)

    def describe(self, words: Words) -> str:
        if self.target == "foe":
            return words.gettext("cures the foe’s status")
        return words.gettext("cures its own status")


class ShareOfDamage(Trigger):
    when: Annotated[Literal["use"], Input(gettext_noop("When"))]
    percent: PercentField

    reads_hp_taken = True


class Drain(ShareOfDamage):
    do: Literal["drain"]

    label = gettext_noop("Regain a share of the damage")
    initial = {"when": "use", "percent": "50"}

    @property
    def change(self) -> Change:
        return Change("hp_gain")

    def apply(self, firing: "Firing") -> None:
        firing.heal(firing.state.hp_taken * self.percent // 100)

    def describe(self, words: Words) -> str:
        return words.gettext("regains %(share)s of the HP that the foe lost") % {"share": words.percent(self.percent)}


class Recoil(ShareOfDamage):
    do: Literal["recoil"]

    label = gettext_noop("Lose a share of the damage")
    initial = {"when": "use", "percent": "33"}

    @property
    def change(self) -> Change:
        return Change("hp_loss")

    def apply(self, firing: "Firing") -> None:
        firing.hurt(firing.state.hp_taken * self.percent // 100)

    def describe(self, words: Words) -> str:
        return words.gettext("loses %(share)s of the HP that the foe lost") % {"share": words.percent(self.percent)}


class StartTerrain(Trigger):
    do: Literal["terrain"]
    terrain: Annotated[TerrainName, Input(gettext_noop("Terrain"), "terrains")]

    label = gettext_noop("Start a terrain")
    initial = {"when": "enter", "terrain": ""}

    @property
    def change(self) -> Change:
        return Change("terrain", subject=self.terrain)

    def apply(self, firing: "Firing") -> None:
        if firing.state.terrain != self.terrain:
            turns = firing.ruleset.terrains[self.terrain].turns
            firing.state.set_terrain(self.terrain, turns, firing.run.budget)
            firing.note("terrain", turns, self.terrain)

    def describe(self, words: Words) -> str:
        return words.gettext("starts %(terrain)s") % {"terrain": words.name("terrains", self.terrain)}


class LayHazard(Trigger):
    do: Literal["hazard"]
    hazard: Annotated[HazardName, Input(gettext_noop("Hazard"), "hazards")]

    label = gettext_noop("Lay a hazard")
    initial = {"when": "use", "hazard": ""}

    @property
    def change(self) -> Change:
        return Change("hazards", "foe", self.hazard)

    def apply(self, firing: "Firing") -> None:
        layers = dict(firing.target.hazards)
        firing.run.budget.spend(3 + 2 * len(layers))
        if (count := layers.get(self.hazard, 0) + 1) <= firing.ruleset.hazards[self.hazard].max_layers:
            firing.target.hazards = tuple(sorted({**layers, self.hazard: count}.items()))
            firing.note("hazard", count, self.hazard)

    def describe(self, words: Words) -> str:
        return words.gettext("lays %(hazard)s on the foe’s side") % {"hazard": words.name("hazards", self.hazard)}


class ClearHazards(Trigger):
    do: Literal["clear_hazards"]

    label = gettext_noop("Clear the hazards on its side")
    initial = {"when": "use"}

    @property
    def change(self) -> Change:
        return Change("hazards")

    def apply(self, firing: "Firing") -> None:
        if firing.target.hazards:
            firing.target.hazards = ()
            firing.note("clear_hazards", None, None)

    def describe(self, words: Words) -> str:
        return words.gettext("clears the hazards on its side")
