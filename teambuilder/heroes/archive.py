"""A team of the download file."""

from typing import Any

from rules.faults import Fault, Refusal
from rules.heroes.builds import skill_count_faults, team_faults
from rules.packs.heroes.catalogue import Catalogue
from rules.packs.shelf import Shelf
from teambuilder.heroes.team import KeptTeam, Lineup, check_team


def read_row(row: Any, shelf: Shelf) -> Lineup:
    """On the current revision if it can, as a stored team is. The file may come from another server."""
    if isinstance(row, dict):
        _check_sizes(row.get("members"))
    given = KeptTeam.model_validate(row)
    try:
        return check_team(given, shelf.require_latest(Catalogue, given.pack), shelf.suggester)
    except Refusal:
        if isinstance(pinned := shelf.find(given.pack), Fault):
            raise
        return check_team(given, pinned, shelf.suggester)


def _check_sizes(members: Any) -> None:
    """Before anything else, so that the work on a team is bounded by the rules."""
    listed = members if isinstance(members, list) else []
    faults = [fault.under("members") for fault in team_faults(len(listed))]
    for index, member in enumerate(() if faults else listed):
        if isinstance(member, dict) and isinstance(member.get("skills"), list):
            faults += [fault.under("members", index) for fault in skill_count_faults(len(member["skills"]))]
    if faults:
        raise Refusal(faults)
