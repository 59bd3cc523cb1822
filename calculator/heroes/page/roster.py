"""One against all: one hero of the calculator, as it stands, against every hero of the pack."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from calculator.heroes.calculate import Result, calculate_many
from calculator.heroes.page import state as states
from calculator.heroes.page.setup import Setup, set_up
from calculator.heroes.resolve import Question
from calculator.heroes.wording.cast import hero_names
from pages.controls import Control
from pages.live import go_to, render_live
from rules.heroes.entries import PackHero
from rules.heroes.race import danger_order, hp_fraction
from rules.heroes.scenario import Adjust, Side
from rules.heroes.suggest import SPREADS, Spread, spread_build, strength
from rules.heroes.terms import ATTACKER, DEFENDER
from rules.odds import Budget
from rules.packs.names import fold
from rules.page.heroes.build import build_changes
from rules.page.heroes.figures import figures
from rules.page.heroes.labels import SPREAD_NAMES, build_summary, emblem, type_chip
from rules.page.heroes.link import PREFIXES, SLOTS
from rules.wording.names import name_of

# With these bounds one page is at most 1,200 counts, whatever the size of the pack.
HEROES_PER_PAGE, ATTACKS_PER_HERO = 100, 12
_OPTIONS = ("all", "spread", "with", "sort", "page")


class Option(NamedTuple):
    """One skill in one pairing, and the calculator's state that shows it."""

    hero: PackHero
    question: Question
    changes: states.State


@require_safe
@gzip_page
def roster(request: HttpRequest) -> HttpResponse:
    setup = set_up(request, also_known=_OPTIONS)
    reading, state = setup.reading, setup.reading.fields.state
    asked = {name: state.pop(name, "") for name in _OPTIONS}
    fixed = DEFENDER if asked["all"] == "attackers" else ATTACKER
    if not reading.is_sound or not any(slot.question for slot in reading.slots):
        return go_to(request, f"{reverse('calculator')}?{setup.query}")  # which says what is wrong
    spread = next((name for name in SPREADS if name == asked["spread"]), "fast_attacker" if fixed else "none")
    sort = asked["sort"] if asked["sort"].lstrip("-") in _ORDERS else "hits"
    page = Paginator(reading.catalogue.pack.heroes, HEROES_PER_PAGE).get_page(asked["page"])
    own_skills = [(slot.code, name_of(slot.skill)) for slot in reading.slots if slot.side == ATTACKER and slot.skill]
    only = asked["with"] if asked["with"] in dict(own_skills) and fixed == ATTACKER else ""

    options = [option for hero in page for option in _options(setup, fixed, hero, spread, only)]
    rows = [_row(setup, fixed, option, result) for option, result in _best_of_each_hero(options)]
    rows.sort(key=_ORDERS[sort.lstrip("-")], reverse=sort.startswith("-"))
    view = {"all": ("defenders", "attackers")[fixed], "spread": spread, "with": only, "sort": sort}
    context = {
        "catalogue": reading.catalogue,
        "name": hero_names([side.hero for side in reading.sides])[fixed],
        "build": (side := reading.sides[fixed].side) and build_summary(side),
        "every_attacker": fixed == DEFENDER,
        "kept": (state | {"all": view["all"], "sort": sort}).items(),
        "spread": Control("spread", spread, options=[(name, _(SPREAD_NAMES[name])) for name in SPREADS]),
        "only": fixed == ATTACKER and Control("with", only, options=[("", _("Its best skill")), *own_skills]),
        "columns": _columns(sort),
        "rows": rows,
        "inexact": any(row["inexact"] for row in rows),
        "page": page,
        "query": setup.query,
        "view_query": setup.query_with(view),
    }
    address = f"{reverse('roster')}?{setup.query_with(view | {'page': str(page.number) * (page.number > 1)})}"
    return render_live(request, "calculator/heroes/roster.html", context, address)


def _options(setup: Setup, fixed: int, hero: PackHero, spread: Spread, only: str) -> Iterator[Option]:
    """The hero takes the other side's place on the field, hazards included, and nothing else of it."""
    reading, catalogue, other = setup.reading, setup.reading.catalogue, 1 - fixed
    kept, replaced = reading.sides[fixed].side, reading.sides[other].side
    assert kept
    assert replaced
    points, trait = spread_build(spread, hero, catalogue.trait_pairs)
    newcomer = Side.fresh(hero, points, trait)._replace(entering=replaced.entering, hazards=replaced.hazards)
    changes = {f"{PREFIXES[other]}.hero": hero.slug} | build_changes(PREFIXES[other], points, trait)
    asked = [(slot, slot.question) for slot in reading.slots if slot.question]
    if fixed == ATTACKER:
        for slot, question in asked:
            if slot.side == ATTACKER and only in ("", slot.code):
                adjust = question.scenario.adjust._replace(effectiveness=None)  # it was set for one foe
                scenario = question.scenario._replace(
                    sides=(question.scenario.sides[ATTACKER], newcomer), adjust=adjust
                )
                shown = {"show": slot.code} | {f"a.{name}.effectiveness": "" for name in SLOTS}
                yield Option(hero, question._replace(scenario=scenario), changes | shown)
        return
    question = asked[0][1]
    attacks = [catalogue.skills[slug] for slug in hero.skills if catalogue.skills[slug].power]
    for skill in sorted(attacks, key=lambda skill: -strength(hero, skill))[:ATTACKS_PER_HERO]:
        scenario = question.scenario._replace(sides=(newcomer, kept), skill=skill, uses=skill.uses, adjust=Adjust())
        shown = {"a.skill1": skill.slug, "show": states.FIRST_SHOWN}
        yield Option(hero, question._replace(scenario=scenario), changes | shown)


def _best_of_each_hero(options: list[Option]) -> list[tuple[Option, Result | None]]:
    best: dict[str, tuple[Option, Result | None]] = {}
    for option, result in zip(options, calculate_many([option.question for option in options], Budget()), strict=True):
        earlier = best.setdefault(option.hero.slug, (option, result))[1]
        if result and (earlier is None or danger_order(result.count) < danger_order(earlier.count)):
            best[option.hero.slug] = (option, result)
    return list(best.values())


def _row(setup: Setup, fixed: int, option: Option, result: Result | None) -> dict[str, Any]:
    catalogue, hero, skill = setup.reading.catalogue, option.hero, option.question.scenario.skill
    state = states.without_hero(setup.reading.fields.state, PREFIXES[1 - fixed])
    return {
        "name": name_of(hero),
        "emblem": emblem(hero, name_of(hero)),
        "type": type_chip(hero.type, catalogue),
        "skill": name_of(skill),
        "skill_type": type_chip(skill.type, catalogue),
        "count": result and result.count,
        "figures": result and figures(result.count),
        "names": hero_names([side.hero for side in option.question.scenario.sides]),
        "inexact": not result or any(warning.code in ("unmodelled", "too_complex") for warning in result.warnings),
        "query": states.query(state | option.changes),
    }


_ORDERS: dict[str, Callable[[dict[str, Any]], Any]] = {
    "hero": lambda row: fold(row["name"]),
    "skill": lambda row: (fold(row["skill"]), danger_order(row["count"])),
    "damage": lambda row: hp_fraction(row["count"]),
    "hits": lambda row: danger_order(row["count"]),
    "order": lambda row: (row["figures"]["place"] if row["figures"] else "", danger_order(row["count"])),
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
