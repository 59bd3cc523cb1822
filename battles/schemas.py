"""The schemas of `POST /battles/play` and `POST /battles/hint`, and the answer of `POST /duel/grid`."""

from typing import Annotated, Self

from pydantic import BeforeValidator, Field, StrictInt, model_validator

from battles.record import MAX_PAIRS, MAX_SEED
from core.api import Answer, FaultRow
from core.faults import Fault
from core.schemas import NOT_EMPTY, PackReference, Reference, Schema, between
from rules.catalogue import DEFAULT_PACK
from rules.engine.duel.solve import Outcome
from rules.engine.events import BattleEventKind, SourceKind
from rules.engine.terms import StagedStat, Status
from rules.schemas import exactly_two
from teambuilder.schemas import MAX_LISTED, MemberRequest


class ChoiceRequest(Schema):
    """Give either `skill` or `switch`. `null` in place of this object is a pass."""

    skill: Reference | None = None
    switch: StrictInt | None = Field(None, description="A member’s index in its team.")

    @model_validator(mode="after")
    def _has_one(self) -> Self:
        if (self.skill is None) == (self.switch is None):
            raise Fault("one_choice").as_error()
        return self


_Team = Annotated[tuple[MemberRequest, ...], Field(max_length=MAX_LISTED, json_schema_extra={"minItems": 1}), NOT_EMPTY]
_Pair = Annotated[tuple[ChoiceRequest | None, ChoiceRequest | None], BeforeValidator(exactly_two)]


class BattleRequest(Schema):
    pack: PackReference = DEFAULT_PACK
    teams: Annotated[tuple[_Team, _Team], BeforeValidator(exactly_two)] = Field(description="One to six members each.")
    seed: StrictInt = Field(
        0,
        ge=-MAX_SEED,
        le=MAX_SEED,
        description="It decides every chance, so the same request always gets the same answer.",
    )
    choices: tuple[_Pair, ...] = Field(
        (),
        max_length=MAX_PAIRS,
        description="Pairs with one choice for each side. Replacing a hero that has fallen, or that switches by its "
        "skill, is a pair of its own, with null for a side that replaces nobody.",
    )


class HintRequest(BattleRequest):
    side: Annotated[int, between(0, 1)] = Field(0, description="Whose choices to rank, as an index in `teams`.")


class SkillChoice(Answer):
    skill: str


class SwitchChoice(Answer):
    switch: int = Field(description="A member’s index in its team.")


class BattleHero(Answer):
    hero: str
    hp: int
    max_hp: int = Field(description="Its built HP.")
    status: Status
    stages: dict[StagedStat, int]
    uses: dict[str, int] = Field(description="The uses left, by skill.")
    shield: int = Field(description="Points that strikes take before HP. 0 on the bench.")
    item: str | None = Field(description="Null if it came with none, or has lost it.")


class BattleSide(Answer):
    active: int = Field(description="The index of the hero in play.")
    heroes: list[BattleHero]
    hazards: dict[str, int] = Field(description="The layers on this side, by hazard.")
    buffs: dict[str, int | None] = Field(
        description="The side’s and its active hero’s: turns left, or null if no countdown."
    )


class BattleField(Answer):
    terrain: str | None
    terrain_turns: int = Field(description="0 with no terrain.")


class BattleSource(Answer):
    kind: SourceKind
    side: int = Field(description="Who holds it, or suffers it.")
    slug: str | None
    name: str


class Event(Answer):
    turn: int = Field(description="0 for the first entries. A replacement goes with the turn before it.")
    kind: BattleEventKind
    side: int | None = Field(description="Whom it happens to.")
    active: tuple[int, int] = Field(description="Each side’s active hero.")
    hp: tuple[int, int] = Field(description="The HP of both active heroes after the event.")
    source: BattleSource | None
    amount: int | None = Field(description="Damage, HP, shield, stages, layers, turns, uses, or a chance that failed.")
    subject: str | None = Field(description="A skill, stat, status, buff, terrain, hazard or immunity.")
    text: str


