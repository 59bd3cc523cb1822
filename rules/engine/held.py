"""An effect in the hands of one side, made ready for the engine. It depends on neither hero, so duels share it."""

from collections.abc import Hashable, Sequence
from functools import cache
from typing import Any, Final

from rules.engine.branch import Branch
from rules.engine.effects import MAX_EFFECTS, SKILL_CONDITIONS, ChangeHp, Conditions, Effect
from rules.engine.entries import Skill
from rules.engine.events import Source
from rules.engine.terms import ATTACKER, DEFENDER, EXHAUSTION_PERCENT, STATUS_LOSS_PERCENT, StagedStat, Status

MaxHp = tuple[int, ...]

SPENT_BITS: Final = 2 * MAX_EFFECTS  # of `Branch.spent` for a side; the first side's are the lowest

_FIXED_CONDITIONS = ("type", "not_type", "foe_type", *SKILL_CONDITIONS)
_HP_CONDITIONS = ("hp_at_least", "hp_at_most", "foe_hp_at_least", "foe_hp_at_most")
_CHANGING_CONDITIONS = ("status", "foe_status", "terrain", *_HP_CONDITIONS)
_ON_DAMAGE = ("scale_stat", "scale_dealt", "scale_taken", "burn_penalty", "terrain")
# Only the attacker strikes.
_NEVER_LOOKED_FOR = {ATTACKER: ("scale_taken", "endure", "attacks", "struck"), DEFENDER: ("scale_dealt", "use")}


class Held:
    """Its conditions come in two parts: `fixed`, which a duel settles once, and those that `holds` tests."""

    def __init__(self, effect: Effect, source: Source, place: int) -> None:
        fields = vars(effect)
        given = {key for key, value in vars(effect.only_if).items() if value is not None} if effect.only_if else set()
        self.effect: Any = effect  # whoever looks it up by moment or by `do` knows which record it is
        self.source = source
        self.label: Hashable = (source, place)
        self.side = source.side
        self.target = 1 - self.side if fields.get("target") == "foe" else self.side
        self.do: str = effect.do
        self.moment = effect.moment
        self.chance: int = fields.get("chance", 100)
        self.percent: int = fields.get("percent") or 0
        self.stat: StagedStat = fields.get("stat", "attack")  # for those that have one
        self.by: int = fields.get("by", 0)
        self.amount: int = fields.get("amount") or 0
        self.once_bit = 1 << _first_bit(self.side, source.kind) + place if effect.once else 0
        own, foes = not given.isdisjoint(_HP_CONDITIONS[:2]), not given.isdisjoint(_HP_CONDITIONS[2:])
        self.reads_hp_of: tuple[int, ...] = (self.side,) * own + (1 - self.side,) * foes
        self.fixed = None if given.isdisjoint(_FIXED_CONDITIONS) else effect.only_if
        self.may_change = effect.once or not given.isdisjoint(_CHANGING_CONDITIONS)
        self.varies_damage = self.moment in _ON_DAMAGE and (self.may_change or source.kind == "terrain")
        conditions = effect.only_if or Conditions()
        self._statuses, self._foe_statuses, self._terrains = (
            conditions.status,
            conditions.foe_status,
            conditions.terrain,
        )
        self._low, self._high = _bounds(conditions.hp_at_least, conditions.hp_at_most)
        self._foe_low, self._foe_high = _bounds(conditions.foe_hp_at_least, conditions.foe_hp_at_most)

    def holds(self, branch: Branch, max_hp: MaxHp) -> bool:
        """The conditions that change, and that it is not spent."""
        if not self.may_change:
            return True
        side, foe = self.side, 1 - self.side
        if self.reads_hp_of and not (
            self._low * max_hp[side] <= branch.hp[side] * 100 <= self._high * max_hp[side]
            and self._foe_low * max_hp[foe] <= branch.hp[foe] * 100 <= self._foe_high * max_hp[foe]
        ):
            return False
        return (
            not branch.spent & self.once_bit
            and (self._statuses is None or branch.status[side] in self._statuses)
            and (self._foe_statuses is None or branch.status[foe] in self._foe_statuses)
            and (self._terrains is None or branch.terrain in self._terrains)
        )


def hold(effects: Sequence[Effect], source: Source) -> list[Held]:
    return [
        Held(effect, source, place)
        for place, effect in enumerate(effects)
        if effect.moment not in _NEVER_LOOKED_FOR[source.side]
    ]


@cache
def upkeep(side: int, status: Status, inflicted: frozenset[str], exhausted: bool) -> list[Held]:
    """What the game itself may take from a side at the end of a turn, in order, written as effects."""
    losses = [
        (Source(ailment, side), percent, Conditions(status=(ailment,)))
        for ailment, percent in STATUS_LOSS_PERCENT.items()
        if ailment == status or ailment in inflicted
    ]
    return [
        Held(ChangeHp(when="turn_end", do="hurt", percent=percent, only_if=only_if), source, 0)
        for source, percent, only_if in [*losses, *[(Source("exhaustion", side), EXHAUSTION_PERCENT, None)] * exhausted]
    ]


def once_bits(side: int, kind: str) -> int:
    """All the bits of `Branch.spent` for one side's passive or item."""
    return ((1 << MAX_EFFECTS) - 1) << _first_bit(side, kind)


def fits(conditions: Conditions, holder_type: str, foe_type: str, skill: Skill, effectiveness: float) -> bool:
    """Whether the conditions that cannot change in a duel hold."""
    given, power = vars(conditions), skill.power
    return (
        (given["skill_type"] is None or skill.type in given["skill_type"])
        and (given["category"] is None or skill.category in given["category"])
        and (given["type"] is None or holder_type in given["type"])
        and (given["not_type"] is None or holder_type not in given["not_type"])
        and (given["foe_type"] is None or foe_type in given["foe_type"])
        and (given["tag"] is None or not set(given["tag"]).isdisjoint(skill.tags))
        and (given["power_at_most"] is None or (power is not None and power <= given["power_at_most"]))
        and (given["effectiveness"] is None or (power is not None and effectiveness in given["effectiveness"]))
    )


def _first_bit(side: int, kind: str) -> int:
    return side * SPENT_BITS + (kind == "item") * MAX_EFFECTS


def _bounds(at_least: int | None, at_most: int | None) -> tuple[int, int]:
    return at_least or 0, 100 if at_most is None else at_most
