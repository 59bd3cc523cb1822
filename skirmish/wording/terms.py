"""The translated names of the skirmish game's terms."""

from core.wording.cached_gettext import pgettext
from skirmish.engine.terms import INCHES, Attribute, Colour, Condition, DamageType, Ruler, UnitKind, WeaponClass


def attribute_name(attribute: Attribute) -> str:
    return {
        "strength": pgettext("attribute", "Strength"),
        "perception": pgettext("attribute", "Perception"),
        "endurance": pgettext("attribute", "Endurance"),
        "charisma": pgettext("attribute", "Charisma"),
        "intelligence": pgettext("attribute", "Intelligence"),
        "agility": pgettext("attribute", "Agility"),
        "luck": pgettext("attribute", "Luck"),
    }[attribute]


def colour_name(colour: Colour) -> str:
    return {
        "black": pgettext("die colour", "black"),
        "green": pgettext("die colour", "green"),
        "yellow": pgettext("die colour", "yellow"),
        "blue": pgettext("die colour", "blue"),
    }[colour]


def ruler_name(ruler: Ruler) -> str:
    colour = {
        "orange": pgettext("ruler colour", "orange"),
        "yellow": pgettext("ruler colour", "yellow"),
        "red": pgettext("ruler colour", "red"),
        "green": pgettext("ruler colour", "green"),
        "blue": pgettext("ruler colour", "blue"),
        "black": pgettext("ruler colour", "black"),
    }[ruler]
    return f"{colour}\u00a0{INCHES[ruler]}″"


def damage_type_name(damage_type: DamageType) -> str:
    return {
        "physical": pgettext("damage type", "physical"),
        "energy": pgettext("damage type", "energy"),
        "radiation": pgettext("damage type", "radiation"),
    }[damage_type]


def weapon_class_name(weapon_class: WeaponClass) -> str:
    return {
        "melee": pgettext("weapon class", "melee"),
        "pistol": pgettext("weapon class", "pistol"),
        "rifle": pgettext("weapon class", "rifle"),
        "heavy": pgettext("weapon class", "heavy"),
        "thrown": pgettext("weapon class", "thrown"),
    }[weapon_class]


def unit_kind_name(kind: UnitKind) -> str:
    return {
        "person": pgettext("unit kind", "person"),
        "dog": pgettext("unit kind", "dog"),
        "robot": pgettext("unit kind", "robot"),
        "creature": pgettext("unit kind", "creature"),
        "turret": pgettext("unit kind", "turret"),
    }[kind]


def condition_name(condition: Condition) -> str:
    return {
        "on_fire": pgettext("condition", "on fire"),
        "poisoned": pgettext("condition", "poisoned"),
        "frozen": pgettext("condition", "frozen"),
        "injured_arm": pgettext("condition", "injured arm"),
        "injured_leg": pgettext("condition", "injured leg"),
        "slow": pgettext("condition", "slow"),
        "stunned": pgettext("condition", "stunned"),
    }[condition]
