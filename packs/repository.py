"""Finding the revision that a request names, if the visitor may open it."""

import re
from functools import cached_property
from typing import NamedTuple, cast

from django.db import connection
from django.db.models import QuerySet

from core.faults import Fault, InvalidInput
from core.owners.visitor import is_operator
from core.schemas import SLUG_PATTERN
from packs.canonical import REVISION_DIGITS
from packs.catalogue import AnyCatalogue, C
from packs.games import GAMES, other_game
from packs.loading import load_catalogue, pack_erased_error
from packs.maintainers import is_maintainer
from packs.models import Access, Pack, Revision
from packs.names import NameIndex, Suggester

MAX_REVISIONS_NAMED = 16  # how many revisions one request may load
MAX_PACK_TEXT_PER_REQUEST = 12 * 1024 * 1024  # the largest pack fits

_SLUG = re.compile(SLUG_PATTERN)
_DIGEST = re.compile(f"[0-9a-f]{{{REVISION_DIGITS}}}")
# Raw SQL, because the ORM takes longer to build this query than a calculation takes.
_FIND = (
    "SELECT r.digest, p.game, a.removed_at IS NOT NULL, a.shared_at IS NOT NULL, a.owner_id, p.id,"
    " p.draft_id, r.is_held FROM rules_pack p"
    " JOIN rules_access a ON a.pack_id = p.id JOIN rules_revision r ON r.pack_id = p.id WHERE p.slug = %s AND "
)
_CURRENT, _PINNED = f"{_FIND}r.id = p.current_id", f"{_FIND}r.digest = %s"


class _PackRow(NamedTuple):
    digest: str
    game: str
    is_removed: bool
    is_shared: bool
    owner_id: int | None
    pack_id: int
    draft_id: int | None
    is_held: bool


class PackRepository:
    """Finds packs for one request. Each name costs one query, however often it is asked for.

    A private pack opens by its slug only for its owner, its maintainers and the operator: see `is_operator`. A slug
    always means the released revision, whoever asks.
    """

    def __init__(self, max_revisions: int = MAX_REVISIONS_NAMED) -> None:
        self._max_revisions = max_revisions
        self.suggester = Suggester()
        self._found: dict[tuple[str, str | None], AnyCatalogue | Fault] = {}
        self._revisions: dict[tuple[str, str], AnyCatalogue] = {}
        self._indexes: dict[str | None, NameIndex] = {}
        self._drafts: dict[str, int | None] = {}  # by the slug of each pack found

    def find_any(self, name: str) -> AnyCatalogue | Fault:
        """Like `find`, for a pack of any game."""
        return self._find(name, None)

    def find(self, wanted: type[C], name: str) -> C | Fault:
        """Find a pack by its slug or name, with `@revision` to pin one. A pack of another game is a fault."""
        return cast("C | Fault", self._find(name, wanted.game))

    def require(self, wanted: type[C], name: str) -> C:
        """Like `find`, but raise the fault as an `InvalidInput` on the request's `pack`."""
        if isinstance(found := self.find(wanted, name), Fault):
            raise InvalidInput([found.under("pack")])
        return found

    def find_latest(self, wanted: type[C], name: str) -> C | Fault:
        """Find the current revision, ignoring any `@revision` unless the pack is somebody else's and private.

        An unreleased `@revision` is newer than the current one: see `followed_from`.
        """
        label, _at, digest = name.partition("@")
        current = self.find(wanted, label)
        if isinstance(current, Fault):
            return self.find(wanted, name) if current.details.get("kind") == "private_packs" else current
        if self._drafts[current.slug] and _DIGEST.fullmatch(digest):
            held = Revision.objects.filter(pack__slug=current.slug, digest=digest, is_held=True).first()
            return self.find(wanted, f"{current.slug}@{followed_from(held).digest}") if held else current
        return current

    def edited(self, catalogue: C) -> C:
        """Return the revision that an edit of this pack changes: its draft, or else its current one.

        It is for those who may edit the pack, which the caller must have checked.
        """
        current = self.require(type(catalogue), catalogue.slug)
        if draft_id := self._drafts[current.slug]:
            digest = Revision.objects.filter(pk=draft_id).values_list("digest", flat=True).first()
            return self.require(type(catalogue), f"{current.slug}@{digest}")
        return current

    def require_latest(self, wanted: type[C], name: str) -> C:
        """Like `find_latest`, but raise the fault as an `InvalidInput` on the request's `pack`."""
        if isinstance(found := self.find_latest(wanted, name), Fault):
            raise InvalidInput([found.under("pack")])
        return found

    def latest(self, catalogue: C) -> C:
        return self.require_latest(type(catalogue), catalogue.pinned)

    def _find(self, name: str, game: str | None) -> AnyCatalogue | Fault:
        if (name, game) not in self._found:
            self._found[name, game] = self._look_up(name, game)
        return self._found[name, game]

    def _look_up(self, name: str, game: str | None) -> AnyCatalogue | Fault:
        label, pinned, digest = name.partition("@")
        digest = digest.strip().lower()
        if _SLUG.fullmatch(label) and (found := self._load(label, digest if pinned else None, game)):
            return found
        index = self._index(game)
        if slug := index.find(label):
            found = self._load(slug, digest if pinned else None, game) if slug != label else None
            return found or Fault("unknown", (), {"kind": "revisions", "given": digest}, (slug,))
        # The @ may be part of the name. Other games' packs are searched too, so that the fault can name the game.
        slug = index.find(name) or self._index(None).find(label) or self._index(None).find(name)
        return (slug and self._load(slug, None, game)) or self.suggester.unknown(index, "packs", label)

    @cached_property
    def _listed(self) -> list[tuple[str, str, str, str]]:
        # Links may name a bundled pack in words, and keep working if the operator unlists it.
        bundled = Pack.objects.filter(slug__in=[game.default_pack for game in GAMES.values()])
        return list((listed_packs() | bundled).values_list("game", "slug", "name_en", "name_fr"))

    def _index(self, game: str | None) -> NameIndex:
        if game not in self._indexes:
            self._indexes[game] = NameIndex(
                (slug, names) for pack_game, slug, *names in self._listed if game in (None, pack_game)
            )
        return self._indexes[game]

    def _load(self, slug: str, digest: str | None, game: str | None) -> AnyCatalogue | Fault | None:
        if (row := _stored_row(slug, digest)) is None or row.game not in GAMES:
            return None
        if row.is_removed:
            return Fault("pack_removed")
        if digest is None and not _may_browse(row.is_shared, row.owner_id, row.pack_id):
            return Fault("unknown", details={"kind": "private_packs", "given": slug})
        if game not in (None, row.game):
            return other_game(row.game)
        self._drafts[slug] = row.draft_id
        if (slug, row.digest) not in self._revisions:
            # Loading a revision takes time and memory, so one request may not name many.
            size = sum(catalogue.size for catalogue in self._revisions.values())
            if len(self._revisions) >= self._max_revisions or size > MAX_PACK_TEXT_PER_REQUEST:
                return Fault("too_many_packs", details={"limit": len(self._revisions)})
            self._revisions[slug, row.digest] = load_catalogue(slug, row.digest)
        return self._revisions[slug, row.digest]


