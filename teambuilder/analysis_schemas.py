"""The request and the answer of `/teams/analysis`."""

from typing import Annotated

from pydantic import Field

from core.api import Answer, FaultRow
from rules.engine.duel.solve import Outcome
from rules.engine.suggest import USUAL_SPREAD, Spread
from teambuilder.schemas import MemberAnswer, TeamRequest

FOES_LISTED = 50

_MemberIndex = Annotated[int, Field(description="Its index in `members`.")]


class AnalysisRequest(TeamRequest):
    spread: Spread = Field(USUAL_SPREAD, description="The foes’ points and trait.")


class TypeCoverage(Answer):
    type: str
    multipliers: list[float | None] = Field(description="By member: its most effective attack’s. Null if it has none.")
    is_gap: bool = Field(description="No member has an attack above ×1.")


class TypeDefence(Answer):
    type: str
    multipliers: list[float] = Field(description="By member, with its passive and item where they always apply.")
    conditional: list[int] = Field(description="The members whose multiplier changes under a condition.")
    is_gap: bool = Field(description="More members are weak to it than resist it.")


class FoeSpeed(Answer):
    foe: MemberAnswer = Field(description="With suggested `skills`.")
    speed: int = Field(description="After its own effects, as it enters.")


class FoesBySpeed(Answer):
    count: int = Field(description="How many there are.")
    items: list[FoeSpeed] = Field(description=f"The {FOES_LISTED} nearest in speed to the member, fastest first.")


class MemberSpeed(Answer):
    member: _MemberIndex
    speed: int = Field(description="After its own effects, as it enters.")
    outspeeds: int = Field(description="How many foes are slower.")
    faster: FoesBySpeed = Field(description="The foes between this member and the one before it.")
    tied: FoesBySpeed = Field(description="The foes with the same speed.")


class ThreatDuel(Answer):
    """Both heroes enter. `/duel` takes the member and `foe` as they are, and searches further."""

    foe: MemberAnswer = Field(description="With the `skills` chosen against this member.")
    outcome: Outcome = Field(
        description="For the member. `win` and `loss` are sure, and `odds` has bounds within 0.02."
    )
    proven: bool = Field(description="False if `outcome` is `open`: `estimate` is then only a guess.")
    low: float = Field(description="Proven: the member’s chance to win is at least this.")
    high: float = Field(description="Proven: it is at most this.")
    estimate: float = Field(description="A guess between the bounds.")
    exact: bool = Field(description="False if an entry of either hero is not modelled, so that nothing here is sure.")
    url: str = Field(description="The same two heroes in the calculator.")


class ThreatAnswer(Answer):
    foe: MemberAnswer = Field(description="With suggested `skills`. Each duel gives those that it used.")
    name: str
    beats: int = Field(description="How many members it is proven to beat.")
    duels: list[ThreatDuel | None] = Field(description="By member. Null for one that is not worked out yet.")


class AdviceAnswer(Answer):
    member: int | None = Field(description="Its index in `members`. Null for the whole team.")
    text: str


class AnalysisAnswer(Answer):
    pack: str
    revision: str
    spread: Spread = Field(description="The one used.")
    defence: list[TypeDefence] = Field(description="What the members take from each attacking type.")
    coverage: list[TypeCoverage] = Field(description="What they deal to each defending type.")
    speeds: list[MemberSpeed] = Field(description="The members among the pack’s heroes, fastest first.")
    slower: FoesBySpeed = Field(description="The foes that are slower than every member.")
    threats: list[ThreatAnswer] = Field(description="Most dangerous first. In a large pack, only the 48 likeliest.")
    pending: int = Field(description="The duels not worked out yet. Send the same request again to go on.")
    advice: list[AdviceAnswer] = Field(description="What the rules allow, but a player seldom means.")
    warnings: list[FaultRow]
