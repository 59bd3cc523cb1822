"""The rules of a full battle: what may be chosen, and in what order a pair of choices is played."""

from typing import Final

from rules.engine.battle.arena import Arena
from rules.engine.battle.position import MAX_TURNS, NO_SKILL, PASS, SWITCH, Position, seat
from rules.engine.order import place
from rules.engine.terms import SIDES

# On the scale of a skill's priority.
_SWITCH_RANK: Final = 2
_PASS_RANK: Final = -2


def begin(arena: Arena, position: Position) -> None:
    _enter_together(arena, position)


def legal_choices(arena: Arena, position: Position, side: int) -> list[int]:
    """Skills, then switches, then the pass. While the other side replaces a fallen hero, this one can only pass."""
    if position.over:
        return []
    switches = [SWITCH + each - seat(side, 0) for each in position.bench(side)]
    if position.awaits_replacement:
        return [PASS] if position.hp[position.active[side]] else switches
    skills = allowed_skills(arena, position, side)
    return skills + switches if skills else [*switches, PASS]


def allowed_skills(arena: Arena, position: Position, side: int) -> list[int]:
    active, restrictions = position.active[side], arena.restrictions(position, side)
    allowed = [skill for skill, left in enumerate(position.uses[active]) if left]
    if "attacks" in restrictions:
        allowed = [skill for skill in allowed if arena.heroes[active].skills[skill].power]
    if "one_skill" in restrictions and position.first_skill[side] != NO_SKILL:
        allowed = [skill for skill in allowed if skill == position.first_skill[side]]
    return allowed


def play(arena: Arena, position: Position, choices: tuple[int, int]) -> None:
    """Both choices are legal."""
    if position.awaits_replacement:
        _replace(arena, position, choices)
        return
    position.turn += 1
    order = _order(arena, position, rank(arena, position, 0, choices[0]), rank(arena, position, 1, choices[1]))
    for side in order:
        if position.hp[position.active[side]] and not position.over:
            _act(arena, position, side, choices[side])
    arena.end_turn(position, order)
    if position.turn == MAX_TURNS and not position.over:
        position.over = True
        arena.note(position, "draw", None)


def rank(arena: Arena, position: Position, side: int, choice: int) -> int:
    if choice < SWITCH:
        return arena.heroes[position.active[side]].skills[choice].priority
    return _PASS_RANK if choice == PASS else _SWITCH_RANK


def _act(arena: Arena, position: Position, side: int, choice: int) -> None:
    if choice < SWITCH:
        position.spend_use(side, choice)
        arena.use(position, side, choice)
    elif choice == PASS:
        arena.note(position, "pass", side)
    else:
        arena.note(position, "leave", side)
        position.send_in(side, choice - SWITCH)
        arena.enter(position, side)


def _replace(arena: Arena, position: Position, choices: tuple[int, int]) -> None:
    sides = [side for side in SIDES if choices[side] != PASS]
    for side in sides:
        position.send_in(side, choices[side] - SWITCH)
    if len(sides) == 1:
        arena.enter(position, sides[0])
    else:
        _enter_together(arena, position)


def _enter_together(arena: Arena, position: Position) -> None:
    for side in _order(arena, position, 0, 0):
        arena.enter(position, side)


def _order(arena: Arena, position: Position, first_rank: int, second_rank: int) -> tuple[int, int]:
    first_speed, second_speed = arena.speeds(position) if first_rank == second_rank else (0, 0)
    found = place(first_rank, first_speed, second_rank, second_speed)
    lead = arena.toss(position) if found == "tie" else int(found == "second")
    return lead, 1 - lead
