"""What a `Table` is told, and what it holds.

A game is stored as its events, and players keep games across releases. If a rule changes what an event does, the
events stored before must still play as they did: see `skirmish/table/format_1.py`.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from skirmish.engine.terms import Condition

TableEventKind = Literal[
    "round",  # number `by` starts, or with 0 the next one
    "activate",
    "flip",  # against the fire of round `what`, or with 0 the latest: `by` is 1 if it went out
    "finish",  # its activation
    "damage",  # `by`, after armor
    "radiation",  # likewise
    "heal",  # `by` ordinary wounds. It brings a removed model back, to mend a slip
    "heal_radiation",  # `by` radiation wounds become ordinary ones
    "repair",  # `by`, on its power armor
    "gain",  # the condition `what`
    "lose",
    "luck",  # `by` more tokens, or fewer
    "reactions",  # likewise
    "meter",  # likewise, on the weapon `what`
    "tokens",  # likewise, on the primed weapon `what`
    "aura",  # of the unit `what`: `by` is 1 to enter it, and 0 to leave
    "miss",  # an action with the weapon `what`
    "hit",
    "critical_face",  # a hit that shows it
    "critical",  # a critical attack
    "lay",  # the mine `what`
    "explode",
    "use",  # the item `what`, on the figure `by`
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
    who: int = 0  # a place in `Table.figures`
    what: int | str = 0
    by: int = 0


class TableNote(NamedTuple):
    """What the rules did of themselves."""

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
    """One model."""

    unit: int  # a place in the warband
    number: int  # in its unit, from 1
    weapons: list[WeaponState]
    wounds: int = 0  # ordinary ones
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
        """The ordinary ones go first."""
        self.radiation = min(self.radiation, most)
        self.wounds = min(self.wounds, most - self.radiation)
