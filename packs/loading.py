"""Loading a stored revision, and each worker's cache of those that it has loaded."""

from contextlib import nullcontext
from threading import Lock

from cachetools import LRUCache

from core.faults import Fault
from core.pages.responses import Gone
from core.wording.faults import fault_message
from packs.catalogue import AnyCatalogue
from packs.chunks import text_of
from packs.games import GAMES
from packs.models import Revision

Key = tuple[str, str]  # a pack's slug and a revision's digest

# Sizes are measured on a revision's text, which takes about twenty times as much memory once loaded.
_KB = 1024
_LEAST_SIZE, _LARGE_FROM = 40 * _KB, 400 * _KB
_ROOM_FOR_SMALL, _ROOM_FOR_LARGE = 1200 * _KB, 2400 * _KB


# Two caches, so that one large pack does not evict the small ones that most visitors use.
_SMALL = LRUCache[Key, AnyCatalogue](_ROOM_FOR_SMALL, lambda catalogue: max(catalogue.size, _LEAST_SIZE))
# A pack larger than the whole cache is still cached, alone. Otherwise each request would load it again.
_LARGE = LRUCache[Key, AnyCatalogue](_ROOM_FOR_LARGE, lambda catalogue: min(catalogue.size, _ROOM_FOR_LARGE))
_CACHE_LOCK = Lock()
_LOADING_LARGE = Lock()  # so that concurrent requests load a large revision only once


def load_catalogue(slug: str, digest: str) -> AnyCatalogue:
    """Return a revision that is known to be stored, with no check of access. Raises `Gone` if it was just erased."""
    if found := _cached((slug, digest)):
        return found
    try:
        revision = Revision.objects.select_related("pack").get(pack__slug=slug, digest=digest)
        with _LOADING_LARGE if revision.size >= _LARGE_FROM else nullcontext():
            return _cached((slug, digest)) or _load(revision)
    except Revision.DoesNotExist:
        raise pack_erased_error() from None


def cache_catalogue(catalogue: AnyCatalogue, replaces: str | None = None) -> None:
    """Add a revision to the cache, and drop the same pack's revision `replaces`."""
    with _CACHE_LOCK:
        for cache in (_SMALL, _LARGE):
            cache.pop((catalogue.slug, replaces or ""), None)
        (_LARGE if catalogue.size >= _LARGE_FROM else _SMALL)[catalogue.slug, catalogue.revision] = catalogue


def clear_cache() -> None:
    with _CACHE_LOCK:
        _SMALL.clear()
        _LARGE.clear()


def pack_erased_error() -> Gone:
    return Gone(fault_message(Fault("pack_erased")))


def _cached(key: Key) -> AnyCatalogue | None:
    with _CACHE_LOCK:
        return _SMALL.get(key) or _LARGE.get(key)


def _load(revision: Revision) -> AnyCatalogue:
    game = GAMES[revision.pack.game]
    catalogue = game(game.schema.model_validate_json(text_of(revision.chunk_ids)), revision.digest, revision.size)
    cache_catalogue(catalogue)
    return catalogue
