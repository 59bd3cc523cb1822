"""Writing the token of a battle's link, and the starting state that it may hold. docs/links.md fixes the format.

`battles/record.py` reads tokens. The writer is here so that the calculator's duels can link to a battle too.
"""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool

from core.pages.links import pack_token
from core.schemas import Reference, Schema, between
from rules.catalogue import Catalogue
from rules.engine.battle.battle import Opening
from rules.engine.entries import Buff
from rules.engine.play import Pair
from rules.engine.scenario import Loadout, Teams, starting_turns
from rules.engine.terms import MAX_STAGE, SIDES, STATS, StagedStat, Status
from rules.schemas import ShieldPoints
from teambuilder.lineup import Member

_Count = Annotated[int, Field(strict=True, ge=0)]
_Positive = Annotated[int, Field(strict=True, ge=1)]


class MemberStart(Schema):
    hp: _Count | None = None  # if not full; 0 for a fallen hero
    status: Status = "none"
    spent: list[Literal["item", "passive"]] = Field([])
    uses: list[_Count] | None = None  # left on each skill, if not all
    item_gone: StrictBool = False

    @classmethod
    def of(cls, loadout: Loadout) -> "MemberStart":
        side, uses = loadout.side, list(loadout.uses or ())
        return cls(
            hp=side.hp if side.hp < side.stats["hp"] else None,
            status=side.status,
            spent=[kind for kind in ("item", "passive") if kind in side.spent],
            uses=uses if uses and uses != [skill.uses for skill in loadout.skills] else None,
        )

    def fits(self, member: Member) -> bool:
        limits = [skill.uses for skill in member.skills]
        uses = limits if self.uses is None else self.uses
        has_uses = len(uses) == len(limits) and all(left <= limit for left, limit in zip(uses, limits, strict=True))
        return has_uses and (self.hp or 1) <= member.loadout.side.hp

    def applied_to(self, member: Member) -> Loadout:
        fresh = member.loadout.side
        hp, item = fresh.hp if self.hp is None else self.hp, None if self.item_gone else fresh.item
        side = fresh._replace(hp=hp, item=item, status=self.status, spent=frozenset(self.spent))
        return Loadout(side, member.skills, self.uses)


class SideStart(Schema):
    members: list[MemberStart] = Field([])  # in the team's order; any that are left out at the end are untouched
    stages: dict[StagedStat, Annotated[int, between(-MAX_STAGE, MAX_STAGE)]] = Field({})  # of the active hero
    hazards: dict[Reference, _Positive] = Field({})
    entering: StrictBool = True
    buffs: dict[Reference, _Count] = Field({})  # turns left, or 0 for a buff with no countdown
    shield: ShieldPoints = 0  # of the active hero
    # The places of the first and the last skill that the active hero has used since entering.
    first_skill: _Count | None = None
    last_skill: _Count | None = None

    @classmethod
    def of(cls, team: Sequence[Loadout], entering: bool) -> "SideStart":
        members, active = [MemberStart.of(loadout) for loadout in team], team[0].side
        while members and members[-1] == MemberStart():
            members.pop()
        return cls(
            members=members,
            stages=dict(active.stages),
            hazards=dict(active.hazards),
            entering=entering,
            buffs=dict(active.buffs),
            shield=active.shield,
        )

    def fits(self, team: Sequence[Member], catalogue: Catalogue) -> bool:
        hazards = catalogue.hazards
        return (
            len(self.members) <= len(team)
            and not (self.members and self.members[0].hp == 0)
            and all(place is None or place < len(team[0].skills) for place in (self.first_skill, self.last_skill))
            and all(start.fits(member) for start, member in zip(self.members, team, strict=False))
            and all(slug in hazards and layers <= hazards[slug].max_layers for slug, layers in self.hazards.items())
            and all(_may_have_left(catalogue.buffs.get(slug), turns) for slug, turns in self.buffs.items())
        )

    def applied_to(self, team: Sequence[Member]) -> list[Loadout]:
        active, *bench = [
            self.members[place].applied_to(member) if place < len(self.members) else member.loadout
            for place, member in enumerate(team)
        ]
        side = active.side._replace(stages=self.stages, hazards=self.hazards, buffs=self.buffs, shield=self.shield)
        side = side._replace(first_skill=self.first_skill, last_skill=self.last_skill)
        return [active._replace(side=side), *bench]


def _may_have_left(buff: Buff | None, turns: int) -> bool:
    return buff is not None and (1 <= turns <= buff.turns if buff.turns else turns == 0)


class BattleStart(Schema):
    """The state that a battle starts from. Each key's default is the usual start, so new keys break no link."""

    sides: list[SideStart] = Field([SideStart(), SideStart()], min_length=2, max_length=2)
    terrain_turns: _Positive | None = None  # if not the terrain's usual turns

    @classmethod
    def of(cls, catalogue: Catalogue, teams: Teams, opening: Opening) -> "BattleStart":
        is_usual = not opening.terrain or opening.terrain_turns == catalogue.terrains[opening.terrain].turns
        sides = [SideStart.of(teams[side], side in opening.entering) for side in SIDES]
        return cls(sides=sides, terrain_turns=None if is_usual else opening.terrain_turns)

    def fits(self, catalogue: Catalogue, teams: Sequence[Sequence[Member]], terrain: str | None) -> bool:
        """Whether every figure is within what the pack and these teams allow."""
        sides_fit = all(self.sides[side].fits(teams[side], catalogue) for side in SIDES)
        return sides_fit and (self.terrain_turns or 0) <= starting_turns(catalogue, terrain)

    def loadouts(self, teams: Sequence[Sequence[Member]]) -> Teams:
        return [self.sides[side].applied_to(teams[side]) for side in SIDES]

    def opening(self, terrain: str | None) -> Opening:
        return Opening(terrain, self.terrain_turns, tuple(side for side in SIDES if self.sides[side].entering))


USUAL_START = BattleStart()
NOBODY_ENTERS = BattleStart(sides=[SideStart(entering=False), SideStart(entering=False)])


def battle_token(
    catalogue: Catalogue,
    names: Sequence[str | None],
    teams: Sequence[Sequence[Member]],
    seed: int,
    choices: Sequence[Pair],
    terrain: str | None,
    start: BattleStart,
) -> str:
    rows = [[name, [_member_row(member) for member in team]] for name, team in zip(names, teams, strict=True)]
    parts = [catalogue.pinned, seed, rows, choices_text(choices)]
    if start != USUAL_START:
        return pack_token([*parts, terrain, start.model_dump(mode="json", exclude_defaults=True)])
    return pack_token([*parts, terrain] if terrain else parts)


def choices_text(choices: Sequence[Pair]) -> str:
    return "".join(f"{first:x}{second:x}" for first, second in choices)


def _member_row(member: Member) -> list[Any]:
    item, trait = (entry.slug if entry else None for entry in (member.item, member.trait))
    points, skills = [member.points.get(stat, 0) for stat in STATS], [skill.slug for skill in member.skills]
    return [member.hero.slug, member.nickname, item, trait, points, skills]
