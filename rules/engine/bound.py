"""An effect in the hands of one side, in the form that the engine reads quickly. It depends on neither hero."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, Final

from core.odds import Budget
from rules.engine.effects.base import MOMENTS, Change, Effect, Trigger
from rules.engine.effects.conditions import CONDITIONS, Conditions
from rules.engine.effects.hp import Hurt
from rules.engine.entries import Carrier, Skill
from rules.engine.events import Source, SourceKind
from rules.engine.moments import NUMBERS
from rules.engine.scenario import Ruleset
from rules.engine.terms import EXHAUSTION_PERCENT, MAX_EFFECTS, SIDES, STATUS_LOSS_PERCENT

if TYPE_CHECKING:
    from rules.engine.state import SideState, State

_STEPS_TO_BIND: Final = 16
_TYPE_CONDITIONS: Final = ("type", "not_type", "foe_type")
_BUFF_CONDITIONS: Final = ("buff", "not_buff", "foe_buff", "foe_not_buff")
_RARE_CONDITIONS: Final = (*_BUFF_CONDITIONS, "has_item", "foe_has_item", "foe_action")
_USUAL_CONDITIONS: Final = (
    "status",
    "foe_status",
    "terrain",
    "hp_at_least",
    "hp_at_most",
    "foe_hp_at_least",
    "foe_hp_at_most",
)
_SKILL_CONDITIONS: Final = ("skill_type", "category", "tag", "power_at_most", "effectiveness")
_NO_CONDITIONS: Final = Conditions()

if _untested := CONDITIONS.keys() - {*_TYPE_CONDITIONS, *_SKILL_CONDITIONS, *_USUAL_CONDITIONS, *_RARE_CONDITIONS}:
    raise TypeError(f"These conditions are declared, but BoundEffect does not test them: {', '.join(_untested)}.")


class BoundEffect:
    """An effect and its holder's side. Its conditions are tested in three parts: types, skill and state."""

    def __init__(self, effect: Effect, source: Source, place: int) -> None:
        self.effect: Any = effect  # whoever finds it by its moment knows which declaration it is
        self.source = source
        self.place = place  # in its entry's list
        self.label: Hashable = (source, place)
        self.side: int = source.side
        self.moment: str = effect.moment
        self.moment_number: int = NUMBERS[self.moment]
        self.once_bit: int = first_once_bit(source.kind) << place if effect.once else 0
        skill_of = effect.skill_read_at(self.moment)
        # The side during whose skill it acts.
        self.skill_side: int | None = self.side ^ (skill_of == "foe") if skill_of in ("self", "foe") else None

        trigger = effect if isinstance(effect, Trigger) else None
        self.apply: Callable[[Any], None] | None = trigger.apply if trigger else None
        self.chance: int = trigger.chance if trigger else 100
        self.during_entry: bool = trigger is not None and MOMENTS[trigger.when].during_entry
        change: Change | None = trigger.change if trigger else None
        self.changes: str = change.part if change else ""
        self.target: int = self.side ^ (change is not None and change.whose == "foe")
        self.needs_standing_target: bool = self.changes not in ("terrain", "hazards")
        # For a modifier, these are its own `stat`, `by` and `percent`, if it has them.
        self.subject: str | None = change.subject if change else getattr(effect, "stat", None)
        self.by: int = change.by if change else getattr(effect, "by", 0)
        self.percent: int | float = change.percent if change else getattr(effect, "percent", 0)
        self.hundredths: int = hundredths(self.percent)
        self.is_aimed_at_foe: bool = getattr(effect, "target", None) == "foe"
        self.reads: list[tuple[str, int, str | None]] = [
            (read.part, self.side ^ (read.whose == "foe"), read.stat) for read in effect.reads
        ]
        self.reads_hp_taken: bool = any(read.part == "hp_taken" for read in effect.reads)

        self.only_if: Conditions = effect.only_if or _NO_CONDITIONS
        given = vars(self.only_if)
        self.reads_types: bool = any(given[key] is not None for key in _TYPE_CONDITIONS)
        self.reads_skill: bool = any(given[key] is not None for key in _SKILL_CONDITIONS)
        self._statuses: tuple[str, ...] | None = given["status"]
        self._foe_statuses: tuple[str, ...] | None = given["foe_status"]
        self._terrains: tuple[str, ...] | None = given["terrain"]
        self._low, self._high = _bounds(given["hp_at_least"], given["hp_at_most"])
        self._foe_low, self._foe_high = _bounds(given["foe_hp_at_least"], given["foe_hp_at_most"])
        self._reads_own_hp: bool = (self._low, self._high) != (0, 100)
        self._reads_foe_hp: bool = (self._foe_low, self._foe_high) != (0, 100)
        self._has_rare_conditions: bool = any(given[key] is not None for key in _RARE_CONDITIONS)
        # To judge its conditions, beyond the usual price: a long list of buffs is slow to check.
        self.extra_steps: int = sum([len(given[key] or ()) for key in _BUFF_CONDITIONS]) // 16
        # Whether its conditions read what changes from one strike to the next, though the effects held do not.
        self.is_volatile: bool = self._reads_own_hp or self._reads_foe_hp or given["foe_action"] is not None
        self.reads_state: bool = bool(
            self.once_bit
            or self.is_volatile
            or self._has_rare_conditions
            or self._statuses is not None
            or self._foe_statuses is not None
            or self._terrains is not None
        )

    def reads_hp_of(self, side: int) -> bool:
        """Whether a condition or its amount depends on that side's HP."""
        if self._reads_own_hp if side == self.side else self._reads_foe_hp:
            return True
        return any(part in ("hp", "max_hp") and whose == side for part, whose, _stat in self.reads)

    def asks_for_item_of(self, side: int) -> bool:
        """Whether a condition asks if that side has an item, which then matters even if the item does nothing."""
        return (self.only_if.has_item if side == self.side else self.only_if.foe_has_item) is not None

    def fits_types(self, holder: str, foe: str) -> bool:
        given = vars(self.only_if)
        return (
            (given["type"] is None or holder in given["type"])
            and (given["not_type"] is None or holder not in given["not_type"])
            and (given["foe_type"] is None or foe in given["foe_type"])
        )

    def fits_skill(self, skill: Skill, effectiveness: float) -> bool:
        given, power = vars(self.only_if), skill.power
        return (
            (given["skill_type"] is None or skill.type in given["skill_type"])
            and (given["category"] is None or skill.category in given["category"])
            and (given["tag"] is None or not set(given["tag"]).isdisjoint(skill.tags))
            and (given["power_at_most"] is None or (power is not None and power <= given["power_at_most"]))
            and (given["effectiveness"] is None or (skill.is_attack and effectiveness in given["effectiveness"]))
        )

    def fits_state(self, state: "State") -> bool:
        """Whether its conditions on the state hold, and it is not spent."""
        if not self.reads_state:
            return True
        holder, foe = state.side(self.side), state.side(1 - self.side)
        return (
            not holder.spent & self.once_bit
            and self._low * holder.max_hp <= holder.hp * 100 <= self._high * holder.max_hp
            and self._foe_low * foe.max_hp <= foe.hp * 100 <= self._foe_high * foe.max_hp
            and (self._statuses is None or holder.status in self._statuses)
            and (self._foe_statuses is None or foe.status in self._foe_statuses)
            and (self._terrains is None or state.terrain in self._terrains)
            and (not self._has_rare_conditions or self._fits_rare_conditions(holder, foe))
        )

    def _fits_rare_conditions(self, holder: "SideState", foe: "SideState") -> bool:
        given = self.only_if
        return (
            (given.buff is None or holder.has_buff(given.buff))
            and (given.not_buff is None or not holder.has_buff(given.not_buff))
            and (given.foe_buff is None or foe.has_buff(given.foe_buff))
            and (given.foe_not_buff is None or not foe.has_buff(given.foe_not_buff))
            and (given.has_item is None or holder.has_item == given.has_item)
            and (given.foe_has_item is None or foe.has_item == given.foe_has_item)
            and (given.foe_action is None or foe.action in given.foe_action)
        )


