"""An owner's teams in the database. Each game's subclass says how its members are written and read back."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from typing import ClassVar, Generic, NamedTuple, TypeVar, cast

from django.db import transaction
from django.db.models import Case, QuerySet, When
from django.http import Http404
from django.utils import timezone

from owners.models import Owner
from pages.codes import code_for, is_code, random_code
from pages.dead_ends import Gone
from rules.entry import PackEntry
from rules.faults import Fault, Refusal
from rules.packs.base import C
from rules.packs.games import Game
from rules.packs.names import fold, spellings
from rules.packs.shelf import any_catalogue_at, revision_id
from rules.wording.faults import fault_message
from teambuilder.kept import AnyLineup, BaseSnapshot
from teambuilder.models import Team

MAX_TEAMS = 2000  # of each game
BIN_DAYS, BIN_SIZE = 30, 100

L = TypeVar("L", bound=AnyLineup)
S = TypeVar("S", bound=BaseSnapshot)


class Stored(NamedTuple, Generic[S]):
    key: str
    revision: str  # the one that it was last saved with
    snapshot: S


class Edit(NamedTuple):
    """Where a change comes from."""

    base: str  # the digest of the team as its author last saw it stored
    sender: str = ""  # a code for each page that is opened, or for each form that is sent
    number: int = 0  # counts that page's requests


class Conflict(Exception):
    """The team has changed elsewhere since the edit's author saw it."""


