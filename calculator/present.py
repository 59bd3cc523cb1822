"""A result, as the fields of the API's answers: a model for each part would cost more than the count."""

from typing import Any

from calculator import answer
from calculator.calculate import Details, Result
from calculator.link import question_query
from calculator.wording.cast import DisplayNames
from calculator.wording.ledger import ledger_rows
from calculator.wording.sentence import sentence
from calculator.wording.steps import step_rows
from core.api import chance_fields, fault_rows
from core.faults import Fault
from core.wording.faults import with_inexact_note
from core.wording.numbers import tenths_of
from rules.engine.count import Count
from rules.engine.explain import in_play
from rules.engine.factors import Factor
from rules.engine.order import Place, place
from rules.engine.reference import ReferenceBuild, fewest_hits, most_hits
from rules.engine.terms import DEFENDER, STATS

Fields = dict[str, Any]

_NO_POINTS = dict.fromkeys(STATS, 0)
_FASTER: dict[Place, answer.Faster] = {"first": "attacker", "second": "defender", "tie": "tie"}


def brief_fields(result: Result, factors: set[Factor], page_url: str) -> Fields:
    """Those of an `answer.BriefAnswer`."""
    return _brief(result, DisplayNames(result.question), factors, result.warnings, page_url)


def full_fields(result: Result, details: Details, page_url: str) -> Fields:
    """Those of an `answer.CalcAnswer`."""
    cast, speeds = DisplayNames(result.question), in_play(result.count, "speed")
    attacker, defender = (
        {"name": name, "stats": side.stats, "hp": side.hp, "speed": speed}
        for name, side, speed in zip(cast.heroes, cast.scenario.sides, speeds, strict=True)
    )
    return _brief(result, cast, details.factors, details.warnings, page_url) | {
        "attacker": attacker,
        "defender": defender,
        "faster": _FASTER[place(0, speeds[0], 0, speeds[1])],
        "range": _range(details.builds) if details.builds else None,
        "steps": step_rows(details.explanation.steps, cast),
        "ledger": ledger_rows(details.explanation, cast),
    }


def full_answer(result: Result, details: Details, page_url: str) -> answer.CalcAnswer:
    return answer.CalcAnswer.model_validate(full_fields(result, details, page_url))


def _brief(
    result: Result, cast: DisplayNames, factors: set[Factor], warnings: list[Fault], page_url: str
) -> dict[str, Any]:
    question, count = result.question, result.count
    return {
        "pack": question.catalogue.slug,
        "revision": question.catalogue.revision,
        "damage": damage_fields(count),
        "ko": ko_fields(count),
        "text": with_inexact_note(sentence(count, cast, factors), warnings),
        "url": f"{page_url}?{question_query(question)}",
        "warnings": fault_rows(warnings),
    }


def who_is_faster(count: Count) -> answer.Faster:
    speed, foe_speed = in_play(count, "speed")
    return _FASTER[place(0, speed, 0, foe_speed)]


def damage_fields(count: Count) -> Fields:
    """Those of an `answer.Damage`."""
    damage, max_hp = count.damage, count.duel.max_hp[DEFENDER]
    low, high = damage[0][0], damage[-1][0]
    return {
        "min": low,
        "max": high,
        "min_percent": tenths_of(low, max_hp) / 10,
        "max_percent": tenths_of(high, max_hp) / 10,
        "outcomes": [{"damage": dealt, "chance": chance_fields(chance)} for dealt, chance in damage],
    }


def ko_fields(count: Count) -> Fields:
    """Those of an `answer.Ko`."""
    odds = []
    for hits, on_hit, by_turn_end in count.odds:
        first = chance_fields(on_hit)
        odds.append(
            {
                "hits": hits,
                "on_hit": first,
                "by_turn_end": first if by_turn_end is on_hit else chance_fields(by_turn_end),
            }
        )
    return {
        "possible": count.possible,
        "guaranteed": count.guaranteed,
        "on_entry": chance_fields(count.on_entry),
        "odds": odds,
        "stopped": count.stopped,
    }


def _range(builds: list[ReferenceBuild]) -> Fields:
    rows = [_range_build(build) for build in builds]
    return {
        "min": min(row["min"] for row in rows),
        "max": max(row["max"] for row in rows),
        "fewest_hits": fewest_hits(builds),
        "most_hits": most_hits(builds),
        "builds": rows,
    }


def _range_build(build: ReferenceBuild) -> Fields:
    count, side = build.count, build.count.duel.sides[DEFENDER]
    return {
        "kind": build.bulk,
        "stat": build.stat,
        "points": _NO_POINTS | dict(side.points),
        "trait": side.trait.slug if side.trait else None,
        "stats": side.stats,
        "hp": side.hp,
        "min": count.damage[0][0],
        "max": count.damage[-1][0],
        "possible": count.possible,
        "guaranteed": count.guaranteed,
        "stopped": count.stopped,
    }
