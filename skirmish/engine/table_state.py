"""The events that a `Table` takes, and the state that it holds.

A game is stored as its events, and players keep games across releases. If a rule changes what an event does, the events
stored before must still play as they did: see `skirmish/table/format_1.py`.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from skirmish.engine.terms import Condition

TableEventKind = Literal[
    "round",  # round `by` starts, or with 0 the next one
    "activate",
    "flip",  # against the fire of round `what`, or with 0 the latest: `by` is 1 if it went out
    "finish",  # the activation ends
    "damage",  # takes `by` damage, after armor
    "radiation",  # takes `by` radiation, after armor
    "heal",  # heals `by` ordinary wounds. It brings a removed model back, to correct a slip
    "heal_radiation",  # `by` radiation wounds become ordinary ones
    "repair",  # repairs `by` damage on the power armor
    "gain",  # gains the condition `what`
    "lose",
    "luck",  # `by` more luck tokens, or fewer
    "reactions",  # `by` more reactions, or fewer
    "meter",  # `by` more critical points on the weapon `what`
    "tokens",  # `by` more tokens on the primed weapon `what`
    "aura",  # enters the aura of the unit `what` if `by` is 1, and leaves it if 0
    "miss",  # an attack with the weapon `what` misses
    "hit",
    "critical_face",  # a hit that shows the critical face
    "critical",  # a critical attack
    "lay",  # lays the mine `what`
    "explode",
    "use",  # uses the item `what` on the miniature `by`
]
TABLE_EVENT_KINDS: tuple[TableEventKind, ...] = get_args(TableEventKind)
MineState = Literal["carried", "laid", "armed", "spent"]
TableNoteKind = Literal[
    "burned",
    "fire_blocked",
    "poisoned",
    "reloaded",
    "thawed",
    "degraded",
    "removed",
    "mine_armed",
    "luck_renewed",
    "condition_ended",
]


class TableEvent(NamedTuple):
    do: TableEventKind
    who: int = 0  # an index into `Table.miniatures`
    what: int | str = 0
    by: int = 0


class TableNote(NamedTuple):
    """Something that the rules did by themselves after an event, for the log."""

    outcome: TableNoteKind
    who: int
    condition: Condition | None = None


@dataclass(slots=True)
class WeaponState:
    meter: int = 0
    tokens: int = 0
    is_empty: bool = False
    mine: MineState = "carried"
    laid_in: tuple[int, int] | None = None  # the round, and the unit whose turn it was


@dataclass(slots=True)
class Miniature:
    """The wounds, tokens and conditions of one model on the table."""

    unit: int  # an index into the warband's units
    number: int  # in its unit, from 1
    weapons: list[WeaponState]
    wounds: int = 0  # ordinary wounds
    radiation: int = 0
    suit_damage: int = 0
    luck: int = 0
    reactions: int = 0
    conditions: set[Condition] = field(default_factory=set)
    near: set[int] = field(default_factory=set)  # the units in whose aura it stands
    used_items: set[int] = field(default_factory=set)
    has_activated: bool = False
    is_removed: bool = False
    last_burn: int = 0  # the round in which its fire last took effect
    flips_due: list[int] = field(default_factory=list)  # the rounds whose flip against the fire has no answer yet

    @property
    def all_wounds(self) -> int:
        return self.wounds + self.radiation

    def cap_wounds(self, most: int) -> None:
        """Reduce the wounds to `most`, taking off the ordinary ones first."""
        self.radiation = min(self.radiation, most)
        self.wounds = min(self.wounds, most - self.radiation)
