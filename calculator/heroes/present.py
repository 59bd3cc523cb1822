"""A result, as the API's answer."""

from typing import Any

from calculator.heroes import answer
from calculator.heroes.calculate import Details, Result
from calculator.heroes.link import question_query
from calculator.heroes.wording.cast import Cast
from calculator.heroes.wording.ledger import ledger_rows
from calculator.heroes.wording.sentence import sentence
from calculator.heroes.wording.steps import step_rows
from rules.api.answers import Chance, fault_rows
from rules.api.builds import Stats
from rules.faults import Fault
from rules.heroes.count import Count
from rules.heroes.explain import in_play
from rules.heroes.factors import Factor
from rules.heroes.order import Place, place
from rules.heroes.reference import ReferenceBuild, fewest_hits, most_hits
from rules.heroes.terms import DEFENDER, STATS
from rules.wording.numbers import tenths_of

_FASTER: dict[Place, answer.Faster] = {"first": "attacker", "second": "defender", "tie": "tie"}


def brief_answer(result: Result, factors: set[Factor], page_url: str) -> answer.BriefAnswer:
    return answer.BriefAnswer(**_brief(result, Cast(result.question), factors, result.warnings, page_url))


def full_answer(result: Result, details: Details, page_url: str) -> answer.CalcAnswer:
    cast = Cast(result.question)
    attacker, defender = (
        answer.SideAnswer(name=name, stats=Stats.model_validate(side.stats), hp=side.hp, speed=speed)
        for name, side, speed in zip(cast.heroes, cast.scenario.sides, in_play(result.count, "speed"), strict=True)
    )
    return answer.CalcAnswer(
        **_brief(result, cast, details.factors, details.warnings, page_url),
        attacker=attacker,
        defender=defender,
        faster=who_is_faster(result.count),
        range=_range(details.builds) if details.builds else None,
        steps=step_rows(details.explanation.steps, cast),
        ledger=ledger_rows(details.explanation, cast),
    )


def _brief(result: Result, cast: Cast, factors: set[Factor], warnings: list[Fault], page_url: str) -> dict[str, Any]:
    question, count = result.question, result.count
    return {
        "pack": question.catalogue.slug,
        "revision": question.catalogue.revision,
        "damage": damage_answer(count),
        "ko": ko_answer(count),
        "text": sentence(count, cast, factors),
        "url": f"{page_url}?{question_query(question)}",
        "warnings": fault_rows(warnings),
    }


def who_is_faster(count: Count) -> answer.Faster:
    speed, foe_speed = in_play(count, "speed")
    return _FASTER[place(0, speed, 0, foe_speed)]


def damage_answer(count: Count) -> answer.Damage:
    low, high, max_hp = count.damage[0][0], count.damage[-1][0], count.duel.max_hp[DEFENDER]
    return answer.Damage(
        min=low,
        max=high,
        min_percent=tenths_of(low, max_hp) / 10,
        max_percent=tenths_of(high, max_hp) / 10,
        outcomes=[answer.Outcome(damage=damage, chance=Chance.of(chance)) for damage, chance in count.damage],
    )


def ko_answer(count: Count) -> answer.Ko:
    return answer.Ko(
        possible=count.possible,
        guaranteed=count.guaranteed,
        on_entry=Chance.of(count.on_entry),
        odds=[
            answer.OddsRow(hits=row.hits, on_hit=Chance.of(row.on_hit), by_turn_end=Chance.of(row.by_turn_end))
            for row in count.odds
        ],
        stopped=count.stopped,
    )


def _range(builds: list[ReferenceBuild]) -> answer.Range:
    rows = [_range_build(build) for build in builds]
    return answer.Range(
        min=min(row.min for row in rows),
        max=max(row.max for row in rows),
        fewest_hits=fewest_hits(builds),
        most_hits=most_hits(builds),
        builds=rows,
    )


def _range_build(build: ReferenceBuild) -> answer.RangeBuild:
    count, side = build.count, build.count.duel.sides[DEFENDER]
    return answer.RangeBuild(
        kind=build.bulk,
        stat=build.stat,
        points=Stats.model_validate({stat: side.points.get(stat, 0) for stat in STATS}),
        trait=side.trait.slug if side.trait else None,
        stats=Stats.model_validate(side.stats),
        hp=side.hp,
        min=count.damage[0][0],
        max=count.damage[-1][0],
        possible=count.possible,
        guaranteed=count.guaranteed,
        stopped=count.stopped,
    )
