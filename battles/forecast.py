"""The figures on a battle's buttons: each skill's damage, and the hits that each switch would deal and take."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from core.odds import REQUEST_STEPS, Budget, WorkLimit
from core.wording.numbers import span
from rules.display.results import count_figures
from rules.engine.battle.present import scenario_of
from rules.engine.count import KoCount
from rules.engine.explain import loses_first_turn, may_be_cancelled
from rules.engine.play import allowed_skills
from rules.engine.run import Run
from rules.engine.state import State
from rules.engine.terms import MAX_SKILLS, TEAM_SIZE
from rules.engine.unmodelled import unmodelled_in
from rules.wording.damage import hits_text

_SKILL_STEPS = REQUEST_STEPS // (4 * MAX_SKILLS)  # both sides' skills share half the work limit
_BENCH_STEPS = REQUEST_STEPS // (8 * TEAM_SIZE)  # both benches, counted both ways, fit in the other half


class Hits(NamedTuple):
    figure: str
    text: str


def skill_figures(state: State, side: int, skill: int) -> dict[str, Any]:
    try:
        count = KoCount(scenario_of(state, side, skill), Budget(_SKILL_STEPS)).finish()
    except WorkLimit:
        return {"hits": _("too complex")}
    delay = _("Not used this turn") if loses_first_turn(count) else _late_ko_note(count)
    return (
        count_figures(count)
        | {"is_inexact": bool(unmodelled_in(count.setup))}
        | ({"delay": delay, "is_ko": False} if delay else {})
    )


def switch_hits(state: State, side: int, member: int) -> tuple[Hits, Hits]:
    """Return a benched hero's best hits to KO the foe, and the foe's on it, once it has entered through the hazards."""
    trial = state.copy()
    trial.send_in(side, member, Budget())
    return _best_hits(trial, side, side), _best_hits(trial, 1 - side, side)


def _late_ko_note(count: KoCount) -> str:
    """Warn of a KO that may come only at the turn's end, as the foe then still acts whoever moves first."""
    if count.possible not in (1, count.guaranteed) or not count.odds:
        return ""
    first = count.odds[0]
    if first.on_hit == first.by_turn_end:
        return ""
    is_sure = first.by_turn_end == 1 and not first.on_hit
    return _("KO only at the turn’s end") if is_sure else _("KO may wait for the turn’s end")


def _best_hits(trial: State, user: int, entrant: int) -> Hits:
    """Return the hits of the skill that guarantees a KO soonest. No other skill is counted past that turn."""
    budget, unknown = Budget(_BENCH_STEPS), Hits("?", _("too complex"))
    try:
        counts = [
            _count_after_entry(trial, user, entrant, skill, budget)
            for skill in allowed_skills(Run(budget), trial, user)
        ]
    except WorkLimit:
        return unknown
    most = None
    for count in sorted(counts, key=lambda count: -count.damage[0][0]):
        count.advance(count.setup.last_turn if most is None else most)
        if count.cut_short:
            return unknown
        if count.guaranteed is not None:
            most = count.guaranteed
    fewest = min((c.possible for c in counts if c.guaranteed == most and c.possible is not None), default=None)
    if fewest is None:
        hits = Hits("–", hits_text(None, None))
    else:
        in_turns = all(may_be_cancelled(c) for c in counts if (c.possible, c.guaranteed) == (fewest, most))
        hits = Hits(f"{fewest}+" if most is None else span(fewest, most), hits_text(fewest, most, in_turns))
    if any(unmodelled_in(count.setup) for count in counts):
        return Hits(f"{hits.figure}*", f"{hits.text} ({_('Not exact')})")
    return hits


def _count_after_entry(trial: State, user: int, entrant: int, skill: int, budget: Budget) -> KoCount:
    scenario = scenario_of(trial, user, skill)
    hazards = dict(trial.side(entrant).hazards)
    return KoCount(scenario.with_side(user ^ entrant, entering=True, hazards=hazards), budget)
