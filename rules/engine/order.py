"""Who moves first."""

from typing import Literal

Place = Literal["first", "second", "tie"]


def place(priority: int, speed: int, foe_priority: int, foe_speed: int) -> Place:
    """Whether a hero moves before its foe: by priority, then by speed in play. A coin settles a tie."""
    ours, theirs = (priority, speed), (foe_priority, foe_speed)
    return "tie" if ours == theirs else "first" if ours > theirs else "second"
