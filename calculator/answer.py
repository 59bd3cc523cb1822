"""The shape of a calculation's answer."""

from typing import Annotated, Literal

from pydantic import Field

from calculator.request import Role
from core.api import Answer, Chance, FaultRow
from rules.engine.count import Stopped
from rules.engine.events import EventKind, SourceKind, StepKind
from rules.engine.reference import Bulk
from rules.engine.terms import Stat
from rules.schemas import Stats

Faster = Annotated[Role | Literal["tie"], Field(description="By speed in play; priority is not counted.")]


class SideAnswer(Answer):
    name: str
    stats: Stats = Field(description="The six built stats.")
    hp: int = Field(description="As the count starts.")
    speed: int = Field(description="In play, as the sides are given.")


class Outcome(Answer):
    damage: int
    chance: Chance


class Damage(Answer):
    """Of the first use: before `endure`, not capped by the HP left, summed over the strikes that land."""

    min: int
    max: int
    min_percent: float = Field(description="Of max HP, rounded down to one decimal.")
    max_percent: float
    outcomes: list[Outcome]


class OddsRow(Answer):
    hits: int
    on_hit: Chance = Field(description="Cumulative: the defender is down after this use.")
    by_turn_end: Chance = Field(description="Cumulative: the defender is down after this turn’s end.")


class Ko(Answer):
    possible: int | None = Field(description="The fewest hits with a chance above 0; 0 for a KO on entry.")
    guaranteed: int | None = Field(description="The fewest hits with a chance of 1.")
    on_entry: Chance
    odds: list[OddsRow] = Field(description="Only the rows where `by_turn_end` grows.")
    stopped: Stopped | None = Field(description="Why `guaranteed` is null.")


class RangeBuild(Answer):
    kind: Bulk
    stat: Stat = Field(description="The stat that its trait is chosen to lower (frail) or raise (bulky).")
    points: Stats
    trait: str | None
    stats: Stats
    hp: int
    min: int
    max: int
    possible: int | None
    guaranteed: int | None
    stopped: Stopped | None


class Range(Answer):
    """The same calculation on four reference builds of the defender."""

    min: int
    max: int
    fewest_hits: int | None
    most_hits: int | None
    builds: list[RangeBuild]


class SourceAnswer(Answer):
    kind: SourceKind
    side: Role = Field(description="Who holds it, or suffers it.")
    slug: str | None = Field(description="Null for a passive, a status, exhaustion, or an inline entry with none.")
    name: str


class StepRow(Answer):
    kind: StepKind
    side: Role | None = Field(description="With `stat`: the stat being worked out. Null on rows about the damage.")
    stat: Stat | None
    source: SourceAnswer | None
    percent: int | None = Field(description="The multiplier, in percent.")
    value: int = Field(description="The running value, rounded down.")
    exact: str = Field(description="The same as a fraction. It is whole unless the pack rounds once.")
    label: str
    text: str


class LedgerRow(Answer):
    turn: int = Field(description="0 for the entries.")
    kind: EventKind | Literal["cut"]
    side: Role | None = Field(description="Whom it happens to.")
    source: SourceAnswer | None
    amount: int | None = Field(description="Damage, HP, stages, layers, turns, or the chance that did not come up.")
    subject: str | None = Field(description="The stat, status, terrain, hazard or immunity.")
    attacker_hp: int
    defender_hp: int
    text: str


class BriefAnswer(Answer):
    pack: str
    revision: str
    damage: Damage
    ko: Ko
    text: str = Field(description="The result as one sentence, to paste in a chat.")
    url: str = Field(description="The calculator page in this state.")
    warnings: list[FaultRow]


class CalcAnswer(BriefAnswer):
    attacker: SideAnswer
    defender: SideAnswer
    faster: Faster
    range: Range | None = Field(description="Null for an `effect` skill, or with a `too_complex` warning.")
    steps: list[StepRow] = Field(description="The first strike’s arithmetic.")
    ledger: list[LedgerRow] = Field(description="Every event along the likeliest branch.")


class Refused(Answer):
    errors: list[FaultRow]


class BatchAnswer(Answer):
    results: list[BriefAnswer | Refused]


class Cell(Answer):
    attacker: int = Field(description="Its index in its team.")
    defender: int
    skill: str
    damage: Damage
    ko: Ko
    faster: Faster


class MatchupsAnswer(Answer):
    pack: str
    revision: str
    ours: list[Cell] = Field(description="For each of our members, each of its skills and each foe, in that order.")
    theirs: list[Cell]
    warnings: list[FaultRow]
