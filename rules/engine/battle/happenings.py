"""What a battle reports, for the web layer to word."""

from typing import Literal, NamedTuple

from rules.engine.events import Event, EventKind, Source

HappeningKind = Literal[EventKind, "coin", "leave", "pass", "win", "draw"]


class BattleEvent(NamedTuple):
    """An `Event`, or one of the battle's own, with the battle's sides in place of attacker and defender."""

    turn: int  # 0 for the first entries; a replacement goes with the turn before it
    members: tuple[int, int]  # each side's active hero
    kind: HappeningKind
    side: int | None
    hp: tuple[int, ...]
    source: Source | None = None  # a skill's names its slug
    amount: int | None = None
    subject: str | None = None  # for a `use`, the skill


def happening_of(event: Event, turn: int, members: tuple[int, int], lead: int, skill: str | None) -> BattleEvent:
    """`lead` is the side that the turn engine took as its attacker."""
    source = event.source
    return BattleEvent(
        turn,
        members,
        event.kind,
        None if event.side is None else event.side ^ lead,
        event.hp[::-1] if lead else event.hp,
        Source(source.kind, source.side ^ lead, skill if source.kind == "skill" else source.slug) if source else None,
        event.amount,
        skill if event.kind == "use" else event.subject,
    )
