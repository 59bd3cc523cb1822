"""One event as a sentence, for the calculator's ledger and a battle's log."""

from core.wording.cached_gettext import gettext as _
from core.wording.cached_gettext import ngettext
from core.wording.names import name_of
from core.wording.numbers import percent, signed
from rules.catalogue import Catalogue
from rules.engine.events import Event
from rules.wording.effects import immunity_text
from rules.wording.terms import stat_name, status_name

# The events whose subject is a skill.
SKILL_EVENTS = ("use", "cancel", "lose_uses")


def event_text(event: Event, catalogue: Catalogue, hero: str, skill: str, source: str | None) -> str:
    """Return an event's sentence, given the names of the hero it happens to, the skill in use and its source."""
    text = _message(event) % {"hero": hero, "amount": event.amount, "subject": _subject(event, catalogue, skill)}
    if event.kind == "cancel" and event.source and event.source.kind == "skill":  # the sentence names it already
        source = None
    return f"{text} ({source})." if source else f"{text}."


def condition_name(kind: str) -> str:
    """Name a source that is no pack entry: a status, or having no uses left."""
    return _("having no uses left") if kind == "exhaustion" else status_name(kind)


def _message(event: Event) -> str:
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
            return ngettext("%(subject)s starts for %(amount)s turn", "%(subject)s starts for %(amount)s turns", amount)
        case "terrain_end":
            return _("%(subject)s ends")
        case "hazard":
            return _("%(subject)s on %(hero)s’s side: layer %(amount)s")
        case "clear_hazards":
            return _("%(hero)s’s side is cleared of hazards")
        case "buff" if amount:
            return ngettext(
                "%(hero)s gains %(subject)s for %(amount)s turn",
                "%(hero)s gains %(subject)s for %(amount)s turns",
                amount,
            )
        case "buff":
            return _("%(hero)s gains %(subject)s")
        case "buff_end":
            return _("%(hero)s no longer has %(subject)s")
        case "shield":
            return _("%(hero)s gains a shield worth %(amount)s HP")
        case "shield_hit":
            return _("%(hero)s’s shield absorbs %(amount)s")
        case "remove_item":
            return _("%(hero)s loses its item")
        case "lose_uses":
            return ngettext(
                "%(hero)s loses %(amount)s use of %(subject)s", "%(hero)s loses %(amount)s uses of %(subject)s", amount
            )
        case "cancel":
            return _("%(hero)s does not use %(subject)s this turn")
        case "blocked" if event.subject == "buffs":
            return _("%(hero)s is immune to that buff")
        case "blocked":
            return "%(hero)s %(subject)s"
        case "no_luck":
            return _("The %(subject)s effect does not trigger")
        case "down":
            return _("%(hero)s is down")
        case "coin":
            return _("Speed tie: %(hero)s wins the coin toss")
        case "leave":
            return _("%(hero)s leaves")
        case "pass":
            return _("%(hero)s passes")
        case "win":
            return _("%(hero)s wins the battle")
        case "draw":
            return _("The battle is a draw")


def _subject(event: Event, catalogue: Catalogue, skill: str) -> str:
    subject = event.subject or ""
    match event.kind:
        case "use" | "cancel" | "lose_uses":
            return skill
        case "buff" | "buff_end":
            return name_of(catalogue.buffs[subject])
        case "stage":
            return f"{stat_name(subject)} {signed(event.amount or 0)}"
        case "terrain" | "terrain_end":
            return name_of(catalogue.terrains[subject])
        case "hazard":
            return name_of(catalogue.hazards[subject])
        case "blocked":
            return immunity_text(subject)
        case "no_luck":
            return percent(event.amount or 0)
    return subject
