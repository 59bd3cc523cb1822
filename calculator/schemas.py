"""The requests and answers of the calculator's API. A request is checked for shape here, and for rules in `resolve`."""

from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import BeforeValidator, Field, SkipValidation, StrictBool, StrictInt, StrictStr

from core.api import Answer, Chance, FaultRow
from core.faults import Fault
from core.schemas import AS_OBJECT, AS_TEXT, TEXT_OR_OBJECT, PackReference, Prose, Reference, Schema, between
from rules.catalogue import DEFAULT_PACK
from rules.engine.count import Stopped
from rules.engine.effects.inputs import Multiplier, WholePercent
from rules.engine.entries import Hero, Item, Skill
from rules.engine.events import EventKind, SourceKind, StepKind
from rules.engine.reference import Bulk
from rules.engine.scenario import Adjust
from rules.engine.terms import MAX_STAGE, STAGED_STATS, StagedStat, Stat, Status
from rules.schemas import PointsRequest, SetName, ShieldPoints, Stats, TraitRequest
from teambuilder.schemas import Members

Role = Literal["attacker", "defender"]
ROLES: tuple[Role, ...] = get_args(Role)

MAX_BATCH = 1000
MAX_MULTIPLIERS = 8
_MAX_NAMES = 1000

Stage = Annotated[int, between(-MAX_STAGE, MAX_STAGE)]
ByName = Annotated[Reference, AS_TEXT]


class _PackRouteFields(Schema):
    """Accepts and ignores the fields that the pack routes add, so that a fetched entry can be sent back inline."""

    pack: Reference | None = Field(None, exclude=True)
    revision: Reference | None = Field(None, exclude=True)
    label: Reference | None = Field(None, exclude=True)
    text: tuple[StrictStr, ...] = Field((), exclude=True, max_length=64)


class InlineHero(_PackRouteFields, Hero):
    pass


class InlineItem(_PackRouteFields, Item):
    pass


class InlineSkill(_PackRouteFields, Skill):
    pass


T = TypeVar("T")
NameOrInline = Annotated[ByName | Annotated[T, AS_OBJECT], TEXT_OR_OBJECT]


def _limit_names(value: Any) -> Any:
    # Count the names first: pydantic would do so only after validating every one.
    if isinstance(value, dict) and len(value) > _MAX_NAMES:
        raise Fault("too_many", details={"max_length": _MAX_NAMES}).as_error()
    return value


CountsByName = Annotated[dict[Reference, StrictInt | None], Field(max_length=_MAX_NAMES), BeforeValidator(_limit_names)]


class StagesRequest(Schema):
    hp: Annotated[int, between(0, 0)] = Field(0, description="HP has no stage.")
    attack: Stage = 0
    defense: Stage = 0
    sp_attack: Stage = 0
    sp_defense: Stage = 0
    speed: Stage = 0

    def by_stat(self) -> dict[StagedStat, int]:
        return {stat: stage for stat in STAGED_STATS if (stage := getattr(self, stat))}


class SideRequest(Schema):
    """Only `hero` is needed. A team member is a valid side as it stands."""

    hero: NameOrInline[InlineHero]
    set: SetName = None
    nickname: Prose | None = Field(None, description="Plays no part in the calculation.")
    item: NameOrInline[InlineItem] | None = None
    trait: TraitRequest | None = None
    points: PointsRequest = PointsRequest()
    skills: tuple[Reference, ...] = Field((), max_length=64, description="Checked, and carried into `url`.")
    stages: StagesRequest = StagesRequest()
    status: Status = Field("none", description="Taken as given, even on an immune hero.")
    hp: StrictInt | None = Field(None, description="1 to max HP. Full by default.")
    hp_percent: Annotated[int, between(1, 100)] | None = Field(
        None, description="In place of `hp`. It is rounded down, to 1 HP at least."
    )
    entering: StrictBool | None = Field(None, description="It enters first. By default, only if it has a hazard.")
    hazards: CountsByName = Field({}, description="Layers on its side, by hazard.")
    buffs: CountsByName = Field({}, description="Turns left by buff. Null is its full length, or no countdown.")
    shield: ShieldPoints = Field(0, description="Points that strikes take before HP.")
    spent: tuple[Literal["item", "passive"], ...] = Field(
        (), max_length=64, description="Whose `once` effects are already used up."
    )
    uses_left: StrictInt | None = Field(None, description="Attacker only: 1 to the skill’s `uses`.")
    exhausted: StrictBool = Field(False, description="Defender only: it has no use left on any skill.")


class FieldRequest(Schema):
    terrain: Reference | None = None
    terrain_turns: StrictInt | None = Field(None, description="1 to the terrain’s `turns`, the default.")


class AdjustRequest(Schema):
    """Figures set by hand, for a game that is in no pack."""

    effectiveness: Multiplier | None = Field(
        None, description="Overrules the type chart, but not an immunity to attacks."
    )
    stab: StrictBool | None = Field(None, description="Overrules whether the skill gets STAB.")
    multipliers: tuple[WholePercent, ...] = Field((), max_length=MAX_MULTIPLIERS, description="In percent.")

    def as_adjust(self) -> Adjust:
        return Adjust(self.effectiveness, self.stab, self.multipliers)


