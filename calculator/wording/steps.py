"""The rows of a strike's arithmetic."""

from fractions import Fraction
from typing import Any

from calculator.wording.cast import DisplayNames, role
from core.wording.cached_gettext import gettext as _
from core.wording.cached_gettext import ngettext
from core.wording.names import capitalized, name_of
from core.wording.numbers import decimal, signed, times
from rules.engine.events import Step
from rules.engine.terms import DAMAGE_DIVISOR, DAMAGE_FACTOR, DEFENDER, NO_TYPE
from rules.wording.terms import stat_name


def step_rows(steps: list[Step], cast: DisplayNames) -> list[dict[str, Any]]:
    """The fields of each `StepRow`."""
    in_play = {step.stat[0]: step.value for step in steps if step.stat}
    rows = []
    for step in steps:
        label = _label(step, cast, in_play)
        operation = label if step.percent is None else f"{times(step.percent)} {label}"
        rows.append(
            {
                "kind": step.kind,
                "side": role(step.stat[0]) if step.stat else None,
                "stat": step.stat[1] if step.stat else None,
                "source": cast.source(step.source),
                "percent": step.percent,
                "value": step.value // step.divisor,
                "exact": str(step.value if step.divisor == 1 else Fraction(step.value, step.divisor)),
                "label": label,
                "text": f"{operation} → {decimal(step.value, step.divisor)}",
            }
        )
    return rows


def _label(step: Step, cast: DisplayNames, in_play: dict[int, int]) -> str:
    if source := cast.source(step.source):
        return capitalized(source.name)
    side, stat = step.stat or (0, "")
    amount = step.amount or 0
    match step.kind:
        case "base_stat":
            return _("Base %(stat)s of %(hero)s") % {"stat": stat_name(stat), "hero": cast.hero(side)}
        case "points":
            return ngettext("+%(count)s point", "+%(count)s points", amount) % {"count": amount}
        case "trait" if trait := cast.scenario.sides[side].trait:
            return name_of(trait)
        case "stage":
            return _("Stage %(stage)s") % {"stage": signed(amount)}
        case "minimum":
            return _("A stat is at least 1")
        case "base":
            return f"{DAMAGE_FACTOR} × {in_play[0]} × {cast.scenario.skill.power} ÷ ({in_play[1]} × {DAMAGE_DIVISOR})"
        case "stab":
            return "STAB"
        case "effectiveness":
            return _matchup(cast)
        case "round":
            return _("Rounded down")
        case "cap":
            return _("The most that a strike deals")
    return _("Set by hand")


def _matchup(cast: DisplayNames) -> str:
    scenario, types = cast.scenario, cast.catalogue.types
    attacking, defending = scenario.skill.type, scenario.sides[DEFENDER].hero.type
    if scenario.adjust.effectiveness is not None or NO_TYPE in (attacking, defending):
        return _("Effectiveness set by hand")
    names = {"attacking": name_of(types[attacking]), "defending": name_of(types[defending])}
    return _("%(attacking)s on %(defending)s") % names
