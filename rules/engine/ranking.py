"""Ranking a hero's skills by the harm that they do to one foe."""

from collections.abc import Mapping, Sequence

from core.odds import Budget, WorkLimit
from rules.engine.count import KoCount
from rules.engine.effects.base import changes_of
from rules.engine.entries import Hero, PackSkill, Skill
from rules.engine.explain import may_be_cancelled, priority_in_play
from rules.engine.matchup import chart_effectiveness
from rules.engine.scenario import Loadout, Ruleset, Scenario, Side, starting_turns
from rules.engine.suggest import strength, usual_stat
from rules.engine.terms import ATTACKER, DEFENDER

MAX_COUNTED_SKILLS = 12
_NEVER = 1000  # more hits than any skill has uses


def danger_order(count: KoCount | None) -> tuple[float, ...]:
    """A sort key, least for the count that is the worst news for the defender."""
    if count is None:
        return _NEVER, _NEVER, 1
    return _or_never(count.guaranteed), _or_never(count.possible), -hp_fraction(count) / _turns_per_use(count)


def _turns_per_use(count: KoCount) -> int:
    """Two for a skill that must charge or recharge. One that fails by chance has that in its damage already."""
    return 2 if count.damage[0][0] and may_be_cancelled(count) else 1


def hp_fraction(count: KoCount | None) -> float:
    """The share of the defender's HP that a middling use takes."""
    return (count.damage[0][0] + count.damage[-1][0]) / (2 * count.setup.max_hp[DEFENDER]) if count else -1


def harmful_skills(ruleset: Ruleset, hero: Hero, skills: Mapping[str, PackSkill], foe: Side) -> Sequence[Skill]:
    """The hero's skills that may harm a foe. If there are very many, only the strongest against this one."""
    harmful = [skill for slug in hero.skills or () if _may_harm(skill := skills[slug])]
    if len(harmful) > MAX_COUNTED_SKILLS:
        harmful.sort(key=lambda skill: -_rough_damage(ruleset, hero, skill, foe))
    return harmful[:MAX_COUNTED_SKILLS]


def ranked_counts(
    ruleset: Ruleset, user: Loadout, foe: Side, budget: Budget, terrain: str | None = None
) -> list[KoCount]:
    """A count for each skill that harms the foe, best first. Of two that need as many hits, the one that goes earlier.

    A skill that cannot KO as soon as another surely does is counted no further, and a too complex one is left out.
    """
    counts, until, hero = [], _NEVER, user.side.hero
    field = (terrain, starting_turns(ruleset, terrain))
    for skill in sorted(filter(_may_harm, user.skills), key=lambda skill: -_rough_damage(ruleset, hero, skill, foe)):
        try:
            with budget.lend(budget.left // 2) as loan:
                count = KoCount(Scenario(ruleset, (user.side, foe), skill, skill.uses, *field), loan).advance(until)
                if count.possible is not None:
                    count.finish()
        except WorkLimit:
            continue
        until = min(until, count.guaranteed or _NEVER)
        if count.possible is not None or hp_fraction(count):
            counts.append(count)
    return sorted(counts, key=_best_first)


def _best_first(count: KoCount) -> tuple[float, ...]:
    sure, possible, damage = danger_order(count)
    return sure, possible, -priority_in_play(count) * (count.possible is not None), damage


def _may_harm(skill: Skill) -> bool:
    return skill.is_attack or any(
        (part in ("terrain", "buff") and subject)
        or (whose == "foe" and (part == "hp_loss" or (part == "status" and subject)))
        for part, whose, subject, *_ in changes_of(skill.effects)
    )


def _rough_damage(ruleset: Ruleset, hero: Hero, skill: Skill, foe: Side) -> float:
    """A figure in proportion to a use's damage, ignoring effects, to choose what to count first."""
    chart = skill.multiplier_at(chart_effectiveness(ruleset, skill.type, foe.hero.type))
    if skill.damage:
        return strength(hero, skill) * chart / usual_stat(hero)
    borrowed = foe.stats[skill.stats[ATTACKER]] / usual_stat(hero) if skill.uses_foes_stat else 1
    return strength(hero, skill) * borrowed * chart / foe.stats[skill.stats[DEFENDER]]


def _or_never(hits: int | None) -> int:
    return _NEVER if hits is None else hits