class CalcRequest(Schema):
    pack: PackReference = DEFAULT_PACK
    attacker: SideRequest
    defender: SideRequest
    skill: NameOrInline[InlineSkill]
    field: FieldRequest = FieldRequest()
    adjust: AdjustRequest = AdjustRequest()
    with_sets: StrictBool = Field(False, description="Also counts the attack on the defender’s sets. Not in a batch.")


def _require_list(value: Any) -> Any:
    if not isinstance(value, list):
        raise Fault("not_list").as_error()
    return value


class MatchupsRequest(Schema):
    pack: PackReference = DEFAULT_PACK
    ours: Members
    theirs: Members
    field: FieldRequest = FieldRequest()


class BatchRequest(Schema):
    # The route validates each request on its own, so that a bad one does not refuse the rest.
    requests: Annotated[
        list[SkipValidation[CalcRequest]], Field(max_length=MAX_BATCH), BeforeValidator(_require_list)
    ] = Field(description="Each is a request for `/calc`. They share one work limit.")


Faster = Annotated[Role | Literal["tie"], Field(description="By speed in play; priority is not counted.")]


class SideAnswer(Answer):
    name: str
    stats: Stats = Field(description="The six built stats.")
    hp: int = Field(description="Its HP when the count starts.")
    speed: int = Field(description="Its speed after stages and effects.")


class Outcome(Answer):
    damage: int
    chance: Chance


class Damage(Answer):
    """The first use’s damage: before a shield or `endure`, not capped by the HP left, summed over its strikes."""

    min: int
    max: int
    min_percent: float = Field(description="Of max HP, rounded down to one decimal.")
    max_percent: float = Field(description="The same for `max`.")
    outcomes: list[Outcome] = Field(description="Each possible damage with its chance, lowest first.")


class OddsRow(Answer):
    hits: int = Field(description="The number of turns: one use of the skill each, unless it is cancelled.")
    on_hit: Chance = Field(description="Cumulative: the defender is down after this use.")
    by_turn_end: Chance = Field(description="Cumulative: the defender is down after this turn’s end.")


class Ko(Answer):
    possible: int | None = Field(description="The fewest hits with a chance above 0; 0 for a KO on entry.")
    guaranteed: int | None = Field(description="The fewest hits with a chance of 1.")
    on_entry: Chance = Field(description="The chance of a KO before the first use. The rows of `odds` include it.")
    odds: list[OddsRow] = Field(description="Only the rows where `by_turn_end` grows.")
    stopped: Stopped | None = Field(
        description="Why `guaranteed` is null. With `work_limit`, the rows given are still exact."
    )


class RangeBuild(Answer):
    kind: Bulk
    stat: Stat = Field(description="The stat that its trait is chosen to lower (frail) or raise (bulky).")
    points: Stats
    trait: str | None
    stats: Stats
    hp: int
    min: int
    max: int
    possible: int | None = Field(description="As in `ko`.")
    guaranteed: int | None = Field(description="As in `ko`.")
    stopped: Stopped | None = Field(description="As in `ko`.")


class Range(Answer):
    """The same calculation on four reference builds of the defender."""

    min: int
    max: int
    fewest_hits: int | None = Field(description="Null if none of the builds can be downed.")
    most_hits: int | None = Field(description="Null if one of the builds may survive.")
    builds: list[RangeBuild] = Field(description="Two frail builds and two bulky ones.")


class SetAnswer(Answer):
    set: str | None = Field(description="The pack’s set, or null for one of ours, if the hero has none.")
    set_name: str = Field(description="Its name, or “Our set”.")


class AgainstSet(SetAnswer):
    """The same calculation on one of the defender’s sets, which keeps its state and its share of HP."""

    damage: Damage | None = Field(description="Null, as `ko` is, if the work limit allowed no count.")
    ko: Ko | None
    warnings: list[FaultRow]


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
    percent: float | None = Field(description="The multiplier, in percent.")
    value: int = Field(description="The running value, rounded down.")
    exact: str = Field(description="The same as a fraction. It is whole unless the pack rounds once.")
    label: str
    text: str


class LedgerRow(Answer):
    turn: int = Field(description="0 for the entries.")
    kind: EventKind | Literal["cut"]
    side: Role | None = Field(description="Whom it happens to.")
    source: SourceAnswer | None
    amount: int | None = Field(
        description="A strike’s whole damage; the HP really lost or regained; shield points, stages, layers, "
        "turns or uses; or a chance that failed."
    )
    subject: str | None = Field(description="The stat, status, buff, terrain, hazard, immunity or skill.")
    attacker_hp: int = Field(description="After this event.")
    defender_hp: int = Field(description="After this event.")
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
    sets: list[AgainstSet] | None = Field(
        description="Null without `with_sets`. Empty for an `effect` skill or an inline defender."
    )
    steps: list[StepRow] = Field(description="The first strike’s arithmetic.")
    ledger: list[LedgerRow] = Field(description="Every event along the likeliest branch.")


class Refused(Answer):
    errors: list[FaultRow]


class BatchAnswer(Answer):
    results: list[BriefAnswer | Refused] = Field(
        description="In the order of the requests. The paths of a request’s `errors` start from that request."
    )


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
