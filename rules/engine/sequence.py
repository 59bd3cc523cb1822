"""Sequences: turns whose skills are given in advance, played over every branch of chance."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Final, NamedTuple

from core.odds import Budget, Tally, WorkLimit, merge
from rules.engine.entries import Skill
from rules.engine.fight import Fight
from rules.engine.play import allowed_skills
from rules.engine.pruning import PossibleEffects, late_sides
from rules.engine.run import Run
from rules.engine.scenario import Loadout, Ruleset, Side
from rules.engine.state import State
from rules.engine.terms import ATTACKER, DEFENDER
from rules.engine.turn import by_first_mover, end_turn, enter, enter_attacker_first, priority_of, use_skill

MAX_STEPS: Final = 16
_TURN_STEPS: Final = 8


class SequenceStep(NamedTuple):
    skill: Skill
    reply: Skill | None = None
    attacker: Side | None = None  # a hero that takes the attacker's place first


class StepResult(NamedTuple):
    """Where both heroes stand by the end of a step."""

    attacker_down: Fraction
    defender_down: Fraction
    attacker_hp: tuple[int, int] | None  # the least and the most; `None` if this attacker comes in on no branch
    defender_hp: tuple[int, int]
    used_up: tuple[bool, bool]  # by side: whether the step found its skill with no use left, on some branch


class Start(NamedTuple):
    """Where a sequence starts from."""

    ruleset: Ruleset
    sides: tuple[Side, Side]
    terrain: str | None = None
    terrain_turns: int = 0


class QuickestOrder(NamedTuple):
    skills: list[Skill]
    repeating: int | None  # the turns that the best single skill needs to be sure, if any is within `MAX_STEPS`


def play_sequence(start: Start, steps: Sequence[SequenceStep], budget: Budget) -> list[StepResult]:
    """A result for each step, or for those that were finished within the work limit."""
    attackers: list[tuple[Side, list[Skill]]] = [(start.sides[0], [])]
    replies: list[Skill] = []
    turns: list[tuple[int, int, int | None]] = []  # the attacker, its skill and the reply, each by its place
    for step in steps:
        if step.attacker is not None:
            attackers.append((step.attacker, []))
        reply = None if step.reply is None else _place_of(step.reply, replies)
        turns.append((len(attackers) - 1, _place_of(step.skill, attackers[-1][1]), reply))
    results: list[StepResult] = []
    try:
        run, present = Run(budget), 0
        live = _entered(run, start, [Loadout(side, skills) for side, skills in attackers], replies)
        stopped: list[State] = []
        for attacker, skill, answer in turns:
            live = _still_going(live, stopped)
            if attacker != present:
                live, present = _still_going(_replace_attacker(run, live, attacker), stopped), attacker
            used_up = _is_used_up(live, ATTACKER, skill), answer is not None and _is_used_up(live, DEFENDER, answer)
            live = merge(_play_turn(run, live, skill, answer), budget)
            results.append(_step_result(live + stopped, present, used_up, budget))
    except WorkLimit:
        pass
    return results


def quickest_order(start: Start, skills: Sequence[Skill], budget: Budget) -> QuickestOrder | None:
    """The shortest order of these skills that is sure to KO a foe that does nothing, if it beats repeating one.

    Unlike a sequence, it keeps to any `restrict`, since it is advice for a battle. Raises `WorkLimit`.
    """
    run = Run(budget)
    first = _entered(run, start, [Loadout(start.sides[0], skills)], [])
    first = [state for state in first if state.side(DEFENDER).hp]
    if not first:
        return None
    sure = [_turns_repeating(run, first, skill) for skill in range(len(skills))]
    repeating = min([turns for turns in sure if turns is not None], default=None)
    # Breadth first. Two orders that lead to the same states have the same future, so the second is dropped.
    level: dict[frozenset[State], list[int]] = {frozenset(first): []}
    for _ in range(MAX_STEPS if repeating is None else repeating - 1):
        following: dict[frozenset[State], list[int]] = {}
        for states, order in level.items():
            for skill in range(len(skills)):
                left = _left_standing(run, list(states), skill)
                if left is not None and not left:
                    return QuickestOrder([skills[place] for place in (*order, skill)], repeating)
                if left is not None:
                    following.setdefault(frozenset(left), [*order, skill])
        level = following
    return None


def _place_of(skill: Skill, skills: list[Skill]) -> int:
    if skill not in skills:
        skills.append(skill)
    return skills.index(skill)


def _entered(run: Run, start: Start, attackers: list[Loadout], replies: list[Skill]) -> list[State]:
    fight = Fight(start.ruleset, [attackers, [Loadout(start.sides[1], replies)]], is_battle=False)
    if len(attackers) == 1:
        PossibleEffects(fight, start.terrain, late_sides(start.sides), run.budget).prune(reads_speed=bool(replies))
    return enter_attacker_first(run, [fight.start(run.budget, start.terrain, start.terrain_turns)], start.sides)


def _still_going(states: list[State], stopped: list[State]) -> list[State]:
    """Move the states where the defender is down to `stopped`, and return the others."""
    stopped += [state for state in states if not state.side(DEFENDER).hp]
    return [state for state in states if state.side(DEFENDER).hp]


def _replace_attacker(run: Run, states: list[State], member: int) -> list[State]:
    run.budget.spend(_TURN_STEPS * len(states))
    for state in states:
        leaving = state.side(ATTACKER)
        # The leaving hero never comes back, and what it kept would only hold equal states apart.
        leaving.hp, leaving.status, leaving.spent, leaving.uses, leaving.has_item = 0, "none", 0, 0, False
        state.send_in(ATTACKER, member, run.budget)
    return enter(run, states, ATTACKER)


def _play_turn(run: Run, states: list[State], skill: int, reply: int | None) -> list[State]:
    run.budget.spend(_TURN_STEPS + len(states))
    done = [state for state in states if not state.both_stand]
    playing = [state for state in states if state.both_stand]
    for first, group in _in_order(run, playing, skill, reply):
        for side in (first, 1 - first):
            if (used := skill if side == ATTACKER else reply) is not None:
                group = _still_going(use_skill(run, group, side, used), done)
        done += end_turn(run, group, first)
    for state in done:
        state.first.action = state.second.action = "done"
    return done


def _in_order(run: Run, states: list[State], skill: int, reply: int | None) -> list[tuple[int, list[State]]]:
    """Set each side's action, and group the states by the side that acts first."""
    by_priorities: dict[tuple[int, int], list[State]] = {}
    for state in states:
        state.side(ATTACKER).action = state.matchup.skills[ATTACKER][skill].action
        state.side(DEFENDER).action = "attack" if reply is None else state.matchup.skills[DEFENDER][reply].action
        if reply is not None:
            priorities = priority_of(run, state, ATTACKER, skill), priority_of(run, state, DEFENDER, reply)
            by_priorities.setdefault(priorities, []).append(state)
    if reply is None:
        return [(ATTACKER, states)]
    groups: list[tuple[int, list[State]]] = []
    for (priority, reply_priority), alike in by_priorities.items():
        groups += list(enumerate(by_first_mover(run, alike, priority, reply_priority)))
    return groups


