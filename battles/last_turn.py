"""The last turn as the stage tells it: a line for each action, and how each hero moves."""

from collections.abc import Sequence
from typing import NamedTuple

from battles.log import Line, Log
from battles.record import BattleRecord
from battles.wording import Narrator
from rules.display.icons import Emblem, emblem
from rules.engine.events import Event

_STARTS_ACTION = ("use", "cancel", "leave", "enter", "pass", "coin", "win", "draw")


class Action(NamedTuple):
    """What one hero did, and all that followed until the next action."""

    side: int | None
    emblem: Emblem | None
    lines: list[Line]


class Motion(NamedTuple):
    """What the last turn did to a side's hero in play."""

    lost: int
    regained: int
    has_entered: bool
    has_acted: bool
    is_second: bool  # the foe used its skill first


def actions_of(events: Sequence[Event], record: BattleRecord, narrator: Narrator) -> list[Action]:
    actions: list[Action] = []
    for line in Log(events, record, narrator, tells_hp=False).lines:
        ends_switch = line.kind == "enter" and bool(actions) and actions[-1].lines[-1].kind == "leave"
        if not actions or (line.kind in _STARTS_ACTION and not ends_switch):
            hero = None if line.side is None else record.teams[line.side][line.members[line.side]].hero
            actions.append(Action(line.side, emblem(hero) if hero else None, []))
        actions[-1].lines.append(line)
    return actions


def motion_of(events: Sequence[Event], side: int, member: int) -> Motion:
    own = [event for event in events if event.side == side and event.members[side] == member]
    first_user = next((event.side for event in events if event.kind == "use"), None)

    def total(*kinds: str) -> int:
        return sum(event.amount or 0 for event in own if event.kind in kinds)

    return Motion(
        lost=total("strike", "hurt") - total("shield_hit"),
        regained=total("heal"),
        has_entered=any(event.kind == "enter" for event in own),
        has_acted=any(event.kind == "use" for event in own),
        is_second=first_user != side,
    )