def bind(ruleset: Ruleset, entry: Carrier, kind: SourceKind, side: int, budget: Budget) -> list[BoundEffect]:
    """The entry's effects, held by that side. A pack's own entries are bound once, and that is charged to nobody."""
    by_side = ruleset.prepared.get(id(entry))
    effects: list[BoundEffect] | None = by_side.get(side) if by_side else None
    if effects is None:
        source = Source(kind, side, None if kind in ("passive", "item") else getattr(entry, "slug", None))
        effects = [BoundEffect(effect, source, place) for place, effect in enumerate(entry.effects)]
        if by_side is None:
            budget.spend(_STEPS_TO_BIND * len(effects))
        else:
            by_side[side] = effects
    return effects


def hundredths(percent: float) -> int:
    """A percent with two decimals at most, exactly: floats get 32.8% of 375 wrong."""
    return int(percent * 100 + 0.5)


def first_once_bit(kind: str) -> int:
    """In `SideState.spent`, a passive's effects have the lowest bits, and an item's the next."""
    return 1 << MAX_EFFECTS if kind == "item" else 1


def once_bits(kind: str) -> int:
    """All the bits of `SideState.spent` for a passive or for an item."""
    return first_once_bit(kind) * ((1 << MAX_EFFECTS) - 1)


def _bounds(at_least: int | None, at_most: int | None) -> tuple[int, int]:
    return at_least or 0, 100 if at_most is None else at_most


def _loss(kind: SourceKind, side: int, percent: int) -> BoundEffect:
    return BoundEffect(Hurt(when="turn_end", do="hurt", percent=percent), Source(kind, side), 0)


# What the game itself takes at the end of a turn, written as effects. Both go by side.
STATUS_LOSS: Final[list[dict[str, BoundEffect]]] = [
    {status: _loss(status, side, percent) for status, percent in STATUS_LOSS_PERCENT.items()} for side in SIDES
]
EXHAUSTION: Final[list[BoundEffect]] = [_loss("exhaustion", side, EXHAUSTION_PERCENT) for side in SIDES]
