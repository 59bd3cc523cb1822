"""A battle as its link holds it: pack, seed, teams and choices. People keep these links: docs/links.md fixes them."""

from collections.abc import Mapping, Sequence
from typing import Annotated, NamedTuple, TypeVar

from django.urls import reverse
from pydantic import Field, TypeAdapter, ValidationError

from core.faults import Fault, InvalidInput, Path
from core.odds import Budget
from core.pages.links import DamagedToken, pack_token, unpack_token
from core.schemas import Reference
from packs.names import Suggester
from packs.repository import PackRepository
from rules.catalogue import Catalogue
from rules.engine.battle.battle import Battle, Opening
from rules.engine.battle.series import DRAW, Score
from rules.engine.entries import Carrier
from rules.engine.events import Event
from rules.engine.play import Pair
from rules.engine.scenario import Teams
from rules.engine.terms import MAX_TURNS, STATS, TEAM_SIZE
from rules.engine.unmodelled import unmodelled_warnings
from teambuilder.battle_token import USUAL_START, BattleStart, battle_token, choices_text
from teambuilder.common.schemas import OptionalName
from teambuilder.lineup import Lineup, Member, check_members
from teambuilder.schemas import MemberRequest

T = TypeVar("T")

MAX_SEED = 2**64
SEEDS = 10**9  # a new battle draws its seed below this, which keeps its link short
MAX_PAIRS = 3 * MAX_TURNS + 100  # each turn, with a switch by a skill on both sides, and then the replacements

ChoicesText = Annotated[str, Field(pattern="^([0-9a]{2})*$", max_length=2 * MAX_PAIRS)]
# Wider than MAX_SEED, because a simulation adds each battle's number to its seed.
Seed = Annotated[int, Field(ge=-2 * MAX_SEED, le=2 * MAX_SEED)]
_Member = tuple[str, str | None, str | None, str | None, tuple[int, int, int, int, int, int], list[str]]
_Team = tuple[OptionalName, Annotated[list[_Member], Field(min_length=1)]]
_Usual = tuple[Reference, Seed, tuple[_Team, _Team], ChoicesText]
_UnderTerrain = tuple[Reference, Seed, tuple[_Team, _Team], ChoicesText, Reference]
_FromState = tuple[Reference, Seed, tuple[_Team, _Team], ChoicesText, Reference | None, BattleStart]
_BATTLE_TOKEN: TypeAdapter[_Usual | _UnderTerrain | _FromState] = TypeAdapter(_Usual | _UnderTerrain | _FromState)

_Count = Annotated[int, Field(ge=0, le=10**7)]
_Outcomes = Annotated[list[_Count], Field(min_length=3, max_length=3)]
_BySeat = Annotated[list[_Count], Field(min_length=2 * TEAM_SIZE, max_length=2 * TEAM_SIZE)]
_Samples = dict[Annotated[int, Field(ge=0, le=DRAW)], tuple[int, ChoicesText]]
_SCORE_TOKEN = TypeAdapter(tuple[_Outcomes, _Count, _BySeat, _BySeat, _Samples, ChoicesText])

DAMAGED = Fault("damaged_link")

Team = tuple[Member, ...]

# As in a calculation, a build that breaks one of these rules is still played.
ONLY_WARNINGS = ("skill_not_learned", "item_restricted")


class BattleRecord(NamedTuple):
    catalogue: Catalogue
    names: Sequence[str | None]
    teams: Sequence[Team]
    seed: int
    choices: Sequence[Pair] = ()
    warnings: Sequence[Fault] = ()
    terrain: str | None = None  # the terrain that the battle starts under
    start: BattleStart = USUAL_START

    @classmethod
    def between(cls, first: Lineup, second: Lineup, seed: int, terrain: str | None = None) -> "BattleRecord":
        """Return a new battle between two teams, which must be on the same pack revision."""
        return cls(first.catalogue, (first.name, second.name), (first.members, second.members), seed, terrain=terrain)

    @classmethod
    def read(cls, token: str) -> "BattleRecord":
        """Open a link's token. Raises `InvalidInput`. An illegal choice is found only when it is played."""
        repository = PackRepository()
        parts = _read_token(token, _BATTLE_TOKEN, strict=True)
        pack, seed, stored, choices = parts[:4]
        terrain, start = parts[4] if len(parts) > 4 else None, parts[5] if len(parts) > 5 else USUAL_START
        catalogue = repository.require(Catalogue, pack)
        if terrain is not None and terrain not in catalogue.terrains:
            raise InvalidInput([DAMAGED])
        try:
            given = [[_member_request(*member) for member in members] for _name, members in stored]
            teams, warnings = resolve_teams(given, catalogue, repository.suggester, terrain)
        except (ValidationError, InvalidInput):
            raise InvalidInput([DAMAGED]) from None
        if not start.fits(catalogue, teams, terrain):
            raise InvalidInput([DAMAGED])
        in_place: list[Carrier] = [catalogue.hazards[slug] for side in start.sides for slug in side.hazards]
        in_place += [catalogue.buffs[slug] for side in start.sides for slug in side.buffs]
        warnings += unmodelled_warnings([(("start",), entry) for entry in in_place], catalogue)
        names = [name for name, _members in stored]
        return cls(catalogue, names, teams, seed, _read_choices(choices), warnings, terrain, start)

    @property
    def token(self) -> str:
        return battle_token(self.catalogue, self.names, self.teams, self.seed, self.choices, self.terrain, self.start)

    @property
    def is_exact(self) -> bool:
        return all(warning.code != "unmodelled" for warning in self.warnings)

    @property
    def has_leads_to_choose(self) -> bool:
        return self.start == USUAL_START and any(len(team) > 1 for team in self.teams)

    def led_by(self, leads: Mapping[int, int]) -> "BattleRecord":
        """Return the record with a member of each side, by index, moved to the front of its team."""
        teams = [(team[leads[s]], *team[: leads[s]], *team[leads[s] + 1 :]) for s, team in enumerate(self.teams)]
        return self._replace(teams=teams)

    def address(self, view: str) -> str:
        return f"{reverse(view)}?b={self.token}"

    @property
    def loadouts(self) -> Teams:
        return self.start.loadouts(self.teams)

    @property
    def opening(self) -> Opening:
        return self.start.opening(self.terrain)

    def begin(self, log: list[Event] | None) -> Battle:
        """Return the engine's battle with no choice played yet."""
        return Battle(self.catalogue, self.loadouts, self.seed, Budget(), log, self.opening)


