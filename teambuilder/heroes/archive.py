"""All of an owner's teams as one JSON file, and that file read back. docs/teams.md fixes its form."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from pydantic import ValidationError

from owners.models import Owner
from rules.faults import Fault, Refusal, faults_of
from rules.json_text import has_more_values, parse_json
from rules.packs.files import decode_text
from rules.packs.shelf import Shelf
from teambuilder.heroes import store
from teambuilder.heroes.team import Lineup, TeamRequest, check_team
from teambuilder.models import Team

KIND, FORMAT = "escouade-teams", 1
# Room for as many teams as an owner may have, each with the longest notes in any alphabet.
MAX_BYTES, _MAX_VALUES = 48 * 1024 * 1024, 1_000_000
_MAX_REVISIONS = 100


class Refused(NamedTuple):
    number: int
    name: str
    faults: list[Fault]


class Loaded(NamedTuple):
    added: int
    already_here: int
    refused: list[Refused]


def write_archive(teams: Iterable[Team]) -> str:
    """One team a line."""
    rows = (
        json.loads(store.stored(t).text) | {"game": t.game, "pack": f"{t.revision.pack.slug}@{t.revision.digest}"}
        for t in teams
    )
    lines = ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    return f'{{"kind": "{KIND}", "format": {FORMAT}, "teams": [\n{lines}\n]}}\n'


def load_archive(owner: Owner, content: bytes) -> Loaded:
    """Adds the teams that are not here yet, and changes no other. Raises a `Refusal` if the whole file is at fault."""
    shelf, rows = Shelf(_MAX_REVISIONS), _rows(content)
    here = Counter(
        store.stored(t).digest for t in store.teams_of(owner).filter(deleted_at=None).prefetch_related("members")
    )
    new, refused = [], []
    for number, row in enumerate(rows, 1):
        try:
            lineup = _read_team(row, shelf)
        except Refusal as refusal:
            name = row.get("name") if isinstance(row, dict) else None
            refused.append(Refused(number, name[:60] if isinstance(name, str) else "", refusal.faults))
            continue
        if here[digest := lineup.as_request().digest]:
            here[digest] -= 1
        else:
            new.append(lineup)
    store.create_teams(owner, new[::-1])  # the list shows the latest first
    return Loaded(len(new), len(rows) - len(new) - len(refused), refused)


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
    if len(document["teams"]) > 2 * store.MAX_TEAMS:  # merging two owners can pass the limit
        raise Refusal([Fault("too_many_teams", details={"limit": store.MAX_TEAMS})])
    return list(document["teams"])


def _read_team(row: Any, shelf: Shelf) -> Lineup:
    """On the current revision if it can, as a stored team is. The file may come from another server."""
    if isinstance(row, dict):
        if row.get("game") not in ("heroes", None):
            raise Refusal([Fault("not_a_choice", ("game",), {"given": row["game"], "expected": "heroes"})])
        row = {key: value for key, value in row.items() if key != "game"}
    try:
        given = TeamRequest.model_validate(row)
    except ValidationError as error:
        raise Refusal(faults_of(error)) from None
    try:
        return check_team(given, shelf.require(given.pack.partition("@")[0]), shelf.suggester)
    except Refusal:
        if isinstance(pinned := shelf.find(given.pack), Fault):
            raise
        return check_team(given, pinned, shelf.suggester)
