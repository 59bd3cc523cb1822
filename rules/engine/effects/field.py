"""The triggers that change the terrain or the hazards."""

from typing import TYPE_CHECKING, Annotated, Literal

from rules.engine.effects.base import Aimed, Change, Trigger
from rules.engine.effects.inputs import (
    HazardName,
    Input,
    TerrainName,
    Words,
    gettext_noop,
)

if TYPE_CHECKING:
    from rules.engine.firing import Firing


class StartTerrain(Trigger):
    do: Literal["terrain"]
    terrain: Annotated[TerrainName, Input(gettext_noop("Terrain"), "terrains")]

    label = gettext_noop("Start a terrain")
    initial = {"when": "enter", "terrain": ""}
    reads = ()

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


class EndTerrain(Trigger):
    do: Literal["end_terrain"]

    label = gettext_noop("End the terrain")
    initial = {"when": "use"}
    reads = ()

    @property
    def change(self) -> Change:
        return Change("terrain")

    def apply(self, firing: "Firing") -> None:
        if (terrain := firing.state.terrain) is not None:
            firing.state.set_terrain(None, 0, firing.run.budget)
            firing.note("terrain_end", None, terrain)

    def describe(self, words: Words) -> str:
        return words.gettext("ends the terrain")


class LayHazard(Trigger):
    do: Literal["hazard"]
    hazard: Annotated[HazardName, Input(gettext_noop("Hazard"), "hazards")]

    label = gettext_noop("Lay a hazard")
    initial = {"when": "use", "hazard": ""}
    reads = ()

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


class ClearHazards(Aimed):
    do: Literal["clear_hazards"]

    label = gettext_noop("Clear a side’s hazards")
    initial = {"when": "use", "target": "self"}
    reads = ()

    @property
    def change(self) -> Change:
        return Change("hazards", self.target)

    def apply(self, firing: "Firing") -> None:
        if firing.target.hazards:
            firing.target.hazards = ()
            firing.note("clear_hazards", None, None)

    def describe(self, words: Words) -> str:
        if self.target == "foe":
            return words.gettext("clears the hazards on the foe’s side")
        return words.gettext("clears the hazards on its side")
