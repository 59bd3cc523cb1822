"""An owner's teams in the database. Each game's subclass says how its members are written and read back."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from itertools import groupby
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from django.db import transaction
from django.db.models import Case, Model, QuerySet, When
from django.http import Http404
from django.utils import timezone

from core.entry import PackEntry
from core.faults import Fault, InvalidInput
from core.owners.batches import batches_to_write, in_batches
from core.owners.models import Owner
from core.owners.storage import ROW_BYTES, charge_storage
from core.pages.codes import code_for, is_code, random_code
from core.pages.responses import Gone
from core.wording.faults import fault_message
from packs.catalogue import AnyCatalogue, C
from packs.loading import load_catalogue
from packs.models import Revision
from packs.names import fold, spellings
from packs.repository import MAX_PACK_TEXT_PER_REQUEST, PackRepository, is_open, revision_id
from teambuilder.common.snapshots import AnyLineup, BaseSnapshot
from teambuilder.models import Team

MAX_TEAMS = 2000  # of each game
BIN_DAYS, BIN_SIZE = 30, 100
BATCH = 5  # teams written at once: few, as the largest take 5 ms each under the write lock
_READ_AT_ONCE = _DELETED_AT_ONCE = 25

L = TypeVar("L", bound=AnyLineup)
S = TypeVar("S", bound=BaseSnapshot)


class StoredTeam(NamedTuple, Generic[S]):
    key: str
    revision: str  # the one that it was last saved with
    snapshot: S


class EditOrigin(NamedTuple):
    """Where a change comes from."""

    base: str  # the digest of the team as its author last saw it stored
    sender: str = ""  # a code for each page that is opened, or for each form that is sent
    number: int = 0  # counts that page's requests


class _NewTeam(NamedTuple):
    """Rows that are ready to be inserted."""

    team: Team
    catalogue: AnyCatalogue
    member_rows: list[Model]


class EditConflict(Exception):
    """The team has changed elsewhere since the edit's author saw it."""


class StaleEdit(EditConflict):
    """A later edit of the same page is already saved."""


