"""The values that the form shows: the figures printed on the chosen cards, and those typed over them."""

import re
from typing import Any

from skirmish.calculator.forms.state import WEAPONS, FormState, field_type, list_length, state_of, subtree, without
from skirmish.calculator.schemas import LuckRequest
from skirmish.engine.entries import PowerArmor, Protection, Unit, Weapon
from skirmish.engine.terms import COLOURS, IMMUNE
from skirmish.links import dump_fields, protection_figures
from skirmish.packs.catalogue import SkirmishCatalogue

# A request replaces each of these groups whole, so changing one field of a group copies the card's others.
_GROUP = re.compile(r".*?\.(dice|long_dice|other_damage|critical|specials|armor|strong_armor|degraded)(?=\.|$)")
# Flags with no default: the model's cards decide them.
_LEFT_TO_CARDS = ("criticals", "renews_luck")
_DEFAULT_CHOICES: FormState = {"band": "short"} | dict.fromkeys(("cover", "fights_fire", *COLOURS), "0")


class FormValues:
    """`state` is what was typed, `printed` what the chosen cards say, and `shown` the first over the second."""

    def __init__(self, state: FormState, catalogue: SkirmishCatalogue) -> None:
        self.state, self.catalogue = state, catalogue
        self.printed: FormState = {}
        for root in filter(lambda root: subtree(state, root), WEAPONS):
            self.printed |= state_of({root: _weapon_figures(self.weapon(root))})
        self.printed |= state_of({"attacker": _attacker_figures(self.unit("attacker"))})
        for root in ("target", *(f"others.{index}" for index in range(list_length(state, "others")))):
            self.printed |= state_of({root: _target_figures(self.unit(root))})
        if suit := catalogue.power_armors.get(state.get("target.power_armor.card", "")):
            self.printed |= state_of({"target.power_armor": _suit_figures(suit)})
        self.shown = without(self.printed, *{group_of(name) for name in state if _GROUP.match(name)}) | state

    def weapon(self, root: str) -> Weapon | None:
        return self.catalogue.weapons.get(self.state.get(f"{root}.card", ""))

    def unit(self, root: str) -> Unit | None:
        return self.catalogue.units.get(self.state.get(f"{root}.unit", ""))

    def weapon_class(self, root: str) -> str:
        """Return the class of the weapon at `root`, by the same rule as `resolve`."""
        card, melee = self.weapon(root), self.state.get(f"{root}.melee")
        named = self.state.get(f"{root}.kind") or (card.skill if card else "rifle")
        return "melee" if melee == "1" else "rifle" if melee and named == "melee" else named

    def tests_alike(self, one: str, other: str) -> bool:
        """Whether the attacker tests one attribute for both weapon classes. True if it has no unit."""
        unit = self.unit("attacker")
        skills = dict(unit.skills) if unit else {}
        return skills.get(one) == skills.get(other)

    def dice(self, root: str) -> dict[str, str]:
        return {colour: count for colour in COLOURS if (count := self.value(f"{root}.{colour}")) != "0"}

    def value(self, name: str) -> str:
        return self.shown.get(name) or default_value(name)

    def rating(self, name: str) -> str:
        """Return an armor field's value with its strong armor, as a card writes them: 3+1."""
        armor, strong = self.value(name), self.value(strong_armor_of(name))
        return (
            f"{armor or 0}+{strong}" if strong.isdecimal() and int(strong[:9]) and (armor or "0").isdecimal() else armor
        )

    def has(self, root: str) -> bool:
        return bool(subtree(self.shown, root))

    def typed_over(self, root: str) -> list[str]:
        """Return the fields under `root` that replace a card's figures."""
        printed = {group_of(name) for name in self.printed}
        if self.unit("attacker"):
            printed.add("attacker.skill")
        return [group_of(name) for name in subtree(self.state, root) if group_of(name) in printed]


def group_of(name: str) -> str:
    found = _GROUP.match(name)
    return found[0] if found else name


def strong_armor_of(armor: str) -> str:
    return armor.replace(".armor.", ".strong_armor.")


def default_value(name: str) -> str:
    """Return what a switch or a row of choices shows when nothing is given. Other fields are blank."""
    root, _, leaf = name.rpartition(".")
    if field_type(name) == "flag" and leaf not in _LEFT_TO_CARDS:
        return str(int(root == "luck" and LuckRequest.model_fields[leaf].default))
    return _DEFAULT_CHOICES.get(leaf, "")


def _printed_protection(protection: Protection) -> dict[str, Any]:
    figures = protection_figures(protection)
    figures["armor"] |= dict.fromkeys(figures["armor"].pop("immune", ()), IMMUNE)
    return figures


def _weapon_figures(weapon: Weapon | None) -> dict[str, Any]:
    if weapon is None:
        return {"dice": {}, "other_damage": {}, "specials": []}
    switches = {"slow": weapon.slow, "melee": weapon.skill == "melee", "mine": weapon.mine, "area": weapon.area}
    return {
        **{name: getattr(weapon, name) for name in ("damage", "damage_type", "shots", "primed", "scatter")},
        **{name: True for name, is_on in switches.items() if is_on},
        "dice": dump_fields(weapon.short.dice),
        "other_damage": dump_fields(weapon.other_damage),
        "long_dice": weapon.long and dump_fields(weapon.long.dice),
        "critical": dump_fields(weapon.critical),
        "specials": [dump_fields(special) for special in weapon.specials],
    }


def _attacker_figures(unit: Unit | None) -> dict[str, Any]:
    return {"strength": unit and unit.attributes.strength, "reactions": unit and unit.reactions}


def _target_figures(unit: Unit | None) -> dict[str, Any]:
    figures = {"health": unit.health, "agility": unit.attributes.agility} if unit else {}
    return figures | _printed_protection(unit or Protection())


def _suit_figures(suit: PowerArmor) -> dict[str, Any]:
    degraded = {name: ratings for name, ratings in _printed_protection(suit.degraded).items() if ratings}
    return {"endurance": suit.endurance, **_printed_protection(suit), "degraded": degraded}
