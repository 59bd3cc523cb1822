"""The builds in a visitor's teams, as a hero's picker offers them. No response that holds them may be cached."""

from collections.abc import Iterable

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from core.owners.device import device_of, personal
from packs.menus import choices_response
from packs.repository import PackRepository
from rules.catalogue import Catalogue
from rules.display.picks import Offer, OfferedTeam, offer_rows
from rules.engine.builds import build_faults
from teambuilder.models import Team
from teambuilder.store import read_member, store

_LATEST_TEAMS = 50


def saved_teams(request: HttpRequest, catalogue: Catalogue) -> dict[str, OfferedTeam]:
    """Return the visitor's latest teams on this pack, by key, with the builds that are legal on this revision."""
    if (owner := device_of(request).owner) is None:
        return {}
    latest = store.usable_teams(owner, catalogue.slug).values("pk")[:_LATEST_TEAMS]
    teams = {}
    for key, _revision, team in store.snapshots(Team.objects.filter(pk__in=latest)):
        title, offers = team.name or _("Untitled team"), []
        for place, stored in enumerate(team.members, 1):
            try:
                member = read_member(stored, catalogue)
            except KeyError:
                continue
            build, label = member.build, f"{member.nickname} ({title})" if member.nickname else title
            if not build_faults(build.hero, build.points, build.item, build.skills):
                offers.append(Offer(f"{build.key}~{key}-{place}", label, build, is_saved=True))
        teams[key] = OfferedTeam(title, offers)
    return teams


def distinct_builds(teams: Iterable[OfferedTeam]) -> list[Offer]:
    offers: dict[str, Offer] = {}
    for offer in (offer for team in teams for offer in team.offers):
        offers.setdefault(offer.build.key, offer)
    return list(offers.values())


def saved_builds(request: HttpRequest, catalogue: Catalogue, but_team: str = "") -> list[Offer]:
    return distinct_builds(team for key, team in saved_teams(request, catalogue).items() if key != but_team)


@require_safe
@gzip_page
@personal
def saved_choices(request: HttpRequest, pack: str, language: str) -> HttpResponse:
    """Return the visitor's builds for a picker, except those of the team `but`."""
    catalogue = PackRepository().find(Catalogue, pack)
    if not isinstance(catalogue, Catalogue):
        raise Http404
    with translation.override(language):
        return choices_response(offer_rows(saved_builds(request, catalogue, request.GET.get("but", ""))), language)
