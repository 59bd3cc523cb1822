"""The roster table: one of the calculator's heroes, as it stands, against every hero of the pack."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from calculator.forms import state as states
from calculator.forms.calculator import ParsedForm, ParsedSlot
from calculator.forms.reveal import reveal_query
from calculator.panels.chips import roster_chips
from calculator.roster.search import HEROES_PER_PAGE, SORT_COLUMNS, FoeBuilds, OneAgainstAll, RosterHero, against
from calculator.wording import hero_names
from core.pages.controls import Control
from core.pages.responses import redirect_live, render_live
from core.wording.faults import unmodelled_names
from core.wording.names import name_of
from core.wording.numbers import all_of
from packs.preferred import defaults_to_preferred_pack
from rules.catalogue import Catalogue
from rules.display.icons import emblem
from rules.display.labels import SPREAD_NAMES, build_fields, type_chip
from rules.display.links import PREFIXES
from rules.display.picks import whole_build_fields
from rules.display.results import count_figures
from rules.engine.scenario import Scenario
from rules.engine.suggest import SPREADS, USUAL_SPREAD
from rules.engine.terms import ATTACKER, DEFENDER
from rules.sets import NamedBuild
from rules.wording.sets import set_name


@require_safe
@gzip_page
@defaults_to_preferred_pack("heroes")
def roster(request: HttpRequest) -> HttpResponse:
    form = ParsedForm(request, page_params=("all", "spread", "with", "sort", "page"))
    params = form.params
    fixed = DEFENDER if params["all"] == "attackers" else ATTACKER
    if form.fields.errors() or not any(slot.calculation for slot in form.slots):
        return redirect_live(request, f"{reverse('calculator')}?{form.query}")  # the calculator shows the errors
    spread = _foe_builds(params["spread"], form.catalogue, fixed)
    sort = params["sort"] if params["sort"].lstrip("-") in SORT_COLUMNS else "hits"
    own_skills = [(slot.code, name_of(slot.skill)) for slot in form.slots if slot.side == ATTACKER and slot.skill]
    only = params["with"] if params["with"] in dict(own_skills) and fixed == ATTACKER else ""

    compared = [slot for slot in form.slots if slot.side == ATTACKER and only in ("", slot.code)]
    attacker, defender = (parsed.side for parsed in form.sides)
    assert attacker
    assert defender
    attacks = [slot.calculation for slot in compared if slot.calculation]
    opponents = OneAgainstAll(form.catalogue, fixed, (attacker, defender), form.terrain, attacks).rows(spread, sort)
    searches = [opponent.search for opponent in opponents]
    page = Paginator(opponents, HEROES_PER_PAGE).get_page(params["page"])
    rows = [_row(form, fixed, opponent, compared) for opponent in page]
    view = {"all": ("defenders", "attackers")[fixed], "spread": spread, "with": only, "sort": sort}
    context = {
        "catalogue": form.catalogue,
        "name": form.names[fixed],
        "names": form.names,
        "tab_queries": {"calculator": form.query, "roster": form.query_with(view), "reveal": reveal_query(form)},
        "every_attacker": fixed == DEFENDER,
        "hidden_fields": (form.state | {"all": view["all"], "sort": sort}).items(),
        "spread": Control(
            "spread", spread, options=[("sets", _("Their sets")), *((s, _(SPREAD_NAMES[s])) for s in SPREADS)]
        ),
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


def _foe_builds(asked: str, catalogue: Catalogue, fixed: int) -> FoeBuilds:
    """Return the others' builds. With no `spread`, a link to a pack that has no sets keeps its released figures."""
    if spread := next((name for name in SPREADS if name == asked), None):
        return spread
    if asked == "sets" or any(hero.sets for hero in catalogue.pack.heroes):
        return "sets"
    return "none" if fixed == ATTACKER else USUAL_SPREAD


def _row(form: ParsedForm, fixed: int, opponent: RosterHero, compared: list[ParsedSlot]) -> dict[str, Any]:
    catalogue, hero, best, prefix = form.catalogue, opponent.hero, opponent.search.best, PREFIXES[1 - fixed]
    state = states.without_hero(form.state, prefix, catalogue) | {f"{prefix}.hero": hero.slug}
    named, side = opponent.named, opponent.side
    state |= whole_build_fields(prefix, named.build) if named else build_fields(prefix, side.points, side.trait)
    row: dict[str, Any] = {
        "name": name_of(hero),
        "set": named and set_name(named.source),
        "emblem": emblem(hero),
        "type": type_chip(hero.type, catalogue),
    }
    if best:
        scenario = best.calculation.scenario
        state |= _skill_fields(fixed, scenario, compared, named)
        row |= {
            "skill": name_of(scenario.skill),
            "skill_type": type_chip(scenario.skill.type, catalogue),
            "figures": count_figures(best.count),
            "names": hero_names([side.hero for side in scenario.sides]),
            "inexact": not (best.is_exact and opponent.search.is_complete),
            "unmodelled": unmodelled_names(best.warnings),
        }
    return row | {"query": states.to_query(state)}


def _skill_fields(fixed: int, scenario: Scenario, compared: list[ParsedSlot], named: NamedBuild | None) -> states.State:
    """Return the calculator's fields that select the scenario's skill."""
    if fixed == DEFENDER and named:
        return {"show": f"a{named.build.skills.index(scenario.skill) + 1}"}
    if fixed == DEFENDER:
        return {"a.skill1": scenario.skill.slug or "", "show": states.FIRST_SHOWN}
    slots = [(slot.code, slot.calculation) for slot in compared if slot.calculation]
    defender = scenario.sides[DEFENDER]
    return {"show": next(code for code, calculation in slots if against(calculation, defender).scenario == scenario)}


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
