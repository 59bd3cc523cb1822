"""All that can change in a fight, for both sides alike."""

from collections.abc import Collection, Hashable
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from core.odds import Budget, Weighted
from rules.engine.matchup import Buffs, EffectTable, Matchup
from rules.engine.terms import MAX_STAGE, STAGED_STATS, Action, StagedStat, Stat, Status

if TYPE_CHECKING:
    from rules.engine.fight import Fight

Hazards = tuple[tuple[str, int], ...]  # (slug, layers) in order of slug

# A hero's stages share one integer, and so do its uses, since states are copied and compared at every step.
_STAGE_SHIFT: Final[dict[str, int]] = {stat: 4 * place for place, stat in enumerate(STAGED_STATS)}
NO_STAGES: Final[int] = sum(MAX_STAGE << shift for shift in _STAGE_SHIFT.values())
USE_BITS: Final = 8
_USE_MASK: Final = 0xFF
_WORD_MASK: Final = (1 << 60) - 1


class HeroState:
    """What a hero keeps while it is on the bench. It is never changed."""

    def __init__(self, hp: int, status: Status, spent: int, uses: int, has_item: bool) -> None:
        self.hp: Final = hp
        self.status: Final = status
        self.spent: Final = spent
        self.uses: Final = uses
        self.has_item: Final = has_item

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, HeroState)
            and (self.hp, self.spent, self.uses) == (other.hp, other.spent, other.uses)
            and self.status == other.status
            and self.has_item == other.has_item
        )

    def uses_left(self, skill: int) -> int:
        return self.uses >> USE_BITS * skill & _USE_MASK


_IN_PLAY: Final = HeroState(0, "none", 0, 0, False)


class _BuffIndex:
    """A side's buffs, in the forms that take no longer to read when there are hundreds."""

    def __init__(self, buffs: Buffs) -> None:
        self.buffs: Final = buffs
        self.slugs: Final = frozenset([buff[0] for buff in buffs])
        self.digest: Final = hash(buffs)


_NO_BUFFS: Final = _BuffIndex(())