def _is_used_up(states: list[State], side: int, skill: int) -> bool:
    return any(state.both_stand and not state.side(side).uses_left(skill) for state in states)


def _step_result(states: list[State], attacker: int, used_up: tuple[bool, bool], budget: Budget) -> StepResult:
    budget.spend(len(states))
    own = [state.side(ATTACKER).hp for state in states if state.side(ATTACKER).member == attacker]
    foes = [state.side(DEFENDER).hp for state in states]
    down = [Tally().add([state for state in states if not state.side(side).hp]).report(budget) for side in range(2)]
    return StepResult(
        down[ATTACKER], down[DEFENDER], (min(own), max(own)) if own else None, (min(foes), max(foes)), used_up
    )


def _turns_repeating(run: Run, states: list[State], skill: int) -> int | None:
    for turn in range(1, MAX_STEPS + 1):
        left = _left_standing(run, states, skill)
        if not left:
            return None if left is None else turn
        states = left
    return None


def _left_standing(run: Run, states: list[State], skill: int) -> list[State] | None:
    """The states where the defender outlasts a turn of that skill, or `None` if it cannot be used on them all."""
    run.budget.spend(_TURN_STEPS * len(states))
    copies = []
    for state in states:
        if not state.side(ATTACKER).hp or skill not in allowed_skills(run, state, ATTACKER):
            return None
        copies.append(state.copy())
        copies[-1].weight = copies[-1].scale = 1  # no chance is read, and long integers are slow
    return merge([state for state in _play_turn(run, copies, skill, None) if state.side(DEFENDER).hp], run.budget)
