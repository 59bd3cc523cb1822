"""A number for each moment at which the engine looks for effects: most have none, which one bit then tells."""

from typing import Final

from rules.engine.effects.base import MOMENTS
from rules.engine.effects.modifiers import IMMUNITIES
from rules.engine.effects.schema import MODIFIERS

# A trigger's moment is its `when`, an immunity's is its `to`, and any other modifier's is its `do`.
NUMBERS: Final[dict[str, int]] = {name: number for number, name in enumerate([*MOMENTS, *IMMUNITIES, *MODIFIERS])}

ENTER: Final[int] = NUMBERS["enter"]
BEFORE_USE: Final[int] = NUMBERS["before_use"]
USE: Final[int] = NUMBERS["use"]
STRUCK: Final[int] = NUMBERS["struck"]
ABSORB: Final[int] = NUMBERS["absorb"]
HP_LOST: Final[int] = NUMBERS["hp_lost"]
TURN_END: Final[int] = NUMBERS["turn_end"]
LEAVE: Final[int] = NUMBERS["leave"]
SCALE_STAT: Final[int] = NUMBERS["scale_stat"]
SCALE_DEALT: Final[int] = NUMBERS["scale_dealt"]
SCALE_TAKEN: Final[int] = NUMBERS["scale_taken"]
ENDURE: Final[int] = NUMBERS["endure"]
RESTRICT: Final[int] = NUMBERS["restrict"]
SHIFT_PRIORITY: Final[int] = NUMBERS["shift_priority"]
SCALE_CHANCE: Final[int] = NUMBERS["scale_chance"]
MOST_STRIKES: Final[int] = NUMBERS["most_strikes"]
IGNORE_STAGES: Final[int] = NUMBERS["ignore_stages"]
INVERT_STAGES: Final[int] = NUMBERS["invert_stages"]
IMMUNE_TO_ATTACKS: Final[int] = NUMBERS["attacks"]
IMMUNE_TO_BURN_PENALTY: Final[int] = NUMBERS["burn_penalty"]
IMMUNE_TO_HAZARDS: Final[int] = NUMBERS["hazards"]
IMMUNE_TO_TERRAIN: Final[int] = NUMBERS["terrain"]
