"""The request and the answer of `/teams/analysis`."""

from typing import Annotated, Literal

from pydantic import Field

from core.api import Answer, FaultRow
from rules.engine.duel.solve import Outcome
from rules.engine.roles import Role
from rules.engine.suggest import Spread
from teambuilder.against_api import TeamAndFoes
from teambuilder.schemas import MemberAnswer

FOES_LISTED = 50

_MemberIndex = Annotated[int, Field(description="Its index in `members`.")]


class AnalysisRequest(TeamAndFoes):
    spread: Spread | None = Field(
        None, description="With no `against`, give each hero these points and trait, and no item, in place of its sets."
    )


class TypeCoverage(Answer):
    type: str
    multipliers: list[float | None] = Field(description="By member: its most effective attack’s. Null if it has none.")
    is_gap: bool = Field(description="No member has an attack above ×1.")


class TypeDefence(Answer):
    type: str
    multipliers: list[float] = Field(description="By member, with its passive and item where they always apply.")
    conditional: list[int] = Field(description="The members whose multiplier changes under a condition.")
    is_gap: bool = Field(description="More members are weak to it than resist it.")


class NamedFoe(Answer):
    foe: MemberAnswer
    set: str | None = Field(description="The pack’s set. Null for one of ours, a `spread` or a member of `against`.")


class FoeSpeed(NamedFoe):
    speed: int = Field(description="After its own effects, as it enters.")
    exact: bool = Field(description="False if its passive or item is not modelled, or the work limit was met.")


class FoeMet(NamedFoe):
    speed: int = Field(description="The foe’s, once both have entered.")
    member_speed: int = Field(description="The member’s, once both have entered.")


class FoesBySpeed(Answer):
    count: int = Field(description="How many there are.")
    items: list[FoeSpeed] = Field(description=f"The {FOES_LISTED} nearest in speed to the member, fastest first.")


class MemberSpeed(Answer):
    member: _MemberIndex
    speed: int = Field(description="After its own effects, as it enters.")
    exact: bool = Field(description="False if its passive or item is not modelled, or the work limit was met.")
    outspeeds: int = Field(description="How many foes are slower, once both have entered.")
    exceptions: list[FoeMet] = Field(description="The foes with which it goes otherwise than their places say.")
    faster: FoesBySpeed = Field(description="The foes between this member and the one before it.")
    tied: FoesBySpeed = Field(description="The foes with the same speed.")


class ThreatDuel(Answer):
    """Both heroes enter. `/duel` takes the member and `foe` as they are, and searches further."""

    foe: MemberAnswer
    outcome: Outcome = Field(
        description="For the member. `win` and `loss` are sure, and `odds` has bounds within 0.02."
    )
    proven: bool = Field(description="False if `outcome` is `open`: `estimate` is then only a guess.")
    low: float = Field(description="Proven: the member’s chance to win is at least this.")
    high: float = Field(description="Proven: it is at most this.")
    estimate: float = Field(description="A guess between the bounds.")
    exact: bool = Field(description="False if an entry of either hero is not modelled, so that nothing here is sure.")
    url: str = Field(description="The same two heroes in the calculator.")


class ThreatAnswer(NamedFoe):
    name: str = Field(description="The hero’s.")
    beats: int = Field(description="How many members it is proven to beat.")
    duels: list[ThreatDuel | None] = Field(description="By member. Null for one that is not worked out yet.")


class RoleGiver(Answer):
    member: _MemberIndex
    kind: Literal["skill", "passive", "item"]
    slug: str | None = Field(description="Null for a passive.")
    name: str


class RoleAnswer(Answer):
    role: Role = Field(description="`removal` clears hazards, `boosting` raises its stats, and `pivot` switches out.")
    given_by: list[RoleGiver] = Field(description="Empty if the team lacks the role.")


class AdviceAnswer(Answer):
    member: int | None = Field(description="Its index in `members`. Null for the whole team.")
    text: str


class AnalysisAnswer(Answer):
    pack: str
    revision: str
    spread: Spread | None = Field(description="The one used, if any.")
    defence: list[TypeDefence] = Field(description="What the members take from each attacking type.")
    coverage: list[TypeCoverage] = Field(description="What they deal to each defending type.")
    speeds: list[MemberSpeed] = Field(description="The members among the foes, fastest first.")
    slower: FoesBySpeed = Field(description="The foes that are slower than every member.")
    threats: list[ThreatAnswer] = Field(description="Most dangerous first. Of over 48 foes, only the 24 likeliest.")
    pending: int = Field(description="The duels not worked out yet. Send the same request again to go on.")
    roles: list[RoleAnswer] = Field(description="Each role that a build of this pack could have.")
    advice: list[AdviceAnswer] = Field(description="What the rules allow, but a player seldom means.")
    warnings: list[FaultRow]
