"""The rules of a battle or a duel: what each side may choose, and what a pair of choices leads to."""

from collections.abc import Sequence
from typing import Final

from core.odds import merge
from rules.engine import moments
from rules.engine.bound import BoundEffect
from rules.engine.firing import fire
from rules.engine.run import Run
from rules.engine.state import State
from rules.engine.terms import MAX_TURNS, PASS, SWITCH, Action
from rules.engine.turn import by_first_mover, end_turn, enter, priority_of, use_skill

Pair = tuple[int, int]  # a choice for each side

# On the scale of a skill's priority.
_SWITCH_RANK: Final = 2
_PASS_RANK: Final = -2
_STEP_STEPS: Final = 8


def choices(run: Run, state: State, side: int) -> list[int]:
    """Skills, then switches, then the pass. While the other side replaces a hero, this one can only pass."""
    if not state.awaits(side):
        return [] if state.over else [PASS]
    switches = [SWITCH + member for member in state.side(side).reserves()]
    if state.awaits_replacement:
        return switches
    if switches and restrictions_on(run, state, side, None):
        switches = []
    skills = allowed_skills(run, state, side)
    return skills + switches if skills else [*switches, PASS]


def allowed_skills(run: Run, state: State, side: int) -> list[int]:
    hero = state.side(side)
    skills = [skill for skill in range(len(state.matchup.skills[side])) if hero.uses_left(skill)]
    if not hero.effects.at(moments.RESTRICT):
        return skills
    return [skill for skill in skills if not restrictions_on(run, state, side, skill)]


def restrictions_on(run: Run, state: State, side: int, skill: int | None) -> list[BoundEffect]:
    """The effects that forbid that skill now, or, with none, a switch."""
    hero, use = state.side(side), None if skill is None else state.matchup.skills[side][skill]
    held = run.effects_at(state, side, moments.RESTRICT)
    run.budget.spend(len(held))
    return [each for each in held if run.holds(each, state) and each.effect.forbids(hero, use)]


def begin(run: Run, state: State, entering: Sequence[int]) -> list[State]:
    """The states once those sides' first heroes have entered. `state` is left as it is."""
    return merge(_enter_together(run, [_branch(state)], entering), run.budget)


def step(run: Run, state: State, pair: Pair) -> list[State]:
    """The states that a pair of legal choices leads to, each weighted by its chance. `state` is left as it is.

    There is one for each outcome, or a single one if the run's dice draw from a seed.
    """
    run.budget.spend(_STEP_STEPS)
    state = _branch(state)
    if state.is_paused:
        return merge(_resume(run, state, pair), run.budget)
    return merge(_replace(run, state, pair) if state.awaits_replacement else _turn(run, state, pair), run.budget)


def _branch(state: State) -> State:
    twin = state.copy()
    twin.weight = twin.scale = 1
    twin.draws = None
    return twin


def _turn(run: Run, state: State, pair: Pair) -> list[State]:
    state.turn += 1
    state.first.action, state.second.action = action_of(state, 0, pair[0]), action_of(state, 1, pair[1])
    ranks = _rank(run, state, 0, pair[0]), _rank(run, state, 1, pair[1])
    outcomes: list[State] = []
    for first, states in enumerate(by_first_mover(run, [state], ranks[0], ranks[1])):
        if states:
            states = _act(run, states, first, pair[1] if first else pair[0])
            outcomes += _play_on(run, states, first, pair[0] if first else pair[1])
    return outcomes


def _play_on(run: Run, states: list[State], first: int, pending: int | None) -> list[State]:
    """Finish a turn in which `first` has acted, and the other side may have a choice `pending`."""
    paused: list[State] = []
    states = _set_paused_aside(states, paused, first, pending)
    if pending is not None:
        states = _set_paused_aside(_act(run, states, 1 - first, pending), paused, first, None)
    states = end_turn(run, states, first)
    for state in states:
        state.first.action = state.second.action = "done"
        if state.turn == MAX_TURNS and not state.over:
            state.over = True
            run.note("draw", state, None)
    return paused + states if paused else states


