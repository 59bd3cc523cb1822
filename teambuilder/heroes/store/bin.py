"""Deleted teams, and versions that were overwritten, which are kept for a while."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from owners.models import Owner
from rules.faults import Refusal
from teambuilder.heroes.store.reading import teams_of
from teambuilder.heroes.store.writing import insert_teams, room_left, too_many_teams
from teambuilder.heroes.team import Lineup
from teambuilder.models import Team

BIN_DAYS, BIN_SIZE = 30, 100


def binned(owner: Owner | None) -> QuerySet[Team]:
    since = timezone.now() - timedelta(days=BIN_DAYS)
    return teams_of(owner).filter(deleted_at__gte=since).order_by("-deleted_at")[:BIN_SIZE]


@transaction.atomic
def delete_team(team: Team) -> None:
    """Into the bin, which is tidied now: nothing else would."""
    team.owner.lock()
    Team.objects.filter(pk=team.pk, deleted_at=None).update(deleted_at=timezone.now())
    kept = list(binned(team.owner).values_list("pk", flat=True))
    teams_of(team.owner).exclude(deleted_at=None).exclude(pk__in=kept).delete()


@transaction.atomic
def keep_in_bin(owner: Owner, lineup: Lineup) -> None:
    delete_team(insert_teams(owner, [lineup])[0])


@transaction.atomic
def restore_team(team: Team) -> None:
    """Raises a `Refusal`."""
    if team.deleted_at:
        if not room_left(team.owner):
            raise Refusal([too_many_teams()])
        Team.objects.filter(pk=team.pk).update(deleted_at=None)
        team.deleted_at = None
