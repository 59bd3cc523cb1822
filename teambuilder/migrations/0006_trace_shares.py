"""Gives each stored share the digest of its content alone, and finds where it came from: the API, or a team."""

import hashlib
import json
from typing import Any

from django.db import migrations


def trace_shares(apps: Any, schema_editor: Any) -> None:
    shares, teams = (apps.get_model("teambuilder", name).objects for name in ("Share", "Team"))
    columns = ("digest", "game", "text", "maker", "created_at", "revision__pack", "revision__pack__slug")
    # The latest first: if two ownerless shares have the same content, the API was giving the later one.
    for pk in list(shares.order_by("-pk").values_list("pk", flat=True)):
        share = shares.values(*columns, "revision__digest").get(pk=pk)
        content = f"{share['revision__pack__slug']}@{share['revision__digest']}\n{share['text']}"
        digest = _sha256(content)
        if share["maker"]:
            shares.filter(pk=pk).update(digest=digest, team=_team_of(share, teams))
        else:
            # Any other digest held the number of a player, who has since erased their data.
            could_be_api = share["digest"] in (digest, _sha256(f"{content}\nNone"))
            from_api = could_be_api and not shares.filter(digest=digest, from_api=True).exists()
            shares.filter(pk=pk).update(digest=digest, from_api=from_api)


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _team_of(share: dict[str, Any], teams: Any) -> int | None:
    """The maker's team that has the share's name, or its heroes or units. One that has both is preferred."""
    snapshot = json.loads(share["text"])
    is_team = share["game"] == "heroes"
    listed = snapshot["members" if is_team else "units"]
    slugs = sorted(member["hero" if is_team else "unit"] for member in listed)
    earlier = teams.filter(
        owner=share["maker"], revision__pack=share["revision__pack"], created_at__lte=share["created_at"]
    )
    held: dict[tuple[int, str, bool], list[str]] = {}
    column = "members__hero" if is_team else "warband__units__unit"
    for pk, name, deleted_at, slug in earlier.values_list("pk", "name", "deleted_at", column):
        held.setdefault((pk, name, deleted_at is None), []).append(slug or "")
    ranked = [
        (name == snapshot.get("name"), sorted(members) == slugs, is_listed, pk)
        for (pk, name, is_listed), members in held.items()
    ]
    return max((rank for rank in ranked if rank[0] or rank[1]), default=(None,))[-1]


class Migration(migrations.Migration):
    dependencies = [("teambuilder", "0005_links_and_undo")]

    operations = [migrations.RunPython(trace_shares)]
