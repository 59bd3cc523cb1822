"""Share links: snapshots of a team, pinned to a revision."""

import hashlib

from pages.codes import is_code
from rules.faults import Fault, Refusal
from rules.packs.shelf import catalogue_at, revision_id
from teambuilder.heroes.snapshot import Snapshot
from teambuilder.heroes.team import Lineup, without_goals
from teambuilder.models import Share


class NoShare(Exception):
    def __init__(self, status: int, fault: Fault) -> None:
        self.status, self.fault = status, fault


def make_share(lineup: Lineup) -> str:
    """Gives its code. Raises a `Refusal` for a team whose share was removed."""
    defaults = {"text": _text(lineup), "revision_id": lambda: revision_id(lineup.catalogue)}
    share, _ = Share.objects.get_or_create(digest=_digest(lineup), defaults=defaults)
    if share.removed_at:
        raise Refusal([Fault("share_removed")])
    return share.code


def share_of(lineup: Lineup) -> str | None:
    """Its code, if it is shared as it stands."""
    return Share.objects.filter(digest=_digest(lineup), removed_at=None).values_list("code", flat=True).first()


def open_share(code: str) -> Lineup:
    """Raises `NoShare`."""
    rows = Share.objects.values_list(
        "text", "removed_at", "revision__pack__slug", "revision__digest", "revision__pack__access__removed_at"
    )
    row = rows.filter(code=code.lower(), game="heroes").first() if is_code(code.lower()) else None
    if row is None:
        raise NoShare(404, Fault("unknown", details={"kind": "shares", "given": code}))
    text, removed_at, slug, digest, pack_removed_at = row
    if removed_at or pack_removed_at:
        raise NoShare(410, Fault("share_removed" if removed_at else "pack_removed"))
    return Snapshot.from_text(text).on(catalogue_at(slug, digest))


def _text(lineup: Lineup) -> str:
    return Snapshot.of(lineup._replace(members=without_goals(lineup.members))).text


def _digest(lineup: Lineup) -> str:
    return hashlib.sha256(f"{lineup.catalogue.pinned}\n{_text(lineup)}".encode()).hexdigest()
