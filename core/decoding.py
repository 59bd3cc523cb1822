"""Turning a user's file into text, in whichever usual encoding it was saved."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from core.faults import Fault, InvalidInput

DOCUMENT_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")
_ENCODINGS = (*DOCUMENT_ENCODINGS, "mac-roman")  # as Excel for Mac saves CSV
_MAC_ROMAN_ACCENT = re.compile(rb"[\x80-\x9f\xcf\xd5]")  # its lower-case accented letters, œ and ’
GUESSED_ENCODINGS = {"cp1252": "Windows-1252", "mac-roman": "Mac Roman"}  # the same bytes may fit both


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(content: bytes | str, encodings: Sequence[str] = _ENCODINGS) -> Decoded:
    """Turn a user's file into text. Pasted text is already a string. Raises `InvalidInput`."""
    if isinstance(content, str):
        return Decoded(content.lstrip("\ufeff"), "")
    import chardet  # imported late: it takes 35 MB, and most workers never read a file

    if not _MAC_ROMAN_ACCENT.search(content):  # or a lone “É” from Windows may be read as a Mac's “…”
        encodings = DOCUMENT_ENCODINGS
    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=encodings, compat_names=False)
    encoding = found["encoding"] or "utf-8"
    if encoding in GUESSED_ENCODINGS and (content.isascii() or _is_damaged_utf_8(content)):
        encoding = "utf-8"  # damaged text then fails to decode, and the fault names the line
    try:
        return Decoded(content.decode(encoding).lstrip("\ufeff"), encoding)
    except UnicodeDecodeError as error:
        raise InvalidInput([Fault("encoding", details={"line": content.count(b"\n", 0, error.start) + 1})]) from None


def _is_damaged_utf_8(content: bytes) -> bool:
    """Whether most of the accents are UTF-8 and a few are not, so that any one encoding would garble some."""
    text = content.decode("utf-8", "replace")
    stray = text.count("\ufffd")
    return 0 < stray < len(text) - len(text.encode("ascii", "ignore")) - stray


def decode_text(content: bytes) -> str:
    """Decode a file that is not a table, and so cannot come from Excel for Mac."""
    return decode(content, DOCUMENT_ENCODINGS).text