class BattleAnswer(Answer):
    pack: str
    revision: str
    over: bool = Field(description="Whether the battle has ended.")
    winner: int | None = Field(description="Null in a draw, and until the end.")
    turn: int = Field(description="The number of turns played, counting one that is paused.")
    paused: bool = Field(
        description="The turn waits for a side to choose who replaces a hero that switches by its skill."
    )
    sides: tuple[BattleSide, BattleSide] = Field(description="In the order of `teams`.")
    field: BattleField
    legal: tuple[list[SkillChoice | SwitchChoice | None], list[SkillChoice | SwitchChoice | None]] = Field(
        description="For each side: its skills, then its switches, then null if it may pass. Empty once the battle "
        "is over."
    )
    events: list[Event] = Field(description="The whole battle’s events: the latest 10,000 at most.")
    events_dropped: int = Field(description="How many earlier events are left out.")
    url: str = Field(description="The replay.")
    warnings: list[FaultRow]


class HintChoice(Answer):
    choice: SkillChoice | SwitchChoice | None = Field(description="As in `legal`. Null is a pass.")
    estimate: float = Field(description="The side’s chance to win the battle, against the foe’s likely replies.")
    low: float = Field(description="Proven whatever the foe replies. It is 0 until neither side has a hero in reserve.")
    high: float = Field(description="Proven too. It is 1 until then.")
    outcome: Outcome = Field(description="As in a duel. `open` is only an estimate.")


class HintReply(Answer):
    choice: SkillChoice | SwitchChoice | None = Field(description="As in `legal`.")
    share: float = Field(description="An estimate of how likely it is, from 0 to 1.")


class HintAnswer(Answer):
    pack: str
    revision: str
    choices: list[HintChoice] = Field(description="The best first. Empty if the side has nothing to choose now.")
    replies: list[HintReply] = Field(description="The foe’s choices, the likeliest first. Empty if it only waits.")
    warnings: list[FaultRow]


class DuelGridChoice(Answer):
    skill: str | None = Field(description="Null for a pass.")
    share: float = Field(description="How often to start with it, from 0 to 1.")


class DuelGridCell(Answer):
    low: float = Field(description="Our hero’s chance to win is proven to be at least this. A draw counts half.")
    high: float = Field(description="And at most this. It equals `low` once the duel is solved.")
    estimate: float = Field(description="A guess between `low` and `high`.")
    outcome: Outcome = Field(
        description="`win` and `loss` are sure, `odds` is a chance known to within 0.02, and `open` is an estimate."
    )
    first_choices: tuple[list[DuelGridChoice], list[DuelGridChoice]] = Field(
        description="What our hero, then theirs, should start with, the likeliest first. Only a guess in an `open` "
        "duel. Empty for a hero that loses whatever it does, or if no turn was played."
    )
    entries_vary: bool = Field(
        description="Chance decides how entering goes. A first choice is then for the likeliest way that it may win."
    )


class DuelGridLead(Answer):
    member: int = Field(description="Its index in its team.")
    share: float = Field(description="How often to lead with it, from 0 to 1.")


class DuelGridLeads(Answer):
    """The best leads when neither side sees the other’s. It judges only the opening duel, with no switching."""

    ours: list[DuelGridLead] = Field(description="The likeliest first.")
    theirs: list[DuelGridLead]
    low: float = Field(description="Our chance to win that duel is proven to be at least this.")
    high: float = Field(description="And at most this.")
    estimate: float
    outcome: Outcome = Field(description="As in a cell. If it is `open`, the leads are estimates too.")


class DuelGridAnswer(Answer):
    pack: str
    revision: str
    cells: list[list[DuelGridCell]] = Field(description="A row for each of `ours`, with a cell for each of `theirs`.")
    leads: DuelGridLeads | None = Field(description="Null if a team is empty.")
    warnings: list[FaultRow]
