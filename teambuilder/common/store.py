"""Saving, opening and deleting an owner's teams. Each game subclasses `Store` to read and write its members."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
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
from core.schemas import JsonDict
from core.wording.faults import fault_message
from core.wording.names import localized
from packs.catalogue import AnyCatalogue, C
from packs.loading import load_catalogue
from packs.models import Revision
from packs.names import fold, spellings
from packs.repository import MAX_PACK_TEXT_PER_REQUEST, PackRepository, followed_from, revision_id
from teambuilder.common.snapshots import BaseSnapshot, L
from teambuilder.models import Team

MAX_TEAMS = 2000  # of each game
BIN_DAYS, BIN_SIZE = 30, 100
BATCH = 5  # teams written at once: few, as the largest take 5 ms each under the write lock
_READ_AT_ONCE = _DELETED_AT_ONCE = 25

S = TypeVar("S", bound=BaseSnapshot)


class StoredTeam(NamedTuple, Generic[S]):
    key: str
    revision: str  # the digest of the revision that the team was last saved with
    snapshot: S


class EditOrigin(NamedTuple):
    """Identifies the page that an edit comes from, and the version that it started from."""

    base: str  # the digest of the stored team that the edit started from
    sender: str = ""  # a code that identifies one opened page, or one submitted form
    number: int = 0  # how many requests that page has sent


class _NewTeam(NamedTuple):
    """A team's unsaved rows, ready to be inserted."""

    team: Team
    catalogue: AnyCatalogue
    member_rows: list[Model]


class EditConflict(Exception):
    """The team was changed elsewhere after the edit's author loaded it."""


class StaleEdit(EditConflict):
    """A later edit from the same page is already saved."""


