"""The roster table: one of the calculator's heroes, as it stands, against every hero of the pack."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from calculator.calculate import AttackSearch, find_best_attacks
from calculator.forms import state as states
from calculator.forms.calculator import ParsedForm, ParsedSlot
from calculator.panels.chips import roster_chips
from calculator.resolve import Calculation, buffs_of
from calculator.wording import hero_names
from core.odds import Budget
from core.pages.controls import Control
from core.pages.responses import redirect_live, render_live
from core.wording.faults import unmodelled_names
from core.wording.names import name_of
from core.wording.numbers import all_of
from packs.names import fold
from packs.opening import opens_on_chosen_pack
from rules.display.labels import SPREAD_NAMES, build_fields, emblem, type_chip
from rules.display.links import PREFIXES
from rules.display.results import count_figures, move_order
from rules.engine.count import KoCount
from rules.engine.entries import PackHero, Skill
from rules.engine.ranking import danger_order, hp_fraction
from rules.engine.scenario import Adjust, Scenario, Side
from rules.engine.suggest import SPREADS, Spread, spread_build, strength
from rules.engine.terms import ATTACKER, DEFENDER

HEROES_PER_PAGE = 100


class RosterHero(NamedTuple):
    """A hero of the pack with the chosen spread, and the search for the best attack in its row."""

    hero: PackHero
    side: Side
    search: AttackSearch


@require_safe
@gzip_page
@opens_on_chosen_pack("heroes")
def roster(request: HttpRequest) -> HttpResponse:
    form = ParsedForm(request, page_params=("all", "spread", "with", "sort", "page"))
    params = form.params
    fixed = DEFENDER if params["all"] == "attackers" else ATTACKER
    if form.fields.errors() or not any(slot.calculation for slot in form.slots):
        return redirect_live(request, f"{reverse('calculator')}?{form.query}")  # the calculator shows the errors
    spread = next((name for name in SPREADS if name == params["spread"]), "fast_attacker" if fixed else "none")
    sort = params["sort"] if params["sort"].lstrip("-") in ("hero", *_SORT_KEYS) else "hits"
    own_skills = [(slot.code, name_of(slot.skill)) for slot in form.slots if slot.side == ATTACKER and slot.skill]
    only = params["with"] if params["with"] in dict(own_skills) and fixed == ATTACKER else ""

    compared = [slot for slot in form.slots if slot.side == ATTACKER and only in ("", slot.code)]
    everybody = (_roster_hero(form, fixed, hero, spread, compared) for hero in form.catalogue.pack.heroes)
    opponents = [opponent for opponent in everybody if opponent.search.size]
    searches = [opponent.search for opponent in opponents]
    find_best_attacks(searches, Budget())
    page = Paginator(_sorted(opponents, sort), HEROES_PER_PAGE).get_page(params["page"])
    rows = [_row(form, fixed, opponent, compared) for opponent in page]
    view = {"all": ("defenders", "attackers")[fixed], "spread": spread, "with": only, "sort": sort}
    context = {
        "catalogue": form.catalogue,
        "name": form.names[fixed],
        "every_attacker": fixed == DEFENDER,
        "hidden_fields": (form.state | {"all": view["all"], "sort": sort}).items(),
        "spread": Control("spread", spread, options=[(name, _(SPREAD_NAMES[name])) for name in SPREADS]),
        "only": fixed == ATTACKER and Control("with", only, options=[("", _("Its best skill")), *own_skills]),
        "columns": _columns(sort),
        "rows": rows,
        "unmodelled": all_of(list(dict.fromkeys(name for row in rows for name in row.get("unmodelled", ())))),
        "uncounted": sum(search.best is None for search in searches),
        "partly_counted": sum(search.best is not None and not search.is_complete for search in searches),
        "chips": roster_chips(form, fixed, compared if fixed == ATTACKER else []),
        "page": page,
        "query": form.query,
        "view_query": form.query_with(view),
    }
    address = f"{reverse('roster')}?{form.query_with(view | {'page': str(page.number) * (page.number > 1)})}"
    return render_live(request, "calculator/roster.html", context, address)


def _roster_hero(
    form: ParsedForm, fixed: int, hero: PackHero, spread: Spread, compared: list[ParsedSlot]
) -> RosterHero:
    """Put a hero in place of the side that is not `fixed`. It takes over only what stays on that side."""
    catalogue = form.catalogue
    fixed_side, replaced = form.sides[fixed].side, form.sides[1 - fixed].side
    assert fixed_side
    assert replaced
    points, trait = spread_build(spread, hero, catalogue.trait_pairs)
    buffs = buffs_of("side", replaced, catalogue)
    newcomer = Side.fresh(hero, points, trait)._replace(
        entering=replaced.entering, hazards=replaced.hazards, buffs=buffs
    )
    if fixed == ATTACKER:
        own = [slot.calculation for slot in compared if slot.calculation]
        return RosterHero(hero, newcomer, AttackSearch((_against(each, newcomer) for each in own), len(own)))
    calculation = next(slot.calculation for slot in form.slots if slot.calculation)
    attacks = [skill for slug in hero.skills if (skill := catalogue.skills[slug]).is_attack]
    search = AttackSearch(_attacks_of(calculation, (newcomer, fixed_side), attacks), len(attacks))
    return RosterHero(hero, newcomer, search)


def _against(calculation: Calculation, defender: Side) -> Calculation:
    scenario = calculation.scenario
    adjust = scenario.adjust._replace(effectiveness=None)  # a typed effectiveness was meant for one foe
    return calculation._replace(scenario=scenario._replace(sides=(scenario.sides[ATTACKER], defender), adjust=adjust))


def _attacks_of(calculation: Calculation, sides: tuple[Side, Side], attacks: Sequence[Skill]) -> Iterator[Calculation]:
    for skill in sorted(attacks, key=lambda skill: -strength(sides[ATTACKER].hero, skill)):
        scenario = calculation.scenario._replace(sides=sides, skill=skill, uses=skill.uses, adjust=Adjust())
        yield calculation._replace(scenario=scenario)


def _sorted(opponents: list[RosterHero], sort: str) -> list[RosterHero]:
    """Sort the rows. In a sort by figures, heroes that could not be counted come last in both directions."""
    column, is_reversed = sort.lstrip("-"), sort.startswith("-")
    if column == "hero":
        return sorted(opponents, key=lambda opponent: fold(name_of(opponent.hero)), reverse=is_reversed)
    counted = [(opponent, opponent.search.best.count) for opponent in opponents if opponent.search.best]
    counted.sort(key=lambda pair: _SORT_KEYS[column](pair[1]), reverse=is_reversed)
    return [opponent for opponent, _count in counted] + [opponent for opponent in opponents if not opponent.search.best]


def _row(form: ParsedForm, fixed: int, opponent: RosterHero, compared: list[ParsedSlot]) -> dict[str, Any]:
    catalogue, hero, best, prefix = form.catalogue, opponent.hero, opponent.search.best, PREFIXES[1 - fixed]
    state = states.without_hero(form.state, prefix, catalogue) | {f"{prefix}.hero": hero.slug}
    state |= build_fields(prefix, opponent.side.points, opponent.side.trait)
    row: dict[str, Any] = {
        "name": name_of(hero),
        "emblem": emblem(hero, name_of(hero)),
        "type": type_chip(hero.type, catalogue),
    }
    if best:
        scenario = best.calculation.scenario
        state |= _skill_fields(form, fixed, scenario, compared)
        row |= {
            "skill": name_of(scenario.skill),
            "skill_type": type_chip(scenario.skill.type, catalogue),
            "figures": count_figures(best.count),
            "names": hero_names([side.hero for side in scenario.sides]),
            "inexact": not (best.is_exact and opponent.search.is_complete),
            "unmodelled": unmodelled_names(best.warnings),
        }
    return row | {"query": states.to_query(state)}


def _skill_fields(form: ParsedForm, fixed: int, scenario: Scenario, compared: list[ParsedSlot]) -> states.State:
    """Return the calculator's fields that select the scenario's skill."""
    if fixed == DEFENDER:
        return {"a.skill1": scenario.skill.slug or "", "show": states.FIRST_SHOWN}
    slots = [(slot.code, slot.calculation) for slot in compared if slot.calculation]
    defender = scenario.sides[DEFENDER]
    return {"show": next(code for code, calculation in slots if _against(calculation, defender).scenario == scenario)}


_SORT_KEYS: dict[str, Callable[[KoCount], Any]] = {
    "skill": lambda count: (fold(name_of(count.setup.skill)), danger_order(count)),
    "damage": hp_fraction,
    "hits": danger_order,
    "order": lambda count: (move_order(count), danger_order(count)),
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
