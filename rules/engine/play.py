"""The rules of a battle or a duel: what each side may choose, and what a pair of choices leads to."""

from collections.abc import Sequence
from typing import Final

from core.odds import merge
from rules.engine.bound import BoundEffect
from rules.engine.run import Run
from rules.engine.state import State
from rules.engine.terms import MAX_TURNS, PASS, SWITCH
from rules.engine.turn import by_first_mover, end_turn, enter, use_skill

Pair = tuple[int, int]  # a choice for each side

# On the scale of a skill's priority.
_SWITCH_RANK: Final = 2
_PASS_RANK: Final = -2
_STEP_STEPS: Final = 8


def choices(run: Run, state: State, side: int) -> list[int]:
    """Skills, then switches, then the pass. While the other side replaces a fallen hero, this one can only pass."""
    if not state.awaits(side):
        return [] if state.over else [PASS]
    switches = [SWITCH + member for member in state.side(side).reserves()]
    if state.awaits_replacement:
        return switches
    skills = allowed_skills(run, state, side)
    return skills + switches if skills else [*switches, PASS]


def allowed_skills(run: Run, state: State, side: int) -> list[int]:
    hero = state.side(side)
    skills = [skill for skill in range(len(state.matchup.skills[side])) if hero.uses_left(skill)]
    if not hero.effects.at("restrict"):
        return skills
    return [skill for skill in skills if not restrictions_on(run, state, side, skill)]


def restrictions_on(run: Run, state: State, side: int, skill: int) -> list[BoundEffect]:
    """The effects that forbid that skill now."""
    hero, use = state.side(side), state.matchup.skills[side][skill]
    held = run.held(state, side, "restrict")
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
    return merge(_replace(run, state, pair) if state.awaits_replacement else _turn(run, state, pair), run.budget)


def _branch(state: State) -> State:
    twin = state.copy()
    twin.weight = twin.scale = 1
    twin.draws = None
    return twin


def _turn(run: Run, state: State, pair: Pair) -> list[State]:
    state.turn += 1
    outcomes: list[State] = []
    ranks = _rank(state, 0, pair[0]), _rank(state, 1, pair[1])
    for first, states in enumerate(by_first_mover(run, [state], ranks[0], ranks[1])):
        if states:
            states = _act(run, states, first, pair[1] if first else pair[0])
            states = _act(run, states, 1 - first, pair[0] if first else pair[1])
            outcomes += end_turn(run, states, first)
    for outcome in outcomes:
        if outcome.turn == MAX_TURNS and not outcome.over:
            outcome.over = True
            run.note("draw", outcome, None)
    return outcomes


def _rank(state: State, side: int, choice: int) -> int:
    if choice < SWITCH:
        return state.matchup.skills[side][choice].priority
    return _PASS_RANK if choice == PASS else _SWITCH_RANK


def _act(run: Run, states: list[State], side: int, choice: int) -> list[State]:
    if choice < SWITCH:
        return use_skill(run, states, side, choice)
    acting = [state for state in states if state.side(side).hp and not state.over]
    idle = [state for state in states if state.over or not state.side(side).hp]
    for state in acting:
        run.note("pass" if choice == PASS else "leave", state, side)
        if choice != PASS:
            state.send_in(side, choice - SWITCH, run.budget)
    return states if choice == PASS else enter(run, acting, side) + idle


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
