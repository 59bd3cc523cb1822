"""One against all: one hero of the calculator, as it stands, against every hero of the pack."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from calculator.best_attacks import Pairing, find_best_attacks
from calculator.page import state as states
from calculator.page.chips import roster_chips
from calculator.page.reading import SlotReading
from calculator.page.setup import Setup, set_up
from calculator.resolve import Question
from calculator.wording.cast import hero_names
from core.odds import Budget
from core.pages.controls import Control
from core.pages.responses import redirect_live, render_live
from core.wording.faults import unmodelled_names
from core.wording.names import name_of
from core.wording.numbers import all_of
from packs.names import fold
from rules.display.labels import SPREAD_NAMES, build_fields, emblem, type_chip
from rules.display.links import PREFIXES
from rules.display.results import count_figures
from rules.engine.count import Count
from rules.engine.entries import PackHero, Skill
from rules.engine.explain import in_play
from rules.engine.order import place
from rules.engine.race import danger_order, hp_fraction
from rules.engine.scenario import Adjust, Scenario, Side
from rules.engine.suggest import SPREADS, Spread, spread_build, strength
from rules.engine.terms import ATTACKER, DEFENDER

HEROES_PER_PAGE = 100
_OPTIONS = ("all", "spread", "with", "sort", "page")


class Entrant(NamedTuple):
    """A hero of the pack, built to meet the calculator's."""

    hero: PackHero
    side: Side
    pairing: Pairing


@require_safe
@gzip_page
def roster(request: HttpRequest) -> HttpResponse:
    setup = set_up(request, also_known=_OPTIONS)
    reading, state = setup.reading, setup.reading.fields.state
    asked = {name: state.pop(name, "") for name in _OPTIONS}
    fixed = DEFENDER if asked["all"] == "attackers" else ATTACKER
    if reading.fields.errors() or not any(slot.question for slot in reading.slots):
        return redirect_live(request, f"{reverse('calculator')}?{setup.query}")  # which says what is wrong
    spread = next((name for name in SPREADS if name == asked["spread"]), "fast_attacker" if fixed else "none")
    sort = asked["sort"] if asked["sort"].lstrip("-") in ("hero", *_ORDERS) else "hits"
    own_skills = [(slot.code, name_of(slot.skill)) for slot in reading.slots if slot.side == ATTACKER and slot.skill]
    only = asked["with"] if asked["with"] in dict(own_skills) and fixed == ATTACKER else ""

    compared = [slot for slot in reading.slots if _is_compared(slot, only)]
    everybody = (_entrant(setup, fixed, hero, spread, only) for hero in reading.catalogue.pack.heroes)
    entrants = [entrant for entrant in everybody if entrant.pairing.size]
    pairings = [entrant.pairing for entrant in entrants]
    find_best_attacks(pairings, Budget())
    page = Paginator(_sorted(entrants, sort), HEROES_PER_PAGE).get_page(asked["page"])
    rows = [_row(setup, fixed, entrant, only) for entrant in page]
    view = {"all": ("defenders", "attackers")[fixed], "spread": spread, "with": only, "sort": sort}
    context = {
        "catalogue": reading.catalogue,
        "name": hero_names([side.hero for side in reading.sides])[fixed],
        "every_attacker": fixed == DEFENDER,
        "kept": (state | {"all": view["all"], "sort": sort}).items(),
        "spread": Control("spread", spread, options=[(name, _(SPREAD_NAMES[name])) for name in SPREADS]),
        "only": fixed == ATTACKER and Control("with", only, options=[("", _("Its best skill")), *own_skills]),
        "columns": _columns(sort),
        "rows": rows,
        "unmodelled": all_of(list(dict.fromkeys(name for row in rows for name in row.get("unmodelled", ())))),
        "uncounted": sum(pairing.best is None for pairing in pairings),
        "partly_counted": sum(pairing.best is not None and not pairing.is_whole for pairing in pairings),
        "chips": roster_chips(reading, fixed, compared if fixed == ATTACKER else []),
        "page": page,
        "query": setup.query,
        "view_query": setup.query_with(view),
    }
    address = f"{reverse('roster')}?{setup.query_with(view | {'page': str(page.number) * (page.number > 1)})}"
    return render_live(request, "calculator/roster.html", context, address)


