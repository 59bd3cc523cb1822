"""Finding the catalogue that a request names."""

import re
from functools import cached_property, lru_cache

from rules.faults import Fault, Refusal
from rules.heroes.entries import HeroPack
from rules.models import Pack, Revision
from rules.packs.canonical import REVISION_DIGITS
from rules.packs.catalogue import Catalogue
from rules.packs.lookup import Suggester
from rules.packs.names import NameIndex
from rules.shapes import SLUG_PATTERN

DEFAULT_PACK = "starter"
CACHED_REVISIONS = 16

_SLUG = re.compile(SLUG_PATTERN)
_DIGEST = re.compile(f"[0-9a-f]{{{REVISION_DIGITS}}}")


class Shelf:
    """The packs as one request sees them: each name costs one query, however often it is asked for."""

    def __init__(self, max_revisions: int = CACHED_REVISIONS) -> None:
        self._max_revisions = max_revisions
        self.suggester = Suggester()
        self._found: dict[str, Catalogue | Fault] = {}
        self._revisions: set[tuple[str, str]] = set()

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
        rows = Pack.objects.order_by("id").values_list("slug", "name_en", "name_fr")
        return NameIndex((slug, names) for slug, *names in rows)

    def _stored(self, slug: str, digest: str | None) -> Catalogue | Fault | None:
        if (digest := _stored_digest(slug, digest)) is None:
            return None
        # Loading a revision is slow, so one request may not name more than the cache holds.
        if (slug, digest) not in self._revisions and len(self._revisions) >= self._max_revisions:
            return Fault("too_many_packs", details={"limit": self._max_revisions})
        self._revisions.add((slug, digest))
        return catalogue_at(slug, digest)


def _stored_digest(slug: str, digest: str | None) -> str | None:
    """Asking the database each time is what lets every worker see a new revision at once."""
    if digest is None:
        return Pack.objects.filter(slug=slug).values_list("current__digest", flat=True).first()
    exists = _DIGEST.fullmatch(digest) and Revision.objects.filter(pack__slug=slug, digest=digest).exists()
    return digest if exists else None


@lru_cache(maxsize=CACHED_REVISIONS)
def catalogue_at(slug: str, digest: str) -> Catalogue:
    """For a revision that is known to be stored."""
    text = Revision.objects.values_list("text", flat=True).get(pack__slug=slug, digest=digest)
    return Catalogue(HeroPack.model_validate_json(text), digest)


def revision_id(catalogue: Catalogue) -> int:
    return Revision.objects.values_list("id", flat=True).get(pack__slug=catalogue.slug, digest=catalogue.revision)
