"""The jobs that a build can do for its team, read from its effects."""

from collections.abc import Iterator
from typing import Literal, get_args

from rules.engine.effects.base import Effect, Trigger, changes_of
from rules.engine.effects.hero import Switch
from rules.engine.effects.modifiers import ShiftPriority
from rules.engine.entries import Carrier, Skill
from rules.engine.scenario import Loadout, Ruleset

Role = Literal["hazards", "removal", "priority", "healing", "status", "boosting", "pivot"]
ROLES: tuple[Role, ...] = get_args(Role)


def roles_of(ruleset: Ruleset, loadout: Loadout) -> dict[Role, Carrier]:
    """Each role that a build has, with the first skill, passive or item that gives it."""
    side, found = loadout.side, dict[Role, Carrier]()
    carriers: list[Carrier | None] = [*loadout.skills, side.hero.passive, side.item]
    for carrier in filter(None, carriers):
        for role in roles_given_by(ruleset, carrier):
            found.setdefault(role, carrier)
    return found


def roles_given_by(ruleset: Ruleset, carrier: Carrier) -> set[Role]:
    """A buff that it gives its own side counts too, as for a delayed heal."""
    changes = changes_of(carrier.effects)
    buffs = [ruleset.buffs[each.subject] for each in changes if each[:2] == ("buff", "self") and each.subject]
    roles = {role for held in (carrier, *buffs) for effect in held.effects for role in _roles(effect)}
    return roles | {"priority"} if isinstance(carrier, Skill) and carrier.is_attack and carrier.priority > 0 else roles


def _roles(effect: Effect) -> Iterator[Role]:
    if isinstance(effect, ShiftPriority) and effect.by > 0:
        yield "priority"
    elif isinstance(effect, Switch) and effect.target == "self":
        yield "pivot"
    elif isinstance(effect, Trigger):
        match effect.change:
            case ("hazards", "foe", str(), *_):
                yield "hazards"
            case ("hazards", "self", None, *_):
                yield "removal"
            case ("hp_gain", "self", *_):
                yield "healing"
            case ("status", "foe", str(), *_):
                yield "status"
            case ("stage", "self", _, by, _) if by > 0:
                yield "boosting"
