"""What remains possible, as the page shows it."""

from collections.abc import Sequence
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from calculator.solve.reveal import Findings
from calculator.solve.revealed import example_query, in_order, still_possible
from core.entry import Entry
from core.pages.svg import bar_width
from core.wording.faults import fault_message
from core.wording.names import name_of
from core.wording.numbers import all_of, decimal, percent, span
from rules.engine.solve.observation import Figure
from rules.engine.solve.reveal import Candidate, ranges
from rules.engine.terms import MAX_STAT_POINTS, STATS
from rules.wording.terms import stat_name

Context = dict[str, Any]

_GROUPS_SHOWN = 8
_PLACES = MAX_STAT_POINTS + 1


def findings_context(findings: Findings, counted: Sequence[str], group: int) -> Context:
    """`counted` names the page's observation behind each of the request's. The groups are shown from `group` on."""
    revealed = findings.revealed
    warnings = {
        "warnings": list(dict.fromkeys(map(fault_message, findings.warnings))),
        "is_inexact": any(fault.code == "unmodelled" for fault in findings.warnings),
    }
    if revealed.conflict is not None:
        names = [counted[index] for index in revealed.conflict]
        numbers, seen = all_of([name[1:] for name in names]), findings.observations[revealed.conflict[0]].seen
        reach = _reach(revealed.reach, seen) if revealed.reach and isinstance(seen, Figure) else None
        return {"conflict": names, "numbers": numbers, "reach": reach, **warnings}
    (items, traits), candidates = still_possible(findings), in_order(findings)
    start = group if group < len(candidates) else 0
    end = min(start + _GROUPS_SHOWN, len(candidates))
    return {
        "stats": [
            {
                "key": stat,
                "label": stat_name(stat),
                "points": _spans(points),
                "is_open": ranges(points) == [(0, MAX_STAT_POINTS)],
                "bars": [(bar_width(low, _PLACES), bar_width(high - low + 1, _PLACES)) for low, high in ranges(points)],
                "figures": span(*revealed.stats[stat]),
            }
            for stat, points in zip(STATS, revealed.points, strict=True)
        ],
        "items": _remaining(items, findings.items, _("No item")),
        "traits": _remaining(traits, findings.traits, _("No trait")),
        "candidates": [_candidate(candidate, findings) for candidate in candidates[start:end]] * bool(counted),
        "groups": {
            "start": start,
            "shown": span(start + 1, end),
            "count": len(candidates),
            "before": str(max(0, start - _GROUPS_SHOWN)) if start else None,
            "after": end if end < len(candidates) else None,
        },
        **warnings,
    }


def _reach(ends: tuple[int, int], seen: Figure) -> Context:
    shown = span(*(decimal(end, seen.out_of // 100) for end in ends))
    return {"span": percent(shown) if seen.rounding else shown, "has_gap": ends[0] < seen.amount < ends[1]}


def _spans(points: int) -> str:
    return ", ".join(span(low, high) for low, high in ranges(points))


def _names(entries: Sequence[Entry | None], absent: str) -> list[str]:
    return [name_of(entry) if entry else absent for entry in entries]


def _remaining(left: Sequence[Entry | None], tried: Sequence[Entry | None], absent: str) -> Context:
    kept = set(map(id, left))
    return {
        "left": _names(left, absent),
        "out": _names([entry for entry in tried if id(entry) not in kept], absent),
        "count": len(tried),
    }


def _candidate(candidate: Candidate, findings: Findings) -> Context:
    def named(entries: Sequence[Entry | None], tried: Sequence[Entry | None], absent: str, any_one: str) -> str:
        if len(entries) == len(tried) > 1:
            return any_one
        these = _remaining(entries, tried, absent)
        if len(these["out"]) < len(entries) - 1:
            return _("%(any)s except %(names)s") % {"any": any_one, "names": all_of(these["out"])}
        return ", ".join(these["left"])

    told = {"hp", *(observation.stat for observation in findings.observations)}
    query = example_query(findings, candidate)
    return {
        "points": " / ".join(
            f"{_spans(points)} {stat_name(stat)}"
            for stat, points in zip(STATS, candidate.points, strict=True)
            if stat in told
        ),
        "items": named(candidate.items, findings.items, _("No item"), _("Any item")),
        "traits": named(candidate.traits, findings.traits, _("No trait"), _("Any trait")),
        "address": f"{reverse('calculator')}?{query}",
    }
