"""The link that opens a sequence on the calculator page. docs/links.md fixes its form."""

from collections.abc import Iterator, Sequence

from calculator.resolve import buffs_of
from calculator.sequence.play import Plan
from calculator.sequence.state import PAGE_ATTACKER
from core.pages.links import Pair, encode
from rules.display.links import entry_pairs, side_pairs, terrain_pairs
from rules.engine.entries import Skill
from rules.engine.scenario import Side
from rules.engine.terms import ATTACKER, DEFENDER, MAX_SKILLS


def sequence_query(plan: Plan, listed: Sequence[Sequence[Skill]]) -> str:
    """The page edits the last attacker, so that a tap goes on from there. The steps spell the earlier ones out."""
    (first, defender), steps = plan.start.sides, plan.steps
    arrivals = [index for index, step in enumerate(steps) if step.attacker]
    own = [step.skill for step in steps[arrivals[-1] :]] if arrivals else [*listed[ATTACKER], *(s.skill for s in steps)]
    replies = [*listed[DEFENDER], *(step.reply for step in steps if step.reply)]
    last, side_buffs = plan.attackers[-1], buffs_of("side", first, plan.catalogue)
    if arrivals:
        last = last._replace(hazards=first.hazards, entering=bool(first.hazards), buffs=side_buffs)
    pairs: list[Pair] = [("pack", plan.catalogue.pinned), *_side("a", last, own), *_side("d", defender, replies)]
    if arrivals:
        pairs += _side(
            "s0", first._replace(hazards={}, entering=False, buffs=buffs_of("hero", first, plan.catalogue)), ()
        )
        pairs += [("s0.entering", int(first.entering))] * (first.entering != bool(first.hazards))
    for index, step in enumerate(steps):
        name = f"s{index + 1}"
        if step.attacker:
            pairs += [(f"{name}.hero", PAGE_ATTACKER)] if index == arrivals[-1] else _side(name, step.attacker, ())
        pairs += entry_pairs(f"{name}.skill", step.skill)
        pairs += entry_pairs(f"{name}.reply", step.reply) if step.reply else ()
    return encode([*pairs, *terrain_pairs(plan.catalogue, plan.start.terrain, plan.start.terrain_turns)])


def _side(prefix: str, side: Side, skills: Sequence[Skill]) -> Iterator[Pair]:
    return ((f"{prefix}.{key}", value) for key, value in side_pairs(side, list(dict.fromkeys(skills))[:MAX_SKILLS]))
