"""Showing a count's work: the events along its likeliest branch, and the arithmetic of its first strike."""

from typing import NamedTuple

from core.odds import Budget, Recorded, WorkLimit
from rules.engine.branch import Branch
from rules.engine.count import Count, after_the_use, play_entries
from rules.engine.damage import stat_in_play, strike_damage
from rules.engine.duel import Duel
from rules.engine.events import Event, Step
from rules.engine.scenario import Ruleset, Scenario, Side
from rules.engine.terms import ATTACKER, DEFENDER, TRAIT_DOWN_PERCENT, TRAIT_UP_PERCENT, StagedStat
from rules.engine.turn import use_skill

MAX_LEDGER_EVENTS = 2000
_REPLAY_STEPS = 60_000


class Explanation(NamedTuple):
    steps: list[Step]
    ledger: list[tuple[int, Event]]  # each with its turn; the entries are turn 0
    ledger_is_whole: bool


def explain(count: Count) -> Explanation:
    """Replays the likeliest branch of the likeliest ending, on the same turn engine."""
    turns, draws = (max(1, count.turn), None) if count.cut_short else count.likeliest_ending
    log: list[Event] = []
    ledger: list[tuple[int, Event]] = []
    whole, first_user = not count.cut_short, None
    try:
        duel = Duel(count.duel.scenario, Budget(_REPLAY_STEPS), Recorded(draws), log)
        branch = duel.opening()
        for turn in range(turns + 1):
            if turn == 1:
                first_user = branch.copy()
            # Dice that follow one branch never copy it, so it changes in place.
            if turn:
                after_the_use(duel, use_skill(duel, [branch]))
            else:
                play_entries(duel, [branch])
            ledger += [(turn, event) for event in log[len(ledger) :]]
            if 0 in branch.hp or len(ledger) > MAX_LEDGER_EVENTS:
                break
    except WorkLimit:
        whole = False
    first_user = first_user or count.before_first_use
    steps = _first_strike(count.duel, first_user) if first_user else []
    return Explanation(steps, ledger[:MAX_LEDGER_EVENTS], whole and len(ledger) <= MAX_LEDGER_EVENTS)


def in_play(count: Count, stat: StagedStat) -> tuple[int, int]:
    """Each side's stat in play, as the sides are given."""
    duel = count.duel.on_budget(Budget())
    branch = duel.opening()
    return stat_in_play(duel, branch, ATTACKER, stat), stat_in_play(duel, branch, DEFENDER, stat)


def speeds(ruleset: Ruleset, sides: tuple[Side, Side], terrain: str | None = None) -> tuple[int, int]:
    """Each side's speed in play, after the entries if there are any. A chance goes its likelier way."""
    duel = Duel(Scenario.of_speed(ruleset, sides, terrain), Budget(), Recorded(None))
    branch = duel.opening()
    play_entries(duel, [branch])
    return stat_in_play(duel, branch, ATTACKER, "speed"), stat_in_play(duel, branch, DEFENDER, "speed")


def _first_strike(duel: Duel, branch: Branch) -> list[Step]:
    if duel.skill.power is None:
        return []
    duel = duel.on_budget(Budget())
    if duel.index.effectiveness and (immunity := duel.first_that_holds(branch, DEFENDER, "attacks")):
        return [Step("immune", 0, 0, immunity.source)]
    if not duel.index.effectiveness:
        return [Step("effectiveness", 0, 0)]
    worked: list[Step] = []
    strike_damage(duel, branch, worked)
    steps = []
    for side, stat in enumerate(duel.skill.stats):
        steps += _building(duel.scenario, side, stat)
        steps += [step for step in worked if step.stat == (side, stat)]
    return steps + [step for step in worked if step.stat is None]


def _building(scenario: Scenario, side: int, stat: StagedStat) -> list[Step]:
    fighter, which = scenario.sides[side], (side, stat)
    base, points, trait = getattr(fighter.hero.stats, stat), fighter.points.get(stat, 0), fighter.trait
    steps = [Step("base_stat", base, stat=which)]
    if points:
        steps.append(Step("points", base + points, stat=which, amount=points))
    if trait and stat in (trait.up, trait.down):
        percent = TRAIT_UP_PERCENT if stat == trait.up else TRAIT_DOWN_PERCENT
        steps.append(Step("trait", fighter.stats[stat], percent, stat=which))
    return steps
