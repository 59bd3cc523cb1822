"""Showing a count's work: the events along its likeliest branch, and the arithmetic of its first strike."""

from typing import NamedTuple

from core.odds import Budget, Recorded, WorkLimit
from rules.engine import moments
from rules.engine.count import KoCount
from rules.engine.damage import strike_damage
from rules.engine.effects.hero import Cancel
from rules.engine.entries import Skill
from rules.engine.events import Event, Step
from rules.engine.fight import Fight
from rules.engine.play import action_of
from rules.engine.run import Run
from rules.engine.scenario import Loadout, Scenario
from rules.engine.setup import Setup
from rules.engine.state import State
from rules.engine.terms import ATTACKER, DEFENDER, TRAIT_DOWN_PERCENT, TRAIT_UP_PERCENT, StagedStat
from rules.engine.turn import priority_of

MAX_LEDGER_EVENTS = 2000
_REPLAY_STEPS = 60_000


class Explanation(NamedTuple):
    steps: list[Step]
    ledger: list[Event]
    ledger_is_whole: bool


def explain(count: KoCount) -> Explanation:
    """Replays the likeliest branch of the likeliest ending, on the same turn engine."""
    turns, draws = (max(1, count.turn), None) if count.cut_short else count.likeliest_ending
    log: list[Event] = []
    whole, logged = not count.cut_short, 0
    struck: list[State] = []  # the states just before the strikes
    first_user = None  # the state before the first turn on which the skill is used
    try:
        setup = Setup(count.scenario, Budget(_REPLAY_STEPS), Recorded(draws), log)
        setup.run.on_strike = lambda before, _damage: struck.append(before)
        state = setup.start()  # dice that follow one branch never copy it, so it changes in place
        setup.play_entries([state])
        logged = len(log)
        while state.turn < turns and state.both_stand and logged <= MAX_LEDGER_EVENTS:
            before = state.copy() if first_user is None else state
            state.turn += 1
            setup.play_turn_end(setup.play_use([state]))
            if first_user is None and setup.run.has_used:
                first_user, setup.run.on_strike = before, None
            logged = len(log)
    except WorkLimit:
        whole = False
    shown = struck[0] if struck else first_user or count.before_first_use
    steps = (
        _first_strike(count.scenario, shown.copy(), has_struck=bool(struck))
        if shown and count.setup.run.has_used
        else []
    )
    return Explanation(steps, log[: min(logged, MAX_LEDGER_EVENTS)], whole and logged <= MAX_LEDGER_EVENTS)


def in_play(count: KoCount, stat: StagedStat) -> tuple[int, int]:
    """Each side's stat in play, as the sides are given."""
    setup = count.setup.on_budget(Budget())
    return setup.stats_in_play(setup.start(), stat)


def priority_in_play(count: KoCount) -> int:
    """The skill's priority after any `shift_priority`, as the sides are given, against a foe that attacks."""
    if all(effect.moment != "shift_priority" for effect in count.setup.possible.effects):
        return count.setup.skill.priority
    setup = count.setup.on_budget(Budget())
    return priority_of(setup.run, setup.start(), ATTACKER, 0)


def priorities_with_reply(scenario: Scenario, reply: Skill) -> tuple[int, int]:
    """The priorities in play of the attacker's skill and of the defender's reply, when they meet on one turn."""
    run, (attacker, defender) = Run(Budget()), scenario.sides
    fight = Fight(scenario.ruleset, [[Loadout(attacker, [scenario.skill])], [Loadout(defender, [reply])]], False)
    state = fight.start(run.budget, scenario.terrain, scenario.terrain_turns)
    state.first.action, state.second.action = action_of(state, ATTACKER, 0), action_of(state, DEFENDER, 0)
    return priority_of(run, state, ATTACKER, 0), priority_of(run, state, DEFENDER, 0)


def may_be_cancelled(count: KoCount) -> bool:
    """Whether the skill is cancelled on some turn, so that the count's "hits" are turns and not uses."""
    return any(effect.changes == "turn" and isinstance(effect.effect, Cancel) for effect in count.setup.acted)


def loses_first_turn(count: KoCount) -> bool:
    """Whether the skill is sure to be cancelled on the first turn, as a charge is, and is used later."""
    if not (may_be_cancelled(count) and count.setup.run.has_used):
        return False
    setup = count.setup.on_budget(Budget(_REPLAY_STEPS))
    try:
        setup.play_use([state for state in setup.play_entries([setup.start()]) if state.both_stand])
    except WorkLimit:
        return False
    return not setup.run.has_used


def _first_strike(scenario: Scenario, state: State, has_struck: bool) -> list[Step]:
    run = Run(Budget())
    use = run.use = state.matchup.skills[ATTACKER][0]
    if not use.is_attack:
        return []
    if not use.effectiveness:
        return [Step("effectiveness", 0, 0)]
    if not has_struck and (immunity := run.first_that_holds(state, DEFENDER, moments.IMMUNE_TO_ATTACKS)):
        return [Step("immune", 0, 0, immunity.source)]
    worked: list[Step] = []
    try:
        strike_damage(run, state, use, worked)
    except WorkLimit:  # the count itself made no strike on this state
        return []
    steps = []
    for step in worked:
        steps += _stat_steps(scenario, *step.stat) if step.kind == "base_stat" and step.stat else [step]
    return steps


def _stat_steps(scenario: Scenario, side: int, stat: StagedStat) -> list[Step]:
    fighter, which = scenario.sides[side], (side, stat)
    base, points, trait = getattr(fighter.hero.stats, stat), fighter.points.get(stat, 0), fighter.trait
    steps = [Step("base_stat", base, stat=which)]
    if points:
        steps.append(Step("points", base + points, stat=which, amount=points))
    if trait and stat in (trait.up, trait.down):
        percent = TRAIT_UP_PERCENT if stat == trait.up else TRAIT_DOWN_PERCENT
        steps.append(Step("trait", fighter.stats[stat], percent, stat=which))
    return steps
