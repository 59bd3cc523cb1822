"""A result as the JSON of the API's answers. Plain dicts, as building a model would cost more than the count."""

from collections.abc import Iterator
from fractions import Fraction

from calculator.calculate import Details, Result, too_complex
from calculator.resolve import Calculation
from calculator.schemas import Faster
from calculator.wording import DisplayNames, result_sentence, role_of
from core.api import chance_fields, fault_rows
from core.pages.link_previews import link_to_share
from core.pages.links import Pair, encode
from core.schemas import JsonDict
from core.wording.cached_gettext import gettext as _
from core.wording.cached_gettext import ngettext
from core.wording.faults import with_inexact_note
from core.wording.names import capitalized, name_of
from core.wording.numbers import decimal, signed, tenths_of, times
from rules.display.links import PREFIXES, side_pairs, terrain_pairs
from rules.engine.count import KoCount
from rules.engine.events import Event, Step
from rules.engine.explain import Explanation, in_play
from rules.engine.factors import Factor
from rules.engine.order import Place, place
from rules.engine.reference import ReferenceBuild, fewest_hits, most_hits
from rules.engine.terms import ATTACKER, DAMAGE_DIVISOR, DAMAGE_FACTOR, DEFENDER, MAX_SKILLS, NO_TYPE, STATS
from rules.sets import NamedBuild
from rules.wording.events import SKILL_EVENTS, event_text
from rules.wording.sets import set_name
from rules.wording.terms import stat_name

_NO_POINTS = dict.fromkeys(STATS, 0)
_FASTER: dict[Place, Faster] = {"first": "attacker", "second": "defender", "tie": "tie"}


def brief_fields(result: Result, factors: set[Factor], page_url: str) -> JsonDict:
    """Return the fields of a `BriefAnswer`."""
    return _brief_fields(result, factors, page_url, DisplayNames(result.calculation))


def _brief_fields(result: Result, factors: set[Factor], page_url: str, names: DisplayNames) -> JsonDict:
    calculation, count = result.calculation, result.count
    return {
        "pack": calculation.catalogue.slug,
        "revision": calculation.catalogue.revision,
        "damage": damage_fields(count),
        "ko": ko_fields(count),
        "text": with_inexact_note(result_sentence(count, names, factors), result.warnings),
        "url": link_to_share(f"{page_url}?{calculator_query(calculation)}"),
        "warnings": fault_rows(result.warnings),
    }


def full_fields(result: Result, details: Details, page_url: str) -> JsonDict:
    """Return the fields of a `CalcAnswer`."""
    names, speeds = DisplayNames(result.calculation), in_play(result.count, "speed")
    attacker, defender = (
        {"name": name, "stats": side.stats, "hp": side.hp, "speed": speed}
        for name, side, speed in zip(names.heroes, names.scenario.sides, speeds, strict=True)
    )
    result = Result(result.calculation, result.count, details.warnings)
    return _brief_fields(result, details.factors, page_url, names) | {
        "attacker": attacker,
        "defender": defender,
        "faster": _FASTER[place(0, speeds[0], 0, speeds[1])],
        "range": _range(details.builds) if details.builds else None,
        "sets": None,
        "steps": _step_rows(details.explanation.steps, names),
        "ledger": _ledger_rows(details.explanation, names),
    }


def set_fields(named: NamedBuild) -> JsonDict:
    """Return the fields of a `SetAnswer`."""
    return {"set": named.source and named.source.slug, "set_name": set_name(named.source)}


def against_set_fields(named: NamedBuild, result: Result | None) -> JsonDict:
    """Return the fields of an `AgainstSet`."""
    return set_fields(named) | {
        "damage": result and damage_fields(result.count),
        "ko": result and ko_fields(result.count),
        "warnings": fault_rows(result.warnings if result else [too_complex("first_use")]),
    }


def who_is_faster(count: KoCount) -> Faster:
    speed, foe_speed = in_play(count, "speed")
    return _FASTER[place(0, speed, 0, foe_speed)]


def damage_fields(count: KoCount) -> JsonDict:
    damage, max_hp = count.damage, count.setup.max_hp[DEFENDER]
    low, high = damage[0][0], damage[-1][0]
    return {
        "min": low,
        "max": high,
        "min_percent": tenths_of(low, max_hp) / 10,
        "max_percent": tenths_of(high, max_hp) / 10,
        "outcomes": [{"damage": dealt, "chance": chance_fields(chance)} for dealt, chance in damage],
    }


def ko_fields(count: KoCount) -> JsonDict:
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


def _range(builds: list[ReferenceBuild]) -> JsonDict:
    rows = [_range_build(build) for build in builds]
    return {
        "min": min(row["min"] for row in rows),
        "max": max(row["max"] for row in rows),
        "fewest_hits": fewest_hits(builds),
        "most_hits": most_hits(builds),
        "builds": rows,
    }


def _range_build(build: ReferenceBuild) -> JsonDict:
    count, side = build.count, build.count.setup.sides[DEFENDER]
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


def _step_rows(steps: list[Step], names: DisplayNames) -> list[JsonDict]:
    """Return a `StepRow` for each step of the first strike's arithmetic."""
    rows = []
    for step in steps:
        label = _step_label(step, names)
        operation = label if step.percent is None else f"{times(step.percent)} {label}"
        rows.append(
            {
                "kind": step.kind,
                "side": role_of(step.stat[0]) if step.stat else None,
                "stat": step.stat[1] if step.stat else None,
                "source": names.source(step.source),
                "percent": step.percent,
                "value": step.value // step.divisor,
                "exact": str(step.value if step.divisor == 1 else Fraction(step.value, step.divisor)),
                "label": label,
                "text": f"{operation} → {decimal(step.value, step.divisor)}",
            }
        )
    return rows