class SideState:
    """One side: its active hero, its bench and its hazards. No field is changed in place, so a copy shares them."""

    def __init__(
        self, member: int, stats: dict[Stat, int], max_hp: int, effects: EffectTable, bench: tuple[HeroState, ...]
    ) -> None:
        self.member = member  # the active hero's place in its team
        self.bench = bench  # by member; the active hero's own place reads as down
        self.hazards: Hazards = ()
        self.hp = max_hp
        self.status: Status = "none"
        self.stages = NO_STAGES
        self.spent = 0  # a bit for each `once` effect that has fired
        self.uses = 0
        self.has_item = False
        self.shield = 0
        self.buffs: Buffs = ()  # its hero's and its own
        # Since entering. They are kept only if an effect may read them.
        self.first_skill: int | None = None
        self.last_skill: int | None = None
        # Within a turn.
        self.action: Action = "done"
        self.must_switch = False  # by a skill
        # These follow from the rest, and are kept at hand.
        self.stats = stats
        self.max_hp = max_hp
        self.effects = effects
        self._buff_index = _NO_BUFFS  # brought up to date as it is read

    def stage(self, stat: StagedStat) -> int:
        return 0 if self.stages == NO_STAGES else (self.stages >> _STAGE_SHIFT[stat] & 0b1111) - MAX_STAGE

    def move_stage(self, stat: StagedStat, by: int) -> None:
        """The caller keeps it within ±6."""
        self.stages += by << _STAGE_SHIFT[stat]

    def uses_left(self, skill: int) -> int:
        return self.uses >> USE_BITS * skill & _USE_MASK

    def spend_uses(self, skill: int, count: int) -> None:
        self.uses -= count << USE_BITS * skill

    def has_buff(self, slugs: Collection[str]) -> bool:
        """Whether it has any of these."""
        return bool(self.buffs) and not self._indexed_buffs().slugs.isdisjoint(slugs)

    def _indexed_buffs(self) -> _BuffIndex:
        if self._buff_index.buffs is not self.buffs:
            self._buff_index = _BuffIndex(self.buffs)
        return self._buff_index

    def hero(self, member: int) -> HeroState:
        """The state of any member, active or not."""
        if member != self.member:
            return self.bench[member]
        return HeroState(self.hp, self.status, self.spent, self.uses, self.has_item)

    def reserves(self) -> list[int]:
        """The members that could come in."""
        return [member for member, hero in enumerate(self.bench) if hero.hp]

    def swap(self, member: int, stats: dict[Stat, int]) -> None:
        """Make that member the active hero. Its `buffs` and `effects` are then the caller's to set."""
        bench = list(self.bench)
        coming, bench[self.member] = bench[member], self.hero(self.member)
        bench[member] = _IN_PLAY
        self.member, self.bench, self.stats, self.max_hp = member, tuple(bench), stats, stats["hp"]
        self.hp, self.status, self.spent, self.uses = coming.hp, coming.status, coming.spent, coming.uses
        self.has_item, self.stages, self.shield = coming.has_item, NO_STAGES, 0
        self.first_skill, self.last_skill, self.must_switch = None, None, False

    def copy(self) -> "SideState":
        twin = SideState(self.member, self.stats, self.max_hp, self.effects, self.bench)
        twin.hazards = self.hazards
        twin.hp = self.hp
        twin.status = self.status
        twin.stages = self.stages
        twin.spent = self.spent
        twin.uses = self.uses
        twin.has_item = self.has_item
        twin.shield = self.shield
        twin.buffs = self.buffs
        if self.buffs:
            twin._buff_index = self._indexed_buffs()
        twin.first_skill = self.first_skill
        twin.last_skill = self.last_skill
        twin.action = self.action
        twin.must_switch = self.must_switch
        return twin

    def equals(self, other: "SideState") -> bool:
        return (
            self.hp == other.hp
            and self.stages == other.stages
            and self.uses == other.uses
            and self.spent == other.spent
            and self.status == other.status
            and self.member == other.member
            and self.has_item == other.has_item
            and self.shield == other.shield
            and self.must_switch == other.must_switch
            and self.action == other.action
            and self.first_skill == other.first_skill
            and self.last_skill == other.last_skill
            and (self.buffs is other.buffs or self.buffs == other.buffs)
            and (self.hazards is other.hazards or self.hazards == other.hazards)
            and (self.bench is other.bench or self.bench == other.bench)
        )

    def digest(self) -> i64:
        digest = _mix(_mix(_mix(self.hp, self.stages), self.uses & _WORD_MASK), self.spent)
        if self.shield:
            digest = _mix(digest, self.shield & _WORD_MASK)
        if self.buffs:
            digest = _mix(digest, self._indexed_buffs().digest)
        return _mix(digest, hash(self.hazards)) if self.hazards else digest


def _mix(digest: i64, part: i64) -> i64:
    """A step of a hash, in machine words: hashing a tuple would take most of a merge's time."""
    return (digest * 1_000_003 + part) & _WORD_MASK


def full_bench(heroes: list[HeroState]) -> tuple[HeroState, ...]:
    """The bench of a team whose first member is active, given the others."""
    return (_IN_PLAY, *heroes)


