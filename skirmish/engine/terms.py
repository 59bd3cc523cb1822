"""The game's fixed words and figures."""

from typing import Final, Literal, get_args

Colour = Literal["black", "green", "yellow", "blue"]
DamageType = Literal["physical", "energy", "radiation"]
Attribute = Literal["strength", "perception", "endurance", "charisma", "intelligence", "agility", "luck"]
WeaponClass = Literal["melee", "pistol", "rifle", "heavy", "thrown"]
Condition = Literal["on_fire", "poisoned", "frozen", "injured_arm", "injured_leg", "slow", "stunned"]
Ruler = Literal["orange", "yellow", "red", "green", "blue", "black"]
UnitKind = Literal["person", "dog", "robot", "creature", "turret"]
Band = Literal["short", "long"]
ChargeDie = Literal["black", "green"]

COLOURS: tuple[Colour, ...] = get_args(Colour)
DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
WEAPON_CLASSES: tuple[WeaponClass, ...] = get_args(WeaponClass)
CONDITIONS: tuple[Condition, ...] = get_args(Condition)
RULERS: tuple[Ruler, ...] = get_args(Ruler)
BANDS: tuple[Band, ...] = get_args(Band)

INCHES: dict[Ruler, int] = {ruler: 2 * place for place, ruler in enumerate(RULERS, 1)}
# Gaining one of these takes the other away.
REPLACES: dict[Condition, Condition] = {"on_fire": "frozen", "frozen": "on_fire"}
HINDERING_CONDITIONS: tuple[Condition, ...] = ("frozen", "injured_arm")

MAX_FIGURE: Final = 30
MAX_DICE: Final = 4  # of one colour
MAX_SHOTS: Final = 10
MAX_LUCK: Final = 10
MAX_ACTIONS: Final = 20
PENALTY: Final = 2  # for each cover, condition or awkward shot
STUNNED_BONUS: Final = 2  # in melee, on a stunned target
IMMUNE: Final = "X"  # written on a card in place of an armor rating
LUCK_SHIFT: Final = 2
STRENGTH_FOR_DIE: Final = 7  # the Strength that adds a black die in melee
ACTIONS_IN_ACTIVATION: Final = 2
