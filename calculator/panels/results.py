"""The calculator's results: a row for each skill, and the full result of the chosen one."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from django.utils.translation import gettext as _

from calculator.calculate import Details, Result
from calculator.forms.calculator import ParsedForm, ParsedSlot
from calculator.forms.state import ADJUSTMENTS
from calculator.panels.chips import chip_groups
from calculator.serializers import full_fields
from core.odds import NEVER
from core.pages.controls import Control
from core.pages.links import encode
from core.pages.responses import Context
from core.pages.svg import bar_width, odds_columns
from core.schemas import JsonDict
from core.wording.names import capitalized, name_of
from core.wording.numbers import chance_percent, decimal, one_of, signed, span, times
from rules.display.icons import CATEGORY_ICONS
from rules.display.labels import build_fields, hp_field, points_text, skill_facts, type_chip
from rules.display.links import CUSTOM, PREFIXES
from rules.display.picks import build_facts, set_offer
from rules.display.results import count_figures
from rules.engine.count import KoCount
from rules.engine.explain import loses_first_turn, may_be_cancelled, priorities_with_reply, priority_in_play
from rules.engine.order import place
from rules.engine.ranking import danger_order
from rules.engine.reference import ReferenceBuild
from rules.engine.terms import DEFENDER
from rules.sets import NamedBuild
from rules.wording.damage import hits_text, ko_text
from rules.wording.effects import describe
from rules.wording.sets import set_name
from rules.wording.terms import category_name, stat_name

_MAX_OUTCOMES = 40


def _result_figures(result: Result) -> Context:
    return count_figures(result.count) | {"inexact": not result.is_exact}


def _skill_rows(form: ParsedForm, side: int, results: dict[str, Result], pickers: Sequence[Control]) -> list[Context]:
    """Return a row for each of a side's slots, even an empty one."""
    rows, slots = [], (slot for slot in form.slots if slot.side == side)
    for number, (slot, picker) in enumerate(zip(slots, pickers, strict=True), 1):
        row: Context = {
            "code": slot.code,
            "number": number,
            "picker": picker,
            "name": _("Skill %(number)s") % {"number": number},
            "is_shown": slot is form.shown,
            "figures": slot.code in results and _result_figures(results[slot.code]),
            "by_hand": any(form.state.get(f"{slot.name}.{name}") for name in ADJUSTMENTS),
        }
        if skill := slot.skill:
            row |= {
                "name": name_of(skill),
                "type": type_chip(skill.type, form.catalogue),
                "category": (CATEGORY_ICONS[skill.category], category_name(skill.category)),
                "effects": not skill.is_attack and " ".join(describe(skill, form.catalogue)),
            }
        rows.append(row)
    return rows


def board(form: ParsedForm, side: int, results: dict[str, Result], pickers: Sequence[Control]) -> Context:
    """Return one hero's skills against the other. Its `order` is that of its skills of usual priority."""
    rows = _skill_rows(form, side, results, pickers)
    return {
        "user": form.names[side],
        "foe": form.names[1 - side],
        "rows": rows,
        "order": next((row["figures"] for row in rows if row["figures"] and not row["figures"]["priority"]), None),
        "new_skill": _add_skill_fields(form, side),
    }


def _add_skill_fields(form: ParsedForm, side: int) -> tuple[str, str] | None:
    """Return a custom hero's first free slot, and the `set` value of the button that puts a custom skill there."""
    state = form.state
    free = [slot for slot in form.slots if slot.side == side and not state[slot.name]]
    if not free or state[f"{PREFIXES[side]}.hero"] != CUSTOM:
        return None
    return free[0].code, encode([(free[0].name, CUSTOM), (f"{free[0].name}.uses", ""), ("show", free[0].code)])


def worst_reply(form: ParsedForm, results: dict[str, Result]) -> Context | None:
    """Return the foe's most dangerous skill, for the dock that stays in sight while a build is edited."""
    slots = [slot for slot in form.slots if form.shown and slot.side != form.shown.side and slot.code in results]
    worst = min((results[slot.code] for slot in slots), key=lambda result: danger_order(result.count), default=None)
    return _result_figures(worst) | {"skill": name_of(worst.count.setup.skill)} if worst else None


