"""The schemas of a team: the API's requests and answers, and the members that an owner saves."""

from typing import Annotated

from pydantic import AfterValidator, Field, StrictStr

from core.api import Answer, FaultRow
from core.faults import as_error
from core.schemas import PackReference, Reference, Schema, Slug, between
from rules.catalogue import DEFAULT_PACK
from rules.engine.builds import build_faults
from rules.engine.solve.goals import MAX_GOALS, MAX_HITS, Aim
from rules.schemas import PointsRequest, SetName, Stats, TraitRequest
from teambuilder.common.schemas import LineFaultRow, Notes, OptionalName
from teambuilder.common.text import MAX_TEXT

# Far above what the rules allow, so that an oversized team gets the rules' own fault, not the schema's.
MAX_LISTED = 64


def _check_point_caps(points: PointsRequest) -> PointsRequest:
    if faults := build_faults(None, points.by_stat(), None, ()):
        raise as_error([fault.without_root() for fault in faults])
    return points


class MemberRequest(Schema):
    hero: Reference
    set: SetName = None
    nickname: OptionalName = None
    item: Reference | None = None
    trait: TraitRequest | None = None
    points: PointsRequest = PointsRequest()
    skills: tuple[Reference, ...] = Field((), max_length=MAX_LISTED)


Members = Annotated[tuple[MemberRequest, ...], Field(max_length=MAX_LISTED)]


class SavedGoal(Schema):
    """A member's goal, by slugs. If a pack's edit removes one of them, the goal is flagged but the team stays legal."""

    goal: Aim
    foe: Slug
    item: Slug | None = None
    trait: Slug | None = None
    points: Annotated[PointsRequest, AfterValidator(_check_point_caps)] = PointsRequest()
    skill: Slug | None = None
    hits: Annotated[int, between(1, MAX_HITS)] | None = None


class SavedMember(MemberRequest):
    """A member with its goals, which only its owner sees: shares, team text and the API leave them out."""

    goals: tuple[SavedGoal, ...] = Field((), max_length=MAX_GOALS)


class TeamRequest(Schema):
    pack: PackReference = DEFAULT_PACK
    name: OptionalName = None
    notes: Notes = None
    members: Members


class SavedTeam(TeamRequest):
    members: Annotated[tuple[SavedMember, ...], Field(max_length=MAX_LISTED)]


class ImportRequest(Schema):
    pack: PackReference = DEFAULT_PACK
    text: StrictStr = Field(max_length=MAX_TEXT)


class MemberAnswer(Answer):
    hero: str
    nickname: str | None
    item: str | None
    trait: str | None
    points: Stats
    skills: list[str]


class TeamAnswer(Answer):
    """The normal form: slugs, all six points, and null for what is absent."""

    pack: str
    name: str | None
    notes: str | None
    members: list[MemberAnswer]


class SharedTeam(Answer):
    team: TeamAnswer
    pack: str
    revision: str


class MemberStats(Answer):
    stats: Stats | None = Field(description="The six built stats; null if the hero is unknown.")


class Validation(Answer):
    pack: str | None = Field(description="Null if the pack is unknown.")
    revision: str | None
    valid: bool = Field(description="Whether `errors` is empty.")
    complete: bool = Field(description="Six heroes, each with a skill.")
    errors: list[FaultRow]
    warnings: list[FaultRow]
    members: list[MemberStats]


class Imported(Answer):
    pack: str
    revision: str
    team: TeamAnswer = Field(description="All that could be read. It may break the rules that `errors` names.")
    errors: list[LineFaultRow]
    warnings: list[LineFaultRow]