class Store(ABC, Generic[C, L, S]):
    game: ClassVar[str]
    too_many: ClassVar[str]  # the code of the fault for an owner who has `MAX_TEAMS`

    @abstractmethod
    def snapshot_of(self, lineup: L) -> S: ...

    @abstractmethod
    def snapshots(self, teams: QuerySet[Team]) -> Iterator[StoredTeam[S]]:
        """Yield the teams, latest first. Use one query, so that a name and members never come from different saves."""

    @abstractmethod
    def _open_snapshot(self, stored: StoredTeam[S], current: C) -> L:
        """Resolve a stored team on `current`, or on its saved revision if `current` breaks it."""

    @abstractmethod
    def _search_words(self, lineup: L) -> Iterable[PackEntry | str | None]:
        """Return the entries and nicknames that a search should match, besides the team's name and notes."""

    @abstractmethod
    def _member_rows(self, team: Team, lineup: L) -> list[Model]:
        """Build the team's unsaved child rows, each after the rows that it points to."""

    @abstractmethod
    def _replace_members(self, team: Team, lineup: L) -> None: ...

    @abstractmethod
    def read_archived(self, row: Any, repository: PackRepository) -> L:
        """Read one team of a "Download all" file. Raises `InvalidInput` or a `ValidationError`."""

    def extra_bytes(self, team_ids: Iterable[int]) -> int:
        """Return the storage that deleting these teams frees, beyond their own `size`."""
        return 0

    def teams_of(self, owner: Owner | None) -> QuerySet[Team]:
        """Return the owner's teams of this game, including those in the bin."""
        teams = Team.objects.filter(owner=owner, game=self.game) if owner else Team.objects.none()
        return teams.select_related("revision__pack__current", "revision__pack__draft", "revision__pack__access")

    def usable_teams(self, owner: Owner | None, pack: str | None = None) -> QuerySet[Team]:
        """Return the owner's teams that are neither in the bin nor on a removed pack, of that pack or of any."""
        teams = self.teams_of(owner).filter(deleted_at=None, revision__pack__access__removed_at=None)
        return teams if pack is None else teams.filter(revision__pack__slug=pack)

    def team_or_404(self, owner: Owner | None, key: str) -> Team:
        """Return the owner's team with this key. Somebody else's team is a 404 too."""
        team = self.teams_of(owner).filter(key=key).first() if is_code(key) else None
        if team is None:
            raise Http404
        return team

    def stored(self, team: Team) -> StoredTeam[S]:
        """Read the team afresh from the database."""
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
        """Resolve the team on its pack's current revision, or on its saved revision if the current one breaks it.

        Raises `Gone` if the operator has removed the pack.
        """
        if team.revision.pack.access.removed_at:
            raise Gone(fault_message(Fault("pack_removed")))
        return self._open_snapshot(self.stored(team), self.current_catalogue(team))

    @transaction.atomic
    def create_team(self, owner: Owner, lineup: L, once: str) -> Team:
        """Store a new team. `once` is the form's code: a form sent twice makes one team. Raises `InvalidInput`."""
        owner.lock()
        snapshot = self.snapshot_of(lineup)
        key = code_for(owner.pk, once, snapshot.digest) if once else random_code()
        if existing := Team.objects.filter(key=key).first():
            if not existing.deleted_at and self.stored(existing).snapshot == snapshot:
                return existing
            key = random_code()  # the first team was edited or deleted since, so the repeat is deliberate
        return self.create_teams(owner, [lineup], [key])[0]

    @transaction.atomic
    def create_teams(self, owner: Owner, lineups: Sequence[L], keys: Sequence[str] = ()) -> list[Team]:
        if len(lineups) > self.room_left(owner):
            raise InvalidInput([self.full_fault()])
        teams = [Team(key=key) for key in keys or [random_code() for _ in lineups]]
        return self._insert([self._prepare(owner, *pair) for pair in zip(teams, lineups, strict=True)])

    def add_missing(self, owner: Owner, teams: Sequence[tuple[Team, L]]) -> tuple[list[Team], set[str]]:
        """Insert the teams whose keys are free. Return those, and the keys of the teams that found no room."""
        new = [self._prepare(owner, team, lineup) for team, lineup in teams]  # slow, so done before taking the lock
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

        With `keep_as`, the overwritten version goes to the bin with that reason. Returns whether one did.
        """
        if keep_as is None:
            self._overwrite(team, lineup, edit, undo)
            return False
        previous = self.open_team(team)  # before the lock, as it may have to load a pack
        with transaction.atomic():
            team.owner.lock()  # lock the owner, then the team: `delete_team` uses the same order
            overwritten = self._overwrite(team, lineup, edit, undo)
            if overwritten is None:
                return False
            if overwritten != self.snapshot_of(previous):
                raise EditConflict
            self.keep_in_bin(team.owner, previous, keep_as)
        return True

    @transaction.atomic
    def _overwrite(self, team: Team, lineup: L, edit: EditOrigin, undo: str) -> S | None:
        """Save the edit. Return the snapshot that it replaced, or `None` if nothing changed.

        A page aborts a request when it sends the next, so it may never learn that the first was saved.
        A page's later request may therefore always overwrite its earlier one.
        """
        # No join here: PostgreSQL would drop the row if a concurrent save changed its revision.
        row = Team.objects.select_for_update().filter(pk=team.pk)
        last = row.values_list("last_sender", "last_number", "size").first()
        if last is None:
            raise Http404
        last_sender, last_number, old_size = last
        stored, sender = self.stored(team), edit.sender if is_code(edit.sender) else ""
        snapshot = self.snapshot_of(lineup)
        is_same, is_same_page = stored.snapshot == snapshot, bool(sender) and last_sender == sender
        is_stale = is_same_page and 0 < edit.number <= last_number
        if is_stale or not (stored.snapshot.digest == edit.base or (is_same_page and edit.number)):
            if is_same:
                return None
            raise StaleEdit if is_stale else EditConflict
        changes: dict[str, object] = {"last_sender": sender, "last_number": edit.number, "undo": undo}
        if not is_same or stored.revision != lineup.catalogue.revision:
            changes |= self._columns(lineup)
            changes |= {"revision_id": revision_id(lineup.catalogue), "updated_at": timezone.now()}
            self._replace_members(team, lineup)
        changes["size"] = size = _size(snapshot) + len(undo.encode())
        charge_storage(size - (old_size or _size(stored.snapshot)))
        if not is_same:
            changes["deleted_at"] = team.deleted_at = None  # a team that is worked on must not be purged with the bin
        Team.objects.filter(pk=team.pk).update(**changes)
        return None if is_same else stored.snapshot

    @transaction.atomic
    def keep_unsaved(self, team: Team, lineup: L, edit: EditOrigin) -> None:
        """Put a conflicting edit in the bin, replacing the same page's earlier attempts."""
        team.owner.lock()
        if edit.number and self._unsaved(team, edit).filter(last_number__gt=edit.number).exists():
            return
        self.discard_unsaved(team, edit)
        binned = self.keep_in_bin(team.owner, lineup, Team.BinReason.UNSAVED)
        Team.objects.filter(pk=binned.pk).update(last_sender=_conflict_code(team, edit), last_number=edit.number)

    @transaction.atomic
    def discard_unsaved(self, team: Team, edit: EditOrigin) -> None:
        """Remove the copy that `keep_unsaved` made, once the edit has been saved after all."""
        _delete_for_good(self._unsaved(team, edit))

    def _unsaved(self, team: Team, edit: EditOrigin) -> QuerySet[Team]:
        binned = team.owner.teams.filter(deleted_at__isnull=False, bin_reason=Team.BinReason.UNSAVED)
        return binned.filter(last_sender=_conflict_code(team, edit))

    def room_left(self, owner: Owner) -> int:
        """Return how many more teams the owner may have. Call it in a transaction: it locks the owner."""
        owner.lock()
        return max(0, MAX_TEAMS - owner.teams.filter(game=self.game, deleted_at=None).count())

    def full_fault(self) -> Fault:
        return Fault(self.too_many, details={"limit": MAX_TEAMS})

    def binned(self, owner: Owner | None) -> QuerySet[Team]:
        """Return the teams under “Recently deleted”: deleted teams, and overwritten versions."""
        since = timezone.now() - timedelta(days=BIN_DAYS)
        return self.teams_of(owner).filter(deleted_at__gte=since).order_by("-deleted_at")[:BIN_SIZE]

    def without_repeats(self, binned: Sequence[Team]) -> list[Team]:
        """Leave out each kept version that is the same as a later one, or as a deleted team.

        The repeats stay stored, since the page that made an unsaved version may yet discard it.
        """
        counts = Counter(team.search_text for team in binned)
        alike = Team.objects.filter(pk__in=[team.pk for team in binned if counts[team.search_text] > 1])
        digests = {stored.key: stored.snapshot.digest for stored in self.snapshots_in_batches(alike)}
        deleted = {team.key for team in binned if team.bin_reason in ("", Team.BinReason.DELETED)}
        seen, shown = {digests.get(key, key) for key in deleted}, []
        for team in binned:
            digest = digests.get(team.key, team.key)
            if team.key in deleted or digest not in seen:
                shown.append(team)
            seen.add(digest)
        return shown

    @transaction.atomic
    def delete_team(self, team: Team, reason: Team.BinReason = Team.BinReason.DELETED) -> None:
        """Move the team to the bin, and drop the bin's oldest teams if it is full."""
        team.owner.lock()
        Team.objects.filter(pk=team.pk, deleted_at=None).update(deleted_at=timezone.now(), bin_reason=reason)
        binned = list(self.binned(team.owner).values_list("pk", flat=True))
        old = team.owner.teams.filter(game=self.game).exclude(deleted_at=None).exclude(pk__in=binned)
        _delete_for_good(old.order_by("deleted_at")[:_DELETED_AT_ONCE])  # merged owners may have many to drop

    @transaction.atomic
    def keep_in_bin(self, owner: Owner, lineup: L, reason: Team.BinReason) -> Team:
        team = self._insert([self._prepare(owner, Team(), lineup)])[0]
        self.delete_team(team, reason)
        return team

    @transaction.atomic
    def restore_team(self, team: Team) -> None:
        """Take the team out of the bin. Raises `InvalidInput` if the owner has no room for it."""
        if team.deleted_at:
            if not self.room_left(team.owner):
                raise InvalidInput([self.full_fault()])
            Team.objects.filter(pk=team.pk).update(deleted_at=None)
            team.deleted_at = None

    def _prepare(self, owner: Owner, team: Team, lineup: L) -> _NewTeam:
        """Fill in an unsaved `Team` from the lineup, and build its members' rows."""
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
        for word in filter(None, self._search_words(lineup)):
            words += [word] if isinstance(word, str) else spellings(word.name)
        search_text = " ".join(map(fold, dict.fromkeys(words)))
        return {"name": lineup.name or "", "notes": lineup.notes or "", "search_text": search_text}


