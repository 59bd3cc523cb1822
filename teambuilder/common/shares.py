"""Share links: snapshots of a team or a warband, pinned to a revision."""

import hashlib
from collections.abc import Callable
from typing import Any, Generic

from django.db import transaction

from core.faults import Fault, InvalidInput
from core.owners.storage import charge_storage
from core.pages.codes import is_code
from packs.loading import any_catalogue_at
from packs.repository import revision_id
from teambuilder.common.store import L
from teambuilder.models import Share, Team, share_size


class NoShare(Exception):
    def __init__(self, status: int, fault: Fault) -> None:
        self.status, self.fault = status, fault


class Shares(Generic[L]):
    """Those of one game. `read` takes what `write` gave, and its catalogue."""

    def __init__(self, game: str, write: Callable[[L], str], read: Callable[[str, Any], L]) -> None:
        self._game, self._write, self._read = game, write, read
        self._removed = Fault("share_removed", details={"game": game})

    def make(self, lineup: L, team: Team | None = None) -> str:
        """Gives the code of a share that belongs to the owner of `team`, or to nobody if there is no team.

        Raises `InvalidInput` if the operator has removed a share of the same content.
        """
        text = self._write(lineup)
        digest = _digest(lineup, text)
        if _is_removed(digest):
            raise InvalidInput([self._removed])
        with transaction.atomic():
            if team:
                team.owner.lock()  # no constraint stops a second share, since merging two owners may bring one
                if code := _own_code(digest, team):
                    return code
            row = {"game": self._game, "text": text, "revision_id": revision_id(lineup.catalogue)}
            if team:
                share, is_new = team.owner.shares.create(digest=digest, team=team, **row), True
            else:
                share, is_new = Share.objects.get_or_create(digest=digest, from_api=True, defaults=row)
            charge_storage(share_size(text) if is_new else 0)
            return share.code

    def code_of(self, lineup: L, team: Team) -> str | None:
        """If the owner of `team` has shared exactly this."""
        return _own_code(_digest(lineup, self._write(lineup)), team)

    def open(self, code: str) -> L:
        """Raises `NoShare`."""
        rows = Share.objects.values_list(
            "text", "removed_at", "revision__pack__slug", "revision__digest", "revision__pack__access__removed_at"
        )
        row = rows.filter(code=code.lower(), game=self._game).first() if is_code(code.lower()) else None
        if row is None:
            raise NoShare(404, Fault("unknown", details={"kind": f"{self._game}_shares", "given": code}))
        text, removed_at, slug, digest, pack_removed_at = row
        if removed_at or pack_removed_at:
            raise NoShare(410, self._removed if removed_at else Fault("pack_removed"))
        return self._read(text, any_catalogue_at(slug, digest))


def _digest(lineup: L, text: str) -> str:
    return hashlib.sha256(f"{lineup.catalogue.pinned}\n{text}".encode()).hexdigest()


def _is_removed(digest: str) -> bool:
    return Share.objects.filter(digest=digest, removed_at__isnull=False).exists()


def _own_code(digest: str, team: Team) -> str | None:
    shares = Share.objects.filter(digest=digest, maker=team.owner_id, removed_at=None)
    return shares.values_list("code", flat=True).first()
