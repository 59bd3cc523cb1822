"""Only a `Lineup`, which breaks no rule, is ever written."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.db import transaction
from django.http import Http404
from django.utils import timezone

from owners.models import Owner
from pages.codes import code_for, is_code, random_code
from rules.faults import Fault, Refusal
from rules.packs.names import fold, spellings
from rules.packs.shelf import revision_id
from teambuilder.heroes.snapshot import Snapshot, stored_goals
from teambuilder.heroes.store.reading import stored
from teambuilder.heroes.team import Lineup
from teambuilder.models import Member, Team

MAX_TEAMS = 2000


class Edit(NamedTuple):
    """Where a change comes from."""

    base: str  # the digest of the team as its author last saw it stored
    sender: str = ""  # a code for each page that is opened, or for each form that is sent
    number: int = 0  # counts that page's requests


class Conflict(Exception):
    """The team has changed elsewhere since the edit's author saw it."""


@transaction.atomic
def create_team(owner: Owner, lineup: Lineup, once: str) -> Team:
    """`once` is a code that came with the form: sent twice, it makes one team. Raises a `Refusal`."""
    owner.lock()
    snapshot = Snapshot.of(lineup)
    key = code_for(owner.pk, once, snapshot.digest) if once else random_code()
    if twin := Team.objects.filter(key=key).first():
        if not twin.deleted_at and stored(twin).snapshot == snapshot:
            return twin
        key = random_code()  # that one has had a life since, so this form was sent again on purpose
    return create_teams(owner, [lineup], [key])[0]


@transaction.atomic
def create_teams(owner: Owner, lineups: Sequence[Lineup], keys: Sequence[str] = ()) -> list[Team]:
    if len(lineups) > room_left(owner):
        raise Refusal([too_many_teams()])
    return insert_teams(owner, lineups, keys)


def insert_teams(owner: Owner, lineups: Sequence[Lineup], keys: Sequence[str] = ()) -> list[Team]:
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

    A page gives up on a request when it sends the next, and so may never learn that it was saved. Hence a later request
    of a page may always overwrite an earlier one.
    """
    # With no join: PostgreSQL would drop the row if the save ahead of this one changed its revision.
    last = Team.objects.select_for_update().filter(pk=team.pk).values_list("last_sender", "last_number").first()
    if last is None:
        raise Http404
    now, sender = stored(team), edit.sender if is_code(edit.sender) else ""
    is_same, is_own = now.snapshot == Snapshot.of(lineup), bool(sender) and last[0] == sender
    is_overtaken = is_own and 0 < edit.number <= last[1]
    if is_overtaken or not (now.snapshot.digest == edit.base or (is_own and edit.number)):
        if is_same:
            return
        raise Conflict
    changes: dict[str, object] = {"last_sender": sender, "last_number": edit.number}
    if not is_same or now.revision != lineup.catalogue.revision:
        changes |= _columns(lineup) | {"revision_id": revision_id(lineup.catalogue), "updated_at": timezone.now()}
        team.members.all().delete()
        Member.objects.bulk_create(_member_rows(team, lineup))
    if not is_same:  # a team that is worked on must not be purged with the bin
        changes["deleted_at"] = team.deleted_at = None
    Team.objects.filter(pk=team.pk).update(**changes)


def room_left(owner: Owner) -> int:
    """Within a transaction, which then holds the owner's lock."""
    owner.lock()
    return max(0, MAX_TEAMS - owner.teams.filter(deleted_at=None).count())


def too_many_teams() -> Fault:
    return Fault("too_many_teams", details={"limit": MAX_TEAMS})


def _columns(lineup: Lineup) -> dict[str, object]:
    words = [lineup.name or "", lineup.notes or ""]
    for member in lineup.members:
        entries = filter(None, (member.hero, member.item, *member.skills))
        words += [member.nickname or "", *(name for entry in entries for name in spellings(entry.name))]
    return {"name": lineup.name or "", "notes": lineup.notes or "", "search_text": " ".join(map(fold, words))}


def _member_rows(team: Team, lineup: Lineup) -> Iterator[Member]:
    for position, (hero, nickname, item, trait, points, skills, goals) in enumerate(lineup.members):
        yield Member(
            team=team,
            position=position,
            hero=hero.slug,
            nickname=nickname or "",
            item=item.slug if item else "",
            skills=[skill.slug for skill in skills],
            goals=stored_goals(goals),
            **({"trait": trait.slug, "trait_up": trait.up, "trait_down": trait.down} if trait else {}),
            **{str(stat): spent for stat, spent in points.items()},
        )