class Store(ABC, Generic[C, L, S]):
    game: ClassVar[Game]
    too_many: ClassVar[str]  # a fault's code

    @abstractmethod
    def snapshot_of(self, lineup: L) -> S: ...

    @abstractmethod
    def snapshots(self, teams: QuerySet[Team]) -> Iterator[Stored[S]]:
        """The latest first. In one query, so that no team has the name of one save and the members of another."""

    @abstractmethod
    def _opened(self, stored: Stored[S], current: C) -> L: ...

    @abstractmethod
    def _words(self, lineup: L) -> Iterable[PackEntry | str | None]:
        """What a search finds it by, besides its name and notes."""

    @abstractmethod
    def _write_members(self, teams: Sequence[tuple[Team, L]], replace: bool) -> None: ...

    def teams_of(self, owner: Owner | None) -> QuerySet[Team]:
        """Those in the bin too."""
        teams = Team.objects.filter(owner=owner, game=self.game) if owner else Team.objects.none()
        return teams.select_related("revision__pack__current", "revision__pack__access")

    def team_or_404(self, owner: Owner | None, key: str) -> Team:
        """Somebody else's team is as absent as one that never was."""
        team = self.teams_of(owner).filter(key=key).first() if is_code(key) else None
        if team is None:
            raise Http404
        return team

    def stored(self, team: Team) -> Stored[S]:
        """As it is now."""
        found = next(self.snapshots(Team.objects.filter(pk=team.pk)), None)
        if found is None:
            raise Http404
        return found

    def current_catalogue(self, team: Team) -> C:
        pack = team.revision.pack
        return cast(C, any_catalogue_at(pack.slug, (pack.current or team.revision).digest))

    def open_team(self, team: Team) -> L:
        """On its pack's current revision, unless that breaks it: then on the last that it was saved with.

        Raises `Gone` if the operator has removed its pack.
        """
        if team.revision.pack.access.removed_at:
            raise Gone(fault_message(Fault("pack_removed")))
        return self._opened(self.stored(team), self.current_catalogue(team))

    @transaction.atomic
    def create_team(self, owner: Owner, lineup: L, once: str) -> Team:
        """`once` is a code that came with the form: sent twice, it makes one team. Raises a `Refusal`."""
        owner.lock()
        snapshot = self.snapshot_of(lineup)
        key = code_for(owner.pk, once, snapshot.digest) if once else random_code()
        if twin := Team.objects.filter(key=key).first():
            if not twin.deleted_at and self.stored(twin).snapshot == snapshot:
                return twin
            key = random_code()  # that one has had a life since, so this form was sent again on purpose
        return self.create_teams(owner, [lineup], [key])[0]

    @transaction.atomic
    def create_teams(self, owner: Owner, lineups: Sequence[L], keys: Sequence[str] = ()) -> list[Team]:
        if len(lineups) > self.room_left(owner):
            raise Refusal([self.full_fault()])
        return self._insert(owner, lineups, keys)

    @transaction.atomic
    def save_edit(self, team: Team, lineup: L, edit: Edit) -> None:
        """Raises `Conflict` rather than overwrite what the edit's author has not seen.

        A page gives up on a request when it sends the next, and so may never learn that it was saved. Hence a later
        request of a page may always overwrite an earlier one.
        """
        # With no join: PostgreSQL would drop the row if the save ahead of this one changed its revision.
        last = Team.objects.select_for_update().filter(pk=team.pk).values_list("last_sender", "last_number").first()
        if last is None:
            raise Http404
        now, sender = self.stored(team), edit.sender if is_code(edit.sender) else ""
        is_same, is_own = now.snapshot == self.snapshot_of(lineup), bool(sender) and last[0] == sender
        is_overtaken = is_own and 0 < edit.number <= last[1]
        if is_overtaken or not (now.snapshot.digest == edit.base or (is_own and edit.number)):
            if is_same:
                return
            raise Conflict
        changes: dict[str, object] = {"last_sender": sender, "last_number": edit.number}
        if not is_same or now.revision != lineup.catalogue.revision:
            changes |= self._columns(lineup)
            changes |= {"revision_id": revision_id(lineup.catalogue), "updated_at": timezone.now()}
            self._write_members([(team, lineup)], replace=True)
        if not is_same:  # a team that is worked on must not be purged with the bin
            changes["deleted_at"] = team.deleted_at = None
        Team.objects.filter(pk=team.pk).update(**changes)

    def room_left(self, owner: Owner) -> int:
        """Within a transaction, which then holds the owner's lock."""
        owner.lock()
        return max(0, MAX_TEAMS - owner.teams.filter(game=self.game, deleted_at=None).count())

    def full_fault(self) -> Fault:
        return Fault(self.too_many, details={"limit": MAX_TEAMS})

    def binned(self, owner: Owner | None) -> QuerySet[Team]:
        """Deleted teams, and versions that were overwritten, which are kept for a while."""
        since = timezone.now() - timedelta(days=BIN_DAYS)
        return self.teams_of(owner).filter(deleted_at__gte=since).order_by("-deleted_at")[:BIN_SIZE]

    @transaction.atomic
    def delete_team(self, team: Team) -> None:
        """Into the bin, which is tidied now: nothing else would."""
        team.owner.lock()
        Team.objects.filter(pk=team.pk, deleted_at=None).update(deleted_at=timezone.now())
        kept = list(self.binned(team.owner).values_list("pk", flat=True))
        # Locked, so that one which is being saved, and so leaves the bin, is not erased.
        old = team.owner.teams.select_for_update().filter(game=self.game).exclude(deleted_at=None).exclude(pk__in=kept)
        Team.objects.filter(pk__in=list(old.values_list("pk", flat=True))).delete()

    @transaction.atomic
    def keep_in_bin(self, owner: Owner, lineup: L) -> None:
        self.delete_team(self._insert(owner, [lineup])[0])

    @transaction.atomic
    def restore_team(self, team: Team) -> None:
        """Raises a `Refusal`."""
        if team.deleted_at:
            if not self.room_left(team.owner):
                raise Refusal([self.full_fault()])
            Team.objects.filter(pk=team.pk).update(deleted_at=None)
            team.deleted_at = None

    def _insert(self, owner: Owner, lineups: Sequence[L], keys: Sequence[str] = ()) -> list[Team]:
        revisions = {catalogue: revision_id(catalogue) for catalogue in {lineup.catalogue for lineup in lineups}}
        teams = [
            Team(key=key, owner=owner, game=self.game, revision_id=revisions[each.catalogue], **self._columns(each))
            for each, key in zip(lineups, keys or [random_code() for _ in lineups], strict=True)
        ]
        Team.objects.bulk_create(teams)
        self._write_members(list(zip(teams, lineups, strict=True)), replace=False)
        return teams

    def _columns(self, lineup: L) -> dict[str, object]:
        words = [lineup.name or "", lineup.notes or ""]
        for word in filter(None, self._words(lineup)):
            words += [word] if isinstance(word, str) else spellings(word.name)
        return {"name": lineup.name or "", "notes": lineup.notes or "", "search_text": " ".join(map(fold, words))}


def matching(teams: QuerySet[Team], search: str) -> QuerySet[Team]:
    for word in fold(search[:200].replace("\0", "")).split()[:10]:
        teams = teams.filter(search_text__contains=word)
    return teams


def with_first(teams: QuerySet[Team], key: str) -> QuerySet[Team]:
    return teams.order_by(Case(When(key=key, then=0), default=1), "-updated_at", "-id") if is_code(key) else teams
