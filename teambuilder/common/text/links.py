"""A share link among pasted text. No link is ever fetched: only its code is read."""

import re
from collections.abc import Collection
from typing import NamedTuple

from core.faults import Fault
from teambuilder.common.shares import NoShare, Shares
from teambuilder.common.store import L


class Links(NamedTuple):
    """Those of one game: the paths that lead to a code, and the faults of any other link."""

    page: str
    api: str
    editor: str
    foreign: str
    private: str

    def code_in(self, link: str, own_hosts: Collection[str]) -> str | None:
        pattern = rf"(?:https?://)?(?P<host>[^/]*)(?:{self.page}|{self.api})(?P<code>\w+)"
        found = re.match(pattern, link.strip().lstrip("<("), re.IGNORECASE)
        return found["code"] if found and found["host"].lower() in ("", *own_hosts) else None

    def follow(self, text: str, own_hosts: Collection[str], shares: Shares[L]) -> tuple[int, L | Fault] | None:
        """The line of the first link, and what it shares."""
        pattern = rf"(?:https?://|www\.)[^\s<>]+|(?<![^\s<(])[\w.:\[\]-]{{0,260}}{self.page}\w+"
        if not (link := re.search(pattern, text, re.IGNORECASE)):
            return None
        line = text.count("\n", 0, link.start()) + 1
        if not (code := self.code_in(link[0], own_hosts)):
            is_editor = any(f"//{host}{self.editor}" in link[0].lower() for host in own_hosts)
            return line, Fault(self.private if is_editor else self.foreign)
        try:
            return line, shares.open(code)
        except NoShare as missing:
            return line, missing.fault


TEAM_LINKS = Links("/t/", "/api/v1/shares/", "/teams/", "foreign_link", "private_link")
