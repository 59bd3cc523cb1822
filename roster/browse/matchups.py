"""A hero's best and worst duels against the roster, and the view that works them out after its page is shown."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from core.pages.responses import Context, seconds_to_work
from core.wording.names import name_of
from roster.browse.opened import OpenedPack, pack_page
from rules.catalogue import Catalogue
from rules.display.duels import duel_cell
from rules.engine.entries import PackHero
from rules.engine.scenario import Side
from rules.engine.suggest import USUAL_SPREAD, spread_build
from rules.rival_duels import Pairing, SolvedDuel, rival_duels
from rules.rivals import MAX_COUNTED, by_danger

_SHOWN = 6


def best_and_worst(hero: PackHero, catalogue: Catalogue, seconds: float = 0) -> Context | None:
    """Rank a hero's duels, as a fast attacker with no item. With no `seconds` to work, only cached ones count."""
    side = Side.fresh(hero, *spread_build(USUAL_SPREAD, hero, catalogue.trait_pairs))
    everyone = by_danger(catalogue, USUAL_SPREAD, [side], len(catalogue.heroes))
    foes = [rival.side for rival in everyone if rival.side.hero.slug != hero.slug]
    if not foes:
        return None
    counted = foes if len(foes) <= 2 * MAX_COUNTED else foes[:MAX_COUNTED] + foes[-MAX_COUNTED:]
    duels = [duel for duel in rival_duels(catalogue, [Pairing(side, None, foe) for foe in counted], seconds) if duel]
    duels.sort(key=lambda duel: duel.verdict.bounds.estimate)
    outcomes = [duel.verdict.bounds.outcome for duel in duels]
    is_complete = len(duels) == len(counted)

    def cells(ranked: list[SolvedDuel]) -> list[Context]:
        found = [duel_cell(catalogue, duel) | {"name": name_of(duel.theirs.side.hero)} for duel in ranked[:_SHOWN]]
        return found if is_complete else found + [{}] * (_SHOWN - len(found))  # blanks keep the room

    return {
        "best": cells([duel for duel in duels[::-1] if duel.verdict.bounds.estimate > 0.5]),
        "worst": cells([duel for duel in duels if duel.verdict.bounds.estimate < 0.5]),
        "wins": outcomes.count("win"),
        "losses": outcomes.count("loss"),
        "done": len(duels),
        "total": len(counted),
        "is_all": len(counted) == len(foes),
        "later": "" if is_complete else reverse("hero_matchups", args=[catalogue.pinned, hero.slug]),
    }


@require_safe
@never_cache
@pack_page
def matchups_page(request: HttpRequest, pack: OpenedPack, slug: str) -> HttpResponse:
    catalogue = pack.of_game(Catalogue)
    if (hero := catalogue.heroes.get(slug)) is None:
        raise Http404
    matchups = best_and_worst(hero, catalogue, seconds_to_work(request))
    context = pack.context("heroes", entry=hero, name=name_of(hero), matchups=matchups)
    return render(request, "roster/heroes/matchups_page.html", context)
