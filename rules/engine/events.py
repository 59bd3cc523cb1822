"""What the engine reports of a fight, for the web layer to word."""

from typing import Literal, NamedTuple

SourceKind = Literal["skill", "passive", "item", "terrain", "hazard", "poison", "burn", "exhaustion"]

EventKind = Literal[
    "enter",
    "use",
    "no_effect",
    "strike",
    "endure",
    "hurt",
    "heal",
    "stage",
    "status",
    "cure",
    "terrain",
    "terrain_end",
    "hazard",
    "clear_hazards",
    "blocked",
    "no_luck",
    "down",
]

StepKind = Literal[
    "base_stat",
    "points",
    "trait",
    "stage",
    "burn",
    "scale_stat",
    "minimum",
    "base",
    "stab",
    "effectiveness",
    "immune",
    "scale_dealt",
    "scale_taken",
    "multiplier",
    "round",
    "cap",
]


class Source(NamedTuple):
    """Where an effect comes from. Only a terrain and a hazard need a slug: the rest follows from the side."""

    kind: SourceKind
    side: int
    slug: str | None = None


class Event(NamedTuple):
    kind: EventKind
    side: int | None  # whom it happens to
    hp: tuple[int, ...]  # of both sides, afterwards
    source: Source | None
    amount: int | None  # HP, stages, layers, turns, or the chance that failed
    subject: str | None  # a stat, status, terrain, hazard or immunity


class Step(NamedTuple):
    """One line of a strike's arithmetic. The running value is `value / divisor`: whole, unless the pack rounds once."""

    kind: StepKind
    value: int
    percent: int | None = None
    source: Source | None = None
    divisor: int = 1
    stat: tuple[int, str] | None = None  # the side and the stat being worked out; None for the damage itself
    amount: int | None = None  # points or stages
