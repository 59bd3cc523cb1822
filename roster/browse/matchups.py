"""A hero's best and worst duels against the pack's sets, and the view that works them out after its page is shown."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from core.pages.responses import Context, seconds_to_work
from core.wording.faults import fault_message
from core.wording.names import name_of
from roster.browse.opened import OpenedPack, pack_page
from rules.catalogue import Catalogue
from rules.display.duels import duel_cell
from rules.display.icons import emblem
from rules.engine.entries import PackHero
from rules.rival_duels import RivalDuels
from rules.sets import NamedBuild, find_set, pool_warnings, set_pool, sets_of
from rules.wording.sets import set_name, set_title

_SHOWN = 6


def best_and_worst(hero: PackHero, catalogue: Catalogue, seconds: float = 0, set_slug: str = "") -> Context | None:
    """Rank the duels of one of a hero's sets, by default its first. With no `seconds`, only cached ones count."""
    own_sets = sets_of(catalogue, hero)
    own = find_set(catalogue, hero, set_slug) or own_sets[0]
    foes = [foe for foe in set_pool(catalogue).sets if foe.build.hero.slug != hero.slug]
    if not foes:
        return None
    table = RivalDuels(catalogue, seconds).table([own.build], [foe.build for foe in foes])
    duels = [(foe, duel) for foe, [duel] in zip(foes, table, strict=True) if duel]
    outcomes, is_complete = [duel.verdict.bounds.outcome for _foe, duel in duels], len(duels) == len(foes)

    def cells(sign: int) -> list[Context]:
        """The best duels for a sign of 1, and the worst for -1. Of equal ones, the pool's stronger heroes go first."""
        leads = [(sign * (duel.verdict.bounds.estimate - 0.5), foe, duel) for foe, duel in duels]
        found = [
            duel_cell(catalogue, duel)
            | {"name": set_title(foe.build.hero, foe.source), "emblem": emblem(foe.build.hero)}
            for lead, foe, duel in sorted(leads, key=lambda each: -each[0])[:_SHOWN]
            if lead > 0
        ]
        return found if is_complete else found + [{}] * (_SHOWN - len(found))  # blanks keep the room

    def address(shown: NamedBuild) -> str:
        query = {"set": shown.source.slug} if shown.source else None
        return reverse("hero_matchups", args=[catalogue.pinned, hero.slug], query=query)

    return {
        "sets": [
            {"name": set_name(each.source), "address": address(each), "is_shown": each == own} for each in own_sets
        ],
        "best": cells(1),
        "worst": cells(-1),
        "wins": outcomes.count("win"),
        "losses": outcomes.count("loss"),
        "done": len(duels),
        "total": len(foes),
        "narrowing": [fault_message(fault) for fault in pool_warnings(catalogue)],
        "later": "" if is_complete else address(own),
    }


@require_safe
@never_cache
@pack_page
def matchups_page(request: HttpRequest, pack: OpenedPack, slug: str) -> HttpResponse:
    catalogue = pack.of_game(Catalogue)
    if (hero := catalogue.heroes.get(slug)) is None:
        raise Http404
    matchups = best_and_worst(hero, catalogue, seconds_to_work(request), request.GET.get("set", ""))
    context = pack.context("heroes", entry=hero, name=name_of(hero), matchups=matchups)
    return render(request, "roster/heroes/matchups_page.html", context)
