"""The pages of advice: a set for a hero, a hero for a place, and heroes for all the empty places."""

from collections.abc import Callable, Sequence
from functools import wraps
from statistics import fmean

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from core.faults import Fault, InvalidInput
from core.owners.device import personal
from core.pages.links import Pair
from core.pages.responses import Context, error_page, is_update, not_found_page, render_live
from core.wording.faults import fault_message
from core.wording.names import name_of
from packs.repository import PackRepository
from rules.catalogue import Catalogue
from rules.display.links import SLOTS
from rules.engine.terms import TEAM_SIZE
from rules.sets import Build
from teambuilder.advice.completion import Completion
from teambuilder.advice.display import Cards, build_parts, is_same_set
from teambuilder.advice.foes import QUICK, Foes, Progress
from teambuilder.advice.hero_panel import hero_panel, remember_heroes
from teambuilder.advice.heroes import HeroSearch
from teambuilder.advice.question import Question, write_builds
from teambuilder.advice.resuming import Resumed
from teambuilder.advice.sets import SetSearch
from teambuilder.advice.taking import team_code
from teambuilder.advice.variations import Locks

_AdviceView = Callable[[HttpRequest, Question, Foes], HttpResponse]


def _advice_view(view: _AdviceView) -> Callable[[HttpRequest], HttpResponse]:
    @wraps(view)
    def wrapped(request: HttpRequest) -> HttpResponse:
        catalogue = PackRepository().find(Catalogue, request.GET.get("pack", "")[:200])
        if isinstance(catalogue, Fault):
            return not_found_page(request, catalogue)
        try:
            question = Question.read(request, catalogue)
        except InvalidInput as error:
            return error_page(request, 400, fault_message(error.faults[0]))
        return view(request, question, Foes(catalogue, question.against.foes))

    return require_safe(gzip_page(personal(wrapped)))


@_advice_view
def suggest_set(request: HttpRequest, question: Question, foes: Foes) -> HttpResponse:
    question = question if question.build else question._replace(place=0)
    if (mine := question.build) is None:
        return error_page(request, 400, _("This address names no hero of the pack."))
    parts, cards = build_parts(mine, question.catalogue), Cards(question.against)
    labels = {name: parts[name] for name in ("item", "trait", "points")}
    labels |= zip(SLOTS, map(name_of, mine.skills), strict=False)
    kept = [name for name in labels if name in request.GET.getlist("lock")]
    skills = frozenset(skill.slug for slot, skill in zip(SLOTS, mine.skills, strict=False) if slot in kept)
    locks = Locks("item" in kept, "trait" in kept, "points" in kept, skills)
    search = SetSearch(foes, mine, locks, {build.item.slug for build in question.others if build.item})
    options = [("lock", name) for name in kept]
    run = Resumed(request, question, search, *options)
    found = search.suggestions(run.progress) if run.progress.rounds else []
    builds = [mine, *(each.build for each in found)]
    context = {
        "mine": parts,
        "locks": [(name, label, name in kept) for name, label in labels.items()],
        "warnings": cards.warnings(builds),
        "is_narrowed": search.is_narrowed,
        "is_judged": not found or foes.can_judge(builds),
    }
    if found and context["is_judged"]:
        win_rate = search.present_win_rate(run.progress)
        sets = [cards.set(each, mine, win_rate) for each in found if not is_same_set(each.build, mine)]
        is_best = not any(each["is_better"] for each in sets)
        context |= {"sets": sets, "share": cards.share(mine, win_rate), "is_best": is_best}
    return _page(request, "suggest_set", question, run, context, options)


@_advice_view
def suggest_hero(request: HttpRequest, question: Question, foes: Foes) -> HttpResponse:
    """For the first empty place, or in place of a member."""
    mine, others, cards = question.build, question.others, Cards(question.against)
    if len(others) >= TEAM_SIZE:
        return _already_full(request)
    search = HeroSearch(foes, others, [mine.hero.slug] if mine else [])
    run = Resumed(request, question, search)
    found = [] if run.is_running else search.suggestions(run.progress)
    builds = [each.candidate.build for each in found]
    context = _heroes_context(question, foes, builds) | {"heroes": [cards.hero(each, others) for each in found]}
    if mine:
        context["mine"] = build_parts(mine, question.catalogue)
    if mine and found and context["is_judged"]:
        context["share"] = cards.share(mine, fmean(duel.estimate for duel in foes.duels(mine, QUICK)))
        context["is_best"] = search.advance(Progress(1, [mine, builds[0]])).builds[0] is mine
    return _page(request, "suggest_hero", question, run, context)


@_advice_view
def suggested_heroes(request: HttpRequest, question: Question, foes: Foes) -> HttpResponse:
    """The editor's panel alone, for its script."""
    if not is_update(request):
        return redirect(question.address("suggest_hero"))
    if question.build or len(question.builds) >= TEAM_SIZE:
        raise BadRequest
    search = HeroSearch(foes, question.builds)
    run = Resumed(request, question, search)
    if run.is_finished:
        remember_heroes(question, search.suggestions(run.progress), foes)
    return render(request, "teambuilder/advice/hero_panel.html", {"suggested": hero_panel(question, run.pairs)})


@_advice_view
def complete_team(request: HttpRequest, question: Question, foes: Foes) -> HttpResponse:
    team, cards = question.builds, Cards(question.against)
    if len(team) >= TEAM_SIZE:
        return _already_full(request)
    question, search = question._replace(place=len(team)), Completion(foes, team)
    run = Resumed(request, question, search)
    chosen, found = search.chosen(run.progress), search.suggestions(run.progress)
    context = _heroes_context(question, foes, chosen) | {
        "heroes": [cards.hero(each, [*team, *chosen[:place]]) for place, each in enumerate(found)],
        "blanks": range(TEAM_SIZE - len(team) - len(chosen)),
        "all": write_builds(chosen),
    }
    return _page(request, "complete_team", question, run, context)


def _already_full(request: HttpRequest) -> HttpResponse:
    return error_page(request, 400, _("This team has no empty place."))


def _heroes_context(question: Question, foes: Foes, builds: Sequence[Build]) -> Context:
    return {
        "team": [build_parts(build, question.catalogue) for build in question.others],
        "warnings": Cards(question.against).warnings([*question.builds, *builds]),
        "is_judged": not builds or foes.can_judge(builds),
    }


def _page(
    request: HttpRequest, view: str, question: Question, run: Resumed, context: Context, options: Sequence[Pair] = ()
) -> HttpResponse:
    context |= {
        "section": "teams",
        "catalogue": question.catalogue,
        "view": view,
        "question": question,
        "run": run,
        "state": [*question.pairs, *run.pairs],
        "seen": team_code(question.catalogue, question.builds),
    }
    address = question.address(view, *options, *run.pairs)
    return render_live(request, f"teambuilder/advice/{view}.html", context, address, adds_history=False)
