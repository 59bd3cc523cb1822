"""A battle as a link holds it. People keep these links: docs/links.md fixes their form."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from battles.teams import Team, read_teams
from core.faults import Fault, InvalidInput
from core.odds import Budget
from core.pages.links import DamagedToken, pack_token, unpack_token
from core.schemas import Reference
from packs.repository import PackRepository
from rules.catalogue import Catalogue
from rules.engine.battle.happenings import BattleEvent
from rules.engine.battle.match import Battle, Pair
from rules.engine.battle.position import Teams
from rules.engine.terms import STATS
from teambuilder.common.schemas import OptionalName
from teambuilder.lineup import Lineup, Member
from teambuilder.schemas import MemberRequest

T = TypeVar("T")

MAX_SEED = 2**64
SEEDS = 10**9  # a new battle draws its seed below this, which keeps its link short
MAX_PAIRS = 600  # 500 turns, and the replacements

ChoicesText = Annotated[str, Field(pattern="^([0-9a]{2})*$", max_length=2 * MAX_PAIRS)]
# A series adds to the seed that it is given.
Seed = Annotated[int, Field(ge=-2 * MAX_SEED, le=2 * MAX_SEED)]
_Member = tuple[str, str | None, str | None, str | None, tuple[int, int, int, int, int, int], list[str]]
_Team = tuple[OptionalName, Annotated[list[_Member], Field(min_length=1)]]
_Plain = tuple[Reference, Seed, tuple[_Team, _Team], ChoicesText]
_UnderTerrain = tuple[Reference, Seed, tuple[_Team, _Team], ChoicesText, Reference]
_STORED: TypeAdapter[_Plain | _UnderTerrain] = TypeAdapter(_Plain | _UnderTerrain)
DAMAGED = Fault("damaged_link")


class Record(NamedTuple):
    catalogue: Catalogue
    names: Sequence[str | None]
    teams: Sequence[Team]
    seed: int
    choices: Sequence[Pair] = ()
    warnings: Sequence[Fault] = ()
    terrain: str | None = None  # that the battle starts under

    @classmethod
    def of(cls, first: Lineup, second: Lineup, seed: int, terrain: str | None = None) -> "Record":
        """Both are on one revision."""
        return cls(first.catalogue, (first.name, second.name), (first.members, second.members), seed, terrain=terrain)

    @classmethod
    def read(cls, token: str) -> "Record":
        """Raises `InvalidInput`. Whether the choices are legal shows only when they are played."""
        repository = PackRepository()
        parts = read_token(token, _STORED, strict=True)
        (pack, seed, stored, choices), terrain = parts[:4], next(iter(parts[4:]), None)
        try:
            given = [[_member_request(*member) for member in members] for _name, members in stored]
        except ValidationError:
            raise InvalidInput([DAMAGED]) from None
        catalogue = repository.require(Catalogue, pack)
        if terrain is not None and terrain not in catalogue.terrains:
            raise InvalidInput([DAMAGED])
        try:
            teams, warnings = read_teams(given, catalogue, repository.suggester, terrain)
        except InvalidInput:
            raise InvalidInput([DAMAGED]) from None
        return cls(
            catalogue, [name for name, _members in stored], teams, seed, read_choices(choices), warnings, terrain
        )

    @property
    def token(self) -> str:
        teams = [[name, [_stored(m) for m in team]] for name, team in zip(self.names, self.teams, strict=True)]
        parts = [self.catalogue.pinned, self.seed, teams, choices_text(self.choices)]
        return pack_token([*parts, self.terrain] if self.terrain else parts)

    @property
    def is_exact(self) -> bool:
        return all(warning.code != "unmodelled" for warning in self.warnings)

    @property
    def loadouts(self) -> Teams:
        return [[member.loadout for member in team] for team in self.teams]

    def begin(self, log: list[BattleEvent] | None) -> Battle:
        """With no choice played yet."""
        return Battle(self.catalogue, self.loadouts, self.seed, Budget(), log, self.terrain)


def read_token(token: str, shape: TypeAdapter[T], strict: bool) -> T:
    """Raises `InvalidInput`."""
    try:
        return shape.validate_json(unpack_token(token), strict=strict)
    except (DamagedToken, ValidationError):
        raise InvalidInput([DAMAGED]) from None


def choices_text(choices: Sequence[Pair]) -> str:
    return "".join(f"{first:x}{second:x}" for first, second in choices)


def read_choices(text: str) -> list[Pair]:
    return [(int(first, 16), int(second, 16)) for first, second in zip(text[::2], text[1::2], strict=True)]


def _stored(member: Member) -> list[Any]:
    item, trait = (entry.slug if entry else None for entry in (member.item, member.trait))
    points, skills = [member.points.get(stat, 0) for stat in STATS], [skill.slug for skill in member.skills]
    return [member.hero.slug, member.nickname, item, trait, points, skills]


def _member_request(
    hero: str, nickname: str | None, item: str | None, trait: str | None, points: Sequence[int], skills: list[str]
) -> MemberRequest:
    names = {"hero": hero, "nickname": nickname, "item": item, "trait": trait, "skills": skills}
    return MemberRequest.model_validate(names | {"points": dict(zip(STATS, points, strict=True))})
