"""The request and the answer of `/calc/roster`."""

from typing import Annotated, Literal

from pydantic import Field

from calculator.roster.search import HEROES_PER_PAGE, FoeBuilds
from calculator.schemas import Damage, Faster, FieldRequest, Ko, SideRequest
from core.api import Answer, FaultRow
from core.schemas import PackReference, Schema, between
from rules.catalogue import DEFAULT_PACK
from teambuilder.schemas import MemberAnswer

Sort = Literal["hits", "-hits", "damage", "-damage", "hero", "-hero", "skill", "-skill", "order", "-order"]


class RosterRequest(Schema):
    pack: PackReference = DEFAULT_PACK
    hero: SideRequest = Field(
        description="A side. It attacks with its `skills`, or with suggested ones if it has none."
    )
    all: Literal["defenders", "attackers"] = Field("defenders", description="What the pack’s heroes are.")
    spread: FoeBuilds = Field("sets", description="A row for each set, or for each hero with that spread and no item.")
    field: FieldRequest = FieldRequest()
    sort: Sort = Field("hits", description="`order` is who moves first. A leading `-` reverses the sort.")
    limit: Annotated[int, between(1, HEROES_PER_PAGE)] = Field(HEROES_PER_PAGE, description="The most rows to give.")
    offset: Annotated[int, between(0, 10**6)] = Field(0, description="The rows to skip, once all are sorted.")


class BestAttack(Answer):
    skill: str
    damage: Damage
    ko: Ko
    faster: Faster
    url: str = Field(description="This calculation’s page.")


class RosterRow(Answer):
    foe: MemberAnswer = Field(description="As it was counted. With a spread, its other `skills` are suggested.")
    name: str = Field(description="The foe’s name.")
    set: str | None = Field(description="The pack’s set. Null for one of ours, and with a spread.")
    set_name: str | None = Field(description="Null with a spread.")
    attack: BestAttack | None = Field(description="The most dangerous one. Null if the work limit allowed no count.")
    warnings: list[FaultRow] = Field(description="With `too_complex`, another attack may be better.")


class RosterAnswer(Answer):
    pack: str
    revision: str
    spread: FoeBuilds = Field(description="The one used.")
    count: int = Field(description="The rows of all pages. An attacker with no attack has none.")
    items: list[RosterRow] = Field(description="This page’s rows.")
    warnings: list[FaultRow]