class Store(ABC, Generic[C, L, S]):
    game: ClassVar[str]
    too_many: ClassVar[str]  # a fault's code

    @abstractmethod
    def snapshot_of(self, lineup: L) -> S: ...

    @abstractmethod
    def snapshots(self, teams: QuerySet[Team]) -> Iterator[StoredTeam[S]]:
        """The latest first. In one query, so that no team has the name of one save and the members of another."""

    @abstractmethod
    def _opened(self, stored: StoredTeam[S], current: C) -> L: ...

    @abstractmethod
    def _words(self, lineup: L) -> Iterable[PackEntry | str | None]:
        """What a search finds it by, besides its name and notes."""

    @abstractmethod
    def _member_rows(self, team: Team, lineup: L) -> list[Model]:
        """The unsaved rows that hang from the team's. Each comes after any that it points to."""

    @abstractmethod
    def _replace_members(self, team: Team, lineup: L) -> None: ...

    @abstractmethod
    def read_row(self, row: Any, repository: PackRepository) -> L:
        """Read one team of a "Download all" file. Raises `InvalidInput` or a `ValidationError`."""

    def other_bytes(self, team_ids: Iterable[int]) -> int:
        """The storage that is freed with these teams, beyond their own `size`."""
        return 0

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

    def stored(self, team: Team) -> StoredTeam[S]:
        """As it is now."""
        found = next(self.snapshots(Team.objects.filter(pk=team.pk)), None)
        if found is None:
            raise Http404
        return found

    def snapshots_in_batches(self, teams: QuerySet[Team]) -> Iterator[StoredTeam[S]]:
        """Like `snapshots`, for any number of teams."""
        return (stored for batch in in_batches(teams, _READ_AT_ONCE) for stored in self.snapshots(batch))

    def current_catalogue(self, team: Team) -> C:
        return cast(C, load_catalogue(team.revision.pack.slug, followed_revision(team).digest))

    def open_team(self, team: Team) -> L:
        """On its pack's current revision, unless that breaks it: then on the last that it was saved with.

        Raises `Gone` if the operator has removed its pack.
        """
        if team.revision.pack.access.removed_at:
            raise Gone(fault_message(Fault("pack_removed")))
        return self._opened(self.stored(team), self.current_catalogue(team))

    @transaction.atomic
    def create_team(self, owner: Owner, lineup: L, once: str) -> Team:
        """`once` is a code that came with the form: sent twice, it makes one team. Raises `InvalidInput`."""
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
            raise InvalidInput([self.full_fault()])
        teams = [Team(key=key) for key in keys or [random_code() for _ in lineups]]
        return self._insert([self._prepare(owner, *pair) for pair in zip(teams, lineups, strict=True)])

    def add_missing(self, owner: Owner, teams: Sequence[tuple[Team, L]]) -> tuple[list[Team], set[str]]:
        """Stores each new row whose key is not taken. Gives those, and the keys of any for which there was no room."""
        new = [self._prepare(owner, team, lineup) for team, lineup in teams]  # before the lock, as it is the slow part
        with transaction.atomic():
            room = self.room_left(owner)
            taken = set(Team.objects.filter(key__in=[each.team.key for each in new]).values_list("key", flat=True))
            missing = [each for each in new if each.team.key not in taken]
            no_room = set([each.team.key for each in missing if not each.team.deleted_at][room:])
            return self._insert([each for each in missing if each.team.key not in no_room]), no_room

    def save_edit(
        self, team: Team, lineup: L, edit: EditOrigin, *, undo: str = "", keep_as: Team.BinReason | None = None
    ) -> bool:
        """Change a stored team. Raises `EditConflict` rather than overwrite a version that the author has not seen.

        With `keep_as`, the version that is overwritten goes to the bin for that reason. Tells whether one did.
        """
        if keep_as is None:
            self._overwrite(team, lineup, edit, undo)
            return False
        previous = self.open_team(team)  # before the lock, as it may have to load a pack
        with transaction.atomic():
            team.owner.lock()  # before the team's, in the order that the bin takes them
            overwritten = self._overwrite(team, lineup, edit, undo)
            if overwritten is None:
                return False
            if overwritten != self.snapshot_of(previous):
                raise EditConflict
            self.keep_in_bin(team.owner, previous, keep_as)
        return True

    @transaction.atomic
    def _overwrite(self, team: Team, lineup: L, edit: EditOrigin, undo: str) -> S | None:
        """Gives what was stored before, unless that was the same.

        A page gives up on a request when it sends the next, and so may never learn that it was saved. Hence a later
        request of a page may always overwrite an earlier one.
        """
        # With no join: PostgreSQL would drop the row if the save ahead of this one changed its revision.
        row = Team.objects.select_for_update().filter(pk=team.pk)
        last = row.values_list("last_sender", "last_number", "size").first()
        if last is None:
            raise Http404
        last_sender, last_number, old_size = last
        now, sender = self.stored(team), edit.sender if is_code(edit.sender) else ""
        snapshot = self.snapshot_of(lineup)
        is_same, is_own = now.snapshot == snapshot, bool(sender) and last_sender == sender
        is_overtaken = is_own and 0 < edit.number <= last_number
        if is_overtaken or not (now.snapshot.digest == edit.base or (is_own and edit.number)):
            if is_same:
                return None
            raise StaleEdit if is_overtaken else EditConflict
        changes: dict[str, object] = {"last_sender": sender, "last_number": edit.number, "undo": undo}
        if not is_same or now.revision != lineup.catalogue.revision:
            changes |= self._columns(lineup)
            changes |= {"revision_id": revision_id(lineup.catalogue), "updated_at": timezone.now()}
            self._replace_members(team, lineup)
        changes["size"] = size = _size(snapshot) + len(undo.encode())
        charge_storage(size - (old_size or _size(now.snapshot)))
        if not is_same:
            changes["deleted_at"] = team.deleted_at = None  # a team that is worked on must not be purged with the bin
        Team.objects.filter(pk=team.pk).update(**changes)
        return None if is_same else now.snapshot

    @transaction.atomic
    def keep_unsaved(self, team: Team, lineup: L, edit: EditOrigin) -> None:
        """Puts an edit that met a conflict in the bin, in place of the same page's earlier attempts."""
        team.owner.lock()
        if edit.number and self._unsaved(team, edit).filter(last_number__gt=edit.number).exists():
            return
        self.discard_unsaved(team, edit)
        kept = self.keep_in_bin(team.owner, lineup, Team.BinReason.UNSAVED)
        Team.objects.filter(pk=kept.pk).update(last_sender=_conflict_code(team, edit), last_number=edit.number)

    @transaction.atomic
    def discard_unsaved(self, team: Team, edit: EditOrigin) -> None:
        """Undoes `keep_unsaved`, once the edit has been saved after all."""
        _delete_for_good(self._unsaved(team, edit))

    def _unsaved(self, team: Team, edit: EditOrigin) -> QuerySet[Team]:
        binned = team.owner.teams.filter(deleted_at__isnull=False, bin_reason=Team.BinReason.UNSAVED)
        return binned.filter(last_sender=_conflict_code(team, edit))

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
    def delete_team(self, team: Team, reason: Team.BinReason = Team.BinReason.DELETED) -> None:
        """Into the bin, from which the oldest are dropped if it is full."""
        team.owner.lock()
        Team.objects.filter(pk=team.pk, deleted_at=None).update(deleted_at=timezone.now(), bin_reason=reason)
        kept = list(self.binned(team.owner).values_list("pk", flat=True))
        old = team.owner.teams.filter(game=self.game).exclude(deleted_at=None).exclude(pk__in=kept)
        _delete_for_good(old.order_by("deleted_at")[:_DELETED_AT_ONCE])  # merged owners may have many to drop

    @transaction.atomic
    def keep_in_bin(self, owner: Owner, lineup: L, reason: Team.BinReason) -> Team:
        team = self._insert([self._prepare(owner, Team(), lineup)])[0]
        self.delete_team(team, reason)
        return team

    @transaction.atomic
    def restore_team(self, team: Team) -> None:
        """Raises `InvalidInput`."""
        if team.deleted_at:
            if not self.room_left(team.owner):
                raise InvalidInput([self.full_fault()])
            Team.objects.filter(pk=team.pk).update(deleted_at=None)
            team.deleted_at = None

    def _prepare(self, owner: Owner, team: Team, lineup: L) -> _NewTeam:
        """Fills in a new row from its lineup."""
        team.owner, team.game, team.size = owner, self.game, _size(self.snapshot_of(lineup))
        for column, value in self._columns(lineup).items():
            setattr(team, column, value)
        return _NewTeam(team, lineup.catalogue, self._member_rows(team, lineup))

    def _insert(self, new: Sequence[_NewTeam]) -> list[Team]:
        revisions = {catalogue: revision_id(catalogue) for catalogue in {each.catalogue for each in new}}
        by_model: dict[type[Model], list[Model]] = {}
        for team, catalogue, member_rows in new:
            team.revision_id = revisions[catalogue]
            for row in (team, *member_rows):
                by_model.setdefault(type(row), []).append(row)
        charge_storage(sum(each.team.size for each in new))
        for model, rows in by_model.items():
            model._default_manager.bulk_create(rows)
        # A team and its warband point at each other. Such cycles would pile up in memory during a long load.
        for row in (row for each in new for row in each.member_rows):
            row._state.fields_cache.clear()
        return [each.team for each in new]

    def _columns(self, lineup: L) -> dict[str, object]:
        words = [lineup.name or "", lineup.notes or ""]
        for word in filter(None, self._words(lineup)):
            words += [word] if isinstance(word, str) else spellings(word.name)
        search_text = " ".join(map(fold, dict.fromkeys(words)))
        return {"name": lineup.name or "", "notes": lineup.notes or "", "search_text": search_text}


