"""What a duel's effects let a solver take for granted. Whatever is not shown here is counted case by case."""

from collections.abc import Iterator

from rules.heroes.duel import Duel
from rules.heroes.held import Held
from rules.heroes.terms import ATTACKER, DEFENDER


def all_held(duel: Duel) -> Iterator[Held]:
    """Every effect that may act, some more than once."""
    for own, with_terrain in zip(duel.index.own, duel.index.with_terrain, strict=True):
        for effects in (
            *own.values(),
            *(effects for by_terrain in with_terrain.values() for effects in by_terrain.values()),
        ):
            yield from effects
    for effects in duel.index.of_hazard.values():
        yield from effects


def hp_readers(duel: Duel, side: int) -> list[Held]:
    """The effects with a condition on that side's HP."""
    return [held for held in all_held(duel) if side in held.reads_hp_of]


def attackers_hp_matters(duel: Duel) -> bool:
    """Otherwise nothing reads it and nothing lowers it, so the count is the same with any."""
    can_fall = any(held.do in ("hurt", "recoil") and held.target == ATTACKER for held in all_held(duel))
    return can_fall or bool(hp_readers(duel, ATTACKER))


def more_damage_never_helps(duel: Duel) -> bool:
    """Whether, at the same max HP, harder strikes down the defender on every branch where softer ones do, and no later.

    Take the same draws with both. If damage reaches nothing but the defender's HP, and nothing reacts to that HP, all
    else goes alike until it is down, and each step (a loss, or a heal up to the max) keeps the lower HP the lower.
    """
    if hp_readers(duel, DEFENDER) or any(
        held.side == DEFENDER and held.moment in ("hp_lost", "endure") for held in all_held(duel)
    ):
        return False
    return not (duel.index.reads_taken and attackers_hp_matters(duel))
