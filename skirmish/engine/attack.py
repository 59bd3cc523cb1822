"""An attack as the engine takes it: final figures, assumed valid."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from skirmish.engine.effects import Special
from skirmish.engine.entries import Face, Protection, Ratings
from skirmish.engine.terms import (
    ACTIONS_IN_ACTIVATION,
    DAMAGE_TYPES,
    HINDERING_CONDITIONS,
    MAX_DICE,
    PENALTY,
    STRENGTH_FOR_DIE,
    STUNNED_BONUS,
    ChargeDie,
    Colour,
    Condition,
    DamageType,
)
from skirmish.engine.wounds import Wounds

DieFaces = Mapping[str, Sequence[Face]]  # by the die's slug


class Attacker(NamedTuple):
    skill: int
    strength: int = 0
    luck: int = 0
    renewed_luck: int = 0  # the luck tokens that it gets back each round, as a heroic dog does
    criticals: bool = False
    critical_points: int = 0
    tokens: int | None = None  # on a primed weapon; None for all that it needs
    conditions: frozenset[Condition] = frozenset()
    quick: bool = False  # a quick action, or a reaction
    engaged: bool = False
    reactions: int = 0  # a turret's reactions in a round
    charge: ChargeDie | None = None  # the die that it takes for having charged

    @property
    def is_quick(self) -> bool:
        """Whether it takes a quick action's penalty. All of a turret's shots are reactions, and do."""
        return self.quick or bool(self.reactions)


class AttackMode(NamedTuple):
    """The damage, dice and special effects of a weapon's normal attack, or of its critical attack."""

    damage: int
    damage_type: DamageType
    dice: Mapping[Colour, int]
    specials: Sequence[Special] = ()
    other_damage: Ratings = Ratings()

    @property
    def damage_by_type(self) -> dict[DamageType, int]:
        """The damage of each type, in the order that it is resolved."""
        others = {name: amount for name in DAMAGE_TYPES if (amount := getattr(self.other_damage, name))}
        return {self.damage_type: self.damage} | others


class WeaponStats(NamedTuple):
    """A weapon at one range band, with every bonus."""

    mode: AttackMode
    shots: int = 1
    slow: bool = False
    primed: int = 0
    melee: bool = False
    mine: bool = False
    area: bool = False
    scatter: int = 0
    meter: int = 0
    critical: AttackMode | None = None


class Suit(NamedTuple):
    """A power armor's final figures, and the damage that it has taken."""

    endurance: int
    intact: Protection
    degraded: Protection
    damage: int = 0


class Target(NamedTuple):
    health: int
    protection: Protection = Protection()
    suit: Suit | None = None
    wounds: int = 0  # ordinary wounds
    radiation_wounds: int = 0
    luck: int = 0
    renewed_luck: int = 0
    conditions: frozenset[Condition] = frozenset()
    immune: frozenset[str] = frozenset()
    agility: int = 0
    fights_fire: int = 0  # the actions of each activation that it would spend on putting a fire out
    cover: int = 0
    full_cover: bool = False  # an area does not reach it
    outnumbered: bool = False

    @property
    def suit_left(self) -> int:
        return self.suit.endurance - self.suit.damage if self.suit else 0

    @property
    def all_wounds(self) -> Wounds:
        return Wounds(self.suit_left, self.wounds, self.radiation_wounds)

    def damage_to_remove(self, against: DamageType = "physical") -> int:
        """Return the damage that removes the model. Radiation must also convert its ordinary wounds."""
        return self.suit_left + self.health - self.radiation_wounds - (0 if against == "radiation" else self.wounds)

    def protections(self, is_degraded: bool) -> list[Protection]:
        """Return the model's own armor, then its power armor's if it wears one."""
        if self.suit is None:
            return [self.protection]
        return [self.protection, self.suit.degraded if is_degraded else self.suit.intact]


class LuckUses(NamedTuple):
    accurate: bool = True
    dodge: bool = True
    tough: bool = True
    extra_critical: bool = False


class Attack(NamedTuple):
    faces: DieFaces
    attacker: Attacker
    weapon: WeaponStats
    target: Target  # the model aimed at
    others: Sequence[Target] = ()  # the other models in the area
    luck_uses: LuckUses = LuckUses()
    actions: int = 6
    walks_fire: bool = True  # whether a hit reduces armor for the next shots; off only to show what that adds

    @property
    def has_criticals(self) -> bool:
        return self.attacker.criticals and self.weapon.critical is not None

    def condition_penalty(self, activation: int) -> int:
        """Return what the attacker's conditions take from each of its attributes. Activations count from 1."""
        held = self.attacker.conditions - ({"frozen"} if activation > 1 else set())
        return PENALTY * len(held.intersection(HINDERING_CONDITIONS))

    @property
    def shoots_engaged(self) -> bool:
        return self.attacker.engaged and not self.weapon.melee and not self.weapon.mine

    def in_cover(self, bystander: Target | None = None) -> bool:
        """Whether cover adds 1 to the armor of the model aimed at, or of the `bystander` if one is given."""
        if self.weapon.melee:
            return False
        return bystander.cover > 0 if bystander else self.target.cover > 0 or self.shoots_engaged

    def penalties(self, activation: int) -> dict[str, int]:
        """Return the penalties to the target number, by cause."""
        found = {
            "cover": 0 if self.weapon.melee else PENALTY * self.target.cover,
            "quick": PENALTY * self.attacker.is_quick,
            "engaged": PENALTY * self.shoots_engaged,
            "conditions": self.condition_penalty(activation),
        }
        return {cause: by for cause, by in found.items() if by}

    def bonus(self, target_conditions: Collection[Condition]) -> int:
        """Return the bonus to the target number, which only melee on a stunned target gets."""
        return STUNNED_BONUS if self.weapon.melee and "stunned" in target_conditions else 0

    def target_number(self, activation: int, bonus: int = 0) -> int:
        return self.attacker.skill + bonus - sum(self.penalties(activation).values())

    def dice_for(self, mode: AttackMode, activation: int, is_first_shot: bool = False) -> Mapping[Colour, int]:
        """Return the effect dice of a shot. In melee, Strength, an outnumbered target and a charge each add one."""
        if not self.weapon.melee:
            return mode.dice
        added: tuple[Colour | None, ...] = (
            "black" if self.attacker.strength - self.condition_penalty(activation) >= STRENGTH_FOR_DIE else None,
            "green" if self.target.outnumbered else None,
            self.attacker.charge if is_first_shot else None,
        )
        dice = dict(mode.dice)
        for colour in filter(None, added):
            dice[colour] = min(MAX_DICE, dice.get(colour, 0) + 1)
        return dice

    def actions_in(self, activation: int) -> int:
        """Return how many times the attacker acts in an activation. If stunned, it spends one action recovering."""
        if self.weapon.slow or self.weapon.mine:
            return 1
        usual = self.attacker.reactions or ACTIONS_IN_ACTIVATION
        return max(1, usual - (activation == 1 and "stunned" in self.attacker.conditions))
