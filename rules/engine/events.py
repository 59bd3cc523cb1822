"""What the engine reports of a fight, for the web layer to word."""

from typing import Literal, NamedTuple

from rules.engine.terms import StagedStat

SourceKind = Literal["skill", "passive", "item", "terrain", "hazard", "buff", "poison", "burn", "exhaustion"]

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
    "buff",
    "buff_end",
    "shield",
    "shield_hit",
    "remove_item",
    "lose_uses",
    "cancel",
    "blocked",
    "no_luck",
    "down",
]
BattleEventKind = Literal[EventKind, "coin", "leave", "pass", "win", "draw"]

StepKind = Literal[
    "base_stat",
    "points",
    "trait",
    "stage",
    "ignore_stages",
    "burn",
    "scale_stat",
    "minimum",
    "power",
    "base",
    "fixed",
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
    """Where an effect comes from. A passive and an item need no slug: they follow from the side."""

    kind: SourceKind
    side: int
    slug: str | None = None


class Event(NamedTuple):
    turn: int  # 0 for the first entries; a replacement goes with the turn before it
    members: tuple[int, int]  # each side's active hero
    kind: BattleEventKind
    side: int | None  # whom it happens to
    hp: tuple[int, ...]  # of both sides, afterwards
    source: Source | None = None
    amount: int | None = None  # HP, shield points, stages, layers, turns, uses, or the chance that failed
    subject: str | None = None  # a skill, stat, status, buff, terrain, hazard or immunity


class Step(NamedTuple):
    """One line of a strike's arithmetic. The running value is `value / divisor`: whole, unless the pack rounds once."""

    kind: StepKind
    value: int
    percent: int | float | None = None
    source: Source | None = None
    divisor: int = 1
    stat: tuple[int, StagedStat] | None = None  # the side and the stat being worked out; None for the damage itself
    amount: int | None = None  # points or stages
    # For `base`: attack, power and defence. For `power`: HP, power and max HP.
    operands: tuple[int, int, int] | None = None
