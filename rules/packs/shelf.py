"""Finding the catalogue that a request names."""

import re
from collections.abc import Hashable
from functools import cached_property
from threading import Condition
from typing import cast

from cachetools import LRUCache, cached
from django.db import connection
from django.db.models import QuerySet

from rules.faults import Fault, Refusal
from rules.models import Pack, Revision
from rules.packs.base import AnyCatalogue, C
from rules.packs.canonical import REVISION_DIGITS
from rules.packs.games import GAMES, other_game
from rules.packs.heroes.catalogue import Catalogue
from rules.packs.lookup import Suggester
from rules.packs.names import NameIndex
from rules.packs.skirmish.catalogue import SkirmishCatalogue
from rules.shapes import SLUG_PATTERN

DEFAULT_PACK = "starter"
MAX_REVISIONS_NAMED = 16  # by one request
# By the length of their text, which takes about twenty times as much once loaded. The largest pack fits.
_CACHED_SIZE, _LEAST_SIZE = 12 * 1024 * 1024, 100 * 1024

_SLUG = re.compile(SLUG_PATTERN)
_DIGEST = re.compile(f"[0-9a-f]{{{REVISION_DIGITS}}}")
# Written out, because the ORM takes longer to build this query than a calculation takes.
_FIND = (
    "SELECT r.digest, p.game, a.removed_at IS NOT NULL FROM rules_pack p JOIN rules_access a ON a.pack_id = p.id"
    " JOIN rules_revision r ON r.pack_id = p.id WHERE p.slug = %s AND "
)
_CURRENT, _PINNED = f"{_FIND}r.id = p.current_id", f"{_FIND}r.digest = %s"


class Shelf:
    """The packs as one request sees them: each name costs one query, however often it is asked for."""

    def __init__(self, max_revisions: int = MAX_REVISIONS_NAMED) -> None:
        self._max_revisions = max_revisions
        self.suggester = Suggester()
        self._found: dict[tuple[str, str | None], AnyCatalogue | Fault] = {}
        self._revisions: dict[tuple[str, str], AnyCatalogue] = {}
        self._indexes: dict[str | None, NameIndex] = {}

    def find(self, name: str) -> Catalogue | Fault:
        """A hero pack. `name` is a slug or a pack's name, with `@revision` to pin one."""
        return self.find_as(Catalogue, name)

    def require(self, name: str) -> Catalogue:
        return self.require_as(Catalogue, name)

    def find_skirmish(self, name: str) -> SkirmishCatalogue | Fault:
        return self.find_as(SkirmishCatalogue, name)

    def require_skirmish(self, name: str) -> SkirmishCatalogue:
        return self.require_as(SkirmishCatalogue, name)

    def find_any(self, name: str) -> AnyCatalogue | Fault:
        return self._find(name, None)

    def find_as(self, wanted: type[C], name: str) -> C | Fault:
        """A pack of the other game is a fault."""
        return cast("C | Fault", self._find(name, wanted.game))

    def require_as(self, wanted: type[C], name: str) -> C:
        """For a request's `pack`. Raises a `Refusal`."""
        if isinstance(found := self.find_as(wanted, name), Fault):
            raise Refusal([found.under("pack")])
        return found

    def _find(self, name: str, game: str | None) -> AnyCatalogue | Fault:
        if (name, game) not in self._found:
            self._found[name, game] = self._look_up(name, game)
        return self._found[name, game]

    def _look_up(self, name: str, game: str | None) -> AnyCatalogue | Fault:
        label, pinned, digest = name.partition("@")
        digest = digest.strip().lower()
        if _SLUG.fullmatch(label) and (found := self._stored(label, digest if pinned else None, game)):
            return found
        index = self._index(game)
        if slug := index.find(label):
            found = self._stored(slug, digest if pinned else None, game) if slug != label else None
            return found or Fault("unknown", (), {"kind": "revisions", "given": digest}, (slug,))
        # A name may hold an @ of its own. One that only the other game has is found so as to say that.
        slug = index.find(name) or self._index(None).find(label) or self._index(None).find(name)
        return (slug and self._stored(slug, None, game)) or self.suggester.unknown(index, "packs", label)

    @cached_property
    def _listed(self) -> list[tuple[str, str, str, str]]:
        return list(listed_packs().values_list("game", "slug", "name_en", "name_fr"))

    def _index(self, game: str | None) -> NameIndex:
        if game not in self._indexes:
            self._indexes[game] = NameIndex((slug, names) for its, slug, *names in self._listed if game in (None, its))
        return self._indexes[game]

    def _stored(self, slug: str, digest: str | None, game: str | None) -> AnyCatalogue | Fault | None:
        if (row := _stored_digest(slug, digest)) is None:
            return None
        digest, its_game, is_removed = row
        if is_removed:
            return Fault("pack_removed")
        if game not in (None, its_game):
            return other_game(its_game)
        if (slug, digest) not in self._revisions:
            # Loading a revision is slow, so one request may not name more than the cache holds.
            size = sum(catalogue.size for catalogue in self._revisions.values())
            if len(self._revisions) >= self._max_revisions or size > _CACHED_SIZE:
                return Fault("too_many_packs", details={"limit": len(self._revisions)})
            self._revisions[slug, digest] = any_catalogue_at(slug, digest)
        return self._revisions[slug, digest]


def listed_packs() -> QuerySet[Pack]:
    """Only these are found by name, or suggested: any other's slug is its secret."""
    return Pack.objects.filter(access__listed=True, access__removed_at=None, access__deleted_at=None).order_by("id")


def _stored_digest(slug: str, digest: str | None) -> tuple[str, str, bool] | None:
    """With its game, and whether it was removed. Asking each time lets every worker see a new revision at once."""
    if digest is not None and not _DIGEST.fullmatch(digest):
        return None
    with connection.cursor() as cursor:
        cursor.execute(*((_CURRENT, [slug]) if digest is None else (_PINNED, [slug, digest])))
        row = cursor.fetchone()
    return (row[0], row[1], bool(row[2])) if row else None


_LOADED: LRUCache[Hashable, AnyCatalogue] = LRUCache(_CACHED_SIZE, lambda catalogue: max(_LEAST_SIZE, catalogue.size))
_LOADING = Condition()  # so that requests that come together load a revision once


@cached(_LOADED, lambda slug, digest: (slug, digest), condition=_LOADING)
def any_catalogue_at(slug: str, digest: str) -> AnyCatalogue:
    """For a revision that is known to be stored."""
    game, text = Revision.objects.values_list("pack__game", "text").get(pack__slug=slug, digest=digest)
    return GAMES[game](GAMES[game].shape.model_validate_json(text), digest, len(text))


def catalogue_at(slug: str, digest: str) -> Catalogue:
    """For a stored revision of what is known to be a hero pack."""
    return cast(Catalogue, any_catalogue_at(slug, digest))


def keep_loaded(catalogue: AnyCatalogue) -> None:
    """Saves reading back a revision that has just been published."""
    with _LOADING:
        _LOADED.setdefault((catalogue.slug, catalogue.revision), catalogue)


def revision_id(catalogue: AnyCatalogue) -> int:
    return Revision.objects.values_list("id", flat=True).get(pack__slug=catalogue.slug, digest=catalogue.revision)
