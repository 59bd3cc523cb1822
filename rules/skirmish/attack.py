"""What the engine is asked: final figures, taken as valid."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.skirmish.effects import Special
from rules.skirmish.entries import Face, Protection
from rules.skirmish.terms import (
    ACTIONS_IN_ACTIVATION,
    LOWER_ATTRIBUTES,
    MAX_DICE,
    PENALTY,
    STRONG_ARM,
    Colour,
    Condition,
    DamageType,
)

Faces = Mapping[str, Sequence[Face]]  # by die


class Attacker(NamedTuple):
    skill: int
    strength: int = 0
    luck: int = 0
    renewed_luck: int = 0  # the tokens that it has again each round, as a heroic dog does
    criticals: bool = False
    critical_points: int = 0
    tokens: int | None = None  # on a primed weapon; None for all that it needs
    conditions: frozenset[Condition] = frozenset()
    quick: bool = False  # a quick action, or a reaction
    engaged: bool = False
    reactions: int = 0  # a turret's


class Strike(NamedTuple):
    """One profile of a weapon."""

    damage: int
    damage_type: DamageType
    dice: Mapping[Colour, int]
    specials: Sequence[Special] = ()


class Arm(NamedTuple):
    """A weapon at one range band, with every bonus."""

    strike: Strike
    shots: int = 1
    slow: bool = False
    primed: int = 0
    melee: bool = False
    mine: bool = False
    area: bool = False
    scatter: int = 0
    meter: int = 0
    critical: Strike | None = None


class Suit(NamedTuple):
    endurance: int
    intact: Protection
    degraded: Protection
    damage: int = 0


class Target(NamedTuple):
    health: int
    protection: Protection = Protection()
    suit: Suit | None = None
    wounds: int = 0
    luck: int = 0
    renewed_luck: int = 0
    conditions: frozenset[Condition] = frozenset()
    immune: frozenset[str] = frozenset()
    agility: int = 0
    fights_fire: int = 0  # the actions of each activation that it would spend on putting a fire out
    cover: int = 0
    full_cover: bool = False  # against an area

    @property
    def suit_left(self) -> int:
        return self.suit.endurance - self.suit.damage if self.suit else 0

    @property
    def lasts(self) -> int:
        """The damage that removes it."""
        return self.suit_left + self.health - self.wounds


class LuckUses(NamedTuple):
    accurate: bool = True
    dodge: bool = True
    tough: bool = True
    extra_critical: bool = False


class Attack(NamedTuple):
    faces: Faces
    attacker: Attacker
    arm: Arm
    target: Target  # the one aimed at
    others: Sequence[Target] = ()  # in the area
    luck_uses: LuckUses = LuckUses()
    actions: int = 6
    walks_fire: bool = True  # whether a hit reduces armor for the next shots; off only to show what that adds

    @property
    def has_criticals(self) -> bool:
        return self.attacker.criticals and self.arm.critical is not None

    def hindrance(self, activation: int) -> int:
        """What its conditions take from each of the attacker's attributes. Activations count from 1."""
        held = self.attacker.conditions - ({"frozen"} if activation > 1 else set())
        return PENALTY * len(held.intersection(LOWER_ATTRIBUTES))

    def penalties(self, activation: int) -> dict[str, int]:
        """To the target number, by cause."""
        attacker = self.attacker
        found = {
            "cover": PENALTY * self.target.cover,
            "quick": PENALTY * (attacker.quick or bool(attacker.reactions)),
            "engaged": PENALTY * (attacker.engaged and not self.arm.melee),
            "conditions": self.hindrance(activation),
        }
        return {cause: by for cause, by in found.items() if by}

    def target_number(self, activation: int) -> int:
        return self.attacker.skill - sum(self.penalties(activation).values())

    def dice_of(self, strike: Strike, activation: int) -> Mapping[Colour, int]:
        if self.arm.melee and self.attacker.strength - self.hindrance(activation) >= STRONG_ARM:
            return {**strike.dice, "black": min(MAX_DICE, strike.dice.get("black", 0) + 1)}
        return strike.dice

    def actions_in(self, activation: int) -> int:
        """A stunned attacker spends an action on coming round."""
        if self.arm.slow or self.arm.mine:
            return 1
        usual = self.attacker.reactions or ACTIONS_IN_ACTIVATION
        return max(1, usual - (activation == 1 and "stunned" in self.attacker.conditions))
