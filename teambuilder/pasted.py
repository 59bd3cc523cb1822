"""What the import box holds: a team's text, or a link to a team shared on this site."""

from collections.abc import Collection
from typing import NamedTuple

from core.faults import Fault
from packs.lookup import Suggester
from rules.catalogue import Catalogue
from teambuilder.common.text.links import TEAM_LINKS
from teambuilder.common.text.reader import MAX_TEXT, LineFault
from teambuilder.shares import shares
from teambuilder.text.read import ReadTeam, read_team


class Pasted(NamedTuple):
    catalogue: Catalogue  # a link brings its own
    team: ReadTeam
    notes: str | None = None


def read_pasted(text: str, catalogue: Catalogue, own_hosts: Collection[str]) -> Pasted:
    """A link counts only if no hero is named around it, as in a line copied from a chat."""
    if len(text) > MAX_TEXT:
        return _refused(catalogue, 1, Fault("too_long", details={"max_length": MAX_TEXT}))
    team = read_team(text, catalogue, Suggester())
    if team.members or not (link := TEAM_LINKS.follow(text, own_hosts, shares)):
        return Pasted(catalogue, team)
    line, shared = link
    if isinstance(shared, Fault):
        return _refused(catalogue, line, shared)
    return Pasted(shared.catalogue, ReadTeam(shared.name, list(shared.members), [], []), shared.notes)


def share_code(link: str, own_hosts: Collection[str]) -> str | None:
    return TEAM_LINKS.code_in(link, own_hosts)


def _refused(catalogue: Catalogue, line: int, fault: Fault) -> Pasted:
    return Pasted(catalogue, ReadTeam(None, [], [LineFault(line, fault)], []))
