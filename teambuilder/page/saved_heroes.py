"""The members of a visitor's teams, as the options of a menu."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from core.owners.device import device_of
from core.pages.live import small_number
from core.wording.names import name_of
from rules.catalogue import Catalogue
from teambuilder.models import Team
from teambuilder.repair import repair
from teambuilder.store import store
from teambuilder.team import Member

LATEST_TEAMS = 50


def saved_options(request: HttpRequest, catalogue: Catalogue) -> list[tuple[str, str]]:
    teams = store.teams_of(device_of(request).owner).filter(deleted_at=None, revision__pack__slug=catalogue.slug)
    latest = Team.objects.filter(pk__in=list(teams.values_list("pk", flat=True)[:LATEST_TEAMS]))
    options = []
    for key, _revision, team in store.snapshots(latest):
        title = team.name or _("Untitled team")
        for place, member in enumerate(team.members, 1):
            if hero := catalogue.heroes.get(member["hero"]):
                options.append((f"{key}-{place}", f"{member.get('nickname') or name_of(hero)} · {title}"))
    return options


def saved_member(request: HttpRequest, choice: str, catalogue: Catalogue) -> Member | None:
    """As far as this revision allows it."""
    key, _dash, place = choice.partition("-")
    team = (
        store.teams_of(device_of(request).owner).filter(key=key, revision__pack__slug=catalogue.slug).first()
        if key.isalnum()
        else None
    )
    members = store.open_team(team).members[max(0, small_number(place) - 1) :][:1] if team else ()
    return next(iter(repair(members, catalogue).members), None)
