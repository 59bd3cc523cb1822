"""The ledger's rows."""

from typing import Any

from calculator.heroes.wording.cast import Cast, role
from rules.heroes.events import Event
from rules.heroes.explain import Explanation
from rules.wording.active import gettext as _
from rules.wording.active import ngettext
from rules.wording.effects import immunity_text
from rules.wording.numbers import percent, signed
from rules.wording.terms import name_of, stat_name


def ledger_rows(explanation: Explanation, cast: Cast) -> list[dict[str, Any]]:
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


def _worded(event: Event, cast: Cast) -> dict[str, Any]:
    source = cast.source(event.source)
    hero = "" if event.side is None else cast.hero(event.side)
    text = _what_happens(event) % {"hero": hero, "amount": event.amount, "subject": _subject(event, cast)}
    return {
        "kind": event.kind,
        "side": role(event.side),
        "source": source,
        "amount": event.amount,
        "subject": event.subject,
        "text": f"{text} ({source.name})." if source else f"{text}.",
    }


def _what_happens(event: Event) -> str:
    amount = event.amount or 0
    match event.kind:
        case "enter":
            return _("%(hero)s enters")
        case "use":
            return _("%(hero)s uses %(subject)s")
        case "no_effect":
            return _("It has no effect on %(hero)s")
        case "strike":
            return ngettext("%(hero)s takes %(amount)s damage", "%(hero)s takes %(amount)s damage", amount)
        case "endure":
            return _("%(hero)s holds on with 1 HP")
        case "hurt":
            return _("%(hero)s loses %(amount)s HP")
        case "heal":
            return _("%(hero)s regains %(amount)s HP")
        case "stage":
            return _("%(hero)s: %(subject)s")
        case "status":
            return _("%(hero)s is poisoned") if event.subject == "poison" else _("%(hero)s is burned")
        case "cure":
            return (
                _("%(hero)s is no longer poisoned") if event.subject == "poison" else _("%(hero)s is no longer burned")
            )
        case "terrain":
            return ngettext(
                "%(subject)s starts, for %(amount)s turn", "%(subject)s starts, for %(amount)s turns", amount
            )
        case "terrain_end":
            return _("%(subject)s ends")
        case "hazard":
            return _("%(subject)s: layer %(amount)s is laid on the side of %(hero)s")
        case "clear_hazards":
            return _("The hazards on the side of %(hero)s are cleared")
        case "blocked":
            return "%(hero)s %(subject)s"
        case "no_luck":
            return _("A %(subject)s chance does not come up")
        case "down":
            return _("%(hero)s is down")


def _subject(event: Event, cast: Cast) -> str:
    subject = event.subject or ""
    match event.kind:
        case "use":
            return name_of(cast.scenario.skill)
        case "stage":
            return f"{stat_name(subject)} {signed(event.amount or 0)}"
        case "terrain" | "terrain_end":
            return name_of(cast.catalogue.terrains[subject])
        case "hazard":
            return name_of(cast.catalogue.hazards[subject])
        case "blocked":
            return immunity_text(subject)
        case "no_luck":
            return percent(event.amount or 0)
    return subject
