"""All of an owner's teams as one JSON file, and that file read back. docs/teams.md fixes its form."""

import json
from collections import Counter
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from pydantic import ValidationError

from owners.models import Owner
from rules.faults import Fault, Refusal, faults_of
from rules.heroes.builds import skill_count_faults, team_faults
from rules.json_text import has_more_values, parse_json
from rules.packs.files import decode_text
from rules.packs.shelf import Shelf
from teambuilder.heroes.snapshot import Snapshot
from teambuilder.heroes.store import store
from teambuilder.heroes.team import KeptTeam, Lineup, check_team
from teambuilder.models import Team

KIND, FORMAT = "escouade-teams", 1
# Room for as many teams as an owner may have, each with the longest notes in any alphabet.
MAX_BYTES, _MAX_VALUES = 48 * 1024 * 1024, 1_000_000
_MAX_REVISIONS, _FAULTS_KEPT = 100, 10
_MAX_ROWS = 10_000  # merging owners can take one past its limit


class Refused(NamedTuple):
    number: int
    name: str
    faults: list[Fault]


class Loaded(NamedTuple):
    added: int
    already_here: int
    refused: list[Refused]


def write_archive(teams: QuerySet[Team]) -> str:
    """One team a line."""
    rows = (
        {"game": "heroes"} | snapshot.document | {"pack": f"{snapshot.pack}@{revision}"}
        for _key, revision, snapshot in store.snapshots(teams)
    )
    lines = ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    return f'{{"kind": "{KIND}", "format": {FORMAT}, "teams": [\n{lines}\n]}}\n'


def load_archive(owner: Owner, content: bytes) -> Loaded:
    """Adds the teams that are not here yet, and changes no other. Raises a `Refusal` if the whole file is at fault."""
    shelf, rows = Shelf(_MAX_REVISIONS), _rows(content)
    read, refused = [], []
    for number, row in enumerate(rows, 1):
        try:
            read.append((number, _read_team(row, shelf)))
        except Refusal as refusal:
            name = row.get("name") if isinstance(row, dict) else None
            refused.append(Refused(number, name[:60] if isinstance(name, str) else "", refusal.faults[:_FAULTS_KEPT]))
    with transaction.atomic():
        room = store.room_left(owner)
        new: list[Lineup] = []
        here = Counter(team.snapshot.digest for team in store.snapshots(store.teams_of(owner).filter(deleted_at=None)))
        for number, lineup in read:
            if here[digest := Snapshot.of(lineup).digest]:
                here[digest] -= 1
            elif len(new) < room:
                new.append(lineup)
            else:
                refused.append(Refused(number, lineup.name or "", [store.full_fault()]))
        store.create_teams(owner, new[::-1])  # the list shows the latest first
    return Loaded(len(new), len(rows) - len(new) - len(refused), sorted(refused, key=lambda team: team.number))


def _rows(content: bytes) -> list[Any]:
    if len(content) > MAX_BYTES:
        raise Refusal([Fault("file_size", details={"megabytes": MAX_BYTES >> 20})])
    text = decode_text(content).strip()
    if not text.startswith("{") or has_more_values(text, _MAX_VALUES):
        raise Refusal([Fault("not_teams_file" if text else "empty_file")])
    document = parse_json(text)
    version = document.get("format")
    if document.get("kind") != KIND or type(version) is not int or not isinstance(document.get("teams"), list):
        raise Refusal([Fault("not_teams_file")])
    if version != FORMAT:
        raise Refusal([Fault("teams_format", details={"given": version})])
    if len(document["teams"]) > _MAX_ROWS:
        raise Refusal([store.full_fault()])
    return list(document["teams"])


def _read_team(row: Any, shelf: Shelf) -> Lineup:
    """On the current revision if it can, as a stored team is. The file may come from another server."""
    if isinstance(row, dict):
        if row.get("game") not in ("heroes", None):
            raise Refusal([Fault("not_a_choice", ("game",), {"given": row["game"], "expected": "heroes"})])
        row = {key: value for key, value in row.items() if key != "game"}
        _check_sizes(row.get("members"))
    try:
        given = KeptTeam.model_validate(row)
    except ValidationError as error:
        raise Refusal(faults_of(error)) from None
    try:
        return check_team(given, shelf.require(given.pack.partition("@")[0]), shelf.suggester)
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
