"""An owner's teams in the database. Only a `Lineup`, which breaks no rule, is ever written."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Case, QuerySet, When
from django.http import Http404
from django.utils import timezone

from owners.models import Owner
from pages.codes import code_for, is_code, random_code
from rules.faults import Fault, Refusal
from rules.packs.catalogue import Catalogue
from rules.packs.names import fold, spellings
from rules.packs.shelf import catalogue_at, revision_id
from teambuilder.heroes.team import Lineup, TeamRequest, check_team
from teambuilder.models import Member, Team

MAX_TEAMS = 2000
BIN_DAYS, BIN_SIZE = 30, 100


class Edit(NamedTuple):
    """Where a change comes from."""

    base: str  # the digest of the team as its author last saw it stored
    tab: str = ""  # a code for each page that is opened
    number: int = 0  # counts that page's requests


class Conflict(Exception):
    """The team has changed elsewhere since the edit's author saw it."""


def teams_of(owner: Owner | None) -> QuerySet[Team]:
    """Those in the bin too."""
    teams = Team.objects.filter(owner=owner) if owner else Team.objects.none()
    return teams.select_related("revision__pack__current").defer("revision__text", "revision__pack__current__text")


def team_or_404(owner: Owner | None, key: str) -> Team:
    """Somebody else's team is as absent as one that never was."""
    team = teams_of(owner).prefetch_related("members").filter(key=key).first() if is_code(key) else None
    if team is None:
        raise Http404
    return team


def matching(teams: QuerySet[Team], search: str) -> QuerySet[Team]:
    for word in fold(search[:200].replace("\0", "")).split()[:10]:
        teams = teams.filter(search_text__contains=word)
    return teams


def with_first(teams: QuerySet[Team], key: str) -> QuerySet[Team]:
    return teams.order_by(Case(When(key=key, then=0), default=1), *Team._meta.ordering or ()) if is_code(key) else teams


def stored(team: Team) -> TeamRequest:
    members = tuple(member.as_request() for member in team.members.all())
    return TeamRequest(pack=team.revision.pack.slug, name=team.name, notes=team.notes, members=members)


def current_catalogue(team: Team) -> Catalogue:
    pack = team.revision.pack
    return catalogue_at(pack.slug, (pack.current or team.revision).digest)


def open_team(team: Team) -> Lineup:
    """On its pack's current revision, unless it breaks a rule there: then on the last that it was saved with."""
    given = stored(team)
    try:
        return check_team(given, current_catalogue(team))
    except Refusal:
        return check_team(given, catalogue_at(team.revision.pack.slug, team.revision.digest))


def create_team(owner: Owner, lineup: Lineup, once: str) -> Team:
    """`once` is a code that came with the form: sent twice, it makes one team. Raises a `Refusal`."""
    key = code_for(owner.pk, once, lineup.as_request().digest) if once else random_code()
    with transaction.atomic():
        Owner.objects.select_for_update().get(pk=owner.pk)
        return owner.teams.filter(key=key).first() or create_teams(owner, [lineup], [key])[0]


@transaction.atomic
def create_teams(owner: Owner, lineups: Sequence[Lineup], keys: Sequence[str] = ()) -> list[Team]:
    _check_room(owner, len(lineups))
    revisions = {catalogue: revision_id(catalogue) for catalogue in {lineup.catalogue for lineup in lineups}}
    teams = [
        Team(key=key, owner=owner, revision_id=revisions[lineup.catalogue], **_columns(lineup))
        for lineup, key in zip(lineups, keys or [random_code() for _ in lineups], strict=True)
    ]
    Team.objects.bulk_create(teams)
    Member.objects.bulk_create(row for pair in zip(teams, lineups, strict=True) for row in _member_rows(*pair))
    return teams


@transaction.atomic
def save_edit(team: Team, lineup: Lineup, edit: Edit) -> None:
    """Raises `Conflict` rather than overwrite what the edit's author has not seen.

    A page gives up on a request when it sends the next, and so may never learn that it was saved. Hence it may always
    overwrite its own last save, unless this request has been overtaken by a later one.
    """
    now = (
        Team.objects.select_for_update(of=["self"])
        .select_related("revision__pack")
        .defer("revision__text")
        .filter(pk=team.pk)
        .first()
    )
    if now is None:
        raise Http404
    before, is_own = stored(now).digest, is_code(edit.tab) and now.last_tab == edit.tab
    if is_own and 0 < edit.number < now.last_edit:
        return
    changes: dict[str, object] = {"last_tab": edit.tab if is_code(edit.tab) else "", "last_edit": edit.number}
    is_same = before == lineup.as_request().digest
    if not is_own and before != edit.base and not is_same:
        raise Conflict
    if not is_same or now.revision.digest != lineup.catalogue.revision:
        changes |= _columns(lineup) | {"revision_id": revision_id(lineup.catalogue), "updated_at": timezone.now()}
        now.members.all().delete()
        Member.objects.bulk_create(_member_rows(now, lineup))
    elif not is_own and before != edit.base:
        return
    Team.objects.filter(pk=team.pk).update(**changes)


@transaction.atomic
def delete_team(team: Team) -> None:
    """Into the bin, which is tidied now: nothing else would."""
    Team.objects.filter(pk=team.pk, deleted_at=None).update(deleted_at=timezone.now())
    kept = list(binned(team.owner).values_list("pk", flat=True))
    team.owner.teams.exclude(deleted_at=None).exclude(pk__in=kept).delete()


@transaction.atomic
def restore_team(team: Team) -> None:
    """Raises a `Refusal`."""
    if team.deleted_at:
        _check_room(team.owner, 1)
        Team.objects.filter(pk=team.pk).update(deleted_at=None)
        team.deleted_at = None


def binned(owner: Owner | None) -> QuerySet[Team]:
    since = timezone.now() - timedelta(days=BIN_DAYS)
    return teams_of(owner).filter(deleted_at__gte=since).order_by("-deleted_at")[:BIN_SIZE]


def _check_room(owner: Owner, more: int) -> None:
    if more and owner.teams.filter(deleted_at=None).count() + more > MAX_TEAMS:
        raise Refusal([Fault("too_many_teams", details={"limit": MAX_TEAMS})])


def _columns(lineup: Lineup) -> dict[str, object]:
    words = [lineup.name or "", lineup.notes or ""]
    for member in lineup.members:
        entries = filter(None, (member.hero, member.item, *member.skills))
        words += [member.nickname or "", *(name for entry in entries for name in spellings(entry.name))]
    return {"name": lineup.name or "", "notes": lineup.notes or "", "search_text": " ".join(map(fold, words))}


def _member_rows(team: Team, lineup: Lineup) -> Iterator[Member]:
    for position, (hero, nickname, item, trait, points, skills) in enumerate(lineup.members):
        yield Member(
            team=team,
            position=position,
            hero=hero.slug,
            nickname=nickname or "",
            item=item.slug if item else "",
            skills=[skill.slug for skill in skills],
            **({"trait": trait.slug, "trait_up": trait.up, "trait_down": trait.down} if trait else {}),
            **{str(stat): spent for stat, spent in points.items()},
        )