def listed_packs() -> QuerySet[Pack]:
    """Return the packs that are offered to everybody. No other is found by name or suggested: its slug is a secret."""
    shared = Pack.objects.filter(access__shared_at__isnull=False, access__removed_at=None, access__deleted_at=None)
    return shared.filter(access__listed=True, game__in=GAMES).order_by("id")


def may_browse(access: Access) -> bool:
    """Return whether the visitor may see the pack's current revision and history, and not only `slug@revision`."""
    return _may_browse(access.shared_at is not None, access.owner_id, access.pk)


def followed_from(revision: Revision) -> Revision:
    """Return the revision that something saved on `revision` moves on to, for this visitor.

    That is the current one. From an unreleased revision it is the draft. Whoever may not see those stays put.
    """
    pack = revision.pack
    if revision.is_held:
        return pack.draft if pack.draft and is_maintainer(pack.access.owner_id, pack.pk) else revision
    return pack.current if pack.current and may_browse(pack.access) else revision


def public_name(catalogue: AnyCatalogue) -> str:
    """Return a name that anybody can open: the slug if shared and released, or else `slug@revision`."""
    row = _stored_row(catalogue.slug, catalogue.revision)
    return catalogue.slug if row and row.is_shared and not row.is_held else catalogue.pinned


def _may_browse(is_shared: bool, owner_id: int | None, pack_id: int) -> bool:
    return is_shared or is_operator() or is_maintainer(owner_id, pack_id)


def _stored_row(slug: str, digest: str | None) -> _PackRow | None:
    """Query a pack's current or pinned revision. It is not cached, so every worker sees a new revision at once."""
    if digest is not None and not _DIGEST.fullmatch(digest):
        return None
    with connection.cursor() as cursor:
        cursor.execute(*((_CURRENT, [slug]) if digest is None else (_PINNED, [slug, digest])))
        row = cursor.fetchone()
    return _PackRow(*row) if row else None


def revision_id(catalogue: AnyCatalogue) -> int:
    """Return the revision's id, and lock it against erasure until the transaction ends. Raises `Gone`."""
    query = (
        "SELECT r.id FROM rules_revision r JOIN rules_pack p ON p.id = r.pack_id WHERE p.slug = %s AND r.digest = %s"
    )
    with connection.cursor() as cursor:
        # The ORM has no lock this weak, and a stronger one would make all saves on one revision wait for each other.
        lock = " FOR KEY SHARE OF r" if connection.vendor == "postgresql" else ""
        cursor.execute(query + lock, [catalogue.slug, catalogue.revision])
        if (row := cursor.fetchone()) is None:
            raise pack_erased_error()
    return int(row[0])
