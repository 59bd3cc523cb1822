"""An owner's teams in the database."""

from teambuilder.heroes.store.bin import BIN_DAYS, BIN_SIZE, binned, delete_team, keep_in_bin, restore_team
from teambuilder.heroes.store.reading import (
    current_catalogue,
    matching,
    open_team,
    snapshots,
    stored,
    team_or_404,
    teams_of,
    with_first,
)
from teambuilder.heroes.store.writing import Conflict, Edit, create_team, create_teams, room_left, save_edit

__all__ = [
    "BIN_DAYS",
    "BIN_SIZE",
    "Conflict",
    "Edit",
    "binned",
    "create_team",
    "create_teams",
    "current_catalogue",
    "delete_team",
    "keep_in_bin",
    "matching",
    "open_team",
    "restore_team",
    "room_left",
    "save_edit",
    "snapshots",
    "stored",
    "team_or_404",
    "teams_of",
    "with_first",
]
