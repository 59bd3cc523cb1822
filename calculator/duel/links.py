"""The links of a duel: its own page, and the replay of its line of play."""

from calculator.duel.solve import DuelSetup, PlayedLine
from core.pages.links import Pair, encode
from rules.display.links import PREFIXES, SLOTS, loadout_pairs, terrain_pairs
from rules.engine.entries import PackHero, PackItem, PackSkill
from rules.engine.scenario import Loadout
from teambuilder.battle_token import BattleStart, battle_token
from teambuilder.lineup import Member


def duel_query(setup: DuelSetup) -> str:
    """Return the calculator's parameters for a duel. They leave out a skill with no use left, which plays no part."""
    pairs: list[Pair] = [("pack", setup.catalogue.pinned)]
    for prefix, (side, skills, uses) in zip(PREFIXES, setup.sides, strict=True):
        usable = [(skill, left) for skill, left in zip(skills, uses or [s.uses for s in skills], strict=True) if left]
        pairs += loadout_pairs(prefix, Loadout(side, [skill for skill, _left in usable]))
        for slot, (skill, left) in zip(SLOTS, usable, strict=False):
            pairs += [(f"{prefix}.{slot}.uses_left", left)] if left < skill.uses else []
    return encode([*pairs, *terrain_pairs(setup.catalogue, setup.terrain, setup.terrain_turns)])


def line_token(setup: DuelSetup, line: PlayedLine) -> str | None:
    """Return the token of the line's battle, or `None` if an entry is inline: a token holds only slugs."""
    first, second = (_as_member(loadout) for loadout in setup.sides)
    if first is None or second is None:
        return None
    start = BattleStart.of(setup.catalogue, [[loadout] for loadout in setup.sides], line.opening)
    choices = [pair for pair, _hp in line.turns]
    return battle_token(setup.catalogue, (None, None), [[first], [second]], line.seed, choices, setup.terrain, start)


def _as_member(loadout: Loadout) -> Member | None:
    side, skills = loadout.side, tuple(skill for skill in loadout.skills if isinstance(skill, PackSkill))
    if (
        isinstance(side.hero, PackHero)
        and isinstance(side.item, PackItem | None)
        and len(skills) == len(loadout.skills)
    ):
        return Member(side.hero, None, side.item, side.trait, side.points, skills)
    return None