def _size(snapshot: BaseSnapshot) -> int:
    """About the bytes that a team takes in the database. Its search text and its members' rows double its text."""
    return 2 * (len(snapshot.text.encode()) + ROW_BYTES)


STORES: dict[str, Store[Any, Any, Any]] = {}  # by the game's name. Each game's app adds its own when Django starts.


def _conflict_code(team: Team, edit: EditOrigin) -> str:
    return code_for(team.key, edit.sender, edit.base)


def delete_in_batches(teams: QuerySet[Team]) -> None:
    """Deletes them for good. Call it outside any transaction, so that others can write between two batches."""
    for batch in batches_to_write(teams, _DELETED_AT_ONCE):
        with transaction.atomic():
            _delete_for_good(batch)


def _delete_for_good(teams: QuerySet[Team]) -> None:
    # Locked, so that a team which is being saved or restored, and so leaves the bin, is not deleted.
    sizes = dict(teams.select_for_update(of=["self"]).values_list("pk", "size"))
    others = sum(store.other_bytes(sizes) for store in STORES.values())
    Team.objects.filter(pk__in=sizes).only("pk").delete()
    charge_storage(-sum(sizes.values()) - others)


def search_teams(teams: QuerySet[Team], search: str) -> QuerySet[Team]:
    for word in fold(search[:200].replace("\0", "")).split()[:10]:
        teams = teams.filter(search_text__contains=word)
    return teams


def put_first(teams: QuerySet[Team], key: str) -> QuerySet[Team]:
    return teams.order_by(Case(When(key=key, then=0), default=1), "-updated_at", "-id") if is_code(key) else teams


def followed_revision(team: Team) -> Revision:
    """The current one. If the pack is somebody else's and private, the one that the team was saved with."""
    pack = team.revision.pack
    return pack.current if pack.current and is_open(pack.access) else team.revision


def with_catalogues(teams: Iterable[Team]) -> Iterator[tuple[Team, Any]]:
    """Each with the revision that it follows, smallest first, or with `None` once a page has loaded all that it may."""
    room = MAX_PACK_TEXT_PER_REQUEST
    in_order = sorted(teams, key=lambda team: (followed_revision(team).size, followed_revision(team).pk))
    for revision, group in groupby(in_order, followed_revision):
        room -= revision.size
        for team in group:
            yield team, load_catalogue(team.revision.pack.slug, revision.digest) if room >= 0 else None
