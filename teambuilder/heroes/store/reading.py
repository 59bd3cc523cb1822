from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from django.db.models import Case, QuerySet, When
from django.http import Http404

from owners.models import Owner
from pages.codes import is_code
from pages.gone import Gone
from rules.faults import Fault
from rules.heroes.terms import STATS
from rules.packs.catalogue import Catalogue
from rules.packs.names import fold
from rules.packs.shelf import catalogue_at
from rules.wording.faults import fault_message
from teambuilder.heroes.snapshot import Snapshot, stored_member
from teambuilder.heroes.team import Lineup
from teambuilder.models import Team

_OF_TEAM = ("key", "revision__digest", "revision__pack__slug", "name", "notes")
_OF_MEMBER = ("hero", "nickname", "item", "trait", "skills", "goals", *STATS)


class Stored(NamedTuple):
    key: str
    revision: str  # the last on which it was valid
    snapshot: Snapshot


def teams_of(owner: Owner | None) -> QuerySet[Team]:
    """Those in the bin too."""
    teams = Team.objects.filter(owner=owner, game="heroes") if owner else Team.objects.none()
    return teams.select_related("revision__pack__current", "revision__pack__access").defer(
        "revision__text", "revision__pack__current__text"
    )


def team_or_404(owner: Owner | None, key: str) -> Team:
    """Somebody else's team is as absent as one that never was."""
    team = teams_of(owner).filter(key=key).first() if is_code(key) else None
    if team is None:
        raise Http404
    return team


def matching(teams: QuerySet[Team], search: str) -> QuerySet[Team]:
    for word in fold(search[:200].replace("\0", "")).split()[:10]:
        teams = teams.filter(search_text__contains=word)
    return teams


def with_first(teams: QuerySet[Team], key: str) -> QuerySet[Team]:
    return teams.order_by(Case(When(key=key, then=0), default=1), "-updated_at", "-id") if is_code(key) else teams


def snapshots(teams: QuerySet[Team]) -> Iterator[Stored]:
    """In one query, so that no team has the name of one save and the members of another."""
    rows = teams.order_by("-updated_at", "-id", "members__position").values_list(
        *_OF_TEAM, *(f"members__{c}" for c in _OF_MEMBER)
    )
    for (key, revision, pack, name, notes), group in groupby(rows, lambda row: row[: len(_OF_TEAM)]):
        members = [
            stored_member(hero, nickname, item, trait, dict(zip(STATS, points, strict=True)), skills, goals)
            for hero, nickname, item, trait, skills, goals, *points in (row[len(_OF_TEAM) :] for row in group)
            if hero
        ]
        yield Stored(key, revision, Snapshot(pack, name or None, notes or None, members))


def stored(team: Team) -> Stored:
    """As it is now."""
    found = next(snapshots(Team.objects.filter(pk=team.pk)), None)
    if found is None:
        raise Http404
    return found


def current_catalogue(team: Team) -> Catalogue:
    pack = team.revision.pack
    return catalogue_at(pack.slug, (pack.current or team.revision).digest)


def open_team(team: Team) -> Lineup:
    """On its pack's current revision, unless it breaks a rule there: then on the last that it was saved with.

    Raises `Gone` if the operator has removed its pack.
    """
    if team.revision.pack.access.removed_at:
        raise Gone(fault_message(Fault("pack_removed")))
    _key, revision, snapshot = stored(team)
    return snapshot.legal_on(current_catalogue(team)) or snapshot.on(catalogue_at(snapshot.pack, revision))
