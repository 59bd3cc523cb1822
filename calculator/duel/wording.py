"""A duel's verdict as a sentence. “Wins” with no figure is proven, and an estimate says that it is one."""

from collections.abc import Sequence

from calculator.duel.solve import DuelSetup, favourite
from calculator.side_text import distinct_names, matchup_text
from core.faults import Fault
from core.wording.cached_gettext import gettext as _
from core.wording.faults import with_inexact_note
from rules.engine.duel.solve import Bounds, Verdict
from rules.wording.duel import for_side, mix_text, proven_range_text, win_chance_text


def duel_names(setup: DuelSetup) -> tuple[str, str]:
    return distinct_names([loadout.side for loadout in setup.sides])


def result_text(bounds: Bounds, names: Sequence[str]) -> str:
    """Say who wins with best play, and how often."""
    side = favourite(bounds)
    own = for_side(bounds, side or 0)
    words = {"hero": names[side or 0], "chance": win_chance_text(own)}
    if own.outcome == "win":
        return _("%(hero)s wins") % words
    if own.outcome == "open":
        return _("Estimate: %(chance)s for %(hero)s") % words
    if side is None and own.low == own.high:
        return _("Even: %(chance)s each") % words
    return _("%(hero)s wins %(chance)s of the time") % words


def proven_text(bounds: Bounds) -> str:
    """Give the proven bounds of the side that `result_text` names."""
    return _("proven: %(range)s") % {"range": proven_range_text(for_side(bounds, favourite(bounds) or 0))}


def start_text(setup: DuelSetup, verdict: Verdict) -> str:
    """Say what the side that `result_text` names should start with, if there is a first turn."""
    side = favourite(verdict.bounds) or 0
    if not (mix := verdict.first_choices[side]):
        return ""
    words = {"choices": mix_text(mix, setup.sides[side].skills), "hero": duel_names(setup)[side]}
    if verdict.bounds.outcome == "open" or verdict.entries_vary:
        return _("probably best to start with %(choices)s") % words
    if favourite(verdict.bounds) is None:
        return _("%(hero)s starts with %(choices)s") % words
    return _("starting with %(choices)s") % words


def duel_sentence(setup: DuelSetup, verdict: Verdict, warnings: Sequence[Fault]) -> str:
    """Return, for example, “Braise vs Ronce, with best play and no switching: Braise wins, starting with Jab”."""
    result = result_text(verdict.bounds, duel_names(setup))
    if verdict.bounds.outcome == "open":
        result += f" ({proven_text(verdict.bounds)})"
    sides = [loadout.side for loadout in setup.sides]
    text = _("%(heroes)s, with best play and no switching: %(result)s") % {
        "heroes": matchup_text(setup.catalogue, sides, setup.terrain, setup.terrain_turns),
        "result": ", ".join(filter(None, (result, start_text(setup, verdict)))),
    }
    return with_inexact_note(text, warnings)
