"""What the import box holds: a team's text, or a link to a team shared on this site."""

import re
from collections.abc import Collection
from typing import NamedTuple

from rules.faults import Fault
from rules.packs.catalogue import Catalogue
from rules.packs.lookup import Suggester
from teambuilder.heroes.shares import shares
from teambuilder.heroes.text.read import ReadTeam, read_team
from teambuilder.shares import NoShare
from teambuilder.text.reader import MAX_TEXT, LineFault

_LINK = re.compile(r"(?:https?://|www\.)[^\s<>]+|(?<![^\s<(])[\w.:\[\]-]{0,260}/t/\w+", re.IGNORECASE)
_SHARE = re.compile(r"(?:https?://)?(?P<host>[^/]*)/(?:t|api/v1/shares)/(?P<code>\w+)", re.IGNORECASE)


class Pasted(NamedTuple):
    catalogue: Catalogue  # a link brings its own
    team: ReadTeam
    notes: str | None = None


def read_pasted(text: str, catalogue: Catalogue, own_hosts: Collection[str]) -> Pasted:
    """A link counts only if no hero is named around it, as in a line copied from a chat."""
    if len(text) > MAX_TEXT:
        return _refused(catalogue, 1, Fault("too_long", details={"max_length": MAX_TEXT}))
    team = read_team(text, catalogue, Suggester())
    if team.members or not (link := _LINK.search(text)):
        return Pasted(catalogue, team)
    line = text.count("\n", 0, link.start()) + 1
    if (code := share_code(link[0], own_hosts)) is None:
        return _refused(catalogue, line, Fault("private_link" if _is_editor(link[0], own_hosts) else "foreign_link"))
    try:
        shared = shares.open(code)
    except NoShare as missing:
        return _refused(catalogue, line, missing.fault)
    return Pasted(shared.catalogue, ReadTeam(shared.name, list(shared.members), [], []), shared.notes)


def share_code(link: str, own_hosts: Collection[str]) -> str | None:
    found = _SHARE.match(link.strip().lstrip("<("))
    return found["code"] if found and found["host"].lower() in ("", *own_hosts) else None


def _is_editor(link: str, own_hosts: Collection[str]) -> bool:
    return any(f"//{host}/teams/" in link.lower() for host in own_hosts)


def _refused(catalogue: Catalogue, line: int, fault: Fault) -> Pasted:
    return Pasted(catalogue, ReadTeam(None, [], [LineFault(line, fault)], []))
