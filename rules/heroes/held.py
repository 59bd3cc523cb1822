"""An effect in the hands of one side, made ready for the engine. It depends on neither hero, so duels share it."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from rules.heroes.branch import Branch
from rules.heroes.effects import MAX_EFFECTS, SKILL_CONDITIONS, ChangeHp, Conditions, Effect
from rules.heroes.entries import Skill
from rules.heroes.events import Source
from rules.heroes.terms import ATTACKER, DEFENDER, EXHAUSTION_PERCENT, STATUS_LOSS_PERCENT, STATUSES, Status

MaxHp = tuple[int, int]
Test = Callable[[Branch, MaxHp], bool]

_FIXED_CONDITIONS = ("type", "not_type", "foe_type", *SKILL_CONDITIONS)
_HP_CONDITIONS = ("hp_at_least", "hp_at_most", "foe_hp_at_least", "foe_hp_at_most")
_CHANGING_CONDITIONS = ("status", "foe_status", "terrain", *_HP_CONDITIONS)
_ON_DAMAGE = ("scale_stat", "scale_dealt", "scale_taken", "burn_penalty", "terrain")
# Only the attacker strikes, and `restrict` bears on choices alone.
_NEVER_LOOKED_FOR = {
    ATTACKER: ("scale_taken", "endure", "attacks", "struck", "restrict"),
    DEFENDER: ("scale_dealt", "use", "restrict"),
}


class Held:
    """Its conditions come in two parts: `fixed`, which a duel settles once, and `test`, for what changes."""

    def __init__(self, effect: Effect, source: Source, place: int) -> None:
        fields = vars(effect)
        given = {key for key, value in vars(effect.only_if).items() if value is not None} if effect.only_if else set()
        self.effect: Any = effect  # whoever looks it up by moment or by `do` knows which record it is
        self.source = source
        self.label = (source, place)
        self.side = source.side
        self.target = 1 - self.side if fields.get("target") == "foe" else self.side
        self.do: str = effect.do
        self.moment = effect.moment
        self.chance: int = fields.get("chance", 100)
        self.percent: int = fields.get("percent") or 0
        self.amount: int = fields.get("amount") or 0
        self.once_bit = 1 << _first_bit(self.side, source.kind) + place if effect.once else 0
        own, foes = (not given.isdisjoint(keys) for keys in (_HP_CONDITIONS[:2], _HP_CONDITIONS[2:]))
        self.reads_hp_of = (self.side,) * own + (1 - self.side,) * foes
        self.fixed = None if given.isdisjoint(_FIXED_CONDITIONS) else effect.only_if
        changes = effect.once or not given.isdisjoint(_CHANGING_CONDITIONS)
        self.test = _test(effect.only_if or Conditions(), self.side, self.once_bit) if changes else None
        self.varies_damage = self.moment in _ON_DAMAGE and (changes or source.kind == "terrain")

    def holds(self, branch: Branch, max_hp: MaxHp) -> bool:
        return self.test is None or self.test(branch, max_hp)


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
    return (2 * side + (kind == "item")) * MAX_EFFECTS


def _test(conditions: Conditions, side: int, once_bit: int) -> Test:
    foe = 1 - side
    low, high = _bounds(conditions.hp_at_least, conditions.hp_at_most)
    foe_low, foe_high = _bounds(conditions.foe_hp_at_least, conditions.foe_hp_at_most)
    statuses = frozenset(STATUSES if conditions.status is None else conditions.status)
    foe_statuses = frozenset(STATUSES if conditions.foe_status is None else conditions.foe_status)
    terrains = None if conditions.terrain is None else frozenset(conditions.terrain)
    any_hp, any_foe_hp = (low, high) == (0, 100), (foe_low, foe_high) == (0, 100)

    if any_hp and any_foe_hp and not once_bit and terrains is None and conditions.foe_status is None:
        return lambda branch, _: branch.status[side] in statuses  # as for poison and burn, at every turn's end

    def test(branch: Branch, max_hp: MaxHp) -> bool:
        return (
            not branch.spent & once_bit
            and branch.status[side] in statuses
            and (any_hp or low * max_hp[side] <= branch.hp[side] * 100 <= high * max_hp[side])
            and (any_foe_hp or foe_low * max_hp[foe] <= branch.hp[foe] * 100 <= foe_high * max_hp[foe])
            and branch.status[foe] in foe_statuses
            and (terrains is None or branch.terrain in terrains)
        )

    return test


def _bounds(at_least: int | None, at_most: int | None) -> tuple[int, int]:
    return at_least or 0, 100 if at_most is None else at_most
