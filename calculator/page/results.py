"""The figures on the page: a row for each skill, and all about the chosen one."""

from fractions import Fraction
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _

from calculator.answer import CalcAnswer, StepRow
from calculator.calculate import Details, Result
from calculator.page.chips import chip_groups
from calculator.page.reading import Reading, SlotReading
from calculator.page.state import ADJUSTMENTS
from core.odds import NEVER
from core.pages.links import encode
from core.pages.svg import bar_width, odds_columns
from core.wording.names import capitalized, name_of
from core.wording.numbers import chance_percent, decimal, one_of, signed, span, times
from rules.display.labels import build_fields, points_text, type_chip
from rules.display.links import CUSTOM, PREFIXES
from rules.display.results import count_figures
from rules.engine.count import Count
from rules.engine.order import place
from rules.engine.race import danger_order
from rules.engine.reference import ReferenceBuild
from rules.engine.terms import DEFENDER
from rules.wording.effects import describe
from rules.wording.terms import stat_name
from rules.wording.verdict import hits_text, ko_text

Context = dict[str, Any]

_MAX_OUTCOMES = 40


def result_figures(result: Result) -> Context:
    return count_figures(result.count) | {"inexact": not result.is_exact}


def board(reading: Reading, side: int, results: dict[str, Result], shown: SlotReading | None) -> list[Context]:
    return [
        {
            "code": slot.code,
            "name": name_of(slot.skill) if slot.skill else _("Skill %(number)s") % {"number": slot.name[-1]},
            "type": slot.skill and type_chip(slot.skill.type, reading.catalogue),
            "effects": slot.skill and not slot.skill.power and " ".join(describe(slot.skill, reading.catalogue)),
            "is_shown": slot is shown,
            "figures": slot.code in results and result_figures(results[slot.code]),
            "by_hand": any(reading.fields.state.get(f"{slot.name}.{name}") for name in ADJUSTMENTS),
        }
        for slot in reading.slots
        if slot.side == side and reading.fields.state[slot.name]
    ]


def new_skill(reading: Reading, side: int) -> str | None:
    """What the button that adds a skill to a custom hero sets, if a slot is free."""
    state = reading.fields.state
    free = [slot for slot in reading.slots if slot.side == side and not state[slot.name]]
    if not free or state[f"{PREFIXES[side]}.hero"] != CUSTOM:
        return None
    return encode([(free[0].name, CUSTOM), (f"{free[0].name}.uses", ""), ("show", free[0].code)])


def worst_reply(reading: Reading, shown: SlotReading | None, results: dict[str, Result]) -> Context | None:
    """The most dangerous skill that comes the other way, for someone tuning a build with the boards out of sight."""
    slots = [slot for slot in reading.slots if shown and slot.side != shown.side and slot.code in results]
    worst = min((results[slot.code] for slot in slots), key=lambda result: danger_order(result.count), default=None)
    return result_figures(worst) | {"skill": name_of(worst.count.duel.skill)} if worst else None


def verdict(reading: Reading, slot: SlotReading, result: Result, details: Details, answer: CalcAnswer) -> Context:
    """`answer` is the API's own, for the chosen skill."""
    count, max_hp = result.count, result.count.duel.max_hp
    return result_figures(result) | {
        "answer": answer,
        "chips": chip_groups(reading, slot),
        "skill": name_of(count.duel.skill),
        "ko": capitalized(ko_text(count)),
        "order": _order(reading, slot, answer),
        "range": _range(slot, details, answer),
        "outcomes": [(damage, chance_percent(chance), str(chance)) for damage, chance in count.damage[:_MAX_OUTCOMES]],
        "more_outcomes": max(0, len(count.damage) - _MAX_OUTCOMES),
        "how": " → ".join(_short(step) for step in answer.steps if step.stat is None),
        "steps": [
            (step.label, _multiplier(step), _figure(step), step.kind in ("base_stat", "base")) for step in answer.steps
        ],
        "turns": [
            (turn, [(row, bar_width(row.defender_hp, max_hp[DEFENDER])) for row in rows])
            for turn, rows in groupby(answer.ledger, key=lambda row: row.turn)
        ],
        "columns": odds_columns(_by_hit(count)) if count.possible is not None else [],
        "odds": [
            (hits, [(chance_percent(chance), str(chance)) for chance in chances])
            for hits, *chances in [(0, count.on_entry, count.on_entry)] * bool(count.on_entry) + list(count.odds)
        ],
    }


def _short(step: StepRow) -> str:
    if step.kind == "base":
        return _("%(figure)s base") % {"figure": _figure(step)}
    return _figure(step) if step.percent is None else f"{_figure(step)} ({_multiplier(step)} {step.label})"


def _multiplier(step: StepRow) -> str:
    return "" if step.percent is None else times(step.percent)


def _figure(step: StepRow) -> str:
    return decimal(*Fraction(step.exact).as_integer_ratio())


def _order(reading: Reading, slot: SlotReading, answer: CalcAnswer) -> str:
    """Against a skill of usual priority, and then the foe's skills that would turn it."""
    assert slot.skill
    user, foe, priority = answer.attacker, answer.defender, slot.skill.priority
    usual = place(priority, user.speed, 0, foe.speed)
    if priority:
        why = _("priority %(priority)s") % {"priority": signed(priority)}
    else:
        speeds = {"stat": stat_name("speed"), "high": max(user.speed, foe.speed), "low": min(user.speed, foe.speed)}
        why = _("%(stat)s %(high)s against %(low)s") % speeds
    if usual == "tie":
        text = _("A coin decides who moves first (%(why)s)") % {"why": why}
    else:
        text = _("%(hero)s moves first (%(why)s)") % {"hero": (user if usual == "first" else foe).name, "why": why}
    replies = [other.skill for other in reading.slots if other.side != slot.side and other.skill]
    if turning := [name_of(s) for s in replies if place(priority, user.speed, s.priority, foe.speed) != usual]:
        text = _("%(order)s, unless %(hero)s uses %(skills)s") % {
            "order": text,
            "hero": foe.name,
            "skills": one_of(turning),
        }
    return f"{text}."


def _range(slot: SlotReading, details: Details, answer: CalcAnswer) -> Context | None:
    if not (answer.range and details.builds):
        return None
    builds = {id(build.count): _build(PREFIXES[1 - slot.side], build) for build in details.builds}
    return {
        "damage": span(answer.range.min, answer.range.max),
        "hits": hits_text(answer.range.fewest_hits, answer.range.most_hits),
        "builds": list(builds.values()),
    }


def _build(prefix: str, build: ReferenceBuild) -> Context:
    side = build.count.duel.sides[DEFENDER]
    changes = build_fields(prefix, side.points, side.trait)
    changes[f"{prefix}.hp"] = str(side.hp) if side.hp < side.stats["hp"] else ""
    sign = "−" if build.bulk == "frail" else "+"
    trait = f"{sign}{stat_name(build.stat)}" if side.trait else _("no trait")
    return count_figures(build.count) | {
        "label": _("Frail") if build.bulk == "frail" else _("Bulky"),
        "build": f"{points_text(side.points)}, {trait}",
        "set": encode(changes.items()),
    }


def _by_hit(count: Count) -> list[tuple[int, Fraction]]:
    """Every count of hits up to the last that adds a chance, from a little before the first."""
    known = {0: count.on_entry} | {row.hits: row.by_turn_end for row in count.odds}
    first = 0 if count.on_entry else max(1, (count.possible or 0) - 2)
    chances, chance = [], NEVER
    for hits in range(first, max(known) + 1):
        chance = known.get(hits, chance)
        chances.append((hits, chance))
    return chances
