"""Finding the catalogue that a request names."""

import re
from collections.abc import Hashable
from functools import cached_property
from threading import Condition

from cachetools import LRUCache, cached
from django.db import connection
from django.db.models import QuerySet

from rules.faults import Fault, Refusal
from rules.heroes.entries import HeroPack
from rules.models import Pack, Revision
from rules.packs.canonical import REVISION_DIGITS
from rules.packs.catalogue import Catalogue
from rules.packs.lookup import Suggester
from rules.packs.names import NameIndex
from rules.shapes import SLUG_PATTERN

DEFAULT_PACK = "starter"
MAX_REVISIONS_NAMED = 16  # by one request
# By the length of their text, which takes about twenty times as much once loaded. The largest pack fits.
_CACHED_SIZE, _LEAST_SIZE = 12 * 1024 * 1024, 100 * 1024

_SLUG = re.compile(SLUG_PATTERN)
_DIGEST = re.compile(f"[0-9a-f]{{{REVISION_DIGITS}}}")
# Written out, because the ORM takes longer to build this query than a calculation takes.
_FIND = (
    "SELECT r.digest, a.removed_at IS NOT NULL FROM rules_pack p JOIN rules_access a ON a.pack_id = p.id"
    " JOIN rules_revision r ON r.pack_id = p.id WHERE p.slug = %s AND "
)
_CURRENT, _PINNED = f"{_FIND}r.id = p.current_id", f"{_FIND}r.digest = %s"


class Shelf:
    """The packs as one request sees them: each name costs one query, however often it is asked for."""

    def __init__(self, max_revisions: int = MAX_REVISIONS_NAMED) -> None:
        self._max_revisions = max_revisions
        self.suggester = Suggester()
        self._found: dict[str, Catalogue | Fault] = {}
        self._revisions: dict[tuple[str, str], Catalogue] = {}

    def find(self, name: str) -> Catalogue | Fault:
        """`name` is a slug or a pack's name, with `@revision` to pin one."""
        if name not in self._found:
            self._found[name] = self._look_up(name)
        return self._found[name]

    def require(self, name: str) -> Catalogue:
        """For a request's `pack`. Raises a `Refusal`."""
        if isinstance(found := self.find(name), Fault):
            raise Refusal([found.under("pack")])
        return found

    def _look_up(self, name: str) -> Catalogue | Fault:
        label, pinned, digest = name.partition("@")
        digest = digest.strip().lower()
        if _SLUG.fullmatch(label) and (found := self._stored(label, digest if pinned else None)):
            return found
        slug = self._index.find(label)
        if slug is None:
            whole = self._index.find(name)  # a name may hold an @ of its own
            return (whole and self._stored(whole, None)) or self.suggester.unknown(self._index, "packs", label)
        found = self._stored(slug, digest if pinned else None) if slug != label else None
        return found or Fault("unknown", (), {"kind": "revisions", "given": digest}, (slug,))

    @cached_property
    def _index(self) -> NameIndex:
        rows = listed_packs().values_list("slug", "name_en", "name_fr")
        return NameIndex((slug, names) for slug, *names in rows)

    def _stored(self, slug: str, digest: str | None) -> Catalogue | Fault | None:
        if (row := _stored_digest(slug, digest)) is None:
            return None
        digest, is_removed = row
        if is_removed:
            return Fault("pack_removed")
        if (slug, digest) not in self._revisions:
            # Loading a revision is slow, so one request may not name more than the cache holds.
            size = sum(catalogue.size for catalogue in self._revisions.values())
            if len(self._revisions) >= self._max_revisions or size > _CACHED_SIZE:
                return Fault("too_many_packs", details={"limit": len(self._revisions)})
            self._revisions[slug, digest] = catalogue_at(slug, digest)
        return self._revisions[slug, digest]


def listed_packs() -> QuerySet[Pack]:
    """Only these are found by name, or suggested: any other's slug is its secret."""
    return Pack.objects.filter(access__listed=True, access__removed_at=None, access__deleted_at=None).order_by("id")


def _stored_digest(slug: str, digest: str | None) -> tuple[str, bool] | None:
    """With whether the pack was removed. Asking each time is what lets every worker see a new revision at once."""
    if digest is not None and not _DIGEST.fullmatch(digest):
        return None
    with connection.cursor() as cursor:
        cursor.execute(*((_CURRENT, [slug]) if digest is None else (_PINNED, [slug, digest])))
        row = cursor.fetchone()
    return (row[0], bool(row[1])) if row else None


_LOADED: LRUCache[Hashable, Catalogue] = LRUCache(_CACHED_SIZE, lambda catalogue: max(_LEAST_SIZE, catalogue.size))
_LOADING = Condition()  # so that requests that come together load a revision once


@cached(_LOADED, lambda slug, digest: (slug, digest), condition=_LOADING)
def catalogue_at(slug: str, digest: str) -> Catalogue:
    """For a revision that is known to be stored."""
    text = Revision.objects.values_list("text", flat=True).get(pack__slug=slug, digest=digest)
    return Catalogue(HeroPack.model_validate_json(text), digest, len(text))


def keep_loaded(catalogue: Catalogue) -> None:
    """Saves reading back a revision that has just been published."""
    with _LOADING:
        _LOADED.setdefault((catalogue.slug, catalogue.revision), catalogue)


def revision_id(catalogue: Catalogue) -> int:
    return Revision.objects.values_list("id", flat=True).get(pack__slug=catalogue.slug, digest=catalogue.revision)