def _set_paused_aside(states: list[State], paused: list[State], first: int, pending: int | None) -> list[State]:
    """Move the states that wait for a switch to `paused`, with the rest of their turn, and return the others."""
    if not any(state.is_paused for state in states):
        return states
    for state in states:
        if state.is_paused:
            state.first_mover, state.pending = first, pending
            paused.append(state)
    return [state for state in states if not state.is_paused]


def _resume(run: Run, state: State, pair: Pair) -> list[State]:
    side, first, pending = 0 if state.first.must_switch else 1, state.first_mover, state.pending
    state.first_mover, state.pending = 0, None
    return _play_on(run, _switch(run, [state], side, (pair[1] if side else pair[0]) - SWITCH), first, pending)


def action_of(state: State, side: int, choice: int) -> Action:
    return state.matchup.skills[side][choice].action if choice < SWITCH else "done"


def _rank(run: Run, state: State, side: int, choice: int) -> int:
    if choice < SWITCH:
        return priority_of(run, state, side, choice)
    return _PASS_RANK if choice == PASS else _SWITCH_RANK


def _act(run: Run, states: list[State], side: int, choice: int) -> list[State]:
    """A hero that is down does not act, and neither does one that has come in during the turn."""
    idle: list[State] = []
    if not all(_can_act(state, side) for state in states):
        idle = [state for state in states if not _can_act(state, side)]
        states = [state for state in states if _can_act(state, side)]
    if choice < SWITCH:
        states = use_skill(run, states, side, choice)
        if any(state.is_paused for state in states):
            states = [outcome for state in states for outcome in _switch_by_skill(run, state, side)]
    elif choice == PASS:
        for state in states:
            run.note("pass", state, side)
    else:
        states = _switch(run, states, side, choice - SWITCH)
    return states + idle if idle else states


def _can_act(state: State, side: int) -> bool:
    return state.side(side).hp > 0 and not state.over and state.side(side).action != "switched"


def _switch_by_skill(run: Run, state: State, user: int) -> list[State]:
    """Force the foe out, for a random hero. The user's own switch stays marked, and so pauses the turn."""
    foe, outcomes = state.side(1 - user), []
    members = foe.reserves() if foe.must_switch and foe.hp and not state.over else []
    foe.must_switch, undrawn = False, [state]
    for place, member in enumerate(members):
        run.dice.begin("use", user)
        if place == len(members) - 1:
            drawn, undrawn = undrawn, []
        else:
            drawn, undrawn = run.dice.split(undrawn, 1, len(members) - place, "switch")
        outcomes += _switch(run, drawn, 1 - user, member)
        if not undrawn:
            break
    for outcome in outcomes + undrawn:
        if outcome.over or not outcome.side(user).hp:
            outcome.side(user).must_switch = False
    return outcomes + undrawn


def _switch(run: Run, states: list[State], side: int, member: int) -> list[State]:
    run.dice.begin("leave", side)
    states = fire(run, states, side, moments.LEAVE)
    for state in states:
        run.note("leave", state, side)
        state.send_in(side, member, run.budget)
        state.side(side).action = "switched"
    return enter(run, states, side)


def _replace(run: Run, state: State, pair: Pair) -> list[State]:
    sides = []
    for side, choice in enumerate(pair):
        if choice != PASS:
            state.send_in(side, choice - SWITCH, run.budget)
            sides.append(side)
    return _enter_together(run, [state], sides)


def _enter_together(run: Run, states: list[State], sides: Sequence[int]) -> list[State]:
    if len(sides) < 2:
        return enter(run, states, sides[0]) if sides else states
    entered: list[State] = []
    for first, group in enumerate(by_first_mover(run, states, 0, 0)):
        entered += enter(run, enter(run, group, first), 1 - first)
    return entered