def _size(snapshot: BaseSnapshot) -> int:
    """Estimate the bytes that a team takes in the database. Its search text and members' rows double its text."""
    return 2 * (len(snapshot.text.encode()) + ROW_BYTES)


STORES: dict[str, Store[Any, Any, Any]] = {}  # by the game's name. They are added when Django starts.


def _conflict_code(team: Team, edit: EditOrigin) -> str:
    return code_for(team.key, edit.sender, edit.base)


def delete_in_batches(teams: QuerySet[Team]) -> None:
    """Delete teams for good. Call it outside any transaction, so that others can write between two batches."""
    for batch in batches_to_write(teams, _DELETED_AT_ONCE):
        with transaction.atomic():
            _delete_for_good(batch)


def _delete_for_good(teams: QuerySet[Team]) -> None:
    # Locked, so that a team which is being saved or restored, and so leaves the bin, is not deleted.
    sizes = dict(teams.select_for_update(of=["self"]).values_list("pk", "size"))
    others = sum(store.extra_bytes(sizes) for store in STORES.values())
    Team.objects.filter(pk__in=sizes).only("pk").delete()
    charge_storage(-sum(sizes.values()) - others)


def search_teams(teams: QuerySet[Team], search: str) -> QuerySet[Team]:
    """Keep the teams whose search text holds every word of `search`."""
    for word in fold(search[:200].replace("\0", "")).split()[:10]:
        teams = teams.filter(search_text__contains=word)
    return teams