def _entrant(setup: Setup, fixed: int, hero: PackHero, spread: Spread, only: str) -> Entrant:
    """The hero takes the other side's place on the field, hazards included, and nothing else of it."""
    reading, catalogue = setup.reading, setup.reading.catalogue
    kept, replaced = reading.sides[fixed].side, reading.sides[1 - fixed].side
    assert kept
    assert replaced
    points, trait = spread_build(spread, hero, catalogue.trait_pairs)
    newcomer = Side.fresh(hero, points, trait)._replace(entering=replaced.entering, hazards=replaced.hazards)
    if fixed == ATTACKER:
        own = [slot.question for slot in reading.slots if slot.question and _is_compared(slot, only)]
        return Entrant(hero, newcomer, Pairing((_against(question, newcomer) for question in own), len(own)))
    question = next(slot.question for slot in reading.slots if slot.question)
    attacks = [skill for slug in hero.skills if (skill := catalogue.skills[slug]).power]
    return Entrant(hero, newcomer, Pairing(_attacks_of(question, (newcomer, kept), attacks), len(attacks)))


def _is_compared(slot: SlotReading, only: str) -> bool:
    return slot.side == ATTACKER and only in ("", slot.code)


def _against(question: Question, defender: Side) -> Question:
    scenario = question.scenario
    adjust = scenario.adjust._replace(effectiveness=None)  # it was set for one foe
    return question._replace(scenario=scenario._replace(sides=(scenario.sides[ATTACKER], defender), adjust=adjust))


def _attacks_of(question: Question, sides: tuple[Side, Side], attacks: Sequence[Skill]) -> Iterator[Question]:
    for skill in sorted(attacks, key=lambda skill: -strength(sides[ATTACKER].hero, skill)):
        scenario = question.scenario._replace(sides=sides, skill=skill, uses=skill.uses, adjust=Adjust())
        yield question._replace(scenario=scenario)


def _sorted(entrants: list[Entrant], sort: str) -> list[Entrant]:
    """A hero that could not be counted has no place in an order of figures, so it comes last either way."""
    column, is_reversed = sort.lstrip("-"), sort.startswith("-")
    if column == "hero":
        return sorted(entrants, key=lambda entrant: fold(name_of(entrant.hero)), reverse=is_reversed)
    counted = [(entrant, entrant.pairing.best.count) for entrant in entrants if entrant.pairing.best]
    counted.sort(key=lambda pair: _ORDERS[column](pair[1]), reverse=is_reversed)
    return [entrant for entrant, _count in counted] + [entrant for entrant in entrants if not entrant.pairing.best]


def _row(setup: Setup, fixed: int, entrant: Entrant, only: str) -> dict[str, Any]:
    catalogue, hero, best, prefix = setup.reading.catalogue, entrant.hero, entrant.pairing.best, PREFIXES[1 - fixed]
    state = states.without_hero(setup.reading.fields.state, prefix) | {f"{prefix}.hero": hero.slug}
    state |= build_fields(prefix, entrant.side.points, entrant.side.trait)
    row: dict[str, Any] = {
        "name": name_of(hero),
        "emblem": emblem(hero, name_of(hero)),
        "type": type_chip(hero.type, catalogue),
    }
    if best:
        scenario = best.question.scenario
        state |= _showing(setup, fixed, scenario, only)
        row |= {
            "skill": name_of(scenario.skill),
            "skill_type": type_chip(scenario.skill.type, catalogue),
            "figures": count_figures(best.count),
            "names": hero_names([side.hero for side in scenario.sides]),
            "inexact": not (best.is_exact and entrant.pairing.is_whole),
            "unmodelled": unmodelled_names(best.warnings),
        }
    return row | {"query": states.query(state)}


def _showing(setup: Setup, fixed: int, scenario: Scenario, only: str) -> states.State:
    """The calculator's fields that choose the scenario's skill."""
    if fixed == DEFENDER:
        return {"a.skill1": scenario.skill.slug or "", "show": states.FIRST_SHOWN}
    slots = [(slot.code, slot.question) for slot in setup.reading.slots if slot.question and _is_compared(slot, only)]
    defender = scenario.sides[DEFENDER]
    return {"show": next(code for code, question in slots if _against(question, defender).scenario == scenario)}


def _place(count: Count) -> str:
    speed, foe_speed = in_play(count, "speed")
    return place(count.duel.skill.priority, speed, 0, foe_speed)


_ORDERS: dict[str, Callable[[Count], Any]] = {
    "skill": lambda count: (fold(name_of(count.duel.skill)), danger_order(count)),
    "damage": hp_fraction,
    "hits": danger_order,
    "order": lambda count: (_place(count), danger_order(count)),
}


def _columns(sort: str) -> list[dict[str, str]]:
    labels = {
        "hero": _("Hero"),
        "skill": _("Skill"),
        "damage": _("%% of HP") % {},
        "hits": _("Hits"),
        "order": _("Order"),
    }
    columns = []
    for key, label in labels.items():
        first, second = (f"-{key}", key) if key == "damage" else (key, f"-{key}")
        now = {key: "ascending", f"-{key}": "descending"}.get(sort, "")
        columns.append({"key": key, "label": label, "sorted": now, "next": second if sort == first else first})
    return columns