def _read_token(token: str, schema: TypeAdapter[T], strict: bool) -> T:
    try:
        return schema.validate_json(unpack_token(token), strict=strict)
    except (DamagedToken, ValidationError):
        raise InvalidInput([DAMAGED]) from None


def _read_choices(text: str) -> list[Pair]:
    return [(int(first, 16), int(second, 16)) for first, second in zip(text[::2], text[1::2], strict=True)]


def _member_request(
    hero: str, nickname: str | None, item: str | None, trait: str | None, points: Sequence[int], skills: list[str]
) -> MemberRequest:
    names = {"hero": hero, "nickname": nickname, "item": item, "trait": trait, "skills": skills}
    return MemberRequest.model_validate(names | {"points": dict(zip(STATS, points, strict=True))})


class PlayedBattle:
    """A battle played up to some point, with its log and where each pair of choices starts in it."""

    def __init__(self, record: BattleRecord, choices: Sequence[Pair]) -> None:
        self.log: list[Event] = []
        self.battle: Battle = record.begin(self.log)
        self.log_lengths: list[int] = []
        self.is_replacement: list[bool] = []  # of a fallen hero, or of one that switches by its skill
        self.resumes_turn: list[bool] = []  # only the latter
        for pair in choices:
            self.play(pair)

    def play(self, pair: Pair) -> None:
        self.log_lengths.append(self.battle.dropped + len(self.log))
        self.is_replacement.append(self.battle.state.awaits_replacement)
        self.resumes_turn.append(self.battle.state.is_paused)
        self.battle.play(pair)

    @property
    def turn_ends(self) -> list[int]:
        """How many pairs are played by the end of each turn, from turn 0. A fallen hero is not yet replaced by then."""
        ends = [0]
        for played, (is_replacement, resumes) in enumerate(zip(self.is_replacement, self.resumes_turn, strict=True), 1):
            if not is_replacement:
                ends.append(played)
            elif resumes:
                ends[-1] = played
        return ends

    def since(self, pair: int | None) -> list[Event]:
        """Return the events from the pair of choices at that index on. With `None`, return the whole log."""
        return self.log[0 if pair is None else max(0, self.log_lengths[pair] - self.battle.dropped) :]


def resolve_teams(
    given: Sequence[Sequence[MemberRequest]], catalogue: Catalogue, suggester: Suggester, terrain: str | None = None
) -> tuple[list[Team], list[Fault]]:
    """Return both teams and their warnings. Raises `InvalidInput`."""
    teams, faults = [], []
    for side, members in enumerate(given):
        checked = check_members(members, catalogue, suggester)
        teams.append(tuple(filter(None, checked.members)))
        faults += [fault.without_root().under("teams", side) for fault in checked.errors]
    if errors := [fault for fault in faults if fault.code not in ONLY_WARNINGS]:
        raise InvalidInput(errors)
    return teams, [*faults, *battle_warnings(teams, catalogue, terrain)]


def battle_warnings(teams: Sequence[Team], catalogue: Catalogue, terrain: str | None) -> list[Fault]:
    """Warn of each member with no skill, and of each unmodelled entry that may act in the battle."""
    warnings = []
    entries: list[tuple[Path, Carrier | None]] = [(("terrain",), catalogue.terrains[terrain])] if terrain else []
    for side, team in enumerate(teams):
        for index, member in enumerate(team):
            path = ("teams", side, index)
            if not member.skills:
                warnings.append(Fault("no_skill", (*path, "skills"), {"hero": member.nickname or member.hero}))
            entries += [((*path, "hero"), member.hero.passive), ((*path, "item"), member.item)]
            entries += [((*path, "skills", place), skill) for place, skill in enumerate(member.skills)]
    return [*warnings, *unmodelled_warnings(entries, catalogue)]


def score_token(score: Score) -> str:
    """Pack a simulation's score, for its page to carry from one request to the next."""
    samples = {outcome: (seed, choices_text(choices)) for outcome, (seed, choices) in score.samples.items()}
    return pack_token([score.outcomes, score.turns, score.kos, score.falls, samples, choices_text(score.unfinished)])


def read_score(token: str) -> Score:
    """Unpack a `score_token`. Raises `InvalidInput`."""
    outcomes, turns, kos, falls, samples, unfinished = _read_token(token, _SCORE_TOKEN, strict=False)
    read = {outcome: (seed, _read_choices(choices)) for outcome, (seed, choices) in samples.items()}
    return Score(outcomes, turns, kos, falls, read, _read_choices(unfinished))
