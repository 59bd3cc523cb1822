"""Cutting a revision's text so that two revisions that are alike have most chunks in common."""

import re
import zlib
from collections.abc import Iterator

_BETWEEN_OBJECTS = re.compile(rb'(?<=\},)(?=\{")')
_SMALLEST_AVERAGE, _MOST_CHUNKS = 2048, 512


def split(text: bytes) -> Iterator[bytes]:
    """Cuts between JSON objects. An object's hash decides whether a cut follows it, so an edit moves few cuts."""
    average = max(_SMALLEST_AVERAGE, 1 << (len(text) // _MOST_CHUNKS).bit_length())
    chunk = bytearray()
    for piece in _BETWEEN_OBJECTS.split(text):
        chunk += piece
        if len(chunk) > 3 * average or (len(chunk) > average // 4 and zlib.crc32(piece) % average < len(piece)):
            yield bytes(chunk)
            chunk.clear()
    if chunk:
        yield bytes(chunk)