class State(Weighted):
    """Two states of one fight are equal if their futures are. Their weights, which are their chances, may differ.

    The steps of a turn change states in place. A state that is a key of a dict must be copied first, as `step` does.
    """

    def __init__(self, fight: "Fight", matchup: Matchup, first: SideState, second: SideState) -> None:
        self.weight = self.scale = 1
        self.draws = None
        self.fight = fight
        self.matchup = matchup  # of the two active heroes
        self.first = first
        self.second = second
        self.terrain: str | None = None
        self.terrain_turns = 0
        self.turn = 0  # how many are played; a replacement is not one
        self.over = False
        self.winner: int | None = None
        # While a turn waits for a switch by a skill: who acted first, and the choice that is still to be played.
        self.first_mover = 0
        self.pending: int | None = None
        self.is_cancelled = False  # the skill that is about to be used
        self.hp_taken = 0  # by the strikes of the present use, kept only if an effect reads it
        self.tally = 0  # the present use's damage, kept only if `Run.tallies` asks for it

    def side(self, side: int) -> SideState:
        return self.second if side else self.first

    @property
    def both_stand(self) -> bool:
        return self.first.hp > 0 and self.second.hp > 0

    @property
    def is_paused(self) -> bool:
        """Whether a turn is under way, and waits for a side to switch by its skill."""
        return self.first.must_switch or self.second.must_switch

    @property
    def awaits_replacement(self) -> bool:
        """Whether the next pair of choices only sends heroes in, and is not a turn."""
        return not self.over and (self.is_paused or not self.both_stand)

    def awaits(self, side: int) -> bool:
        """Whether that side has a choice to make: both do, unless a hero must be replaced."""
        if self.is_paused:
            return self.side(side).must_switch
        return not self.over and (self.both_stand or not self.side(side).hp)

    @property
    def hp(self) -> tuple[int, int]:
        return self.first.hp, self.second.hp

    @property
    def members(self) -> tuple[int, int]:
        return self.first.member, self.second.member

    def set_terrain(self, terrain: str | None, turns: int, budget: Budget) -> None:
        self.terrain, self.terrain_turns = terrain, turns
        self.update_effects(budget)

    def side_buffs(self, side: int) -> Buffs:
        """The buffs that stay when its hero leaves."""
        return tuple([buff for buff in self.side(side).buffs if self.fight.ruleset.buffs[buff[0]].scope == "side"])

    def send_in(self, side: int, member: int, budget: Budget) -> None:
        now = self.side(side)
        now.swap(member, self.fight.stats(side, member))
        if now.buffs:
            now.buffs = self.side_buffs(side)
        self.matchup = self.fight.matchup(self.first.member, self.second.member, budget)
        self.update_effects(budget)

    def update_effects(self, budget: Budget) -> None:
        """To call whenever an item, a buff, the terrain or an active hero has changed."""
        for number in range(2):
            side = self.side(number)
            side.effects = self.matchup.table(number, side.has_item, side.buffs, self.terrain, budget)

    def copy(self) -> "State":
        twin = State(self.fight, self.matchup, self.first.copy(), self.second.copy())
        twin.weight = self.weight
        twin.scale = self.scale
        twin.draws = self.draws
        twin.terrain = self.terrain
        twin.terrain_turns = self.terrain_turns
        twin.turn = self.turn
        twin.over = self.over
        twin.winner = self.winner
        twin.first_mover = self.first_mover
        twin.pending = self.pending
        twin.is_cancelled = self.is_cancelled
        twin.hp_taken = self.hp_taken
        twin.tally = self.tally
        return twin

    def key(self) -> Hashable:
        return self

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, State)
            and self.first.equals(other.first)
            and self.second.equals(other.second)
            and self.turn == other.turn
            and self.terrain_turns == other.terrain_turns
            and self.hp_taken == other.hp_taken
            and self.tally == other.tally
            and self.terrain == other.terrain
            and self.is_cancelled == other.is_cancelled
            and self.first_mover == other.first_mover
            and self.pending == other.pending
            and self.over == other.over
            and self.winner == other.winner
        )

    def __hash__(self) -> int:
        digest = _mix(_mix(self.first.digest() * 31, self.second.digest()), self.turn * 67 + self.terrain_turns)
        digest = _mix(_mix(digest, self.hp_taken), self.tally)
        return digest if self.terrain is None else _mix(digest, hash(self.terrain))
