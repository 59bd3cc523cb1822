"""A shared team's page and text, which anybody with the link can read."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from owners.device import personal
from pages.addresses import absolute_url
from pages.codes import random_code
from pages.live import render_live
from rules.packs.catalogue import Catalogue
from rules.packs.shelf import Shelf
from rules.wording.faults import fault_message
from rules.wording.terms import local
from teambuilder.heroes.page.cards import full_cards
from teambuilder.heroes.page.report import Report, spread_of
from teambuilder.heroes.page.teams import create_and_edit
from teambuilder.heroes.repair import broken_by_patch, repair
from teambuilder.heroes.shares import shares
from teambuilder.heroes.team import Lineup
from teambuilder.heroes.text.write import write_team
from teambuilder.shares import NoShare

_PLAIN_TEXT = "text/plain; charset=utf-8"


def _opened(view: Callable[[HttpRequest, str, Lineup], HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def wrapped(request: HttpRequest, code: str) -> HttpResponse:
        try:
            lineup = shares.open(code)
        except NoShare as missing:
            reason = fault_message(missing.fault)
            if request.path.endswith(".txt"):
                return HttpResponse(f"{reason}\n", content_type=_PLAIN_TEXT, status=missing.status)
            return render(request, "dead_end.html", {"reason": reason}, status=missing.status)
        return view(request, code.lower(), lineup)

    return wrapped


@require_safe
@gzip_page
@personal
@_opened
def shared_team(request: HttpRequest, code: str, lineup: Lineup) -> HttpResponse:
    current, spread = Shelf().require(lineup.catalogue.slug), spread_of(request.GET.get("spread"))
    shared_on = lineup.catalogue.revision
    is_earlier = current.revision != shared_on
    faults = broken_by_patch(lineup.members, current) if is_earlier else []
    on_current = is_earlier and request.GET.get("revision") == "current"
    if on_current:
        lineup = _on(current, lineup)
    report, cards = Report(lineup, spread), full_cards(lineup.members, lineup.catalogue)
    context = {
        "code": code,
        "lineup": lineup,
        "catalogue": lineup.catalogue,
        "pack_name": local(lineup.catalogue.pack.name),
        "cards": [card | {"address": report.calculator_address(index)} for index, card in enumerate(cards)],
        "summary": " · ".join(card["hero"] + f" @ {card['item']}" * bool(card["item"]) for card in cards),
        "report": report.context(),
        "url": absolute_url(request, "share", code),
        "text": write_team(lineup.name, lineup.members, lineup.catalogue),
        "shared_on": shared_on,
        "is_earlier": is_earlier,
        "on_current": on_current,
        "patch_faults": faults,
        "once": random_code(),
    }
    query = [f"spread={spread}"] * ("spread" in request.GET) + ["revision=current"] * on_current
    address = reverse("share", args=[code]) + "?" * bool(query) + "&".join(query)
    return render_live(request, "teambuilder/heroes/shared.html", context, address)


@require_safe
@_opened
def shared_text(request: HttpRequest, code: str, lineup: Lineup) -> HttpResponse:
    return HttpResponse(write_team(lineup.name, lineup.members, lineup.catalogue), content_type=_PLAIN_TEXT)


@require_POST
@personal
@_opened
def copy_shared(request: HttpRequest, code: str, lineup: Lineup) -> HttpResponse:
    if request.POST.get("revision") == "current":
        lineup = _on(Shelf().require(lineup.catalogue.slug), lineup)
    return create_and_edit(request, lineup)


def _on(catalogue: Catalogue, lineup: Lineup) -> Lineup:
    return lineup._replace(catalogue=catalogue, members=repair(lineup.members, catalogue).members)