def put_first(teams: QuerySet[Team], key: str) -> QuerySet[Team]:
    """Order the teams so that the one with this key comes first."""
    return teams.order_by(Case(When(key=key, then=0), default=1), "-updated_at", "-id") if is_code(key) else teams


def followed_revision(team: Team) -> Revision:
    """Return the revision that the team opens on, unless that would break it."""
    return followed_from(team.revision)


def list_rows(teams: Iterable[Team], make_row: Callable[[Team, Any], JsonDict]) -> list[JsonDict]:
    """Return `make_row(team, catalogue)` for each team, in order.

    Revisions are loaded smallest first. Once the request's allowance of pack text is spent, `catalogue` is `None`.
    """
    rows, room = {team: JsonDict() for team in teams}, MAX_PACK_TEXT_PER_REQUEST
    by_size = sorted(rows, key=lambda team: (followed_revision(team).size, followed_revision(team).pk))
    for revision, group in groupby(by_size, followed_revision):
        room -= revision.size
        for team in group:
            catalogue = load_catalogue(team.revision.pack.slug, revision.digest) if room >= 0 else None
            pack = localized(catalogue.pack.name) if catalogue else team.revision.pack.slug
            rows[team] = {"team": team, "pack": pack} | make_row(team, catalogue)
    return list(rows.values())
