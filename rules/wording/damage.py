"""A count's damage and hits to KO, in words."""

from core.wording.cached_gettext import gettext as _
from core.wording.cached_gettext import ngettext
from core.wording.numbers import chance_percent, share_span, span
from rules.engine.count import KoCount
from rules.engine.explain import may_be_cancelled
from rules.engine.terms import ATTACKER, DEFENDER, UNLIMITED_USES


def damage_text(count: KoCount) -> str:
    low, high = count.damage[0][0], count.damage[-1][0]
    return f"{span(low, high)} ({share_span(low, high, count.setup.max_hp[DEFENDER])})"


def ko_text(count: KoCount) -> str:
    possible, guaranteed = count.possible, count.guaranteed
    if possible is None:
        return _no_ko(count)
    if possible == guaranteed:
        return _("KO %(when)s") % {"when": _within(possible, count)}
    chances = [(0, count.on_entry)] * (possible == 0) + [(row.hits, row.by_turn_end) for row in count.odds]
    first = {"chance": chance_percent(chances[0][1]), "when": _within(possible, count)}
    parts = [_("%(chance)s chance to KO %(when)s") % first]
    if guaranteed is not None:
        parts.append(_("guaranteed %(when)s") % {"when": _within(guaranteed, count)})
        return ", ".join(parts)
    if len(chances) > 1:
        parts.append(f"{chance_percent(chances[-1][1])} {_within(chances[-1][0], count)}")
    return f"{', '.join(parts)} ({_reason(count)})"


def brief_ko_text(count: KoCount) -> str:
    """Return the hits for a table cell. An attack that never KOs gets its reason, or it would look like a mistake."""
    if count.possible is None and count.cut_short:
        return _("too complex")
    if count.possible is None and count.damage[-1][0]:
        if count.attacker_falls:
            return _("falls first")
        return _no_ko(count) if _meets_last_turn(count) else _("uses run out")
    return hits_text(count.possible, count.guaranteed, may_be_cancelled(count))


def hits_text(fewest: int | None, most: int | None, in_turns: bool = False) -> str:
    """Return “2 hits”, “2–3 hits”, or “2+ hits” if none is guaranteed. A skill that `may_be_cancelled` counts turns."""
    if fewest is None:
        return _("no KO")
    if most == 0:
        return _("KO on entry")
    if most is None:
        return _("%(turns)s+ turns") % {"turns": fewest} if in_turns else _("%(hits)s+ hits") % {"hits": fewest}
    if in_turns:
        return ngettext("%(turns)s turn", "%(turns)s turns", most) % {"turns": span(fewest, most)}
    return ngettext("%(hits)s hit", "%(hits)s hits", most) % {"hits": span(fewest, most)}


def _within(hits: int, count: KoCount) -> str:
    if hits and may_be_cancelled(count):
        return ngettext("in %(turns)s turn", "in %(turns)s turns", hits) % {"turns": hits}
    return ngettext("in %(hits)s hit", "in %(hits)s hits", hits) % {"hits": hits} if hits else _("on entry")


def _no_ko(count: KoCount) -> str:
    if count.setup.use.is_attack and not count.setup.use.effectiveness and not count.cut_short:
        return _("no effect")
    if count.stopped == "out_of_uses" and _meets_last_turn(count):
        return _("no KO %(when)s") % {"when": _within(count.setup.last_turn, count)}
    if count.stopped == "out_of_uses":
        if any(effect.changes == "uses" and effect.target == ATTACKER for effect in count.setup.acted):
            return _("no KO before the uses run out")
        uses = count.scenario.uses
        if uses < count.setup.skill.uses:
            return ngettext("no KO with %(uses)s use left", "no KO with %(uses)s uses left", uses) % {"uses": uses}
        return ngettext("no KO in %(uses)s use", "no KO in %(uses)s uses", uses) % {"uses": uses}
    if count.stopped == "work_limit":
        known = _("no KO %(when)s") % {"when": _within(count.turn, count)} if count.turn else _("hits to KO unknown")
        return f"{known} ({_reason(count)})"
    return _("no KO") + f" ({_reason(count)})"


def _meets_last_turn(count: KoCount) -> bool:
    """Whether the count stops at its limit of turns: the skill's uses have no limit, or it is cancelled too often."""
    return count.turn == count.setup.last_turn and (count.scenario.uses == UNLIMITED_USES or may_be_cancelled(count))


def _reason(count: KoCount) -> str:
    if count.stopped == "work_limit":
        return _("too complex to count further")
    if count.stopped == "out_of_uses":
        return _("not counted further") if _meets_last_turn(count) else _("then the uses run out")
    always = count.possible is None and not count.runs_out
    return _("the attacker falls first") if always else _("the attacker may fall first")
