"""Cutting a paste into lines, without what chats, editors and word processors add to them."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

MAX_LINE = 300
DASHES = "-‐‑‒–—―−"

_BREAK = re.compile("\r\n|[\r\n\u2028\u2029\x0b\x0c\x85]")
# Joiners are not among these: emoji and some scripts need them inside a nickname.
_UNSEEN = "\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
_INVISIBLE = re.compile(f"[{_UNSEEN}]|^[\u200c\u200d]+|[\u200c\u200d]+$")
_MARGIN = re.compile(rf"(?:[\s{_UNSEEN}\u200c\u200d]|>{{1,3}}(?![_<.:]))*")
_FENCE = re.compile(r"^`+(?:(?:text|txt|plaintext|yaml|yml|md|markdown|diff|ini|css|js|fix|ansi)$)?")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")  # from a terminal, or from a chat's “ansi” block
_BOLD = re.compile(r"(?<!\w)(\*\*\*|\*\*|__)(?=\S)(.+?)(?<=\S)\1(?!\w)")
_WRAPPED = re.compile(r"([*_`]|\|\|)(\S(?:.*\S)?)\1")
_TITLE = re.compile(r"=== (.*) ===|={2,}([^=](?:.*[^=])?)={2,}")
_RULE = re.compile(rf"[{DASHES}=_*\s]*")
_MARKER = re.compile(rf"(?:([{DASHES}*~+#]|[0-9]{{1,2}}[.)])#*\s|([•·●◦▪‣\uf0b7]))\s*(?=\S)")
_GLUED_MARKER = re.compile(rf"([{DASHES}*~]|[0-9]{{1,2}}[.)](?![0-9]))(?=\S)")
# A name with more brackets or @ than this is found by its slug.
_MAX_SPLITS = 4


class Line(NamedTuple):
    number: int
    follows_blank: bool
    typed: str  # a nickname or a title may hold what looks like markup
    text: str  # without markup
    title: str | None = None
    marker: str = ""  # its bullet, or “1” for any number
    body: str = ""  # the text after the marker
    is_glued: bool = False  # no space follows the marker, so it may be the start of a nickname


def raw_lines(text: str) -> list[str]:
    return _BREAK.split(text)


def last_places(text: str, sign: str) -> list[int]:
    return [found.start() for found in re.finditer(re.escape(sign), text)][::-1][:_MAX_SPLITS]


def split_lines(text: str) -> Iterator[Line]:
    """Each line that says something. One past `MAX_LINE` is given as typed."""
    follows_blank, is_fenced = True, False
    for number, typed in enumerate(raw_lines(_COLOUR.sub("", text)), 1):
        typed = _MARGIN.sub("", typed, count=1).rstrip()
        if typed.startswith("```"):
            is_fenced, typed = not is_fenced, _FENCE.sub("", typed)
        if is_fenced and typed.endswith("```"):
            is_fenced, typed = False, typed.rstrip("`")
        line = _line(number, follows_blank, unicodedata.normalize("NFC", typed.strip()))
        follows_blank = line.title is None and len(line.text) <= MAX_LINE and bool(_RULE.fullmatch(line.text))
        if not follows_blank:
            yield line


def _line(number: int, follows_blank: bool, typed: str) -> Line:
    if len(typed) > MAX_LINE:
        return Line(number, follows_blank, typed, typed)
    text = _INVISIBLE.sub("", typed).strip()
    text = _BOLD.sub(r"\2", _BOLD.sub(r"\2", text))  # twice, for bold that is underlined
    if wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[2]
    spaced = _MARKER.match(text)
    found = spaced or _GLUED_MARKER.match(text)
    marker, body = (re.sub(r"[0-9].*", "1", found[0].strip()), text[found.end() :]) if found else ("", text)
    title = _TITLE.fullmatch(typed) or _TITLE.fullmatch(body)
    name = (title[1] or title[2] or "").strip() or None if title else None
    return Line(number, follows_blank, typed, text, name, marker, body, bool(found and not spaced))
