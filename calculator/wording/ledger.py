"""The ledger's rows."""

from typing import Any

from calculator.wording.cast import DisplayNames, role
from calculator.wording.events import event_text
from core.wording.cached_gettext import gettext as _
from core.wording.names import name_of
from rules.engine.events import Event
from rules.engine.explain import Explanation


def ledger_rows(explanation: Explanation, cast: DisplayNames) -> list[dict[str, Any]]:
    """The fields of each `LedgerRow`."""
    rows, worded = [], dict[object, dict[str, Any]]()
    for turn, event in explanation.ledger:
        key = (event.kind, event.side, event[3:])  # most events come again each turn, with other HP
        if key not in worded:
            worded[key] = _worded(event, cast)
        rows.append({"turn": turn, **worded[key], "attacker_hp": event.hp[0], "defender_hp": event.hp[1]})
    if not explanation.ledger_is_whole:
        first, second = cast.scenario.sides
        last = rows[-1] if rows else {"turn": 0, "attacker_hp": first.hp, "defender_hp": second.hp}
        nothing = dict.fromkeys(("side", "source", "amount", "subject"))
        rows.append(last | nothing | {"kind": "cut", "text": _("The work limit ends the ledger here.")})
    return rows


def _worded(event: Event, cast: DisplayNames) -> dict[str, Any]:
    source = cast.source(event.source)
    hero = "" if event.side is None else cast.hero(event.side)
    skill = name_of(cast.scenario.skill) if event.kind == "use" else ""
    return {
        "kind": event.kind,
        "side": role(event.side),
        "source": source,
        "amount": event.amount,
        "subject": event.subject,
        "text": event_text(event, cast.catalogue, hero, skill, source.name if source else None),
    }