def _step_label(step: Step, names: DisplayNames) -> str:
    if source := names.source(step.source):
        if step.kind == "ignore_stages":
            return _("Stage %(stage)s ignored (%(source)s)") % {
                "stage": signed(step.amount or 0),
                "source": source.name,
            }
        return capitalized(source.name)
    side, stat = step.stat or (0, "")
    amount, (figure, power, divisor) = step.amount or 0, step.operands or (0, 0, 0)
    match step.kind:
        case "base_stat":
            return _("Base %(stat)s of %(hero)s") % {"stat": stat_name(stat), "hero": names.hero(side)}
        case "points":
            return ngettext("+%(count)s point", "+%(count)s points", amount) % {"count": amount}
        case "trait" if trait := names.scenario.sides[side].trait:
            return name_of(trait)
        case "stage":
            return _("Stage %(stage)s") % {"stage": signed(amount)}
        case "minimum":
            return _("A stat is at least 1")
        case "base":
            return f"{DAMAGE_FACTOR} × {figure} × {power} ÷ ({divisor} × {DAMAGE_DIVISOR})"
        case "power":
            return _scaled_power_label(f"{power} × {figure} ÷ {divisor}", names)
        case "fixed":
            return _("Fixed damage")
        case "stab":
            return "STAB"
        case "effectiveness":
            return _effectiveness_label(names)
        case "round":
            return _("Rounded down")
        case "cap":
            return _("The most that a strike deals")
    return _("Set by hand")


def _scaled_power_label(formula: str, names: DisplayNames) -> str:
    scales_with = names.scenario.skill.power_scales_with or ""
    words = {"formula": formula, "hero": names.hero(DEFENDER if scales_with.startswith("foe_") else ATTACKER)}
    if scales_with.endswith("missing_hp"):
        return _("Power %(formula)s, by the missing HP of %(hero)s") % words
    return _("Power %(formula)s, by the HP of %(hero)s") % words


def _effectiveness_label(names: DisplayNames) -> str:
    scenario, types = names.scenario, names.catalogue.types
    attacking, defending = scenario.skill.type, scenario.sides[DEFENDER].hero.type
    if scenario.adjust.effectiveness is not None or NO_TYPE in (attacking, defending):
        return _("Effectiveness set by hand")
    labels = {"attacking": name_of(types[attacking]), "defending": name_of(types[defending])}
    return _("%(attacking)s on %(defending)s") % labels


def _ledger_rows(explanation: Explanation, names: DisplayNames) -> list[JsonDict]:
    """Return a `LedgerRow` for each event along the likeliest branch."""
    rows, cache = [], dict[object, JsonDict]()
    for event in explanation.ledger:
        key = (event.kind, event.side, event[5:])  # most events recur each turn with only the HP changed
        if key not in cache:
            cache[key] = _event_fields(event, names)
        rows.append({"turn": event.turn, **cache[key], "attacker_hp": event.hp[0], "defender_hp": event.hp[1]})
    if not explanation.ledger_is_whole:
        first, second = names.scenario.sides
        last = rows[-1] if rows else {"turn": 0, "attacker_hp": first.hp, "defender_hp": second.hp}
        nothing = dict.fromkeys(("side", "source", "amount", "subject"))
        rows.append(last | nothing | {"kind": "cut", "text": _("The work limit ends the ledger here.")})
    return rows


def _event_fields(event: Event, names: DisplayNames) -> JsonDict:
    source = names.source(event.source)
    hero = "" if event.side is None else names.hero(event.side)
    skill = name_of(names.scenario.skill) if event.kind in SKILL_EVENTS else ""
    return {
        "kind": event.kind,
        "side": role_of(event.side),
        "source": source,
        "amount": event.amount,
        "subject": None if event.kind == "use" else event.subject,
        "text": event_text(event, names.catalogue, hero, skill, source.name if source else None),
    }


def calculator_query(calculation: Calculation) -> str:
    """Return the query string that opens this calculation on the calculator page."""
    scenario, pairs = calculation.scenario, [("pack", calculation.catalogue.pinned)]
    for index, (prefix, side) in enumerate(zip(PREFIXES, scenario.sides, strict=True)):
        skills = list({id(skill): skill for skill in calculation.skills[index]}.values())[:MAX_SKILLS]
        if index == ATTACKER:
            others = [skill for skill in skills if skill is not scenario.skill]
            skills = [scenario.skill, *others][:MAX_SKILLS]
        pairs += [(f"{prefix}.{key}", value) for key, value in side_pairs(side, skills)]
    terrain = terrain_pairs(calculation.catalogue, scenario.terrain, scenario.terrain_turns)
    return encode([*pairs, *_skill_pairs(calculation), *terrain])


def _skill_pairs(calculation: Calculation) -> Iterator[Pair]:
    scenario, adjust, key = calculation.scenario, calculation.scenario.adjust, f"{PREFIXES[ATTACKER]}.skill1"
    if scenario.uses < scenario.skill.uses:
        yield f"{key}.uses_left", scenario.uses
    if adjust.effectiveness is not None:
        yield f"{key}.effectiveness", adjust.effectiveness
    if adjust.stab is not None:
        yield f"{key}.stab", int(adjust.stab)
    if adjust.multipliers:
        yield f"{key}.multipliers", " ".join(f"{percent}%" for percent in adjust.multipliers)
