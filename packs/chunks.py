"""Storing revisions' texts as compressed chunks. Each is stored once, so an edit or a copy adds only what differs."""

import hashlib
import re
import zlib
from collections.abc import Iterator, Sequence
from typing import Any

from django.db import connection
from django.db.models.functions import Length

from core.owners.storage import ROW_BYTES
from packs.models import Chunk, Pack, Revision

_LINK_BYTES = 50  # the size of a row that links a chunk to a pack
_BATCH = 500
_WRITE_LOCK = 0x70_61_63_6B  # any number that no other program on the database locks


class PackedText:
    """A revision's text as compressed chunks, built before the write lock is taken."""

    def __init__(self, text: str) -> None:
        parts = list(split(text.encode()))
        self.digests = [hashlib.sha256(part).hexdigest() for part in parts]
        self.data = {digest: zlib.compress(part) for digest, part in zip(self.digests, parts, strict=True)}

    def store(self, pack: Pack) -> tuple[list[int], int]:
        """Store the new chunks. Return the ids of all the chunks in order, and the bytes added. Needs `lock_packs`."""
        stored = Chunk.objects.filter(digest__in=self.data).values_list("digest", "id")
        ids = dict(stored)
        new = [Chunk(digest=digest, data=data) for digest, data in self.data.items() if digest not in ids]
        ids |= {chunk.digest: chunk.pk for chunk in Chunk.objects.bulk_create(new, _BATCH)}
        unlinked = set(ids.values()) - set(pack.chunks.filter(id__in=ids.values()).values_list("id", flat=True))
        pack.chunks.add(*unlinked)
        size = sum(len(chunk.data) + ROW_BYTES for chunk in new) + _LINK_BYTES * len(unlinked)
        return [ids[digest] for digest in self.digests], size


def text_of(chunk_ids: Sequence[int]) -> str:
    data: dict[int, Any] = dict(Chunk.objects.filter(id__in=chunk_ids).values_list("id", "data"))
    if len(data) < len(set(chunk_ids)):  # the revision was erased after its row was read
        raise Revision.DoesNotExist
    return b"".join(zlib.decompress(data[chunk_id]) for chunk_id in chunk_ids).decode()


def release(pack: Pack, chunk_ids: Sequence[int]) -> int:
    """Unlink a pack's chunks, and delete those that no other pack uses. Return the bytes freed. Needs `lock_packs`."""
    pack.chunks.remove(*chunk_ids)
    unused = Chunk.objects.filter(id__in=chunk_ids, packs=None)
    freed = sum(size + ROW_BYTES for size in unused.values_list(Length("data"), flat=True))
    unused.only("id").delete()
    return freed + _LINK_BYTES * len(chunk_ids)


def lock_packs() -> None:
    """Call this first in any transaction that writes a pack, so that none deletes a chunk that another is reusing.

    SQLite needs no lock: it has one writer at a time.
    """
    if connection.vendor == "postgresql":
        connection.cursor().execute("SELECT pg_advisory_xact_lock(%s)", [_WRITE_LOCK])


_BETWEEN_OBJECTS = re.compile(rb'(?<=\},)(?=\{")')
_SMALLEST_AVERAGE, _MOST_CHUNKS = 2048, 512


def split(text: bytes) -> Iterator[bytes]:
    """Cut a text between JSON objects. An object's hash decides whether a cut follows it, so an edit moves few cuts."""
    average = max(_SMALLEST_AVERAGE, 1 << (len(text) // _MOST_CHUNKS).bit_length())
    chunk = bytearray()
    for piece in _BETWEEN_OBJECTS.split(text):
        chunk += piece
        if len(chunk) > 3 * average or (len(chunk) > average // 4 and zlib.crc32(piece) % average < len(piece)):
            yield bytes(chunk)
            chunk.clear()
    if chunk:
        yield bytes(chunk)
