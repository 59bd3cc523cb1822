"""A JSON value packed into a link. Its checksum tells a link that was cut or altered from a whole one."""

import binascii
import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

# Last, so that a link never ends in a sign that a chat would take for the sentence's.
_FORMAT = "1"
_LATER_FORMATS = tuple("23456789")
_MAX_BYTES = 64 * 1024


class DamagedToken(ValueError):
    pass


class LaterToken(DamagedToken):
    """Whole, as its checksum shows, but of a format that this version does not know."""


def pack_token(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=") + _FORMAT


def unpack_token(token: str) -> bytes:
    """The JSON, for the caller to check. Punctuation that came along from a sentence is passed over."""
    token, reader = token.strip().rstrip(".,;:!?)>»"), zlib.decompressobj()
    try:
        text = reader.decompress(urlsafe_b64decode(f"{token[:-1]}==="), _MAX_BYTES)
    except (binascii.Error, zlib.error, ValueError):
        raise DamagedToken from None
    if reader.eof and token.endswith(_LATER_FORMATS):
        raise LaterToken
    if not (reader.eof and token.endswith(_FORMAT)):
        raise DamagedToken
    return text
