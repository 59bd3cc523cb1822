"""Turning cards into typed figures that give the same odds."""

from typing import Any

from skirmish.calculator.page.reading import Reading
from skirmish.calculator.page.state import State, state_of, tidied, without
from skirmish.calculator.resolve import Question
from skirmish.engine.attack import Attacker, Strike, Target
from skirmish.engine.terms import CONDITIONS, DAMAGE_TYPES
from skirmish.typed_figures import plain, target_figures

_CARDS = ("unit", "heroic", "leader", "wears", "armor_mod", "power_armor", "suit_mod", "items", "faction", "allies")


def typed_in(reading: Reading, root: str) -> State:
    """The attacker goes with its weapons, since its cards add to them."""
    state, question, second = reading.fields.state, reading.question, reading.second
    if question is None:
        return state
    if root == "target":
        figures = {"target": _target(question)}
    else:
        root, attacker = "attacker", question.attack.attacker
        state = without(state, "attacker.suit_damage", "weapon", *["compare"] * bool(second))
        figures = {"attacker": _attacker(attacker), "weapon": _weapon(question)}
        if second:
            skill = second.attack.attacker.skill
            figures["compare"] = _weapon(second) | {"skill": None if skill == attacker.skill else skill}
    replaced = [f"{root}.{name}" for name in (*_CARDS, *figures[root])]
    return tidied(without(state, *replaced) | state_of(figures))


def _luck(model: Attacker | Target) -> dict[str, Any]:
    return {"luck": model.luck or None, "renews_luck": bool(model.renewed_luck) or None}


def _attacker(attacker: Attacker) -> dict[str, Any]:
    figures = {name: getattr(attacker, name) or None for name in ("strength", "criticals", "reactions")}
    return {"skill": attacker.skill, **figures, **_luck(attacker)}


def _target(question: Question) -> dict[str, Any]:
    target = question.attack.target
    immune = [name for name in (*CONDITIONS, *DAMAGE_TYPES) if name in target.immune]
    return target_figures(question.targets[0]) | _luck(target) | {"immune": immune or None}


def _weapon(question: Question) -> dict[str, Any]:
    short, long = (question.attacker.arm(question.weapon, band, question.mod) for band in ("short", "long"))
    return {
        **_strike(short.strike),
        **{name: getattr(short, name) or None for name in ("slow", "primed", "melee", "mine", "scatter")},
        "shots": short.shots if short.shots > 1 else None,
        "area": question.attack.arm.area or None,
        "long_dice": question.weapon.long and _strike(long.strike)["dice"],
        "critical": short.critical and {"meter": short.meter, **_strike(short.critical)},
    }


def _strike(strike: Strike) -> dict[str, Any]:
    return {
        "damage": strike.damage,
        "damage_type": strike.damage_type,
        "other_damage": plain(strike.other_damage) or None,
        "dice": {colour: count for colour, count in strike.dice.items() if count},
        "specials": [plain(special) for special in strike.specials] or None,
    }