def verdict(form: ParsedForm, slot: ParsedSlot, result: Result, details: Details, page_url: str) -> Context:
    """Return the chosen skill's full result. It is built on the API's answer, so that the two always agree."""
    count, max_hp = result.count, result.count.setup.max_hp
    answer = full_fields(result, details, page_url)
    return _result_figures(result) | {
        "answer": answer,
        "chips": chip_groups(form, slot),
        "skill": name_of(count.setup.skill),
        "facts": skill_facts(count.setup.skill, with_uses=not slot.has_unlimited_uses),
        "effects": " ".join(describe(slot.skill, form.catalogue)) if slot.skill else "",
        "ko": capitalized(ko_text(count)),
        "order": _order_text(form, slot, count, answer),
        "in_turns": may_be_cancelled(count),
        "unit": _("Turns") if may_be_cancelled(count) else _("Hits"),
        "loses_first_turn": loses_first_turn(count),
        "range": _range(slot, details, answer),
        "outcomes": [(damage, chance_percent(chance), str(chance)) for damage, chance in count.damage[:_MAX_OUTCOMES]],
        "more_outcomes": max(0, len(count.damage) - _MAX_OUTCOMES),
        "steps": [
            (step["label"], _multiplier(step), _figure(step), step["kind"] in ("base_stat", "power", "base"))
            for step in answer["steps"]
        ],
        "turns": [
            (turn, [(row, bar_width(row["defender_hp"], max_hp[DEFENDER])) for row in rows])
            for turn, rows in groupby(answer["ledger"], key=lambda row: row["turn"])
        ],
        "columns": odds_columns(_chances_by_hit(count)) if count.possible is not None else [],
        "odds": [
            (hits, [(chance_percent(chance), str(chance)) for chance in chances])
            for hits, *chances in [(0, count.on_entry, count.on_entry)] * bool(count.on_entry) + list(count.odds)
        ],
    }


def _multiplier(step: JsonDict) -> str:
    return "" if step["percent"] is None else times(step["percent"])


def _figure(step: JsonDict) -> str:
    return decimal(*Fraction(step["exact"]).as_integer_ratio())


def _order_text(form: ParsedForm, slot: ParsedSlot, count: KoCount, answer: JsonDict) -> str:
    """Say who moves first against a skill of usual priority, and which of the foe's skills would change that."""
    user, foe, priority = answer["attacker"], answer["defender"], priority_in_play(count)
    usual = place(priority, user["speed"], 0, foe["speed"])
    if priority:
        why = _("priority %(priority)s") % {"priority": signed(priority)}
    else:
        speeds = {
            "stat": stat_name("speed"),
            "high": max(user["speed"], foe["speed"]),
            "low": min(user["speed"], foe["speed"]),
        }
        why = _("%(stat)s %(high)s against %(low)s") % speeds
    if usual == "tie":
        text = _("A coin decides who moves first (%(why)s)") % {"why": why}
    else:
        text = _("%(hero)s moves first (%(why)s)") % {"hero": (user if usual == "first" else foe)["name"], "why": why}
    replies = [other.skill for other in form.slots if other.side != slot.side and other.skill]
    reversing = []
    for reply in replies:
        ours, theirs = priorities_with_reply(count.scenario, reply)
        if place(ours, user["speed"], theirs, foe["speed"]) != usual:
            reversing.append(name_of(reply))
    if reversing:
        text = _("%(order)s, unless %(hero)s uses %(skills)s") % {
            "order": text,
            "hero": foe["name"],
            "skills": one_of(reversing),
        }
    return f"{text}."


def _range(slot: ParsedSlot, details: Details, answer: JsonDict) -> Context | None:
    if not (answer["range"] and details.builds):
        return None
    builds = {id(build.count): _range_build(PREFIXES[1 - slot.side], build) for build in details.builds}
    in_turns = any(may_be_cancelled(build.count) for build in details.builds)
    return {
        "damage": span(answer["range"]["min"], answer["range"]["max"]),
        "hits": hits_text(answer["range"]["fewest_hits"], answer["range"]["most_hits"], in_turns),
        "builds": list(builds.values()),
    }


def _range_build(prefix: str, build: ReferenceBuild) -> Context:
    side = build.count.setup.sides[DEFENDER]
    changes = build_fields(prefix, side.points, side.trait)
    changes[f"{prefix}.hp"] = hp_field(side)
    sign = "−" if build.bulk == "frail" else "+"
    trait = f"{sign}{stat_name(build.stat)}" if side.trait else _("no trait")
    return count_figures(build.count) | {
        "label": _("Frail") if build.bulk == "frail" else _("Bulky"),
        "build": f"{points_text(side.points)}, {trait}",
        "set": encode(changes.items()),
    }


def set_rows(slot: ParsedSlot, sets: Sequence[tuple[NamedBuild, Result | None]]) -> list[Context]:
    """Return a button for each of the target's sets, with the chosen skill's result against it."""
    prefix, rows = PREFIXES[1 - slot.side], []
    for named, result in sets:
        changes = {f"{prefix}.hero": set_offer(named).pick}
        if result:
            changes[f"{prefix}.hp"] = hp_field(result.count.setup.sides[DEFENDER])
        row = {"label": set_name(named.source), "build": build_facts(named.build), "set": encode(changes.items())}
        rows.append(row | (_result_figures(result) if result else {"hits": _("not counted")}))
    return rows


def _chances_by_hit(count: KoCount) -> list[tuple[int, Fraction]]:
    """Return the KO chance for each number of hits, from two before the first chance up to the last that adds one."""
    known = {0: count.on_entry} | {row.hits: row.by_turn_end for row in count.odds}
    first = 0 if count.on_entry else max(1, (count.possible or 0) - 2)
    chances, chance = [], NEVER
    for hits in range(first, max(known) + 1):
        chance = known.get(hits, chance)
        chances.append((hits, chance))
    return chances
