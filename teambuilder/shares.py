"""Share links: snapshots of a team or a warband, pinned to a revision."""

import hashlib
from collections.abc import Callable
from typing import Any, Generic

from django.db.models import Q

from owners.models import Owner
from pages.codes import is_code
from rules.faults import Fault, Refusal
from rules.packs.games import Game
from rules.packs.shelf import any_catalogue_at, revision_id
from teambuilder.models import Share
from teambuilder.store import L


class NoShare(Exception):
    def __init__(self, status: int, fault: Fault) -> None:
        self.status, self.fault = status, fault


class Shares(Generic[L]):
    """Those of one game. `read` takes what `write` gave, and its catalogue."""

    def __init__(self, game: Game, write: Callable[[L], str], read: Callable[[str, Any], L]) -> None:
        self._game, self._write, self._read = game, write, read
        self._removed = Fault("share_removed", details={"game": game})

    def make(self, lineup: L, maker: Owner | None = None) -> str:
        """Gives its code. Raises a `Refusal` for one whose share was removed."""
        text = self._write(lineup)
        defaults = {"game": self._game, "text": text, "revision_id": lambda: revision_id(lineup.catalogue)}
        share, _ = Share.objects.get_or_create(digest=_digest(lineup, text), defaults=defaults | {"maker": maker})
        if share.removed_at:
            raise Refusal([self._removed])
        is_anothers = share.maker_id not in (None, maker and maker.pk)
        if is_anothers and not Share.objects.filter(pk=share.pk).update(maker=None):
            return self.make(lineup, maker)  # its maker has just withdrawn it
        return share.code

    def code_of(self, lineup: L, owner_id: int) -> str | None:
        """If it is shared as it stands, by a link that no other player could withdraw."""
        shares = Share.objects.filter(digest=_digest(lineup, self._write(lineup)), removed_at=None)
        return shares.filter(Q(maker=None) | Q(maker=owner_id)).values_list("code", flat=True).first()

    def open(self, code: str) -> L:
        """Raises `NoShare`."""
        rows = Share.objects.values_list(
            "text", "removed_at", "revision__pack__slug", "revision__digest", "revision__pack__access__removed_at"
        )
        row = rows.filter(code=code.lower(), game=self._game).first() if is_code(code.lower()) else None
        if row is None:
            kind = "shares" if self._game == "heroes" else "warband_shares"
            raise NoShare(404, Fault("unknown", details={"kind": kind, "given": code}))
        text, removed_at, slug, digest, pack_removed_at = row
        if removed_at or pack_removed_at:
            raise NoShare(410, self._removed if removed_at else Fault("pack_removed"))
        return self._read(text, any_catalogue_at(slug, digest))


def _digest(lineup: L, text: str) -> str:
    return hashlib.sha256(f"{lineup.catalogue.pinned}\n{text}".encode()).hexdigest()
